//! Puts the texts that are relevant at all in order.

use std::collections::{BTreeMap, BinaryHeap};

use crate::Matches;
use crate::matching::Match;
use crate::relevance::{Bar, COSINE_AT_FLOOR, FLOOR, relevance};

/// How much of the order comes from meaning, when words count too.
const MEANING: f32 = 0.35;
/// The low end of the scale of cosines. The least one that was found would depend on chance.
const LEAST_COSINE: f32 = 0.2;
/// A text of a few words matches easily and tells little, and so does one that asks something.
const USUAL_LENGTH: usize = 20;
const LENGTH_POWER: f32 = 0.1;
const QUESTION: f32 = 0.9;

/// How many on each side of a text are its neighbours.
pub const NEIGHBOURS: usize = 3;
/// How close they are to it, nearest first. Prose and talk refer back more than ahead.
const FOLLOWING: [f32; NEIGHBOURS] = [1.0, 0.75, 0.4];
const PRECEDING: [f32; NEIGHBOURS] = [0.6, 0.5, 0.35];
/// What the closest neighbour gets of a word that it lacks, and of the whole score.
const LENT_WORD: f32 = 0.5;
const LENT_SCORE: f32 = 0.37;
/// How many of the best texts lend to their neighbours, if they are this good beside the best.
const LEADERS: usize = 30;
const LEAST_OF_A_LEADER: f32 = 0.35;

const NAMED: f32 = 0.25;
const DATED: f32 = 0.6;
const FAVOURED: f32 = 0.2;

/// Cosines with the query, by row.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    pub rows: i64,
    pub of: &'a dyn Fn(i64) -> Option<f32>,
    /// Whether words count only for texts that are not embedded yet.
    pub is_alone: bool,
}

/// The rows around a text, in the import or conversation that it is from, nearest first.
#[derive(Debug, Default)]
pub struct Neighbours {
    pub preceding: Vec<i64>,
    pub following: Vec<i64>,
}

impl Neighbours {
    fn with_closeness(&self) -> impl Iterator<Item = (i64, f32)> {
        let following = self.following.iter().copied().zip(FOLLOWING);
        following.chain(self.preceding.iter().copied().zip(PRECEDING))
    }
}

/// What ranking has to ask about a row.
pub trait Surroundings {
    type Error;

    /// Only these rows set the scale or lend, so that what a caller cannot see has no say.
    fn is_wanted(&mut self, row: i64, among: &Ranking) -> Result<bool, Self::Error>;
    /// Whether a wanted row is of the kind that the caller is after.
    fn is_favoured(&self, row: i64) -> bool;
    fn neighbours(&mut self, row: i64) -> Result<&Neighbours, Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub row: i64,
    /// From the floor to 1. It does not depend on what else was found.
    pub relevance: f32,
}

#[derive(Default)]
struct Candidate {
    words: Match,
    cosine: Option<f32>,
    relevance: f32,
    /// From 0 to 1, beside the other candidates.
    fused: f32,
    from_neighbours: f32,
    lift: f32,
}

impl Candidate {
    fn score(&self) -> f32 {
        let own = self.fused * if self.words.is_question { QUESTION } else { 1.0 };
        // Neighbours close only part of the gap to the best, so a crowd cannot outvote it.
        let near = (1.0 - own).max(0.0) * (1.0 - (-self.from_neighbours).exp());
        own + near + self.lift + NAMED * self.words.named
    }
}

/// The texts above the floor, by row. Whatever lifts one of them lets no other in.
pub struct Ranking {
    candidates: Vec<Candidate>,
}

impl Ranking {
    pub fn new<S: Surroundings>(
        matches: &Matches,
        meaning: Option<Meaning>,
        surroundings: &mut S,
    ) -> Result<Self, S::Error> {
        let mut ranking = Self::above_floor(&matches.all, meaning);
        if !ranking.has_an_answer(matches.bar, surroundings)? {
            return Ok(Self { candidates: Vec::new() });
        }
        ranking.lend_words(&matches.by_keyword, surroundings)?;
        ranking.fuse(meaning, surroundings)?;
        ranking.lend_scores(surroundings)?;
        Ok(ranking)
    }

