//! Guesses whether a new fact makes an old one false, or says the same. It is only a guess, so
//! nothing is replaced or withheld on its word.

mod statement;
mod vocabulary;

pub use statement::Statement;
use statement::Token;
use vocabulary::{Role, are_opposites};

/// The share of a new fact's words that an old one must hold for a changed value to be about it.
const SAME_MATTER: f32 = 0.5;
/// The share of each other's words that two wordings of one fact hold.
const SAME_FACT: f32 = 0.65;
/// Cosines at which a fact that tells of a change is about another, and at which two say the same.
const NEAR: f32 = 0.5;
const PARAPHRASE: f32 = 0.72;
const MAX_WORDS_OF_A_VALUE: usize = 4;
/// Long facts share a few words by chance.
const WORDS_FOR_EACH_SHARED: usize = 7;
const CLOSE_IN_MEANING: f32 = 0.6;

/// How a new fact bears on an old one that is near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// It probably makes the old one false.
    Updates,
    Same,
    Similar,
}

impl Statement {
    /// `cosine` is how near the two are in meaning, where a model has measured that.
    pub fn relation_to(&self, old: &Self, cosine: Option<f32>) -> Relation {
        let shared = self.content.intersection(&old.content).count();
        let pair = Pair { old, new: self, shared, cosine: cosine.unwrap_or(0.0) };
        if pair.is_update() {
            Relation::Updates
        } else if pair.is_repeat() {
            Relation::Same
        } else {
            Relation::Similar
        }
    }

    /// Whether the two are so alike that a guess about them is worth acting on unasked.
    pub fn is_close_to(&self, other: &Self, cosine: Option<f32>) -> bool {
        let shared = self.content.intersection(&other.content).count();
        let longer = self.content.len().max(other.content.len());
        let least = if longer <= 6 { 0.25 } else { SAME_MATTER };
        shared as f32 >= least * longer as f32 || longer <= 12 && cosine >= Some(CLOSE_IN_MEANING)
    }
}

struct Pair<'a> {
    old: &'a Statement,
    new: &'a Statement,
    /// How many words of content both hold.
    shared: usize,
    cosine: f32,
}

