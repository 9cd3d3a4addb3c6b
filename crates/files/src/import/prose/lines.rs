//! A file's lines, apart from the block that vaults keep in a rule file.

use vouchsafe_core::memory::{RULES_BEGIN, RULES_END};
use vouchsafe_core::owner::import::ImportRow;
use vouchsafe_core::refusal::ImportRefusal;

use crate::block_lines;
use crate::import::reader::{Found, Reader, Reading};

/// Many times what a vault writes.
const MAX_BLOCK_BYTES: usize = 256 << 10;

/// Shows `visit` each line and its number. Those of a block are blank, and follow as facts of
/// their own, among which the core tells a teammate's from ours.
pub fn for_each(reader: &Reader, mut visit: impl FnMut(usize, String) -> Reading) -> Reading {
    let (mut block_start, mut block, mut blocks) = (None, String::new(), Vec::new());
    reader.stream(|text| {
        for (number, line) in (1..).zip(std::io::BufRead::lines(text)) {
            let line = line?;
            if line.trim_start().starts_with(RULES_BEGIN) {
                block_start = block_start.or(Some(number));
            }
            if block_start.is_some() {
                block.extend([&line, "\n"]);
                if let Some(start) = block_start.take_if(|_| line.contains(RULES_END)) {
                    blocks.push((start, std::mem::take(&mut block)));
                }
                block.truncate(block.floor_char_boundary(MAX_BLOCK_BYTES));
                visit(number, String::new())?;
            } else {
                reader.lines.update(|count| count + 1);
                // Word processors and web pages put no-break spaces where Markdown needs plain ones.
                visit(number, line.replace('\u{a0}', " "))?;
            }
        }
        Ok(())
    })?;
    for (start, block) in blocks {
        for line in block_lines(&block) {
            let row = ImportRow { in_block: true, ..ImportRow::default() };
            let (text, topic, line) = (line.fact(), line.topic(), start + line.line);
            reader.fact(Found { line, text, topic, row, is_whole: true, ..Found::default() })?;
        }
    }
    block_start.map_or(Ok(()), |line| reader.leave_out(line, ImportRefusal::UnclosedBlock))
}
