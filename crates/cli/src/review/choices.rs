//! The keys for what the core offers on a row, as the window has them.

use vouchsafe_core::crdt::{Freshness, ScopeKind};
use vouchsafe_core::memory::{Operation, Record, StaleReason, State};
use vouchsafe_core::owner::appraisal::Appraisal;
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::owner::pairs::Pair;
use vouchsafe_core::owner::review::Waiting;
use vouchsafe_core::project::ProjectRow;

use super::change::{Change, Targets};
use super::details;
use super::dialog::{Purpose, Step};

#[derive(Clone)]
pub struct Choice {
    pub key: char,
    /// Without one, the details or the sheet of keys name it.
    pub label: String,
    pub step: Step,
}

impl Choice {
    pub fn new(key: char, label: impl Into<String>, step: Step) -> Self {
        Self { key, label: label.into(), step }
    }
}

/// Of two choices with one key, the first has it.
pub fn on_items(items: &[&Waiting], is_bulk: bool, projects: &[ProjectRow]) -> Vec<Choice> {
    let mut choices = Vec::<Choice>::new();
    let mut offer = |operation, key, name: &str, step: &dyn Fn(&Targets) -> Step| {
        let is_taken = |item: &&&Waiting| match is_bulk {
            true => item.offers_in_bulk(operation),
            false => item.offers.contains(&operation),
        };
        let taken = Vec::from_iter(items.iter().filter(is_taken).map(|item| item.target()));
        let (label, targets) = match taken[..] {
            [] => return,
            [one] if !is_bulk => (name.into(), Targets::One(one)),
            _ if name.is_empty() => (String::new(), Targets::Many(taken)),
            _ => (format!("{name} ({})", taken.len()), Targets::Many(taken)),
        };
        if choices.iter().all(|choice| choice.key != key) {
            choices.push(Choice::new(key, label, step(&targets)));
        }
    };
    let deciding = |decision: Decision| move |it: &Targets| Step::decide(it, decision.clone());
    let is_renewal = items.iter().all(|item| item.record.state() != State::Candidate);
    let have_left = items.iter().all(|it| it.record.stale_reason == Some(StaleReason::LineGone));

    offer(Operation::Approve, 'a', "Approve", &deciding(Decision::Approve));
    let confirm = if have_left { "Keep as my own" } else { "Still true" };
    offer(Operation::Reverify, 'a', confirm, &deciding(Decision::Reverify));
    if let ([item], false) = (items, is_bulk) {
        let name = if is_renewal { "Correct" } else { "Edit" };
        let title = if is_renewal { "Correct it" } else { "Edit, then approve" };
        let edit = |_: &_| Step::type_in(title, &item.record.fact, Purpose::Fact(item.target()));
        offer(Operation::Edit, 'e', name, &edit);
    }
    let why = "Reject. The agent is told the reason, if you give one";
    offer(Operation::Reject, 'r', "Reject", &|it| {
        Step::type_in(why, "", Purpose::Reason(it.clone()))
    });
    offer(Operation::Reject, 'R', "", &deciding(Decision::Reject { reason: None }));
    offer(Operation::Retire, 'r', "Retire", &deciding(Decision::Retire));
    offer(
        Operation::ShelfLife,
        'l',
        if is_renewal { "Extend" } else { "Shelf life" },
        &Step::shelf_life,
    );
    offer(Operation::Move, 's', "Scope", &|it| Step::scope(it, projects));
    offer(Operation::MakePrivate, 'P', "Private", &deciding(Decision::Private { private: true }));
    choices
}

pub fn on_item(item: &Waiting, appraisal: &Appraisal, projects: &[ProjectRow]) -> Vec<Choice> {
    let mut choices = on_items(&[item], false, projects);
    let decide = |decision| Step::decide(&Targets::One(item.target()), decision);
    if let Some(old) = &item.updates {
        choices.retain(|choice| choice.key != 'a');
        let keep_both = Decision::KeepBoth { others: vec![old.memory_id] };
        choices
            .insert(0, Choice::new('a', "Replace", decide(Decision::Replace { old: old.into() })));
        choices.insert(1, Choice::new('b', "Keep both", decide(keep_both)));
    }
    if let Some(project) = item.proposed_in.first() {
        let keep = Decision::Move { scope: ScopeKind::Project, project_id: Some(project.clone()) };
        choices.push(Choice::new('p', "Keep to its project", decide(keep)));
    }
    if let Some(freshness @ Freshness::Ttl { .. }) = appraisal.shelf_life.clone() {
        let label = format!("Keep {}", details::shelf_life(&freshness));
        choices.push(Choice::new('t', label, decide(Decision::ShelfLife { freshness })));
    }
    for (key, old) in replaceable(appraisal) {
        choices.push(Choice::new(key, "", decide(Decision::Replace { old: old.into() })));
    }
    choices
}

/// The similar facts that an item can replace, each with its key.
pub fn replaceable(appraisal: &Appraisal) -> impl Iterator<Item = (char, &Record)> {
    ('1'..='9')
        .zip(appraisal.similar.iter().filter(|it| appraisal.replaceable.contains(&it.memory_id)))
}

pub fn on_conflict(item: &Waiting) -> Vec<Choice> {
    let shown = Some(item.heads.iter().map(|head| head.record_id).collect());
    let conflict = Conflict { memory_id: item.record.memory_id, shown };
    let keep = |(key, head): (char, &Record)| {
        Choice::new(
            key,
            "Keep this",
            Step::Make(Change::KeepVersion(conflict.clone(), head.record_id)),
        )
    };
    let write = Step::type_in("Write a new text", "", Purpose::NewText(conflict.clone()));
    let write = Choice::new('e', "Write a new text", write.showing(details::versions(item)));
    ('1'..='9').zip(&item.heads).map(keep).chain([write]).collect()
}

pub fn on_pair(Pair { older, newer, .. }: &Pair) -> Vec<Choice> {
    let decide = |on: &Record, decision| Step::decide(&Targets::One(Target::from(on)), decision);
    vec![
        Choice::new('a', "Keep newer", decide(newer, Decision::Replace { old: older.into() })),
        Choice::new(
            'b',
            "Keep both",
            decide(newer, Decision::KeepBoth { others: vec![older.memory_id] }),
        ),
        Choice::new('o', "Keep older", decide(older, Decision::Replace { old: newer.into() })),
    ]
}
