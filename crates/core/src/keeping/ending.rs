//! What a forgotten project leaves outside its own scope: its name in the settings, and in the past
//! of memories that were proposed in it.

use vouchsafe_crdt::{Actor, AreaId, Areas, DeviceId, Digest, Mark, MemoryId, Standing, Tombstone};
use vouchsafe_store::Memory;

use crate::Result;
use crate::tx::Transaction;

/// What becomes of a memory of another scope whose past is in the project.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trace {
    /// It had not left the project: it is a proposal from there, or was moved there.
    Erased,
    /// It lives on as a twin without that past.
    Outlived,
}

impl Transaction<'_> {
    /// `project` is its area under each of its ids.
    pub(crate) fn traces_of(&self, project: &Areas) -> Result<Vec<(MemoryId, Trace)>> {
        let mut traces = Vec::new();
        for area in project {
            for id in self.documents().in_area(*area)? {
                let row = self.index().filter_row_of(id)?;
                let is_own = |id: &_| project.contains(&AreaId::of(id));
                if row.is_some_and(|row| !row.scope.project().is_some_and(is_own)) {
                    traces.extend(self.trace_in(&self.memory(id)?, project)?.map(|it| (id, it)));
                }
            }
        }
        Ok(traces)
    }

    /// Nothing, for one that follows a file of the project, or whose versions are in conflict.
    fn trace_in(&self, memory: &Memory, project: &Areas) -> Result<Option<Trace>> {
        let (head, verdict) = (memory.heads.merged(), &memory.verdict);
        let own = head.own_areas();
        if verdict.diverged || !own.is_disjoint(project) {
            return Ok(None);
        }
        let past = self.documents().areas_of(memory.heads.id())?.unwrap_or_default();
        let was_proposed_there =
            head.proposed_in.iter().any(|id| project.contains(&AreaId::of(id)));
        // A twin would take it out of the other areas that hold it back too.
        let is_held_back = was_proposed_there || !(&past - project).is_subset(&own);
        let is_erased = verdict.verification.is_none() && is_held_back
            || verdict.standing.has_ended() && !head.moved_to.is_disjoint(project);
        Ok(Some(if is_erased { Trace::Erased } else { Trace::Outlived }))
    }

    /// Its tombstone bars no words, which may have been said elsewhere too.
    pub(crate) fn erase_trace(&mut self, id: MemoryId, project: &Areas) -> Result<()> {
        let Some(memory) = self.index().memory(id)? else { return Ok(()) };
        let Some(trace) = self.trace_in(&memory, project)? else { return Ok(()) };
        let head = memory.heads.merged();
        let mut has_heir = memory.verdict.verification.is_some() && head.verification.is_none();
        for twin in &memory.verdict.twins {
            has_heir |= self.memory(*twin)?.heads.merged().verification.is_some()
                && self.documents().areas_of(*twin)?.is_some_and(|it| it.is_disjoint(project));
        }
        if trace == Trace::Outlived && !has_heir {
            self.make_twin(&memory)?;
        }
        self.bury(head.content.collection(), Tombstone::new(id, []))?;
        match trace == Trace::Erased && head.standing == Standing::Candidate {
            true => self.lift_dispute(&head, &Actor::Owner),
            false => Ok(()),
        }
    }

    /// Takes a project out of the settings: its name, its other ids and its place in grants. An agent
    /// that was limited to it alone is left with no project, and not with all.
    pub(crate) fn erase_project_settings(&mut self, project: &Areas) -> Result<()> {
        let keepers = self.keepers()?;
        // Each id has been as narrow as the narrowest, and is about to stand alone.
        for area in project.iter().filter(|area| keepers.is_restricted(**area)) {
            self.pin_area(*area)?;
        }
        self.change_settings(|settings| settings.erase_projects(project))
    }

    /// Tells only the laptops that keep it now. Another may have memories of its own under that id.
    pub(crate) fn announce_ending(&mut self, project: &Areas) -> Result<()> {
        let keepers = self.keepers()?;
        for &area in project {
            for peer in keepers.peers().filter(|peer| keepers.shares(*peer, area)) {
                let seen = self.keepers_agreed_by(peer, area);
                self.change_settings(|settings| settings.set_ending(peer, area, seen))?;
            }
        }
        Ok(())
    }

    /// The forgotten projects of which this laptop has yet to erase its own part.
    pub(crate) fn own_endings(&self) -> Result<Vec<(DeviceId, AreaId)>> {
        let mut endings = Vec::from_iter(self.settings.endings.keys().copied());
        let own = if endings.is_empty() { None } else { self.device_id()? };
        endings.retain(|(device, _)| Some(*device) == own);
        Ok(endings)
    }

    /// A laptop that was left out may have forgotten memories of its own under the same id. That
    /// arrives when it is let in, and says nothing of the project here.
    pub(crate) fn is_ending_meant(&self, device: DeviceId, area: AreaId) -> Result<bool> {
        let seen = self.settings.endings.get(&(device, area)).copied().flatten();
        Ok(self.keepers()?.keeps(device, area)
            && self.keepers_agreed_by(device, area).is_none_or(|ours| Some(ours) == seen))
    }

    /// The state of a project's keepers, if `device` has ever kept it as a restricted one.
    fn keepers_agreed_by(&self, device: DeviceId, area: AreaId) -> Option<Digest> {
        let keeping = self.settings.keeping.get(&area)?;
        (keeping.marks.get(&device) == Some(&Mark::Holds)).then(|| keeping.state())
    }
}
