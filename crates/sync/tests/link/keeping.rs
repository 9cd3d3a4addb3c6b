//! Projects that some laptops keep, and others learn nothing of.

use std::collections::BTreeSet;

use vouchsafe_core::crdt::{Area, JournalKind, Level, MemoryType, ProjectId, Provenance};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_core::owner::keeping::{KeepOn, KeptState};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{Sharing, StoredDocument};
use vouchsafe_sync::Frame;

use crate::areas::{CLIENT, SECRET, in_project, on, only, preference, project};
use crate::common::{Laptop, START};
use crate::traffic::bytes_of;
use crate::wire::{frame_of, paired};

#[test]
fn a_laptop_that_is_left_out_gets_no_name_alias_grant_or_tombstone() {
    let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
    work.put(&in_project(CLIENT, SECRET));
    work.put(&in_project("zqclient-old", "It has moved."));
    work.put(&in_project("blog", "The blog is built nightly."));
    let gone = work.put(&in_project(CLIENT, "Soon forgotten."));
    work.owner().forget(gone, false).unwrap();
    let [new, old] = [CLIENT, "zqclient-old"].map(ProjectId::new);
    work.owner().merge_projects(&old, &new).unwrap();
    work.owner().name_project(&new, "zqclient's shop").unwrap();
    let projects = Some(vec![CLIENT.into(), "blog".into()]);
    work.owner()
        .grant(&GrantChange { projects, ..GrantChange::to_level("coder", Level::ReadOnly) })
        .unwrap();
    work.keep(CLIENT, &KeepOn::Here);

    work.invite(&mut home, &Sharing::Everything);
    work.meet(&mut home);
    assert_eq!(home.facts(), ["The blog is built nightly."]);
    assert!(!home.holds(CLIENT) && !home.holds("zqsecret"));
    assert!(home.inventory().iter().all(|entry| !entry.is_tombstone));
    assert_eq!(home.limit("coder").unwrap(), ["blog"]);

    // A change of level there leaves the projects that it cannot see.
    home.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
    work.meet(&mut home);
    assert_eq!(work.limit("coder").unwrap(), ["blog", CLIENT]);

    // Nor does a change here cause a frame.
    let mut link = work.greeted_by(&home);
    work.put(&in_project(CLIENT, "Another zqsecret."));
    assert_eq!(work.say(&mut link), []);
}

#[test]
fn a_laptop_that_is_left_out_cannot_fetch_write_erase_or_widen() {
    let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
    let secret = work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &KeepOn::Here);
    work.invite(&mut home, &Sharing::Everything);

    home.put(&in_project(CLIENT, "Planted."));
    let twin = home.put(&in_project(CLIENT, SECRET));
    home.owner().forget(twin, false).unwrap();
    for claim in [KeepOn::Everywhere, on(&[&home, &work]), on(&[&work])] {
        home.keep(CLIENT, &claim);
        home.meet(&mut work);
        assert_eq!((work.facts(), home.facts()), (vec![SECRET.into()], vec!["Planted.".into()]));
    }

    let mut link = work.greeted_by(&home);
    let mut tombstone = home.document(twin);
    tombstone.entry.id = secret;
    let bytes = format!(r#"{{"format":1,"id":"{secret}","epitaphs":[]}}"#).into_bytes();
    let want = Frame::Want { ids: vec![*secret.as_bytes(), *project(CLIENT).id().0.as_bytes()] };
    work.hear(&mut link, [want, frame_of([StoredDocument { bytes, ..tombstone }])]).unwrap();
    assert_eq!((work.say(&mut link), work.facts()), (vec![], vec![SECRET.into()]));
}