impl Pair<'_> {
    fn is_update(&self) -> bool {
        let Self { old, new, .. } = self;
        let is_by_chance =
            old.content.len().min(new.content.len()) > self.shared * WORDS_FOR_EACH_SHARED;
        if is_by_chance && self.cosine < NEAR {
            return false;
        }
        if self.tells_of_change() && self.is_what_changed() {
            return true;
        }
        // What happened once stays true, whatever happens next.
        if new.has(Role::Addition) && !old.has(Role::Addition) || old.is_past() && new.is_past() {
            return false;
        }
        self.swaps_sides()
            || self.differs_in_one_place()
            || !self.has_other_purpose() && (self.parts_ways() || self.changes_a_name())
            || !self.has_other_subject() && (self.changes_a_value() || self.reverses())
    }

    fn is_repeat(&self) -> bool {
        let Self { old, new, .. } = self;
        let order = |it: &Statement| {
            let words = it.tokens.iter().filter(|token| token.role == Role::Order);
            Vec::from_iter(words.map(|token| token.word.clone()))
        };
        // Where each has a word that the other lacks, one may be the other's correction.
        let by_words = self.share_of(old).min(self.share_of(new)) >= SAME_FACT
            && self.shared == old.content.len().min(new.content.len())
            && old.has(Role::Negation) == new.has(Role::Negation)
            && !self.has_other_subject();
        (by_words || self.cosine >= PARAPHRASE)
            && old.values == new.values
            && order(old) == order(new)
            && !self.has_one_frame()
            && !self.tells_of_change()
    }

    fn tells_of_change(&self) -> bool {
        self.new.tokens.iter().any(|it| it.role == Role::Change && !self.old.says(&it.word))
    }

    fn share_of(&self, statement: &Statement) -> f32 {
        self.shared as f32 / statement.content.len().max(1) as f32
    }

    /// "The gateway's timeout" only says more closely what "The gateway" does.
    fn has_other_subject(&self) -> bool {
        let (old, mut new) = (self.old.subject(), self.new.subject());
        if !old.is_empty() && old.iter().all(|token| self.new.holds(&token.stem)) {
            new = &new[..new.len().min(old.len())];
        }
        new.iter().any(|token| !self.old.holds(&token.stem))
    }

    fn has_other_purpose(&self) -> bool {
        self.old.purpose().zip(self.new.purpose()).is_some_and(|(old, new)| old.stem != new.stem)
    }

    /// For a new fact that tells of a change.
    fn is_what_changed(&self) -> bool {
        let Self { old, new, .. } = self;
        let share = self.share_of(old).max(self.share_of(new));
        // A change is told of at once. Far into a long fact, such a word is part of a rule.
        let is_brief = new.content.len() <= 8;
        let is_plain = self.shared >= 2 && share >= SAME_MATTER;
        let is_short = is_brief && old.content.len() <= 8;
        let is_likely = is_brief && self.shared >= 2 || is_short && share >= 0.25;
        let has_rival_subject =
            self.has_other_subject() && old.subject().iter().any(|token| !new.holds(&token.stem));
        let is_condition = new.says("when") || new.says("if") || new.says("once");
        !is_condition
            && (is_plain && !has_rival_subject
                || old.content.len() <= 3 && self.share_of(new) >= SAME_MATTER
                || (is_likely || self.cosine >= NEAR) && !self.has_other_subject())
    }

    /// The two open alike, and then say that the subject is, or is in, different things.
    fn parts_ways(&self) -> bool {
        let Self { old, new, .. } = self;
        let start =
            old.tokens.iter().zip(&new.tokens).take_while(|(a, b)| a.stem == b.stem).count();
        let (Some(before @ [.., link]), Some(dropped), Some(added)) =
            (old.tokens.get(..start), old.tokens.get(start), new.tokens.get(start))
        else {
            return false;
        };
        let said = before.iter().filter(|it| old.holds(&it.stem) || it.word == "my").count();
        let is_copula = |it: &Token| ["is", "are", "هو", "هي"].contains(&it.word.as_str());
        let is_still_the_subject = !before.iter().chain([link]).any(is_copula)
            && new.first_clause().iter().skip(start).any(is_copula);
        link.role == Role::Link
            && !link.is_denied
            && said >= 2
            && !is_still_the_subject
            && [dropped, added].iter().all(|it| it.role == Role::Content && !it.is_participle())
            && !old.holds(&added.stem)
    }

    /// One subject is in, or uses, something of another name.
    fn changes_a_name(&self) -> bool {
        let Self { old, new, .. } = self;
        let subject = new.subject().iter().filter(|token| old.holds(&token.stem)).count();
        let is_all_it_says = new.content.len() <= self.shared + 2;
        let dropped = old.linked_names().find(|[_, name]| !new.affirms(&name.stem));
        let added = new.linked_names().find(|[_, name]| !old.holds(&name.stem));
        let is_in_its_place = |([old_link, _], [new_link, _]): (&[Token; 2], &[Token; 2])| {
            self.shared > subject || subject > 0 && old_link.word == new_link.word
        };
        dropped.zip(added).is_some_and(is_in_its_place)
            && is_all_it_says
            && !self.has_other_subject()
    }

    fn changes_a_value(&self) -> bool {
        let Self { old, new, .. } = self;
        let has_its_unit = new.units().any(|unit| old.units().any(|other| other == unit));
        let least = if has_its_unit { 0.4 } else { SAME_MATTER };
        let only_adds = old.values.is_subset(&new.values) && self.share_of(new) < 1.0;
        let is_unchanged = old.values.is_empty() || new.values.is_subset(&old.values) || only_adds;
        !is_unchanged
            && self.share_of(new) >= least
            && (self.shared >= new.content.len().clamp(1, 2) || old.content.len() <= 2)
            && new.content.len() - self.shared <= 3 + usize::from(has_its_unit)
            && !self.counts_something_else()
    }

    /// "The limit for uploads is 5", and "The limit for downloads is 9"; or 3 projects, and 1 GB.
    fn counts_something_else(&self) -> bool {
        let Self { old, new, .. } = self;
        let ((old_start, old_end), (new_start, new_end)) = (old.around_value(), new.around_value());
        let is_own =
            |it: &Token, other: &Statement| it.role == Role::Content && !other.holds(&it.stem);
        let swaps_a_word = old_start.len() == new_start.len()
            && old_start
                .iter()
                .zip(new_start)
                .any(|(one, other)| is_own(one, new) && is_own(other, old));
        let is_all_its_own = |end: &[Token], other| {
            let mut content = end.iter().filter(|it| it.role == Role::Content).peekable();
            content.peek().is_some() && content.all(|token| is_own(token, other))
        };
        swaps_a_word || is_all_its_own(old_end, new) && is_all_its_own(new_end, old)
    }

    /// One affirms what the other denies.
    fn reverses(&self) -> bool {
        let Self { old, new, .. } = self;
        // "Do not merge until it passes" denies nothing that "Merge once it passes" affirms.
        if ["until", "unless"].iter().any(|word| old.says(word) != new.says(word)) {
            return false;
        }
        let is_flipped = old.denied().any(|stem| new.affirms(stem))
            || new.denied().any(|stem| old.affirms(stem));
        let is_alike = self.share_of(old).min(self.share_of(new)) >= SAME_FACT;
        is_flipped && self.share_of(new).max(self.share_of(old)) >= SAME_MATTER
            || is_alike && old.has(Role::Negation) != new.has(Role::Negation)
    }

    /// "A before B", and "B before A".
    fn swaps_sides(&self) -> bool {
        let sides = |statement: &'_ Statement| -> Option<[Vec<String>; 2]> {
            let is_pivot = |it: &Token| it.role == Role::Order || it.word == "instead";
            let to = || statement.tokens.iter().position(|it| it.word == "to" || it.word == "into");
            let at = statement.tokens.iter().position(is_pivot).or_else(to)?;
            let said = |tokens: &[Token]| {
                let said = tokens.iter().filter(|it| statement.holds(&it.stem));
                said.map(|token| token.stem.clone()).collect()
            };
            Some([said(&statement.tokens[..at]), said(&statement.tokens[at + 1..])])
        };
        let (Some(old), Some(new)) = (sides(self.old), sides(self.new)) else { return false };
        let crosses = |from: usize| {
            let to = 1 - from;
            old[from].iter().any(|stem| {
                !old[to].contains(stem) && new[to].contains(stem) && !new[from].contains(stem)
            })
        };
        self.old.content == self.new.content && crosses(0) && crosses(1) && !self.has_opposites()
    }

    fn has_opposites(&self) -> bool {
        let only_in = |one: &'_ Statement, other: &Statement| {
            let own = one.tokens.iter().filter(|it| other.tokens.iter().all(|o| o.word != it.word));
            Vec::from_iter(own.map(|token| token.word.clone()))
        };
        let (old, new) = (only_in(self.old, self.new), only_in(self.new, self.old));
        old.iter().any(|one| new.iter().any(|other| are_opposites(one, other)))
    }

    /// Whether the two are one sentence with different things in one place.
    fn has_one_frame(&self) -> bool {
        Frame::of(&self.old.tokens, &self.new.tokens).is_some_and(|frame| {
            frame.fills.iter().all(|fill| fill.iter().any(|token| token.role == Role::Content))
        })
    }

    /// "My shell is fish", and "My shell is zsh". A reason may follow either.
    fn differs_in_one_place(&self) -> bool {
        let Self { old, new, .. } = self;
        let whole = Frame::of(&old.tokens, &new.tokens);
        let frames = whole.into_iter().chain(Frame::of(old.first_clause(), new.first_clause()));
        frames.into_iter().any(|Frame { before, fills, after }| {
            if let [[one], [other]] = fills
                && are_opposites(&one.word, &other.word)
            {
                return self.shared > 0;
            }
            let said = |tokens: &[Token]| tokens.iter().filter(|it| old.holds(&it.stem)).count();
            let is_new = |token: &Token| new.holds(&token.stem) && !old.holds(&token.stem);
            let is_dropped = |token: &Token| old.holds(&token.stem) && !new.affirms(&token.stem);
            let Some(last) = before.last() else { return false };
            let is_owned = before.iter().any(|it| ["my", "our", "من"].contains(&it.word.as_str()));
            let is_of_speaker = before[0].role == Role::Speaker && last.role == Role::Link;
            // Other languages have no word in that place, or have it at the end.
            let is_linked = last.role == Role::Link || !last.word.is_ascii() && said(after) <= 1;
            let is_verb = |fill: &[Token]| fill.first().is_some_and(Token::is_participle);
            is_linked
                && !last.is_denied
                && said(before) + said(after) + usize::from(is_owned || is_of_speaker) >= 2
                && fills[0].iter().any(is_dropped)
                && fills[1].iter().any(is_new)
                && !fills.into_iter().any(is_verb)
        })
    }
}

