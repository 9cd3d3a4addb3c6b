//! How imported conversations live with hooks, retention, Forget and the owner's choice.

use serde_json::json;
use vouchsafe_core::agent::{Connection, Turn};
use vouchsafe_core::crdt::{Level, Speaker};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::history::{HistoryChoice, HistorySource};
use vouchsafe_history::keep_up;

use crate::*;

fn hook(laptop: &mut Laptop, speaker: Speaker, text: &str) {
    let grant = GrantChange::to_level("claude-code", Level::Propose);
    laptop.owner().grant(&GrantChange { journal: Some(true), ..grant }).unwrap();
    let turn = Turn { conversation: Some("one"), speaker, text };
    laptop.vault.agent(&mut Connection::new("claude-code")).record(&turn).unwrap();
}

#[test]
fn a_preview_writes_nothing_and_a_secret_is_redacted() {
    let mut laptop = Laptop::new();
    let folder = laptop.checkout("app", "git@example.org:team/app.git");
    laptop
        .append("a.jsonl", &[with(user(0, "The password is Xk29!pq7Zr"), json!({"cwd": folder}))]);
    assert_eq!(laptop.run(&HistoryChoice::default(), true).found[0].name, "app");
    assert!(laptop.said().is_empty() && laptop.owner().project_folders().unwrap().is_empty());
    laptop.import();
    assert_eq!(laptop.said(), ["> The password is [redacted]"]);
}

#[test]
fn what_a_hook_has_recorded_is_not_doubled() {
    let mut laptop = Laptop::new();
    hook(&mut laptop, Speaker::Owner, "Yes.");
    hook(&mut laptop, Speaker::Agent, "Baked.");
    laptop.append("a.jsonl", &[user(0, "Yes."), answer(1, "Baked."), user(2, "Yes.")]);
    let report = laptop.import();
    assert_eq!((report.episodes, report.duplicates), (1, 2));
}

#[test]
fn nor_is_it_by_a_fork_whose_original_is_gone() {
    let mut laptop = Laptop::new();
    laptop.set_clock(THEN + 700);
    hook(&mut laptop, Speaker::Owner, "Use grams.");
    laptop.append("a.jsonl", &[with(user(0, "Use grams."), json!({"sessionId": "fork"}))]);
    assert_eq!(laptop.import().episodes, 0);
}

#[test]
fn old_conversations_are_kept_from_their_import_and_do_not_return_once_expired() {
    let mut laptop = Laptop::having_read("a.jsonl", &[user(0, "Use grams.")]);
    assert_eq!(laptop.vault.expire_episodes().unwrap(), 0);
    laptop.owner().set_journal_retention(Some(1), None).unwrap();
    laptop.set_clock(THEN + 366 * DAY + 1000);
    assert_eq!(laptop.vault.expire_episodes().unwrap(), 1);
    laptop.append("copy.jsonl", &[user(0, "Use grams.")]);
    assert_eq!(laptop.import().episodes, 0);
}

#[test]
fn what_was_forgotten_does_not_come_back() {
    let mut laptop = Laptop::having_read("a.jsonl", &[user(0, "I owe Qzxwvu money.")]);
    hook(&mut laptop, Speaker::Owner, "Qzxwvu has moved out.");
    let mut ids = Vec::from_iter(laptop.episodes().iter().map(|it| it.memory_id));
    ids.push(laptop.owner().add(&Draft::of("The landlord is called Qzxwvu.")).unwrap().memory_id);
    laptop.owner().forget_each(&ids, false).unwrap();
    // As in a vault that was restored, which has the tombstones alone.
    let database = rusqlite::Connection::open(laptop.vault.home().join("vault.db")).unwrap();
    database.execute_batch("DELETE FROM history_turns; DELETE FROM history_files").unwrap();
    let later =
        [user(1, "Qzxwvu has moved out."), user(2, "Write. The landlord is called Qzxwvu.")];
    laptop.append("a.jsonl", &later);
    laptop.import();
    assert_eq!(laptop.said(), ["> Write. [a remembered fact]"]);
}

#[test]
fn it_keeps_up_only_on_request_and_only_with_what_was_chosen() {
    let mut laptop = Laptop::new();
    let secret =
        |second| with(user(second, "Hush."), json!({"cwd": "/gone/secret", "sessionId": "two"}));
    laptop.append("a.jsonl", &[user(0, "Use grams.")]);
    laptop.append("b.jsonl", &[secret(1)]);
    let only = Some(vec![HistorySource::typed(None, Some("bakery"))]);
    let choice = HistoryChoice { only, keeps_up: true };
    let places = vec![laptop.path("")];
    let kept_up = |laptop: &mut Laptop| {
        keep_up(&mut laptop.vault, || places.clone()).unwrap().map(|it| it.episodes)
    };
    laptop.run(&choice, false);
    laptop.append("a.jsonl", &[user(2, "No seeds.")]);
    laptop.append("b.jsonl", &[secret(3)]);
    assert_eq!(kept_up(&mut laptop), None);
    laptop.owner().set_history_choice(&choice).unwrap();
    assert_eq!(kept_up(&mut laptop), Some(1));
    assert_eq!(laptop.said(), ["> Use grams.", "> No seeds."]);

    // An undo takes back what it kept up with too, and stops it.
    assert_eq!(laptop.owner().undo_import(None).unwrap().undone, 2);
    assert_eq!(kept_up(&mut laptop), None);
    assert_eq!(laptop.run(&choice, false).episodes, 2);
    assert_eq!(laptop.import().episodes, 2);
}