    pub fn holds(&self, row: i64) -> bool {
        self.position(row).is_some()
    }

    /// For a text from about the time that the query names. `nearness` is from 0 to 1.
    pub fn lift_by_date(&mut self, row: i64, nearness: f32) {
        self.change(row, |dated| dated.lift += DATED * nearness);
    }

    /// Best first, then newest first.
    pub fn hits(&self) -> BestFirst {
        let entry =
            |one: &Candidate| (sort_key(one.score()), one.words.row, one.relevance.to_bits());
        BestFirst(self.candidates.iter().map(entry).collect())
    }

    fn above_floor(by_words: &[Match], meaning: Option<Meaning>) -> Self {
        let is_alone = meaning.is_some_and(|meaning| meaning.is_alone);
        let cosine = |row| meaning.and_then(|meaning| (meaning.of)(row));
        let by_meaning = (0..meaning.map_or(0, |meaning| meaning.rows))
            .filter(|row| cosine(*row).is_some_and(|cosine| cosine >= COSINE_AT_FLOOR))
            .filter(|row| score_in(by_words, *row).is_none())
            .map(|row| Match { row, ..Match::default() });
        let candidate = |words: Match| {
            let cosine = cosine(words.row);
            let share = if is_alone && cosine.is_some() { 0.0 } else { words.share };
            let relevance = relevance(share, cosine);
            (relevance >= FLOOR).then(|| Candidate { words, cosine, relevance, ..<_>::default() })
        };
        let all = by_words.iter().copied().chain(by_meaning);
        let mut candidates = Vec::with_capacity(by_words.len());
        candidates.extend(all.filter_map(candidate));
        candidates.sort_by_key(|candidate| candidate.words.row);
        Self { candidates }
    }

