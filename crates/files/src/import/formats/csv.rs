//! CSV and its relatives, as spreadsheets and people save them.

use vouchsafe_core::refusal::ImportRefusal;

use crate::import::lists::node::TEXT_FIELDS;
use crate::import::lists::records::{Record, Records, unguard_formula};
use crate::import::lists::rows::{Group, KNOWN_FIELDS, Row, Rows};
use crate::import::names::{is_among, squashed};
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format =
    Format { method: "csv", extensions: "csv tsv", ..Format::new("csv", claim, read) };

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Stands for the delimiter of a single column, whose commas are then only commas.
const NO_DELIMITER: u8 = 0x1f;
const MAX_TITLE_ROWS: usize = 20;
const MAX_NAME_WORDS: usize = 4;
/// What else people write above their facts.
const TEXT_HEADINGS: &str = "facts memories notes note rule rules statements observations \
    حقيقة الحقيقة معلومة المعلومة نص النص متن واقعیت دانسته";

struct Header {
    line: usize,
    delimiter: u8,
    /// Squashed.
    names: Vec<String>,
    /// Whether it has spaces after its delimiters.
    is_spaced: bool,
    /// Of the rows that could be the header, that which names most fields is.
    rank: (usize, bool),
}

impl Header {
    fn find(head: &str) -> Option<Self> {
        let mut best: Option<Self> = None;
        for delimiter in DELIMITERS {
            let mut records = Records::new(head.as_bytes(), delimiter);
            let rows = std::iter::from_fn(|| records.next().ok()?).take(MAX_TITLE_ROWS);
            for header in rows.filter_map(|(line, record)| Self::of(line, delimiter, record)) {
                let order = |it: &Self| (it.rank, std::cmp::Reverse(it.line), it.names.len());
                if best.as_ref().is_none_or(|best| order(&header) > order(best)) {
                    best = Some(header);
                }
            }
        }
        best
    }

    fn of(line: usize, delimiter: u8, record: Record) -> Option<Self> {
        let Record::Cells(cells) = record else { return None };
        let mut names: Vec<String> = cells.iter().map(|cell| squashed(cell)).collect();
        let is_usual = names.iter().any(|name| is_among(name, TEXT_FIELDS));
        if !is_usual {
            // Such as `Notes` or `Fun fact`.
            let is_text = |cell: &String| {
                let words: Vec<_> = cell.split([' ', '_']).map(squashed).collect();
                is_among(&squashed(cell), TEXT_HEADINGS)
                    || matches!(&words[..], [_, it] if it == "fact")
            };
            names[cells.iter().position(is_text)?] = "fact".into();
        }
        let is_known = |name: &&String| is_among(name, TEXT_FIELDS) || is_among(name, KNOWN_FIELDS);
        let is_wordy = |cell: &String| cell.split_whitespace().count() > MAX_NAME_WORDS;
        let known = names.iter().filter(is_known).count();
        let is_data = line > 1 && known < 2 && cells.iter().any(is_wordy);
        (!is_data).then(|| Self {
            line,
            delimiter: if cells.len() == 1 { NO_DELIMITER } else { delimiter },
            is_spaced: cells.iter().skip(1).any(|cell| cell.starts_with(' ')),
            rank: (known, is_usual),
            names,
        })
    }

    fn cells_of(&self, record: Record) -> Result<Vec<String>, ImportRefusal> {
        let delimiter = char::from(self.delimiter);
        let cells = match record {
            Record::Cells(cells) => cells,
            Record::Misquoted(line) => {
                let as_written: Vec<_> = line.split(delimiter).map(str::to_owned).collect();
                let is_paired = |cell: &String| cell.matches('"').count().is_multiple_of(2);
                let is_plain =
                    as_written.len() == self.names.len() && as_written.iter().all(is_paired);
                return if is_plain { Ok(as_written) } else { Err(ImportRefusal::Misquoted) };
            }
        };
        let has_extra = cells.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty());
        let goes_on = |cell: &String| cell.starts_with(' ') && !cell.trim().is_empty();
        let breaks_a_sentence = !self.is_spaced && cells.iter().skip(1).any(goes_on);
        if !has_extra && (cells.len() == self.names.len() || !breaks_a_sentence) {
            return Ok(cells);
        }
        let (found, wanted) = (cells.len(), self.names.len());
        Err(ImportRefusal::CellCount { found, wanted, delimiter })
    }
}

fn claim(sample: &Sample) -> Option<Claim> {
    let is_named = sample.has_extension("csv tsv tab");
    Claim::first_of([(Claim::Content, is_table(sample.head, is_named)), (Claim::Name, is_named)])
}

/// Unless the file `is_named` as a table, prose must not pass for one.
fn is_table(head: &str, is_named: bool) -> bool {
    let Some(header) = Header::find(head) else { return false };
    let mut lines = head.lines().skip(header.line - 1).filter(|line| !line.trim().is_empty());
    let (own, next) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let is_markup = |line: &str| line.starts_with(['|', '#', '-', '*', '>', '`', '~']);
    let is_fenced = head.lines().take(header.line).any(|it| it.starts_with("```") || it == "---");
    let is_underlined = next.contains("--") && next.chars().all(|c| "-|: ".contains(c));
    let is_plain = !(is_fenced || is_markup(own) || is_underlined);
    let is_shaped = match header.delimiter {
        NO_DELIMITER => header.line == 1 && own.trim().eq_ignore_ascii_case("fact"),
        delimiter => {
            let is_terse = |cell: &str| cell.split_whitespace().count() <= 2;
            let has_rows = next.contains(char::from(delimiter));
            own.split(char::from(delimiter)).all(is_terse)
                && match header.is_spaced {
                    true => has_rows && header.rank.0 > 1,
                    false => header.rank.0 > 1 || (has_rows && header.rank.1),
                }
        }
    };
    is_named || (is_plain && is_shaped)
}

fn read(reader: &Reader) -> Reading {
    let Some(header) = Header::find(reader.head()) else {
        return if reader.head().trim().is_empty() { Ok(()) } else { Err(ImportRefusal::NoHeader) };
    };
    let rows = Rows::new(reader);
    reader.stream(|text| {
        let mut records = Records::new(text, header.delimiter);
        while let Some((line, record)) = records.next()? {
            match header.cells_of(record) {
                _ if line <= header.line => {}
                Ok(cells) if !is_filler(&cells, &header) => {
                    let values = cells.iter().map(|cell| unguard_formula(cell).into());
                    let fields: Vec<_> = header.names.iter().cloned().zip(values).collect();
                    rows.row(line, Row::of(fields.into_iter()), &Group::default())?;
                }
                Ok(_) => {}
                Err(why) => reader.leave_out(line, why)?,
            }
        }
        Ok(())
    })
}

/// An empty row, a comment, or the header again where files were joined.
fn is_filler(cells: &[String], header: &Header) -> bool {
    let repeats = |(cell, name): (&String, &String)| cell.len() < 64 && squashed(cell) == *name;
    cells.iter().all(|cell| cell.trim().is_empty())
        || (cells.len() == 1 && header.names.len() > 1 && cells[0].starts_with("# "))
        || (cells.len() == header.names.len() && cells.iter().zip(&header.names).all(repeats))
}
