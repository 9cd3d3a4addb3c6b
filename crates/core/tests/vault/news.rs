//! What the owner is told, and when.

use std::fs;
use std::time::SystemTime;

use serde_json::{Value, json};
use tempfile::TempDir;
use vouchsafe_core::crdt::{Freshness, MemoryType};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::vault::preferences::PreferencesChange;

use crate::laptop::{Laptop, lasting};

impl Laptop {
    fn prefer(&mut self, change: Value) {
        let change = PreferencesChange(serde_json::from_value(change).unwrap());
        self.owner().set_preferences(&change).unwrap();
    }

    fn announce(&mut self) -> Vec<(State, usize)> {
        self.vault.background().check_watched_files().unwrap();
        let news = self.vault.background().news().unwrap();
        self.vault.background().mark_announced(&news).unwrap();
        news.batches.iter().map(|batch| (batch.state, batch.count)).collect()
    }
}

#[test]
fn inside_git_a_change_is_announced_once_it_has_lasted_ten_minutes() {
    let (mut laptop, repository) = (Laptop::new(), TempDir::new().unwrap());
    // Files are dated by the real clock.
    let real = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    laptop.clock.advance(real - laptop.clock.now() / 1000);
    let write = |name: &str, text: &str| fs::write(repository.path().join(name), text).unwrap();
    fs::create_dir(repository.path().join(".git")).unwrap();
    write(".git/HEAD", "ref: refs/heads/main");
    write(".git/config", "[remote \"origin\"]\nurl = git@example.org:team/app.git");
    write("app.cfg", "node = 20");
    let recheck_ref = repository.path().join("app.cfg").to_string_lossy().into();
    let freshness_policy = Some(Freshness::OnChange { recheck_ref });
    laptop.owner().add(&Draft { freshness_policy, ..Draft::of("Node 20.") }).unwrap();

    write("app.cfg", "node = 22");
    assert_eq!(laptop.announce(), []);
    assert_eq!(laptop.facts(State::Stale), ["Node 20."]);
    laptop.clock.advance(9 * 60);
    laptop.restart();
    assert_eq!(laptop.announce(), []);
    assert!(
        laptop.vault.background().news().unwrap().again_at <= Some(laptop.clock.now() + 60_000)
    );
    laptop.clock.advance(60);
    assert_eq!(laptop.announce(), [(State::Stale, 1)]);

    write("app.cfg", "node = 24");
    assert_eq!(laptop.announce(), []);
}

#[test]
fn a_kind_that_was_switched_off_brings_no_flood_when_switched_on() {
    let mut laptop = Laptop::new();
    laptop.prefer(json!({"notify_candidates": false}));
    laptop.propose("I drink tea.");
    laptop.owner().add(&lasting("The release is v1.", 1)).unwrap();
    laptop.clock.advance(1);
    assert_eq!(laptop.announce(), [(State::Stale, 1)]);
    laptop.prefer(json!({"notify_candidates": true}));
    laptop.propose("I drink coffee.");
    assert_eq!(laptop.announce(), [(State::Candidate, 1)]);
}

#[test]
fn a_digest_holds_a_days_news_and_leaves_out_what_was_dealt_with() {
    let mut laptop = Laptop::new();
    laptop.prefer(json!({"digest": {"at": "09:00"}}));
    let dealt_with = laptop.propose("I drink tea.");
    laptop.propose("I drink coffee.");
    assert_eq!(laptop.announce(), []);
    laptop.decide(dealt_with, Decision::Approve);
    laptop.clock.advance(86_400);
    assert_eq!(laptop.announce(), [(State::Candidate, 1)]);
    laptop.propose("I drink milk.");
    assert_eq!(laptop.announce(), []);
}

#[test]
fn a_bad_setting_is_refused_and_changes_nothing() {
    let mut laptop = Laptop::new();
    let change = json!({"hide_text": true, "digest": {"at": "25:00"}});
    let change = PreferencesChange(serde_json::from_value(change).unwrap());
    assert!(laptop.owner().set_preferences(&change).is_err());
    assert!(!laptop.vault.preferences().unwrap().hide_text);
}

#[test]
fn a_types_usual_shelf_life_is_synced_and_gives_way_to_a_named_one() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let usual = Freshness::Ttl { ttl_seconds: 60 };
    home.owner().set_shelf_life(MemoryType::UserFact, &usual).unwrap();
    home.meet(&mut work);
    let proposed = work.propose("I drink tea.");
    assert_eq!(work.decide(proposed, Decision::Approve).freshness_policy, usual);
    let named = Draft { freshness_policy: Some(Freshness::Manual), ..Draft::of("I am tall.") };
    assert_eq!(work.owner().add(&named).unwrap().freshness_policy, Freshness::Manual);
}

#[test]
fn a_pause_beats_a_concurrent_resume() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    home.owner().set_paused(true).unwrap();
    work.owner().set_paused(false).unwrap();
    home.meet(&mut work);
    assert!(work.owner().paused().unwrap());
}
