//! The owner's long work, with agents at work between its transactions, and with kills.
//!
//! Progress is reported between transactions, which gives the tests each such moment.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once};

use serde_json::{Value, json};
use vouchsafe_core::Vault;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, MemoryId, ProjectId};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::export::Selection;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::vault::progress::{LongWork, Progress};

use crate::laptop::Laptop;

/// More than one transaction takes.
const MANY: usize = 520;

fn project(name: &str) -> ProjectId {
    ProjectId::new(format!("example.org/{name}"))
}

fn draft(name: &str, fact: &str) -> Draft {
    Draft { project_id: Some(project(name).to_string()), ..Draft::of(fact) }
}

fn import(owner: &mut Owner, name: &str, count: usize, approve: bool) -> u32 {
    let row = |n| ImportRow { draft: draft(name, &format!("Part {n} is fine.")), ..<_>::default() };
    let options = ImportOptions { approve, ..ImportOptions::default() };
    owner.import((0..count).map(row).collect(), &options).unwrap().imported
}

fn add_port(laptop: &mut Laptop, name: &str, port: u32) -> MemoryId {
    let fact = format!("The server listens on {port}.");
    let draft = Draft { subject: Some("port".into()), ..draft(name, &fact) };
    laptop.owner().add(&draft).unwrap().memory_id
}

fn call(laptop: &mut Laptop, name: &str, tool: &str, arguments: Value) -> Value {
    let mut connection = Connection::new("coder");
    connection.bind_projects(vec![project(name)]);
    laptop.call(connection, tool, arguments)
}

fn served(laptop: &mut Laptop, name: &str, query: &str) -> Vec<String> {
    let answer = call(laptop, name, "search", json!({"query": query}));
    let results = answer["results"].as_array().unwrap().iter();
    results.map(|it| it["fact"].as_str().unwrap().to_owned()).collect()
}

/// Runs `work` on a connection of its own, and `between` on the laptop's before each of its
/// transactions of this `kind`. Returns how many there were.
fn interleave(
    laptop: Laptop,
    kind: LongWork,
    work: impl FnOnce(&mut Vault),
    between: impl Fn(&mut Laptop) + Send + Sync + 'static,
) -> (Laptop, usize) {
    let vault = laptop.another_connection();
    let shared = Arc::new(Mutex::new((laptop, 0, None)));
    let inner = Arc::clone(&shared);
    let mut vault = vault.with_progress(move |progress| {
        let (laptop, steps, latest) = &mut *inner.lock().unwrap();
        *latest = progress;
        if matches!(progress, Some(Progress { work, share: Some(_) }) if work == kind) {
            *steps += 1;
            between(laptop);
        }
    });
    work(&mut vault);
    drop(vault);
    let (laptop, steps, latest) = Arc::into_inner(shared).unwrap().into_inner().unwrap();
    assert_eq!(latest, None, "it is still shown");
    (laptop, steps)
}

fn owner(vault: &mut Vault) -> Owner<'_> {
    vault.owner(Presence::Window).unwrap()
}

fn assert_sound(home: &Path) {
    let examined = Vault::examine(home).unwrap();
    assert_eq!((examined.damage, examined.index_was_rebuilt), (None, false));
}

struct Commits(Arc<AtomicUsize>);

