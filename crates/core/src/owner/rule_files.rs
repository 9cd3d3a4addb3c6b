//! The rule files that this device keeps up to date, and which facts may stand in them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{MemoryId, ProjectId, Scope};
use vouchsafe_platform::end_of_links;
use vouchsafe_store::IndexedState;

use super::Owner;
use crate::memory::Record;
use crate::project::{Naming, RuleSources, birth, repository_at};
use crate::refusal::export::{ExportRefusal, RuleFileObstacle};
use crate::tx::Transaction;
use crate::{Error, Result};

const RULE_FILES: &str = "rule-files";
/// Under the home folder, where tools keep the rules that they read in every project.
const USER_LEVEL_FOLDERS: &str = ".claude .claude/rules .codex .gemini .qwen .copilot .cursor/rules \
    .config/opencode .config/amp .config/goose .codeium/windsurf/memories .continue/rules .roo/rules \
    .kiro/steering Documents/Cline/Rules";
/// Tools that look in every folder above a project read these in the home folder.
const USER_LEVEL_FILES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];

/// A rule file whose block is kept up to date.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRuleFile {
    /// Its real path.
    pub path: PathBuf,
    /// Whose facts it holds.
    pub project: Option<ProjectId>,
    /// The [`checkout_around`] it, when it was last in one.
    pub checkout: Option<String>,
    /// A hash of the file and of the vault's state, when the block was last found to be true.
    pub basis: i64,
    /// What this vault last had to say in it.
    #[serde(default)]
    pub written: Written,
    /// What was there before its block.
    #[serde(default)]
    pub former: Former,
    /// Why it is not up to date.
    #[serde(deserialize_with = "crate::refusal::or_default")]
    pub problem: Option<Error>,
}

/// What a rule file was before it first got a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Former {
    /// Version 0.1.0 did not note it.
    #[default]
    Unknown,
    /// It was made for the block.
    Nothing {
        /// How many folders were made with it.
        folders: usize,
    },
    /// It was the user's.
    File {
        /// Its length.
        bytes: usize,
        /// Of all of it.
        hash: i64,
    },
}

/// This vault's part of a block, as hashes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Written {
    /// The [`line_key`](super::teammates::line_key) of each fact. They stay ours if their facts go
    /// and leave no words behind, as when an import is undone.
    pub lines: Vec<u32>,
    /// The same of the whole, with its headings and labels.
    pub whole: u32,
    /// How many facts had no room.
    pub left_out: u32,
}

/// Who reads a rule file, which decides what may stand in it. Only the owner gets private facts.
enum Readers {
    /// Everyone who has the project's repository.
    Project(RuleSources),
    /// The owner's tools, in every project.
    Owner,
    /// Those, and everyone who has the repository of dotfiles that it is in.
    Dotfiles,
}

impl Readers {
    fn may_see(&self, tx: &Transaction, record: &Record) -> bool {
        match self {
            Self::Project(sources) => !record.private && sources.holds(tx, record),
            Self::Owner => true,
            Self::Dotfiles => !record.private,
        }
    }

    fn get(&self, tx: &Transaction, scope: &Scope) -> bool {
        match (self, scope) {
            (Self::Project(sources), Scope::Project { project_id }) => {
                sources.includes(tx, project_id)
            }
            (Self::Owner, Scope::GlobalUser) => true,
            (Self::Owner | Self::Dotfiles, Scope::CrossProjectWorkflow) => true,
            _ => false,
        }
    }
}

/// Whether what is at `path` may be committed. A repository of the whole home folder does not
/// count, as it tracks a few files that were picked by hand.
pub fn is_in_repository(path: &Path) -> bool {
    repository_at(path).is_some()
}

/// Tells the checkout that `path` is in from any other that is put in its place.
pub fn checkout_around(path: &Path) -> Option<String> {
    repository_at(path).map(|repository| birth(&repository.root))
}

/// Whether a tool reads the file at this real path in every project, through whatever links.
fn is_user_level(file: &Path, home: &Path) -> bool {
    let leads_to_it = |link: PathBuf| {
        let real = |end: PathBuf| {
            Some(vouchsafe_platform::real_path(end.parent()?).ok()?.join(end.file_name()?))
        };
        end_of_links(&link).ok().and_then(real).is_some_and(|real| real == file)
    };
    let holds_it = |folder: PathBuf| {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut links = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_symlink()));
        let is_its_folder =
            |path: &Path| vouchsafe_platform::real_path(path).ok().as_deref() == file.parent();
        is_its_folder(&folder)
            || links.any(|link| {
                leads_to_it(link.path()) || folder.ends_with("rules") && is_its_folder(&link.path())
            })
    };
    let in_home = USER_LEVEL_FILES.map(|name| home.join(name));
    in_home.into_iter().filter(|path| path.is_symlink()).any(leads_to_it)
        || USER_LEVEL_FOLDERS.split_whitespace().map(|folder| home.join(folder)).any(holds_it)
}

impl Transaction<'_> {
    pub(super) fn kept_rule_files(&self) -> Result<Vec<KeptRuleFile>> {
        Ok(self.local().get(RULE_FILES)?.unwrap_or_default())
    }
}

