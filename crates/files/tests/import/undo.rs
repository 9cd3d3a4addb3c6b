use std::time::Duration;

use serde_json::json;
use vouchsafe_core::ErrorCode;
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::decide::{Decision, Target};
use vouchsafe_core::owner::import::{ImportOptions, ImportUndone};

use crate::Folder;
use crate::vault::{approving, import, records, texts, vault_in};

#[test]
fn undoing_puts_back_what_was_replaced_or_approved_and_bars_no_words() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let old = owner.add(&Draft { subject: Some("drink".into()), ..Draft::of("Tea.") }).unwrap();
    owner.decide(old.memory_id.into(), &Decision::MarkStale).unwrap();
    import(owner, "Jam.", &ImportOptions::default());
    let rows = [
        json!({"fact": "Coffee.", "subject": "drink"}),
        json!({"fact": "Jam."}),
        json!({"fact": "Went out.", "tier": "JOURNAL", "date": "2024-05-06"}),
    ];
    let file = rows.map(|row| row.to_string()).join("\n");

    for _ in 0..2 {
        let report = import(owner, &file, &approving()).report;
        assert_eq!((report.imported, report.journal), (3, 1));
        assert_eq!(texts(owner, Some(State::Current)), ["Coffee.", "Jam."]);
        assert_eq!(owner.undo_import(None).unwrap(), ImportUndone { undone: 3, kept: 0 });
        assert_eq!(texts(owner, None), ["Jam.", "Tea."]);
        assert_eq!(texts(owner, Some(State::Stale)), ["Tea."]);
        assert_eq!(texts(owner, Some(State::Candidate)), ["Jam."]);
    }
}

#[test]
fn undoing_keeps_what_the_owner_has_reworded() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    import(owner, "Jam.\nTea.", &ImportOptions::default());
    let jam = records(owner, None)[0].memory_id;
    owner.edit(jam.into(), &Draft::of("Plum jam."), true).unwrap();
    assert_eq!(owner.undo_import(None).unwrap(), ImportUndone { undone: 1, kept: 1 });
    assert_eq!(texts(owner, None), ["Plum jam."]);
    assert_eq!(owner.undo_import(None).unwrap_err().error_code, ErrorCode::NotFound);
}

#[test]
fn undoing_keeps_what_was_approved_singly_or_added_by_hand_and_lists_the_rest() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    import(owner, "Ale.\nBun.\nCod.\nDip.\nEgg.\nFig.", &ImportOptions::default());
    let all = Vec::from_iter(records(owner, None).iter().map(|it| Target::from(it.memory_id)));
    // Decisions are told apart by their millisecond.
    let later = || std::thread::sleep(Duration::from_millis(2));
    owner.decide(all[0], &Decision::Approve).unwrap();
    later();
    owner.add(&Draft::of("Bun.")).unwrap();
    later();
    owner.decide_each(&all[4..], &Decision::Approve).unwrap();
    later();
    let regretted = owner.undoably(|owner| owner.decide(all[2], &Decision::Approve)).unwrap();
    owner.undo(&regretted.undo.unwrap()).unwrap();

    let preview = owner.preview_undo_import(None).unwrap();
    assert_eq!(
        Vec::from_iter(preview.memories.iter().map(|it| (&*it.fact, it.is_current))),
        [("Egg.", true), ("Fig.", true), ("Cod.", false), ("Dip.", false)]
    );
    assert_eq!(preview.counts, ImportUndone { undone: 4, kept: 2 });
    assert_eq!(owner.undo_import(None).unwrap(), preview.counts);
    assert_eq!(texts(owner, None), ["Ale.", "Bun."]);
}

#[test]
fn undoing_an_import_that_added_nothing_leaves_the_one_before() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let first = import(owner, "Jam.\nTea.", &approving()).report.import_id;
    import(owner, "Jam.", &approving());
    for _ in 0..2 {
        assert_eq!(owner.undo_import(None).unwrap(), ImportUndone::default());
    }
    import(owner, "Fig.", &approving());
    import(owner, "Fig.", &ImportOptions { dry_run: true, ..approving() });
    assert_eq!(owner.undo_import(None).unwrap().undone, 1);
    assert_eq!(owner.undo_import(first).unwrap().undone, 2);
}

#[test]
fn a_backup_brings_back_what_was_undone_once_and_never_what_was_forgotten() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let rows = [
        json!({"fact": "Jam."}),
        json!({"fact": "Tea."}),
        json!({"fact": "Went out.", "tier": "JOURNAL", "date": jiff::Timestamp::now().to_string()}),
    ];
    import(owner, &rows.map(|row| row.to_string()).join("\n"), &approving());
    owner.back_up(&folder.path("backup"), false).unwrap();
    owner.undo_import(None).unwrap();
    let tea = owner.add(&Draft::of("Tea.")).unwrap();
    owner.forget(tea.memory_id, false).unwrap();
    for expected in [(2, 0, 1), (0, 2, 1)] {
        let report = owner.restore_backup(&folder.path("backup")).unwrap();
        assert_eq!((report.restored, report.unchanged, report.still_forgotten), expected);
        assert_eq!(texts(owner, Some(State::Current)), ["Jam."]);
    }
}

#[test]
fn the_daily_backup_keeps_an_undone_import_until_something_is_forgotten() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    import(&mut vault.owner(Presence::Window).unwrap(), "Likes zqxjvk.", &approving());
    vault.run_upkeep().unwrap();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let path = owner.automatic_backups().unwrap().backups.remove(0).path;
    let holds_it = || String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains("zqxjvk");
    owner.undo_import(None).unwrap();
    assert_eq!(owner.restore_backup(path.as_ref()).unwrap().restored, 1);
    assert!(holds_it());
    let restored = records(owner, None)[0].memory_id;
    owner.forget(restored, false).unwrap();
    assert!(!holds_it());
}
