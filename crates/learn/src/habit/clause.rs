//! The clauses of a prompt, the kinds of habit that each may show, and what it is known again by.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::lexicon::*;
use crate::sentence::{Sentence, Token};

const MOST_WORDS: usize = 32;
const WORDS_OF_A_RIDER: usize = 10;
/// Two terms are a phrase if at most one other stands between them.
const REACH: usize = 2;
pub(super) const ORDERS: Cues = ORDER | MANNER | USE;

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// "Fix the parser, and keep commits small."
    Rider,
    /// "Write a short commit message." The task recurs, and so does its manner.
    Brevity,
    /// "Do it the same way as ../billing."
    Example,
    /// "Disable telemetry during test runs."
    Conditional,
    /// "We use Nix for the toolchain."
    Custom,
    /// "Run the linter after each step."
    Cadence,
    /// "We never squash." It says itself that it lasts.
    Standing,
}

/// A phrase or a name, in one project.
pub(super) type Key = u64;

/// The clauses of a sentence that have a key.
pub(crate) fn clauses_in(written: &str) -> Vec<String> {
    let all = clauses(&Sentence::read(written));
    all.iter().filter(|it| !keys_of(it, None).is_empty()).map(Sentence::text).collect()
}

/// The parts that could each be a sentence, trimmed. A list or a condition stays with its verb.
pub(super) fn clauses<'a>(sentence: &Sentence<'a>) -> Vec<Sentence<'a>> {
    let tokens = &sentence.tokens;
    let opens = |at: &usize| {
        let after_leads = tokens[*at..].iter().find(|token| !token.is(LEAD | AND));
        let opens_with = |cues| after_leads.is_some_and(|it| it.is(cues) && it.word != "not");
        let is_new = match (tokens[at - 1].ends_clause, &tokens[*at]) {
            (_, token) if token.is(POLITE) && token.word != "please" => true,
            (true, _) => opens_with(ORDERS | TASK | NOT | ALWAYS | ME | WE | YOU | POINTER | CHAT),
            (false, token) => token.word == "and" && opens_with(ORDERS | ALWAYS),
        };
        is_new && !sentence.is_bracketed(*at)
    };
    let (mut found, mut start) = (Vec::new(), 0);
    for end in (1..tokens.len()).filter(opens).chain([tokens.len()]) {
        let mut clause = sentence.part(start..end);
        clause.trim();
        let is_condition = clause.starts_with(CONDITION | UNLESS) && end < tokens.len();
        if !is_condition {
            found.extend(Some(clause).filter(|clause| !clause.tokens.is_empty()));
            start = end;
        }
    }
    found
}

pub(super) fn kind_of(clause: &Sentence, follows_another: bool) -> Option<Kind> {
    let tokens = clause.tokens.as_slice();
    let points = |token: &Token| token.is(POINTER) && (token.ends_clause || token.word != "that");
    let is_dependent = tokens.iter().take_while(|it| !it.ends_clause).take(6).any(points)
        || tokens.len() <= 6 && tokens.iter().any(points);
    if tokens.len() > MOST_WORDS || is_dependent || clause.has(PASSING | TROUBLE | FEELING) {
        return None;
    }
    let is_order =
        (clause.starts_with(ORDERS) || tokens[0].word == "keep") && !tokens[0].ends_clause;
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&token.word.as_str()));
    let recurs = |pair: &[Token]| {
        pair[0].word == "until" || pair[0].is(UNLESS) && matches!(&*pair[1].word, "each" | "every")
    };
    if (is_order || clause.starts_with(TASK)) && tokens.windows(2).any(recurs) {
        return Some(Kind::Cadence);
    }
    if clause.substance() < 2 || clause.has(CHAT) {
        None
    } else if is_standing(tokens) {
        Some(Kind::Standing)
    } else if is_custom(tokens) {
        Some(Kind::Custom)
    } else if is_order && has(&["during", "whenever"]) {
        Some(Kind::Conditional).filter(|_| !clause.has(ME))
    } else {
        None
    }
    .or_else(|| {
        // With "the" it is about this task's things.
        let is_general = tokens.len() <= WORDS_OF_A_RIDER && !has(&["the"]) && !clause.has(ME | WE);
        let says_enough = clause.substance() > 0 && clause.terms().count() > 1;
        (follows_another && is_order && is_general && says_enough).then_some(Kind::Rider)
    })
}

