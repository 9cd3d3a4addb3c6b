//! What one laptop shows and the other is given, to pair them.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD_NOCASE;
use serde::{Deserialize, Serialize};
use vouchsafe_core::Error;
use vouchsafe_core::refusal::SyncRefusal;

use crate::frame::{decode, encode};

const PREFIX: &str = "vouchsafe";
const VERSION: u8 = 2;
const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub device: [u8; 32],
    pub secret: [u8; 16],
    pub addresses: Vec<SocketAddr>,
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    blake3::hash(bytes).as_bytes()[..CHECKSUM_BYTES].to_vec()
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = encode(&(VERSION, self)).map_err(|_| fmt::Error)?;
        bytes.extend(checksum(&bytes));
        write!(f, "{PREFIX}{}", BASE32_NOPAD_NOCASE.encode(&bytes).to_lowercase())
    }
}

impl FromStr for Ticket {
    type Err = Error;

    /// Ignores the case, and the spaces and line breaks that mail and chat put in.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.split_whitespace().collect::<String>().to_lowercase();
        let bytes = text
            .strip_prefix(PREFIX)
            .and_then(|rest| BASE32_NOPAD_NOCASE.decode(rest.as_bytes()).ok());
        let checked = bytes.as_ref().and_then(|bytes| {
            let (body, sum) = bytes.split_last_chunk::<CHECKSUM_BYTES>()?;
            (checksum(body) == sum).then_some(body)
        });
        match checked {
            Some([VERSION, ticket @ ..]) => {
                decode(ticket).map_err(|_| SyncRefusal::TicketIncomplete.into())
            }
            Some([version, ..]) if *version > VERSION => Err(SyncRefusal::TicketNewer.into()),
            Some([1, ..]) => Err(SyncRefusal::TicketOlder.into()),
            _ => Err(SyncRefusal::TicketIncomplete.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticket() -> Ticket {
        Ticket {
            device: [1; 32],
            secret: [2; 16],
            addresses: vec!["127.0.0.1:4919".parse().unwrap()],
        }
    }

    #[test]
    fn a_ticket_survives_being_mailed() {
        let text = ticket().to_string();
        let (start, end) = text.split_at(40);
        assert_eq!(
            format!(" {}\r\n{end}\n", start.to_uppercase()).parse::<Ticket>().unwrap(),
            ticket()
        );
    }

    #[test]
    fn every_cut_and_every_typo_is_noticed() {
        let text = ticket().to_string();
        for at in 0..text.len() {
            let typo = if &text[at..=at] == "q" { "a" } else { "q" };
            for damaged in [text[..at].to_owned(), [&text[..at], typo, &text[at + 1..]].concat()] {
                assert!(damaged.parse::<Ticket>().unwrap_err().to_string().contains("not a whole"));
            }
        }
    }
}
