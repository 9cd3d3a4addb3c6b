//! What a sentence is for and against, so that a rewording can be told from a change of mind.

use crate::lexicon::*;
use crate::prose::sentences;
use crate::sentence::{Sentence, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Same,
    /// Both cannot be followed.
    Opposed,
    Unrelated,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gist {
    /// In the order in which they were said, each once.
    pub(crate) terms: Vec<Term>,
    against: Vec<Term>,
    /// The first term of what is ruled out.
    target: Option<Term>,
    /// What follows "use" or "prefer".
    choice: Option<Term>,
    numbers: Vec<Term>,
    /// Whether it says what to do, rather than how things are.
    instructs: bool,
    /// It says what something is, and that ends it.
    states_a_value: bool,
    /// It says "actually" or "instead".
    is_change: bool,
    sequence: Option<Sequence>,
}

/// What "before" or "after" says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sequence {
    /// The first term after that word.
    hinge: Term,
    /// "Never before" counts as "after".
    is_before: bool,
}

impl Gist {
    /// One for each sentence of a fact.
    pub fn all_in(text: &str) -> Vec<Self> {
        let of = |written| {
            let mut sentence = Sentence::read(written);
            sentence.trim();
            Self::of(&sentence)
        };
        text.lines().flat_map(sentences).map(of).filter(|gist| !gist.terms.is_empty()).collect()
    }

    pub(crate) fn of(sentence: &Sentence) -> Self {
        let mut gist = Self {
            instructs: sentence.has(ALWAYS | MUST | USE | PREFER | NOT | CONTRAST)
                || sentence.commands(MANNER | TASK),
            states_a_value: states_a_value(sentence),
            is_change: sentence.has(CHANGE) || sentence.asides & CHANGE != 0,
            sequence: sequence(sentence),
            ..Self::default()
        };
        let tokens = sentence.tokens.as_slice();
        // A reason explains a stance, and takes none.
        let stance =
            tokens.iter().skip(1).position(|t| t.is(BECAUSE)).map_or(tokens.len(), |at| at + 1);
        let contrasts = contrasts(sentence);
        let mut start = 0;
        for end in 1..=tokens.len() {
            let is_last = tokens.get(end).is_none_or(|next| {
                let goes_on = |t: &Token| t.is(NOT | ALWAYS | USE | MANNER);
                tokens[end - 1].ends_clause
                    || next.is(BUT | BECAUSE)
                    || next.is(AND) && tokens[end..].iter().take(2).any(goes_on)
                    || contrasts[end]
                    // "به‌جای npm از pnpm": what Persian rules out ends at the next preposition.
                    || contrasts[start] && sentence.language == Language::Persian && end > start + 1
            });
            if is_last {
                let clause = &tokens[start..end];
                let has = |cues| clause.iter().any(|token| token.is(cues));
                let leaves_out = has(MANNER) && clause.iter().any(|token| token.word == "out");
                let is_against = contrasts[start] || (has(NOT) || leaves_out) && !has(UNLESS);
                gist.add(clause, is_against && start < stance);
                start = end;
            }
        }
        let chooses = tokens.iter().position(|token| token.is(USE | PREFER));
        gist.choice = chooses.and_then(|at| match sentence.language {
            Language::Persian => tokens[..at].iter().rev().find_map(|token| token.term),
            _ => tokens[at..].iter().find_map(|token| token.term),
        });
        gist
    }

    fn add(&mut self, clause: &[Token], is_against: bool) {
        for token in clause {
            let Some(term) = token.term.filter(|term| !self.terms.contains(term)) else { continue };
            self.terms.push(term);
            if is_against {
                self.against.push(term);
                self.target.get_or_insert(term);
            }
            if token.word.starts_with(|c: char| c.is_ascii_digit()) {
                self.numbers.push(term);
            }
        }
    }

    /// What it bans, or else what it chooses.
    pub(crate) fn point(&self) -> Option<Term> {
        self.target.or(self.choice)
    }

    fn favours(&self, term: &Term) -> bool {
        self.terms.contains(term) && !self.against.contains(term)
    }

    fn shared_with(&self, other: &Self) -> usize {
        self.terms.iter().filter(|term| other.terms.contains(term)).count()
    }

    pub(crate) fn relation(&self, other: &Self) -> Relation {
        let shared = self.shared_with(other);
        if shared == 0 {
            return Relation::Unrelated;
        }
        let is_alike = self.is_like(other, shared);
        if self.rules_out(other, is_alike)
            || other.rules_out(self, is_alike)
            || self.is_rival_of(other, shared)
            || self.reverses_the_order_of(other, shared)
        {
            Relation::Opposed
        } else if is_alike && self.agrees_with(other) && !self.swaps_one_word_of(other) {
            Relation::Same
        } else {
            Relation::Unrelated
        }
    }

    /// Two shared words are often only a shared subject, such as "commit messages".
    fn is_like(&self, other: &Self, shared: usize) -> bool {
        let (ours, theirs) = (self.terms.len(), other.terms.len());
        let (fewer, more) = (ours.min(theirs), ours.max(theirs));
        let overlap = (2 * shared) as f64 / (ours + theirs) as f64;
        if !self.instructs && !other.instructs {
            return overlap >= 0.75 || shared == fewer && overlap >= 0.6;
        }
        let has_one_point = self.bans(other.target)
            || other.bans(self.target)
            || self.choice.is_some() && self.choice == other.choice
            || self.takes_both_sides_of(other);
        match shared {
            _ if shared == fewer => more <= if shared == 1 { 2 } else { shared * 3 },
            1 => false,
            _ => overlap >= 0.5 && has_one_point || overlap >= 0.6 && shared > 2,
        }
    }

