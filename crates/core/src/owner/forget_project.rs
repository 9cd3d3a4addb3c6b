//! Forgetting a whole project, as when a contract ends.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AreaId, Areas, DeviceId, MemoryId, ProjectId, Tier};
use vouchsafe_store::IndexedState;

use super::Owner;
use super::forget::check_shown;
use super::projects::known;
use crate::Result;
use crate::keeping::Trace;
use crate::memory::Record;
use crate::project::ProjectRow;
use crate::tx::Transaction;
use crate::vault::batches::Batches;

const ENDED_RULE_FILES: &str = "ended-rule-files";
/// Of each sort. Nobody reads more, and the counts say the rest.
const MOST_LISTED: usize = 500;

/// All that forgetting a project would erase here.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProjectForgetPreview {
    /// The project, by the id that the others were merged into.
    pub project: ProjectRow,
    /// The ids that were merged into it, and go with it.
    pub merged: Vec<ProjectId>,
    /// Its facts and proposals, in every state.
    pub facts: Doomed,
    /// Its episodes and summaries.
    pub journal: Doomed,
    /// What goes with them from other scopes: what its facts replaced, the journal's copies of their
    /// words, and what was proposed in it or drawn from its episodes and never verified.
    pub elsewhere: Doomed,
    /// The rule files that lose their block.
    pub rule_files: Vec<PathBuf>,
    /// How many corrupt copies of the vault were set aside, and would be deleted.
    pub corrupt_copies: u32,
    /// Every memory that is counted, to hold the forgetting to.
    pub shown: Vec<MemoryId>,
}

/// Some memories that would be erased.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Doomed {
    /// How many.
    pub total: u32,
    /// The first of them.
    pub items: Vec<Record>,
}

