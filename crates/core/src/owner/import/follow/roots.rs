//! Which roots this device follows, and which of them have changed since they were last read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use vouchsafe_crdt::ProjectId;
use vouchsafe_store::{FileSeen, Memory, RuleRoot};

use crate::freshness::lines::{Depth, Probe, Root, reader};
use crate::owner::Owner;
use crate::owner::rule_files::KeptRuleFile;
use crate::tx::Transaction;
use crate::{Result, Vault};

/// What a look at the roots found.
#[derive(Default)]
pub(super) struct Changes {
    /// Those to read again, or for the first time.
    pub roots: Vec<Root>,
    /// Those that have gone, or that nothing follows any more.
    pub ended: Vec<RuleRoot>,
    /// Files that are as they were read, and now have a stamp that shows it.
    restamped: Vec<(String, FileSeen)>,
}

impl Transaction<'_> {
    /// The facts with a line that `root`, whose key is `key`, may judge.
    pub(super) fn followers_of(&self, root: &Root, key: &str) -> Result<Vec<Memory>> {
        let (mut facts, mut met) = (Vec::new(), BTreeSet::new());
        for place in self.index().followed_places()? {
            if self.is_place_of(&place, root, key) {
                let followers = self.index().followers(&place)?.into_iter();
                facts.extend(followers.filter(|fact| met.insert(fact.heads.id())));
            }
        }
        Ok(facts)
    }

    fn is_place_of(&self, place: &str, root: &Root, key: &str) -> bool {
        place == key || self.is_root_of(root, &ProjectId::new(place))
    }

    pub(super) fn kept_in(&self, root: &Root) -> Result<BTreeSet<String>> {
        self.those_in(root, &self.kept_rule_files()?)
    }

    fn those_in(&self, root: &Root, files: &[KeptRuleFile]) -> Result<BTreeSet<String>> {
        let real = vouchsafe_platform::real_path(root.folder()).unwrap_or_default();
        let mut kept = BTreeSet::new();
        for file in files.iter().filter(|file| file.path.starts_with(&real)) {
            let around =
                self.root_around(&file.path)?.filter(|(it, _)| it.folder() == root.folder());
            kept.extend(around.and_then(|(_, file)| root.path_of(&file)));
        }
        Ok(kept)
    }

    /// The folder whose last readings tell what is new in `root`: its own, or for a new worktree
    /// those of another.
    pub(super) fn baseline_of(&self, root: &Root) -> Result<Option<String>> {
        let read =
            Vec::from_iter(self.local().rule_roots()?.into_iter().filter(|it| it.basis.is_some()));
        if read.iter().any(|known| known.folder == root.name()) {
            return Ok(Some(root.name().into()));
        }
        let Some(project) = root.project() else { return Ok(None) };
        for known in read {
            if self.root_at(&known)?.is_some_and(|other| self.is_root_of(&other, project)) {
                return Ok(Some(known.folder));
            }
        }
        Ok(None)
    }

    pub(in crate::owner::import) fn key_of(&self, root: &Root) -> Result<Option<String>> {
        Ok(self
            .local()
            .rule_roots()?
            .into_iter()
            .find(|it| it.folder == root.name())
            .map(|it| it.key))
    }

    /// Has `root` followed from now on, and returns its key.
    pub(in crate::owner::import) fn follow(&mut self, root: &Root) -> Result<String> {
        if let Some(key) = self.key_of(root)? {
            return Ok(key);
        }
        let key =
            blake3::Hasher::new().update(&self.salt()?.0).update(root.name().as_bytes()).finalize();
        let (key, is_worktree) = (key.to_hex()[..16].to_owned(), root.project().is_some());
        let known = RuleRoot { folder: root.name().into(), key, is_worktree, basis: None };
        self.local().put_rule_root(&known)?;
        self.mark_changed();
        Ok(known.key)
    }

    /// With `everywhere`, it looks at every root. Otherwise it leaves out the worktrees that this
    /// process does not work in.
    pub(super) fn changes(&self, everywhere: bool) -> Result<Changes> {
        let (mut changes, places) = (Changes::default(), self.index().followed_places()?);
        let (known, kept) = (self.local().rule_roots()?, self.kept_rule_files()?);
        if reader().is_none() || places.is_empty() && known.is_empty() && kept.is_empty() {
            return Ok(changes);
        }
        let is_followed =
            |root: &Root, key: &str| places.iter().any(|it| self.is_place_of(it, root, key));
        let mut own = self.own_roots()?;
        let mut present = Vec::new();
        for known in &known {
            if !everywhere && known.is_worktree && !own.iter().any(|it| it.name() == known.folder) {
                continue;
            }
            let Some(root) = self.root_at(known)? else {
                changes.ended.extend(known.basis.map(|_| known.clone()));
                continue;
            };
            let (kept, is_followed) =
                (self.those_in(&root, &kept)?, is_followed(&root, &known.key));
            // One that has yet to be read may be that of an import which is under way.
            if !is_followed && kept.is_empty() {
                changes.ended.extend(known.basis.map(|_| known.clone()));
            } else if known.basis != Some(basis_of(&kept))
                || self.has_changed(&root, is_followed, &mut changes)?
            {
                changes.roots.push(root.clone());
            }
            present.push(root);
        }

        own.retain(|root| is_followed(root, ""));
        if everywhere {
            for file in kept {
                own.extend(self.root_around(&file.path)?.map(|(root, _)| root));
            }
            for project in places.iter().map(ProjectId::new) {
                if !present.iter().chain(&own).any(|root| self.is_root_of(root, &project)) {
                    own.extend(self.checkout_roots(&project)?.into_iter().next());
                }
            }
        }
        for root in own {
            if !present.iter().any(|other| other.folder() == root.folder()) {
                changes.roots.push(root.clone());
                present.push(root);
            }
        }
        Ok(changes)
    }

    fn has_changed(&self, root: &Root, finds_new: bool, changes: &mut Changes) -> Result<bool> {
        let files = self.local().files_seen(&root.name())?;
        for seen in &files {
            match Probe::of(root, &seen.path, seen.is_entry, (seen.hash, seen.stamp)) {
                Probe::Unreadable => {}
                probe if probe.hash() != seen.hash => return Ok(true),
                Probe::There { stamp: Some(stamp), .. } if seen.stamp != Some(stamp) => {
                    let seen = FileSeen { stamp: Some(stamp), ..seen.clone() };
                    changes.restamped.push((root.name().into(), seen));
                }
                _ => {}
            }
        }
        let is_new = |path: &String| !files.iter().any(|seen| seen.path == *path);
        Ok(finds_new && root.find(Depth::Usual).iter().any(is_new))
    }
}

