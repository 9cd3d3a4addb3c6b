//! Finds the facts to volunteer for a prompt. `vouchsafe_search::prompt` judges them.

use std::collections::BinaryHeap;

use vouchsafe_crdt::MemoryType;
use vouchsafe_search::prompt::{Fact, Ground, Nearness, Prompt};
use vouchsafe_store::{Among, FilterRow};

use super::{Reason, Similarities};
use crate::Result;
use crate::memory::Record;
use crate::tx::Transaction;
use crate::tx::indexing::SearchIndex;

const NOMINEES_BY_WORDS: usize = 14;
/// How many rows are asked about on each side, however few of them the caller may see.
const MAX_LOOKUPS: usize = 5000;

/// A fact that a prompt gets.
pub(crate) struct Recalled {
    pub record: Record,
    pub reason: Reason,
}

impl Transaction<'_> {
    /// Of the `wanted` facts, the few that a prompt is likely to need, best first.
    pub(crate) fn volunteer(
        &self,
        mut prompt: Prompt,
        similarities: Option<&Similarities>,
        wanted: impl Fn(&FilterRow) -> bool,
    ) -> Result<Vec<Recalled>> {
        let nearness = |row| Some(Nearness::of(similarities?.of(row)?, similarities?.of_cues(row)));
        let by_words =
            prompt.nominate(&SearchIndex { index: self.index(), among: Among::FACTS })?;
        let mut rows = self.first_wanted(by_words.into_iter(), NOMINEES_BY_WORDS, &wanted)?;
        if let Some(all) = similarities {
            // The bits of positive floats sort as the floats do.
            let near = (0..all.by_row.len() as i64).filter_map(|row| {
                let Nearness(cosine) = nearness(row)?;
                (cosine >= Nearness::LEAST).then_some((cosine.to_bits(), row))
            });
            let mut near = BinaryHeap::from_iter(near);
            let nearest = std::iter::from_fn(|| near.pop().map(|(_, row)| row));
            let mut by_meaning = self.first_wanted(nearest, Nearness::NOMINEES, &wanted)?;
            by_meaning.retain(|row| !rows.contains(row));
            rows.extend(by_meaning);
        }

        let mut records = Vec::new();
        for row in rows {
            let memory = self.index().memory_at(row)?;
            if !self.is_withheld(&memory.heads) {
                records.push((row, self.record(&memory)));
            }
        }
        let nominee = |(row, record)| self.nominee(record, nearness(row));
        let nominees = records.iter().map(|(row, record)| (*row, record)).map(nominee);
        let nominees = nominees.collect::<Result<Vec<_>>>()?;
        let chosen = prompt.choose(&nominees, similarities.map(|all| all.need)).into_iter();
        let recalled = |chosen: vouchsafe_search::prompt::Chosen| Recalled {
            record: records[chosen.nominee].1.clone(),
            reason: chosen.ground.into(),
        };
        Ok(chosen.map(recalled).collect())
    }

    fn first_wanted(
        &self,
        rows: impl Iterator<Item = i64>,
        count: usize,
        wanted: impl Fn(&FilterRow) -> bool,
    ) -> Result<Vec<i64>> {
        let mut first = Vec::new();
        for row in rows.take(MAX_LOOKUPS) {
            match self.index().filter_row(row) {
                Ok(found) => first.extend(wanted(&found).then_some(row)),
                // The service may have measured a memory that was forgotten since.
                Err(_) if self.index().place(row)?.is_none() => {}
                Err(fault) => return Err(fault.into()),
            }
            if first.len() == count {
                break;
            }
        }
        Ok(first)
    }

    fn nominee<'a>(&self, record: &'a Record, nearness: Option<Nearness>) -> Result<Fact<'a>> {
        let Record { fact, subject, topic, tags, cues, .. } = record;
        Ok(Fact {
            text: fact,
            labels: subject.iter().chain(topic).chain(tags).map(String::as_str).collect(),
            cues,
            is_personal: record.memory_type == MemoryType::UserFact,
            nearness,
            dismissed: self.dismissals(record.memory_id)?.into_iter().map(Ground::from).collect(),
        })
    }
}
