//! What forgetting shows first, and how far it reaches.

use std::fs;

use vouchsafe_core::ErrorCode;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::background::consolidation::Trigger;
use vouchsafe_core::crdt::{Level, MemoryId};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;

use crate::laptop::Laptop;

const LOCKER: &str = "My locker is next to zqxjvk.";

fn ids(records: &[Record]) -> Vec<MemoryId> {
    records.iter().map(|record| record.memory_id).collect()
}

/// What an agent that has the journal gets for a question about the locker.
fn recalled(laptop: &mut Laptop) -> String {
    let grant = GrantChange::to_level("coder", Level::Propose);
    laptop.owner().grant(&GrantChange { journal: Some(true), ..grant }).unwrap();
    laptop
        .vault
        .agent(&mut Connection::new("coder"))
        .context(Some("Where is my locker?"), None)
        .unwrap()
        .text
}

#[test]
fn forgetting_a_retired_fact_shows_the_current_one_of_the_same_words() {
    let mut laptop = Laptop::new();
    let retired = laptop.add("I drink tea.");
    laptop.decide(retired, Decision::Retire);
    let shown = ids(&laptop.owner().forget_preview(&[retired]).unwrap().erased);
    let current = laptop.add("I drink tea.");
    let refusal = laptop.owner().forget_as_shown(&[retired], false, Some(&shown)).unwrap_err();
    assert_eq!(refusal.error_code, ErrorCode::VersionConflict);

    let shown = ids(&laptop.owner().forget_preview(&[retired]).unwrap().erased);
    assert_eq!(shown, [retired, current]);
    assert_eq!(laptop.facts(State::Current), ["I drink tea."]);
    let done = laptop.owner().forget_as_shown(&[retired], false, Some(&shown)).unwrap();
    assert_eq!((done.forgotten, laptop.records(None)), (shown, vec![]));
}

#[test]
fn forgetting_an_episode_shows_the_summary_and_proposal_that_go_with_it() {
    let mut laptop = Laptop::new();
    let episode = laptop.note("Remember that the office closes at noon.").memory_id;
    laptop.vault.consolidator().run(Trigger::Request, |_, _| unreachable!()).unwrap();
    assert_eq!(laptop.owner().forget_preview(&[episode]).unwrap().erased.len(), 3);
}

#[test]
fn the_journals_copies_go_on_request() {
    let mut laptop = Laptop::new();
    let copy = laptop.note(&format!("Remember this. {LOCKER}")).memory_id;
    laptop.note("Oiled the locker.");
    let fact = laptop.add(LOCKER);
    let preview = laptop.owner().forget_preview(&[fact]).unwrap();
    assert_eq!((ids(&preview.erased), ids(&preview.related)), (vec![fact], vec![copy]));
    laptop.owner().forget(fact, true).unwrap();
    assert_eq!(laptop.entries(), ["Oiled the locker."]);
    assert!(!laptop.any_file_holds("zqxjvk"));
}

#[test]
fn copies_that_are_kept_are_named_and_reach_no_agent_on_any_laptop() {
    let [mut home, mut work, mut later] = [(); 3].map(|()| Laptop::new());
    let copy = home.note(&format!("Remember that {LOCKER}")).memory_id;
    assert!(recalled(&mut home).contains("zqxjvk"));
    let fact = home.add(LOCKER);
    home.meet(&mut work);
    work.note("Noted: your locker is next to zqxjvk.");
    assert_eq!(home.owner().forget_as_shown(&[fact], false, None).unwrap().episodes_kept, [copy]);
    home.meet(&mut work);
    home.meet(&mut later);
    for laptop in [&mut home, &mut work, &mut later] {
        let learnt = laptop.vault.consolidator().run(Trigger::Request, |_, _| unreachable!());
        assert_eq!(learnt.unwrap().proposed, 0);
        assert_eq!((recalled(laptop), laptop.entries().len()), (String::new(), 2));
    }
}

#[test]
fn the_same_words_in_another_projects_journal_are_no_copy() {
    let mut laptop = Laptop::new();
    let (text, project_id) = (LOCKER.into(), Some("gym".into()));
    let episode =
        vouchsafe_core::owner::journal::Episode { text, project_id, ..Default::default() };
    laptop.owner().add_episode(&episode).unwrap();
    let draft = Draft { project_id: Some("pool".into()), ..Draft::of(LOCKER) };
    let fact = laptop.owner().add(&draft).unwrap().memory_id;
    assert_eq!(laptop.owner().forget_preview(&[fact]).unwrap().related, []);
}

#[test]
fn it_reaches_corrupt_copies_and_temporary_files_also_when_it_arrives_by_sync() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let fact = home.add(LOCKER);
    home.meet(&mut work);
    for laptop in [&mut home, &mut work] {
        laptop.vault.run_upkeep().unwrap();
        let folder = laptop.vault.home().to_owned();
        fs::create_dir(folder.join("damaged-1")).unwrap();
        fs::write(folder.join("damaged-1/vault.db"), LOCKER).unwrap();
        laptop.owner().reindex().unwrap();
        assert_eq!(laptop.owner().forget_preview(&[fact]).unwrap().corrupt_copies, 1);
        for file in [".vouchsafe-a1", "backups/.vouchsafe-b2"] {
            fs::write(folder.join(file), LOCKER).unwrap();
        }
    }
    home.owner().forget(fact, false).unwrap();
    home.meet(&mut work);
    assert!(!home.any_file_holds("zqxjvk") && !work.any_file_holds("zqxjvk"));
}
