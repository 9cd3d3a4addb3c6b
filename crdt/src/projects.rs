//! Project ids that name the same project. A merge adds an alias and rewrites no memory.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ProjectId, Scope};

/// Whether two ids that one repository has had are one project. Of concurrent ones the later wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kinship {
    /// One project.
    Moved,
    /// Two.
    Forked,
}

/// What is known of an earlier id and a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProjectPair {
    /// Nothing, while the owner has not answered.
    pub kinship: Option<Kinship>,
    /// Whether the later id held no memory when a checkout first took it.
    pub was_new: bool,
}

impl ProjectPair {
    pub fn answered(kinship: Kinship) -> Self {
        Self { kinship: Some(kinship), was_new: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projects {
    canonical: BTreeMap<ProjectId, ProjectId>,
    names: BTreeMap<ProjectId, String>,
    merges: Vec<(ProjectId, ProjectId)>,
}

impl Projects {
    /// `aliases` are pairs of an alias and the id that it stands for.
    pub(crate) fn new(
        aliases: &[(ProjectId, ProjectId)],
        names: BTreeMap<ProjectId, String>,
    ) -> Self {
        let is_alias: BTreeSet<_> = aliases.iter().map(|(alias, _)| alias).collect();
        // Original ids sort first, so a project keeps the id under which it began.
        let ids: BTreeSet<_> = aliases
            .iter()
            .flat_map(|(alias, target)| [alias, target])
            .map(|id| (is_alias.contains(id), id))
            .collect();
        let index: BTreeMap<_, _> = ids.iter().enumerate().map(|(at, (_, id))| (*id, at)).collect();
        let mut classes = UnionFind::new(ids.len());
        for (alias, target) in aliases {
            classes.union(index[alias], index[target]);
        }
        let mut firsts = BTreeMap::new();
        let canonical = ids
            .iter()
            .map(|&(_, id)| {
                let first = *firsts.entry(classes.find(index[id])).or_insert(id);
                (id.clone(), first.clone())
            })
            .collect();
        Self { canonical, names, merges: aliases.to_vec() }
    }

    /// Each alias, and the id that it was merged into.
    pub fn merges(&self) -> &[(ProjectId, ProjectId)] {
        &self.merges
    }

    pub fn are_one(&self, one: &ProjectId, other: &ProjectId) -> bool {
        self.canonical.get(one).unwrap_or(one) == self.canonical.get(other).unwrap_or(other)
    }

    pub fn canonical(&self, id: &ProjectId) -> ProjectId {
        self.canonical.get(id).unwrap_or(id).clone()
    }

    /// Every id of the project that `id` names.
    pub fn aliases(&self, id: &ProjectId) -> Vec<ProjectId> {
        match self.canonical.get(id) {
            None => vec![id.clone()],
            Some(project) => {
                let same = self.canonical.iter().filter(|(_, other)| *other == project);
                same.map(|(alias, _)| alias.clone()).collect()
            }
        }
    }

    /// The ids whose canonical id is not the same here as in `earlier`.
    pub fn changed_since(&self, earlier: &Self) -> Vec<ProjectId> {
        let ids: BTreeSet<_> = self.canonical.keys().chain(earlier.canonical.keys()).collect();
        ids.into_iter().filter(|id| self.canonical(id) != earlier.canonical(id)).cloned().collect()
    }

    /// The name that it was given, or else the last part of its id.
    pub fn name(&self, id: &ProjectId) -> String {
        let canonical = self.canonical(id);
        let given = self.names.get(&canonical).cloned();
        given.unwrap_or_else(|| canonical.as_str().rsplit('/').next().unwrap_or_default().into())
    }

    pub fn is_named(&self, id: &ProjectId) -> bool {
        self.names.contains_key(&self.canonical(id))
    }

    /// The scope with its project's canonical id.
    pub fn resolve(&self, scope: &Scope) -> Scope {
        scope.project().map_or_else(|| scope.clone(), |id| scope.in_project(&self.canonical(id)))
    }

    /// The scope under each id of its project: every way in which a memory may have recorded it.
    pub fn spellings(&self, scope: &Scope) -> Vec<Scope> {
        match scope.project() {
            Some(id) => self.aliases(id).iter().map(|alias| scope.in_project(alias)).collect(),
            None => vec![scope.clone()],
        }
    }
}
