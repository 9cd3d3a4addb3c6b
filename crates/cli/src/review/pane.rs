//! The details of what a key would decide on, and the choices that it has.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::RecordId;
use vouchsafe_core::memory::{Record, StaleReason, State};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::review::{Group, GroupKind, Waiting};
use vouchsafe_core::project::ProjectRow;
use vouchsafe_core::related::Relation;

use super::change::Change;
use super::choices::{self, Choice};
use super::details::{self, heading};
use super::dialog::Step;
use super::inbox::{Inbox, Row, View};
use super::text::{DANGER, MUTED, PLAIN, STRONG, Text, WARNING};
use crate::words::counted;

const MOST_EPISODES: usize = 5;

#[derive(Default)]
pub struct Pane {
    pub texts: Vec<Text>,
    pub choices: Vec<Choice>,
    /// Every revision that a decision would rest on.
    pub shown: Vec<RecordId>,
}

impl Pane {
    pub fn of(inbox: &Inbox, owner: &mut Owner) -> Result<Self> {
        let (ticked, projects) = (inbox.ticked(), &inbox.overview.projects);
        let mut pane = match inbox.current() {
            row if !ticked.is_empty() => Self::of_selection(&ticked, row, projects),
            Some(Row::Item(_, item)) if item.record.state() == State::Conflict => Self {
                texts: details::conflict(item),
                choices: choices::on_conflict(item),
                shown: revisions([item]),
            },
            Some(Row::Item(_, item)) => Self::of_item(owner, item, projects)?,
            Some(Row::Closed(group)) if group.is_one_item => Self::of_file(owner, group, projects)?,
            Some(Row::Pair(pair)) => {
                let meanwhile = match pair.relation {
                    Relation::Updates => "Until you choose, agents get the newer first.",
                    _ => "These seem to say the same. Until you choose, agents get both.",
                };
                let mut texts = vec![Text::new("The older fact, and the newer", STRONG)];
                texts.extend(Text::compared(&pair.older.fact, &pair.newer.fact));
                texts.extend([Text::default(), Text::new(meanwhile, MUTED)]);
                texts.extend(details::properties(&pair.newer));
                let shown = vec![pair.older.record_id, pair.newer.record_id];
                Self { texts, choices: choices::on_pair(pair), shown }
            }
            Some(Row::Question(question)) => {
                let mut texts = vec![Text::new(&question.title, STRONG)];
                texts.extend(question.lines.iter().map(|line| Text::new(line, PLAIN)));
                Self { texts, choices: question.choices.clone(), shown: Vec::new() }
            }
            Some(_) => Self::saying("Open this group to review what is in it."),
            None => Self::saying(match inbox.view {
                View::Waiting => {
                    "Nothing to review. Proposals, imports, stale facts and conflicts wait here."
                }
                View::Pairs => "No facts seem to disagree.",
                View::Expiring => "Nothing runs out in the next two weeks.",
            }),
        };
        if matches!(inbox.current(), Some(Row::Closed(_))) {
            pane.choices.insert(pane.choices.len().min(1), Choice::new('o', "Open", Step::Open));
        }
        Ok(pane)
    }

    pub fn saying(text: &str) -> Self {
        Self { texts: vec![Text::new(text, MUTED)], ..Self::default() }
    }

    fn of_item(owner: &mut Owner, item: &Waiting, projects: &[ProjectRow]) -> Result<Self> {
        let (record, id) = (&item.record, item.record.memory_id);
        let appraisal = owner.appraise(id)?;
        let mut choices = choices::on_item(item, &appraisal, projects);
        let mut texts = details::item(item);
        if record.stale_reason == Some(StaleReason::TieGone)
            && let Some(renamed) = owner.renamed(id)?
        {
            let names =
                renamed.names.iter().map(|it| format!("{} seems to be {} now.", it.was, it.is));
            texts.extend(names.map(|line| Text::new(line, WARNING)));
            if let Some(fact) = renamed.fact.filter(|_| record.stale_in.is_none()) {
                texts.extend(Text::compared(&record.fact, &fact));
                let correct = Step::Make(Change::Edit(item.target(), fact));
                choices.insert(0, Choice::new('1', "Use the new name", correct));
            }
        }
        if record.state() == State::Candidate {
            texts.extend(shared_files(owner, record)?);
        }
        texts.extend(details::appraisal(item, &appraisal));
        if !record.episodes.is_empty() {
            texts.extend(heading(match item.times_told {
                0 => "It cites".into(),
                times => format!(
                    "You told your agents this {}",
                    counted(times as usize, "time", "times")
                ),
            }));
            let episodes = owner.show(id)?.drawn_from;
            texts.extend(episodes.iter().take(MOST_EPISODES).map(details::episode));
        }
        texts.extend(details::properties(record));
        Ok(Self { texts, choices, shown: revisions([item]) })
    }

