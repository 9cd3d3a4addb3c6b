//! Naming projects, merging those that are one, and answering "moved, or forked?".

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Content, Kinship, Link, ProjectId};
use vouchsafe_store::IndexedState;

use super::Owner;
use crate::Result;
use crate::memory::text::label;
use crate::project::{ProjectRow, as_path};
use crate::refusal::ProjectRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;

/// How alike, from 0 to 1, a typed project must be to a known one to be taken for a typo of it.
const LEAST_LIKENESS: f64 = 0.7;
const MOST_SUGGESTED: usize = 3;

/// A project, with what the owner can decide about it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectDetail {
    /// Its id and name.
    #[serde(flatten)]
    pub project: ProjectRow,
    /// Those that are Current, stale or waiting.
    pub memories: u32,
    /// The ids that were merged into it, each of which can be split off again.
    pub merged: Vec<ProjectId>,
    /// Where this device has it.
    pub folders: Vec<String>,
    /// The agents that are limited to some projects, this among them. A merge opens both to them.
    pub granted_to: Vec<AgentId>,
    /// The projects that its checkouts here were before, and still read the earlier memories of.
    pub inherits_from: Vec<ProjectId>,
}

/// Two ids that one repository has had, of which the owner has not said whether they are one.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectQuestion {
    /// The earlier id.
    pub from: ProjectId,
    /// The later one.
    pub to: ProjectId,
    /// What the earlier project is called.
    pub name: String,
    /// Whether they are joined meanwhile, as version 0.1.0 did unasked.
    pub is_merged: bool,
    /// The checkouts on this device that have the later id.
    pub folders: Vec<String>,
}

/// What merging two projects would do besides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct MergePreview {
    /// The pairs of facts on one subject. Both of each would be withheld until the owner chooses.
    pub conflicts: Vec<[String; 2]>,
    /// The agents that are limited to one of the two, and would get the other.
    pub widened: Vec<AgentId>,
}

/// What a typed project comes to.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ProjectMatch {
    /// One that is in use, or has a folder here.
    Known {
        /// Its id.
        project_id: ProjectId,
    },
    /// One that would be made.
    New {
        /// The known projects that it may be a slip for, likeliest first.
        similar: Vec<ProjectRow>,
    },
}

