//! The records of a CSV file, with their lines. One broken quote costs one row.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, Lines};

/// A quote that is still open after this much was never closed.
const MAX_RECORD_BYTES: usize = 128 << 10;
const FORMULA_MARKS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

pub enum Record {
    Cells(Vec<String>),
    /// A line whose quotes are not as CSV wants them.
    Misquoted(String),
}

pub struct Records<R> {
    lines: Lines<R>,
    ahead: VecDeque<String>,
    next_line: usize,
    delimiter: char,
    /// It is given only whole, well-quoted records, as it would let an open quote swallow the file.
    parser: csv::Reader<VecDeque<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    CellStart,
    Bare,
    Open,
    Closed,
}

impl<R: BufRead> Records<R> {
    pub fn new(text: R, delimiter: u8) -> Self {
        let parser = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::Any(b'\n'))
            .has_headers(false)
            .flexible(true)
            .from_reader(VecDeque::new());
        let delimiter = delimiter.into();
        Self { lines: text.lines(), ahead: VecDeque::new(), next_line: 1, delimiter, parser }
    }

    /// The next record that is not an empty line, and the line on which it starts.
    pub fn next(&mut self) -> io::Result<Option<(usize, Record)>> {
        while self.peek(0)?.is_some_and(|line| line.trim().is_empty()) {
            self.pass(1);
        }
        let (start, delimiter) = (self.next_line, self.delimiter);
        let (mut record, mut quoting, mut count) = (String::new(), Some(Quoting::CellStart), 0);
        while let Some(state) = quoting.filter(|it| count == 0 || *it == Quoting::Open) {
            let is_too_long = record.len() > MAX_RECORD_BYTES;
            let line = self.peek(count)?.filter(|_| !is_too_long);
            quoting = line.and_then(|line| copy_line(line, state, delimiter, &mut record));
            count += 1;
        }
        if quoting.is_none() {
            return Ok(self.pass(1).map(|line| (start, Record::Misquoted(line))));
        }
        self.pass(count);
        self.parser.get_mut().extend(record.bytes());
        let mut cells = csv::StringRecord::new();
        self.parser.read_record(&mut cells)?;
        Ok(Some((start, Record::Cells(cells.iter().map(str::to_owned).collect()))))
    }

    fn peek(&mut self, index: usize) -> io::Result<Option<&str>> {
        if index == self.ahead.len() {
            self.ahead.extend(self.lines.next().transpose()?);
        }
        Ok(self.ahead.get(index).map(String::as_str))
    }

    /// Returns the last of the lines passed.
    fn pass(&mut self, count: usize) -> Option<String> {
        self.next_line += count;
        self.ahead.drain(..count.min(self.ahead.len())).next_back()
    }
}

/// Copies a line without any spaces around its quoted cells. Nothing, if text follows a quote.
fn copy_line(
    line: &str,
    mut state: Quoting,
    delimiter: char,
    into: &mut String,
) -> Option<Quoting> {
    let mut cell_start = into.len();
    for c in line.chars() {
        state = match (state, c) {
            (Quoting::Open, '"') => Quoting::Closed,
            (Quoting::Open, _) | (Quoting::Closed, '"') => Quoting::Open,
            _ if c == delimiter => {
                cell_start = into.len() + 1;
                Quoting::CellStart
            }
            (Quoting::Closed, ' ') => continue,
            (Quoting::Closed, _) => return None,
            (Quoting::CellStart, '"') => {
                into.truncate(cell_start);
                Quoting::Open
            }
            (Quoting::CellStart, ' ') => Quoting::CellStart,
            _ => Quoting::Bare,
        };
        into.push(c);
    }
    into.push('\n');
    Some(state)
}

/// The cell, with the apostrophe that keeps a spreadsheet from running it as a formula.
pub fn guard_formula(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub fn unguard_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// A text that starts like a guarded one is guarded too, so that it comes back unchanged.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_MARKS)
}
