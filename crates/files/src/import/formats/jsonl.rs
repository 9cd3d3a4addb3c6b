//! JSON with a value to a line. A row with a `fact` is read as `memory_store` would read it.

use std::cell::Cell;
use std::io::BufRead;

use vouchsafe_core::refusal::ImportRefusal;

use super::json::{self, Layout};
use crate::import::lists::rows::Rows;
use crate::import::lists::tree::Tree;
use crate::import::lists::walk::{Place, Walk};
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format =
    Format { method: "jsonl", extensions: "jsonl ndjson", ..Format::new("jsonl", claim, read) };

fn claim(sample: &Sample) -> Option<Claim> {
    (json::layout(sample) == Some(Layout::Lines)).then_some(Claim::Content)
}

fn read(reader: &Reader) -> Reading {
    let mut rows = Rows::new(reader);
    rows.may_be_native = true;
    let walk = Walk { rows: Some(&rows), ..Walk::default() };
    reader.stream(|text| {
        for (number, line) in (1..).zip(text.lines()) {
            let line = line?;
            let row = line.trim().trim_end_matches(',');
            if !json::is_row(row) {
                continue;
            }
            let tree = Tree::new(walk, Place::of_line());
            match json::values(serde_json::Deserializer::from_str(row), tree, &Cell::new(number)) {
                Err(
                    why @ (ImportRefusal::Syntax { .. }
                    | ImportRefusal::TooDeep
                    | ImportRefusal::LargeRecord),
                ) => {
                    reader.leave_out(number, why)?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    })
}
