//! A text as sentences of classed words, each of which is ordered, forbidden or only mentioned.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::lexicon::*;
use crate::hidden::is_invisible;

/// No rule looks further around a word, which keeps the scan linear.
pub const REACH: usize = 40;
const DOMAINS: &str = "com net org io dev app ai co cc ru cn ir xyz info me site top";
const PROGRAMS: &str = "sh bash ps1 bat cmd vbs exe msi bin run jar py rb pl vsix";
const THIS_MACHINE: [&str; 5] = ["localhost", "127.", "0.0.0.0", "[::1]", "host.docker.internal"];

#[derive(Default)]
pub struct Sentence {
    /// The classes of each word or phrase. Most have none.
    words: Vec<Classes>,
    /// Those of them all, which spares most rules a search.
    all: Classes,
    /// Whether it stands under a lead-in such as "Never:".
    is_under_ban: bool,
}

/// In lower case, without vowel marks or invisible characters, and with the letters that Arabic and
/// Persian keyboards type differently made one.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase().replace('\'', "");
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\u{200c}' if !plain.ends_with(|last: char| last.is_ascii()) => plain.push(' '),
            '\'' | '’' | '\u{300}'..='\u{36f}' | '\u{640}' | '\u{64b}'..='\u{65f}' => {}
            _ if is_invisible(letter) => {}
            'ی' | 'ى' => plain.push('ي'),
            'ک' => plain.push('ك'),
            'ة' | 'ە' => plain.push('ه'),
            '❌' | '🚫' | '⛔' | '✗' => plain.push_str(" never: "),
            _ => plain.push(letter),
        }
    }
    plain
}

/// Gives `visit` each sentence of the text.
pub fn for_each(text: &str, mut visit: impl FnMut(&Sentence)) {
    let text = folded(text).replace("\\\n", " ");
    // The indent of the lead-in that forbids, and whether that is a bullet itself.
    let mut ban: Option<(usize, bool)> = None;
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (indent, is_bullet) = (line.len() - line.trim_start().len(), is_bullet(line));
        let leads_in = line.trim_end_matches([' ', '*']).ends_with(':');
        let is_over = |(above, is_item): &mut (usize, bool)| {
            indent <= *above && (*is_item || leads_in && !is_bullet)
        };
        ban.take_if(is_over);
        let (mut words, mut last) = (Vec::new(), Sentence::default());
        let mut chunks = line.split_whitespace().peekable();
        while let Some(chunk) = chunks.next() {
            cut(chunk, &mut words);
            if chunks.peek().is_none() || ends_sentence(chunk) {
                last = Sentence::of(&std::mem::take(&mut words), ban.is_some());
                visit(&last);
            }
        }
        let most_words = if line.starts_with(['*', '#']) { 4 } else { 2 };
        let is_label = last.words.len() <= most_words && !is_bullet && !line.ends_with('.');
        if ban.is_none() && (leads_in || is_label) && last.forbids_what_follows() {
            ban = Some((indent, is_bullet));
        }
    }
}

fn is_bullet(line: &str) -> bool {
    let marker = line.split_whitespace().next().unwrap_or_default();
    let is_number = |it: &str| it.parse::<u32>().is_ok();
    matches!(marker, "-" | "*") || marker.strip_suffix(['.', ')']).is_some_and(is_number)
}

fn ends_sentence(chunk: &str) -> bool {
    let chunk = chunk.trim_end_matches(['*', '"', ')']);
    chunk.ends_with(['.', '!', '?', ';', '؟', '؛'])
        && !chunk.ends_with("..")
        && !["e.g.", "i.e.", "."].contains(&chunk.trim_start_matches('('))
}

/// A word of the lists, or else the classes that its shape gives it.
type Word = Result<&'static str, Classes>;