impl Owner<'_> {
    /// The canonical id of the project in use that a folder, remote, id or name means.
    pub fn known_project(&mut self, text: &str) -> Result<ProjectId> {
        let id = self.vault.project_named(text)?;
        self.vault.read(|tx| known(tx, &id))
    }

    /// What [`Owner::forget_project`] would erase. It changes nothing.
    pub fn forget_project_preview(&mut self, project: &ProjectId) -> Result<ProjectForgetPreview> {
        let project = self.vault.read(|tx| known(tx, project))?;
        let areas = self.vault.read(|tx| Ok(areas_of(tx, &project)))?;
        let ids = self.vault.read(|tx| memories_of(tx, &areas))?;
        let mut shown = self.would_forget(&ids, true)?;
        let mut listed = BTreeSet::from_iter(shown.iter().copied());
        let traces = self.vault.read(|tx| erased_traces(tx, &areas))?;
        shown.extend(traces.into_iter().filter(|id| listed.insert(*id)));
        let (rule_files, corrupt_copies) = (self.rule_files_of(&areas)?, self.corrupt_copies()?);
        let own = BTreeSet::from_iter(ids);
        self.vault.read(|tx| {
            let [mut facts, mut journal, mut elsewhere] = [(); 3].map(|()| Doomed::default());
            for memory in shown.iter().filter_map(|id| tx.index().memory(*id).transpose()) {
                let memory = memory?;
                let record = tx.record(&memory);
                let sort = match record.tier {
                    _ if !own.contains(&record.memory_id) => &mut elsewhere,
                    Tier::Knowledge => &mut facts,
                    Tier::Journal => &mut journal,
                };
                if memory.verdict.shown_as.is_none() {
                    sort.total += 1;
                    sort.items.extend((sort.items.len() < MOST_LISTED).then_some(record));
                }
            }
            Ok(ProjectForgetPreview {
                project: tx.project_row(&project),
                merged: tx
                    .projects()
                    .aliases(&project)
                    .into_iter()
                    .filter(|id| *id != project)
                    .collect(),
                facts,
                journal,
                elsewhere,
                rule_files: rule_files.clone(),
                corrupt_copies,
                shown: shown.clone(),
            })
        })
    }

    /// Erases every memory of a project for good, and returns how many went. Given what a preview has
    /// `shown`, it stops rather than erase any other.
    pub fn forget_project(
        &mut self,
        project: &ProjectId,
        shown: Option<&[MemoryId]>,
    ) -> Result<u32> {
        let project = self.vault.read(|tx| Ok(areas_of(tx, &known(tx, project)?)))?;
        let ids = self.vault.read(|tx| memories_of(tx, &project))?;
        let allowed = shown.map(|shown| shown.iter().copied().collect());
        check_shown(&ids, allowed.as_ref())?;
        check_shown(&self.vault.read(|tx| erased_traces(tx, &project))?, allowed.as_ref())?;
        self.end_rule_files(&project)?;
        let forgotten = self.erase_as_shown(&ids, true, shown)?.forgotten;
        let traces = self.erase_traces(&project, None)?;
        self.vault.write(|tx| {
            tx.erase_project_settings(&project).and_then(|()| tx.announce_ending(&project))
        })?;
        self.scrub_forgotten().map(|()| (forgotten.len() + traces) as u32)
    }

    /// Where another laptop has forgotten a project, erases what this one wrote for it, which that
    /// one may never have seen. Tombstones take the rest, and spare what was added there afterwards.
    pub(crate) fn finish_endings(&mut self) -> Result<()> {
        for (device, area) in self.vault.read(|tx| tx.own_endings())? {
            let project = Areas::from([area]);
            let mut is_over = false;
            if self.vault.read(|tx| tx.is_ending_meant(device, area))? {
                let own =
                    self.vault.read(|tx| written_on(tx, device, memories_of(tx, &project)?))?;
                self.end_rule_files(&project)?;
                self.erase_as_shown(&own, true, None)?;
                self.erase_traces(&project, Some(device))?;
                // It may have been begun again there.
                is_over = self.vault.read(|tx| memories_of(tx, &project))?.is_empty();
            }
            self.vault.write(|tx| {
                if is_over {
                    tx.erase_project_settings(&project)?;
                }
                tx.change_settings(|settings| settings.clear_ending(device, area))
            })?;
        }
        Ok(())
    }

    /// Takes a project out of the past of other memories, or of those that were written on one laptop.
    /// Returns how many went with it.
    fn erase_traces(&mut self, project: &Areas, only_of: Option<DeviceId>) -> Result<usize> {
        let traces = self.vault.read(|tx| tx.traces_of(project))?;
        let mut ids = Vec::from_iter(traces.iter().map(|(id, _)| *id));
        if let Some(device) = only_of {
            ids = self.vault.read(|tx| written_on(tx, device, ids.clone()))?;
        }
        self.vault.write_each(Batches::of(&ids), |tx, id| tx.erase_trace(*id, project))?;
        Ok(traces.iter().filter(|(_, trace)| *trace == Trace::Erased).count())
    }

    /// The rule files of forgotten projects that still have their block.
    pub fn ended_rule_files(&mut self) -> Result<Vec<PathBuf>> {
        self.vault.read(|tx| Ok(tx.local().get(ENDED_RULE_FILES)?.unwrap_or_default()))
    }

    /// Notes that one of those has lost it.
    pub fn note_block_removed(&mut self, file: &Path) -> Result<()> {
        self.change_ended_rule_files(|files| files.retain(|other| other != file))
    }

    fn end_rule_files(&mut self, project: &Areas) -> Result<()> {
        let own = self.rule_files_of(project)?;
        self.change_ended_rule_files(|files| files.extend(own.iter().cloned()))
    }

    fn change_ended_rule_files(&mut self, change: impl Fn(&mut BTreeSet<PathBuf>)) -> Result<()> {
        self.vault.write(|tx| {
            let mut files = tx.local().get(ENDED_RULE_FILES)?.unwrap_or_default();
            change(&mut files);
            tx.mark_changed();
            Ok(tx.local().set(ENDED_RULE_FILES, &files)?)
        })
    }

    fn rule_files_of(&mut self, project: &Areas) -> Result<Vec<PathBuf>> {
        let kept = self.kept_rule_files()?.into_iter();
        let own = kept.filter(|file| is_among(file.project.as_ref(), project));
        Ok(own.map(|file| file.path).collect())
    }
}

/// In every state. The journal comes first, so that no episode is looked through for a fact's words.
fn memories_of(tx: &Transaction, project: &Areas) -> Result<Vec<MemoryId>> {
    let of = |is_entry: bool| {
        tx.index().select_ids(|state, scope, _| {
            (state == IndexedState::Journal) == is_entry && is_among(scope.project(), project)
        })
    };
    Ok([of(true)?, of(false)?].concat())
}

fn is_among(id: Option<&ProjectId>, project: &Areas) -> bool {
    id.is_some_and(|id| project.contains(&AreaId::of(id)))
}

fn written_on(tx: &Transaction, device: DeviceId, ids: Vec<MemoryId>) -> Result<Vec<MemoryId>> {
    let mut own = Vec::new();
    for id in ids {
        let writer = tx.memory(id)?.heads.principal().worded_on;
        own.extend(writer.is_none_or(|writer| writer == device).then_some(id));
    }
    Ok(own)
}

/// A project's area, under each of its ids.
fn areas_of(tx: &Transaction, project: &ProjectId) -> Areas {
    tx.projects().aliases(project).iter().map(AreaId::of).collect()
}

/// What goes with a project from other scopes, though nothing of it replaced or repeats that.
fn erased_traces(tx: &Transaction, project: &Areas) -> Result<Vec<MemoryId>> {
    let traces = tx.traces_of(project)?.into_iter();
    Ok(traces.filter(|(_, trace)| *trace == Trace::Erased).map(|(id, _)| id).collect())
}
