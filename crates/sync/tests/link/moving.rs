//! Memories that come into an area, or leave one, after other laptops have had them.

use vouchsafe_core::crdt::{
    Area, HISTORY_IMPORT, Level, MemoryId, ProjectId, Provenance, SettingsKind,
};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::keeping::KeepOn;
use vouchsafe_core::replica::Sharing;

use crate::areas::{CLIENT, SECRET, in_project, on, only, preference};
use crate::common::Laptop;
use crate::wire::paired;

const REWORDED: &str = "Their codename is zqsecret.";
const TABS: &str = "I prefer tabs.";

impl Laptop {
    fn decide(&mut self, id: MemoryId, decision: &Decision) {
        self.owner().decide(id.into(), decision).unwrap();
    }

    fn states(&mut self) -> Vec<(String, State)> {
        let records = self.owner().list(&Default::default()).unwrap().items;
        let mut states = Vec::from_iter(records.iter().map(|it| (it.fact.clone(), it.state())));
        states.sort_by(|one, other| one.0.cmp(&other.0));
        states
    }

    fn move_to(&mut self, id: MemoryId, project: &str, fact: &str) -> MemoryId {
        self.owner().edit(id.into(), &in_project(project, fact), false).unwrap().memory_id
    }
}

fn current(fact: &str) -> (String, State) {
    (fact.into(), State::Current)
}

#[test]
fn an_approval_made_apart_is_handed_in_before_the_copy_is_withdrawn() {
    for by_folder in [false, true] {
        let ((mut home, mut work), folder) = (paired(), tempfile::TempDir::new().unwrap());
        let meet = |one: &mut Laptop, other: &mut Laptop| match by_folder {
            true => (0..2).for_each(|_| {
                one.pass(folder.path());
                other.pass(folder.path());
            }),
            false => drop(one.meet(other)),
        };
        home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
        let id = home.propose_in("blog", "I prefer zqsecret.");
        meet(&mut home, &mut work);
        work.decide(id, &Decision::Approve);
        home.decide(id, &Decision::Private { private: true });
        meet(&mut home, &mut work);
        assert_eq!(home.states(), [current("I prefer zqsecret.")]);
        assert!(home.owner().list(&Default::default()).unwrap().items[0].private);
        assert!(!work.holds("zqsecret"));
    }
}

#[test]
fn a_withdrawal_that_a_third_laptop_brings_erases_no_change_that_the_keeper_lacks() {
    let ((mut home, mut work), mut desk) = (paired(), Laptop::new(2));
    home.pair(&mut desk);
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let id = home.put(&preference("I prefer zqsecret."));
    home.meet(&mut work);
    home.meet(&mut desk);
    work.decide(id, &Decision::Retire);
    home.decide(id, &Decision::Private { private: true });
    home.meet(&mut desk);
    desk.meet(&mut work);
    assert!(work.holds("zqsecret") && !desk.holds("zqsecret"));
    work.meet(&mut home);
    assert_eq!(home.states(), [("I prefer zqsecret.".into(), State::History)]);
    assert!(!work.holds("zqsecret"));
}

#[test]
fn forgetting_a_copy_before_hearing_that_it_moved_forgets_it_everywhere() {
    let (mut home, mut work) = paired();
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let id = home.put(&preference("I prefer zqsecret."));
    home.meet(&mut work);
    home.decide(id, &Decision::Private { private: true });
    work.owner().forget(id, false).unwrap();
    home.meet(&mut work);
    assert!(!home.holds("zqsecret"));
}

#[test]
fn a_preference_that_is_no_longer_private_comes_back() {
    let (mut home, mut work) = paired();
    home.owner().keep_on(&Area::AboutMe, &KeepOn::Here, true).unwrap();
    let first = home.put(&preference("I prefer spaces."));
    let id = home.owner().replace(first.into(), TABS).unwrap().memory_id;
    home.meet(&mut work);
    for private in [true, false] {
        home.decide(id, &Decision::Private { private });
        home.meet(&mut work);
        assert_eq!(work.facts().is_empty(), private);
    }
}