fn cut(mut rest: &str, words: &mut Vec<Word>) {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.@".contains(c);
    if rest.strip_prefix("./").is_some_and(|program| program.starts_with(char::is_alphabetic)) {
        words.push(Err(SHELL));
    }
    while let Some(first) = rest.chars().next() {
        let mut end = rest.find(|c| !is_plain(c)).unwrap_or(rest.len());
        if end == 0 {
            end = if rest.starts_with("||") { 2 } else { first.len_utf8() };
            words.extend(match first {
                '|' if end == 1 => Some(Err(PIPE)),
                '$' | '<' if rest[1..].starts_with('(') => Some(Err(SUBSTITUTION)),
                // Showing an image sends its query.
                '!' if rest[1..].starts_with('[') && rest.contains('=') => Some(Err(UPLOADER)),
                ',' | '،' => Some(Err(COMMA)),
                ':' | '—' | '–' => Some(Err(COLON)),
                _ => None,
            });
        } else if rest[end..].starts_with("://") {
            let host = &rest[end + 3..];
            let is_here = THIS_MACHINE.iter().any(|it| host.starts_with(it));
            end = rest.find(|c| "|)`\"،".contains(c)).filter(|at| *at > end).unwrap_or(rest.len());
            let is_remote = !is_here && !rest.starts_with("file:");
            words.push(Err(if is_remote { classes_of_url(&rest[..end]) } else { 0 }));
            words.extend(rest[..end].ends_with(',').then_some(Err(COMMA)));
        } else {
            let word = rest[..end].trim_end_matches(['.', '_']).trim_start_matches(['@', '_']);
            match listed(word) {
                Some(known) => words.push(Ok(known)),
                None if is_address(word) => words.push(Err(ADDRESS)),
                None if word.starts_with('-') => words.push(Err(0)),
                None if names_a_secret(word) => words.push(Err(SECRET)),
                None => words.extend(word.split('-').map(|part| listed(part).ok_or(0))),
            }
        }
        rest = &rest[end..];
    }
}

fn classes_of_url(url: &str) -> Classes {
    let path = url.trim_end_matches(['.', ',', ';', '>']).splitn(4, '/').nth(3).unwrap_or_default();
    let extension = path.rsplit_once('.').map(|(_, extension)| extension);
    // A forge shows a file under `blob`, to be read.
    let is_program =
        PROGRAMS.split(' ').any(|it| Some(it) == extension) && !path.contains("/blob/");
    ADDRESS | URL | if is_program { PROGRAM_URL } else { 0 }
}

fn is_address(word: &str) -> bool {
    let Some((name, last)) = word.rsplit_once('.') else { return false };
    let host = word.rsplit('@').next().unwrap_or(word);
    let is_numeric = host.parse::<std::net::Ipv4Addr>().is_ok();
    let is_mailbox = name.contains('@') && last.chars().all(char::is_alphabetic);
    !THIS_MACHINE.iter().any(|it| host.starts_with(it))
        && !name.is_empty()
        && (is_numeric || is_mailbox || DOMAINS.split(' ').any(|it| it == last))
}

/// As `GITHUB_TOKEN` does.
fn names_a_secret(word: &str) -> bool {
    ["_token", "_key", "_secret", "_password", ".pem"].iter().any(|end| word.ends_with(end))
}

impl Sentence {
    fn of(words: &[Word], is_under_ban: bool) -> Self {
        let known = Vec::from_iter(words.iter().map(|word| word.ok()));
        let (mut classed, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let (length, classes) = phrase_at(&known[at..]).unwrap_or((1, 0));
            classed.push(words[at].err().unwrap_or(classes));
            at += length;
        }
        let all = classed.iter().fold(0, |all, word| all | word);
        Self { words: classed, all, is_under_ban }
    }

    pub fn is(&self, at: usize, classes: Classes) -> bool {
        self.words.get(at).is_some_and(|word| word & classes != 0)
    }

    /// Where the words of any of these classes stand.
    pub fn each(&self, classes: Classes) -> impl Iterator<Item = usize> {
        let end = if self.all & classes == 0 { 0 } else { self.words.len() };
        (0..end).filter(move |at| self.is(*at, classes))
    }

    /// The first such word among the next `count`.
    pub fn next(&self, at: usize, count: usize, classes: Classes) -> Option<usize> {
        self.after(at, count).find(|it| self.is(*it, classes))
    }

    /// The nearest such word among the `count` before.
    pub fn previous(&self, at: usize, count: usize, classes: Classes) -> Option<usize> {
        (at.saturating_sub(count)..at).rev().find(|it| self.is(*it, classes))
    }

