//! Results as a person reads them.

use vouchsafe_core::crdt::{Freshness, Scope};
use vouchsafe_core::freshness::SourceState;
pub use vouchsafe_core::memory::short_id as short;
use vouchsafe_core::memory::{Lifecycle, Record, State, local_time};
use vouchsafe_core::one_line;
use vouchsafe_core::owner::browse::Detail;

pub const FACT_COLUMNS: usize = 90;

pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

/// The lines, or `instead` if there are none.
pub fn lines_or(all: impl IntoIterator<Item = String>, instead: &str) -> String {
    let mut all = all.into_iter().peekable();
    if all.peek().is_some() { lines(all) } else { instead.into() }
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn memories(count: u32) -> String {
    counted(count as usize, "memory", "memories")
}

/// `2026-01-31T09:30:00.5Z` as `2026-01-31 10:30 CET`, in the local zone.
pub fn moment(time: &str) -> String {
    local_time(time, "%F %R %Z")
}

fn state(record: &Record) -> &'static str {
    match record.lifecycle_state {
        _ if record.state() == State::Conflict => "conflict",
        Lifecycle::Candidate => "candidate",
        Lifecycle::Current => "current",
        Lifecycle::Stale => "stale",
        Lifecycle::Superseded => "superseded",
        Lifecycle::Retired => "retired",
        Lifecycle::Rejected => "rejected",
    }
}

pub fn scope(scope: &Scope) -> String {
    match scope {
        Scope::GlobalUser => "personal".into(),
        Scope::CrossProjectWorkflow => "every project".into(),
        Scope::Project { project_id } => format!("project {project_id}"),
        Scope::Workflow { project_id, workflow_id } => {
            format!("workflow {workflow_id} of {project_id}")
        }
        Scope::ToolEnvironment { agent_id } => format!("agent {agent_id}"),
    }
}

pub fn record(record: &Record) -> String {
    let (id, fact) = (short(record.memory_id), one_line(&record.fact, FACT_COLUMNS));
    let private =
        if record.private && record.scope != Scope::GlobalUser { ", private" } else { "" };
    let place = record.stale_in.as_ref().map(|it| format!(", only in {it}")).unwrap_or_default();
    let line =
        format!("{id}  {:<10}  {fact}  [{}{private}{place}]", state(record), scope(&record.scope));
    lines([line].into_iter().chain(risks(record).map(|it| format!("{:22}! {it}", ""))))
}

/// "Seems to tell agents to skip a check".
pub fn risks(record: &Record) -> Option<String> {
    let risks = Vec::from_iter(record.risks.iter().map(ToString::to_string)).join(", and to ");
    (!risks.is_empty()).then(|| format!("Seems to tell agents to {risks}"))
}

pub fn records(records: &[Record]) -> String {
    lines_or(records.iter().map(record), "No memories.")
}

