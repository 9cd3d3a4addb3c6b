//! The `forget` and `projects forget` commands.

use serde_json::json;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::forget::{ForgetPreview, Forgotten};
use vouchsafe_core::owner::forget_project::{Doomed, ProjectForgetPreview};
use vouchsafe_core::refusal::UpkeepRefusal;

use crate::output::Output;
use crate::prompt::confirms;
use crate::words::{counted, lines, memories, record, short};

const MOST_SHOWN: usize = 10;

pub fn run(owner: &mut Owner, id: MemoryId, yes: bool, with_related: bool) -> Result<Output> {
    owner.check_forgettable(id)?;
    let shown = (!yes).then(|| ask(owner, id, with_related)).transpose()?;
    Output::new(&owner.forget_as_shown(&[id], with_related, shown.as_deref())?, forgotten)
}

/// Returns what the owner agreed to.
fn ask(owner: &mut Owner, id: MemoryId, with_related: bool) -> Result<Vec<MemoryId>> {
    let ForgetPreview { mut erased, related, corrupt_copies } = owner.forget_preview(&[id])?;
    let unreadable = erased.is_empty().then(|| "This memory cannot be read on this laptop.".into());
    erased.extend(related.into_iter().filter(|_| with_related));
    let question = "Erase for good, with all history, on every paired laptop?".into();
    let listed = unreadable.into_iter().chain(erased.iter().map(record));
    match confirms(&lines(listed.chain(deleted_copies(corrupt_copies)).chain([question]))) {
        true => Ok(erased.iter().map(|record| record.memory_id).collect()),
        false => Err(UpkeepRefusal::ForgettingUnconfirmed.into()),
    }
}

pub fn project(owner: &mut Owner, named: &str, yes: bool) -> Result<Output> {
    let project = owner.known_project(named)?;
    let preview = (!yes).then(|| owner.forget_project_preview(&project)).transpose()?;
    if preview.as_ref().is_some_and(|preview| !confirms(&project_question(preview))) {
        return Err(UpkeepRefusal::ForgettingUnconfirmed.into());
    }
    let shown = preview.as_ref().map(|preview| preview.shown.as_slice());
    let count = vouchsafe_mirror::forget_project(owner, &project, shown)?;
    Output::new(&json!({"project_id": project, "forgotten": count}), |_| {
        format!("Forgot {project}, with {}.", memories(count))
    })
}

fn project_question(preview: &ProjectForgetPreview) -> String {
    let section = |Doomed { total, items }: &Doomed, one, many| {
        let shown = items.iter().take(MOST_SHOWN).map(|item| format!("  {}", record(item)));
        let more =
            (*total as usize).checked_sub(MOST_SHOWN + 1).map(|n| format!("  and {} more", n + 1));
        let title = format!("{}:", counted(*total as usize, one, many));
        (*total > 0).then(|| lines([title].into_iter().chain(shown).chain(more)))
    };
    let ProjectForgetPreview { project, merged, facts, journal, elsewhere, rule_files, .. } =
        preview;
    let sections = [
        section(facts, "fact", "facts"),
        section(journal, "journal entry", "journal entries"),
        section(elsewhere, "memory of another scope", "memories of other scopes"),
    ];
    let merged = merged.iter().map(|id| format!("{id} is part of it."));
    let blocks = rule_files.iter().map(|file| format!("{} loses its block.", file.display()));
    let question = format!(
        "Erase {} for good, on every paired laptop, with whatever they hold of it that has not \
         arrived here?",
        project.project_id
    );
    let notes = merged.chain(blocks).chain(deleted_copies(preview.corrupt_copies));
    lines(sections.into_iter().flatten().chain(notes).chain([question]))
}

pub fn deleted_copies(count: u32) -> Option<String> {
    let copies = counted(count as usize, "damaged copy", "damaged copies");
    (count > 0).then(|| format!("This also deletes {copies} of the vault, set aside earlier."))
}

fn forgotten(Forgotten { forgotten, replaced_and_kept, episodes_kept }: &Forgotten) -> String {
    let done = match forgotten.as_slice() {
        [] | [_] => "Forgotten.".into(),
        ids => format!("Forgotten: {}.", Vec::from_iter(ids.iter().map(short)).join(", ")),
    };
    let offer = |what, id| format!("{what}: `vouchsafe forget {}`.", short(id));
    let replaced =
        replaced_and_kept.iter().map(|id| offer("It replaced a memory that is still there", id));
    let episodes = episodes_kept
        .iter()
        .map(|id| offer("Agents cannot read its words in an episode that is still there", id));
    lines([done].into_iter().chain(replaced).chain(episodes))
}
