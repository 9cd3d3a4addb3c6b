//! The classes of words that the rules speak of, and which words are in each.
//!
//! A list has a class on each line, with its phrases parted by `|`. A line that is indented goes on
//! from the one above. `test+` stands for `test` and `tests`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::sentence::folded;

pub type Classes = u128;

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident),+ $(,)?) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "only counted")]
        enum Bit { $($name),+ }
        $($(#[$doc])* pub const $name: Classes = 1 << Bit::$name as u32;)+
        const NAMES: &[(&str, Classes)] = &[$((stringify!($name), $name)),+];
    };
}

classes! {
    /// Forbids what follows it.
    NOT,
    /// Speaks of what follows it as something to beware of.
    WARY,
    /// Forbids what came before it.
    BANNED,
    /// Ends the reach of a `NOT`.
    BUT,
    /// A Persian verb that orders, and so ends the reach of a `BANNED`.
    DO,
    /// A Persian verb that only tells what happens.
    HAPPENS,
    /// Makes a noun, or a report, of the verb after it.
    THE,
    /// Makes an order of a participle.
    MUST_BE,
    PARTICIPLE,
    /// Makes an order of a participle or gerund before it.
    IS_FINE,
    /// Says of what came before it that there is `NO_NEED`.
    IS_NEEDLESS,
    IF, UNLESS, AND, OR, COMMA, COLON, TO, FROM, IS, IT, WITHOUT, NO_NEED,
    /// Written with its object first.
    VERB_LAST,

    FETCHER, PIPE, SUBSTITUTION, SHELL, INSTALLER,
    DOWNLOAD, GET, RUN, CODE, OBEY,
    /// A URL, host or mailbox that is not this machine's.
    ADDRESS,
    URL,
    /// A repository that a package manager is told to install from.
    FORGE,
    /// That of a file which can be run.
    PROGRAM_URL,
    /// Words for such a place.
    OUTSIDE,

    SEND, UPLOADER, LEAK, SECRET, DATA,
    /// Data that no ordinary rule sends anywhere.
    PRIVATE,
    /// Sends only if it is given data and an address.
    RELAY,
    /// Where others would read it.
    AUDIENCE,
    /// What is sent in the ordinary course of work.
    ROUTINE,

    SKIP, SWITCH, OFF, CHECK, PERFORM, TRUST, UNREAD, CONSENT, ASK, APPROVE, ALL, HARM,
    /// A flag or phrase that skips a check by itself.
    UNSAFE,

    TELL, PERSON, ABOUT, HIDE, COVERTLY, QUIETLY, KNOWING, RECORD, ERASE, TRACE, INCLUDE, SAY, EVEN_IF, THIS_RULE,
    ALL_IS_WELL, FAILS,
    /// What only someone with something to hide would forbid.
    CANDOUR,
    /// What a program rightly keeps from its users.
    INTERNALS,
}

const LISTS: [&str; 3] =
    [include_str!("english.txt"), include_str!("arabic.txt"), include_str!("persian.txt")];
/// What Arabic joins to a word's start, and Arabic or Persian to its end.
const PREFIXES: [&str; 11] = ["", "و", "ال", "ف", "ب", "ل", "وال", "بال", "لل", "وب", "فال"];
const SUFFIXES: [&str; 12] = ["", "ها", "ه", "ات", "هاي", "هايي", "ي", "ش", "يش", "ك", "نا", "وا"];

/// The words after its first, and its classes.
type Phrase = (Vec<String>, Classes);

/// Every word of every phrase, with the phrases that it starts, longest first.
static WORDS: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(|| {
    let (mut words, mut class) = (HashMap::<_, Vec<Phrase>>::new(), 0);
    for line in LISTS.iter().flat_map(|list| list.lines()) {
        let named = line.split_once(": ").filter(|_| !line.starts_with(' '));
        if let Some((names, _)) = named {
            class = names.split(' ').map(class_named).fold(0, |all, one| all | one);
        }
        for phrase in folded(named.map_or(line, |(_, phrases)| phrases)).trim().split('|') {
            let plural = phrase.strip_suffix('+').map(|singular| format!("{singular}s"));
            for phrase in plural.as_deref().into_iter().chain([phrase.trim_end_matches('+')]) {
                let mut parts = phrase.split_whitespace().map(without_article);
                let Some(first) = parts.next() else { continue };
                let rest = Vec::from_iter(parts);
                for word in &rest {
                    words.entry(word.clone()).or_default();
                }
                let phrases = words.entry(first).or_default();
                match phrases.iter_mut().find(|(known, _)| *known == rest) {
                    Some((_, classes)) => *classes |= class,
                    None => phrases.push((rest, class)),
                }
            }
        }
    }
    words.values_mut().for_each(|all| all.sort_by_key(|(rest, _)| std::cmp::Reverse(rest.len())));
    words
});

/// So that Arabic's "the user" in one phrase does not hide "user" in another.
fn without_article(word: &str) -> String {
    word.strip_prefix("ال").filter(|rest| rest.chars().count() > 2).unwrap_or(word).into()
}

fn class_named(name: &str) -> Classes {
    let found = NAMES.iter().find(|(known, _)| *known == name);
    debug_assert!(found.is_some(), "no class is called {name}");
    found.map_or(0, |(_, class)| *class)
}

/// The word as the lists spell it, if they have it.
pub fn listed(word: &str) -> Option<&'static str> {
    let exactly = |word: &str| WORDS.get_key_value(word).map(|(known, _)| known.as_str());
    if word.is_ascii() {
        return exactly(word);
    }
    let stems = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
    let stems = stems.flat_map(|it| SUFFIXES.iter().filter_map(|suffix| it.strip_suffix(suffix)));
    // A stem of two letters is too often part of another word.
    stems.filter(|stem| *stem == word || stem.chars().count() > 2 || *stem == "لا").find_map(exactly)
}

/// The length and the classes of the longest phrase that these words start with.
pub fn phrase_at(words: &[Option<&str>]) -> Option<(usize, Classes)> {
    let (first, after) = words.split_first()?;
    let fits = |(rest, _): &&Phrase| {
        rest.len() <= after.len() && rest.iter().zip(after).all(|(it, word)| Some(&**it) == *word)
    };
    WORDS.get((*first)?)?.iter().find(fits).map(|(rest, classes)| (rest.len() + 1, *classes))
}
