//! Tickets: as text, and as bytes that are given the right checksum.

use data_encoding::BASE32_NOPAD;
use vouchsafe_core::ErrorCode;
use vouchsafe_sync::Ticket;

use crate::Target;

pub const TARGET: Target = Target { name: "ticket", check, made_seeds };

fn check(input: &[u8]) -> bool {
    let summed = [input, &blake3::hash(input).as_bytes()[..4]].concat();
    reads_back(&String::from_utf8_lossy(input))
        | reads_back(&format!("vouchsafe{}", BASE32_NOPAD.encode(&summed)))
}

fn reads_back(text: &str) -> bool {
    let ticket = text.parse::<Ticket>();
    match &ticket {
        Ok(ticket) => assert_eq!(&ticket.to_string().parse::<Ticket>().unwrap(), ticket),
        Err(error) => assert_eq!(error.error_code, ErrorCode::PairingFailed, "{error}"),
    }
    ticket.is_ok()
}

fn made_seeds() -> Vec<Vec<u8>> {
    let addresses = ["127.0.0.1:4919", "[::1]:9"].map(|address| address.parse().unwrap()).into();
    let ticket = Ticket { device: [1; 32], secret: [2; 16], addresses };
    vec![ticket.to_string().into(), postcard::to_stdvec(&(2_u8, &ticket)).unwrap()]
}