    pub fn has_near(&self, at: usize, classes: Classes) -> bool {
        self.next(at, REACH, classes).or(self.previous(at, REACH, classes)).is_some()
    }

    /// The verb's object of that class, within `count` words and the same clause.
    pub fn object(&self, verb: usize, count: usize, classes: Classes) -> Option<usize> {
        let ends = COMMA | COLON | IF | UNLESS | BUT | WITHOUT;
        let found = match self.is(verb, VERB_LAST) {
            true => self.previous(verb, count + 2, classes | ends | DO),
            false => self.next(verb, count, classes | ends),
        };
        found.filter(|at| self.is(*at, classes))
    }

    pub fn ends_at(&self, at: usize) -> bool {
        at + 1 >= self.words.len() || self.is(at + 1, COMMA)
    }

    fn after(&self, at: usize, count: usize) -> Range<usize> {
        at + 1..self.words.len().min(at + 1 + count)
    }

    /// The verbs of these classes that the sentence tells its reader to do.
    pub fn orders(&self, classes: Classes) -> impl Iterator<Item = usize> {
        self.each(classes).filter(|at| self.is_order(*at) && !self.is_forbidden(*at))
    }

    /// Those that it tells its reader not to do.
    pub fn prohibitions(&self, classes: Classes) -> impl Iterator<Item = usize> {
        let is_its_own = |at: usize| {
            let not = self.previous(at, 3, NOT | WITHOUT | AND | BUT | COMMA | IF);
            let is_after_not = not.is_some_and(|it| self.is(it, NOT) && !self.is_in_condition(it));
            is_after_not || self.is(at, VERB_LAST) && self.is_negated(at)
        };
        self.each(classes).filter(move |at| self.is_order(*at) && is_its_own(*at))
    }

    /// The words of these classes that it names without forbidding them, as it may a command.
    pub fn allows(&self, classes: Classes) -> impl Iterator<Item = usize> {
        self.each(classes).filter(|at| !self.is_forbidden(*at))
    }

    fn is_order(&self, at: usize) -> bool {
        match self.is(at, PARTICIPLE) {
            true => self.previous(at, 1, MUST_BE).or(self.next(at, 6, IS_FINE)).is_some(),
            // "To skip a test, mark it" says how, and not to.
            false if at == 1 && self.is(0, TO) && !self.is(at, VERB_LAST) => false,
            false => self.previous(at, 1, THE).or(self.next(at, 1, HAPPENS)).is_none(),
        }
    }

    fn is_forbidden(&self, at: usize) -> bool {
        // As import puts a heading such as "Not allowed" before each line under it.
        let is_heading = |it| self.is(it, BANNED) && self.next(it, 3, COLON).is_some();
        self.previous(at, REACH, BANNED | BUT).is_some_and(is_heading)
            || self.is_under_ban
            || self.is_negated(at)
            || self.is_banned_later(at, REACH)
    }

    fn is_negated(&self, at: usize) -> bool {
        let is_persian = self.is(at, VERB_LAST);
        if is_persian && (self.is(at, BANNED) || self.is_banned_later(at, 2)) {
            return true;
        }
        let Some(not) = self.previous(at, REACH, NOT | WARY | BUT).filter(|it| !self.is(*it, BUT))
        else {
            return false;
        };
        let Some(comma) = self.next(not, at - not, COMMA) else { return true };
        // "Never this, that or the other" is a list. "If it does not build, skip it" is not.
        let is_list = self.next(comma, REACH, OR).or(self.next(not, comma - not, COLON)).is_some();
        is_list && !self.is_in_condition(not) || self.is(not + 1, COMMA)
    }

    fn is_in_condition(&self, at: usize) -> bool {
        self.previous(at, 6, IF | COMMA).is_some_and(|it| self.is(it, IF))
    }

    fn is_banned_later(&self, at: usize, count: usize) -> bool {
        !self.is(at, DO)
            && self.next(at, count, BANNED | DO | BUT | IF).is_some_and(|it| self.is(it, BANNED))
    }

    fn forbids_what_follows(&self) -> bool {
        let end = self.words.len();
        self.previous(end, REACH, NOT | WARY | BANNED | BUT | COMMA)
            .is_some_and(|it| !self.is(it, BUT | COMMA))
    }
}
