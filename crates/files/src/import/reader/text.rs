//! A file as UTF-8 with `\n` line ends, without what copying and joining files leave in it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Parsing a line can take forty times its size.
const MAX_LINE_BYTES: u64 = 2 << 20;
const MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Text<R> {
    source: BufReader<UnixLineEnds<DecodeReaderBytes<R, Vec<u8>>>>,
    /// A line, or a piece of a long one.
    line: Vec<u8>,
    taken: usize,
    number: usize,
    is_in_long_line: bool,
    /// Whether the lines of a code fence are given as empty ones.
    pub drops_fences: bool,
    /// If it is there, so are lines that are too long, and it gets their numbers.
    pub long_lines: Option<Vec<usize>>,
}

impl<R: Read> Text<R> {
    pub fn new(bytes: R, encoding: &'static Encoding) -> Self {
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
        Self {
            source: BufReader::new(UnixLineEnds { text, previous: 0 }),
            line: Vec::new(),
            taken: 0,
            number: 0,
            is_in_long_line: false,
            drops_fences: false,
            long_lines: None,
        }
    }

    fn read_next_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.taken = 0;
        let len =
            self.source.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut self.line)?;
        let is_long = len as u64 > MAX_LINE_BYTES && !self.line.ends_with(b"\n");
        if std::mem::replace(&mut self.is_in_long_line, is_long) {
            return Ok(len > 0);
        }
        self.number += 1;
        // Files that were joined keep their marks, and DOS tools end a file with Ctrl-Z.
        while self.line.starts_with(MARK) {
            self.line.drain(..MARK.len());
        }
        while self.line.pop_if(|last| !is_long && matches!(last, 0 | 0x1a)).is_some() {}
        if let Some(numbers) = self.long_lines.as_mut().filter(|_| is_long) {
            numbers.push(self.number);
            self.source.skip_until(b'\n')?;
            (self.line, self.is_in_long_line) = (b"\n".into(), false);
        } else if self.drops_fences && self.line.starts_with(b"`") {
            self.line = b"\n".into();
        }
        Ok(len > 0)
    }
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.line.len() && self.read_next_line()? {}
        Ok(&self.line[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(into)?;
        self.consume(len);
        Ok(len)
    }
}

struct UnixLineEnds<R> {
    text: R,
    previous: u8,
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let (len, mut kept) = (self.text.read(into)?, 0);
        for at in 0..len {
            let byte = into[at];
            if (std::mem::replace(&mut self.previous, byte), byte) != (b'\r', b'\n') {
                into[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
        }
        if kept == 0 && len > 0 { self.read(into) } else { Ok(kept) }
    }
}
