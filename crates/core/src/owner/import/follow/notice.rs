//! Proposes the lines that are new in the files that are followed.

use std::collections::BTreeSet;

use vouchsafe_crdt::{Digest, ProjectId};
use vouchsafe_store::{FileMarks, FileSeen, RuleRoot};

use super::is_withdrawn;
use super::roots::basis_of;
use super::survey::{File, Survey};
use crate::Result;
use crate::freshness::lines::{Probe, Root};
use crate::owner::Owner;
use crate::owner::import::ImportOptions;
use crate::tx::Transaction;

/// Stands for the marks of a file that has gone, so that it is not taken for new if it comes back.
const WAS_THERE: Digest = Digest([0; 16]);

impl Owner<'_> {
    /// Looks at every file that is followed. A line that is new or changed becomes a Candidate, and
    /// one that has moved is found again. It costs little if nothing has changed.
    pub fn notice_lines(&mut self) -> Result<()> {
        self.tie_imported_facts()?;
        let changes = self.vault.changed_roots(true)?;
        for root in changes.roots {
            self.notice_in(root)?;
        }
        for root in changes.ended {
            self.vault.write(|tx| tx.stop_following(&root))?;
        }
        Ok(())
    }

    pub(in crate::owner::import) fn notice_in(&mut self, root: Root) -> Result<()> {
        let key = self.vault.write(|tx| tx.follow(&root))?;
        let (survey, is_first) = self.vault.read(|tx| {
            Ok((
                Survey::of(tx, root.clone(), key.clone(), false)?,
                tx.baseline_of(&root)?.is_none(),
            ))
        })?;
        let options = ImportOptions::default();
        // The lines of blocks come last, since a file's own text has the better claim to a fact.
        for in_block in [false, true] {
            for (path, file) in &survey.files {
                let is_wanted = |at: &usize| {
                    file.rows[*at].in_block == in_block
                        && survey.is_fresh(path, file, *at)
                        && !survey.is_held(file.said.marks[*at])
                        && (in_block || survey.is_followed(path, file, is_first))
                };
                let fresh = Vec::from_iter((0..file.rows.len()).filter(is_wanted));
                if fresh.is_empty() {
                    continue;
                }
                let project = self.vault.read(|tx| survey.project_of(tx, path, in_block))?;
                let mut import = self.begin_import("", &options)?;
                (import.given, import.is_asked_for) = (project, false);
                for at in fresh {
                    let mut placed = survey.placed(path, at);
                    placed.iter_mut().for_each(|placed| placed.line.noticed = true);
                    import.add_placed(file.rows[at].clone(), placed)?;
                }
                import.settle()?;
            }
        }
        self.relocate(&survey)?;
        self.vault.write(|tx| survey.remember(tx))
    }
}

impl Survey {
    /// Whether a row was not in its file when changes were last noticed. What was there, and is in
    /// no fact, was left out or undone. A block's lines are anyone's, so each is looked at.
    pub(super) fn is_fresh(&self, path: &str, file: &File, at: usize) -> bool {
        let mark = file.said.marks[at];
        if file.rows[at].in_block {
            return self.kept.contains(path) || self.followed.contains(path);
        }
        self.holders.get(&mark).is_some_and(|at| is_withdrawn(&self.facts[*at]))
            || file.before.as_ref().is_none_or(|before| !before.marks.contains(&mark))
    }

    /// Whether a fact that has not ended follows these words.
    pub(super) fn is_held(&self, mark: Digest) -> bool {
        self.holders.get(&mark).is_some_and(|at| !self.facts[*at].verdict.standing.has_ended())
    }

    /// A file that was there, and that the owner did not import, stays theirs to import. One that
    /// has only now come to say anything is followed with the rest.
    fn is_followed(&self, path: &str, file: &File, is_first: bool) -> bool {
        let entry = file.included_by.as_deref().unwrap_or(path);
        let said_nothing = |file: &File| file.before.as_ref().is_none_or(|it| it.marks.is_empty());
        self.followed.contains(path)
            || self.followed.contains(entry)
            || !is_first
                && !self.followed.is_empty()
                && said_nothing(file)
                && self.files.get(entry).is_some_and(said_nothing)
    }

    /// The project of the file's other facts, or of its block, if that is not the checkout's own.
    fn project_of(
        &self,
        tx: &Transaction,
        path: &str,
        in_block: bool,
    ) -> Result<Option<ProjectId>> {
        let of_facts = |in_file: bool| {
            let facts = self
                .facts
                .iter()
                .filter(|fact| !in_file || fact.verdict.lines.iter().any(|line| line.path == path));
            BTreeSet::from_iter(
                facts.map(|it| it.heads.principal().content.scope.project().cloned()),
            )
        };
        let mut projects = of_facts(true);
        if in_block && self.kept.contains(path) {
            let real =
                self.root.file(path).and_then(|file| vouchsafe_platform::real_path(file).ok());
            let kept = tx.kept_rule_files()?.into_iter().find(|it| Some(&it.path) == real.as_ref());
            projects = kept.map(|kept| kept.project).into_iter().collect();
        } else if projects.is_empty() {
            projects = of_facts(false);
        }
        let shared = projects.pop_first().filter(|_| projects.is_empty()).flatten();
        Ok(shared.filter(|project| !tx.is_root_of(&self.root, project)))
    }

    fn remember(&self, tx: &mut Transaction) -> Result<()> {
        let folder = self.root.name();
        let seen = tx.local().files_seen(&folder)?.into_iter().map(|it| (it.path, it.hash));
        let was = BTreeSet::from_iter(seen);
        tx.local().clear_readings(&folder)?;
        for (path, file) in &self.files {
            let (hash, stamp) = file.probe.known();
            let was_there = file.before.as_ref().is_some_and(|before| !before.marks.is_empty());
            let gone = FileMarks { marks: vec![WAS_THERE], includes: Vec::new() };
            let said = match file.probe {
                Probe::Absent if was_there => &gone,
                _ => &file.said,
            };
            let seen =
                FileSeen { path: path.clone(), is_entry: file.included_by.is_none(), hash, stamp };
            tx.local().put_reading(&folder, &seen, said)?;
        }
        // The window has other facts to show, and the service other files to watch.
        if !was.into_iter().eq(self.files.iter().map(|(path, it)| (path.clone(), it.probe.hash())))
        {
            tx.mark_changed();
        }
        Ok(tx.local().put_rule_root(&RuleRoot {
            folder: folder.into(),
            key: self.key.clone(),
            is_worktree: self.root.project().is_some(),
            basis: Some(basis_of(&self.kept)),
        })?)
    }
}
