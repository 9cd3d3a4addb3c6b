//! Merges or parts large projects in short transactions, wherever the change comes from: the owner,
//! a backup or another laptop. `tx/regrouping.rs` says how.

use std::collections::BTreeSet;
use std::sync::Arc;

use vouchsafe_store::{Mode, StoreError};

use super::progress::LongWork;
use crate::refusal::VaultRefusal;
use crate::tx::{Plan, Prepared, Regrouping, Regroupings, Transaction};
use crate::{Error, Result, Vault};

fn is_busy(error: &Error) -> bool {
    error.of_the_vault() == Some(&VaultRefusal::Busy)
}

impl Vault {
    /// Runs `work` as a write. If it regroups many memories, it is taken back, and run again once
    /// that is prepared. So too if it gave up waiting for a rebuild.
    pub(super) fn write_regrouping<T>(
        &mut self,
        work: &mut dyn FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let mut plan = Plan::default();
        loop {
            let outcome = self.mending(Mode::Write, &mut |tx| {
                tx.regroupings = Regroupings::Planned(std::mem::take(&mut plan));
                let outcome = work(tx);
                if let Regroupings::Planned(as_left) = std::mem::take(&mut tx.regroupings) {
                    plan = as_left;
                }
                if plan.wanted.is_some() { Err(StoreError::Busy.into()) } else { outcome }
            });
            if let Some(regrouping) = plan.wanted.take() {
                plan.prepared.push(self.prepare(regrouping)?);
                continue;
            }
            if outcome.as_ref().is_err_and(is_busy) && self.wait_for_rebuild()? {
                continue;
            }
            if outcome.is_ok() && plan.has_left_unfiled {
                // The write stands whatever fails here, and the upkeep makes up for it.
                self.finish_regrouping().ok();
            }
            return outcome;
        }
    }

    fn prepare(&mut self, regrouping: Regrouping) -> Result<Prepared> {
        let Regrouping { settings, projects } = &regrouping;
        let _shown = self.show(LongWork::Regrouping);
        let (through, ids) =
            self.read(|tx| Ok((tx.documents().last_change()?, tx.regrouped(projects)?)))?;
        let (all, mut shared) = (self.batches(LongWork::Regrouping, &ids), BTreeSet::new());
        let candidates =
            self.write_each(all, |tx, id| tx.link_ahead(*id, &settings.projects, &mut shared))?;
        let candidates = candidates.concat();
        let affected = self.mending(Mode::Read, &mut |tx| {
            tx.settings = Arc::clone(settings);
            tx.judged_otherwise(&candidates)
        })?;
        Ok(Prepared { regrouping, through, affected })
    }

    /// Files the memories that a regrouping had no time for.
    pub(crate) fn finish_regrouping(&mut self) -> Result<()> {
        let ids = self.read(|tx| tx.unfiled())?;
        if ids.is_empty() {
            return Ok(());
        }
        self.write_each(self.batches(LongWork::Regrouping, &ids), |tx, id| tx.file_again(*id))?;
        self.write(|tx| tx.note_filed(&ids))
    }
}
