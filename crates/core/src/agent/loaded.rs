//! What a client has put before its model by itself, and a hook therefore leaves out.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use vouchsafe_crdt::Scope;

use crate::memory::Record;
use crate::tx::Transaction;

/// What may end a statement, within a line.
const STOPS: [char; 8] = ['.', '!', '?', '|', '؟', '。', '！', '？'];

/// A rule file, as far as a client has loaded it.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleFile {
    /// Without links.
    pub path: PathBuf,
    /// What the model has of it.
    pub text: String,
    /// Clients cut a long file short.
    pub is_whole: bool,
}

/// The files of one call. Most calls give no fact, so they are indexed only when asked about.
pub(super) struct Loaded<'a> {
    files: &'a [RuleFile],
    statements: OnceCell<Statements>,
    /// Whether the facts of one file are loaded, which is the same for them all.
    by_file: RefCell<BTreeMap<(Scope, String), bool>>,
}

impl<'a> Loaded<'a> {
    pub fn of(files: &'a [RuleFile]) -> Self {
        Self { files, statements: OnceCell::new(), by_file: RefCell::default() }
    }

    /// By its words, or by where it was imported from: an import may reword a table or a list.
    pub fn has(&self, tx: &Transaction, record: &Record) -> bool {
        let texts = || Statements::of(self.files.iter().map(|file| file.text.as_str()));
        let is_loaded = |path: &PathBuf| {
            let real = vouchsafe_platform::real_path(path);
            real.is_ok_and(|real| self.files.iter().any(|it| it.is_whole && it.path == real))
        };
        let look = || tx.rule_files_of(record).iter().any(is_loaded);
        let by_source = || match record.said_in.as_slice() {
            [file] => {
                let key = (record.scope.clone(), file.clone());
                *self.by_file.borrow_mut().entry(key).or_insert_with(look)
            }
            _ => look(),
        };
        !self.files.is_empty()
            && (by_source() || self.statements.get_or_init(texts).include(&record.fact))
    }
}

/// The words of some texts, whatever their markup and wrapping, and where a statement may begin
/// and end. "Never use npm" must not pass for "Use npm".
#[derive(Default)]
struct Statements {
    words: Vec<String>,
    /// By first word.
    starts: HashMap<String, Vec<usize>>,
    ends: HashSet<usize>,
}

impl Statements {
    fn of<'t>(texts: impl Iterator<Item = &'t str>) -> Self {
        let mut all = Self::default();
        for line in texts.flat_map(str::lines) {
            // The number of a list's item is no part of what it says, and ends like a sentence.
            for part in line.split(STOPS) {
                let start = all.words.len();
                all.words.extend(words_of(part));
                if let Some(first) = all.words.get(start) {
                    all.starts.entry(first.clone()).or_default().push(start);
                    all.ends.insert(all.words.len());
                }
            }
        }
        all
    }

    fn include(&self, fact: &str) -> bool {
        let words = Vec::from_iter(words_of(fact));
        let starts = words.first().and_then(|first| self.starts.get(first));
        starts.into_iter().flatten().any(|start| {
            self.words[*start..].starts_with(&words) && self.ends.contains(&(start + words.len()))
        })
    }
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    // These signs change what is said.
    let is_part = |c: char| c.is_alphanumeric() || "<>=+%".contains(c);
    let words = text.split(move |c| !is_part(c)).filter(|word| !word.is_empty());
    words.map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fact_is_found_as_a_whole_statement_however_it_is_marked_up() {
        let file = "\u{feff}# Rules\r\n1. **Never** use `npm`. Keep lines\r\n   under 100 characters\r\n\
                    - Node >= 20.1\n* تست‌ها را اجرا کن.";
        let statements = Statements::of([file].into_iter());
        for (fact, is_there) in [
            ("Never use npm.", true),
            ("Keep lines under 100 characters.", true),
            ("Never use npm. Keep lines under 100 characters", true),
            ("Node >= 20.1", true),
            ("تست‌ها را اجرا کن", true),
            ("Use npm.", false),
            ("Keep lines under 100.", false),
            ("Node <= 20.1", false),
            ("…", false),
        ] {
            assert_eq!(statements.include(fact), is_there, "{fact}");
        }
    }
}
