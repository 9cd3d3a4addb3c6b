//! The projects that a checkout on this device has been, and the question that each change raises.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{DAY, Millis, ProjectId, ProjectPair};

use super::identity::is_of_one_folder;
use crate::Result;
use crate::tx::Transaction;

/// By the birth of each checkout's folder.
const HISTORIES: &str = "checkout-histories";
/// A checkout that leaves a known project sooner than this, unasked, was in it by mistake.
const SLIP: Millis = DAY;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// What it is. Nothing, if it has never changed.
    pub project: Option<ProjectId>,
    /// Oldest first.
    pub ancestors: Vec<Ancestor>,
    /// Whether it reads them. It does not if it came to a project that was in use already.
    pub inherits: bool,
    /// The projects that it has been and keeps nothing of.
    pub disowned: Vec<ProjectId>,
    /// For one that is known by its first commit, the birth of git's folder, which tells that it
    /// was started anew without running git.
    pub git_birth: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ancestor {
    pub project: ProjectId,
    pub until: Millis,
}

impl History {
    /// The ancestors whose memories it reads.
    pub fn inherited(&self) -> &[Ancestor] {
        if self.inherits { &self.ancestors } else { &[] }
    }

    fn disown_from(&mut self, at: usize) {
        self.disowned.extend(self.ancestors.drain(at..).map(|ancestor| ancestor.project));
    }
}

impl Transaction<'_> {
    fn histories(&self) -> Result<BTreeMap<String, History>> {
        Ok(self.local().get(HISTORIES)?.unwrap_or_default())
    }

    pub(super) fn history(&self, birth: &str) -> Result<History> {
        Ok(self.histories()?.remove(birth).unwrap_or_default())
    }

    pub(super) fn note_git_birth(&self, birth: &str, git_birth: &Option<String>) -> Result<()> {
        let mut all = self.histories()?;
        let noted = &mut all.entry(birth.to_owned()).or_default().git_birth;
        if noted != git_birth {
            noted.clone_from(git_birth);
            self.local().set(HISTORIES, &all)?;
        }
        Ok(())
    }

    /// Those of every checkout that has come to be `project`.
    pub(crate) fn histories_of(&self, project: &ProjectId) -> Result<Vec<History>> {
        Ok(self
            .histories()?
            .into_values()
            .filter(|history| self.leads_to(history, project))
            .collect())
    }

    fn leads_to(&self, history: &History, project: &ProjectId) -> bool {
        history.project.as_ref().is_some_and(|own| self.projects().are_one(own, project))
    }

    /// Ends what the checkouts of `project` read of the projects that they were.
    pub(crate) fn disown_ancestors(&mut self, project: &ProjectId) -> Result<()> {
        let mut all = self.histories()?;
        all.values_mut().filter(|it| self.leads_to(it, project)).for_each(|it| it.disown_from(0));
        self.mark_changed();
        Ok(self.local().set(HISTORIES, &all)?)
    }

    /// Notes that a checkout which `was` one project has been a `new` one since `at`. It joins
    /// nothing, and rewrites no memory. `is_respelt` if only the reading of its remote has changed.
    pub(super) fn note_new_project(
        &mut self,
        birth: &str,
        (was, new): (&ProjectId, &ProjectId),
        at: Millis,
        is_respelt: bool,
    ) -> Result<()> {
        let mut others = self.histories()?;
        let mut history = others.remove(birth).unwrap_or_default();
        let settings = self.settings.clone();
        let is_new = |id: &ProjectId| settings.projects.are_one(id, new);
        let mut changes = Vec::new();

        if is_respelt && !is_new(was) && !self.is_known_project(was)? {
            history.disowned.push(was.clone());
        } else if !is_new(was) {
            let back = history.ancestors.iter().position(|it| is_new(&it.project));
            // Removing a remote and putting it back is no slip, and must lose it neither side.
            let keeps_it = back.is_some()
                && history.inherits
                && (is_of_one_folder(was) || is_of_one_folder(new))
                && self.holds_memories(was)?;
            // The questions about `was` go, unless another checkout still raises them.
            if !keeps_it && !others.values().any(|other| self.leads_to(other, was)) {
                for Ancestor { project, .. } in &history.ancestors {
                    let ids = (project.clone(), was.clone());
                    if settings.project_pairs.get(&ids).is_some_and(|it| it.kinship.is_none()) {
                        changes.push((ids, None));
                    }
                }
            }
            if let Some(back) = back {
                history.disown_from(back);
                match keeps_it {
                    true => history.ancestors.push(Ancestor { project: was.clone(), until: at }),
                    false => history.disowned.push(was.clone()),
                }
                history.inherits = true;
            } else {
                self.leave(&mut history, was, at);
                // Another checkout may have made the same change, and written since.
                let mut pairs = history.ancestors.iter().flat_map(|ancestor| {
                    settings.project_pairs.get(&(ancestor.project.clone(), new.clone()))
                });
                history.inherits =
                    is_respelt || pairs.any(|pair| pair.was_new) || !self.holds_memories(new)?;
            }
            history.disowned.retain(|id| !is_new(id));
            history.disowned.sort();
            history.disowned.dedup();
            for Ancestor { project, .. } in &history.ancestors {
                let is_asked = settings.pairs_between(project, new).count() > 0;
                if !is_asked && self.is_known_project(project)? {
                    let open = ProjectPair { kinship: None, was_new: history.inherits };
                    changes.push(((project.clone(), new.clone()), Some(open)));
                }
            }
        }

        history.project = Some(new.clone());
        others.insert(birth.to_owned(), history);
        self.local().set(HISTORIES, &others)?;
        self.mark_changed();
        if changes.is_empty() {
            return Ok(());
        }
        self.change_settings(|settings| {
            changes.iter().try_for_each(|((from, to), pair)| settings.set_pair((from, to), *pair))
        })
    }

    fn leave(&self, history: &mut History, was: &ProjectId, at: Millis) {
        if !history.inherits {
            let is_slip = |last: &Ancestor| {
                at - last.until < SLIP && self.settings.kinship(&last.project, was).is_none()
            };
            if history.ancestors.last().is_some_and(is_slip) {
                return history.disowned.push(was.clone());
            }
            history.disown_from(0);
        }
        history.ancestors.push(Ancestor { project: was.clone(), until: at });
    }

    fn holds_memories(&self, project: &ProjectId) -> Result<bool> {
        let tallies = self.index().tallies()?;
        let mut holders = tallies.iter().filter_map(|tally| tally.scope.project());
        Ok(holders.any(|id| self.projects().are_one(id, project)))
    }
}