impl Owner<'_> {
    /// Every project that holds a memory, appears in a grant, or reads another's memories.
    pub fn projects(&mut self) -> Result<Vec<ProjectDetail>> {
        self.vault.read(|tx| {
            let mut tallies = tx.index().tallies()?;
            tallies.retain(|tally| tally.state <= IndexedState::Conflict);
            let known =
                BTreeSet::from_iter(tx.known_projects()?.into_iter().map(|it| it.project_id));
            let seen = tx.local().projects_with_folders()?;
            let mut ids = known.clone();
            ids.extend(seen.iter().map(|id| tx.projects().canonical(id)));

            let mut details = Vec::new();
            for id in &ids {
                let earlier = tx.inheritances(id, true)?.into_iter().map(|it| it.from);
                let earlier = &BTreeSet::from_iter(earlier) & &known;
                if !known.contains(id) && earlier.is_empty() {
                    continue;
                }
                let aliases = tx.projects().aliases(id);
                let own = tallies
                    .iter()
                    .filter(|t| t.scope.project().is_some_and(|id| aliases.contains(id)));
                let names_it = |agent: &&AgentId| {
                    tx.settings.grant(agent).projects.is_some_and(|ids| ids.contains(id))
                };
                details.push(ProjectDetail {
                    project: tx.project_row(id),
                    memories: own.map(|tally| tally.total).sum(),
                    merged: aliases.iter().filter(|alias| *alias != id).cloned().collect(),
                    folders: folders(tx, &aliases)?,
                    granted_to: tx.settings.grants.keys().filter(names_it).cloned().collect(),
                    inherits_from: Vec::from_iter(earlier),
                });
            }
            Ok(details)
        })
    }

    /// Tells a known project from a new one, so that a slip can be asked about before it is one.
    pub fn match_project(&mut self, text: &str) -> Result<ProjectMatch> {
        let id = self.vault.project_named(text)?;
        self.vault.read(|tx| {
            if as_path(text).is_some() || tx.project_meant(&id, |_| true)?.is_some() {
                return Ok(ProjectMatch::Known { project_id: id.clone() });
            }
            let typed = id.as_str().to_lowercase();
            let likeness = |row: &ProjectRow| {
                let (id, name) = (row.project_id.as_str(), row.name.to_lowercase());
                // A page of the repository, or the end of its address.
                let is_part =
                    typed.contains(&format!("{id}/")) || id.ends_with(&format!("/{typed}"));
                let alike =
                    [id, &name].map(|it| strsim::normalized_damerau_levenshtein(it, &typed));
                alike[0].max(alike[1]).max(f64::from(u8::from(is_part)))
            };
            let mut similar = tx.known_projects()?;
            similar.retain(|row| likeness(row) >= LEAST_LIKENESS);
            similar.sort_by(|one, other| likeness(other).total_cmp(&likeness(one)));
            similar.truncate(MOST_SUGGESTED);
            Ok(ProjectMatch::New { similar })
        })
    }

    /// Gives a project the name that every laptop shows for it.
    pub fn name_project(&mut self, project: &ProjectId, name: &str) -> Result<()> {
        let name = label("project's name", name)?;
        self.vault.write(|tx| {
            let project = known(tx, project)?;
            tx.change_settings(|settings| settings.name_project(&project, &name))
        })
    }

    /// What [`Owner::merge_projects`] would withhold and open.
    pub fn preview_merge(&mut self, from: &ProjectId, into: &ProjectId) -> Result<MergePreview> {
        self.vault.read(|tx| {
            let (from, into) = (&known(tx, from)?, &known(tx, into)?);
            let mut preview = MergePreview::default();
            if from == into {
                return Ok(preview);
            }
            tx.check_kept_alike(from, into)?;
            preview.widened = tx.settings.agents_widened_by(from, into);
            let moving = tx.index().select_ids(|state, scope, _| {
                matches!(state, IndexedState::Verified | IndexedState::Stale)
                    && scope.project().is_some_and(|id| tx.projects().are_one(id, from))
            })?;
            for id in moving {
                let ours = tx.memory(id)?.heads.merged().content;
                let ours = Content { scope: ours.scope.in_project(into), ..ours };
                let Some(subject) = Link::subject(&ours, tx.projects()) else { continue };
                for rival in tx.index().linked_open(subject, None)? {
                    let theirs = &rival.heads.principal().content;
                    if rival.verdict.standing.is_live()
                        && rival.verdict.shown_as.is_none()
                        && Link::subject(theirs, tx.projects()) == Some(subject)
                        && !tx.same_words(&ours, theirs)
                        && tx.settings.corrections.get(&id) != Some(&rival.heads.id())
                    {
                        preview.conflicts.push([ours.fact.clone(), theirs.fact.clone()]);
                    }
                }
            }
            Ok(preview)
        })
    }

    /// Makes `from` another id of `into`. Each memory keeps its own id, so it can be undone.
    pub fn merge_projects(&mut self, from: &ProjectId, into: &ProjectId) -> Result<()> {
        self.vault.write(|tx| {
            let (from, into) = (known(tx, from)?, known(tx, into)?);
            if from == into {
                return Err(ProjectRefusal::AlreadyOne.into());
            }
            tx.merge_projects(&from, &into)
        })
    }

    /// Undoes a merge. Each project gets the memories and grants that carry its id.
    pub fn split_project(&mut self, merged: &ProjectId) -> Result<()> {
        let _shown = self.vault.show(LongWork::Regrouping);
        let entangled = self.vault.read(|tx| tx.entangled(merged))?;
        self.vault.write(|tx| match tx.projects().canonical(merged) {
            rest if rest == *merged => Err(ProjectRefusal::NotMerged.into()),
            rest => tx.split_project((merged, &rest), &entangled),
        })
    }

    /// Ends what this device's checkouts of a project read of the projects that they were.
    pub fn stop_inheriting(&mut self, project: &ProjectId) -> Result<()> {
        self.vault.write(|tx| tx.disown_ancestors(&known(tx, project)?))
    }

    /// The changes of remote, and the merges that nobody made, which wait for an answer.
    pub fn project_questions(&mut self) -> Result<Vec<ProjectQuestion>> {
        self.vault.read(|tx| {
            let question = |(from, to): (ProjectId, ProjectId)| {
                Ok(ProjectQuestion {
                    name: tx.projects().name(&from),
                    is_merged: tx.projects().are_one(&from, &to),
                    folders: folders(tx, std::slice::from_ref(&to))?,
                    from,
                    to,
                })
            };
            open_questions(tx).into_iter().map(question).collect()
        })
    }

    /// Answers a [`ProjectQuestion`], on every laptop. If it moved, the two are one project.
    pub fn answer_project_question(
        &mut self,
        from: &ProjectId,
        to: &ProjectId,
        kinship: Kinship,
    ) -> Result<()> {
        let entangled = self.vault.read(|tx| tx.entangled(to))?;
        self.vault.write(|tx| {
            if !open_questions(tx).contains(&(from.clone(), to.clone())) {
                return Err(ProjectRefusal::NothingToAnswer.into());
            }
            match (kinship, tx.projects().are_one(from, to)) {
                // The earlier id stays the canonical one, so its memories need no new index.
                (Kinship::Moved, false) => {
                    let [to, from] = [to, from].map(|id| tx.projects().canonical(id));
                    tx.merge_projects(&to, &from)
                }
                (Kinship::Forked, true) => tx.split_project((to, from), &entangled),
                _ => tx.settle_pair((from, to), kinship),
            }
        })
    }
}

/// Each by its earlier and its later id.
pub(super) fn open_questions(tx: &Transaction) -> BTreeSet<(ProjectId, ProjectId)> {
    let changes =
        tx.settings.project_pairs.iter().filter(|((from, to), pair)| {
            pair.kinship.is_none() && !tx.projects().are_one(from, to)
        });
    let merges = tx
        .projects()
        .merges()
        .iter()
        .filter(|(alias, target)| tx.settings.kinship(alias, target) != Some(Kinship::Moved));
    let merges = merges.map(|(alias, target)| (target.clone(), alias.clone()));
    changes.map(|(ids, _)| ids.clone()).chain(merges).collect()
}

fn folders(tx: &Transaction, ids: &[ProjectId]) -> Result<Vec<String>> {
    let folders = ids.iter().map(|id| tx.local().checkouts_of(id));
    let mut folders = folders.collect::<vouchsafe_store::Result<Vec<_>>>()?.concat();
    folders.retain(|folder| std::path::Path::new(folder).is_dir());
    Ok(folders)
}

/// The canonical id of a project that is in use, has a folder here, or was merged before.
pub(super) fn known(tx: &Transaction, project: &ProjectId) -> Result<ProjectId> {
    let is_paired =
        tx.settings.project_pairs.keys().any(|(from, to)| [from, to].contains(&project));
    let meant =
        if is_paired { Some(project.clone()) } else { tx.project_meant(project, |_| true)? };
    let id = meant.ok_or_else(|| ProjectRefusal::Unknown { project: project.clone() })?;
    Ok(tx.projects().canonical(&id))
}
