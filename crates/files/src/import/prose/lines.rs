//! A file's lines, without the block that Vouchsafe itself keeps in a rule file.

use vouchsafe_core::memory::{RULES_BEGIN, RULES_END};
use vouchsafe_core::refusal::ImportRefusal;

use crate::import::reader::{Reader, Reading};

/// Shows `visit` each line and its number. Those of our own block are blank.
pub fn for_each(reader: &Reader, mut visit: impl FnMut(usize, String) -> Reading) -> Reading {
    let mut block_start = None;
    reader.stream(|text| {
        for (number, line) in (1..).zip(std::io::BufRead::lines(text)) {
            let line = line?;
            if line.trim_start().starts_with(RULES_BEGIN) {
                block_start = block_start.or(Some(number));
            }
            if block_start.is_some() {
                block_start.take_if(|_| line.contains(RULES_END));
                visit(number, String::new())?;
            } else {
                reader.lines.update(|count| count + 1);
                // Word processors and web pages put no-break spaces where Markdown needs plain ones.
                visit(number, line.replace('\u{a0}', " "))?;
            }
        }
        Ok(())
    })?;
    block_start.map_or(Ok(()), |line| reader.leave_out(line, ImportRefusal::UnclosedBlock))
}
