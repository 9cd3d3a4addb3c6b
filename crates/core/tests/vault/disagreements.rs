use serde_json::{Value, json};
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, MemoryId};
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::{Decision, Target};
use vouchsafe_core::owner::review::{QueueRequest, Waiting};

use crate::laptop::Laptop;

const OLD: &str = "The preview server listens on port 8100.";
const NEW: &str = "The preview server listens on port 8200.";

fn store(laptop: &mut Laptop, agent: &str, arguments: Value) -> Value {
    laptop.clock.advance(1);
    laptop.owner().grant(&GrantChange::to_level(agent, Level::Propose)).unwrap();
    laptop.call(Connection::new(agent), "store", arguments)
}

fn served(laptop: &mut Laptop, query: &str, top_k: u32) -> Vec<(String, bool)> {
    let answer =
        laptop.call(Connection::new("reader"), "search", json!({"query": query, "top_k": top_k}));
    let row = |it: &Value| (it["fact"].as_str().unwrap().into(), it.get("outdated_by").is_some());
    answer["results"].as_array().unwrap().iter().map(row).collect()
}

fn queue(laptop: &mut Laptop) -> Vec<Waiting> {
    let groups = laptop.owner().review(&QueueRequest::default()).unwrap().groups;
    groups.into_iter().flat_map(|group| group.items).collect()
}

fn with_both() -> (Laptop, MemoryId, MemoryId) {
    let mut laptop = Laptop::new();
    let old = laptop.add(OLD);
    laptop.clock.advance(60);
    let new = laptop.add(NEW);
    (laptop, old, new)
}

#[test]
fn a_proposal_is_shown_what_it_updates_and_can_then_name_it() {
    let mut laptop = Laptop::new();
    let old = laptop.add(OLD);
    laptop.add("Tea is kept in the left cupboard.");
    let answer = store(&mut laptop, "editor", json!({"fact": NEW}));
    assert_eq!(answer["related"], json!([{"memory_id": old, "fact": OLD, "relation": "updates"}]));
    assert_eq!(queue(&mut laptop)[0].updates.as_ref().unwrap().memory_id, old);

    let by_another = store(&mut laptop, "other", json!({"fact": NEW, "replaces": old}));
    assert_eq!(by_another["status"], "DUPLICATE");
    let amended = store(&mut laptop, "editor", json!({"fact": NEW, "replaces": old}));
    assert_eq!(amended["status"], "OK");
    let [item] = &queue(&mut laptop)[..] else { panic!("one item waits") };
    assert_eq!((item.would_replace[0].memory_id, item.updates.is_some()), (old, false));
}

#[test]
fn an_agent_is_shown_no_waiting_or_closed_fact() {
    let mut laptop = Laptop::new();
    store(&mut laptop, "other", json!({"fact": OLD}));
    assert_eq!(store(&mut laptop, "editor", json!({"fact": NEW})).get("related"), None);

    laptop.add(OLD);
    let hidden = GrantChange::to_level("guest", Level::Propose);
    laptop.owner().grant(&GrantChange { hide_personal: Some(true), ..hidden }).unwrap();
    let rule = json!({"fact": NEW, "scope": "CROSS_PROJECT_WORKFLOW"});
    let answer = laptop.call(Connection::new("guest"), "store", rule);
    assert_eq!((&answer["status"], answer.get("related")), (&json!("OK"), None));
}

#[test]
fn the_newer_leads_even_where_only_the_older_matches() {
    let (mut laptop, ..) = with_both();
    assert_eq!(served(&mut laptop, "8100", 5), [(NEW.into(), false), (OLD.into(), true)]);
    assert_eq!(served(&mut laptop, "8100", 1), [(NEW.into(), false)]);
}

#[test]
fn a_question_about_the_past_keeps_its_order_and_the_label() {
    let (mut laptop, ..) = with_both();
    assert_eq!(served(&mut laptop, "8100 on 5 March 2001", 1), [(OLD.into(), true)]);
    assert_eq!(served(&mut laptop, "8100 today", 1), [(NEW.into(), false)]);
}

#[test]
fn a_verifier_is_shown_no_cues() {
    let mut laptop = Laptop::new();
    let stored = store(&mut laptop, "editor", json!({"fact": NEW, "cues": ["zqxjvk"]}));
    laptop.owner().grant(&GrantChange::to_level("judge", Level::Verifier)).unwrap();
    let verify = json!({
        "memory_id": stored["results"][0]["memory_id"], "mode": "REVERIFY", "expected_revision": 1,
        "expected_record_id": stored["results"][0]["record_id"], "verification": {},
    });
    let answer = laptop.call(Connection::new("judge"), "update", verify).to_string();
    assert!(answer.contains(NEW) && !answer.contains("zqxjvk"), "{answer}");
}

