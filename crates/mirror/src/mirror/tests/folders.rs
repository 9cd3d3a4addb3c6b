use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_files::{Input, Progress, import_input};

use super::*;
use crate::{disable_mirror, keep_up};

impl Desk {
    fn move_to(&mut self, name: &str) -> PathBuf {
        let old = self.setup.folder.clone();
        self.setup.folder.set_file_name(name);
        let setup = self.setup.clone();
        enable_mirror(&mut self.owner(), &setup).unwrap();
        old
    }

    fn forget(&mut self, id: MemoryId) {
        self.owner().forget(id, false).unwrap();
        keep_up(&mut self.owner()).unwrap();
    }

    fn add_to_app(&mut self, fact: &str, private: bool) -> MemoryId {
        let (project_id, private) = (Some("app".into()), Some(private));
        self.add_draft(Draft { project_id, private, ..Draft::of(fact) })
    }

    fn private_facts(&mut self) -> Vec<String> {
        let current = Listing { state: Some(State::Current), ..Listing::default() };
        let records = self.owner().list(&current).unwrap().items;
        records.into_iter().filter(|record| record.private).map(|record| record.fact).collect()
    }
}

#[test]
fn the_pages_move_with_their_notes() {
    let (mut desk, _) = Desk::with(false, ["One.", "Two."]);
    desk.edit("## Personal", "My note.\n\n## Personal");
    let old = desk.move_to("elsewhere");
    desk.sync();
    assert_eq!(desk.body(PREFERENCES), "My note.\n\n## Personal\n\n- One.\n- Two.");
    assert_eq!(fs::read_dir(old).unwrap().count(), 0);
    assert_eq!(desk.facts(State::Candidate), [""; 0]);
}

#[test]
fn forget_reaches_a_page_that_could_not_move() {
    let (mut desk, [one, _]) = Desk::with(false, ["One.", "Two."]);
    let taken = desk.setup.folder.with_file_name("taken").join(PREFERENCES);
    fs::create_dir_all(taken.parent().unwrap()).unwrap();
    fs::write(&taken, "# Mine\n").unwrap();
    let old = desk.move_to("taken").join(PREFERENCES);
    desk.forget(one);
    for page in [old, taken] {
        let text = fs::read_to_string(page).unwrap();
        assert!(text.contains("Two.") && !text.contains("One."), "{text}");
    }
}

#[test]
fn forget_reaches_a_mirror_that_is_off_even_if_it_was_away() {
    let (mut desk, [one, two, _]) = Desk::with(false, ["One.", "Two.", "Three."]);
    disable_mirror(&mut desk.owner()).unwrap();
    desk.forget(one);
    let away = desk.setup.folder.with_file_name("away");
    fs::rename(&desk.setup.folder, &away).unwrap();
    desk.forget(two);
    fs::rename(away, &desk.setup.folder).unwrap();
    keep_up(&mut desk.owner()).unwrap();
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Three.");
}

#[test]
fn the_status_follows_a_renamed_folder_without_a_pass() {
    let mut desk = Desk::new(false);
    let away = desk.setup.folder.with_file_name("away");
    fs::rename(&desk.setup.folder, &away).unwrap();
    assert_eq!(desk.status().paused, Some(MirrorPause::FolderMissing));
    desk.pass();
    fs::rename(away, &desk.setup.folder).unwrap();
    assert_eq!(desk.status().paused, None);
}

#[test]
fn private_survives_an_edit_an_import_and_another_vaults_mirror() {
    let mut desk = Desk::new(true);
    let id = desk.add_to_app("The rate is 500.", false);
    desk.add_to_app("Uses pnpm.", false);
    desk.sync();
    desk.owner().decide(id.into(), &Decision::Private { private: true }).unwrap();
    desk.sync();
    let edited = desk.read(PROJECTS).replace("is 500", "is 600").replace(" private", "");
    desk.save(PROJECTS, edited);
    assert_eq!(desk.private_facts(), ["The rate is 600."]);

    let mut importing = Desk::new(true);
    let input = Input { paths: vec![desk.path(PROJECTS)], ..Input::default() };
    let options = ImportOptions { approve: true, ..ImportOptions::default() };
    import_input(&mut importing.owner(), &input, &options, &Progress::default()).unwrap();
    let mut adopting = Desk::new(true);
    adopting.save(PROJECTS, desk.read(PROJECTS));
    for mut other in [importing, adopting] {
        assert_eq!(other.facts(State::Current).len(), 2);
        assert_eq!(other.private_facts(), ["The rate is 600."]);
    }
}

#[test]
fn private_facts_leave_a_mirror_that_comes_into_a_repository() {
    let mut desk = Desk::new(true);
    let private = desk.add_to_app("The rate is 500.", true);
    let shared = desk.add_to_app("Uses pnpm.", false);
    desk.sync();
    fs::create_dir(desk.path(".git")).unwrap();
    fs::write(desk.path(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
    desk.sync();
    assert_eq!(desk.body(PROJECTS), "## Project: app\n\n- Uses pnpm.");
    assert!(desk.status().leaves_out_private);
    assert_eq!(desk.private_facts(), ["The rate is 500."]);
    let files = [private, shared].map(|id| desk.owner().shared_files_of(id).unwrap());
    assert_eq!(files, [vec![], vec![desk.setup.folder.clone()]]);
}

#[test]
fn a_problem_that_the_first_release_noted_still_loads() {
    let note =
        r#"{"edition":1,"digest":2,"stamp":null,"problems":[{"where":"a.md:3","why":"No."}]}"#;
    let note: vouchsafe_core::owner::mirror::PageNote = serde_json::from_str(note).unwrap();
    assert_eq!((note.digest, note.problems), (Some(2), vec![]));
}
