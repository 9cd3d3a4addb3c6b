//! A fact's ties to its checkout, as `show` words them, and the `untie` command.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{MemoryId, TieKind};
use vouchsafe_core::freshness::{Renamed, SourceState, TiedTo};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::refusal::MemoryRefusal;

use crate::output::Output;
use crate::words;

pub fn untie(owner: &mut Owner, id: &str, name: String) -> Result<Output> {
    let id = owner.id_from(id)?;
    let ties = owner.show(id)?.record.ties;
    let tie = ties.iter().find(|tie| tie.name == name.trim_end_matches('/'));
    let TiedTo { kind: tie, name, .. } = tie.cloned().ok_or(MemoryRefusal::NoSuchTie)?;
    Output::new(&owner.decide(id.into(), &Decision::CutTie { tie, name })?, words::record)
}

pub fn listed(ties: &[TiedTo]) -> Option<String> {
    let worded = ties.iter().map(|TiedTo { kind, name, file, state }| {
        let kind = match kind {
            TieKind::Path => "",
            TieKind::Script => "the script ",
            TieKind::MakeTarget => "the target ",
            TieKind::JustRecipe => "the recipe ",
            TieKind::Dependency => "the dependency ",
        };
        let file = file.as_ref().map(|file| format!(" in {file}")).unwrap_or_default();
        let state = match state {
            SourceState::Same => "",
            SourceState::Unchecked => ", which cannot be checked on this laptop",
            _ => ", which is gone",
        };
        format!("{kind}{name}{file}{state}")
    });
    (!ties.is_empty()).then(|| Vec::from_iter(worded).join("; "))
}

/// A last paragraph for `show`, or nothing.
pub fn renamed(id: MemoryId, renamed: Option<Renamed>) -> String {
    let Some(Renamed { names, fact }) = renamed else { return String::new() };
    let names = names.iter().map(|name| format!("{} seems to be {} now.", name.was, name.is));
    let remedy = fact
        .map(|fact| format!("With `vouchsafe replace {}` it can say:\n  {fact}", words::short(id)));
    format!("\n\n{}", words::lines(names.chain(remedy)))
}
