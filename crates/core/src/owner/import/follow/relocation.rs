//! Writes down where facts stand now, where that is news: to another laptop, or for `applies_to`.
//! A line that merely leaves a file of a checkout writes nothing, as each worktree has its own.

use vouchsafe_crdt::{
    Action, Actor, AppliesTo, Content, Provenance, Revision, SourceLine, Standing,
};
use vouchsafe_store::{Memory, RuleRoot};

use super::Survey;
use crate::Result;
use crate::freshness::lines::Probe;
use crate::memory::Draft;
use crate::owner::Owner;
use crate::owner::import::ImportRow;
use crate::tx::Transaction;
use crate::vault::batches::Batches;

const REREAD: (Action, &Actor) = (Action::Imported, &Actor::Owner);

/// Whether it is a Candidate whose line left before anyone decided on it.
pub(in crate::owner::import) fn is_withdrawn(memory: &Memory) -> bool {
    memory.verdict.standing == Standing::Retired
        && memory.heads.principal().action == Action::Imported
}

/// Adds a line that leaves the fact's globs as they are. The next relocation gives it its own.
pub(in crate::owner::import) fn with_line(
    tx: &mut Transaction,
    memory: &Memory,
    line: &SourceLine,
) -> Result<()> {
    let line = SourceLine { globs: SourceLine::globs_of(&memory.verdict.lines), ..line.clone() };
    tx.revise(memory, REREAD, |next| {
        next.lines.push(line.clone());
        make_room(&mut next.lines);
    })
}

/// The first stays, as it says where the fact came from.
fn make_room(lines: &mut Vec<SourceLine>) {
    while lines.len() > SourceLine::MAX_PER_FACT {
        lines.remove(lines.iter().skip(1).position(|line| line.dropped).unwrap_or(0) + 1);
    }
}

