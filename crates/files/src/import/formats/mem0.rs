//! The Markdown that mem0's plugin exports: a `---` block of fields before each text.

use crate::import::lists::rows::{Group, Row, Rows};
use crate::import::markdown::FrontMatter;
use crate::import::names::{is_among, squashed};
use crate::import::prose::lines;
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format = Format { is_personal: true, ..Format::new("mem0", claim, read) };

const FIRST_FIELDS: &str = "id created_at updated_at type categories confidence";

fn claim(Sample { head, .. }: &Sample) -> Option<Claim> {
    // A title may stand above the first block.
    let start = if head.starts_with("---") { Some(0) } else { head.find("\n---\n") };
    let front = FrontMatter::of(&head[start.unwrap_or(0)..]);
    let is_note = front.get("permalink").or(front.get("title")).is_some();
    (front.get("id").and(front.get("created_at")).is_some() && !is_note).then_some(Claim::Content)
}

fn read(reader: &Reader) -> Reading {
    let rows = Rows::new(reader);
    let (mut memory, mut first_line) = (String::new(), 0);
    let mut fences = 0;
    lines::for_each(reader, |number, line| {
        let key = line.split_once(':').map_or("", |(key, _)| key);
        // `---` is a divider in a text, unless a field follows it.
        if fences != 1
            && is_among(key, FIRST_FIELDS)
            && format!("\n{}", tail(&memory)).ends_with("\n---\n")
        {
            memory.truncate(memory.len() - "---\n".len());
            take(&rows, first_line, &memory)?;
            (memory, first_line, fences) = ("---\n".to_owned(), number - 1, 1);
        }
        fences += usize::from(fences == 1 && line == "---");
        memory.extend([&line, "\n"]);
        Ok(())
    })?;
    take(&rows, first_line, &memory)
}

fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(5))..]
}

/// What stands before the first block, at line 0, is the export's title.
fn take(rows: &Rows, first_line: usize, memory: &str) -> Reading {
    if first_line == 0 {
        return Ok(());
    }
    let front = FrontMatter::of(memory);
    let blank_lines = front.body.lines().take_while(|line| line.trim().is_empty()).count();
    let text = front.body.trim().trim_end_matches("\n---").trim_end();
    let fields = front.fields().map(|(key, value)| (squashed(key), value.into()));
    let row = Row::of([("memory".to_owned(), text.into())].into_iter().chain(fields));
    rows.row(first_line + front.body_line - 1 + blank_lines, row, &Group::default())
}
