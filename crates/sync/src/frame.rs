//! What paired devices send each other: postcard, after a four-byte length.

use std::net::SocketAddr;

use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use vouchsafe_core::crdt::{Collection, Digest, MAX_DOCUMENT_BYTES, MemoryId, Named, Statement};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{DocumentEntry, StoredDocument};
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::Cause;

/// The largest document, and those that say who keeps it.
pub(crate) const MAX_FRAME_BYTES: usize = 2 * MAX_DOCUMENT_BYTES;
/// The first frame may come from a stranger.
pub(crate) const MAX_HELLO_BYTES: usize = 1 << 20;
/// An empty text is one byte on the wire, and 24 in memory.
const MAX_TEXTS: usize = 10_000;

/// Frames are only ever added at the end, and one that is not known is skipped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    /// First from each side. Only the collections that both name are synced. A dialler that the
    /// other side has not heard of adds its membership statements, as JSON.
    Hello {
        #[serde(deserialize_with = "few_texts")]
        collections: Vec<String>,
        #[serde(deserialize_with = "few_texts")]
        statements: Vec<String>,
    },
    /// A negentropy message from the side that started a comparison.
    Compare {
        collection: String,
        is_first: bool,
        #[serde(with = "serde_bytes")]
        message: Vec<u8>,
    },
    Compared {
        collection: String,
        #[serde(with = "serde_bytes")]
        message: Vec<u8>,
    },
    Want {
        ids: Vec<[u8; 16]>,
    },
    Documents {
        documents: Vec<WireDocument>,
    },
    /// Asks for a `Reached` once all before it is merged, and all that was wanted is sent.
    Checkpoint,
    /// With how many documents were refused on this connection.
    Reached {
        refused: u32,
    },
    /// Where the sender, and the other devices that it knows, were last reached.
    Addresses {
        devices: Vec<([u8; 32], Vec<SocketAddr>)>,
    },
    /// Documents of an area that the sender is leaving. It erases them once they have a receipt.
    Handover {
        area: [u8; 16],
        documents: Vec<WireDocument>,
    },
}

impl Frame {
    const KNOWN: u8 = 9;

    pub fn encode(&self) -> Result<Vec<u8>> {
        encode(self)
    }

    /// Nothing, for a frame of a later version.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>> {
        match bytes.first() {
            Some(tag) if *tag >= Self::KNOWN => Ok(None),
            _ => decode(bytes).map(Some),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WireDocument {
    id: [u8; 16],
    collection: String,
    is_tombstone: bool,
    digest: [u8; 16],
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl From<StoredDocument> for WireDocument {
    fn from(StoredDocument { entry, bytes }: StoredDocument) -> Self {
        let DocumentEntry { id, collection, is_tombstone, digest } = entry;
        let (id, collection) = (*id.as_bytes(), collection.to_string());
        Self { id, collection, is_tombstone, digest: digest.0, bytes }
    }
}

impl WireDocument {
    /// Nothing, for a collection of a later version.
    pub fn into_stored(self) -> Option<StoredDocument> {
        let entry = DocumentEntry {
            id: MemoryId::from_bytes(self.id),
            collection: Collection::from_name(&self.collection)?,
            is_tombstone: self.is_tombstone,
            digest: Digest(self.digest),
        };
        Some(StoredDocument { entry, bytes: self.bytes })
    }
}

pub(crate) fn few_texts<'de, D: Deserializer<'de>>(
    from: D,
) -> std::result::Result<Vec<String>, D::Error> {
    struct Few;
    impl<'de> Visitor<'de> for Few {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "at most {MAX_TEXTS} texts")
        }

        fn visit_seq<A: SeqAccess<'de>>(
            self,
            mut list: A,
        ) -> std::result::Result<Vec<String>, A::Error> {
            let mut texts = Vec::new();
            while let Some(text) = list.next_element()? {
                if texts.len() == MAX_TEXTS {
                    return Err(de::Error::invalid_length(MAX_TEXTS + 1, &self));
                }
                texts.push(text);
            }
            Ok(texts)
        }
    }
    from.deserialize_seq(Few)
}

pub(crate) fn statements_as_text(statements: &[Statement]) -> Vec<String> {
    statements.iter().filter_map(|statement| serde_json::to_string(statement).ok()).collect()
}

