//! Automerge's binary format, with a valid checksum, as a paired laptop could send it.

use std::panic::catch_unwind;

use automerge::AutoCommit;
use vouchsafe_core::crdt::{Document, DocumentError};
use vouchsafe_core::replica::StoredDocument;

use super::document_values::assert_merges_soundly;
use crate::chunk::DEFLATED;
use crate::columns::{put_together, taken_apart};
use crate::scene::MEMORIES;
use crate::{Target, document_from};

pub const TARGET: Target = Target { name: "document_columns", check, made_seeds };

fn check(input: &[u8]) -> bool {
    let Some(bytes) = put_together(input).and_then(with_true_heads) else { return false };
    let Ok(mut document) = Document::load(&bytes) else { return false };
    if let Ok(saved) = document.save() {
        assert_eq!(Document::load(&saved).unwrap().digest(), document.digest());
    }
    // The first memory's are the seeds, so that these merge with what the vault has.
    assert_merges_soundly(StoredDocument { bytes, ..MEMORIES[0].clone() })
}

/// Most changes to a column change the heads' hashes, which a crafted document would get right.
fn with_true_heads(bytes: Vec<u8>) -> Option<Vec<u8>> {
    match Document::load(&bytes) {
        Ok(_) => Some(bytes),
        Err(DocumentError::Malformed(cause)) if cause.contains("heads") => {
            catch_unwind(|| Some(AutoCommit::load_unverified_heads(&bytes).ok()?.save())).ok()?
        }
        Err(_) => None,
    }
}

fn made_seeds() -> Vec<Vec<u8>> {
    let branched = document_from(b"knowledge 1\na=1\na\n~\na=2\nb=3", &MEMORIES).unwrap();
    let seeds =
        |document: &StoredDocument| [0, DEFLATED].map(|flags| taken_apart(&document.bytes, flags));
    [seeds(&MEMORIES[0]), seeds(&branched)].concat()
}
