//! Items and groups in words.

use vouchsafe_core::crdt::{Freshness, Scope};
use vouchsafe_core::memory::{Lifecycle, Record, StaleReason};
use vouchsafe_core::one_line;
use vouchsafe_core::owner::appraisal::Appraisal;
use vouchsafe_core::owner::review::{Group, GroupKind, Waiting};
use vouchsafe_core::project::ProjectRow;

use super::choices::replaceable;
use super::text::{DANGER, KEY, MUTED, PLAIN, STRONG, Text, WARNING};
use crate::words::{self, counted, moment};

const EPISODE_CHARACTERS: usize = 300;

pub fn heading(title: impl Into<String>) -> [Text; 2] {
    [Text::default(), Text::new(title, STRONG)]
}

/// Short enough for a row: a project goes by its name.
fn scope_name(scope: &Scope, projects: &[ProjectRow]) -> String {
    let is_it = |it: &&ProjectRow| matches!(scope, Scope::Project { project_id } if *project_id == it.project_id);
    projects.iter().find(is_it).map_or_else(|| words::scope(scope), |it| it.name.clone())
}

pub fn title(Group { heading, .. }: &Group, projects: &[ProjectRow]) -> String {
    let scope = heading.scope.as_ref().map(|scope| scope_name(scope, projects));
    let origin = heading.origin.as_deref();
    let name = match heading.kind {
        GroupKind::Risk => "Read with care".into(),
        GroupKind::Agent => format!("Proposed by {}", origin.unwrap_or_default()),
        GroupKind::Import => origin.unwrap_or("Imported").into(),
        GroupKind::Source => origin.unwrap_or("No source given").into(),
        GroupKind::Scope => return scope.unwrap_or_default(),
        GroupKind::Conflict => "Conflicts".into(),
        GroupKind::Stale => "Gone stale".into(),
        GroupKind::Left => format!("No longer in {}", origin.unwrap_or("their file")),
        GroupKind::Expiring => "Within two weeks".into(),
    };
    name + &scope.map(|it| format!(" · {it}")).unwrap_or_default()
}

/// What stands beside an item in the list.
pub fn note(item: &Waiting, projects: &[ProjectRow]) -> String {
    let record = &item.record;
    match (record.risks.first(), record.stale_reason) {
        (Some(risk), _) => risk.to_string(),
        _ if !item.heads.is_empty() => counted(item.heads.len(), "version", "versions"),
        (_, Some(reason)) => why_stale(reason).into(),
        _ if !item.would_replace.is_empty() => "replaces a fact".into(),
        _ if record.from_teammate => "from a teammate".into(),
        _ if item.updates.is_some() => "probably an update".into(),
        _ if !item.repeats.is_empty() => format!("in {} wordings", item.repeats.len() + 1),
        _ if !item.proposed_in.is_empty() => "for every project".into(),
        _ => match &record.expires_at {
            Some(end) => vouchsafe_core::memory::local_time(end, "until %F"),
            None => scope_name(&record.scope, projects),
        },
    }
}

fn why_stale(reason: StaleReason) -> &'static str {
    match reason {
        StaleReason::Expired => "its time ran out",
        StaleReason::Marked => "marked stale",
        StaleReason::Disputed => "a correction waits",
        StaleReason::SourceChanged => "its file changed",
        StaleReason::SourceGone => "its file is gone",
        StaleReason::TieGone => "it names what is gone",
        StaleReason::LineGone => "its line left the file",
    }
}

