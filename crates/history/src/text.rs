//! A file's text, one record at a time, so that a file of any size takes the memory of one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use ruzstd::decoding::StreamingDecoder;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Cause;

use crate::json::Json;

/// A larger record is passed over. It takes many pasted pictures to make one.
pub const MAX_RECORD_BYTES: usize = 32 << 20;
/// The format of a file shows within this much of it.
const HEAD_BYTES: u64 = 256 << 10;
const BUFFER_BYTES: usize = 128 << 10;
const ZSTD: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const MARK: char = '\u{feff}';

pub struct Text<'r> {
    source: Box<dyn BufRead + 'r>,
    record: Vec<u8>,
    /// How many bytes have been taken.
    pub offset: u64,
}

pub enum Record<'a> {
    Whole(Cow<'a, str>),
    TooLarge,
}

impl<'r> Text<'r> {
    /// Unpacked, and as UTF-8, from `offset` on.
    pub fn open(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut signature = Vec::new();
        file.by_ref().take(4).read_to_end(&mut signature)?;
        file.rewind()?;
        let mut text = match signature[..] {
            _ if signature == ZSTD => {
                Self::of(StreamingDecoder::new(BufReader::new(file)).map_err(io::Error::other)?)
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::of(DecodeReaderBytes::new(file)),
            _ => {
                file.seek(SeekFrom::Start(offset))?;
                return Ok(Self { offset, ..Self::of(file) });
            }
        };
        text.offset = io::copy(&mut text.source.by_ref().take(offset), &mut io::sink())?;
        Ok(text)
    }

    pub fn of(bytes: impl Read + 'r) -> Self {
        let source = Box::new(BufReader::with_capacity(BUFFER_BYTES, bytes));
        Self { source, record: Vec::new(), offset: 0 }
    }

    pub fn head(self) -> io::Result<String> {
        let mut head = Vec::new();
        // What a packed file gives before it breaks off still shows its format.
        match self.source.take(HEAD_BYTES).read_to_end(&mut head) {
            Err(error) if head.is_empty() => Err(error),
            _ => Ok(decoded(&head).into_owned()),
        }
    }

    /// The next line that is not blank.
    pub fn line(&mut self) -> io::Result<Option<Record<'_>>> {
        loop {
            self.record.clear();
            let is_whole =
                self.take_until(|bytes| memchr::memchr(b'\n', bytes).map(|at| at + 1))?;
            if !self.record.iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0) {
                return Ok(Some(self.taken()));
            } else if !is_whole {
                return Ok(None);
            }
        }
    }

    /// Reads one JSON document. `visit` gets each item of a list that is the document or its member
    /// `list`, with an empty name, and each other member with its name. It returns whether to go on.
    pub fn document(
        &mut self,
        list: &str,
        mut visit: impl FnMut(&str, Record, u64) -> bool,
    ) -> Result<(), ImportRefusal> {
        let (mut in_list, mut name, mut has_opened) = (false, None::<String>, false);
        let mut is_object = false;
        loop {
            let Some(next) = self.peek()? else { return Err(cut_short()) };
            match next {
                b'[' | b'{' if !has_opened => {
                    (has_opened, is_object, in_list) = (true, next == b'{', next == b'[');
                }
                // A byte-order mark.
                _ if !has_opened => {}
                b'[' if !in_list && name.as_deref() == Some(list) => (in_list, name) = (true, None),
                b']' if in_list && is_object => in_list = false,
                b']' | b'}' => return Ok(()),
                b',' | b':' => {}
                _ => {
                    self.record.clear();
                    let mut scan = Scan::default();
                    if !self.take_until(|bytes| scan.end_in(bytes))? {
                        return Err(cut_short());
                    }
                    if !in_list && name.is_none() {
                        name = Some(Json(&decoded(&self.record)).word().to_owned());
                    } else if !visit(&name.take().unwrap_or_default(), self.taken(), self.offset) {
                        return Ok(());
                    }
                    continue;
                }
            }
            self.consume(1);
        }
    }

    fn taken(&self) -> Record<'_> {
        match self.record.len() > MAX_RECORD_BYTES {
            true => Record::TooLarge,
            false => Record::Whole(decoded(&self.record)),
        }
    }

    /// The next byte that is no whitespace.
    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.source.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.consume(1),
                next => return Ok(next),
            }
        }
    }

    fn consume(&mut self, len: usize) {
        self.source.consume(len);
        self.offset += len as u64;
    }

    /// Adds to the record up to where `end_in` finds its end. Returns whether it found one.
    fn take_until(&mut self, mut end_in: impl FnMut(&[u8]) -> Option<usize>) -> io::Result<bool> {
        loop {
            let bytes = self.source.fill_buf()?;
            let end = end_in(bytes);
            let len = end.unwrap_or(bytes.len());
            let room = (MAX_RECORD_BYTES + 1).saturating_sub(self.record.len());
            self.record.extend_from_slice(&bytes[..len.min(room)]);
            self.consume(len);
            if end.is_some() || len == 0 {
                return Ok(end.is_some());
            }
        }
    }
}

/// Finds where a JSON value ends. The parser checks it afterwards, so one bad item costs no other.
#[derive(Default)]
struct Scan {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Scan {
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if std::mem::take(&mut self.is_escaped) {
                at += 1;
                continue;
            }
            if self.is_in_string {
                at += memchr::memchr2(b'"', b'\\', &bytes[at..])?;
            }
            match bytes[at] {
                b'\\' => self.is_escaped = self.is_in_string,
                b'"' => self.is_in_string = !self.is_in_string,
                b'[' | b'{' => self.depth += 1,
                b',' | b']' | b'}' if self.depth == 0 => return Some(at),
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
            if self.depth == 0 && !self.is_in_string && b"\"]}".contains(&bytes[at]) {
                return Some(at + 1);
            }
            at += 1;
        }
        None
    }
}

/// Without the marks and padding that joining files, or a crash, leave around a record.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let is_padding = |c: char| c.is_ascii_whitespace() || c == MARK || c == '\0';
    match std::str::from_utf8(bytes) {
        Ok(text) => text.trim_matches(is_padding).into(),
        Err(_) => String::from_utf8_lossy(bytes).trim_matches(is_padding).to_owned().into(),
    }
}

fn cut_short() -> ImportRefusal {
    let cause = Cause::other("it ends before its last value does");
    ImportRefusal::Syntax { language: "JSON".into(), line: 0, cause }
}

/// The whole of a small JSON file beside a transcript. It is empty if there is none.
pub fn small_file(path: &Path) -> String {
    // Opening a pipe would wait for a writer.
    let text = path.is_file().then(|| Text::open(path, 0).and_then(Text::head).ok());
    text.flatten().unwrap_or_default()
}