    fn has_an_answer<S: Surroundings>(
        &self,
        bar: Bar,
        surroundings: &mut S,
    ) -> Result<bool, S::Error> {
        for one in &self.candidates {
            if bar.is_cleared(one.words.substance, one.cosine)
                && surroundings.is_wanted(one.words.row, self)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A reply or a next sentence leaves out what was just said, so it borrows those words.
    fn lend_words<S: Surroundings>(
        &mut self,
        by_keyword: &[Vec<Match>],
        surroundings: &mut S,
    ) -> Result<(), S::Error> {
        if by_keyword.len() < 2 {
            return Ok(());
        }
        let mut borrowed = BTreeMap::<_, f32>::new();
        for (leader, _) in self.best(LEADERS, |one| one.words.score, surroundings)? {
            let neighbours = surroundings.neighbours(leader)?;
            for (keyword, holders) in by_keyword.iter().enumerate() {
                let Some(score) = score_in(holders, leader) else { continue };
                let lacks_it = |(row, _): &(i64, f32)| score_in(holders, *row).is_none();
                for (row, closeness) in neighbours.with_closeness().filter(lacks_it) {
                    let most = borrowed.entry((row, keyword)).or_default();
                    *most = most.max(LENT_WORD * closeness * score);
                }
            }
        }
        for ((row, _), score) in borrowed {
            self.change(row, |neighbour| neighbour.words.score += score);
        }
        Ok(())
    }

    /// Scales words and meaning to the same range, and mixes them.
    fn fuse<S: Surroundings>(
        &mut self,
        meaning: Option<Meaning>,
        surroundings: &mut S,
    ) -> Result<(), S::Error> {
        let nearness = |one: &Candidate| one.cosine.map_or(0.0, |cosine| cosine - LEAST_COSINE);
        let most_words = most(&self.best(1, |one| one.words.score, surroundings)?);
        let nearest = meaning.map(|_| self.best(1, nearness, surroundings)).transpose()?;
        let most_nearness = most(&nearest.unwrap_or_default());
        let is_meaning_alone = meaning.is_some_and(|meaning| meaning.is_alone);
        let by_length: [f32; 2 * USUAL_LENGTH + 1] =
            std::array::from_fn(|words| (words as f32 / USUAL_LENGTH as f32).powf(LENGTH_POWER));
        for one in &mut self.candidates {
            let (words, near) =
                (scaled(one.words.score, most_words), scaled(nearness(one), most_nearness));
            let length = one.words.length.map_or(USUAL_LENGTH, usize::from);
            let substance = by_length[length.min(2 * USUAL_LENGTH)];
            one.fused = match one.cosine {
                None => substance * words,
                Some(_) if is_meaning_alone => near,
                Some(_) => substance * ((1.0 - MEANING) * words + MEANING * near),
            };
        }
        Ok(())
    }

    fn lend_scores<S: Surroundings>(&mut self, surroundings: &mut S) -> Result<(), S::Error> {
        let leaders = self.best(LEADERS, |one| one.fused, surroundings)?;
        let best = most(&leaders);
        self.candidates.iter_mut().for_each(|one| one.fused = scaled(one.fused, best));
        for (leader, score) in leaders {
            let (is_favoured, mut is_question) = (surroundings.is_favoured(leader), false);
            self.change(leader, |leader| {
                leader.lift += if is_favoured { FAVOURED } else { 0.0 };
                is_question = leader.words.is_question;
            });
            let neighbours = surroundings.neighbours(leader)?;
            // The reply to a question counts as its neighbour twice.
            let reply = neighbours.following.first().filter(|_| is_question).map(|row| (*row, 1.0));
            for (row, closeness) in neighbours.with_closeness().chain(reply) {
                let lent = LENT_SCORE * closeness * score / best;
                self.change(row, |neighbour| neighbour.from_neighbours += lent);
            }
        }
        Ok(())
    }

    /// The best wanted rows, with their scores.
    fn best<S: Surroundings>(
        &self,
        count: usize,
        score: impl Fn(&Candidate) -> f32 + Copy,
        surroundings: &mut S,
    ) -> Result<Vec<(i64, f32)>, S::Error> {
        let mut best = Vec::new();
        for candidate in self.descending(score) {
            let (row, score) = (candidate.words.row, score(candidate));
            if best.len() == count || score <= LEAST_OF_A_LEADER * most(&best) {
                break;
            }
            if surroundings.is_wanted(row, self)? {
                best.push((row, score));
            }
        }
        Ok(best)
    }

    /// Callers take only the first few, so a heap saves sorting the rest.
    fn descending(&self, score: impl Fn(&Candidate) -> f32) -> impl Iterator<Item = &Candidate> {
        let key = |(at, one)| u64::from(sort_key(score(one))) << u32::BITS | at as u64;
        let mut heap: BinaryHeap<_> = self.candidates.iter().enumerate().map(key).collect();
        std::iter::from_fn(move || heap.pop().map(|key| &self.candidates[key as u32 as usize]))
    }

    fn position(&self, row: i64) -> Option<usize> {
        self.candidates.binary_search_by_key(&row, |one| one.words.row).ok()
    }

    fn change(&mut self, row: i64, change: impl FnOnce(&mut Candidate)) {
        if let Some(at) = self.position(row) {
            change(&mut self.candidates[at]);
        }
    }
}

/// A ranking's hits, sorted only as far as they are taken.
pub struct BestFirst(BinaryHeap<(u32, i64, u32)>);

impl Iterator for BestFirst {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        self.0.pop().map(|(_, row, relevance)| Hit { row, relevance: f32::from_bits(relevance) })
    }
}

/// The bits of positive floats sort as the floats do.
fn sort_key(score: f32) -> u32 {
    score.max(f32::MIN_POSITIVE).to_bits()
}

fn score_in(matches: &[Match], row: i64) -> Option<f32> {
    matches.binary_search_by_key(&row, |one| one.row).ok().map(|at| matches[at].score)
}

fn most(best: &[(i64, f32)]) -> f32 {
    best.first().map_or(0.0, |(_, score)| *score)
}

fn scaled(score: f32, most: f32) -> f32 {
    if most > 0.0 { (score / most).max(0.0) } else { 0.0 }
}
