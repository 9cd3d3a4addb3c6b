//! A search, stage by stage. It does only as much as the hits that are taken need.

use std::collections::{HashSet, VecDeque};

use vouchsafe_search::{BestFirst, Effort, Meaning, Query, Ranking, Surroundings};
use vouchsafe_store::{FilterRow, Memory};

use super::Lookup;
use super::diversity::Quotas;
use super::filter::FilterCache;
use crate::Result;
use crate::tx::Transaction;
use crate::tx::indexing::SearchIndex;

/// How many of the newest memories are read at a time.
const PAGE: u32 = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub row: i64,
    /// Nothing, where there was no query.
    pub relevance: Option<f64>,
}

impl Hit {
    pub fn memory(&self, tx: &Transaction) -> Result<Memory> {
        Ok(tx.index().memory_at(self.row)?)
    }
}

/// The wanted memories, best first, or without a query newest first.
pub(crate) struct Hits<'a, F> {
    tx: &'a Transaction<'a>,
    lookup: &'a Lookup,
    filter: FilterCache<'a, F>,
    quotas: Option<Quotas<'a>>,
    round: Option<Round>,
    /// The effort of the next round. A second is for the rare caller that the first leaves wanting.
    effort: Option<Effort>,
    given: HashSet<i64>,
    /// Without a query: the rest of a page, and the time and row that the next one follows.
    newest: (std::vec::IntoIter<FilterRow>, (i64, i64)),
}

struct Round {
    ranking: Ranking,
    best_first: BestFirst,
    put_off: VecDeque<vouchsafe_search::Hit>,
}

impl Transaction<'_> {
    pub(crate) fn hits<'a, F: FnMut(&FilterRow) -> bool>(
        &'a self,
        lookup: &'a Lookup,
        wanted: F,
    ) -> Result<Hits<'a, F>> {
        Ok(Hits {
            tx: self,
            lookup,
            filter: FilterCache::new(self, wanted, &lookup.favoured)?,
            quotas: None,
            round: None,
            effort: Some(Effort::Quick),
            given: HashSet::new(),
            newest: (Vec::new().into_iter(), (i64::MAX, i64::MAX)),
        })
    }
}

impl<F: FnMut(&FilterRow) -> bool> Iterator for Hits<'_, F> {
    type Item = Result<Hit>;

    fn next(&mut self) -> Option<Result<Hit>> {
        match &self.lookup.query {
            Some(query) => self.next_best(query).transpose(),
            None => self.next_newest().transpose(),
        }
    }
}

impl<F: FnMut(&FilterRow) -> bool> Hits<'_, F> {
    /// Keeps one source from taking most of these places. [`Hits::give_place_to`] counts them.
    pub fn diversify(&mut self, places: usize) {
        self.quotas = Some(Quotas::of(places, self.tx.index()));
    }

    pub fn give_place_to(&mut self, hit: Hit) -> Result<()> {
        self.quotas.as_mut().map_or(Ok(()), |quotas| quotas.give_place_to(hit.row))
    }

    fn next_best(&mut self, query: &Query) -> Result<Option<Hit>> {
        loop {
            if let Some(round) = &mut self.round
                && let Some(hit) = round.next(self.quotas.as_ref())?
            {
                if self.filter.is_wanted(hit.row, &round.ranking)? && self.given.insert(hit.row) {
                    let relevance = (f64::from(hit.relevance) * 1000.0).round() / 1000.0;
                    return Ok(Some(Hit { row: hit.row, relevance: Some(relevance) }));
                }
            } else if let Some(effort) = self.effort {
                self.round = Some(self.rank(query, effort)?);
            } else {
                return Ok(None);
            }
        }
    }

    /// Stages 1 to 3.
    fn rank(&mut self, query: &Query, effort: Effort) -> Result<Round> {
        let Lookup { among, is_by_meaning_alone: is_alone, .. } = *self.lookup;
        let index = self.tx.index();
        let by_words = query.look_up(&SearchIndex { index, among }, effort)?;
        let is_last = !by_words.is_partial || matches!(effort, Effort::Complete);
        self.effort = (!is_last).then_some(Effort::Complete);
        let similarities = self.lookup.similarities.as_ref();
        let cosine = |row| similarities?.nearer(row);
        let by_meaning = similarities.map(|all| Meaning {
            rows: all.by_row.len() as i64,
            of: &cosine,
            is_alone,
        });

        let mut ranking = Ranking::new(&by_words, by_meaning, &mut self.filter)?;
        for days in query.days(self.tx.now) {
            for (row, time) in index.created_within(days.span())? {
                ranking.lift_by_date(row, days.nearness(time));
            }
        }
        Ok(Round { best_first: ranking.hits(), ranking, put_off: VecDeque::new() })
    }

    fn next_newest(&mut self) -> Result<Option<Hit>> {
        let (page, last) = &mut self.newest;
        loop {
            if page.len() == 0 {
                *page = self.tx.index().filter_rows_before(*last, PAGE)?.into_iter();
            }
            let Some(row) = page.next() else { return Ok(None) };
            *last = (row.created_at, row.rowid);
            if self.filter.judge(&row) {
                return Ok(Some(Hit { row: row.rowid, relevance: None }));
            }
        }
    }
}

impl Round {
    /// Stage 4: a hit whose source has no room when its turn comes goes to the end.
    fn next(&mut self, quotas: Option<&Quotas>) -> Result<Option<vouchsafe_search::Hit>> {
        if quotas.is_some_and(|quotas| quotas.are_full_for(&self.ranking)) {
            return Ok(self.put_off.pop_front().or_else(|| self.best_first.next()));
        }
        for hit in &mut self.best_first {
            if quotas.map_or(Ok(true), |quotas| quotas.has_room_for(hit.row))? {
                return Ok(Some(hit));
            }
            self.put_off.push_back(hit);
        }
        Ok(self.put_off.pop_front())
    }
}
