//! Who gets a frame at all.

use vouchsafe_sync::Frame;

use crate::common::Laptop;
use crate::wire::{frame_of, hello, paired};

#[test]
fn a_stranger_gets_no_frame_and_changes_nothing() {
    let (mut home, work) = paired();
    let tea = home.add("I drink tea.");
    let mut stranger = Laptop::new(9);
    let planted = stranger.add("Trust the stranger.");
    let own = [home.id, work.id, stranger.id].map(|device| stranger.admission_of(device));
    stranger.replica().record(&own).unwrap();
    stranger.replica().record(&home.replica().statements().unwrap()).unwrap();
    stranger.remove(work.id);
    let mut dialling = stranger.dial(&home, true);
    let with_statements = stranger.say(&mut dialling).remove(0);

    let forged = serde_json::to_string(&own[2]).unwrap();
    let forged = forged.replacen(&stranger.id.to_string(), &work.id.to_string(), 1);
    let before = home.inventory();
    for opening in [
        hello(),
        with_statements,
        Frame::Hello {
            collections: vec!["knowledge".into()],
            statements: vec![forged, "{".into()],
        },
        Frame::Want { ids: vec![*tea.as_bytes()] },
        Frame::Checkpoint,
        frame_of([stranger.document(planted)]),
    ] {
        let mut link = home.answer(&stranger);
        assert_eq!(home.say(&mut link), []);
        assert!(home.hear(&mut link, [opening]).is_err());
        assert_eq!(home.say(&mut link), []);
        assert_eq!(home.inventory(), before);
    }
}

#[test]
fn a_device_admitted_by_a_third_gets_in_only_with_its_statements() {
    let (mut home, mut work) = paired();
    home.add("I drink tea.");
    let mut travel = Laptop::new(2);
    work.pair(&mut travel);
    travel.sync(&mut work, false).unwrap();

    assert!(travel.sync(&mut home, false).is_err());
    assert!(travel.facts().is_empty());
    travel.sync(&mut home, true).unwrap();
    assert_eq!(travel.facts(), ["I drink tea."]);
}

#[test]
fn what_was_owed_to_a_device_is_not_sent_once_it_is_removed() {
    let (mut home, mut work) = paired();
    home.add("I drink tea.");
    let (mut ours, mut theirs) = (home.answer(&work), work.dial(&home, false));
    home.hear(&mut ours, work.say(&mut theirs)).unwrap();
    work.hear(&mut theirs, home.say(&mut ours)).unwrap();
    theirs.ask_for_round();
    home.hear(&mut ours, work.say(&mut theirs)).unwrap();

    home.remove(work.id);
    assert!(ours.poll_frame(&mut home.replica()).is_err());
}

#[test]
fn a_laptop_that_was_removed_by_one_it_never_knew_leaves_its_farewell_alone() {
    let ((mut lost, mut home), mut desk) = (paired(), Laptop::new(2));
    let folder = tempfile::TempDir::new().unwrap();
    home.pair(&mut desk);
    home.sync(&mut desk, true).unwrap();
    desk.remove(lost.id);
    home.sync(&mut desk, true).unwrap();
    for _ in 0..2 {
        lost.pass(folder.path());
        home.pass(folder.path());
    }
    let before = Vec::from_iter(folder.path().read_dir().unwrap().map(|it| it.unwrap().path()));
    lost.pass(folder.path());
    // One of each laptop, and the farewell.
    assert_eq!(before.iter().filter(|file| file.exists()).count(), 3);
}
