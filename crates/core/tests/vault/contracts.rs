//! Rights on one laptop, and forgetting a project.

use serde_json::json;
use vouchsafe_core::ErrorCode;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, ProjectId};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::this_laptop::LaptopLimits;

use crate::laptop::Laptop;

fn level(laptop: &mut Laptop, agent: &str) -> serde_json::Value {
    laptop.call(Connection::new(agent), "status", json!({}))["write_profile"].clone()
}

fn at_most(level: Level) -> LaptopLimits {
    LaptopLimits { level: Some(level), hide_personal: false }
}

#[test]
fn a_limit_stays_on_its_laptop_and_only_lowers() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let raised = work.owner().limit_on_this_laptop("editor", at_most(Level::Propose));
    assert_eq!(raised.unwrap_err().error_code, ErrorCode::InvalidState);
    work.owner().limit_on_this_laptop("editor", at_most(Level::ReadOnly)).unwrap();
    for (granted, there, here) in
        [(Level::Verifier, "verifier", "read-only"), (Level::None, "none", "none")]
    {
        home.owner().grant(&GrantChange::to_level("editor", granted)).unwrap();
        home.meet(&mut work);
        assert_eq!([level(&mut home, "editor"), level(&mut work, "editor")], [there, here]);
    }
    work.owner().limit_on_this_laptop("claude-code", at_most(Level::None)).unwrap();
    assert_eq!(level(&mut work, "Claude Code"), "none");
}

#[test]
fn personal_facts_can_be_hidden_on_one_laptop() {
    let mut laptop = Laptop::new();
    laptop.add("My therapist is on Elm Street.");
    for (hide_personal, served) in [(true, 0), (false, 1)] {
        laptop
            .owner()
            .limit_on_this_laptop("editor", LaptopLimits { level: None, hide_personal })
            .unwrap();
        let answer =
            laptop.call(Connection::new("editor"), "search", json!({"query": "therapist"}));
        assert_eq!(answer["results"].as_array().unwrap().len(), served);
    }
}

fn add_to(laptop: &mut Laptop, project: &str, fact: &str) -> vouchsafe_core::crdt::MemoryId {
    laptop
        .owner()
        .add(&Draft { project_id: Some(project.into()), ..Draft::of(fact) })
        .unwrap()
        .memory_id
}

#[test]
fn a_project_goes_whole_and_only_as_it_was_shown() {
    let (mut laptop, client) = (Laptop::new(), ProjectId::new("client"));
    let first = add_to(&mut laptop, "client", "The codename is zqxjvk.");
    laptop.replace(first, "The codename was zqxjvk.");
    add_to(&mut laptop, "old-client", "The zqxjvk site is old.");
    add_to(&mut laptop, "blog", "It is built nightly.");
    laptop.owner().merge_projects(&ProjectId::new("old-client"), &client).unwrap();
    let limited = GrantChange {
        projects: Some(vec!["client".into()]),
        ..GrantChange::to_level("editor", Level::ReadOnly)
    };
    laptop.owner().grant(&limited).unwrap();

    let preview = laptop.owner().forget_project_preview(&client).unwrap();
    assert_eq!((preview.facts.total, preview.elsewhere.total, preview.merged.len()), (3, 0, 1));
    add_to(&mut laptop, "client", "A later zqxjvk fact.");
    let refused = laptop.owner().forget_project(&client, Some(&preview.shown)).unwrap_err();
    assert_eq!((refused.error_code, laptop.records(None).len()), (ErrorCode::VersionConflict, 5));

    assert_eq!(laptop.owner().forget_project(&client, None).unwrap(), 4);
    assert_eq!(laptop.facts(State::Current), ["It is built nightly."]);
    assert!(!laptop.any_file_holds("zqxjvk"));
    assert_eq!(laptop.owner().projects().unwrap().len(), 1);
    assert_eq!(laptop.owner().agent_named("editor").unwrap().projects, Some(Vec::new()));
}

#[test]
fn another_laptop_erases_what_it_had_not_sent_and_nothing_later() {
    let (mut home, mut work, client) = (Laptop::new(), Laptop::new(), ProjectId::new("client"));
    home.pair(&mut work);
    add_to(&mut home, "client", "The codename is zqxjvk.");
    home.meet(&mut work);
    add_to(&mut work, "client", "The zqxjvk deal closes in May.");
    home.owner().forget_project(&client, None).unwrap();
    add_to(&mut home, "client", "A new contract has begun.");
    let sync = |home: &mut Laptop, work: &mut Laptop| {
        for _ in 0..2 {
            home.meet(work);
            work.vault.replica().finish_erasing().unwrap();
        }
    };
    sync(&mut home, &mut work);
    add_to(&mut work, "client", "It runs for a year.");
    sync(&mut home, &mut work);
    for laptop in [&mut home, &mut work] {
        assert_eq!(
            laptop.facts(State::Current),
            ["A new contract has begun.", "It runs for a year."]
        );
        assert!(!laptop.any_file_holds("zqxjvk"));
    }
}
