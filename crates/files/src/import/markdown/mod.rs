//! Free Markdown as facts that each make sense alone.
//!
//! `tidy` mends what is not quite Markdown, `blocks` parses it, `grouping` decides what belongs
//! together, and `drafts` makes facts of that.

mod blocks;
mod drafts;
mod front_matter;
mod grouping;
mod headings;
mod html;
mod paragraph;
mod passage;
mod tidy;
mod wording;

pub use front_matter::FrontMatter;
pub use passage::shorten;

use super::{Include, Refusal};

pub struct Fact {
    pub line: usize,
    pub text: String,
    /// The headings above it, outermost first.
    pub headings: Vec<String>,
}

#[derive(Default)]
pub struct Document {
    pub facts: Vec<Fact>,
    pub includes: Vec<Include>,
    /// Lines that gave no fact, and why.
    pub left_out: Vec<(usize, &'static str)>,
}

/// Reads `body`, which starts at `first_line` of its file. Unless the file is named as Markdown
/// and has headings, a line break may part two facts.
pub fn parse(body: &str, first_line: usize, named_markdown: bool) -> Result<Document, Refusal> {
    let tidied = tidy::tidy(body, first_line);
    let (mut blocks, includes) = blocks::parse(&tidied.text, first_line)?;
    blocks.extend(tidied.tags);
    blocks.sort_by_key(|block| block.line);
    Ok(Document { includes, ..grouping::facts_of(blocks, named_markdown) })
}