impl ServiceLink for Commits {
    fn changed(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn is_running(&self) -> bool {
        false
    }
}

#[test]
fn a_batch_gives_way_to_a_waiting_writer_and_writes_the_same() {
    let outcomes = [false, true].map(|is_waited_for| {
        let (mut laptop, commits) = (Laptop::new(), Arc::new(AtomicUsize::new(0)));
        let queue = File::create(laptop.vault.home().join("queue.lock")).unwrap();
        if is_waited_for {
            queue.lock_shared().unwrap();
        }
        let mut vault = laptop.another_connection().with_service(Commits(Arc::clone(&commits)));
        assert_eq!(import(&mut owner(&mut vault), "app", 200, true), 200);
        drop(queue);
        let mut order = Vec::new();
        let note = |it: &Record| {
            order.push(it.fact.clone());
            Ok(())
        };
        laptop.owner().export(Selection::default(), |_| (), note).unwrap();
        assert_eq!(laptop.owner().undo_import(None).unwrap().undone, 200);
        (commits.load(Ordering::Relaxed), order)
    });
    let [(alone, order_alone), (waited_for, order)] = outcomes;
    assert!(alone <= 2 && waited_for >= 4, "{alone} and {waited_for} commits");
    assert_eq!(order, order_alone);
}

#[test]
fn agents_read_and_write_during_each_long_work() {
    let (mut laptop, folder) = (Laptop::new(), tempfile::TempDir::new().unwrap());
    let backup = folder.path().join("backup");
    laptop.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
    laptop.owner().add(&draft("other", "The marmot lives in a burrow.")).unwrap();
    import(&mut laptop.owner(), "app", MANY, false);
    let waiting = laptop.records(Some(State::Candidate));
    let waiting = Vec::from_iter(waiting.iter().map(|it| it.memory_id.into()));
    type Work<'a> = &'a dyn Fn(&mut Owner);
    let works: [(LongWork, Work); 6] = [
        (LongWork::Deciding, &|it| {
            assert_eq!(it.decide_each(&waiting, &Decision::Approve), Ok(vec![]))
        }),
        (LongWork::Indexing, &|it| assert_eq!(it.reindex(), Ok(0))),
        (LongWork::Undoing, &|it| {
            it.back_up(&backup, false).unwrap();
            assert_eq!(it.undo_import(None).unwrap().undone as usize, MANY);
        }),
        (LongWork::Restoring, &|it| {
            assert_eq!(it.restore_backup(&backup).unwrap().restored as usize, MANY);
        }),
        (LongWork::Previewing, &|it| {
            assert_eq!(it.forget_project_preview(&project("app")).unwrap().shown.len(), MANY);
        }),
        (LongWork::Forgetting, &|it| {
            assert_eq!(it.forget_project(&project("app"), None), Ok(MANY as u32))
        }),
    ];
    static STORED: AtomicUsize = AtomicUsize::new(0);
    let agent_works = |laptop: &mut Laptop| {
        let fact =
            format!("Note {} was written meanwhile.", STORED.fetch_add(1, Ordering::Relaxed));
        assert_eq!(call(laptop, "other", "store", json!({"fact": fact}))["status"], "OK");
        assert_eq!(served(laptop, "other", "marmot part"), ["The marmot lives in a burrow."]);
        assert_eq!(laptop.vault.needs_upkeep(), Ok(false), "a hook would start another process");
    };
    for (kind, work) in works {
        let steps;
        (laptop, steps) = interleave(laptop, kind, |it| work(&mut owner(it)), agent_works);
        assert!(steps >= 2, "{kind:?} took {steps} steps");
    }
    assert_eq!(laptop.facts(State::Candidate).len(), STORED.load(Ordering::Relaxed));
    assert_sound(laptop.vault.home());
}

/// Two large projects that say the same, but for one subject.
fn two_projects() -> Laptop {
    let mut laptop = Laptop::new();
    for (name, port) in [("app", 4000), ("fork", 5000)] {
        import(&mut laptop.owner(), name, MANY, true);
        add_port(&mut laptop, name, port);
    }
    laptop
}

/// Until the merge each has its own port. From then on neither is served.
fn assert_ports_are_right(laptop: &mut Laptop) {
    let ports = ["app", "fork"].map(|name| served(laptop, name, "server listens"));
    match laptop.owner().projects().unwrap().len() {
        1 => assert!(ports.concat().is_empty(), "{ports:?}"),
        _ => assert_eq!(ports, [["The server listens on 4000."], ["The server listens on 5000."]]),
    }
}

#[test]
fn large_projects_are_merged_and_parted_in_steps_that_each_serve_what_is_right() {
    let merge =
        |it: &mut Vault| owner(it).merge_projects(&project("fork"), &project("app")).unwrap();
    let (mut laptop, steps) =
        interleave(two_projects(), LongWork::Regrouping, merge, assert_ports_are_right);
    assert!(steps >= 4, "{steps} steps");
    assert_eq!([State::Current, State::Conflict].map(|it| laptop.facts(it).len()), [MANY, 2]);
    assert_sound(laptop.vault.home());

    let split = |it: &mut Vault| owner(it).split_project(&project("fork")).unwrap();
    let (mut laptop, _) = interleave(laptop, LongWork::Regrouping, split, assert_ports_are_right);
    assert_eq!(laptop.facts(State::Current).len(), 2 * MANY + 2);
    assert_sound(laptop.vault.home());
}

#[test]
fn a_merge_from_another_laptop_takes_in_what_is_written_while_it_is_prepared() {
    let (mut laptop, mut other) = (Laptop::new(), Laptop::new());
    import(&mut laptop.owner(), "fork", MANY, true);
    add_port(&mut other, "app", 4000);
    other.owner().add(&draft("fork", "It is a fork.")).unwrap();
    laptop.receive(&other.documents());
    other.owner().merge_projects(&project("fork"), &project("app")).unwrap();
    let receive = |it: &mut Vault| assert_eq!(it.replica().merge(&other.documents()), Ok(vec![]));
    let (mut laptop, steps) = interleave(laptop, LongWork::Regrouping, receive, |laptop| {
        if served(laptop, "fork", "server listens").is_empty() {
            add_port(laptop, "fork", 5000);
        }
    });
    assert!(steps >= 2, "{steps} steps");
    assert_eq!(laptop.facts(State::Conflict).len(), 2);
    assert_sound(laptop.vault.home());
}

#[test]
fn a_merge_that_is_killed_has_not_happened_or_is_finished_by_the_upkeep() {
    static MERGED: AtomicUsize = AtomicUsize::new(0);
    let merge =
        |it: &mut Vault| owner(it).merge_projects(&project("fork"), &project("app")).unwrap();
    let (_, steps) = interleave(two_projects(), LongWork::Regrouping, merge, |laptop| {
        let mut left = laptop.as_if_killed();
        assert_ports_are_right(&mut left);
        let is_merged = left.owner().projects().unwrap().len() == 1;
        assert_eq!(left.vault.needs_upkeep(), Ok(is_merged));
        left.vault.run_upkeep().unwrap();
        let current = left.facts(State::Current).len();
        assert_eq!(current, if is_merged { MANY } else { 2 * MANY + 2 });
        MERGED.fetch_add(is_merged.into(), Ordering::Relaxed);
    });
    assert!((1..steps).contains(&MERGED.load(Ordering::Relaxed)));
}

#[test]
fn a_project_that_was_parted_does_not_hold_the_others_words() {
    let mut laptop = Laptop::new();
    import(&mut laptop.owner(), "fork", 3, true);
    add_port(&mut laptop, "app", 4000);
    laptop.owner().merge_projects(&project("fork"), &project("app")).unwrap();
    laptop.owner().split_project(&project("fork")).unwrap();
    assert_eq!(import(&mut laptop.owner(), "app", 3, true), 3);
}

#[test]
fn a_backup_that_would_erase_more_than_was_shown_changes_nothing_however_large() {
    let (mut laptop, mut other) = (Laptop::new(), Laptop::new());
    let folder = tempfile::TempDir::new().unwrap();
    let backup = folder.path().join("backup");
    import(&mut laptop.owner(), "app", MANY, true);
    other.receive(&laptop.documents());
    other.owner().forget_project(&project("app"), None).unwrap();
    other.owner().back_up(&backup, false).unwrap();

    let erased = laptop.owner().restore_preview(&backup).unwrap().erased;
    let shown = Vec::from_iter(erased.iter().map(|it| it.memory_id));
    laptop.owner().restore_as_shown(&backup, Some(&shown[..MANY - 1])).unwrap_err();
    assert_eq!(laptop.facts(State::Current).len(), MANY);
    let restored = laptop.owner().restore_as_shown(&backup, Some(&shown)).unwrap();
    assert_eq!((restored.erased as usize, laptop.records(None)), (MANY, vec![]));
}

#[test]
fn reindex_mends_an_index_that_is_wrong_without_failing() {
    for damage in [
        "UPDATE memories SET shelf = 'candidate'",
        "DELETE FROM links",
        "DELETE FROM labels",
        "UPDATE tallies SET total = 7",
        "DELETE FROM documents WHERE change = (SELECT max(change) FROM documents)",
    ] {
        let mut laptop = Laptop::new();
        let tea = laptop.add("I drink tea.");
        laptop.replace(tea, "I drink coffee.");
        laptop.add("I live by the sea.");
        laptop.database().execute_batch(damage).unwrap();
        assert_eq!(laptop.owner().reindex(), Ok(0), "{damage}");
        assert_sound(laptop.vault.home());
    }
}

#[test]
fn a_call_waits_for_anothers_rebuild_and_does_it_itself_if_that_one_is_killed() {
    let mut laptop = Laptop::new();
    laptop.add("I drink tea.");
    let outdate = "UPDATE local SET value = '0' WHERE key = 'projection-version'";
    laptop.database().execute_batch(outdate).unwrap();
    let lock = File::create(laptop.vault.home().join("rebuild.lock")).unwrap();
    lock.lock().unwrap();
    let (waits, is_waiting) = std::sync::mpsc::channel();
    let mut vault = laptop.another_connection().with_progress(move |it| waits.send(it).unwrap());
    let call = std::thread::spawn(move || owner(&mut vault).list(&<_>::default()).unwrap().items);
    assert_eq!(is_waiting.recv().unwrap().map(|it| it.work), Some(LongWork::Indexing));
    assert_eq!(laptop.vault.needs_reindex(), Ok(true));
    drop(lock);
    assert_eq!(call.join().unwrap()[0].fact, "I drink tea.");
}

#[test]
fn expiry_spares_what_is_forgotten_or_kept_after_it_was_listed() {
    let expire_after = |meanwhile: fn(&mut Laptop, MemoryId)| {
        let mut laptop = Laptop::new();
        let episode = laptop.note("Fixed the header.").memory_id;
        assert_eq!(laptop.pass_days(90), 0);
        laptop.clock.advance(1);
        let (expire, once) =
            (|it: &mut Vault| assert_eq!(it.expire_episodes(), Ok(0)), Once::new());
        let between = move |laptop: &mut Laptop| once.call_once(|| meanwhile(laptop, episode));
        interleave(laptop, LongWork::Forgetting, expire, between).0.document(episode).entry
    };
    assert!(expire_after(|it, episode| it.owner().forget(episode, false).unwrap()).is_tombstone);
    assert!(
        !expire_after(|it, _| it.owner().set_journal_retention(None, None).unwrap()).is_tombstone
    );
}

#[test]
fn forgetting_leaves_no_word_and_does_not_rewrite_the_vault() {
    let mut laptop = Laptop::new();
    let locker = laptop.add("My locker is next to zqxjvk.");
    import(&mut laptop.owner(), "app", 100, true);
    // A vacuum counts as a change of the schema.
    let rewrites = |laptop: &Laptop| {
        laptop
            .database()
            .query_row("PRAGMA schema_version", [], |row| row.get::<_, u32>(0))
            .unwrap()
    };
    let before = rewrites(&laptop);
    laptop.owner().forget(locker, false).unwrap();
    assert_eq!(rewrites(&laptop), before);
    assert!(!laptop.any_file_holds("zqxjvk"));
}
