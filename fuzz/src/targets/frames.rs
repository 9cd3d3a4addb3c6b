//! Frames through a `Link`. The first line says who sends them.

use vouchsafe_core::ErrorCode;
use vouchsafe_sync::{Frame, Link, PROTOCOL};

use crate::scene::{MEMORIES, PAIRED_LAPTOP, STRANGER};
use crate::{SEPARATOR, Scene, Target, headed, parts};

pub const TARGET: Target = Target { name: "frames", check, made_seeds };

/// Far more than there is to say about five memories.
const MOST_ANSWERS: usize = 100;

fn check(input: &[u8]) -> bool {
    let Some((sender, frames)) = headed(input) else { return false };
    let frames = parts(frames).into_iter().map_while(|bytes| Frame::decode(bytes).ok());
    let frames: Vec<_> = frames.flatten().collect();
    for frame in &frames {
        assert_eq!(Frame::decode(&frame.encode().unwrap()).unwrap().as_ref(), Some(frame));
    }
    !frames.is_empty() && Scene::play(|scene| converse(scene, sender, &frames))
}

fn converse(scene: &mut Scene, sender: &str, frames: &[Frame]) -> bool {
    let before = scene.inventory();
    let replica = &mut scene.replica();
    let mut link = match sender {
        "stranger" => Link::answering(STRANGER.id(), replica),
        "dialler" => Link::answering(PAIRED_LAPTOP.id(), replica),
        _ => Link::dialling(PAIRED_LAPTOP.id(), replica, false),
    }
    .unwrap();
    let outcome = frames.iter().try_for_each(|frame| {
        let outcome = link.handle_frame(frame.clone(), replica);
        let answers =
            std::iter::from_fn(|| link.poll_frame(replica).ok()?).take(MOST_ANSWERS).count();
        assert!(answers < MOST_ANSWERS, "it never runs dry");
        assert!(sender != "stranger" || answers == 0, "it answers a stranger");
        outcome
    });
    if let Err(error) = &outcome {
        assert_eq!(error.error_code, ErrorCode::SyncFailed, "{error}");
    }
    if sender == "stranger"
        || !frames
            .iter()
            .any(|frame| matches!(frame, Frame::Documents { .. } | Frame::Handover { .. }))
    {
        assert_eq!(scene.inventory(), before);
    }
    outcome.is_ok()
}

fn made_seeds() -> Vec<Vec<u8>> {
    let collection = || "knowledge".to_owned();
    let hello = || Frame::Hello {
        collections: vec![collection(), PROTOCOL.into()],
        statements: vec!["{}".into()],
    };
    // Negentropy: a range with a fingerprint, one that is skipped, and the rest as a list of ids.
    let message = [&[0x61, 1, 1, 2, 1][..], &[7; 16], &[1, 1, 4, 0, 0, 0, 2, 1], &[9; 32]].concat();
    let dialler = vec![
        hello(),
        Frame::Addresses { devices: vec![([3; 32], vec![([127, 0, 0, 1], 9).into()])] },
        Frame::Compare { collection: collection(), is_first: true, message: message.clone() },
        Frame::Want { ids: vec![[1; 16]] },
        Frame::Checkpoint,
    ];
    let documents = Frame::Documents { documents: vec![MEMORIES[0].clone().into()] };
    let answerer = vec![hello(), Frame::Compared { collection: collection(), message }];
    [("dialler\n", dialler), ("dialler\n", vec![hello(), documents]), ("answerer\n", answerer)]
        .map(|(sender, frames)| {
            let frames: Vec<_> = frames.iter().map(|frame| frame.encode().unwrap()).collect();
            [sender.as_bytes(), &frames.join(SEPARATOR)].concat()
        })
        .into()
}
