//! The `approve` and `audit` commands.

use std::collections::BTreeSet;

use clap::Args;
use serde_json::json;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::memory::{Record, State};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::browse::Detail;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::pairs::Pair;
use vouchsafe_core::refusal::UpkeepRefusal;
use vouchsafe_core::related::Relation;
use vouchsafe_core::{Result, one_line};

use crate::output::Output;
use crate::{prompt, words};

#[derive(Args)]
pub struct Options {
    /// Ids as `list` shows them, or their first four or more characters
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// The fact whose place it takes. This also settles a pair that `audit` lists
    #[arg(long, value_name = "ID")]
    replace: Option<String>,
    /// It holds beside the facts that it seems to update or repeat
    #[arg(long, conflicts_with = "replace")]
    keep_both: bool,
}

pub fn run(owner: &mut Owner, options: &Options) -> Result<Output> {
    let ids = options.ids.iter().map(|id| owner.id_from(id)).collect::<Result<Vec<_>>>()?;
    let mut named = BTreeSet::new();
    let ids = Vec::from_iter(ids.into_iter().filter(|id| named.insert(*id)));
    if let ([id], 1) = (&ids[..], options.ids.len()) {
        let decision = decision_on(owner, *id, options)?;
        return Output::new(&owner.decide((*id).into(), &decision)?, words::record);
    }
    if options.replace.is_some() {
        return Err(UpkeepRefusal::ReplacesWithSeveral.into());
    }
    let (mut approved, mut refusals) = (Vec::new(), Vec::new());
    for id in ids {
        let decision = decision_on(owner, id, options);
        match decision.and_then(|decision| owner.decide_among_others(id.into(), &decision)) {
            Ok(record) => approved.push(record),
            Err(refusal) => refusals.push((id, refusal)),
        }
    }
    if let Some((id, refusal)) = refusals.first() {
        let done = format!("Approved {}, but not {}", approved.len(), words::short(id));
        let (error_code, message) = (refusal.error_code, format!("{done}: {refusal}"));
        let answer = json!({"error_code": error_code, "message": message, "approved": approved});
        let left =
            refusals.iter().map(|(id, why)| format!("{}  not approved: {why}", words::short(id)));
        let text = words::lines(approved.iter().map(words::record).chain(left));
        return Ok(Output::new(&answer, |_| text)?.failing_with(Some(refusal.clone())));
    }
    Output::new(&approved, |records| words::records(records))
}

fn decision_on(owner: &mut Owner, id: MemoryId, options: &Options) -> Result<Decision> {
    Ok(match &options.replace {
        Some(old) => Decision::Replace { old: owner.id_from(old)?.into() },
        None if options.keep_both => Decision::KeepBoth { others: paired_with(owner, id)? },
        None if prompt::is_interactive() => ask(owner, id)?,
        None => Decision::Approve,
    })
}

fn paired_with(owner: &mut Owner, id: MemoryId) -> Result<Vec<MemoryId>> {
    let shown = owner.show(id)?;
    let mut others = Vec::from_iter(shown.related.iter().map(|related| related.memory_id));
    if shown.record.state() != State::Candidate {
        let both = owner.audit()?.into_iter().map(|it| [it.older.memory_id, it.newer.memory_id]);
        others = both.filter(|both| both.contains(&id)).flatten().filter(|it| *it != id).collect();
    }
    Ok(others)
}

fn ask(owner: &mut Owner, id: MemoryId) -> Result<Decision> {
    let Detail { record: new, updates: Some(old), .. } = owner.show(id)? else {
        return Ok(Decision::Approve);
    };
    let question = format!("This:\n  {}\nprobably updates:\n  {}\n", new.fact, old.fact);
    match prompt::answer(&(question + "Replace it, keep both, or cancel? [r/k/C]")).as_str() {
        "r" | "replace" => Ok(Decision::Replace { old: old.memory_id.into() }),
        "k" | "keep" | "keep both" => Ok(Decision::KeepBoth { others: vec![old.memory_id] }),
        _ => Err(UpkeepRefusal::Declined.into()),
    }
}

pub fn audit(owner: &mut Owner) -> Result<Output> {
    let pairs = owner.audit()?;
    let ids = |Pair { older, newer, relation }: &Pair| json!({"older": older.memory_id, "newer": newer.memory_id, "relation": relation});
    Output::new(&Vec::from_iter(pairs.iter().map(ids)), |_| match pairs.is_empty() {
        true => "No Current facts seem to disagree or repeat.".into(),
        false => words::lines(pairs.iter().map(pair).chain([HOW_TO_SETTLE.to_owned()])),
    })
}

const HOW_TO_SETTLE: &str = "Settle each with `vouchsafe approve ID --replace OTHER_ID`, or \
                             `vouchsafe approve ID --keep-both`.";

fn pair(Pair { older, newer, relation }: &Pair) -> String {
    let line = |it: &Record| {
        format!("{}  {}", words::short(it.memory_id), one_line(&it.fact, words::FACT_COLUMNS))
    };
    let verb = if *relation == Relation::Updates { "probably updates" } else { "seems to repeat" };
    format!("{}\n  {verb}, in {}:\n{}\n", line(newer), words::scope(&newer.scope), line(older))
}