#[test]
fn what_was_declined_is_not_sent_again_and_arrives_once_the_laptop_is_let_in() {
    let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &KeepOn::Here);
    home.put(&in_project(CLIENT, "Its own."));
    work.invite(&mut home, &Sharing::Everything);
    home.meet(&mut work);
    assert!(!home.meet(&mut work).iter().any(|frame| matches!(frame, Frame::Documents { .. })));
    assert_eq!(work.states_of(&project(CLIENT)), [KeptState::Kept, KeptState::Own]);

    work.keep(CLIENT, &KeepOn::Everywhere);
    home.meet(&mut work);
    assert_eq!([work.facts(), home.facts()], [["Its own.", SECRET]; 2]);
}

#[test]
fn narrowing_takes_in_the_last_changes_and_then_erases_them_there_backups_too() {
    let (mut work, mut home) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.meet(&mut home);
    home.vault().run_upkeep().unwrap();
    home.put(&in_project(CLIENT, "A late zqsecret."));
    let refusal = work.owner().keep_on(&project(CLIENT), &KeepOn::Here, false).unwrap_err();
    assert_eq!(refusal, SyncRefusal::NarrowingUnconfirmed.into());
    work.keep(CLIENT, &KeepOn::Here);
    assert_eq!(work.states_of(&project(CLIENT)), [KeptState::Kept, KeptState::Erasing]);

    work.meet(&mut home);
    assert_eq!(work.facts(), ["A late zqsecret.", SECRET]);
    assert!(!home.holds("zqsecret") && !home.holds(CLIENT));
    assert_eq!(work.states_of(&project(CLIENT)), [KeptState::Kept, KeptState::Absent]);

    // What it writes there afterwards is its own.
    home.put(&in_project(CLIENT, "Written afterwards."));
    let refusal = home.owner().keep_on(&project(CLIENT), &KeepOn::Everywhere, true).unwrap_err();
    assert_eq!(refusal, SyncRefusal::LeftOut.into());
    work.meet(&mut home);
    assert_eq!((work.facts().len(), home.facts()), (2, vec!["Written afterwards.".into()]));
}

#[test]
fn a_laptop_that_is_rolled_back_erases_its_copy_again_but_not_what_only_it_has() {
    let (mut work, mut home) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.meet(&mut home);
    let database = home.folder.path().join("vault.db");
    home.vault = None;
    let earlier = std::fs::read(&database).unwrap();
    home.open();
    work.keep(CLIENT, &KeepOn::Here);
    work.meet(&mut home);

    home.vault = None;
    std::fs::write(&database, earlier).unwrap();
    home.open();
    home.put(&in_project(CLIENT, "Too late."));
    work.meet(&mut home);
    assert_eq!([work.facts(), home.facts()], [[SECRET], ["Too late."]]);
}

#[test]
fn a_laptop_that_gives_a_project_away_keeps_it_until_the_other_has_it() {
    let (mut work, mut home) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &on(&[&home]));
    work.replica().finish_erasing().unwrap();
    assert_eq!(work.facts(), [SECRET]);
    work.meet(&mut home);
    assert_eq!((work.facts(), home.facts()), (vec![], vec![SECRET.into()]));
}

#[test]
fn opposite_choices_erase_no_last_copy() {
    for gives_away in [false, true] {
        let (mut work, mut home) = paired();
        work.put(&in_project(CLIENT, SECRET));
        work.meet(&mut home);
        let mut choices = [on(&[&work]), on(&[&home])];
        choices.rotate_left(usize::from(gives_away));
        work.keep(CLIENT, &choices[0]);
        home.keep(CLIENT, &choices[1]);
        work.meet(&mut home);
        work.put(&in_project(CLIENT, "At work only."));
        work.meet(&mut home);
        assert_eq!((work.facts().len(), home.facts()), (2, vec![SECRET.into()]));
    }
}

