//! The rule files that this device keeps up to date, and which facts may stand in them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
pub use vouchsafe_crdt::privacy::{PRIVATE_IMPORT, is_private_file_name};
use vouchsafe_crdt::{ProjectId, Scope};

use super::Owner;
use crate::memory::{Record, State};
use crate::project::Naming;
use crate::tx::Transaction;
use crate::{Error, Result};

const RULE_FILES: &str = "rule-files";

/// A rule file whose block is kept up to date.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRuleFile {
    /// Its real path.
    pub path: PathBuf,
    /// Whose facts it holds.
    pub project: Option<ProjectId>,
    /// A hash of the file and of the vault's state, when the block was last found to be true.
    pub basis: i64,
    /// Why it is not up to date.
    #[serde(deserialize_with = "super::mirror::or_default")]
    pub problem: Option<Error>,
}

impl Owner<'_> {
    /// In the order of their paths.
    pub fn kept_rule_files(&mut self) -> Result<Vec<KeptRuleFile>> {
        self.vault.read(|tx| Ok(tx.local().get(RULE_FILES)?.unwrap_or_default()))
    }

    /// Replaces the list.
    pub fn keep_rule_files(&mut self, files: &[KeptRuleFile]) -> Result<()> {
        self.vault.write(|tx| {
            let before: Vec<KeptRuleFile> = tx.local().get(RULE_FILES)?.unwrap_or_default();
            let seen = |file: &KeptRuleFile| KeptRuleFile { basis: 0, ..file.clone() };
            if !before.iter().map(seen).eq(files.iter().map(seen)) {
                tx.mark_changed();
            }
            Ok(tx.local().set(RULE_FILES, &files)?)
        })
    }

    /// The project that is `named`, else that of the folder which `file` is in.
    pub fn project_of_rule_file(
        &mut self,
        file: &Path,
        named: Option<&str>,
    ) -> Result<Option<ProjectId>> {
        match named {
            Some(named) => self.vault.project_named(named).map(Some),
            None => self.vault.project_at(file.parent().unwrap_or(file), Naming::Incidental),
        }
    }

    /// The folders that this device has known as a project.
    pub fn folders_of_project(&mut self, project: &ProjectId) -> Result<Vec<PathBuf>> {
        self.vault.read(|tx| {
            let mut folders = Vec::new();
            for alias in tx.projects().aliases(project) {
                folders.extend(tx.local().checkouts_of(&alias)?.into_iter().map(PathBuf::from));
            }
            Ok(folders)
        })
    }

    /// Differs whenever other facts may be Current for this rule file.
    pub fn state_of_facts(&mut self, file: &Path) -> Result<String> {
        self.read_beside(file, |tx| {
            let watched = tx
                .index()
                .watched()?
                .into_iter()
                .map(|watched| Ok(tx.record_of(watched.id)?.state()));
            let watched: Vec<State> = watched.collect::<Result<_>>()?;
            Ok(format!(
                "{:?}",
                (tx.documents().last_change()?, tx.index().next_expiry(tx.now)?, watched)
            ))
        })
    }

    /// The facts for a rule file, most important first, for as long as `take` wants more. Also
    /// returns how many Current facts its scopes have in all.
    ///
    /// A project's file is often committed, so it gets that project's facts alone, and of those
    /// none that is private.
    pub fn visit_rule_facts(
        &mut self,
        file: &Path,
        project: Option<&ProjectId>,
        mut take: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<u32> {
        let sources = project.map(|id| self.vault.rule_sources(file, id)).transpose()?;
        self.read_beside(file, |tx| {
            let wanted = |scope: &Scope| match (scope, &sources) {
                (Scope::Project { project_id }, Some(sources)) => sources.includes(tx, project_id),
                (Scope::GlobalUser | Scope::CrossProjectWorkflow, None) => true,
                _ => false,
            };
            tx.visit_by_importance(wanted, |record| match &sources {
                Some(sources) if record.private || !sources.holds(tx, &record) => {
                    ControlFlow::Continue(())
                }
                _ => take(record),
            })?;
            let is_whole = |scope: &Scope| sources.as_ref().is_none_or(|it| it.is_whole(tx, scope));
            Ok(tx.counts(|scope| wanted(scope) && is_whole(scope))?.current)
        })
    }

    /// Reads with watched files as they are in the worktree that `file` is in.
    fn read_beside<T>(
        &mut self,
        file: &Path,
        work: impl FnMut(&Transaction) -> Result<T>,
    ) -> Result<T> {
        let earlier = self.vault.sources.named.replace(file.parent().unwrap_or(file).into());
        let outcome = self.vault.read(work);
        self.vault.sources.named = earlier;
        outcome
    }
}