/// What two texts begin and end with, and the few words that each has between.
struct Frame<'a> {
    before: &'a [Token],
    fills: [&'a [Token]; 2],
    after: &'a [Token],
}

impl<'a> Frame<'a> {
    fn of(old: &'a [Token], new: &'a [Token]) -> Option<Self> {
        let is_same = |(one, other): &(&Token, &Token)| one.stem == other.stem;
        let start = old.iter().zip(new).take_while(is_same).count();
        let (before, old, new) = (&old[..start], &old[start..], &new[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        let fills = [&old[..old.len() - end], &new[..new.len() - end]];
        let is_short = |fill: &&[Token]| (1..=MAX_WORDS_OF_A_VALUE).contains(&fill.len());
        // A word in both parts two places: "Redis for queues", and "Stripe for payments".
        let is_one_place =
            !fills[0].iter().any(|one| fills[1].iter().any(|it| it.stem == one.stem));
        let after = &old[old.len() - end..];
        (fills.iter().all(is_short) && is_one_place).then_some(Self { before, fills, after })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relation(old: &str, new: &str) -> Relation {
        Statement::of(new).relation_to(&Statement::of(old), None)
    }

    #[test]
    fn a_changed_value_word_or_order_is_an_update() {
        for (old, new) in [
            ("The cache holds 200 entries.", "The cache holds 500 entries."),
            ("Install packages with npm.", "Install packages with pnpm, never npm."),
            ("Always squash commits before merging.", "Never squash commits before merging."),
            ("Backups run before the report job.", "Backups run after the report job."),
            ("Run the linter before the tests.", "Run the tests before the linter."),
            ("My terminal is Kitty.", "My terminal is Ghostty."),
            ("The docs are built with Sphinx.", "We no longer build the docs with Sphinx."),
            ("منفذ خادم التطوير هو ٣٠٠٠.", "منفذ خادم التطوير هو ٤٠٠٠."),
            ("من قهوه می‌خورم.", "من دیگر قهوه نمی‌خورم."),
        ] {
            assert_eq!(relation(old, new), Relation::Updates, "{new}");
        }
    }

    #[test]
    fn the_same_words_about_something_else_are_not() {
        for (old, new) in [
            ("The staging database is on port 5432.", "The test database is on port 5433."),
            ("Server 1 listens on port 8001.", "Server 2 listens on port 8002."),
            ("Run the tests before committing.", "Run the linter before committing."),
            ("We use Redis for queues.", "We use Stripe for payments."),
            ("The big delay came from the queue.", "The big delay came from the cache."),
            ("Backups are kept offsite.", "When a backup is removed, the offsite copy stays."),
            ("I am allergic to cats.", "I am also allergic to pollen."),
        ] {
            assert_eq!(relation(old, new), Relation::Similar, "{new}");
        }
    }

    #[test]
    fn a_rewording_is_the_same() {
        let old = "Releases are tagged from the main branch.";
        assert_eq!(relation(old, "Tag releases from the main branch."), Relation::Same);
        assert_eq!(relation(old, old), Relation::Same);
    }
}
