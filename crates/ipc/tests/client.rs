//! The client, against a real socket with a scripted other end.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail as a test does")]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use interprocess::local_socket::ListenerOptions;
use interprocess::local_socket::traits::Listener as _;
use tempfile::TempDir;
use vouchsafe_core::recall::Similarities;
use vouchsafe_core::refusal::{ServiceRefusal, SyncRefusal, VaultRefusal};
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Result, Vault};
use vouchsafe_ipc::{Address, Client, encode_similarities, has_connected_agent};

/// A client whose next request is answered with these bytes.
fn answered_with(home: &Path, answer: Vec<u8>) -> Client {
    let vault = Vault::open(home).unwrap();
    let name = Address::of(vault.home()).name().unwrap();
    let listener = ListenerOptions::new().name(name).create_sync().unwrap();
    std::thread::spawn(move || {
        let mut stream = BufReader::new(listener.accept().unwrap());
        stream.read_line(&mut String::new()).unwrap();
        stream.get_mut().write_all(&answer).unwrap();
    });
    Client::of(&vault)
}

#[test]
fn a_refusal_arrives_with_its_fields() {
    let (home, refusal) = (TempDir::new().unwrap(), SyncRefusal::PhraseMisspelt { word: 4 });
    let answer = serde_json::to_vec(&Result::<()>::Err(refusal.clone().into())).unwrap();
    assert_eq!(answered_with(home.path(), answer).reset_device(), Err(refusal.into()));
}

#[test]
fn no_service_is_told_from_one_that_answers_nonsense() {
    let home = TempDir::new().unwrap();
    let alone = Client::of(&Vault::open(home.path()).unwrap());
    assert_eq!(alone.reset_device(), Err(VaultRefusal::ServiceNotRunning.into()));
    let garbled = answered_with(home.path(), b"{\"Ok\n".to_vec());
    assert_eq!(garbled.reset_device(), Err(ServiceRefusal::NoAnswer.into()));
}

#[test]
fn similarities_arrive_whole_or_not_at_all() {
    let by_row = vec![i16::MIN, -1, 0, i16::MAX];
    let sent = Similarities { by_row, cues_by_row: vec![7, i16::MIN], need: -1.5 };
    let whole = encode_similarities(Ok(sent.clone())).unwrap();
    for (length, expected) in [(whole.len(), Some(sent)), (whole.len() - 1, None)] {
        let home = TempDir::new().unwrap();
        let found = answered_with(home.path(), whole[..length].to_vec()).similarities("tea");
        assert_eq!(found, expected);
    }
}

#[test]
fn a_service_that_has_hung_holds_nobody_up() {
    let home = TempDir::new().unwrap();
    let vault = Vault::open(home.path()).unwrap();
    let name = Address::of(vault.home()).name().unwrap();
    let _never_answers = ListenerOptions::new().name(name).create_sync().unwrap();
    let client = Client::of(&vault);
    // More than a named pipe holds, and then more callers than it takes.
    assert_eq!(client.similarities(&"tea ".repeat(10_000)), None);
    client.changed();
    client.wake_model();
    assert_eq!(client.similarities("tea"), None);
    assert_eq!(client.model_state(), None);
    assert!(client.is_running());
}

#[test]
fn an_agent_counts_as_connected_while_its_vault_is_open() {
    let home = TempDir::new().unwrap();
    let vault = Client::open_vault_for_agent(home.path()).unwrap();
    assert!(has_connected_agent(home.path()));
    drop(vault);
    assert!(!has_connected_agent(home.path()));
}

#[test]
fn each_vault_has_one_window() {
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let [one, other] = homes.each_ref().map(|home| Client::of(&Vault::open(home.path()).unwrap()));
    let claim = one.claim_window().unwrap();
    assert!(claim.is_some() && one.claim_window().unwrap().is_none());
    assert!(other.claim_window().unwrap().is_some());
    drop(claim);
    assert!(one.claim_or_raise_window().unwrap().is_some());
}
