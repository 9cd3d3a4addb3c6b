//! Finds where the owner came back to an instruction in other words: in a reproach, a question, or
//! over two sentences, none of which is an instruction by itself.

use std::collections::HashMap;

use crate::lexicon::*;
use crate::prose::{passages, sentences};
use crate::sentence::Sentence;
use crate::statement::{Force, Statement};
use crate::{Episode, Gist, Occasion, Relation, Voice};

/// A longer passage holds any few words by chance.
const MOST_TERMS: usize = 10;
/// Bounds the work for one instruction. Its rarest terms are followed first.
const MOST_COMPARED: usize = 48;
/// With one of these, a passage says how things should be, and does not only name them.
const STANCE: Cues = NOT | MUST | ALWAYS | PREFER | USE | TOLD | UNLESS | CONTRAST | WE;

struct Remark {
    text: String,
    /// Sorted.
    terms: Vec<Term>,
    cues: Cues,
    occasion: Occasion,
}

/// The owner's short passages, by their terms.
#[derive(Default)]
pub(crate) struct Echoes {
    remarks: Vec<Remark>,
    holders: HashMap<Term, Vec<usize>>,
}

impl Echoes {
    pub fn add(&mut self, episode: &Episode, occasion: Occasion) {
        let is_owners = |voice| matches!(voice, Voice::Owner | Voice::Log);
        for passage in passages(episode).into_iter().filter(|passage| is_owners(passage.voice)) {
            let whole = Sentence::read(&passage.text);
            let terms = whole.substantial_terms();
            let cues = whole.tokens.iter().fold(0, |cues, token| cues | token.cues);
            if (2..=MOST_TERMS).contains(&terms.len()) && cues & (PASSING | CHANGE | FEELING) == 0 {
                for term in &terms {
                    self.holders.entry(*term).or_default().push(self.remarks.len());
                }
                self.remarks.push(Remark { text: passage.text, terms, cues, occasion });
            }
        }
    }

    /// An occasion, apart from `first` and in its project, on which `said` came up again.
    pub fn of(&self, said: &Statement, first: Occasion) -> Option<Occasion> {
        let mut lists: Vec<_> = said.substance.iter().filter_map(|t| self.holders.get(t)).collect();
        lists.sort_by_key(|list| list.len());
        let near = lists.into_iter().flat_map(|list| list.iter().rev()).take(MOST_COMPARED);
        let echo = near.map(|at| &self.remarks[*at]).find(|remark| {
            remark.occasion.project == first.project
                && remark.occasion.is_apart_from(first)
                && remark.covers(said)
                && !remark.differs_from(&said.gist)
        });
        echo.map(|remark| remark.occasion)
    }
}

impl Remark {
    fn covers(&self, said: &Statement) -> bool {
        let holds = |term: &Term| self.terms.binary_search(term).is_ok();
        let (all, shared) =
            (said.substance.len(), said.substance.iter().filter(|t| holds(t)).count());
        if shared < 2 {
            return false;
        }
        let is_reproach = self.is_reproach();
        let has_stance = self.cues & STANCE != 0 || is_reproach;
        let has_its_point = is_reproach || said.gist.point().is_some_and(|point| holds(&point));
        match said.force {
            Force::Rule if shared == all && all > 2 => true,
            _ if shared > 2 => has_stance && shared * 5 >= all * 3,
            _ => has_stance && (all == 2 || all == 3 && has_its_point),
        }
    }

    /// "You did…", or "why did you…".
    fn is_reproach(&self) -> bool {
        let accuses = |it: Sentence| it.starts_with(YOU) || it.starts_with(ASKS) && it.has(YOU);
        self.cues & YOU != 0 && sentences(&self.text).into_iter().map(Sentence::read).any(accuses)
    }

    /// Whether it takes the instruction back, or is another one on the same subject.
    fn differs_from(&self, gist: &Gist) -> bool {
        sentences(&self.text).into_iter().map(Sentence::read).any(|sentence| {
            let own = Gist::of(&sentence);
            let takes_a_side = !sentence.has(UNLESS) && !sentence.is_question();
            own.swaps_one_word_of(gist) || takes_a_side && own.relation(gist) == Relation::Opposed
        })
    }
}
