//! Long work, as many short transactions. Each ends early if another writer waits, and that one
//! goes next. So each item must leave the vault as it may be read, or as a kill may leave it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use vouchsafe_crdt::Millis;
use vouchsafe_store::WriteQueue;

use super::progress::{LongWork, Shown};
use crate::tx::Transaction;
use crate::{Result, Vault};

/// The most items that one transaction takes.
pub(crate) const BATCH: usize = 500;
/// A transaction is worth its sync to disk after this many items, or this long.
const LEAST_ITEMS: usize = 64;
const LEAST_TIME: Duration = Duration::from_millis(30);

/// Items on their way through transactions.
pub(crate) struct Batches<'i, Item> {
    items: &'i [Item],
    done: usize,
    is_rehearsal: bool,
    shown: Option<Shown>,
    /// The time and the count of new memories of a batch that gave way. The rest of it goes on from
    /// those, so that what is written does not depend on who waited.
    interrupted: Option<(Millis, u32)>,
}

impl<'i, Item> Batches<'i, Item> {
    pub fn of(items: &'i [Item]) -> Self {
        Self { items, done: 0, is_rehearsal: false, shown: None, interrupted: None }
    }

    pub fn shown_as(self, shown: Shown) -> Self {
        Self { shown: Some(shown), ..self }
    }

    /// Has each transaction taken back, as by [`Vault::rehearse`].
    pub fn rehearsed(self) -> Self {
        Self { is_rehearsal: true, ..self }
    }

    pub fn is_rehearsal(&self) -> bool {
        self.is_rehearsal
    }
}

/// The items of one transaction.
pub(crate) struct Batch<'i, Item> {
    items: &'i [Item],
    taken: usize,
    queue: Arc<WriteQueue>,
    began: Instant,
}

impl<'i, Item> Iterator for Batch<'i, Item> {
    type Item = &'i Item;

    fn next(&mut self) -> Option<&'i Item> {
        let item = self.items.get(self.taken)?;
        let is_worth_it =
            self.taken >= LEAST_ITEMS || self.taken > 0 && self.began.elapsed() >= LEAST_TIME;
        if is_worth_it && self.queue.has_waiters() {
            self.items = &[];
            return None;
        }
        self.taken += 1;
        Some(item)
    }
}

impl Vault {
    /// Runs one transaction, in which `work` must take every item that it is offered. Gives nothing
    /// once no item is left.
    pub(crate) fn write_batch<'i, Item, T>(
        &mut self,
        all: &mut Batches<'i, Item>,
        mut work: impl FnMut(&mut Transaction, &mut Batch<'i, Item>) -> Result<T>,
    ) -> Result<Option<T>> {
        all.shown.iter().for_each(|shown| shown.at(all.done, all.items.len()));
        let end = all.items.len().min((all.done / BATCH + 1) * BATCH);
        let (items, queue) = (&all.items[all.done..end], self.database.queue());
        if items.is_empty() {
            return Ok(None);
        }
        let step = |tx: &mut Transaction| {
            if let Some(moment) = all.interrupted {
                tx.go_on_from(moment);
            }
            if all.items.len() >= LEAST_ITEMS {
                tx.expect_many_writes()?;
            }
            let (queue, began) = (Arc::clone(&queue), Instant::now());
            let mut batch = Batch { items, taken: 0, queue, began };
            Ok((work(tx, &mut batch)?, batch.taken, tx.moment()))
        };
        let (outcome, taken, moment) =
            if all.is_rehearsal { self.rehearse(step) } else { self.write(step) }?;
        all.done += taken;
        all.interrupted = (all.done < end).then_some(moment);
        Ok(Some(outcome))
    }

    /// Runs `work` on every item, in order. A failure leaves what was committed before it.
    pub(crate) fn write_each<'i, Item, T>(
        &mut self,
        mut all: Batches<'i, Item>,
        mut work: impl FnMut(&mut Transaction, &'i Item) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut outcomes = Vec::new();
        while let Some(more) = self.write_batch(&mut all, |tx, batch| {
            batch.map(|item| work(tx, item)).collect::<Result<Vec<_>>>()
        })? {
            outcomes.extend(more);
        }
        Ok(outcomes)
    }

    /// Batches whose progress is shown.
    pub(crate) fn batches<'i, Item>(&self, work: LongWork, items: &'i [Item]) -> Batches<'i, Item> {
        Batches::of(items).shown_as(self.show(work))
    }
}