#[test]
fn a_laptop_that_has_not_heard_of_a_restriction_gives_the_new_one_nothing() {
    for sharing in [only(&["blog"], false), only(&["blog"], true)] {
        let ((mut work, mut desk), mut home) = (paired(), Laptop::new(2));
        work.put(&in_project(CLIENT, SECRET));
        work.put(&in_project("blog", "The blog is built nightly."));
        work.put(&preference("I prefer tea."));
        work.meet(&mut desk);
        work.invite(&mut home, &sharing);
        work.meet(&mut home);
        home.meet(&mut desk);
        assert_eq!(home.facts(), ["I prefer tea.", "The blog is built nightly."]);
        assert!(!home.holds(CLIENT));

        desk.put(&in_project("later", "Begun later."));
        home.put(&in_project("garden", "The garden is at home."));
        for _ in 0..2 {
            desk.meet(&mut work);
            work.meet(&mut home);
        }
        let gets_later = matches!(sharing, Sharing::Only { new_projects: true, .. });
        assert_eq!(home.facts().contains(&"Begun later.".into()), gets_later);
        desk.put(&in_project("garden", "Water it on Sundays."));
        desk.meet(&mut home);
        assert!(home.facts().contains(&"Water it on Sundays.".into()) && !home.holds(CLIENT));
    }
}

#[test]
fn a_laptop_that_was_not_ticked_cannot_get_in_through_one_that_has_nothing_of_the_project() {
    for claim in [None, Some(KeepOn::Here), Some(KeepOn::Everywhere)] {
        let ((mut work, mut desk), mut home) = (paired(), Laptop::new(2));
        work.put(&in_project(CLIENT, SECRET));
        work.invite(&mut home, &only(&[], true));
        work.meet(&mut home);
        home.put(&in_project(CLIENT, "Its own."));
        claim.inspect(|on| home.keep(CLIENT, on));
        home.meet(&mut desk);
        for _ in 0..2 {
            desk.meet(&mut work);
            work.meet(&mut home);
            home.meet(&mut desk);
        }
        assert!(work.facts().contains(&SECRET.into()) && !home.holds("zqsecret"));
    }
}

#[test]
fn a_laptop_that_was_paired_meanwhile_erases_the_copies_but_not_what_it_brought() {
    let ((mut work, mut desk), mut home) = (paired(), Laptop::new(2));
    work.put(&in_project(CLIENT, SECRET));
    work.meet(&mut desk);
    work.keep(CLIENT, &on(&[&work, &desk]));
    home.put(&in_project(CLIENT, "Brought along."));
    desk.invite(&mut home, &Sharing::Everything);
    desk.meet(&mut home);
    desk.meet(&mut work);
    desk.meet(&mut home);
    assert_eq!(home.facts(), ["Brought along."]);
}

#[test]
fn a_preference_from_a_restricted_project_travels_once_approved_and_without_the_name() {
    let (mut work, mut home) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &KeepOn::Here);
    let id = work.propose_in(CLIENT, "I prefer tabs.");
    work.meet(&mut home);
    assert!(home.facts().is_empty());

    let approved = work.owner().undoably(|owner| owner.decide(id.into(), &Decision::Approve));
    let undo = approved.unwrap().undo.unwrap();
    let states = |laptop: &mut Laptop| {
        let records = laptop.owner().list(&Default::default()).unwrap().items;
        Vec::from_iter(records.iter().filter(|it| it.fact == "I prefer tabs.").map(|it| it.state()))
    };
    work.meet(&mut home);
    assert_eq!([states(&mut work), states(&mut home)], [[State::Current]; 2]);
    assert_eq!(work.owner().undo(&undo).unwrap(), []);
    work.meet(&mut home);
    assert_eq!([states(&mut work), states(&mut home)], [[State::Candidate]; 2]);
    assert!(!home.holds(CLIENT));
}

#[test]
fn forgetting_such_a_preference_at_home_forgets_it_at_work_though_it_had_no_key_then() {
    let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
    work.replica().forget_identity().unwrap();
    let id = work.propose_in(CLIENT, "I prefer zqsecret.");
    work.owner().decide(id.into(), &Decision::Approve).unwrap();
    work.keep(CLIENT, &KeepOn::Here);
    let id = work.id;
    work.replica().set_device_id(id).unwrap();
    work.invite(&mut home, &Sharing::Everything);
    work.meet(&mut home);

    let twin = home.owner().list(&Default::default()).unwrap().items[0].memory_id;
    home.owner().forget(twin, false).unwrap();
    work.meet(&mut home);
    assert!(!work.holds("zqsecret") && !home.holds(CLIENT));
}

