use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_files::{Input, Progress, import_input};

use super::*;
use crate::{disable_mirror, keep_up};

impl Laptop {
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
    let (mut laptop, _) = Laptop::with(false, ["One.", "Two."]);
    laptop.edit("## Personal", "My note.\n\n## Personal");
    let old = laptop.move_to("elsewhere");
    laptop.sync();
    assert_eq!(laptop.body(PREFERENCES), "My note.\n\n## Personal\n\n- One.\n- Two.");
    assert_eq!(fs::read_dir(old).unwrap().count(), 0);
    assert_eq!(laptop.facts(State::Candidate), [""; 0]);
}

#[test]
fn forget_reaches_a_page_that_could_not_move() {
    let (mut laptop, [one, _]) = Laptop::with(false, ["One.", "Two."]);
    let taken = laptop.setup.folder.with_file_name("taken").join(PREFERENCES);
    fs::create_dir_all(taken.parent().unwrap()).unwrap();
    fs::write(&taken, "# Mine\n").unwrap();
    let old = laptop.move_to("taken").join(PREFERENCES);
    laptop.forget(one);
    for page in [old, taken] {
        let text = fs::read_to_string(page).unwrap();
        assert!(text.contains("Two.") && !text.contains("One."), "{text}");
    }
}

#[test]
fn forget_reaches_a_mirror_that_is_off_even_if_it_was_away() {
    let (mut laptop, [one, two, _]) = Laptop::with(false, ["One.", "Two.", "Three."]);
    disable_mirror(&mut laptop.owner()).unwrap();
    laptop.forget(one);
    let away = laptop.setup.folder.with_file_name("away");
    fs::rename(&laptop.setup.folder, &away).unwrap();
    laptop.forget(two);
    fs::rename(away, &laptop.setup.folder).unwrap();
    keep_up(&mut laptop.owner()).unwrap();
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Three.");
}

#[test]
fn the_status_follows_a_renamed_folder_without_a_pass() {
    let mut laptop = Laptop::new(false);
    let away = laptop.setup.folder.with_file_name("away");
    fs::rename(&laptop.setup.folder, &away).unwrap();
    assert_eq!(laptop.status().paused, Some(MirrorPause::FolderMissing));
    laptop.pass();
    fs::rename(away, &laptop.setup.folder).unwrap();
    assert_eq!(laptop.status().paused, None);
}

#[test]
fn private_survives_an_edit_an_import_and_another_vaults_mirror() {
    let mut laptop = Laptop::new(true);
    let id = laptop.add_to_app("The rate is 500.", false);
    laptop.add_to_app("Uses pnpm.", false);
    laptop.sync();
    laptop.owner().decide(id.into(), &Decision::Private { private: true }).unwrap();
    laptop.sync();
    let edited = laptop.read(&page_of("app")).replace("is 500", "is 600").replace(" private", "");
    laptop.save(&page_of("app"), edited);
    assert_eq!(laptop.private_facts(), ["The rate is 600."]);

    let mut importing = Laptop::new(true);
    let input = Input { paths: vec![laptop.path(&page_of("app"))], ..Input::default() };
    let options = ImportOptions { approve: true, ..ImportOptions::default() };
    import_input(&mut importing.owner(), &input, &options, &Progress::default()).unwrap();
    let mut adopting = Laptop::new(true);
    adopting.save(PROJECTS, laptop.read(&page_of("app")));
    for mut other in [importing, adopting] {
        assert_eq!(other.facts(State::Current).len(), 2);
        assert_eq!(other.private_facts(), ["The rate is 600."]);
    }
}

#[test]
fn private_facts_leave_a_mirror_that_comes_into_a_repository() {
    let mut laptop = Laptop::new(true);
    let private = laptop.add_to_app("The rate is 500.", true);
    let shared = laptop.add_to_app("Uses pnpm.", false);
    laptop.sync();
    fs::create_dir(laptop.path(".git")).unwrap();
    fs::write(laptop.path(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
    laptop.sync();
    assert_eq!(laptop.body(&page_of("app")), "## Project: app\n\n- Uses pnpm.");
    assert!(laptop.status().leaves_out_private);
    assert_eq!(laptop.private_facts(), ["The rate is 500."]);
    let files = [private, shared].map(|id| laptop.owner().shared_files_of(id).unwrap());
    assert_eq!(files, [vec![], vec![laptop.setup.folder.clone()]]);
}

#[test]
fn a_problem_that_the_first_release_noted_still_loads() {
    let note =
        r#"{"edition":1,"digest":2,"stamp":null,"problems":[{"where":"a.md:3","why":"No."}]}"#;
    let note: vouchsafe_core::owner::mirror::PageNote = serde_json::from_str(note).unwrap();
    assert_eq!((note.digest, note.problems), (Some(2), vec![]));
}
