//! `memory_update` beyond verifying, and what FactLane's callers send.

use serde_json::{Value, json};
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, MemoryId};
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;

use crate::laptop::Laptop;

/// The arguments of a verifier that has just read the memory.
fn update(laptop: &mut Laptop, id: MemoryId, mode: &str) -> Value {
    laptop.owner().grant(&GrantChange::to_level("checker", Level::Verifier)).unwrap();
    let record = laptop.owner().show(id).unwrap().record;
    json!({
        "memory_id": id, "mode": mode, "expected_revision": record.revision,
        "expected_record_id": record.record_id, "idempotency_key": format!("{mode} {id}"),
        "replacement": (mode == "REPLACE").then(|| json!({"fact": "Tea costs twelve."})),
        "reason": "The menu says otherwise.",
    })
}

fn send(laptop: &mut Laptop, arguments: &Value) -> Value {
    laptop.call(Connection::new("checker"), "update", arguments.clone())
}

#[test]
fn each_mode_is_replayed_by_its_key() {
    for (mode, state) in [
        ("REVERIFY", "VALIDATED_CURRENT"),
        ("REJECT", "QUARANTINED"),
        ("REPLACE", "CANDIDATE"),
        ("REVOKE", "HISTORICAL"),
    ] {
        let mut laptop = Laptop::new();
        let id = laptop.propose("Tea costs ten.");
        if matches!(mode, "REPLACE" | "REVOKE") {
            laptop.decide(id, Decision::Approve);
        }
        let mut arguments = update(&mut laptop, id, mode);
        let mut first = send(&mut laptop, &arguments);
        let record = &first["results"][0];
        assert_eq!(
            (&record["lifecycle_state"], &record["changed_by"]),
            (&json!(state), &json!("checker"))
        );
        first["idempotent_replay"] = true.into();
        assert_eq!(send(&mut laptop, &arguments), first);

        let mut other = arguments.clone();
        other["expected_revision"] = 9.into();
        assert_eq!(send(&mut laptop, &other)["error_code"], "IDEMPOTENCY_CONFLICT");
        let all = Vec::from_iter(laptop.records(None).iter().map(|record| record.memory_id));
        laptop.owner().forget_each(&all, true).unwrap();
        assert_eq!(send(&mut laptop, &arguments)["results"], json!([]));
        arguments["idempotency_key"] = Value::Null;
        assert_eq!(send(&mut laptop, &arguments)["error_code"], "NOT_FOUND");
    }
}

#[test]
fn only_a_verifier_ends_a_memory_and_the_owner_can_bring_it_back() {
    let mut laptop = Laptop::new();
    let (waiting, current) = (laptop.propose("Tea costs ten."), laptop.add("Milk costs two."));
    for (id, mode) in [(waiting, "REVOKE"), (current, "REJECT")] {
        let arguments = update(&mut laptop, id, mode);
        assert_eq!(send(&mut laptop, &arguments)["error_code"], "INVALID_STATE");
    }
    for (id, mode) in [(waiting, "REJECT"), (current, "REVOKE")] {
        let arguments = update(&mut laptop, id, mode);
        let refused = laptop.call(Connection::new("editor"), "update", arguments.clone());
        assert_eq!(refused["error_code"], "WRITE_AUTHORIZATION_DENIED");
        send(&mut laptop, &arguments);
    }
    let again = laptop.call(Connection::new("editor"), "store", json!({"fact": "Tea costs ten."}));
    let told = "A verifier rejected this, so leave it out. Their reason: The menu says otherwise.";
    assert_eq!(again["message"], told);
    assert_eq!(laptop.decide(current, Decision::Restore).state(), State::Current);
}

#[test]
fn a_subject_may_come_as_a_tag_and_a_misnamed_source_is_refused() {
    let mut laptop = Laptop::new();
    laptop.propose("Milk costs two.");
    let mut store = |arguments| laptop.call(Connection::new("editor"), "store", arguments);
    let tagged = store(json!({"fact": "Tea costs ten.", "tags": ["menu", "subject:price of tea"]}));
    assert_eq!(tagged["results"][0]["subject"], "price of tea");
    let misnamed = store(json!({"fact": "Tea is hot.", "provenance": {"source_ref": "menu"}}));
    assert_eq!(misnamed["error_code"], "INVALID_ENVELOPE");
    assert!(misnamed["message"].as_str().unwrap().contains("`source_provenance`"));
}
