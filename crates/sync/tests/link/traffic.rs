//! How many bytes a reconnection costs.

use std::collections::BTreeSet;

use vouchsafe_core::crdt::ScopeKind;
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_sync::Frame;

use crate::wire::paired;

const MEMORIES: usize = 3000;

#[test]
fn reconnecting_after_one_change_sends_one_document_and_a_few_kilobytes() {
    let (mut home, mut work) = paired();
    let row = |n| {
        let draft =
            Draft { scope: Some(ScopeKind::GlobalUser), ..Draft::of(format!("Fact number {n}.")) };
        ImportRow { place: format!("file:{n}"), draft, ..ImportRow::default() }
    };
    home.owner().import((0..MEMORIES).map(row).collect(), &ImportOptions::default()).unwrap();
    home.sync(&mut work, false).unwrap();
    let inventory = work.inventory();
    assert_eq!(inventory.len(), MEMORIES + 1);

    let idle = home.sync(&mut work, false).unwrap();
    assert!(documents_in(&idle).is_empty());
    assert!(bytes_of(&idle) < 1000, "{} bytes", bytes_of(&idle));

    for (changed, is_on_the_dialler) in [(inventory[700].id, true), (inventory[2000].id, false)] {
        let laptop = if is_on_the_dialler { &mut home } else { &mut work };
        laptop.owner().decide(changed.into(), &Decision::Approve).unwrap();
        let frames = home.sync(&mut work, false).unwrap();
        assert_eq!(documents_in(&frames), BTreeSet::from([*changed.as_bytes()]));
        assert!(bytes_of(&frames) < 5000, "{} bytes", bytes_of(&frames));
    }
}

pub fn bytes_of(frames: &[Frame]) -> usize {
    frames.iter().map(|frame| size_of::<u32>() + frame.encode().unwrap().len()).sum()
}

fn documents_in(frames: &[Frame]) -> BTreeSet<[u8; 16]> {
    let documents = frames.iter().flat_map(|frame| match frame {
        Frame::Documents { documents } => documents.clone(),
        _ => Vec::new(),
    });
    documents.map(|sent| *sent.into_stored().unwrap().entry.id.as_bytes()).collect()
}