#[test]
fn a_laptop_without_about_me_takes_nothing_from_the_one_that_keeps_it() {
    let (mut home, mut work) = paired();
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let id = home.put(&preference("I prefer tea."));
    home.meet(&mut work);
    work.owner().decide(id.into(), &Decision::Private { private: true }).unwrap();
    work.meet(&mut home);
    assert_eq!(home.facts(), ["I prefer tea."]);
}

#[test]
fn a_preference_that_is_made_private_leaves_the_laptops_without_about_me() {
    let (mut home, mut work) = paired();
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let id = home.put(&preference("I prefer zqsecret."));
    home.meet(&mut work);
    assert_eq!(work.facts().len(), 1);
    home.owner().decide(id.into(), &Decision::Private { private: true }).unwrap();
    work.meet(&mut home);
    assert!(home.facts().len() == 1 && !work.holds("zqsecret"));
}

#[test]
fn a_personal_fact_from_a_work_project_ends_at_home_and_the_projects_name_at_work() {
    for (is_approved, meet_between) in [(true, true), (true, false), (false, true), (false, false)]
    {
        let (mut work, mut home) = paired();
        work.put(&in_project(CLIENT, "Uses pnpm."));
        let about_me = Draft { memory_type: Some(MemoryType::UserFact), ..Draft::of(SECRET) };
        let id = work.propose(CLIENT, about_me);
        if is_approved {
            work.owner().decide(id.into(), &Decision::Approve).unwrap();
        }
        work.meet(&mut home);
        work.keep(CLIENT, &KeepOn::Here);
        if meet_between {
            work.meet(&mut home);
        }
        home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
        work.meet(&mut home);
        assert_eq!([work.facts(), home.facts()], [["Uses pnpm."], [SECRET]]);
        assert!(!work.holds("zqsecret") && !home.holds(CLIENT));
    }
}

#[test]
fn a_project_that_begins_with_a_proposed_preference_is_a_new_project_too() {
    let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
    work.invite(&mut home, &only(&[], false));
    work.propose_in(CLIENT, "I prefer tabs.");
    work.put(&in_project(CLIENT, SECRET));
    let grid = work.owner().keeping_grid().unwrap();
    assert!(grid.areas.iter().any(|row| row.area == project(CLIENT) && row.is_restricted));
    work.meet(&mut home);
    assert!(!home.holds(CLIENT));
}

#[test]
fn a_project_that_a_left_out_laptop_forgot_is_not_forgotten_when_that_is_let_in() {
    for had_it in [false, true] {
        let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
        work.put(&in_project(CLIENT, SECRET));
        if !had_it {
            work.keep(CLIENT, &KeepOn::Here);
        }
        work.invite(&mut home, &Sharing::Everything);
        work.meet(&mut home);
        work.keep(CLIENT, &KeepOn::Here);
        work.meet(&mut home);
        home.put(&in_project(CLIENT, "Its own."));
        home.owner().forget_project(&ProjectId::new(CLIENT), None).unwrap();
        work.meet(&mut home);
        work.keep(CLIENT, &KeepOn::Everywhere);
        work.meet(&mut home);
        assert_eq!([work.facts(), home.facts()], [[SECRET]; 2]);
    }
}

#[test]
fn forgetting_a_restricted_project_reaches_what_another_keeper_had_not_sent() {
    let (mut work, mut desk) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &on(&[&work, &desk]));
    work.meet(&mut desk);
    desk.put(&in_project(CLIENT, "A late zqsecret."));
    work.owner().forget_project(&ProjectId::new(CLIENT), None).unwrap();
    work.meet(&mut desk);
    assert!(!work.holds("zqsecret") && !desk.holds("zqsecret"));
}