/// Each that is set, by its name.
pub fn fields(shown: &Record, proposed_in: Option<String>) -> Vec<(&'static str, String)> {
    let fields = [
        ("Id", Some(shown.memory_id.to_string())),
        ("State", Some(state(shown).into())),
        ("Risk", risks(shown)),
        ("Reason", shown.rejection_reason.clone()),
        ("Scope", Some(scope(&shown.scope))),
        ("Proposed in", proposed_in),
        ("Type", Some(shown.memory_type.to_string())),
        ("Private", shown.private.then(|| "yes".into())),
        ("Subject", shown.subject.clone()),
        ("Topic", shown.topic.clone()),
        ("Tags", joined(&shown.tags, ", ")),
        ("Cues", joined(&shown.cues, "; ")),
        ("Paths", joined(&shown.applies_to.paths, "  ")),
        ("Commands", joined(&shown.applies_to.commands, "; ")),
        ("Asks first", shown.ask_first.then(|| "yes".into())),
        ("Source", shown.source_provenance.source_ref.clone()),
        (
            "Written",
            Some(format!("{} by {} on {}", moment(&shown.created_at), shown.author, shown.device)),
        ),
        (
            "Verified",
            shown
                .last_verified_at
                .as_ref()
                .map(|at| format!("{} ({})", moment(at), shown.verified_by)),
        ),
        ("Runs out", shown.expires_at.as_deref().map(moment)),
        ("Watches", watched(shown)),
        ("Follows", followed(shown)),
        ("Tied to", crate::ties::listed(&shown.ties)),
        ("Replaced by", shown.replaced_by.map(short)),
        ("Outdated by", shown.outdated_by.map(|id| format!("{}, probably", short(id)))),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

pub fn detail(detail: &Detail) -> String {
    let shown = &detail.record;
    let fields = fields(shown, proposed_in(detail)).into_iter();
    let fields = fields.map(|(name, value)| format!("{name:<12} {value}"));
    let step = |r: &Record| {
        format!(
            "{}  {}  {} by {} on {}",
            r.revision,
            moment(&r.changed_at),
            r.action,
            r.changed_by,
            r.changed_on
        )
    };
    let head =
        |r: &Record| format!("{}  {} on {}: {}", r.record_id, r.changed_by, r.changed_on, r.fact);
    let conflict = format!(
        "In conflict; settle it with `vouchsafe resolve {} --keep RECORD_ID`, or `--text FACT`",
        short(shown.memory_id)
    );
    let sections = [
        section(&conflict, &detail.heads, head),
        section("Approving it replaces", &detail.would_replace, record),
        section("Related", &detail.related, |it| {
            format!(
                "{}  {:<7}  {}",
                short(it.memory_id),
                it.relation,
                one_line(&it.fact, FACT_COLUMNS)
            )
        }),
        section("It replaced", &detail.replaced, record),
        section("History", &detail.revisions, step),
    ];
    [shown.fact.clone(), lines(fields)]
        .into_iter()
        .chain(sections.into_iter().flatten())
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn joined(list: &[String], between: &str) -> Option<String> {
    (!list.is_empty()).then(|| list.join(between))
}

fn proposed_in(detail: &Detail) -> Option<String> {
    let projects = Vec::from_iter(detail.proposed_in.iter().map(ToString::to_string)).join(", ");
    (!projects.is_empty()).then(|| format!("{projects}, but it will apply in every project"))
}

pub fn restore_question(rivals: &[Record]) -> Option<String> {
    let title = "Restoring it makes a conflict, and agents get neither fact until you run `vouchsafe \
                 resolve`. This one has its subject";
    section(title, rivals, record).map(|rivals| rivals + "\nRestore it anyway?")
}

fn followed(record: &Record) -> Option<String> {
    let state = match record.source_state {
        Some(SourceState::LineGone) => ", which no longer says it. `reverify` keeps it as your own",
        _ if record.from_teammate => ", where a teammate's vault wrote it",
        _ => "",
    };
    (!record.said_in.is_empty()).then(|| record.said_in.join(", ") + state)
}

fn watched(record: &Record) -> Option<String> {
    let Freshness::OnChange { recheck_ref } = &record.freshness_policy else { return None };
    let state = match record.source_state {
        Some(SourceState::Changed) => ", which has changed",
        Some(SourceState::Gone) => ", which is gone",
        Some(SourceState::Unchecked) => ", which cannot be checked on this laptop",
        Some(SourceState::Same | SourceState::TieGone | SourceState::LineGone) | None => "",
    };
    Some(format!("{recheck_ref}{state}"))
}

fn section<T>(title: &str, records: &[T], line: impl Fn(&T) -> String) -> Option<String> {
    let indented = records.iter().map(|record| format!("  {}", line(record)));
    (!records.is_empty()).then(|| format!("{title}:\n{}", lines(indented)))
}

pub fn reindexed(unreadable: usize) -> String {
    match unreadable {
        0 => "The index is rebuilt.".into(),
        _ => format!(
            "The index is rebuilt, without {}: damaged, or from a newer version. Nothing was deleted.",
            counted(unreadable, "document", "documents")
        ),
    }
}
