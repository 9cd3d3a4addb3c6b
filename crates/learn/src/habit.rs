//! Finds the lessons that people give in passing: a clause that rides on a task, or a word on how
//! they work. Few say "from now on". What shows that one lasts is that its key phrase comes again.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::lexicon::*;
use crate::sentence::{Sentence, Token};
use crate::statement::{Force, Statement, statement};
use crate::{Ground, Lesson, Occasion, Topic};

const MOST_WORDS: usize = 32;
const WORDS_OF_A_RIDER: usize = 10;
/// Two terms are a phrase if at most one other stands between them.
const REACH: usize = 2;
/// Bounds the work for one phrase.
const MOST_MENTIONS: usize = 200;
const ORDERS: Cues = ORDER | MANNER | USE;

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// "Fix the parser, and keep commits small."
    Rider,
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
type Key = u64;

struct Habit {
    kind: Kind,
    said: Statement,
    keys: Vec<Key>,
    is_against: bool,
    occasion: Occasion,
}

#[derive(Clone, Copy)]
struct Mention {
    occasion: Occasion,
    is_question: bool,
    is_order: bool,
    is_against: bool,
}

#[derive(Default)]
pub(crate) struct Habits {
    habits: Vec<Habit>,
    mentions: Vec<Mention>,
    /// Each key, with a mention of it.
    holders: Vec<(Key, u32)>,
}

impl Habits {
    /// Takes a sentence that the owner typed.
    pub fn add(&mut self, written: &str, occasion: Occasion) {
        let sentence = Sentence::read(written);
        if sentence.language != Language::English {
            return;
        }
        let is_request = sentence.tokens.iter().any(|it| it.is(POLITE));
        let mut opening = sentence.clone();
        opening.trim();
        let is_question = opening.is_question() && !is_request || opening.starts_with(ASKS);
        for (place, clause) in clauses(&sentence).into_iter().enumerate() {
            let (keys, is_against) = (keys_of(&clause, occasion.project), clause.has(NOT));
            let is_order =
                clause.starts_with(ORDERS | TASK | NOT | ALWAYS) || clause.tokens[0].word == "keep";
            self.holders.extend(keys.iter().map(|key| (*key, self.mentions.len() as u32)));
            self.mentions.push(Mention { occasion, is_question, is_order, is_against });
            let kind = kind_of(&clause, place > 0).filter(|_| !is_question);
            if let Some((kind, said)) = kind.zip(statement(&clause, Force::Directive)) {
                self.habits.push(Habit { kind, said, keys, is_against, occasion });
            }
        }
    }

    /// One for all the habits that share a key, in the words of the clearest.
    pub fn lessons(&mut self) -> Vec<Lesson> {
        self.holders.sort_unstable();
        let mut found = Vec::from_iter(self.habits.iter().filter_map(|it| self.tellings(it)));
        found.sort_by_key(|(habit, _, times)| {
            (std::cmp::Reverse((habit.kind, times.len())), habit.said.text.len())
        });
        let (mut lessons, mut taken) = (Vec::<Lesson>::new(), BTreeMap::<Key, usize>::new());
        for (habit, key, occasions) in found {
            let known = key.and_then(|key| taken.get(&key).copied());
            let at = known.unwrap_or(lessons.len());
            match lessons.get_mut(at) {
                Some(lesson) => lesson.add_wording(&habit.said),
                None => lessons.push(habit.lesson(occasions)),
            }
            for key in &habit.keys {
                taken.entry(*key).or_insert(at);
            }
        }
        lessons
    }