impl Owner<'_> {
    pub(super) fn relocate(&mut self, survey: &Survey) -> Result<()> {
        let due = self.vault.read(|tx| {
            let mut due = Vec::new();
            for fact in &survey.facts {
                if survey.is_to_withdraw(tx, fact)? || survey.lines_now(tx, fact)?.is_some() {
                    due.push(fact.heads.id());
                }
            }
            Ok(due)
        })?;
        self.vault.write_each(Batches::of(&due), |tx, id| {
            // It may have been decided on since.
            let Some(fact) = tx.index().memory(*id)? else { return Ok(()) };
            if survey.is_to_withdraw(tx, &fact)? {
                tx.withdraw(&fact)?;
            } else if let Some(lines) = survey.lines_now(tx, &fact)? {
                tx.revise(&fact, REREAD, |next| survey.restate(next, &lines))?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

impl Survey {
    fn is_to_withdraw(&self, tx: &Transaction, fact: &Memory) -> Result<bool> {
        Ok(!self.says(fact) && tx.waits_for_nothing(fact, &self.root.name())?)
    }

    /// The lines that a fact should have, if they differ in anything that matters.
    fn lines_now(&self, tx: &Transaction, fact: &Memory) -> Result<Option<Vec<SourceLine>>> {
        let was = &fact.verdict.lines;
        if fact.verdict.standing.has_ended() || fact.verdict.in_conflict() {
            return Ok(None);
        }
        let (mut lines, mut elsewhere, mut stays) = (was.clone(), Vec::new(), false);
        let is_said = self.says(fact);
        for line in &mut lines {
            if !tx.is_judged_in(line, &self.root)? {
                continue;
            }
            let places = self.said.get(&line.mark).into_iter().flatten();
            let found = Vec::from_iter(places.filter_map(|(path, at)| self.line(path, *at)));
            // A file may have come into git, or out of it, or be included by another.
            let is_it = |other: &&SourceLine| {
                (&other.path, &other.included_by) == (&line.path, &line.included_by)
                    && other.only_in.is_some() == line.only_in.is_some()
            };
            match found.iter().find(is_it) {
                Some(now) => (line.globs, line.dropped, stays) = (now.globs.clone(), false, true),
                None if self.is_unread(&line.path) => {}
                None if !is_said && self.outgrown(tx, fact, line)?.is_some() => {
                    line.dropped = false
                }
                None => line.dropped |= is_said || line.only_in.is_some(),
            }
            elsewhere.extend(found);
        }
        for line in elsewhere {
            let is_known = |known: &SourceLine| {
                known.is_same(&SourceLine { project: known.project.clone(), ..line.clone() })
            };
            if (!stays || self.followed.contains(&line.path)) && !lines.iter().any(is_known) {
                lines.push(line);
            }
        }
        let of_local = |lines: &[SourceLine]| {
            Vec::from_iter(lines.iter().map(|line| line.only_in.is_some() && line.dropped))
        };
        let is_news = lines.len() != was.len()
            || of_local(&lines) != of_local(was)
            || is_said && SourceLine::globs_of(&lines) != SourceLine::globs_of(was);
        // A rule that is in very many files gains nothing by another.
        let is_full = stays && lines.len() > SourceLine::MAX_PER_FACT;
        make_room(&mut lines);
        Ok((is_news && !is_full).then_some(lines))
    }

    fn is_unread(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.probe == Probe::Unreadable)
    }

    /// Gives a revision these lines, and with them its globs and source, unless the owner set those.
    fn restate(&self, next: &mut Revision, lines: &[SourceLine]) {
        let was = std::mem::replace(&mut next.lines, lines.to_vec());
        let row_of = |line: &SourceLine| -> Option<&ImportRow> {
            let (_, at) = self.said.get(&line.mark)?.iter().find(|(path, _)| *path == line.path)?;
            self.files.get(&line.path)?.rows.get(*at)
        };
        let standing = || lines.iter().filter(|line| !line.dropped);
        let Some(first) = standing().find_map(row_of) else { return };
        let mut draft = Draft::of(&next.content.fact);

        let Content { applies_to, ask_first, provenance, .. } = &next.content;
        let mut globs = SourceLine::globs_of(lines);
        if globs.len() > AppliesTo::MAX_ENTRIES {
            globs.clear();
        }
        let is_ours =
            applies_to.paths == SourceLine::globs_of(&was) || was.iter().all(|it| it.dropped);
        if is_ours && globs != applies_to.paths && !ask_first {
            // A topic repeats its file's globs, and must not claim fewer than hold.
            let widest = standing().filter(|line| line.globs.len() == globs.len()).find_map(row_of);
            let topics = standing().filter_map(|line| row_of(line)?.draft.topic.clone());
            draft.topic = Some(match widest {
                Some(row) => row.draft.topic.clone().unwrap_or_default(),
                None if globs.is_empty() => String::new(),
                None => crate::one_line(
                    &Vec::from_iter(topics).join("; "),
                    Content::MAX_TOPIC_BYTES / 4,
                ),
            });
            draft.applies_to = Some(AppliesTo { paths: globs, ..applies_to.clone() });
        }
        if lines[0].dropped {
            let source_ref =
                first.draft.source_provenance.as_ref().and_then(|it| it.source_ref.clone());
            draft.source_provenance = Some(Provenance { source_ref, ..provenance.clone() });
        }
        if let Ok(content) = draft.applied_to(next.content.clone()) {
            next.content = content;
        }
    }
}

impl Transaction<'_> {
    /// Whether it is a Candidate that came from `folder`, and that no file on this device says.
    fn waits_for_nothing(&self, fact: &Memory, folder: &str) -> Result<bool> {
        Ok(fact.verdict.standing == Standing::Candidate
            && !fact.verdict.in_conflict()
            && !fact.verdict.lines.is_empty()
            && self.local().watched_in(fact.heads.id())?.is_some_and(|it| it == folder)
            && self.root_that_says(&fact.verdict.lines)?.is_none())
    }

    fn withdraw(&mut self, fact: &Memory) -> Result<()> {
        self.revise(fact, REREAD, |next| {
            (next.standing, next.supersedes) = (Standing::Retired, None);
            next.lines.iter_mut().for_each(|line| line.dropped = true);
        })
    }

    /// For a root that has gone, or that nothing follows. Its key stays for as long as a fact names it.
    pub(super) fn stop_following(&mut self, root: &RuleRoot) -> Result<()> {
        let mut is_named = false;
        for place in self.index().followed_places()? {
            for fact in self.index().followers(&place)? {
                is_named |=
                    fact.verdict.lines.iter().any(|it| it.only_in.as_ref() == Some(&root.key));
                if self.waits_for_nothing(&fact, &root.folder)? {
                    self.withdraw(&fact)?;
                }
            }
        }
        self.mark_changed();
        self.local().remove_rule_root(&root.folder)?;
        if is_named {
            self.local().put_rule_root(&RuleRoot { basis: None, ..root.clone() })?;
        }
        Ok(())
    }
}
