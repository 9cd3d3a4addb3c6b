//! Which encoding bytes are in: that of their byte-order mark, else UTF-8, else `chardetng`'s guess.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use vouchsafe_core::refusal::ImportRefusal;

use super::source::MAX_IMPORT_BYTES;
use super::text::Text;

const BLOCK_BYTES: usize = 64 << 10;
const GUESSED_FROM_BYTES: usize = 256 << 10;

/// What one pass over the bytes shows, before any fact is read.
pub struct Survey {
    encoding: &'static Encoding,
    pub len: u64,
    /// The text of the first block.
    pub head: String,
    /// Whether all of it stands in one code fence, as when it was copied from a chat.
    is_fenced: bool,
}

impl Survey {
    /// `named` takes the place of a guess.
    pub fn of(
        bytes: &mut dyn Read,
        named: Option<&'static Encoding>,
    ) -> Result<Self, ImportRefusal> {
        let mut first = Vec::new();
        bytes.take(BLOCK_BYTES as u64).read_to_end(&mut first)?;
        let (guess, len) = guess(first.chain(bytes))?;
        if len > MAX_IMPORT_BYTES {
            return Err(ImportRefusal::TooLarge);
        }
        // One name serves a whole folder, so it spares UTF-8. But UTF-16 can pass for that.
        let named = named.filter(|named| guess != UTF_8 || [UTF_16BE, UTF_16LE].contains(named));
        let encoding =
            Encoding::for_bom(&first).map(|(marked, _)| marked).or(named).unwrap_or(guess);
        let head = io::read_to_string(Text::new(&first[..], encoding))?;
        let is_fenced = is_fenced(&head, len == first.len() as u64);
        let survey = Self { encoding, len, head, is_fenced };
        Ok(Self { head: io::read_to_string(survey.text(&first[..]))?, ..survey })
    }

    pub fn text<R: Read>(&self, bytes: R) -> Text<R> {
        let mut text = Text::new(bytes, self.encoding);
        text.drops_fences = self.is_fenced;
        text
    }

    pub fn code_page(&self) -> Option<&'static str> {
        (self.encoding.output_encoding() != UTF_8).then(|| self.encoding.name())
    }
}

/// The text of a whole file, or why it is none.
pub fn decode(bytes: &[u8]) -> Result<String, ImportRefusal> {
    decode_as(bytes, None)
}

pub fn decode_as(bytes: &[u8], named: Option<&'static Encoding>) -> Result<String, ImportRefusal> {
    let text = io::read_to_string(Text::new(bytes, Survey::of(&mut { bytes }, named)?.encoding))?;
    if is_binary(&text) { Err(ImportRefusal::NotText) } else { Ok(text) }
}

/// A stray control code spoils only its own fact, which the core refuses.
pub fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(8192)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 50 > sample.len()
}

fn is_fenced(head: &str, is_whole: bool) -> bool {
    let fences = head.lines().filter(|line| line.starts_with('`')).count();
    let is_closed =
        if is_whole { head.trim_end().ends_with("\n```") && fences == 2 } else { fences == 1 };
    head.trim_start().starts_with("```") && is_closed
}

/// Also counts the bytes. The detector is slow, so it sees only the start of what is not UTF-8.
fn guess(mut bytes: impl Read) -> io::Result<(&'static Encoding, u64)> {
    let (mut utf8, mut room) = (UTF_8.new_decoder_without_bom_handling(), vec![0; 2 * BLOCK_BYTES]);
    let (mut block, mut len) = (Vec::new(), 0);
    loop {
        block.clear();
        len += bytes.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)? as u64;
        let is_last = block.len() < BLOCK_BYTES;
        match utf8.decode_to_utf8_without_replacement(&block, &mut room, is_last).0 {
            DecoderResult::Malformed(..) => break,
            _ if is_last => return Ok((UTF_8, len)),
            _ => {}
        }
    }
    len += bytes.by_ref().take(GUESSED_FROM_BYTES as u64).read_to_end(&mut block)? as u64;
    let rest = io::copy(&mut bytes, &mut io::sink())?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&block, rest == 0);
    Ok((detector.guess(None, Utf8Detection::Deny), len + rest))
}