    /// The key that came up most, and when. Nothing, if none came up again or it was taken back.
    fn tellings<'a>(&self, habit: &'a Habit) -> Option<(&'a Habit, Option<Key>, Vec<Occasion>)> {
        let mut best = (None, vec![habit.occasion]);
        for key in &habit.keys {
            let end = self.holders.partition_point(|(held, _)| held <= key);
            let latest = self.holders[..end].iter().rev().take_while(|(held, _)| held == key);
            let latest = latest.take(MOST_MENTIONS).map(|(_, at)| self.mentions[*at as usize]);
            let is_reversal = |it: &Mention| it.is_order && it.is_against != habit.is_against;
            let is_later = |it: &Mention| it.occasion.episode > habit.occasion.episode;
            if latest.clone().take_while(is_later).any(|it| is_reversal(&it)) {
                return None;
            }
            let again = latest.filter(|it| habit.is_repeated_by(it)).map(|it| it.occasion);
            let mut occasions = Vec::from_iter(again.chain([habit.occasion]));
            occasions.sort_by_key(|occasion| occasion.episode);
            occasions.dedup();
            let is_enough = habit.kind == Kind::Cadence
                || occasions.iter().any(|it| it.is_apart_from(habit.occasion));
            if is_enough && occasions.len() > best.1.len() {
                best = (Some(*key), occasions);
            }
        }
        (best.0.is_some() || habit.kind == Kind::Standing).then_some((habit, best.0, best.1))
    }
}

impl Habit {
    fn is_repeated_by(&self, mention: &Mention) -> bool {
        match self.kind {
            // Having to explain how things are done shows in questions and complaints too.
            Kind::Custom => true,
            // Its subject may be anywhere, and it needs no second telling.
            Kind::Standing => false,
            Kind::Conditional => !mention.is_question,
            Kind::Rider | Kind::Cadence => {
                mention.is_order && !mention.is_question && mention.is_against == self.is_against
            }
        }
    }

    fn lesson(&self, occasions: Vec<Occasion>) -> Lesson {
        let is_repeated = occasions.len() > 1;
        Lesson {
            text: self.said.text.clone(),
            ground: if is_repeated { Ground::Repeated } else { Ground::Custom },
            topic: if self.kind == Kind::Custom { Topic::Fact } else { self.said.topic },
            project: self.occasion.project,
            quoted: self.occasion.episode,
            merit: 1.8 + (occasions.len().min(6) as f64).ln(),
            occasions,
            wordings: vec![(self.said.text.clone(), self.said.gist.clone())],
        }
    }
}

/// The clauses of a sentence that have a key.
pub(crate) fn clauses_in(written: &str) -> Vec<String> {
    let all = clauses(&Sentence::read(written));
    all.iter().filter(|it| !keys_of(it, None).is_empty()).map(Sentence::text).collect()
}

/// The parts that could each be a sentence, trimmed. A list or a condition stays with its verb.
fn clauses<'a>(sentence: &Sentence<'a>) -> Vec<Sentence<'a>> {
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

fn kind_of(clause: &Sentence, follows_another: bool) -> Option<Kind> {
    let tokens = clause.tokens.as_slice();
    let points = |token: &Token| token.is(POINTER) && (token.ends_clause || token.word != "that");
    let is_dependent = tokens.iter().take_while(|it| !it.ends_clause).take(6).any(points)
        || tokens.len() <= 6 && tokens.iter().any(points);
    if tokens.len() > MOST_WORDS || is_dependent || clause.has(PASSING | TROUBLE | FEELING) {
        return None;
    }
    let is_order = clause.starts_with(ORDERS) || tokens[0].word == "keep";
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
    let is_past = |verb: &Token| {
        verb.word.ends_with("ed") && !verb.word.ends_with("eed")
            || matches!(&*verb.word, "had" | "did" | "got" | "saw" | "made" | "ran" | "said")
    };
    match tokens {
        [we, how, verb, ..] if we.word == "we" && (how.is(USUALLY) || is_always(how)) => {
            !is_past(verb)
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
fn keys_of(clause: &Sentence, project: Option<usize>) -> Vec<Key> {
    let key = |terms: [Term; 2]| {
        let mut hasher = DefaultHasher::new();
        (project, terms[0].min(terms[1]), terms[0].max(terms[1])).hash(&mut hasher);
        hasher.finish()
    };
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
        keys.extend(near.map(|(other, _)| key([*one, *other])));
    }
    let names = clause.tokens.iter().filter(|token| is_name(clause.written(token)));
    keys.extend(names.filter_map(|token| token.term).map(|term| key([term; 2])));
    Vec::from_iter(keys)
}

fn is_name(written: &str) -> bool {
    let turns = |pair: &[u8]| {
        pair[0].is_ascii_lowercase() && (pair[1].is_ascii_uppercase() || pair[1].is_ascii_digit())
    };
    written.starts_with(char::is_lowercase) && written.as_bytes().windows(2).any(turns)
}
