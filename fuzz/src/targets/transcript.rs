//! Every reader of past conversations. The file's content chooses among them.

use std::fs;

use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::history::HistoryChoice;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_files::Progress;
use vouchsafe_history::{Places, import_history};

use crate::Target;

pub const TARGET: Target = Target { name: "transcript", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    let folder = TempDir::new().unwrap();
    let mut vault = Vault::open(&folder.path().join("vault")).unwrap();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let path = folder.path().join("transcript.jsonl");
    let (places, choice) = (Places::OfClients(vec![path.clone()]), HistoryChoice::default());
    let mut import = |dry_run| {
        import_history(owner, &places, &choice, dry_run, &Progress::default()).unwrap().episodes
    };
    fs::write(&path, input).unwrap();
    let (previewed, added) = (import(true), import(false));
    // A preview cannot see that two turns become the same once they are redacted.
    assert!(added <= previewed, "it added more than its preview showed");
    fs::write(&path, [input, b"\n"].concat()).unwrap();
    assert_eq!(import(false), 0, "it read a turn twice");
    let facts = owner.list(&Listing { state: None, ..Listing::default() }).unwrap().items;
    assert!(facts.is_empty(), "a conversation made a fact");
    added > 0
}
