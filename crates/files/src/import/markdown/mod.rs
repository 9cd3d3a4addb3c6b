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
mod includes;
mod paragraph;
mod passage;
mod sections;
mod tidy;
mod wording;

pub use drafts::{parts_that_fit, prefix};
pub use front_matter::FrontMatter;
pub use includes::Include;
pub use passage::shorten;
pub use sections::Section;
pub use tidy::{Fences, heading_level};
use vouchsafe_core::refusal::ImportRefusal;
pub use wording::{
    ends_sentence, ends_with_colon, is_about_someone, is_bullet, is_label, is_unspaced, word_count,
};

pub struct Fact {
    pub line: usize,
    /// The heading that the text needs before it, if any.
    pub prefix: String,
    pub text: String,
    /// The headings above it, outermost first.
    pub headings: Vec<String>,
}

#[derive(Default)]
pub struct Document {
    pub facts: Vec<Fact>,
    pub includes: Vec<Include>,
    /// Lines that gave no fact, and why.
    pub left_out: Vec<(usize, ImportRefusal)>,
}

#[derive(Clone, Copy)]
pub struct Style {
    /// Unless the file is named as Markdown and has headings, a line break may part two facts.
    pub is_named_markdown: bool,
    /// Whether it is known to be written in paragraphs, with or without headings.
    pub has_paragraphs: bool,
    /// Whether a line of a few words is a note on its heading, and not a short rule.
    pub is_terse: bool,
}

/// Reads `body`, which starts at `first_line` of its file.
pub fn parse(body: &str, first_line: usize, style: Style) -> Result<Document, ImportRefusal> {
    let tidied = tidy::tidy(body, first_line);
    let (mut blocks, includes) = blocks::parse(&tidied.text, first_line)?;
    blocks.extend(tidied.tags);
    blocks.sort_by_key(|block| block.line);
    let mut document = Document { includes, ..grouping::facts_of(blocks, style) };
    document
        .left_out
        .extend(tidied.unclosed.into_iter().map(|line| (line, ImportRefusal::UnclosedComment)));
    Ok(document)
}

/// Reads `body` as a log. A paragraph that opens with `label` is a section of its own.
pub fn sections(body: &str, first_line: usize, label: &str) -> Result<Vec<Section>, ImportRefusal> {
    let (blocks, _) = blocks::parse(&tidy::tidy(body, first_line).text, first_line)?;
    Ok(sections::of(&blocks, label))
}