    fn of_file(owner: &mut Owner, group: &Group, projects: &[ProjectRow]) -> Result<Self> {
        let mut items = Vec::from_iter(&group.items);
        let choices = choices::on_items(&items, true, projects);
        let help = match group.heading.kind {
            GroupKind::Left => "Agents no longer get these, unless the lines come back.",
            _ => "Approve the file as a whole, or open it to decide on each fact.",
        };
        let mut texts =
            vec![Text::new(details::title(group, projects), STRONG), Text::new(help, MUTED)];
        if let Some(item) = items.iter().find(|it| !it.record.private && !it.record.from_teammate)
            && group.heading.kind == GroupKind::Import
        {
            texts.extend(shared_files(owner, &item.record)?);
        }
        texts.push(Text::default());
        // What would replace a fact must not hide below the rest.
        items.sort_by_key(|item| item.would_replace.is_empty());
        for Waiting { record, would_replace, .. } in items {
            texts.extend(
                would_replace.iter().flat_map(|old| Text::compared(&old.fact, &record.fact)),
            );
            if would_replace.is_empty() {
                let whose = if record.from_teammate { "  From a teammate" } else { "" };
                texts.push(Text::new(&record.fact, PLAIN).and(whose, MUTED).after("· ", MUTED));
            }
        }
        let more = group.total as usize - group.items.len();
        texts
            .extend((more > 0).then(|| Text::new(format!("… and {more} more, which stay"), MUTED)));
        Ok(Self { texts, choices, shown: revisions(&group.items) })
    }

    fn of_selection(ticked: &[&Waiting], row: Option<Row>, projects: &[ProjectRow]) -> Self {
        let title = Text::new(format!("{} selected", ticked.len()), STRONG);
        let mut texts = vec![title.and("  Each action takes them all. Esc selects none.", MUTED)];
        let mut list = |title: &str, style, is_listed: fn(&Waiting) -> bool| {
            let listed = Vec::from_iter(ticked.iter().filter(|item| is_listed(item)));
            texts.extend((!listed.is_empty()).then(|| Text::new(format!("{title}:"), style)));
            texts.extend(
                listed.iter().map(|it| Text::new(&it.record.fact, PLAIN).after("· ", MUTED)),
            );
        };
        list("Approve leaves out what has a risk", DANGER, |it| !it.record.risks.is_empty());
        list("These will apply in every project", WARNING, |it| !it.proposed_in.is_empty());
        list("These probably update a fact, and replace nothing", WARNING, |it| {
            it.updates.is_some()
        });
        let replacing = ticked.iter().flat_map(|item| {
            item.would_replace.iter().flat_map(|old| Text::compared(&old.fact, &item.record.fact))
        });
        let replacing = Vec::from_iter(replacing);
        texts.extend(
            (!replacing.is_empty()).then(|| Text::new("Approving them replaces:", WARNING)),
        );
        texts.extend(replacing);
        if let Some(Row::Item(_, item)) = row {
            texts.extend(heading("Under the cursor"));
            texts.extend(details::fact(&item.record));
        }
        let shown = revisions(ticked.iter().copied());
        Self { texts, choices: choices::on_items(ticked, true, projects), shown }
    }
}

fn shared_files(owner: &mut Owner, record: &Record) -> Result<Vec<Text>> {
    let enters = |file: std::path::PathBuf| {
        Text::new(
            format!("It will enter {}, which may be shared. P keeps it out.", file.display()),
            WARNING,
        )
    };
    Ok(owner.shared_files_of(record.memory_id)?.into_iter().map(enters).collect())
}

fn revisions<'a>(items: impl IntoIterator<Item = &'a Waiting>) -> Vec<RecordId> {
    let records = items.into_iter().flat_map(|item| {
        let others = item.heads.iter().chain(&item.would_replace).chain(&item.updates);
        others.chain([&item.record])
    });
    records.map(|record| record.record_id).collect()
}
