//! An exported summary stays out where the vault makes its own. A copy would show twice, and would
//! keep the words of an episode that is forgotten later.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use vouchsafe_crdt::{DAY, JournalKind, Millis, ProjectId, Scope};

use super::fate::{Checked, Kind};
use crate::background::consolidation::Calendar;
use crate::tx::Transaction;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Summaries {
    /// They wait for the end of the import, since their episodes may follow them.
    pub held: Vec<Checked>,
    /// Each week and project of which the import has an episode.
    weeks: BTreeSet<(Millis, Option<ProjectId>)>,
}

impl Summaries {
    pub fn note(&mut self, row: &Checked) {
        if let Kind::Journal { kind: JournalKind::Episode, at } = row.kind {
            let week = Calendar::local().week(at).moment();
            self.weeks.insert((week, row.content.scope.project().cloned()));
        }
    }

    pub fn is_made_here(&self, tx: &Transaction, summary: &Checked) -> Result<bool> {
        let Kind::Journal { at: week, .. } = summary.kind else { return Ok(false) };
        let project_of = |scope: &Scope| tx.projects().resolve(scope).project().cloned();
        let project = project_of(&summary.content.scope);
        if self.weeks.contains(&(week, project.clone())) {
            return Ok(true);
        }
        let (calendar, mut is_made) = (Calendar::local(), false);
        // A day more on each side, for the time zone.
        tx.index().visit_journal(week - DAY..week + 8 * DAY, |row, scope| {
            if project_of(&scope) == project {
                let memory = tx.index().memory_at(row)?;
                let content = &memory.heads.principal().content;
                is_made = content.journal.is_some_and(|entry| match entry.kind {
                    JournalKind::Episode => calendar.week(entry.at).moment() == week,
                    JournalKind::Summary => entry.at == week && content.basis.is_some(),
                });
            }
            Ok::<_, Error>(if is_made { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(is_made)
    }
}
