//! Keeps a batch that a client always fails on from holding up the rest. Its turns go behind all
//! others and are asked in halves, until the one that is to blame stands alone and is passed over.

use std::collections::VecDeque;

use vouchsafe_store::Unread;

use super::queue::Share;
use crate::{Result, Vault};

/// So many failures in a row are the client's own, if it has not answered well in this run.
const IN_A_ROW_UNPROVEN: u32 = 3;
const IN_A_ROW: u32 = 6;
const IN_A_RUN: u32 = 32;
/// A turn is passed over once it has failed alone in so many runs, in which others did not.
const RUNS_ALONE: u32 = 3;

/// The failures of one run.
#[derive(Default)]
pub(super) struct Setbacks {
    has_answered: bool,
    in_a_row: u32,
    total: u32,
    /// How many turns and facts it has given up on.
    pub passed_over: u32,
}

impl Setbacks {
    /// The shares in the order in which to ask them.
    pub fn order(shares: Vec<Share>) -> VecDeque<Share> {
        let split = |share: Share| share.split(|_, unread| unread.failures == 0);
        let (fresh, failed): (Vec<_>, Vec<_>) = shares.into_iter().map(split).unzip();
        fresh.into_iter().chain(failed).collect()
    }

    pub fn note_answer(&mut self) {
        (self.has_answered, self.in_a_row) = (true, 0);
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Whether more batches would only waste the owner's quota.
    pub fn are_too_many(&self) -> bool {
        let most = if self.has_answered { IN_A_ROW } else { IN_A_ROW_UNPROVEN };
        self.in_a_row >= most || self.total >= IN_A_RUN
    }

    /// Notes that `batch` failed. Returns its halves, unless it is a single turn or fact.
    pub fn note_failure(
        &mut self,
        vault: &mut Vault,
        mut batch: Share,
    ) -> Result<Option<[Share; 2]>> {
        (self.in_a_row, self.total) = (self.in_a_row + 1, self.total + 1);
        let count = batch.count() as usize;
        for unread in batch.turns.iter_mut().chain(&mut batch.facts) {
            unread.failures = unread.failures.max(1) + u32::from(count == 1 && self.has_answered);
        }
        let is_hopeless = |unread: &Unread| unread.failures > RUNS_ALONE;
        vault.write(|tx| {
            Ok(batch.iter().try_for_each(|unread| match is_hopeless(unread) {
                true => tx.local().remove_unread(unread.memory),
                false => tx.local().set_failures(unread),
            })?)
        })?;
        self.passed_over += batch.iter().filter(|unread| is_hopeless(unread)).count() as u32;
        Ok((count > 1).then(|| batch.split(|at, _| at < count / 2).into()))
    }
}