#[test]
fn imported_history_stays_until_the_owner_says_otherwise() {
    let (mut work, mut home) = paired();
    let source = Provenance {
        source_class: Some(vouchsafe_core::crdt::HISTORY_IMPORT.into()),
        ..Provenance::default()
    };
    let draft = Draft { source_provenance: Some(source), ..in_project(CLIENT, SECRET) };
    let row = ImportRow {
        draft,
        journal: Some(JournalKind::Episode),
        date: Some(START),
        ..ImportRow::default()
    };
    work.owner().import(vec![row], &ImportOptions::default()).unwrap();
    work.owner().name_project(&ProjectId::new(CLIENT), "zqclient's shop").unwrap();
    work.meet(&mut home);
    assert!(!home.holds(CLIENT));
    work.owner().keep_on(&Area::History, &KeepOn::Everywhere, false).unwrap();
    work.meet(&mut home);
    assert!(home.holds("zqsecret") && home.holds("zqclient's shop"));
}

#[test]
fn a_restriction_outlasts_a_reset_and_a_restore_into_a_new_vault() {
    let (mut work, mut restored, mut home) = (Laptop::new(0), Laptop::new(1), Laptop::new(2));
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &KeepOn::Here);
    let backup = tempfile::TempDir::new().unwrap();
    work.owner().back_up(&backup.path().join("all"), false).unwrap();
    restored.owner().restore_backup(&backup.path().join("all")).unwrap();
    let id = work.id;
    work.replica().forget_identity().unwrap();
    work.replica().set_device_id(id).unwrap();
    for laptop in [&mut work, &mut restored] {
        laptop.invite(&mut home, &Sharing::Everything);
        laptop.meet(&mut home);
        assert!(laptop.facts() == [SECRET] && !home.holds(CLIENT));
    }
}

#[test]
fn projects_that_different_laptops_keep_are_not_merged() {
    let (mut work, _) = paired();
    work.put(&in_project(CLIENT, SECRET));
    work.put(&in_project("blog", "The blog is built nightly."));
    work.keep(CLIENT, &KeepOn::Here);
    let refusal = work.owner().merge_projects(&ProjectId::new(CLIENT), &ProjectId::new("blog"));
    assert_eq!(refusal, Err(SyncRefusal::KeptApart.into()));
}

#[test]
fn a_laptop_of_another_version_is_sent_nothing_and_the_status_says_which_to_upgrade() {
    let (mut work, home) = paired();
    work.add("I drink tea.");
    for (named, why) in
        [("knowledge", SyncRefusal::PeerOlder), ("protocol 3", SyncRefusal::PeerNewer)]
    {
        let mut link = work.answer(&home);
        let hello = Frame::Hello { collections: vec![named.into()], statements: vec![] };
        assert_eq!(work.hear(&mut link, [hello]), Err(why.into()));
        assert!(matches!(work.say(&mut link)[..], [Frame::Hello { .. }]));
    }
}

#[test]
fn fifty_restricted_projects_add_little_to_a_reconnection() {
    let (mut work, mut home) = paired();
    let name = |n: usize| format!("client-{}", n % 50);
    let row = |n| ImportRow {
        place: format!("file:{n}"),
        draft: in_project(&name(n), &format!("Fact {n}.")),
        ..ImportRow::default()
    };
    work.owner().import((0..500).map(row).collect(), &ImportOptions::default()).unwrap();
    for n in 0..50 {
        work.keep(&name(n), &if n % 2 == 0 { KeepOn::Here } else { on(&[&work, &home]) });
    }
    work.meet(&mut home);
    let projects =
        BTreeSet::from_iter(home.owner().projects().unwrap().into_iter().map(|it| it.project.name));
    assert_eq!(projects, (1..50).step_by(2).map(name).collect());
    work.put(&in_project(&name(1), "One more."));
    let bytes = bytes_of(&home.exchange(&mut work, false).unwrap());
    assert!(bytes < 5000, "{bytes} bytes");
}
