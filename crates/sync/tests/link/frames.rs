//! Frames that a paired device should never send.

use fastrand::Rng;
use vouchsafe_core::ErrorCode;
use vouchsafe_sync::Frame;

use crate::common::seeds;
use crate::wire::{frame_of, hello, paired};

/// The version, then one range that reaches to the end and lists no ids.
const HOLDS_NOTHING: &[u8] = &[0x61, 0, 0, 2, 0];

fn compare(collection: &str, is_first: bool, message: &[u8]) -> Frame {
    Frame::Compare { collection: collection.into(), is_first, message: message.into() }
}

#[test]
fn a_bad_frame_ends_the_connection_and_the_next_one_syncs() {
    let (mut home, mut work) = paired();
    home.add("I drink tea.");
    let coffee = work.add("I drink coffee.");
    let before = home.inventory();
    let first = |message| compare("knowledge", true, message);
    let compared = Frame::Compared { collection: "knowledge".into(), message: vec![0x61] };
    let billions_of_ids = [0x61, 0, 0, 2, 0xc0, 0x80, 0x80, 0x80, 0];
    for frames in [
        vec![Frame::Checkpoint],
        vec![frame_of([work.document(coffee)])],
        vec![first(HOLDS_NOTHING)],
        vec![hello(), hello()],
        vec![hello(), Frame::Reached { refused: 0 }],
        vec![hello(), compared],
        vec![hello(), compare("knowledge", false, HOLDS_NOTHING)],
        vec![hello(), first(HOLDS_NOTHING), first(HOLDS_NOTHING)],
        vec![hello(), compare("journal", true, HOLDS_NOTHING)],
        vec![hello(), compare("recipes", true, HOLDS_NOTHING)],
        vec![hello(), first(&[])],
        vec![hello(), first(&[0xff])],
        vec![hello(), first(&[0x61, 0, 0, 9])],
        vec![hello(), first(&[0x61, 0, 0, 1, 7])],
        vec![hello(), first(&billions_of_ids)],
    ] {
        let mut link = home.answer(&work);
        let (last, earlier) = frames.split_last().unwrap();
        home.hear(&mut link, earlier.to_vec()).unwrap();
        let refusal = home.hear(&mut link, [last.clone()]).err().map(|error| error.error_code);
        assert_eq!(refusal, Some(ErrorCode::SyncFailed), "{frames:?}");
        assert!(!link.is_in_step());
        assert_eq!(home.inventory(), before);
    }
    work.sync(&mut home, false).unwrap();
    assert_eq!(home.facts(), ["I drink coffee.", "I drink tea."]);
}

#[test]
fn mangled_frames_of_a_comparison_change_nothing() {
    let (mut home, mut work) = paired();
    // Enough that ranges are split, and compared by their fingerprints.
    for n in 0..40 {
        home.add(&format!("Home fact {n}."));
        work.add(&format!("Work fact {n}."));
    }
    let mut frames = work.sync(&mut home, false).unwrap();
    frames.retain(|frame| !matches!(frame, Frame::Documents { .. }));
    let before = home.inventory();

    for seed in seeds(500) {
        let mut dice = Rng::with_seed(seed);
        let mut bytes = dice.choice(&frames).unwrap().encode().unwrap();
        for _ in 0..dice.usize(1..4) {
            let reach = if dice.bool() { bytes.len().min(40) } else { bytes.len() };
            let any = dice.u8(..);
            bytes[dice.usize(..reach)] = dice.choice([0, 1, 2, 0x7f, 0xff, any]).unwrap();
        }
        let Ok(Some(frame)) = Frame::decode(&bytes) else { continue };
        // A dialler that has started its round takes questions as well as answers.
        let mut link = home.dial(&work, false);
        home.hear(&mut link, [hello()]).unwrap();
        home.say(&mut link);
        match home.hear(&mut link, [frame]) {
            Ok(()) => drop(home.say(&mut link)),
            Err(error) => assert_eq!(error.error_code, ErrorCode::SyncFailed, "seed {seed}"),
        }
        assert_eq!(home.inventory(), before, "seed {seed}");
    }
}

#[test]
fn forgotten_text_is_scrubbed_though_the_connection_ended_before_its_checkpoint() {
    let (mut home, mut work) = paired();
    let secret = work.add("zqforgotten");
    home.sync(&mut work, false).unwrap();
    work.owner().forget(secret, false).unwrap();
    let mut link = home.greeted_by(&work);
    home.hear(&mut link, [frame_of([work.document(secret)])]).unwrap();

    home.sync(&mut work, false).unwrap();
    home.vault = None;
    let file = std::fs::read(home.folder.path().join("vault.db")).unwrap();
    assert!(!String::from_utf8_lossy(&file).contains("zqforgotten"));
}
