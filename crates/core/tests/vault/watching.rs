//! Watched values, what was seen stale, and clocks that were wrong.

use serde_json::json;
use vouchsafe_core::ErrorCode;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::Freshness;
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::decide::Decision;

use crate::code::Code;
use crate::laptop::{Laptop, lasting};

const NODE: &str = "The runtime is Node 20.";
const DAY: i64 = 24 * 60 * 60;

#[test]
fn a_watch_on_one_value_ignores_the_rest() {
    let (code, mut laptop) =
        (Code::with(&[("ci.yml", "name: a\nenv: {node: 20}\n")]), Laptop::new());
    let id = code.watch(&mut laptop, NODE, "ci.yml#/env/node").unwrap().memory_id;
    for (text, served) in [
        ("\u{feff}env:\r\n  node: 20 # LTS\r\nname: b", 1),
        ("env: {node: [", 1),
        ("env: {}", 0),
        ("env: {node: 22}", 0),
        ("env: {node: [", 0),
        ("env: {node: 22}", 0),
    ] {
        code.write("ci.yml", text);
        assert_eq!(code.served(&mut laptop), served, "{text}");
    }
    assert_eq!(laptop.decide(id, Decision::Reverify).state(), State::Current);
    code.write("notes.txt", "Some words.");
    for part in ["ci.yml#/env/python", "notes.txt#/a"] {
        let refusal = code.watch(&mut laptop, "Other words.", part).unwrap_err();
        assert_eq!(refusal.error_code, ErrorCode::InvalidFreshness);
    }
}

#[test]
fn a_watch_keeps_the_case_on_disk() {
    let (code, mut laptop) = (Code::with(&[("Docs/ReadMe.md", "a\n")]), Laptop::new());
    let record = code.watch(&mut laptop, NODE, "docs/README.md#L1").unwrap();
    let recheck_ref = "Docs/ReadMe.md#L1".into();
    assert_eq!(record.freshness_policy, Freshness::OnChange { recheck_ref });
    assert_eq!(Code::with(&[("docs/readme.md", "a\n")]).served(&mut laptop), 1);
}

#[test]
fn what_was_seen_stale_stays_so_without_its_checkout() {
    let (code, mut laptop) = (Code::with(&[("a.cfg", "20"), ("b.cfg", "")]), Laptop::new());
    let id = code.watch(&mut laptop, NODE, "a.cfg").unwrap().memory_id;
    code.add(&mut laptop, "Ports are in `b.cfg`.");
    code.write("a.cfg", "22");
    assert_eq!(code.served(&mut laptop), 1);
    drop(code);
    laptop.restart();
    assert_eq!(laptop.facts(State::Stale), [NODE]);
    laptop.clock.advance(1);
    assert_eq!(laptop.decide(id, Decision::Reverify).state(), State::Current);
}

#[test]
fn what_is_stale_in_a_second_worktree_is_confirmed_there_from_review() {
    let [main, second] = ["20", "20.1"].map(|text| Code::with(&[("a.cfg", text)]));
    let mut laptop = Laptop::new();
    let id = main.watch(&mut laptop, NODE, "a.cfg").unwrap().memory_id;
    assert_eq!([main.served(&mut laptop), second.served(&mut laptop)], [1, 0]);
    let queue = laptop.owner().review(&Default::default()).unwrap();
    assert_eq!(queue.groups[0].items[0].record.stale_in.as_deref(), second.at("").to_str());
    assert_eq!(laptop.owner().overview().unwrap().waiting, 1);
    assert!(main.inside(&mut laptop, |laptop| laptop.facts(State::Stale)).is_empty());

    laptop.decide(id, Decision::Reverify);
    assert_eq!([main.served(&mut laptop), second.served(&mut laptop)], [1, 1]);
    second.write("a.cfg", "22");
    assert_eq!(second.served(&mut laptop), 0);
    assert_eq!(laptop.facts(State::Current), [NODE]);
    drop(second);
    assert_eq!(laptop.owner().overview().unwrap().waiting, 0);
}

fn served(laptop: &mut Laptop) -> usize {
    let answer = laptop.call(Connection::new("editor"), "search", json!({"query": ""}));
    answer["results"].as_array().unwrap().len()
}

#[test]
fn a_time_set_under_a_fast_clock_counts_from_when_it_is_first_seen() {
    let mut laptop = Laptop::new();
    laptop.clock.advance(400 * DAY);
    let id = laptop.owner().add(&lasting(NODE, 30 * DAY as u32)).unwrap().memory_id;
    for (days, due) in [(-400, 1), (29, 1), (2, 0), (370, 0)] {
        laptop.clock.advance(days * DAY);
        assert_eq!(served(&mut laptop), due, "{days}");
        laptop.owner().reindex().unwrap();
    }
    assert_eq!(laptop.facts(State::Stale), [NODE]);
    assert_eq!(laptop.decide(id, Decision::Reverify).state(), State::Current);
}

#[test]
fn a_clock_that_was_slow_for_a_while_ends_nothing() {
    let mut laptop = Laptop::new();
    laptop.owner().add(&lasting(NODE, 30 * DAY as u32)).unwrap();
    for days in [-4000, 4000] {
        laptop.clock.advance(days * DAY);
        assert_eq!(served(&mut laptop), 1, "{days}");
    }
}
