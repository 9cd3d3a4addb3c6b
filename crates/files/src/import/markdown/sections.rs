//! Markdown as whole sections, for a log.

use vouchsafe_screening::redact;

use super::blocks::{Block, Kind};
use super::drafts::MAX_FACT_BYTES;
use super::passage::Passage;

pub struct Section {
    line: usize,
    /// Empty for what stands before the first heading.
    pub title: String,
    body: Vec<Passage>,
}

impl Section {
    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    /// Whether it holds nothing but bullets that open with one of these labels, in bold.
    pub fn holds_only(&self, labels: &[&str]) -> bool {
        let is_labelled =
            |text: &str| labels.iter().any(|label| text.starts_with(&format!("- **{label}**")));
        self.body.iter().all(|it| it.children.is_empty() && is_labelled(&it.text))
    }

    /// Texts that fit, each with its line and under `headline`.
    pub fn parts_under(self, headline: &str) -> impl Iterator<Item = (usize, String)> + use<> {
        let mut whole =
            Passage { children: self.body, ..Passage::new(self.line, headline.to_owned()) };
        redact_keys(&mut whole);
        let parts = whole.parts(MAX_FACT_BYTES).into_iter();
        parts
            .map(|(line, text)| (line, text.trim().to_owned()))
            .filter(|(_, text)| !text.is_empty())
    }
}

/// A section takes in the deeper headings under it, unless they give a time. A paragraph that
/// opens with `label` starts one too.
pub fn of(blocks: &[Block], label: &str) -> Vec<Section> {
    let mut open_level = None;
    let mut sections: Vec<Section> = Vec::new();
    for block in blocks {
        let start =
            |title: &str| Section { line: block.line, title: title.into(), body: Vec::new() };
        let passages = Passage::all_of(block, 0);
        match &block.kind {
            Kind::Heading { level, title }
                if open_level.is_none_or(|open| *level <= open) || opens_with_time(title) =>
            {
                open_level = Some(*level).filter(|level| *level > 1);
                // The file's own title names no entry, unless the text stands right under it.
                sections.pop_if(|last| {
                    last.is_empty() && last.line == blocks[0].line && is_title(&blocks[0])
                });
                sections.push(start(title));
                continue;
            }
            Kind::Paragraph(_) if passages.first().is_some_and(|it| it.text.starts_with(label)) => {
                sections.push(start(""));
            }
            _ if sections.is_empty() => sections.push(start("")),
            _ => {}
        }
        if let Some(section) = sections.last_mut() {
            section.body.extend(passages);
        }
    }
    sections
}

fn opens_with_time(title: &str) -> bool {
    let (hour, rest) = title.trim_start_matches('[').split_once(':').unwrap_or_default();
    hour.parse::<u8>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
}

fn is_title(block: &Block) -> bool {
    matches!(block.kind, Kind::Heading { level: 1, .. })
}

/// The core redacts each part, but a split could part a key from the line that gives it away.
fn redact_keys(passage: &mut Passage) {
    if passage.text.contains("PRIVATE KEY") {
        passage.text = redact(&passage.text);
    }
    passage.children.iter_mut().for_each(redact_keys);
}
