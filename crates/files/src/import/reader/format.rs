//! What a format is to the reader.

use std::path::Path;

use super::decode::is_binary;
use super::{Reader, Reading};
use crate::import::markdown::FrontMatter;
use crate::import::names::{MARKDOWN_EXTENSIONS, extension, file_name, is_among};

/// One kind of file. Make it with [`Format::new`], and change what differs.
pub struct Format {
    /// As reports give it. The window may have a translation of it.
    pub name: &'static str,
    /// How sure it is that a file is its own.
    pub claim: fn(&Sample) -> Option<Claim>,
    /// Takes the text from [`Reader::stream`], and gives each fact to [`Reader::fact`].
    pub read: fn(&Reader) -> Reading,
    /// For `extraction_method`.
    pub method: &'static str,
    /// Those of the files that a folder outside git gives it, parted by spaces.
    pub extensions: &'static str,
    /// Whether a file is worth reading wherever it lies, even in a checkout.
    pub collects: fn(&Path) -> bool,
    /// Whether agents load such a file as their rules.
    pub holds_rules: bool,
    /// Whether such a file is about its owner, even if it was saved in a checkout.
    pub is_personal: bool,
    /// Whether a tool writes such files by itself.
    pub is_auto_memory: bool,
    /// Whether a line may be of any length, as `read` never holds one whole.
    pub has_long_lines: bool,
}

impl Format {
    /// A dialect of Markdown.
    pub const fn new(
        name: &'static str,
        claim: fn(&Sample) -> Option<Claim>,
        read: fn(&Reader) -> Reading,
    ) -> Self {
        Self {
            name,
            claim,
            read,
            method: "markdown",
            extensions: MARKDOWN_EXTENSIONS,
            collects: |_| false,
            holds_rules: false,
            is_personal: false,
            is_auto_memory: false,
            has_long_lines: false,
        }
    }
}

/// What a claim rests on, strongest first. All but the first two count only for prose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// Something in the text that no other format has.
    Content,
    /// An extension, or a name that a tool looks for.
    Name,
    /// The folder, name or title under which a tool keeps its notes.
    Place,
    /// Words in the name or title, or the look of the text.
    Wording,
    /// Nothing but that no other format wants it.
    Fallback,
}

impl Claim {
    /// The first that holds.
    pub fn first_of<const N: usize>(claims: [(Self, bool); N]) -> Option<Self> {
        claims.into_iter().find_map(|(claim, holds)| holds.then_some(claim))
    }
}

/// What is known of a file before it is read.
pub struct Sample<'a> {
    /// In full, without the ending of a packed file or a backup.
    pub path: &'a Path,
    /// The start of the text.
    pub head: &'a str,
    pub front: FrontMatter<'a>,
    /// Whether another file led to it.
    pub is_included: bool,
}

impl Sample<'_> {
    pub fn has_extension(&self, extensions: &str) -> bool {
        is_among(&extension(self.path), extensions)
    }

    /// Whether it is named as Markdown or text, or has no extension.
    pub fn is_prose(&self) -> bool {
        let is_bare = extension(self.path).is_empty();
        is_bare || self.has_extension("txt text") || self.has_extension(MARKDOWN_EXTENSIONS)
    }

    pub fn is_binary(&self) -> bool {
        is_binary(self.head)
    }

    /// Whether its name or title holds one of these words.
    pub fn says(&self, words: &str) -> bool {
        let said = format!("{} {}", file_name(self.path), self.front.heading()).to_lowercase();
        said.split(|c: char| !c.is_alphabetic()).any(|word| is_among(word, words))
    }
}
