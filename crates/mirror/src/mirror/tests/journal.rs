use std::sync::Arc;

use vouchsafe_core::crdt::JournalKind;
use vouchsafe_core::owner::journal::{Episode, JournalListing};
use vouchsafe_core::owner::mirror::DeletionChoice;

use super::super::{Resumption, decide_on_deletions, sync_mirror};
use super::*;

/// Gives their page too.
fn with_episodes(applies_edits: bool, texts: &[&str]) -> (Laptop, String) {
    let mut laptop = Laptop::new(applies_edits);
    let date = Some(jiff::Timestamp::now().to_string());
    for text in texts {
        laptop
            .owner()
            .add_episode(&Episode {
                text: (*text).into(),
                date: date.clone(),
                ..Episode::default()
            })
            .unwrap();
    }
    let page = laptop.sync().written.remove(0);
    (laptop, page)
}

fn journal(laptop: &mut Laptop) -> Vec<String> {
    let entries = laptop.owner().journal(&JournalListing::default()).unwrap().items;
    let mut texts: Vec<_> = entries.into_iter().map(|entry| entry.fact).collect();
    texts.sort();
    texts
}

#[test]
fn the_journal_has_a_page_for_each_day_and_week() {
    let mut laptop = Laptop::new(true);
    let (day, week) = ("episodes/2026-03-04.md", "consolidated/2026-W01.md");
    for page in [day, week] {
        fs::create_dir(laptop.path(page).parent().unwrap()).unwrap();
        laptop.save(page, "- Shipped it.\n");
    }
    laptop.save("episodes/notes.md", "- Not a page.\n");
    let entries = laptop.owner().journal(&JournalListing::default()).unwrap().items;
    let kinds: Vec<_> = entries.iter().map(|entry| entry.journal_kind.unwrap()).collect();
    assert_eq!(kinds, [JournalKind::Episode, JournalKind::Summary]);
    assert_eq!(entries[1].created_at, "2025-12-29T12:00:00Z");

    laptop.save(day, laptop.read(day).replace("Shipped", "Sold"));
    laptop.setup.folder.set_file_name("elsewhere");
    let setup = laptop.setup.clone();
    enable_mirror(&mut laptop.owner(), &setup).unwrap();
    assert_eq!(
        [laptop.body(day), laptop.body(week)],
        ["## Personal\n\n- Sold it.", "## Personal\n\n- Shipped it."]
    );
}

#[test]
fn an_edit_or_deletion_erases_the_earlier_words() {
    let (mut laptop, page) = with_episodes(true, &["Met zqxjvk.", "Called zqxjvk.", "Shipped."]);
    let buffer = without_line(&laptop.read(&page), "Called");
    for name in ["Ann", "Anna"] {
        laptop.save(&page, buffer.replace("zqxjvk", name));
        assert_eq!(journal(&mut laptop), [&format!("Met {name}."), "Shipped."]);
    }
    assert_eq!(laptop.body(&page), "## Personal\n\n- Met Anna.\n- Shipped.");
    let files = fs::read_dir(laptop.vault.home())
        .unwrap()
        .filter_map(|file| fs::read(file.unwrap().path()).ok());
    assert!(!files.into_iter().any(|bytes| String::from_utf8_lossy(&bytes).contains("zqxjvk")));
}

#[test]
fn by_default_changes_wait_for_the_owner() {
    let (mut laptop, page) = with_episodes(false, &["Called.", "Met."]);
    laptop.save(&page, without_line(&laptop.read(&page), "Called").replace("Met", "Left"));
    assert_eq!(journal(&mut laptop), ["Called.", "Met."]);
    assert_eq!(laptop.status().journal_edits, [format!("{page}:7")]);

    sync_mirror(&mut laptop.owner(), Some(Resumption::ApplyJournal)).unwrap();
    assert_eq!(journal(&mut laptop), ["Called.", "Left."]);
    let forget = DeletionChoice::Forget { with_replaced: false };
    decide_on_deletions(&mut laptop.owner(), forget, None, Some(1)).unwrap();
    assert_eq!(
        (journal(&mut laptop), laptop.status().journal_edits),
        (vec!["Left.".into()], vec![])
    );
}

#[test]
fn most_of_the_journal_is_never_forgotten_unasked() {
    let (mut laptop, page) = with_episodes(true, &["One.", "Two.", "Three."]);
    fs::remove_dir_all(laptop.path("episodes")).unwrap();
    laptop.sync();
    assert_eq!((journal(&mut laptop).len(), laptop.status().deleted.count), (3, 3));
    decide_on_deletions(&mut laptop.owner(), DeletionChoice::KeepHistory, None, None).unwrap();
    assert!(laptop.read(&page).contains("Three."));
}

#[test]
fn a_day_whose_episodes_have_expired_loses_its_file() {
    let (mut laptop, page) = with_episodes(true, &["Shipped."]);
    for days in [90, 1] {
        let later = laptop.vault.now() + days * 24 * 60 * 60 * 1000;
        laptop.vault = laptop.vault.with_clock(Arc::new(move || later));
        laptop.vault.expire_episodes().unwrap();
    }
    laptop.sync();
    assert!(!laptop.path(&page).exists());
}
