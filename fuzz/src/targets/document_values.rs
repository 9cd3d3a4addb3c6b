//! Well-formed documents that hold anything: revisions, settings and tombstones.

use vouchsafe_core::ErrorCode;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::replica::StoredDocument;

use crate::scene::MEMORIES;
use crate::{Scene, Target, document_from};

pub const TARGET: Target = Target { name: "document_values", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    document_from(input, &MEMORIES).is_some_and(assert_merges_soundly)
}

/// A refused document changes nothing. One that is taken changes nothing the second time, and
/// leaves a memory that the owner can still act on.
pub(super) fn assert_merges_soundly(document: StoredDocument) -> bool {
    let (id, documents) = (document.entry.id, [document]);
    Scene::play(|scene| {
        let before = scene.inventory();
        let is_taken = scene.replica().merge(&documents).unwrap().is_empty();
        let after = scene.inventory();
        assert!(is_taken || after == before);
        if after != before {
            assert_eq!(scene.replica().merge(&documents).unwrap(), []);
            assert_eq!(scene.inventory(), after);
            scene.records();
            scene.owner().insights().unwrap();
            for decision in [Decision::Reverify, Decision::Retire] {
                if let Err(error) = scene.owner().decide(id.into(), &decision) {
                    assert_ne!(error.error_code, ErrorCode::BackendUnavailable, "{error}");
                }
            }
        }
        is_taken
    })
}
