//! The journal.

use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::journal::{Episode, JournalListing, RetentionPreview};
use vouchsafe_core::owner::listing::Page;
use vouchsafe_core::owner::undo::Undoable;

calls! {
    app;

    journal(listing: JournalListing) -> Page<Record> { app.owner(|owner| owner.journal(&listing)) }
    add_episode(episode: Episode) -> Record { app.owner(|owner| owner.add_episode(&episode)) }
    edit_episode(memory_id: MemoryId, text: String) -> Record {
        app.owner(|owner| owner.edit_episode(memory_id, &text))
    }
    promote_episode(memory_id: MemoryId, draft: Draft) -> Undoable<Record> {
        app.owner(|owner| owner.undoably(|owner| owner.promote_episode(memory_id, &draft)))
    }
    journal_retention() -> Option<u32> { app.owner(|owner| owner.journal_retention()) }
    retention_preview(days: Option<u32>) -> RetentionPreview {
        app.owner(|owner| owner.retention_preview(days))
    }
    set_journal_retention(days: Option<u32>, shown: u32) -> () {
        app.owner(|owner| owner.set_journal_retention(days, Some(shown)))
    }
}
