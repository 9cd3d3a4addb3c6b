//! How long episodes stay.

use vouchsafe_core::Vault;
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::journal::{Episode, JournalListing};

use crate::laptop::Laptop;

pub const DAY: i64 = 24 * 60 * 60;

impl Laptop {
    pub fn note(&mut self, text: &str) -> Record {
        self.owner().add_episode(&Episode { text: text.into(), ..Episode::default() }).unwrap()
    }

    /// Goes on to the second of two nights in a row, and returns how many episodes expired.
    pub fn pass_days(&mut self, days: i64) -> usize {
        self.clock.advance((days - 1) * DAY);
        let early = self.vault.expire_episodes().unwrap();
        self.clock.advance(DAY);
        early + self.vault.expire_episodes().unwrap()
    }

    pub fn entries(&mut self) -> Vec<String> {
        let page = self.owner().journal(&JournalListing::default()).unwrap();
        page.items.into_iter().map(|entry| entry.fact).collect()
    }
}

#[test]
fn episodes_leave_the_disk_after_ninety_days_unless_the_owner_keeps_them() {
    let mut laptop = Laptop::new();
    laptop.note("Met qzxwvu.");
    assert_eq!(laptop.pass_days(90), 0);
    laptop.clock.advance(1);
    laptop.owner().set_journal_retention(None, None).unwrap();
    assert_eq!(laptop.vault.expire_episodes().unwrap(), 0);
    laptop.owner().set_journal_retention(Some(90), None).unwrap();
    assert_eq!(laptop.vault.expire_episodes().unwrap(), 1);
    assert!(!laptop.any_file_holds("qzxwvu"));
}

#[test]
fn a_wrong_clock_erases_nothing_elsewhere_and_is_made_good() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    home.note("Fixed the header.");
    home.meet(&mut work);
    assert_eq!(work.pass_days(3650), 1);
    home.meet(&mut work);
    assert_eq!((home.entries().len(), work.entries().len()), (1, 0));
    work.clock.advance(-3650 * DAY);
    home.meet(&mut work);
    assert_eq!(work.entries(), ["Fixed the header."]);
}

#[test]
fn one_run_under_a_wrong_clock_drops_no_episode() {
    for leaps in [[400, -400], [-400, 400]] {
        let mut laptop = Laptop::new();
        laptop.owner().set_journal_retention(Some(7), None).unwrap();
        laptop.note("Fixed the header.");
        for leap in leaps.into_iter().flat_map(|leap| [leap, -leap]) {
            laptop.clock.advance(leap * DAY);
            for _ in 0..2 {
                assert_eq!(laptop.vault.expire_episodes().unwrap(), 0);
            }
        }
        assert_eq!(laptop.pass_days(8), 1);
    }
}

#[test]
fn a_shorter_retention_shows_what_it_would_erase_and_erases_no_more() {
    let mut laptop = Laptop::new();
    for text in ["First.", "Second."] {
        laptop.note(text);
        laptop.clock.advance(5 * DAY);
    }
    let preview = laptop.owner().retention_preview(Some(7)).unwrap();
    assert_eq!((preview.count, preview.episodes[0].fact.as_str()), (1, "First."));
    assert_eq!(laptop.owner().retention_preview(None).unwrap().count, 0);
    laptop.clock.advance(5 * DAY);
    assert!(laptop.owner().set_journal_retention(Some(7), Some(1)).is_err());
    assert_eq!(laptop.owner().journal_retention().unwrap(), Some(90));
    laptop.owner().set_journal_retention(Some(7), Some(2)).unwrap();
}

#[test]
fn editing_an_episode_erases_its_old_words() {
    let mut laptop = Laptop::new();
    let old = laptop.note("Met qzxwvu.");
    let new = laptop.owner().edit_episode(old.memory_id, "Met a friend.").unwrap();
    assert_eq!((new.created_at, laptop.entries()), (old.created_at, vec![new.fact]));
    assert!(!laptop.any_file_holds("qzxwvu"));
}

#[test]
fn a_fact_outlives_its_episode_and_can_take_it_along() {
    let mut laptop = Laptop::new();
    let [first, second] = ["Tea, please.", "No sugar."].map(|text| laptop.note(text).memory_id);
    let kept = laptop.owner().promote_episode(first, &Draft::of("I drink tea.")).unwrap();
    let erased = laptop.owner().promote_episode(second, &Draft::of("I take no sugar.")).unwrap();
    laptop.owner().forget(first, false).unwrap();
    laptop.owner().forget(erased.memory_id, true).unwrap();
    assert_eq!((laptop.records(None), laptop.entries()), (vec![kept], vec![]));
}

#[test]
fn closing_without_a_checkpoint_loses_nothing_and_keeps_the_log_short() {
    let folder = tempfile::TempDir::new().unwrap();
    let log_bytes = || folder.path().join("vault.db-wal").metadata().map_or(0, |log| log.len());
    let mut lengths = Vec::new();
    for number in 0..30 {
        let mut vault = Vault::open(folder.path()).unwrap();
        let mut owner = vault.owner(Presence::Window).unwrap();
        assert_eq!(owner.journal(&JournalListing::default()).unwrap().items.len(), number);
        owner
            .add_episode(&Episode { text: format!("Turn {number}"), ..Episode::default() })
            .unwrap();
        vault.close_without_checkpoint();
        lengths.push(log_bytes());
    }
    let folded = lengths.iter().filter(|bytes| **bytes == 0).count();
    assert!(
        (1..10).contains(&folded) && lengths.iter().all(|bytes| *bytes < 1 << 20),
        "{lengths:?}"
    );
}
