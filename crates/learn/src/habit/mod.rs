//! Finds the lessons that people give in passing: a clause that rides on a task, or a word on how
//! they work. Few say "from now on". What shows that one lasts is that its key phrase comes again.

mod clause;

use std::collections::BTreeMap;

pub(crate) use self::clause::clauses_in;
use self::clause::{Key, Kind, ORDERS, brevity_in, clauses, example_in, key, keys_of, kind_of};
use crate::lexicon::*;
use crate::sentence::Sentence;
use crate::statement::{Force, Statement, statement};
use crate::{Ground, Lesson, Occasion, Topic};

/// Bounds the work for one phrase.
const MOST_MENTIONS: usize = 200;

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
        if let Some(other) = example_in(&sentence, written) {
            let key = key([term_of(std::slice::from_ref(&other)); 2], occasion.project);
            self.holders.push((key, self.mentions.len() as u32));
            self.mentions.push(Mention {
                occasion,
                is_question,
                is_order: true,
                is_against: false,
            });
            let lesson = format!("Take {other} as the model for similar work");
            self.add_reworded(Kind::Example, &lesson, key, occasion);
        }
        for (place, clause) in clauses(&sentence).into_iter().enumerate() {
            let keys = keys_of(&clause, occasion.project);
            let is_against = clause.tokens.iter().take(3).any(|token| token.is(NOT));
            let is_order =
                clause.starts_with(ORDERS | TASK | NOT | ALWAYS) || clause.tokens[0].word == "keep";
            self.holders.extend(keys.iter().map(|key| (*key, self.mentions.len() as u32)));
            self.mentions.push(Mention { occasion, is_question, is_order, is_against });
            if is_order
                && !is_question
                && !is_against
                && let Some((lesson, terms)) = brevity_in(&clause)
            {
                self.add_reworded(Kind::Brevity, &lesson, key(terms, occasion.project), occasion);
            }
            let kind = kind_of(&clause, place > 0).filter(|_| !is_question);
            if let Some((kind, said)) = kind.zip(statement(&clause, Force::Directive)) {
                self.habits.push(Habit { kind, said, keys, is_against, occasion });
            }
        }
    }

    /// For a habit that no clause states, since it shows only in how tasks are put.
    fn add_reworded(&mut self, kind: Kind, lesson: &str, key: Key, occasion: Occasion) {
        if let Some(said) = statement(&Sentence::read(lesson), Force::Directive) {
            self.habits.push(Habit { kind, said, keys: vec![key], is_against: false, occasion });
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
            Kind::Custom | Kind::Example => true,
            // Its subject may be anywhere, and it needs no second telling.
            Kind::Standing => false,
            Kind::Conditional => !mention.is_question,
            Kind::Rider | Kind::Brevity | Kind::Cadence => {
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
