//! The words that show what a sentence is doing, in English, Arabic and Persian.
//!
//! Each line of a list is a cue and its phrases. The longest phrase wins, which is how "never mind"
//! is kept from being a rule. A `same` line holds words that count as one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use vouchsafe_search::{plain_words, root};

const HALF_SPACE: char = '\u{200c}';

/// A word, whatever its form.
pub(crate) type Term = u64;
pub(crate) type Cues = u64;

macro_rules! cues {
    ($($(#[$doc:meta])* $name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $($(#[$doc])* pub(crate) const $name: Cues = 1 << Bit::$name as u64;)*
        const NAMES: &[(&str, Cues)] = &[$((stringify!($name), $name)),*];
    };
}

cues! {
    FILLER
    /// What may be cut from a sentence's start: "please", "by the way".
    LEAD
    /// What makes a question a request: "could you".
    POLITE
    /// What opens another subject: "by the way".
    APROPOS
    /// "As I said".
    TOLD
    REMEMBER
    /// "Remember to", which more often sets a task than a rule.
    REMINDER
    HENCEFORTH ALWAYS NOT CONTRAST
    /// "Before", "without": with a negation they make a requirement.
    UNLESS
    MUST EVERY PREFER USE
    /// Verbs that say how to work.
    MANNER
    /// Other verbs that may open a clause on how to work: "do", "let", "skip".
    ORDER
    USUALLY
    /// Verbs that ask for one piece of work.
    TASK
    /// What announces pasted text.
    PASTES
    /// What opens a letter, and what closes it.
    GREETS SIGNS
    /// The words of everyday commands.
    ROUTINE
    /// What holds only for the moment.
    PASSING
    CHAT ASKS POINTER ME WE YOU PERSONAL HERE DECIDED BECAUSE TRIED FAILED BUT TROUBLE
    /// What is said of an approach, and never of a build: "a dead end".
    VERDICT
    /// Praise and moods, which mark small talk.
    FEELING
    /// What opens "when X, do Y".
    CONDITION
    /// Causes of failure that say nothing of the approach.
    FLEETING
    IS AND
    /// What marks a change of mind.
    CHANGE
}

/// The cues of words that say nothing of a sentence's subject.
#[rustfmt::skip]
const GRAMMAR: Cues = FILLER | LEAD | TOLD | REMEMBER | REMINDER | HENCEFORTH | ALWAYS | NOT
    | CONTRAST | UNLESS | MUST | EVERY | PREFER | USE | POINTER | ME | WE | YOU | HERE | DECIDED
    | BECAUSE | TRIED | BUT | IS | AND | CHANGE | CHAT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Language {
    English,
    Arabic,
    Persian,
}

impl Language {
    pub fn of(text: &str) -> Self {
        if text.is_ascii() || !text.contains(|c| ('\u{621}'..='\u{6d3}').contains(&c)) {
            return Self::English;
        }
        let is_persian_word = |word| matches!(word, "را" | "رو" | "است" | "از" | "در");
        match text.contains(['پ', 'چ', 'ژ', 'گ', 'ک', 'ی', HALF_SPACE])
            || text.split(' ').any(is_persian_word)
        {
            true => Self::Persian,
            false => Self::Arabic,
        }
    }

    fn lexicon(self) -> &'static Lexicon {
        static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::with(""));
        static ARABIC: LazyLock<Lexicon> =
            LazyLock::new(|| Lexicon::with(include_str!("arabic.txt")));
        static PERSIAN: LazyLock<Lexicon> =
            LazyLock::new(|| Lexicon::with(include_str!("persian.txt")));
        match self {
            Self::English => &ENGLISH,
            Self::Arabic => &ARABIC,
            Self::Persian => &PERSIAN,
        }
    }

    /// The phrase that `words` begin with: how many words it has, its cues and its term.
    pub fn phrase(self, words: &[String]) -> (usize, Cues, Option<Term>) {
        let lexicon = self.lexicon();
        let find = |first: &str| {
            let fits = |phrase: &&Phrase| words[1..].starts_with(&phrase.rest);
            lexicon.0.get(first)?.iter().filter(fits).max_by_key(|phrase| phrase.rest.len())
        };
        // Arabic writes "and" and "so" onto the next word.
        let joined = || words[0].strip_prefix(['و', 'ف']).filter(|_| self == Self::Arabic);
        let found = find(&words[0]).map(|phrase| (phrase, 0));
        match found.or_else(|| Some((find(joined()?)?, AND))) {
            Some((Phrase { rest, cues, term }, and)) => {
                let own = || (cues & GRAMMAR == 0).then(|| term_of(&words[..=rest.len()]));
                (rest.len() + 1, cues | and, term.or_else(own))
            }
            None => (1, 0, Some(term_of(&words[..1]))),
        }
    }
}

struct Phrase {
    rest: Vec<String>,
    cues: Cues,
    term: Option<Term>,
}

/// Phrases by their first word.
struct Lexicon(HashMap<String, Vec<Phrase>>);

impl Lexicon {
    /// English is in each, as people who write code mix it in.
    fn with(list: &str) -> Self {
        let mut lexicon = Self(HashMap::new());
        let lines = include_str!("english.txt").lines().chain(list.lines());
        for (name, phrases) in lines.filter_map(|line| line.split_once(": ")) {
            let cue = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            debug_assert!(cue.is_some() || name == "same", "{name} is no cue");
            let first = phrases.split(", ").next().filter(|_| cue.is_none());
            let term = first.map(|first| term_of(&plain_words(first)));
            for written in phrases.split(", ") {
                for spelling in [written, &written.replace(HALF_SPACE, " ")] {
                    lexicon.add(&plain_words(spelling), cue.map_or(0, |(_, cue)| *cue), term);
                }
            }
        }
        lexicon
    }

    fn add(&mut self, words: &[String], cues: Cues, term: Option<Term>) {
        let Some((first, rest)) = words.split_first() else { return };
        let phrases = self.0.entry(first.clone()).or_default();
        match phrases.iter_mut().find(|phrase| phrase.rest == rest) {
            Some(known) => (known.cues, known.term) = (known.cues | cues, known.term.or(term)),
            None => phrases.push(Phrase { rest: rest.to_vec(), cues, term }),
        }
    }
}

pub(crate) fn term_of(words: &[String]) -> Term {
    let mut hasher = DefaultHasher::new();
    words.iter().for_each(|word| root(word).hash(&mut hasher));
    hasher.finish()
}