impl Owner<'_> {
    /// In the order of their paths.
    pub fn kept_rule_files(&mut self) -> Result<Vec<KeptRuleFile>> {
        self.vault.read(|tx| tx.kept_rule_files())
    }

    /// Replaces the list.
    pub fn keep_rule_files(&mut self, files: &[KeptRuleFile]) -> Result<()> {
        self.vault.write(|tx| {
            let before = tx.kept_rule_files()?;
            let seen = |file: &KeptRuleFile| KeptRuleFile {
                basis: 0,
                written: Written::default(),
                ..file.clone()
            };
            if !before.iter().map(seen).eq(files.iter().map(seen)) {
                tx.mark_changed();
            }
            Ok(tx.local().set(RULE_FILES, &files)?)
        })
    }

    /// The project whose facts the rule file at this real path gets: the one that is `named`, else
    /// the one that it was `kept` for in this checkout, else the one that it is in. None, if tools
    /// read it everywhere.
    pub fn project_of_rule_file(
        &mut self,
        file: &Path,
        named: Option<&str>,
        kept: Option<&KeptRuleFile>,
    ) -> Result<Option<ProjectId>> {
        let is_replaced = |kept: &KeptRuleFile| {
            kept.checkout.as_ref().zip(checkout_around(file)).is_some_and(|(was, is)| *was != is)
        };
        let kept = kept.filter(|kept| !is_replaced(kept)).and_then(|kept| kept.project.clone());
        let is_user_level = std::env::home_dir().is_some_and(|home| is_user_level(file, &home));
        match named {
            Some(_) if is_user_level => {
                let (path, obstacle) = (file.display().to_string(), RuleFileObstacle::UserLevel);
                Err(ExportRefusal::RuleFileLeft { path, obstacle }.into())
            }
            Some(named) => self.vault.project_named(named).map(Some),
            None if is_user_level => Ok(None),
            None if kept.is_some() => Ok(kept),
            None => self.vault.project_at(file.parent().unwrap_or(file), Naming::Incidental),
        }
    }

    /// The rule files, and the mirror's folder, that may be committed or shared and that would take
    /// this memory once it is Current.
    pub fn shared_files_of(&mut self, id: MemoryId) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for KeptRuleFile { path, project, .. } in self.kept_rule_files()? {
            files.push((self.readers_of(&path, project.as_ref())?, path));
        }
        let mirror = self.mirrored().setup()?.map(|setup| setup.folder);
        self.vault.read(|tx| {
            let memory = tx.memory(id)?;
            let displaced = tx.would_displace(&memory)?;
            let inherits = memory.heads.merged().content.private.is_none()
                && displaced.iter().any(|old| old.verdict.private);
            if memory.verdict.private || inherits {
                return Ok(Vec::new());
            }
            let record = tx.record(&memory);
            let takes_it = |(readers, _): &&(Readers, PathBuf)| {
                !matches!(readers, Readers::Owner)
                    && readers.get(tx, &record.scope)
                    && readers.may_see(tx, &record)
            };
            let files = files.iter().filter(takes_it).map(|(_, path)| path.clone());
            Ok(files.chain(mirror.clone().filter(|folder| is_in_repository(folder))).collect())
        })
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
    pub fn state_of_facts(&mut self, file: &Path, project: Option<&ProjectId>) -> Result<String> {
        let readers = self.readers_of(file, project)?;
        self.read_beside(file, |tx| {
            let mut watched = Vec::new();
            for scope in tx.index().scopes_on(IndexedState::Verified)? {
                if readers.get(tx, &scope) {
                    let rows = tx.index().doubtful_in(&scope, tx.now)?;
                    watched.extend(rows.iter().map(|row| (row.rowid, tx.state_of(row))));
                }
            }
            Ok(format!(
                "{:?}",
                (
                    tx.documents().last_change()?,
                    tx.index().next_expiry(tx.now)?,
                    watched,
                    tx.local().verified_pairs()?.len(),
                    is_in_repository(file)
                )
            ))
        })
    }

    /// The facts for a rule file, most important first, for as long as `take` wants more. Also
    /// returns how many Current facts its scopes have in all.
    pub fn visit_rule_facts(
        &mut self,
        file: &Path,
        project: Option<&ProjectId>,
        mut take: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<u32> {
        let readers = self.readers_of(file, project)?;
        self.read_beside(file, |tx| {
            let wanted = |scope: &Scope| readers.get(tx, scope);
            tx.visit_by_importance(wanted, |record| match readers.may_see(tx, &record) {
                true => take(record),
                false => ControlFlow::Continue(()),
            })?;
            let is_whole = |scope: &Scope| match &readers {
                Readers::Project(sources) => sources.is_whole(tx, scope),
                Readers::Owner | Readers::Dotfiles => true,
            };
            Ok(tx.counts(|scope| wanted(scope) && is_whole(scope))?.current)
        })
    }

    fn readers_of(&mut self, file: &Path, project: Option<&ProjectId>) -> Result<Readers> {
        Ok(match project {
            Some(project) => Readers::Project(self.vault.rule_sources(file, project)?),
            None if is_in_repository(file) => Readers::Dotfiles,
            None => Readers::Owner,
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

#[cfg(all(test, unix))]
mod tests {
    use std::fs::create_dir_all;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_file_is_user_level_through_any_link() {
        let scratch = tempfile::tempdir().unwrap();
        let root = vouchsafe_platform::real_path(&scratch).unwrap();
        let (home, dotfiles) = (root.join("home"), root.join("dotfiles"));
        for folder in [home.join(".claude/rules"), dotfiles.join("codex"), dotfiles.join("mine")] {
            create_dir_all(folder).unwrap();
        }
        for (link, target, file) in [
            (".claude/CLAUDE.md", "claude.md", "claude.md"),
            (".codex", "codex", "codex/AGENTS.md"),
            (".claude/rules/mine", "mine", "mine/style.md"),
            ("GEMINI.md", "gemini.md", "gemini.md"),
        ] {
            assert!(!is_user_level(&dotfiles.join(file), &home), "{link}");
            symlink(dotfiles.join(target), home.join(link)).unwrap();
            assert!(is_user_level(&dotfiles.join(file), &home), "{link}");
        }
        assert!(!is_user_level(&dotfiles.join("AGENTS.md"), &home));
    }
}