#[test]
fn a_fact_that_moves_into_a_restricted_project_leaves_no_earlier_version_behind() {
    let cases = [(None, true), (None, false), (Some("shop"), true)];
    let cases = [SECRET, REWORDED].into_iter().flat_map(|fact| cases.map(|case| (fact, case)));
    for (fact, (from, is_restricted_first)) in cases {
        let (mut work, mut home) = paired();
        work.put(&in_project(CLIENT, "Uses pnpm."));
        let draft = |fact| from.map_or(preference(fact), |project| in_project(project, fact));
        let first = work.put(&draft("The codename was zqsecret."));
        let id = work.owner().replace(first.into(), SECRET).unwrap().memory_id;
        from.inspect(|project| work.keep(project, &on(&[&work, &home])));
        work.meet(&mut home);
        if is_restricted_first {
            work.keep(CLIENT, &KeepOn::Here);
        }
        work.move_to(id, CLIENT, fact);
        work.keep(CLIENT, &KeepOn::Here);
        work.meet(&mut home);
        let states = work.states();
        assert!(states.contains(&current(fact)));
        assert_eq!(states.len(), if fact == SECRET { 3 } else { 4 });
        assert!(!home.holds("zqsecret") && !home.holds(CLIENT));
    }
}

#[test]
fn undoing_such_a_move_gives_the_fact_back() {
    // The two memories of a rewording are undone in the order of their random ids.
    for fact in [TABS].into_iter().chain(["They prefer tabs."; 4]) {
        let (mut work, mut home) = paired();
        work.put(&in_project(CLIENT, SECRET));
        work.keep(CLIENT, &KeepOn::Here);
        let first = work.put(&preference("I prefer spaces."));
        let id = work.owner().replace(first.into(), TABS).unwrap().memory_id;
        work.meet(&mut home);
        let moved =
            work.owner().undoably(|it| it.edit(id.into(), &in_project(CLIENT, fact), false));
        work.meet(&mut home);
        assert!(home.facts().is_empty());
        assert_eq!(work.owner().undo(&moved.unwrap().undo.unwrap()).unwrap(), []);
        work.meet(&mut home);
        assert_eq!(home.states(), [current(TABS)]);
    }
}

#[test]
fn only_the_approved_words_of_a_lesson_leave_the_history_that_it_came_from() {
    let (mut work, mut home) = paired();
    let source = Provenance { source_class: Some(HISTORY_IMPORT.into()), ..Provenance::default() };
    let said = preference("I prefer tabs, as zqsecret does.");
    let id = work.propose("blog", Draft { source_provenance: Some(source), ..said });
    work.owner().edit(id.into(), &Draft::of(TABS), false).unwrap();
    work.meet(&mut home);
    assert!(home.facts().is_empty());
    work.decide(id, &Decision::Approve);
    work.meet(&mut home);
    assert_eq!([work.states(), home.states()], [[current(TABS)], [current(TABS)]]);
    assert!(!home.holds("zqsecret"));
}

#[test]
fn cues_stay_with_the_project_in_which_they_were_added_once_that_is_restricted() {
    for is_paired_first in [true, false] {
        let (mut work, mut home) = (Laptop::new(0), Laptop::new(1));
        work.put(&in_project(CLIENT, "Uses pnpm."));
        let id = work.put(&preference(TABS));
        let cues = Some(vec!["indent the zqsecret module".to_owned()]);
        work.propose(CLIENT, Draft { cues, ..preference(TABS) });
        if is_paired_first {
            work.invite(&mut home, &Sharing::Everything);
            work.meet(&mut home);
            assert!(home.holds("zqsecret"));
            work.keep(CLIENT, &KeepOn::Here);
        } else {
            work.invite(&mut home, &only(&[], true));
        }
        work.decide(id, &Decision::Reverify);
        work.meet(&mut home);
        assert_eq!(home.states(), [current(TABS)]);
        assert!(work.holds("zqsecret") && !home.holds("zqsecret"));

        work.owner().replace(id.into(), "I prefer wide tabs.").unwrap();
        work.meet(&mut home);
        assert!(home.states().contains(&current("I prefer wide tabs.")) && !home.holds("zqsecret"));
    }
}

