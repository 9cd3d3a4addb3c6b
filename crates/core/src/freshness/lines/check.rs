//! Whether a fact's files still say it, for the worktree that is asking.

use std::path::PathBuf;

use vouchsafe_crdt::{MemoryId, SourceLine};
use vouchsafe_store::Memory;

use super::{List, Root, reader};
use crate::Result;
use crate::freshness::SourceState;
use crate::memory::Record;
use crate::tx::Transaction;

/// Who says whether a line stands.
enum Judge {
    Here(Root),
    /// The laptop that has the file, by what it last wrote.
    Elsewhere,
    /// Nobody, as this device does not have the project.
    Nobody,
}

impl Transaction<'_> {
    /// One file that says it is enough. A fact without lines is the same as ever.
    pub(in crate::freshness) fn state_of_lines(
        &self,
        id: MemoryId,
        lines: &[SourceLine],
    ) -> Result<SourceState> {
        self.state_by(id, lines, |root, line| match self.says(root, line)? {
            Some(false) => Ok(Some(self.is_in_longer_list(id, root, line)?)),
            known => Ok(known),
        })
    }

    /// The same, where a list that has grown counts as another.
    pub(super) fn state_of_exact_lines(
        &self,
        id: MemoryId,
        lines: &[SourceLine],
    ) -> Result<SourceState> {
        self.state_by(id, lines, |root, line| self.says(root, line))
    }

    fn state_by(
        &self,
        id: MemoryId,
        lines: &[SourceLine],
        says: impl Fn(&Root, &SourceLine) -> Result<Option<bool>>,
    ) -> Result<SourceState> {
        let mut state = if lines.is_empty() { SourceState::Same } else { SourceState::LineGone };
        for line in lines {
            let is_said = match self.judge_of(id, line)? {
                Judge::Here(root) => says(&root, line)?,
                Judge::Elsewhere if self.has_own_copy(line, lines)? => Some(false),
                Judge::Elsewhere => Some(!line.dropped),
                Judge::Nobody => None,
            };
            match is_said {
                Some(true) => return Ok(SourceState::Same),
                Some(false) => {}
                None => state = SourceState::Unchecked,
            }
        }
        Ok(state)
    }

    fn judge_of(&self, id: MemoryId, line: &SourceLine) -> Result<Judge> {
        if reader().is_none() {
            return Ok(Judge::Nobody);
        }
        let in_project = || -> Result<_> {
            let found = line.project.as_ref().map(|project| self.worktree_of(project, Some(id)));
            Ok(found.transpose()?.flatten().map(Root::Worktree))
        };
        let Some(key) = &line.only_in else {
            return Ok(in_project()?.map_or(Judge::Nobody, Judge::Here));
        };
        let roots = self.rule_roots()?;
        let Some(known) = roots.iter().find(|known| known.key == *key) else {
            return Ok(Judge::Elsewhere);
        };
        Ok(match self.root_at(known)? {
            Some(root) => Judge::Here(root),
            None => in_project()?.map_or(Judge::Elsewhere, Judge::Here),
        })
    }

    /// Whether this device imported a file of the same path, and so goes by its own.
    fn has_own_copy(&self, theirs: &SourceLine, lines: &[SourceLine]) -> Result<bool> {
        let roots = self.rule_roots()?;
        Ok(lines.iter().any(|line| {
            (&line.project, &line.path) == (&theirs.project, &theirs.path)
                && line.only_in != theirs.only_in
                && roots.iter().any(|root| Some(&root.key) == line.only_in.as_ref())
        }))
    }

    /// Whether the line is in its file, or has moved to another of `root`. Nothing, if that is unknown.
    pub(crate) fn says(&self, root: &Root, line: &SourceLine) -> Result<Option<bool>> {
        let reached = self.reached_from(root, line.entry())?;
        if reached.iter().any(|file| file.marks.contains(&line.mark)) {
            return Ok(Some(true));
        }
        let Some(own) = reached.iter().find(|file| file.path == line.path).or(reached.first())
        else {
            return Ok(Some(false));
        };
        if own.is_unknown {
            return Ok(None);
        }
        Ok(Some(self.all_reached(root, own)?.iter().any(|file| file.marks.contains(&line.mark))))
    }

    /// Whether the line's own file has all of its list, among more bullets.
    fn is_in_longer_list(&self, id: MemoryId, root: &Root, line: &SourceLine) -> Result<bool> {
        let Some(memory) = self.index().memory(id)? else { return Ok(false) };
        let Some(earlier) = self.list_behind(&memory, line)? else { return Ok(false) };
        let reached = self.reached_from(root, line.entry())?;
        let own = reached.iter().find(|file| file.path == line.path);
        let lists = own.map_or(&[][..], |file| file.lists(root, line.included_by.is_none()));
        Ok(lists.iter().any(|list| list.has_all_of(&earlier)))
    }

    /// The list that a line stands for, as its file had it. The owner may have reworded it since.
    pub(crate) fn list_behind(&self, memory: &Memory, line: &SourceLine) -> Result<Option<List>> {
        let is_its = |words: &&str| SourceLine::mark_of(words, false) == line.mark;
        let words = memory.heads.principal().content.fact.as_str();
        if is_its(&words) {
            return Ok(List::of(words));
        } else if line.in_block {
            return Ok(None);
        }
        let document = self.memory_document(memory.heads.id())?;
        Ok(document
            .revisions()
            .into_iter()
            .map(|it| it.content.fact.as_str())
            .find(is_its)
            .and_then(List::of))
    }

    /// The files that say a fact now, for the worktree that is asking.
    pub(crate) fn rule_files_of(&self, record: &Record) -> Vec<PathBuf> {
        let of_line = |line: &SourceLine| {
            let Ok(Judge::Here(root)) = self.judge_of(record.memory_id, line) else { return None };
            let reached = self.reached_from(&root, line.entry()).ok()?;
            match reached.iter().find(|file| file.marks.contains(&line.mark)) {
                Some(file) => root.file(&file.path),
                None if self.is_in_longer_list(record.memory_id, &root, line).ok()? => {
                    root.file(&line.path)
                }
                None => None,
            }
        };
        let memory = (!record.said_in.is_empty()).then(|| self.memory(record.memory_id).ok());
        let lines = memory.flatten().map(|memory| memory.verdict.lines).unwrap_or_default();
        lines.iter().filter_map(of_line).collect()
    }
}