pub(crate) fn statements_from_text(texts: &[String]) -> Vec<Statement> {
    texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect()
}

pub(crate) fn broken(cause: impl std::fmt::Display) -> Error {
    SyncRefusal::BrokeOff { cause: Cause::other(cause) }.into()
}

pub(crate) fn encode(message: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(message).map_err(broken)
}

/// Bytes after the message are a later version's fields, and are ignored.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| broken("a message could not be read"))
}

pub(crate) async fn send(stream: &mut (impl AsyncWrite + Unpin), bytes: &[u8]) -> Result<()> {
    let length = u32::try_from(bytes.len()).map_err(broken)?;
    stream.write_all(&[&length.to_be_bytes(), bytes].concat()).await.map_err(broken)
}

pub(crate) async fn receive(
    stream: &mut (impl AsyncRead + Unpin),
    limit: usize,
) -> Result<Vec<u8>> {
    let length = stream.read_u32().await.map_err(broken)? as usize;
    if length > limit {
        return Err(broken("a message was over the size limit"));
    }
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).await.map_err(broken)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_keep_their_bytes() {
        let document = WireDocument {
            id: [1; 16],
            collection: "k".into(),
            is_tombstone: true,
            digest: [2; 16],
            bytes: vec![9, 9],
        };
        let in_a_frame = [&[4, 1][..], &[1; 16], &[1, b'k', 1], &[2; 16], &[2, 9, 9]].concat();
        let collection = || "k".to_owned();
        let frames = [
            (
                Frame::Hello { collections: vec![collection()], statements: vec![] },
                vec![0, 1, 1, b'k', 0],
            ),
            (
                Frame::Compare { collection: collection(), is_first: true, message: vec![7] },
                vec![1, 1, b'k', 1, 1, 7],
            ),
            (
                Frame::Compared { collection: collection(), message: vec![7] },
                vec![2, 1, b'k', 1, 7],
            ),
            (Frame::Want { ids: vec![[1; 16]] }, [&[3, 1][..], &[1; 16]].concat()),
            (Frame::Documents { documents: vec![document] }, in_a_frame),
            (Frame::Checkpoint, vec![5]),
            (Frame::Reached { refused: 300 }, vec![6, 172, 2]),
            (
                Frame::Addresses { devices: vec![([3; 32], vec![([127, 0, 0, 1], 9).into()])] },
                [&[7, 1][..], &[3; 32], &[1, 0, 127, 0, 0, 1, 9]].concat(),
            ),
            (
                Frame::Handover { area: [4; 16], documents: vec![] },
                [&[8][..], &[4; 16], &[0]].concat(),
            ),
        ];
        assert_eq!(frames.len(), usize::from(Frame::KNOWN));
        for (frame, bytes) in frames {
            assert_eq!(frame.encode().unwrap(), bytes);
            assert_eq!(Frame::decode(&bytes).unwrap(), Some(frame));
        }
    }

    #[test]
    fn later_frames_and_fields_are_skipped_but_a_cut_frame_is_an_error() {
        assert_eq!(Frame::decode(&[Frame::KNOWN, 1, 2]).unwrap(), None);
        assert_eq!(Frame::decode(&[6, 0, 42]).unwrap(), Some(Frame::Reached { refused: 0 }));
        assert!(Frame::decode(&[0, 1, 5, b'k']).is_err());
        assert!(Frame::decode(&[]).is_err());
    }

    #[test]
    fn a_hello_with_too_many_texts_is_refused() {
        let hello =
            |count| Frame::Hello { collections: vec![], statements: vec![String::new(); count] };
        assert!(Frame::decode(&hello(MAX_TEXTS).encode().unwrap()).is_ok());
        assert!(Frame::decode(&hello(MAX_TEXTS + 1).encode().unwrap()).is_err());
    }

    #[tokio::test]
    async fn a_message_over_the_limit_is_refused_by_its_length_alone() {
        for limit in [MAX_HELLO_BYTES, MAX_FRAME_BYTES] {
            let endless = |length: usize| {
                std::io::Cursor::new((length as u32).to_be_bytes()).chain(tokio::io::repeat(0))
            };
            assert_eq!(receive(&mut endless(limit), limit).await.unwrap().len(), limit);
            let refusal = receive(&mut endless(limit + 1), limit).await.unwrap_err();
            assert!(refusal.to_string().contains("over the size limit"));
        }
    }
}
