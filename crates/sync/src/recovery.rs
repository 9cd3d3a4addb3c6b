//! The recovery phrase. Its key is a member of the vault like a device, but is stored nowhere.

use bip39::Mnemonic;
use iroh::SecretKey;
use vouchsafe_core::crdt::{Member, Statement};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result};

use crate::identity::Identity;

pub(crate) struct Recovery {
    pub identity: Identity,
}

impl Recovery {
    /// A new key, and the twelve words that stand for it.
    pub fn generate() -> Result<(Self, String)> {
        let mut entropy = [0; 16];
        getrandom::fill(&mut entropy).map_err(Error::unavailable)?;
        let phrase = Mnemonic::from_entropy(&entropy).map_err(Error::unavailable)?.to_string();
        Ok((Self::from_phrase(&phrase)?, phrase))
    }

    /// Ignores case, and the numbers and punctuation that people write between the words.
    pub fn from_phrase(phrase: &str) -> Result<Self> {
        let words: Vec<_> =
            phrase.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
        let mnemonic = Mnemonic::parse_normalized(&words.join(" ").to_lowercase()).map_err(
            |error| match error {
                bip39::Error::UnknownWord(at) => {
                    SyncRefusal::PhraseMisspelt { word: at as u32 + 1 }
                }
                bip39::Error::BadWordCount(count) => {
                    SyncRefusal::PhraseLength { count: count as u32 }
                }
                _ => SyncRefusal::PhraseWrong,
            },
        )?;
        let seed = blake3::derive_key("vouchsafe recovery 1", &mnemonic.to_entropy());
        Ok(Self { identity: Identity::new(SecretKey::from_bytes(&seed))? })
    }

    /// The statements by which this key and `device` admit each other.
    pub fn pair_with(&self, device: &Identity, name: String) -> Result<[Statement; 2]> {
        let key = Member { is_recovery: true, ..self.identity.as_member("recovery phrase".into()) };
        Ok([
            device.admit(self.identity.id(), key)?,
            self.identity.admit(device.id(), device.as_member(name))?,
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PHRASE: &str =
        "legal winner thank year wave sausage worth useful legal winner thank yellow";

    fn complaint(phrase: &str) -> String {
        Recovery::from_phrase(phrase).err().unwrap().to_string()
    }

    #[test]
    fn a_phrase_gives_the_same_keys_however_it_is_written_down() {
        let numbered: String = PHRASE
            .split(' ')
            .zip(1..)
            .map(|(w, n)| format!("{n}. {}\r\n", w.to_uppercase()))
            .collect();
        for phrase in [PHRASE, &numbered] {
            let identity = Recovery::from_phrase(phrase).unwrap().identity;
            assert_eq!(
                identity.id().to_string(),
                "8fb4dfe83c01bb4cb1b832f3e0947a616f8752147fce9f7f60811be393932838"
            );
            assert!(
                identity
                    .reader
                    .to_public()
                    .to_string()
                    .starts_with("age1pq13g2z4wlhwflvxk4xljg4s2rk")
            );
        }
    }

    #[test]
    fn a_slip_is_named() {
        assert!(complaint(&PHRASE.replace("year", "yeer")).contains("Word 4"));
        assert!(complaint(&PHRASE.replace("year ", "")).contains("not 11"));
        assert!(complaint(&PHRASE.replace("year wave", "wave year")).contains("out of order"));
    }
}
