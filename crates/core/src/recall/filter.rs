//! Answers what ranking asks about rows, reading each only once.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow;

use vouchsafe_crdt::MemoryType;
use vouchsafe_search::{Neighbours, Ranking, Surroundings};
use vouchsafe_store::FilterRow;

use crate::tx::Transaction;
use crate::{Error, Result};

/// Reading one row by its row costs about as much as reading this many in a scan.
const ROWS_PER_LOOKUP: usize = 16;
const LOOKUPS_OF_ANY_SEARCH: usize = 200;

pub(super) struct FilterCache<'a, F> {
    tx: &'a Transaction<'a>,
    wanted: F,
    favoured: &'a [MemoryType],
    /// The type of each row that is wanted, and nothing for one that is not.
    verdicts: HashMap<i64, Option<MemoryType>>,
    neighbours: HashMap<i64, Neighbours>,
    lookups: usize,
    lookups_before_a_scan: usize,
}

impl<'a, F: FnMut(&FilterRow) -> bool> FilterCache<'a, F> {
    pub fn new(tx: &'a Transaction<'a>, wanted: F, favoured: &'a [MemoryType]) -> Result<Self> {
        Ok(Self {
            tx,
            wanted,
            favoured,
            verdicts: HashMap::new(),
            neighbours: HashMap::new(),
            lookups: 0,
            lookups_before_a_scan: LOOKUPS_OF_ANY_SEARCH
                + tx.index().indexed_rows()? / ROWS_PER_LOOKUP,
        })
    }

    pub fn judge(&mut self, row: &FilterRow) -> bool {
        let verdict = || (self.wanted)(row).then_some(row.memory_type);
        self.verdicts.entry(row.rowid).or_insert_with(verdict).is_some()
    }
}

impl<F: FnMut(&FilterRow) -> bool> Surroundings for FilterCache<'_, F> {
    type Error = Error;

    fn is_wanted(&mut self, row: i64, among: &Ranking) -> Result<bool> {
        if let Some(verdict) = self.verdicts.get(&row) {
            return Ok(verdict.is_some());
        }
        let index = self.tx.index();
        self.lookups += 1;
        if self.lookups.is_multiple_of(self.lookups_before_a_scan) {
            index.visit_filter_rows(|row| {
                if among.holds(row.rowid) {
                    self.judge(&row);
                }
                Ok::<_, Error>(ControlFlow::Continue(()))
            })?;
        }
        match index.filter_row(row) {
            Ok(row) => Ok(self.judge(&row)),
            // The service may have measured a memory that was forgotten since.
            Err(_) if index.place(row)?.is_none() => Ok(false),
            Err(fault) => Err(fault.into()),
        }
    }

    fn is_favoured(&self, row: i64) -> bool {
        matches!(self.verdicts.get(&row), Some(Some(kind)) if self.favoured.contains(kind))
    }

    fn neighbours(&mut self, row: i64) -> Result<&Neighbours> {
        Ok(match self.neighbours.entry(row) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(self.tx.neighbours(row)?),
        })
    }
}
