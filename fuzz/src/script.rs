//! Documents written as text. Mutating their bytes rarely changes a value without breaking a hash.
//!
//! The first line is a collection and a number, whose byte makes up the id. `about-me` stands
//! for the document that says who keeps that, and `project` for that of the project `a`. Each further
//! line is:
//!
//! | Line | Does |
//! |---|---|
//! | `{…}` | Adds that revision and makes it the head |
//! | `KEY=VALUE`, `KEY` | Sets or deletes a key |
//! | `~` | Makes the lines after it concurrent with those before |
//! | `forgotten {…}` | Gives that tombstone instead |

use automerge::transaction::Transactable;
use automerge::{ActorId, AutoCommit, ROOT};
use serde_json::Value;
use vouchsafe_core::crdt::{
    AreaId, Collection, Digest, MemoryId, Named, ProjectId, SettingsDocument,
};
use vouchsafe_core::replica::{DocumentEntry, StoredDocument};

use crate::headed;

/// What the script makes of its memory among `earlier`, or else of a new one. It always gives the
/// same bytes, so that a finding can be replayed.
pub fn document_from(script: &[u8], earlier: &[StoredDocument]) -> Option<StoredDocument> {
    let (title, lines) = headed(script)?;
    let ((collection, number), lines) = (title.split_once(' ')?, str::from_utf8(lines).ok()?);
    let id = match number {
        "about-me" => AreaId::ABOUT_ME.0,
        "project" => {
            let mut settings = SettingsDocument::default();
            settings.mention(&ProjectId::new("a")).ok()?;
            settings.changed().next().map(|(id, _)| id)?
        }
        number => MemoryId::from_bytes([number.parse().ok()?; 16]),
    };
    let (collection, tombstone) =
        (Collection::from_name(collection)?, lines.strip_prefix("forgotten "));
    let entry = DocumentEntry {
        id,
        collection,
        is_tombstone: tombstone.is_some(),
        digest: Digest([1; 16]),
    };
    if let Some(json) = tombstone {
        return Some(StoredDocument { entry, bytes: json.into() });
    }

    let mut start = match earlier.iter().find(|document| document.entry.id == id) {
        Some(document) => AutoCommit::load(&document.bytes).ok()?,
        None => blank(id),
    };
    let mut whole = start.fork();
    for (at, branch) in lines.split("\n~\n").enumerate() {
        let actor = [earlier.len(), at].map(|number| (number as u32).to_be_bytes()).concat();
        let mut document = start.fork().with_actor(ActorId::from(actor));
        branch.lines().try_for_each(|line| apply(line, &mut document))?;
        whole.merge(&mut document).ok()?;
    }
    Some(StoredDocument { entry, bytes: whole.save() })
}

fn blank(id: MemoryId) -> AutoCommit {
    let mut document = AutoCommit::new().with_actor(ActorId::from([0]));
    document.put(ROOT, "format", 1_u64).unwrap();
    document.put(ROOT, "id", id.to_string()).unwrap();
    document
}

fn apply(line: &str, document: &mut AutoCommit) -> Option<()> {
    if line.starts_with('{') {
        let revision: Value = serde_json::from_str(line).ok()?;
        let id = revision["id"].as_str()?;
        document.put(ROOT, format!("revision/{id}"), line).ok()?;
        return document.put(ROOT, "head", id).ok();
    }
    match line.split_once('=') {
        Some(("format", version)) => document.put(ROOT, "format", version.parse::<u64>().ok()?),
        Some((key, value)) => document.put(ROOT, key, value),
        None => document.delete(ROOT, line),
    }
    .ok()
}
