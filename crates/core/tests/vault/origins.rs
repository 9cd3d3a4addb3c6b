//! What is drawn from something that stays on one laptop stays there too.

use serde_json::json;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::background::consolidation::Trigger;
use vouchsafe_core::crdt::{
    Area, HISTORY_IMPORT, JournalKind, Level, MemoryId, MemoryType, ProjectId, Provenance,
    ScopeKind,
};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_core::owner::journal::{Episode, JournalListing};
use vouchsafe_core::owner::keeping::KeepOn;

use crate::laptop::Laptop;

fn paired() -> (Laptop, Laptop) {
    let (mut one, mut other) = (Laptop::new(), Laptop::new());
    one.pair(&mut other);
    (one, other)
}

fn is_sent(from: &mut Laptop, to: &mut Laptop, id: MemoryId) -> bool {
    let peer = to.vault.replica().device_id().unwrap().unwrap();
    from.vault.replica().changes_for(peer, 0).unwrap().0.iter().any(|entry| entry.id == id)
}

fn consolidate(laptop: &mut Laptop) {
    laptop.vault.consolidator().run(Trigger::Night, |_, _| unreachable!()).unwrap();
}

fn summary(laptop: &mut Laptop) -> Record {
    consolidate(laptop);
    let listing = JournalListing { kind: Some(JournalKind::Summary), ..JournalListing::default() };
    laptop.owner().journal(&listing).unwrap().items.remove(0)
}

#[test]
fn a_summary_stays_here_once_it_quotes_imported_history() {
    let (mut work, mut home) = paired();
    let (text, project_id) = ("Fixed the feed and deployed the blog.".into(), Some("blog".into()));
    work.owner().add_episode(&Episode { text, project_id, ..Episode::default() }).unwrap();
    let before = summary(&mut work).memory_id;
    assert!(is_sent(&mut work, &mut home, before));

    let source = Provenance { source_class: Some(HISTORY_IMPORT.into()), ..Provenance::default() };
    let draft = Draft {
        scope: Some(ScopeKind::Project),
        project_id: Some("blog".into()),
        source_provenance: Some(source),
        ..Draft::of("We decided to move the billing to zqxjvk because the old host failed.")
    };
    let (journal, date) = (Some(JournalKind::Episode), Some(work.clock.now()));
    let row = ImportRow { draft, journal, date, ..ImportRow::default() };
    work.owner().import(vec![row], &ImportOptions::default()).unwrap();
    let after = summary(&mut work);
    assert!(after.fact.contains("zqxjvk"));
    assert!(!is_sent(&mut work, &mut home, after.memory_id));
}

#[test]
fn a_lesson_of_the_personal_journal_stays_with_it_until_it_is_approved() {
    let (mut home, mut work) = paired();
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let text = "I prefer appointments with Dr Zqxjvk in the morning.".into();
    home.owner().add_episode(&Episode { text, ..Episode::default() }).unwrap();
    consolidate(&mut home);
    let lesson = home.records(Some(State::Candidate)).remove(0);
    assert_eq!((lesson.memory_type, lesson.private), (MemoryType::Preference, false));
    assert!(!is_sent(&mut home, &mut work, lesson.memory_id));
    home.decide(lesson.memory_id, Decision::Approve);
    assert!(is_sent(&mut home, &mut work, lesson.memory_id));
}

#[test]
fn an_agent_in_a_restricted_project_adds_no_cue_to_what_goes_further() {
    let (mut work, _home) = paired();
    let client = Area::Project { project_id: ProjectId::new("client") };
    work.owner().keep_on(&client, &KeepOn::Here, true).unwrap();
    work.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
    let (current, waiting, own) = ("I prefer tabs.", "I prefer tea.", "I prefer short answers.");
    let draft = Draft { memory_type: Some(MemoryType::Preference), ..Draft::of(current) };
    work.owner().add(&draft).unwrap();
    let mut cues_after = |project: &str, fact: &str, cues: &[&str]| {
        let mut connection = Connection::new("coder");
        connection.bind_projects(vec![ProjectId::new(project)]);
        let arguments = json!({"fact": fact, "memory_type": "PREFERENCE", "cues": cues});
        assert_ne!(work.call(connection, "store", arguments)["status"], "BLOCKED");
        work.records(None).into_iter().find(|it| it.fact == fact).unwrap().cues
    };
    cues_after("blog", waiting, &[]);
    cues_after("client", own, &[]);
    for fact in [current, waiting] {
        assert!(cues_after("client", fact, &["the merger"]).is_empty());
        assert_eq!(cues_after("blog", fact, &["a new post"]), ["a new post"]);
    }
    assert_eq!(cues_after("client", own, &["the merger"]), ["the merger"]);
}
