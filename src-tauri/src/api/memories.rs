//! Lists of memories, and decisions on them.

use vouchsafe_core::Error;
use vouchsafe_core::crdt::{MemoryId, RecordId};
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::browse::{Detail, Overview};
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::owner::forget::ForgetPreview;
use vouchsafe_core::owner::inbox::{Appraisal, Waiting};
use vouchsafe_core::owner::listing::{Listing, Page};
use vouchsafe_core::owner::undo::{Undo, Undoable};

calls! {
    app;

    overview() -> Overview { app.owner(|owner| owner.overview()) }
    list(listing: Listing) -> Page<Record> { app.owner(|owner| owner.list(&listing)) }
    review(listing: Listing) -> Page<Waiting> { app.owner(|owner| owner.review(&listing)) }
    show(memory_id: MemoryId) -> Detail { app.owner(|owner| owner.show(memory_id)) }
    appraise(memory_id: MemoryId) -> Appraisal { app.owner(|owner| owner.appraise(memory_id)) }

    add(draft: Draft) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.add(&draft)))
    }
    edit(target: Target, draft: Draft, verify: bool) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.edit(target, &draft, verify)))
    }
    decide(target: Target, decision: Decision) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.decide(target, &decision)))
    }
    decide_each(targets: Vec<Target>, decision: Decision) -> Undoable<Vec<Error>> {
        app.owner(|owner| owner.undoably(|owner| owner.decide_each(&targets, &decision)))
    }
    resolve(conflict: Conflict, keep: RecordId) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.resolve(conflict, keep)))
    }
    resolve_with(conflict: Conflict, fact: String) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.resolve_with(conflict, &fact)))
    }
    undo(undo: Undo) -> Vec<Error> { app.owner(|owner| owner.undo(&undo)) }
    forget_preview(memory_ids: Vec<MemoryId>) -> ForgetPreview {
        app.owner(|owner| owner.forget_preview(&memory_ids))
    }
    forget(memory_ids: Vec<MemoryId>, with_related: bool, shown: Vec<MemoryId>) -> () {
        app.owner(|owner| owner.forget_as_shown(&memory_ids, with_related, Some(&shown)).map(drop))
    }
}
