//! The headings above the current line.

use super::passage::shorten;
use super::wording;

/// Below every Markdown heading: a line of plain text that serves as one.
pub const PLAIN_TITLE: usize = 7;
const MAX_TITLE_BYTES: usize = 400;
const MAX_CONTEXT_BYTES: usize = 300;
const MAX_OPEN_TAGS: usize = 8;
const CONTENTS_TITLES: &[&str] = &["table of contents", "toc", "目录", "目錄", "目次"];

#[derive(Default)]
pub struct Headings {
    /// A tag such as `<rules>` has no level: only its closing tag ends it.
    open: Vec<(Option<usize>, String)>,
}

impl Headings {
    pub fn enter(&mut self, level: usize, title: &str) {
        while self.open.last().is_some_and(|(open, _)| open.is_some_and(|open| open >= level)) {
            self.open.pop();
        }
        self.open.push((Some(level), shorten(title, MAX_TITLE_BYTES)));
    }

    pub fn open_tag(&mut self, name: &str) {
        if self.open.iter().filter(|(level, _)| level.is_none()).count() < MAX_OPEN_TAGS {
            self.open.push((None, shorten(name, MAX_TITLE_BYTES)));
        }
    }

    pub fn close_tag(&mut self, name: &str) {
        let at = self.open.iter().rposition(|(level, open)| level.is_none() && open == name);
        self.open.truncate(at.unwrap_or(self.open.len()));
    }

    pub fn path(&self) -> Vec<String> {
        self.titles().map(|title| title.trim_end_matches([':', '：']).to_owned()).collect()
    }

    pub fn is_below_title(&self) -> bool {
        self.open.last().is_some_and(|(level, _)| *level != Some(1))
    }

    pub fn is_table_of_contents(&self) -> bool {
        self.titles().last().is_some_and(|last| CONTENTS_TITLES.contains(&&*last.to_lowercase()))
    }

    pub fn names_procedure(&self) -> bool {
        self.titles().last().is_some_and(wording::names_procedure)
    }

    /// The headings that a fact must repeat: `Skip the hooks` means the opposite under `Do NOT`,
    /// and a fragment means nothing without the heading above it.
    pub fn context(&self, is_fragment: bool, is_asked_for: bool) -> Option<String> {
        let is_true_of_it = |title: &&str| !(is_asked_for && wording::prohibits(title));
        let titles: Vec<&str> = self.titles().filter(is_true_of_it).collect();
        let last = *titles.last()?;
        let leads_in = wording::ends_with_colon(last) && wording::is_label(last);
        let needs_last = is_fragment || leads_in || wording::is_condition(last);
        // A long heading is a rule in itself, which governs no subsection.
        let governs = |title: &&str| {
            (wording::prohibits(title) || wording::is_outlook(title))
                && (*title == last
                    || wording::is_label(title)
                    || wording::prohibits_what_follows(title))
        };
        let limits = |title: &&str| wording::limits(title) && !wording::ends_sentence(title);
        let first = titles.iter().rposition(governs).or(needs_last.then(|| titles.len() - 1));
        let mut first = first.into_iter().chain(titles.iter().position(limits)).min()?;
        // `Example` or `Good` does not say of what.
        if wording::refers_back(&format!("{}:", titles[first])) && is_fragment {
            first = first.saturating_sub(1);
        }
        let titles: Vec<&str> = titles[first..].iter().map(|title| bare(title)).collect();
        Some(shorten(&titles.join(" > "), MAX_CONTEXT_BYTES))
    }

    /// A title that only repeats the file's name says nothing.
    fn titles(&self) -> impl Iterator<Item = &str> {
        let is_file_name = |level: Option<usize>, title: &str| {
            level == Some(1) && title.ends_with(".md") && !title.contains(' ')
        };
        self.open
            .iter()
            .filter(move |(level, title)| !title.is_empty() && !is_file_name(*level, title))
            .map(|(_, title)| title.as_str())
    }
}

/// The title without its section number and closing punctuation.
fn bare(title: &str) -> &str {
    let is_number =
        |word: &str| word.contains('.') && word.chars().all(|c| c.is_numeric() || c == '.');
    let title = title.split_once(' ').filter(|(word, _)| is_number(word)).map_or(title, |it| it.1);
    title.trim_end_matches([':', '：', '.', '…'])
}
