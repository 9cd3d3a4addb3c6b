use std::sync::Arc;

use vouchsafe_core::crdt::JournalKind;
use vouchsafe_core::owner::journal::{Episode, JournalListing};
use vouchsafe_core::owner::mirror::DeletionChoice;

use super::super::{Resumption, decide_on_deletions, sync_mirror};
use super::*;

/// Gives their page too.
fn with_episodes(applies_edits: bool, texts: &[&str]) -> (Desk, String) {
    let mut desk = Desk::new(applies_edits);
    let date = Some(jiff::Timestamp::now().to_string());
    for text in texts {
        desk.owner()
            .add_episode(&Episode {
                text: (*text).into(),
                date: date.clone(),
                ..Episode::default()
            })
            .unwrap();
    }
    let page = desk.sync().written.remove(0);
    (desk, page)
}

fn journal(desk: &mut Desk) -> Vec<String> {
    let entries = desk.owner().journal(&JournalListing::default()).unwrap().items;
    let mut texts: Vec<_> = entries.into_iter().map(|entry| entry.fact).collect();
    texts.sort();
    texts
}

#[test]
fn the_journal_has_a_page_for_each_day_and_week() {
    let mut desk = Desk::new(true);
    let (day, week) = ("episodes/2026-03-04.md", "consolidated/2026-W01.md");
    for page in [day, week] {
        fs::create_dir(desk.path(page).parent().unwrap()).unwrap();
        desk.save(page, "- Shipped it.\n");
    }
    desk.save("episodes/notes.md", "- Not a page.\n");
    let entries = desk.owner().journal(&JournalListing::default()).unwrap().items;
    let kinds: Vec<_> = entries.iter().map(|entry| entry.journal_kind.unwrap()).collect();
    assert_eq!(kinds, [JournalKind::Episode, JournalKind::Summary]);
    assert_eq!(entries[1].created_at, "2025-12-29T12:00:00Z");

    desk.save(day, desk.read(day).replace("Shipped", "Sold"));
    desk.setup.folder.set_file_name("elsewhere");
    let setup = desk.setup.clone();
    enable_mirror(&mut desk.owner(), &setup).unwrap();
    assert_eq!(
        [desk.body(day), desk.body(week)],
        ["## Personal\n\n- Sold it.", "## Personal\n\n- Shipped it."]
    );
}

#[test]
fn an_edit_or_deletion_erases_the_earlier_words() {
    let (mut desk, page) = with_episodes(true, &["Met zqxjvk.", "Called zqxjvk.", "Shipped."]);
    let buffer = without_line(&desk.read(&page), "Called");
    for name in ["Ann", "Anna"] {
        desk.save(&page, buffer.replace("zqxjvk", name));
        assert_eq!(journal(&mut desk), [&format!("Met {name}."), "Shipped."]);
    }
    assert_eq!(desk.body(&page), "## Personal\n\n- Met Anna.\n- Shipped.");
    let files = fs::read_dir(desk.vault.home())
        .unwrap()
        .filter_map(|file| fs::read(file.unwrap().path()).ok());
    assert!(!files.into_iter().any(|bytes| String::from_utf8_lossy(&bytes).contains("zqxjvk")));
}

#[test]
fn by_default_changes_wait_for_the_owner() {
    let (mut desk, page) = with_episodes(false, &["Called.", "Met."]);
    desk.save(&page, without_line(&desk.read(&page), "Called").replace("Met", "Left"));
    assert_eq!(journal(&mut desk), ["Called.", "Met."]);
    assert_eq!(desk.status().journal_edits, [format!("{page}:7")]);

    sync_mirror(&mut desk.owner(), Some(Resumption::ApplyJournal)).unwrap();
    assert_eq!(journal(&mut desk), ["Called.", "Left."]);
    let forget = DeletionChoice::Forget { with_replaced: false };
    decide_on_deletions(&mut desk.owner(), forget, None, Some(1)).unwrap();
    assert_eq!((journal(&mut desk), desk.status().journal_edits), (vec!["Left.".into()], vec![]));
}

#[test]
fn most_of_the_journal_is_never_forgotten_unasked() {
    let (mut desk, page) = with_episodes(true, &["One.", "Two.", "Three."]);
    fs::remove_dir_all(desk.path("episodes")).unwrap();
    desk.sync();
    assert_eq!((journal(&mut desk).len(), desk.status().deleted.count), (3, 3));
    decide_on_deletions(&mut desk.owner(), DeletionChoice::KeepHistory, None, None).unwrap();
    assert!(desk.read(&page).contains("Three."));
}

#[test]
fn a_day_whose_episodes_have_expired_loses_its_file() {
    let (mut desk, page) = with_episodes(true, &["Shipped."]);
    for days in [90, 1] {
        let later = desk.vault.now() + days * 24 * 60 * 60 * 1000;
        desk.vault = desk.vault.with_clock(Arc::new(move || later));
        desk.vault.expire_episodes().unwrap();
    }
    desk.sync();
    assert!(!desk.path(&page).exists());
}
