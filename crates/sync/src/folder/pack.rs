//! One file of the sync folder: documents, signed by their writer and sealed to the members
//! that keep them.
//!
//! Sealing each file to the members of the moment needs no shared key, so there is none to rotate
//! when a device is removed, or to fall out of step when two are removed at once.

use std::io::{Read, Write};

use age::pq::Recipient;
use iroh::{PublicKey, Signature};
use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::refusal::sync::FolderFileProblem as Problem;
use vouchsafe_core::{Error, Result};

use crate::frame::{WireDocument, decode, encode, few_texts};
use crate::identity::Identity;

const VERSION: u8 = 2;
/// That of 0.1.0, which is read but not written.
const OUTDATED: u8 = 1;
const SIGNING_CONTEXT: &str = "vouchsafe folder 1\n";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// The members that it is sealed to, its writer among them.
    pub readers: Vec<[u8; 32]>,
    /// A hash of the membership statements that the writer knew.
    pub knew: [u8; 32],
    /// A removed device that can also open it. Such a pack holds nothing but that removal.
    pub farewell_to: Option<[u8; 32]>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pack {
    pub header: Header,
    /// As JSON. They show a reader who has not heard of the writer that it belongs.
    #[serde(deserialize_with = "few_texts")]
    pub statements: Vec<String>,
    pub documents: Vec<WireDocument>,
    /// Who keeps the documents' areas, and what those are.
    pub keepers: Vec<WireDocument>,
    pub areas: Vec<[u8; 16]>,
    /// If its writer is leaving an area: that, and the id of the receipt that it waits for.
    pub handover: Option<([u8; 16], [u8; 16])>,
}

/// A pack that was read, and who signed it. Whether that device belongs is for the caller to judge.
#[derive(Debug, PartialEq)]
pub(super) struct Opened {
    pub writer: DeviceId,
    pub pack: Pack,
    pub is_outdated: bool,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    writer: [u8; 32],
    #[serde(with = "serde_bytes")]
    signature: [u8; 64],
    #[serde(with = "serde_bytes")]
    pack: &'a [u8],
}

fn signed_text(pack: &[u8]) -> Vec<u8> {
    [SIGNING_CONTEXT.as_bytes(), blake3::hash(pack).as_bytes()].concat()
}

impl Pack {
    pub fn seal(&self, writer: &Identity, readers: &[Recipient]) -> Result<Vec<u8>> {
        let pack = encode(self)?;
        let signature = writer.key.sign(&signed_text(&pack)).to_bytes();
        let plain = encode(&(VERSION, Envelope { writer: writer.id().0, signature, pack: &pack }))?;
        let readers = readers.iter().map(|reader| reader as &dyn age::Recipient);
        let encryptor = age::Encryptor::with_recipients(readers).map_err(Error::unavailable)?;
        let mut sealed = encryptor.wrap_output(Vec::new()).map_err(Error::unavailable)?;
        sealed.write_all(&plain).and_then(|()| sealed.finish()).map_err(Error::unavailable)
    }

    pub fn open(sealed: &[u8], keys: &[&Identity]) -> std::result::Result<Opened, Problem> {
        let keys = keys.iter().map(|key| &key.reader as &dyn age::Identity);
        let opened =
            age::Decryptor::new_buffered(sealed).and_then(|decryptor| decryptor.decrypt(keys));
        let mut plain = Vec::new();
        match opened {
            Ok(mut stream) => stream.read_to_end(&mut plain).map_err(|_| Problem::Damaged)?,
            Err(age::DecryptError::NoMatchingKeys) => return Err(Problem::ForOthers),
            Err(_) => return Err(Problem::Damaged),
        };
        let Some((version @ (&VERSION | &OUTDATED), rest)) = plain.split_first() else {
            return Err(Problem::Newer);
        };
        let envelope: Envelope = postcard::from_bytes(rest).map_err(|_| Problem::Damaged)?;
        let signature = Signature::from_bytes(&envelope.signature);
        let writer = PublicKey::from_bytes(&envelope.writer).map_err(|_| Problem::Damaged)?;
        writer.verify(&signed_text(envelope.pack), &signature).map_err(|_| Problem::Damaged)?;
        let is_outdated = *version == OUTDATED;
        // It ends before the last three fields, and a zero is each of those left empty.
        let pack = match is_outdated {
            true => decode(&[envelope.pack, &[0; 3]].concat()),
            false => decode(envelope.pack),
        };
        let pack = pack.map_err(|_| Problem::Damaged)?;
        Ok(Opened { writer: DeviceId(envelope.writer), pack, is_outdated })
    }
}

#[cfg(test)]
mod tests {
    use iroh::SecretKey;

    use super::*;

    fn identity(seed: u8) -> Identity {
        Identity::new(SecretKey::from_bytes(&[seed; 32])).unwrap()
    }

    fn pack() -> Pack {
        Pack { statements: vec!["hello".into()], ..Pack::default() }
    }

    #[test]
    fn only_its_readers_open_a_pack_and_they_learn_who_wrote_it() {
        let [writer, reader, other] = [1, 2, 3].map(identity);
        let sealed = pack().seal(&writer, &[reader.reader.to_public()]).unwrap();
        assert_eq!(
            Pack::open(&sealed, &[&reader]),
            Ok(Opened { writer: writer.id(), pack: pack(), is_outdated: false })
        );
        assert_eq!(Pack::open(&sealed, &[&other]), Err(Problem::ForOthers));
        assert_eq!(Pack::open(&sealed[..sealed.len() - 1], &[&reader]), Err(Problem::Damaged));
    }

    #[test]
    fn a_reader_cannot_write_in_anothers_name() {
        let [writer, reader] = [1, 2].map(identity);
        let pack = encode(&pack()).unwrap();
        let signature = reader.key.sign(&signed_text(&pack)).to_bytes();
        let forged =
            encode(&(VERSION, Envelope { writer: writer.id().0, signature, pack: &pack })).unwrap();
        let sealed = age::encrypt(&reader.reader.to_public(), &forged).unwrap();
        assert_eq!(Pack::open(&sealed, &[&reader]), Err(Problem::Damaged));
    }
}
