//! From a file's bytes to text with `\n` line ends.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Refusal;

const MAX_FILE_BYTES: u64 = 200_000_000;
const SAMPLE_BYTES: usize = 8192;
const BINARY: Refusal = Refusal::OtherFormat("A binary file");
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "A zip archive or Office document"),
    (b"\x1f\x8b", "A gzip archive"),
    (b"%PDF-", "PDF"),
    (b"{\\rtf", "Rich text"),
    (b"SQLite format 3\0", "An SQLite database"),
];

pub fn read_text(path: &Path) -> Result<String, Refusal> {
    // Checked before opening, because opening a pipe waits for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(Refusal::NotRegular);
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Refusal::TooLarge);
    }
    decode(&bytes)
}

fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Refusal::OtherFormat(kind));
    }
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Refusal::UnknownEncoding);
    }
    let (encoding, bom_len) = Encoding::for_bom(bytes).unwrap_or((unmarked_encoding(bytes), 0));
    let bytes = &bytes[bom_len..];
    let text = if encoding == UTF_8 {
        if looks_binary(bytes) {
            return Err(BINARY);
        }
        utf8_or_windows_1252(bytes)?
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.filter(|text| !looks_binary(text.as_bytes())).ok_or(BINARY)?.into_owned()
    };
    // Files joined with `cat` keep their byte-order marks; DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\x1a', '\0']);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n"))
}

/// UTF-16 without a byte-order mark shows by its zero bytes, nearly all on one side.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let zeros = |side| sample.iter().skip(side).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    match even.max(odd) * 20 > sample.len() {
        true if odd > even * 10 => UTF_16LE,
        true if even > odd * 10 => UTF_16BE,
        _ => UTF_8,
    }
}

/// A stray control code spoils only its own fact, which the core refuses.
fn looks_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 50 > sample.len()
}

/// Decides byte by byte, so that one pasted Windows quote does not garble a UTF-8 file.
fn utf8_or_windows_1252(bytes: &[u8]) -> Result<String, Refusal> {
    let mut text = String::with_capacity(bytes.len());
    let (mut strays, mut clustered) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() {
            strays += 1;
            clustered += usize::from(!text.ends_with(|last: char| last.is_ascii()));
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        }
    }
    // Western accents stand alone among ASCII letters. Runs mean GBK, Shift JIS, Cyrillic…
    if clustered >= 4 && clustered * 5 > strays * 2 {
        return Err(Refusal::UnknownEncoding);
    }
    Ok(text)
}