pub(super) fn basis_of(kept: &BTreeSet<String>) -> i64 {
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(format!("{kept:?}").as_bytes()).finalize_xof().fill(&mut bytes);
    i64::from_le_bytes(bytes)
}

impl Vault {
    pub(super) fn changed_roots(&mut self, everywhere: bool) -> Result<Changes> {
        let changes = self.read(|tx| tx.changes(everywhere))?;
        if !changes.restamped.is_empty() {
            // If the vault is busy, the next look hashes them again.
            let mut restamp = changes.restamped.iter();
            let restamp = |tx: &mut Transaction| {
                Ok(restamp
                    .try_for_each(|(folder, seen)| tx.local().restamp_reading(folder, seen))?)
            };
            self.note(restamp).ok();
        }
        Ok(changes)
    }

    /// Whether any fact follows a file, or may be tied to one.
    pub fn follows_files(&mut self) -> Result<bool> {
        Ok(self.read(|tx| Ok(!tx.index().followed_places()?.is_empty()))?
            || self.has_facts_to_tie()?)
    }

    /// Whether a followed file has changed, here or in the home folder, so that another process
    /// should notice it. That one is told of this one's worktree. Cheap enough for a hook.
    pub fn has_unnoticed_lines(&mut self) -> Result<bool> {
        let roots = self.changed_roots(false)?.roots;
        if !roots.is_empty() {
            self.note(|tx| {
                tx.mark_changed();
                roots.iter().try_for_each(|root| tx.follow(root).map(drop))
            })?;
        }
        Ok(!roots.is_empty() || self.has_facts_to_tie()?)
    }
}

impl Owner<'_> {
    /// The files and folders at which a change calls for [`Owner::notice_lines`].
    pub fn followed_paths(&mut self) -> Result<BTreeSet<PathBuf>> {
        self.vault.read(|tx| {
            let mut paths = BTreeSet::new();
            for known in tx.local().rule_roots()?.iter().filter(|it| it.basis.is_some()) {
                let Some(root) = tx.root_at(known)? else { continue };
                for seen in tx.local().files_seen(&known.folder)? {
                    let Some(file) = root.file(&seen.path) else { continue };
                    // New rules and memories come as files beside these.
                    let is_theirs =
                        |it: &&std::path::Path| it.ends_with("rules") || it.ends_with("memory");
                    paths.extend(file.parent().filter(is_theirs).map(PathBuf::from));
                    paths.extend(vouchsafe_platform::real_path(&file).into_iter().chain([file]));
                }
            }
            Ok(paths)
        })
    }
}