pub fn shelf_life(freshness: &Freshness) -> String {
    const UNITS: [(u32, &str); 4] =
        [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
    match freshness {
        Freshness::Ttl { ttl_seconds } => {
            let whole = UNITS.into_iter().find(|(seconds, _)| ttl_seconds % seconds == 0);
            let (seconds, unit) = whole.unwrap_or(UNITS[3]);
            format!("for {}", counted((ttl_seconds / seconds) as usize, unit, &format!("{unit}s")))
        }
        Freshness::OnChange { recheck_ref } => format!("until {recheck_ref} changes"),
        Freshness::Manual => "until marked stale".into(),
        Freshness::Never => "never runs out".into(),
    }
}

/// Its risk stands above its words, so that no long text pushes it out of sight.
pub fn fact(record: &Record) -> Vec<Text> {
    let risk = words::risks(record).map(|it| Text::new(it + ".", DANGER).after("! ", DANGER));
    risk.into_iter().chain([Text::new(&record.fact, STRONG)]).collect()
}

pub fn item(item: &Waiting) -> Vec<Text> {
    let record = &item.record;
    let mut texts = fact(record);
    if let Some(reason) = record.stale_reason {
        let place = record.stale_in.as_ref().map(|it| format!(" in {it}")).unwrap_or_default();
        let why = format!("Agents do not get it{place}: {}.", why_stale(reason));
        texts.push(Text::new(why, WARNING));
    }
    if !item.proposed_in.is_empty() {
        let projects = Vec::from_iter(item.proposed_in.iter().map(ToString::to_string)).join(", ");
        let warning = format!("It was proposed in {projects}, but will apply in every project.");
        texts.push(Text::new(warning, WARNING));
    }
    let updated = Vec::from_iter(item.updates.clone());
    for (title, olds) in
        [("Approving it replaces", &item.would_replace), ("It probably updates", &updated)]
    {
        for old in olds {
            texts.extend(heading(title));
            texts.extend(Text::compared(&old.fact, &record.fact));
        }
    }
    if !item.repeats.is_empty() {
        texts.extend(heading("Also proposed in these words, which your decision settles too"));
        texts.extend(item.repeats.iter().map(|it| Text::new(&it.fact, PLAIN).after("· ", MUTED)));
    }
    texts
}

pub fn appraisal(item: &Waiting, appraisal: &Appraisal) -> Vec<Text> {
    let advice = appraisal.advice.iter().map(|it| format!("{}.", crate::import::advice(*it)));
    let mut texts = Vec::from_iter(advice.map(|it| Text::new(it, WARNING)));
    let updated = item.updates.as_ref().map(|old| old.memory_id);
    for old in appraisal.similar.iter().filter(|old| Some(old.memory_id) != updated) {
        let title = Text::new(format!("Similar, in {}", words::scope(&old.scope)), STRONG);
        let key = replaceable(appraisal).find(|(_, it)| it.memory_id == old.memory_id);
        texts.push(Text::default());
        texts.push(match key {
            Some((key, _)) => {
                title.and(format!("  {key}"), KEY).and(" Approve in its place", PLAIN)
            }
            None => title,
        });
        texts.extend(Text::compared(&old.fact, &item.record.fact));
    }
    texts
}

pub fn episode(episode: &Record) -> Text {
    let when = format!("  {}", moment(&episode.created_at));
    Text::new(one_line(&episode.fact, EPISODE_CHARACTERS), PLAIN)
        .and(when, MUTED)
        .after("· ", MUTED)
}

pub fn conflict(item: &Waiting) -> Vec<Text> {
    let help = "  Agents get none of them until you keep one, or write a new text.";
    let mut texts = vec![Text::new("Which version is right?", STRONG).and(help, MUTED)];
    texts.extend(versions(item));
    texts
}

pub fn versions(item: &Waiting) -> Vec<Text> {
    let mut texts = Vec::new();
    for (at, head) in item.heads.iter().enumerate() {
        let other = item.heads.get(usize::from(at == 0)).unwrap_or(head);
        let [_, words] = Text::compared(&other.fact, &head.fact);
        let Record { action, changed_by, changed_on, changed_at, .. } = head;
        let particulars = [
            Some(format!("{action} by {changed_by} on {changed_on}, {}", moment(changed_at))),
            Some(words::scope(&head.scope)),
            (head.freshness_policy != Freshness::Manual)
                .then(|| shelf_life(&head.freshness_policy)),
            (head.lifecycle_state != Lifecycle::Current).then(|| head.lifecycle_state.to_string()),
            head.ask_first.then(|| "asks first".into()),
        ];
        let triggers = head.applies_to.paths.iter().chain(&head.applies_to.commands).cloned();
        let particulars = Vec::from_iter(particulars.into_iter().flatten().chain(triggers));
        texts.extend([Text::default(), words.after(format!("{} ", at + 1), KEY)]);
        texts.extend(words::risks(head).map(|it| Text::new(it + ".", DANGER).after("! ", DANGER)));
        texts.push(Text::new(particulars.join(" · "), MUTED).after("  ", PLAIN));
    }
    texts
}

pub fn properties(record: &Record) -> Vec<Text> {
    let mut fields = words::fields(record, None);
    fields.retain(|(name, _)| !["State", "Risk"].contains(name));
    if matches!(record.freshness_policy, Freshness::Ttl { .. } | Freshness::Never) {
        fields.push(("Shelf life", shelf_life(&record.freshness_policy)));
    }
    // The id is the least that a reviewer needs.
    fields.rotate_left(1);
    let line = |(name, value)| Text::new(value, PLAIN).after(format!("{name:<12}"), MUTED);
    [Text::default()].into_iter().chain(fields.into_iter().map(line)).collect()
}