    /// Whether there is something that both want, and something that both ban.
    fn takes_both_sides_of(&self, other: &Self) -> bool {
        self.against.iter().any(|term| other.against.contains(term))
            && self.terms.iter().any(|term| self.favours(term) && other.favours(term))
    }

    fn bans(&self, term: Option<Term>) -> bool {
        term.is_some_and(|term| self.against.contains(&term))
    }

    /// "Stop using Moment", against "use Moment for dates".
    fn rules_out(&self, other: &Self, is_alike: bool) -> bool {
        if !self.target.is_some_and(|target| other.favours(&target)) {
            return false;
        }
        let is_all_favoured = self.against.iter().all(|term| other.favours(term));
        let is_their_choice = self.target == other.choice;
        let is_mutual = other.target.is_some_and(|target| self.favours(&target));
        let shares_more = self.shared_with(other) > self.against.len();
        is_all_favoured && (is_their_choice || is_alike || shares_more)
            || is_alike && (is_their_choice || is_mutual) && !self.bans(other.target)
    }

    /// Whether they make different choices, or give different numbers, for the same thing.
    fn is_rival_of(&self, other: &Self, shared: usize) -> bool {
        let chooses = |one: &Self, other: &Self| {
            one.choice.is_some_and(|choice| one.favours(&choice) && !other.terms.contains(&choice))
        };
        let is_change = self.is_change || other.is_change;
        let is_one_matter = shared + 1 == self.terms.len().min(other.terms.len());
        let is_rule = self.instructs && other.instructs && self.swaps_one_word_of(other);
        is_one_matter && is_change && chooses(self, other) && chooses(other, self)
            || is_one_matter && (is_change || is_rule) && self.counts_otherwise(other)
            || self.gives_another_value_than(other) && (is_change || self.counts_otherwise(other))
    }

    /// "A before B", against "A after B" or "B before A".
    fn reverses_the_order_of(&self, other: &Self, shared: usize) -> bool {
        let is_reversed = |(ours, theirs): (Sequence, Sequence)| {
            (ours.hinge == theirs.hinge) != (ours.is_before == theirs.is_before)
        };
        shared == self.terms.len().max(other.terms.len())
            && self.sequence.zip(other.sequence).is_some_and(is_reversed)
    }

    /// "The standup is at 9" and "the standup is at 10".
    fn gives_another_value_than(&self, other: &Self) -> bool {
        let ends = self.terms.split_last().zip(other.terms.split_last());
        self.states_a_value
            && other.states_a_value
            && ends.is_some_and(|(ours, theirs)| ours.0 != theirs.0 && ours.1 == theirs.1)
    }

    fn counts_otherwise(&self, other: &Self) -> bool {
        let has_own =
            |one: &Self, other: &Self| one.numbers.iter().any(|n| !other.terms.contains(n));
        has_own(self, other) && has_own(other, self)
    }

    /// Whether neither has a ban, a choice or a number that the other is at odds with.
    fn agrees_with(&self, other: &Self) -> bool {
        let differs = |ours: Option<Term>, theirs: Option<Term>| {
            ours.is_some_and(|term| !other.terms.contains(&term))
                && theirs.is_some_and(|term| !self.terms.contains(&term))
        };
        let flips = self.against.iter().any(|term| other.favours(term))
            || other.against.iter().any(|term| self.favours(term));
        let shares_a_ban = self.against.iter().any(|term| other.against.contains(term));
        (!flips || shares_a_ban)
            && (!differs(self.target, other.target) || self.takes_both_sides_of(other))
            && !differs(self.choice, other.choice)
            && !self.counts_otherwise(other)
    }

    /// "Write tests in Python" and "write docs in Python" are two rules.
    pub(crate) fn swaps_one_word_of(&self, other: &Self) -> bool {
        let pairs = self.terms.iter().zip(&other.terms);
        self.terms.len() == other.terms.len()
            && pairs.filter(|(ours, theirs)| ours != theirs).count() == 1
    }

    /// Whether most of what it says is also in `other`, on the same side or not.
    pub(crate) fn is_mostly_in(&self, other: &Self) -> bool {
        self.shared_with(other) * 3 >= self.terms.len() * 2
    }
}

fn sequence(sentence: &Sentence) -> Option<Sequence> {
    let at = sentence.tokens.iter().position(|it| matches!(&*it.word, "before" | "after"))?;
    let hinge = sentence.tokens[at..].iter().find_map(|token| token.term)?;
    let is_before = (sentence.tokens[at].word == "before") != sentence.has(NOT);
    Some(Sequence { hinge, is_before })
}

/// "Has" will not do, as one can have several things.
fn states_a_value(sentence: &Sentence) -> bool {
    let verb = sentence.tokens.iter().position(|token| token.is(IS) && token.word != "has");
    let value = verb.map(|at| sentence.part(at..sentence.tokens.len()).terms().count());
    !sentence.has(NOT)
        && value.is_some_and(|terms| (1..=2).contains(&terms) && terms < sentence.terms().count())
}

/// For each token, whether it opens what is turned down: "X rather than Y", "X, not Y".
fn contrasts(sentence: &Sentence) -> Vec<bool> {
    let tokens = &sentence.tokens;
    let opens = |at: usize| {
        let follows_a_term = at > 0 && tokens[at - 1].term.is_some();
        match tokens[at].word.as_str() {
            "not" => follows_a_term && !tokens[at].is(ALWAYS),
            "نه" => at > 0,
            "over" | "علي" => follows_a_term && sentence.has(PREFER | DECIDED),
            _ => tokens[at].is(CONTRAST),
        }
    };
    (0..tokens.len()).map(opens).collect()
}
