//! Lists of memories, and decisions on them.

use vouchsafe_core::crdt::{AppliesTo, MemoryId, RecordId};
use vouchsafe_core::freshness::Renamed;
use vouchsafe_core::memory::{Actionable, Draft, Record};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::appraisal::Appraisal;
use vouchsafe_core::owner::browse::{Detail, Overview};
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::owner::effects::SideEffects;
use vouchsafe_core::owner::forget::ForgetPreview;
use vouchsafe_core::owner::listing::{Listing, Page};
use vouchsafe_core::owner::pairs::Pair;
use vouchsafe_core::owner::review::{Queue, QueueRequest};
use vouchsafe_core::owner::undo::{Undo, Undoable};
use vouchsafe_core::{Error, Result};

use crate::app::App;

fn decided(
    app: &App,
    work: impl FnOnce(&mut Owner) -> Result<Record>,
) -> Result<Undoable<Actionable<Record>>> {
    Ok(app.owner(|owner| owner.undoably(work))?.map(Into::into))
}

calls! {
    app;

    suggested_applies_to(fact: String) -> AppliesTo { Ok(vouchsafe_core::suggested_applies_to(&fact)) }
    overview() -> Overview { app.owner(|owner| owner.overview()) }
    list(listing: Listing) -> Page<Actionable<Record>> {
        let Page { items, more } = app.owner(|owner| owner.list(&listing))?;
        Ok(Page { items: items.into_iter().map(Into::into).collect(), more })
    }
    review(request: QueueRequest) -> Queue { app.owner(|owner| owner.review(&request)) }
    show(memory_id: MemoryId) -> Actionable<Detail> {
        let item = app.owner(|owner| owner.show(memory_id))?;
        Ok(Actionable { offers: item.record.offers(), item })
    }
    appraise(memory_id: MemoryId) -> Appraisal { app.owner(|owner| owner.appraise(memory_id)) }
    renamed(memory_id: MemoryId) -> Option<Renamed> { app.owner(|owner| owner.renamed(memory_id)) }
    pairs(limit: u32) -> Vec<Pair> { app.owner(|owner| owner.pairs_to_settle(limit)) }
    effects_of_decision(targets: Vec<Target>, decision: Decision) -> SideEffects {
        app.owner(|owner| owner.effects_of_decision(&targets, &decision))
    }
    effects_of_draft(target: Option<Target>, draft: Draft, verify: bool) -> SideEffects {
        app.owner(|owner| owner.effects_of_draft(target, &draft, verify))
    }

    add(draft: Draft) -> Undoable<Actionable<Record>> {
        decided(app, |owner| owner.add(&draft))
    }
    edit(target: Target, draft: Draft, verify: bool) -> Undoable<Actionable<Record>> {
        decided(app, |owner| owner.edit(target, &draft, verify))
    }
    decide(target: Target, decision: Decision) -> Undoable<Actionable<Record>> {
        decided(app, |owner| owner.decide(target, &decision))
    }
    decide_each(targets: Vec<Target>, decision: Decision) -> Undoable<Vec<Error>> {
        app.owner(|owner| owner.undoably(|owner| owner.decide_each(&targets, &decision)))
    }
    resolve(conflict: Conflict, keep: RecordId) -> Undoable<Actionable<Record>> {
        decided(app, |owner| owner.resolve(conflict, keep))
    }
    resolve_with(conflict: Conflict, fact: String) -> Undoable<Actionable<Record>> {
        decided(app, |owner| owner.resolve_with(conflict, &fact))
    }
    undo(undo: Undo) -> Vec<Error> { app.owner(|owner| owner.undo(&undo)) }
    forget_preview(memory_ids: Vec<MemoryId>) -> ForgetPreview {
        app.owner(|owner| owner.forget_preview(&memory_ids))
    }
    forget(memory_ids: Vec<MemoryId>, with_related: bool, shown: Vec<MemoryId>) -> () {
        app.owner(|owner| owner.forget_as_shown(&memory_ids, with_related, Some(&shown)).map(drop))
    }
}
