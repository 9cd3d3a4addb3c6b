//! Hands out every record of a list, one at a time and as of one moment.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use ts_rs::TS;
use vouchsafe_crdt::ProjectId;
use vouchsafe_store::{IndexedState, Mode};

use super::Owner;
use crate::memory::{Record, State};
use crate::{Error, Result, Vault};

const LAST_FOLDER: &str = "export/last-folder";

/// What to export.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Selection {
    /// Nothing, for every state.
    pub state: Option<State>,
    /// Whether the journal's entries go too.
    pub with_journal: bool,
    /// Only the memories of this project and its workflows.
    #[ts(optional)]
    pub project_id: Option<ProjectId>,
}

impl Vault {
    /// Removes the half-written file that the last export left, if it was killed.
    pub(crate) fn remove_killed_export(&mut self) {
        // An erasure goes on even if the vault cannot be read.
        let folder = self.transact(Mode::Read, |tx| Ok(tx.local().get::<PathBuf>(LAST_FOLDER)?));
        if let Ok(Some(folder)) = folder {
            vouchsafe_platform::remove_unfinished(&folder);
        }
    }
}

impl Owner<'_> {
    /// Notes where an export is about to be written, so that Forget reaches what a killed one leaves.
    pub fn note_export(&mut self, file: &Path) {
        self.vault.remove_killed_export();
        let file =
            std::path::absolute(file).and_then(|file| vouchsafe_platform::end_of_links(&file));
        if let Some(folder) = file.as_deref().ok().and_then(Path::parent) {
            // A vault that cannot be written must still export.
            self.vault.note(|tx| Ok(tx.local().set(LAST_FOLDER, &folder)?)).ok();
        }
    }

    /// Shows `visit` the records, ordered by `group` and then oldest first. Returns how many.
    pub fn export<Group: Ord>(
        &mut self,
        selection: Selection,
        group: impl Fn(&Record) -> Group,
        mut visit: impl FnMut(&Record) -> Result<()>,
    ) -> Result<u32> {
        self.vault.read(|tx| {
            let record_at = |row| Ok::<_, Error>(tx.record(&tx.index().memory_at(row)?));
            // Every record is read before any is shown, so mending the vault repeats none.
            let mut rows = Vec::new();
            tx.index().visit_filter_rows(|row| {
                let is_of = |wanted| {
                    row.scope.project().is_some_and(|id| tx.projects().are_one(id, wanted))
                };
                let is_wanted = selection.project_id.as_ref().is_none_or(is_of)
                    && match tx.state_of(&row) {
                        Some(state) => selection.state.is_none_or(|wanted| wanted == state),
                        None => selection.with_journal && row.state == IndexedState::Journal,
                    };
                if is_wanted {
                    rows.push((group(&record_at(row.rowid)?), row.rowid));
                }
                Ok::<_, Error>(ControlFlow::Continue(()))
            })?;
            rows.reverse();
            rows.sort_by(|(one, _), (other, _)| one.cmp(other));
            rows.iter().try_for_each(|(_, row)| visit(&record_at(*row)?))?;
            Ok(rows.len() as u32)
        })
    }
}