/// "We usually…", "I prefer…", "X should never…", "I want X to never…".
fn is_standing(tokens: &[Token]) -> bool {
    let is_always = |it: &Token| matches!(&*it.word, "always" | "never");
    match tokens {
        [we, how, verb, ..] if we.word == "we" && (how.is(USUALLY) || is_always(how)) => {
            !verb.is_past()
        }
        [who, how, ..] if who.is(ME | WE) && how.word == "prefer" => true,
        [who, want, _, to, not, ..] if who.is(ME | WE) && want.word == "want" => {
            to.word == "to" && not.is(NOT)
        }
        _ => tokens
            .windows(2)
            .any(|pair| matches!(&*pair[0].word, "should" | "must") && is_always(&pair[1])),
    }
}

/// "We use…", "I'm using…", "we switched to…".
fn is_custom(tokens: &[Token]) -> bool {
    let is_link = |it: &&Token| it.is(IS | NOT) || matches!(&*it.word, "re" | "ve" | "have");
    let verb = tokens.iter().skip(1).find(|token| !is_link(token));
    matches!(&*tokens[0].word, "i" | "we")
        && verb.is_some_and(|it| matches!(&*it.word, "use" | "using" | "switched" | "migrated"))
}

/// Its phrases, and the names that no dictionary has, such as `v6` or `gpgSign`.
pub(super) fn keys_of(clause: &Sentence, project: Option<usize>) -> Vec<Key> {
    let weighty = |token: &Token| {
        let own = || term_of(std::slice::from_ref(&token.word));
        let counts = token.word == "until" || token.is(CHAT) && token.word == "keep";
        let term = token.term.or_else(|| counts.then(own))?;
        Some((term, token.is(ROUTINE | TASK | UNLESS | PERSONAL)))
    };
    let terms = Vec::from_iter(clause.tokens.iter().filter_map(weighty));
    let mut keys = BTreeSet::new();
    for (at, (one, is_plain)) in terms.iter().enumerate() {
        let near = terms[at + 1..].iter().take(REACH);
        let near = near.filter(|(other, is_too)| other != one && !(*is_plain && *is_too));
        keys.extend(near.map(|(other, _)| key([*one, *other], project)));
    }
    let names = clause.tokens.iter().filter(|token| is_name(clause.written(token)));
    keys.extend(names.filter_map(|token| token.term).map(|term| key([term; 2], project)));
    Vec::from_iter(keys)
}

pub(super) fn key(terms: [Term; 2], project: Option<usize>) -> Key {
    let mut hasher = DefaultHasher::new();
    (project, terms[0].min(terms[1]), terms[0].max(terms[1])).hash(&mut hasher);
    hasher.finish()
}

/// "Write a short commit message" as "Keep the commit message short", and its key's terms.
pub(super) fn brevity_in(order: &Sentence) -> Option<(String, [Term; 2])> {
    let is_length = |it: &Token| matches!(&*it.word, "short" | "brief" | "concise" | "terse");
    let at = order.tokens.iter().position(is_length)?;
    let (length, rest) = (&order.tokens[at], &order.tokens[at + 1..]);
    let thing = &rest[..rest.iter().take_while(|it| it.term.is_some()).count()];
    let head = thing.last().filter(|_| thing.len() <= REACH && !length.ends_clause)?;
    // Elsewhere "note" asks to remember, and so has no term.
    let is_note = rest.get(thing.len()).is_some_and(|it| &*it.word == "note");
    let thing = &rest[..thing.len() + usize::from(is_note)];
    let words = thing.iter().map(|it| order.written(it).trim_end_matches(['?', '.', ',', '!']));
    let lesson = format!("Keep the {} {}", Vec::from_iter(words).join(" "), length.word);
    Some((lesson, [length.term?, head.term?]))
}

/// The folder beside the project that a sentence holds up as an example.
pub(super) fn example_in(sentence: &Sentence, written: &str) -> Option<String> {
    let likens = |it: &Token| matches!(&*it.word, "same" | "similar" | "style" | "consistent");
    let path = written
        .split_whitespace()
        .find_map(|it| it.trim_start_matches(['@', '`']).strip_prefix("../"))?;
    let name = path.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?;
    let holds_up =
        !name.is_empty() && sentence.tokens.iter().any(likens) && !sentence.has(NOT | TROUBLE);
    holds_up.then(|| format!("../{name}"))
}

fn is_name(written: &str) -> bool {
    let turns = |pair: &[u8]| {
        pair[0].is_ascii_lowercase() && (pair[1].is_ascii_uppercase() || pair[1].is_ascii_digit())
    };
    written.starts_with(char::is_lowercase) && written.as_bytes().windows(2).any(turns)
}