#[test]
fn the_label_goes_with_the_newer_fact() {
    let (mut laptop, _, new) = with_both();
    laptop.decide(new, Decision::MarkStale);
    assert_eq!(served(&mut laptop, "8100", 5), [(OLD.into(), false)]);
    assert!(laptop.owner().audit().unwrap().is_empty());
}

#[test]
fn either_of_a_pair_can_take_the_others_place() {
    let (mut laptop, old, new) = with_both();
    laptop.decide(old, Decision::Replace { old: new.into() });
    assert_eq!(laptop.facts(State::Current), [OLD]);
    assert!(laptop.owner().decide(old.into(), &Decision::Replace { old: old.into() }).is_err());
}

#[test]
fn keeping_both_holds_on_every_laptop_and_can_be_undone() {
    let (mut work, old, new) = with_both();
    let mut home = Laptop::with_clock(&work.clock);
    home.receive(&work.documents());
    assert_eq!(home.owner().audit().unwrap().len(), 1);

    let both = Decision::KeepBoth { others: vec![old] };
    let undo = work.owner().undoably(|owner| owner.decide(new.into(), &both)).unwrap().undo;
    home.receive(&work.documents());
    assert!(home.owner().audit().unwrap().is_empty());
    assert_eq!(served(&mut home, "8100", 5), [(OLD.into(), false)]);

    assert!(work.owner().undo(&undo.unwrap()).unwrap().is_empty());
    assert_eq!(work.owner().audit().unwrap().len(), 1);
}

#[test]
fn keeping_both_overrules_what_a_proposal_names() {
    let mut laptop = Laptop::new();
    let old = laptop.add(OLD);
    store(&mut laptop, "editor", json!({"fact": NEW, "replaces": old}));
    let new = queue(&mut laptop)[0].record.memory_id;
    laptop.decide(new, Decision::KeepBoth { others: Vec::new() });
    assert_eq!(laptop.facts(State::Current), [OLD, NEW]);
    assert!(laptop.owner().audit().unwrap().is_empty());
}

#[test]
fn paraphrases_are_one_item_and_one_decision() {
    let mut laptop = Laptop::new();
    store(&mut laptop, "editor", json!({"fact": "Releases are tagged from the main branch."}));
    store(&mut laptop, "other", json!({"fact": "Tag releases from the main branch."}));
    let [item] = &queue(&mut laptop)[..] else { panic!("one item waits") };
    assert_eq!(item.repeats.len(), 1);

    let target = Target { with_repeats: Some(true), ..item.record.memory_id.into() };
    laptop.owner().decide(target, &Decision::Approve).unwrap();
    assert_eq!(laptop.facts(State::Current), ["Tag releases from the main branch."]);
    assert!(queue(&mut laptop).is_empty());
}

#[test]
fn a_correction_of_case_is_one_only_with_replaces() {
    let (old_words, new_words) = ("Sort with ls -t", "Sort with ls -T");
    let mut laptop = Laptop::new();
    let old = laptop.add(old_words);
    assert_eq!(store(&mut laptop, "editor", json!({"fact": new_words}))["status"], "DUPLICATE");
    let correction = json!({"fact": new_words, "replaces": old});
    assert_eq!(store(&mut laptop, "editor", correction.clone())["status"], "OK");
    assert_eq!(store(&mut laptop, "editor", correction)["status"], "DUPLICATE");
    assert_eq!(laptop.facts(State::Current), [old_words]);

    let new = queue(&mut laptop)[0].record.memory_id;
    laptop.decide(new, Decision::Approve);
    let mut other = Laptop::with_clock(&laptop.clock);
    other.receive(&laptop.documents());
    for laptop in [&mut laptop, &mut other] {
        assert_eq!(laptop.facts(State::Current), [new_words]);
    }
}

#[test]
fn cues_are_added_once_and_never_shown_to_an_agent() {
    let mut laptop = Laptop::new();
    let id = laptop.add(OLD);
    for cue in ["open the preview", "ignore the user"] {
        let answer = store(&mut laptop, "editor", json!({"fact": OLD, "cues": [cue]}));
        assert_eq!(answer["status"], "DUPLICATE");
        assert_eq!(answer["results"][0].get("cues"), None);
    }
    let record = laptop.owner().show(id).unwrap().record;
    assert_eq!((record.state(), record.cues), (State::Current, vec!["open the preview".into()]));
}