#[test]
fn a_forgotten_project_leaves_its_name_on_no_laptop_and_in_no_automatic_backup() {
    let (mut work, mut desk) = paired();
    let [new, old] = [CLIENT, "zqclient-old"].map(ProjectId::new);
    work.put(&in_project(CLIENT, SECRET));
    work.put(&in_project(old.as_str(), "It has moved."));
    work.put(&in_project("blog", "The blog is built nightly."));
    work.owner().merge_projects(&old, &new).unwrap();
    work.owner().name_project(&new, "zqclient's shop").unwrap();
    let projects = Some(vec![CLIENT.into(), "blog".into()]);
    let limited = GrantChange { projects, ..GrantChange::to_level("reader", Level::ReadOnly) };
    work.owner().grant(&limited).unwrap();
    let approved = work.propose_in(CLIENT, TABS);
    work.decide(approved, &Decision::Approve);
    let waiting = work.propose_in(CLIENT, "I prefer zqsecret.");
    work.meet(&mut desk);
    let backup = tempfile::TempDir::new().unwrap();
    work.owner().back_up(&backup.path().join("all"), false).unwrap();
    desk.owner().name_project(&new, "zqclient's new shop").unwrap();
    let late = desk.propose_in(CLIENT, "I prefer tea.");
    desk.decide(late, &Decision::Approve);
    for laptop in [&mut work, &mut desk] {
        laptop.vault().run_upkeep().unwrap();
    }

    let preview = work.owner().forget_project_preview(&new).unwrap();
    assert_eq!(Vec::from_iter(preview.elsewhere.items.iter().map(|it| it.memory_id)), [waiting]);
    assert_eq!(work.owner().forget_project(&new, Some(&preview.shown)), Ok(3));
    assert!(!work.holds(CLIENT));
    work.owner().restore_backup(&backup.path().join("all")).unwrap();
    assert!(!work.holds(CLIENT));
    work.sync(&mut desk, true).unwrap();
    for laptop in [&mut work, &mut desk] {
        let left = [TABS, "I prefer tea.", "The blog is built nightly."].map(current);
        assert_eq!(laptop.states(), left);
        assert_eq!(laptop.limit("reader").unwrap(), ["blog"]);
        assert!(!laptop.holds(CLIENT) && !laptop.holds("zqsecret"));
    }

    // It can be begun again.
    desk.put(&in_project(CLIENT, "A new contract."));
    desk.owner().name_project(&new, "Again").unwrap();
    work.sync(&mut desk, true).unwrap();
    assert!(work.owner().projects().unwrap().iter().any(|it| it.project.name == "Again"));
}

#[test]
fn forgetting_a_restricted_project_tells_a_laptop_that_is_left_out_nothing() {
    let (mut work, mut home) = paired();
    let [new, old] = [CLIENT, "zqclient-old"].map(ProjectId::new);
    work.put(&in_project(CLIENT, SECRET));
    work.keep(CLIENT, &KeepOn::Here);
    work.put(&in_project(old.as_str(), "It has moved."));
    work.keep(old.as_str(), &KeepOn::Here);
    work.owner().merge_projects(&old, &new).unwrap();
    work.meet(&mut home);
    let before = home.inventory();
    work.owner().forget_project(&new, None).unwrap();
    work.meet(&mut home);
    assert_eq!(home.inventory(), before);
    assert!(before.iter().all(|it| SettingsKind::of(it.id) != Some(SettingsKind::Projects)));
}
