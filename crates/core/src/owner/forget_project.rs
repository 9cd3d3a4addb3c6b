//! Forgetting a whole project, as when a contract ends.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AreaId, DeviceId, Digest, Mark, MemoryId, ProjectId, Tier};
use vouchsafe_store::IndexedState;

use super::Owner;
use super::forget::check_shown;
use super::projects::known;
use crate::Result;
use crate::memory::Record;
use crate::project::ProjectRow;
use crate::tx::Transaction;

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
    /// words, and what was drawn from its episodes and never verified.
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
        let ids = self.vault.read(|tx| memories_of(tx, &project))?;
        let shown = self.would_forget(&ids, true)?;
        let (rule_files, corrupt_copies) = (self.rule_files_of(&project)?, self.corrupt_copies()?);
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
        let project = self.vault.read(|tx| known(tx, project))?;
        let ids = self.vault.read(|tx| memories_of(tx, &project))?;
        check_shown(&ids, shown.map(|shown| shown.iter().copied().collect()).as_ref())?;
        self.end_rule_files(&project)?;
        let forgotten = self.erase_as_shown(&ids, true, shown)?.forgotten;
        self.vault.write(|tx| {
            take_out_of_grants(tx, &project).and_then(|()| tell_keepers(tx, &project))
        })?;
        self.scrub_forgotten().map(|()| forgotten.len() as u32)
    }

    /// Where another laptop has forgotten a project, erases what this one wrote for it, which that
    /// one may never have seen. Tombstones take the rest, and spare what was added there afterwards.
    pub(crate) fn finish_endings(&mut self) -> Result<()> {
        for (device, project) in self.vault.read(|tx| tx.own_endings())? {
            let own = self.vault.read(|tx| {
                let mut own = Vec::new();
                for id in memories_of(tx, &project)? {
                    let writer = tx.memory(id)?.heads.principal().worded_on;
                    own.extend(writer.is_none_or(|writer| writer == device).then_some(id));
                }
                Ok(own)
            })?;
            if self.vault.read(|tx| is_meant(tx, device, &project))? {
                self.end_rule_files(&project)?;
                self.erase_as_shown(&own, true, None)?;
            }
            self.vault.write(|tx| tx.change_settings(|it| it.clear_ending(device, &project)))?;
        }
        Ok(())
    }

    /// The rule files of forgotten projects that still have their block.
    pub fn ended_rule_files(&mut self) -> Result<Vec<PathBuf>> {
        self.vault.read(|tx| Ok(tx.local().get(ENDED_RULE_FILES)?.unwrap_or_default()))
    }

    /// Notes that one of those has lost it.
    pub fn note_block_removed(&mut self, file: &Path) -> Result<()> {
        self.change_ended_rule_files(|files| files.retain(|other| other != file))
    }

    fn end_rule_files(&mut self, project: &ProjectId) -> Result<()> {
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

    fn rule_files_of(&mut self, project: &ProjectId) -> Result<Vec<PathBuf>> {
        let ids = self.vault.read(|tx| Ok(tx.projects().aliases(project)))?;
        let kept = self.kept_rule_files()?.into_iter();
        let own = kept.filter(|file| file.project.as_ref().is_some_and(|id| ids.contains(id)));
        Ok(own.map(|file| file.path).collect())
    }
}

/// In every state. The journal comes first, so that no episode is looked through for a fact's words.
fn memories_of(tx: &Transaction, project: &ProjectId) -> Result<Vec<MemoryId>> {
    let ids = tx.projects().aliases(project);
    let of = |is_entry: bool| {
        tx.index().select_ids(|state, scope, _| {
            (state == IndexedState::Journal) == is_entry
                && scope.project().is_some_and(|id| ids.contains(id))
        })
    };
    Ok([of(true)?, of(false)?].concat())
}

/// An agent that was limited to it alone is left with no project, and not with all.
fn take_out_of_grants(tx: &mut Transaction, project: &ProjectId) -> Result<()> {
    let ids = tx.projects().aliases(project);
    for (agent, mut grant) in tx.settings.grants.clone() {
        if let Some(allowed) =
            grant.projects.as_mut().filter(|it| ids.iter().any(|id| it.contains(id)))
        {
            allowed.retain(|id| !ids.contains(id));
            tx.change_settings(|settings| settings.set_grant(&agent, &grant))?;
        }
    }
    Ok(())
}

/// Only the laptops that keep it now. Another may have memories of its own under the same id.
fn tell_keepers(tx: &mut Transaction, project: &ProjectId) -> Result<()> {
    let keepers = tx.keepers()?;
    for peer in keepers.peers().filter(|peer| keepers.shares(*peer, AreaId::of(project))) {
        let seen = keepers_agreed_by(tx, peer, project);
        tx.change_settings(|it| it.set_ending(peer, project, seen))?;
    }
    Ok(())
}

/// The state of a project's keepers, if `device` has ever kept it as a restricted one.
fn keepers_agreed_by(tx: &Transaction, device: DeviceId, project: &ProjectId) -> Option<Digest> {
    let keeping = tx.settings.keeping.get(&AreaId::of(project))?;
    (keeping.marks.get(&device) == Some(&Mark::Holds)).then(|| keeping.state())
}

/// A laptop that was left out may have forgotten memories of its own under the same id. That arrives
/// when it is let in, and says nothing of the project here.
fn is_meant(tx: &Transaction, device: DeviceId, project: &ProjectId) -> Result<bool> {
    let seen = tx.settings.endings.get(&(device, project.clone())).copied().flatten();
    Ok(tx.keepers()?.keeps(device, AreaId::of(project))
        && keepers_agreed_by(tx, device, project).is_none_or(|ours| Some(ours) == seen))
}

impl Transaction<'_> {
    /// The forgotten projects of which this laptop has yet to erase its own part.
    pub(crate) fn own_endings(&self) -> Result<Vec<(DeviceId, ProjectId)>> {
        let mut endings = Vec::from_iter(self.settings.endings.keys().cloned());
        let own = if endings.is_empty() { None } else { self.device_id()? };
        endings.retain(|(device, _)| Some(*device) == own);
        Ok(endings)
    }
}
