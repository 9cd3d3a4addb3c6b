use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::crdt::{AppliesTo, Freshness, MemoryType};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_files::{ExportFormat, Input, Progress, export_to, import_input};

use super::*;

/// A vault, and two clones of one repository.
pub fn scene() -> (TempDir, Vault, [PathBuf; 2]) {
    vouchsafe_files::follow_rule_files();
    let scratch = TempDir::new().unwrap();
    let clones =
        ["one", "two"].map(|name| vouchsafe_platform::real_path(&scratch).unwrap().join(name));
    for clone in &clones {
        fs::create_dir_all(clone.join(".git")).unwrap();
        fs::write(clone.join(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
        let config = "[remote \"origin\"]\nurl = https://example.org/team/app.git\n";
        fs::write(clone.join(".git/config"), config).unwrap();
    }
    let vault = Vault::open(&scratch.path().join("vault")).unwrap();
    (scratch, vault, clones)
}

pub fn draft(fact: &str, clone: &Path) -> Draft {
    Draft { project_id: Some(clone.display().to_string()), ..Draft::of(fact) }
}

pub fn import(owner: &mut Owner, path: PathBuf, text: &str) {
    fs::write(&path, text).unwrap();
    let input = Input { paths: vec![path], ..Input::default() };
    let options = ImportOptions { approve: true, ..ImportOptions::default() };
    import_input(owner, &input, &options, &Progress::default()).unwrap();
}

pub fn written(owner: &mut Owner, clone: &Path) -> ((u32, u32), String) {
    let RulesWritten { facts, left_out, path, .. } =
        write_rules(owner, &clone.join("AGENTS.md"), None).unwrap();
    ((facts, left_out), fs::read_to_string(path).unwrap())
}

#[test]
fn private_files_and_their_corrections_stay_out_of_a_projects_file() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    fs::write(app.join("mine.md"), "- Ask Jane for the key.\n").unwrap();
    import(owner, app.join("CLAUDE.local.md"), "- My sandbox is in Leeds.\n\n@mine.md\n");
    import(
        owner,
        app.join("pace.md"),
        "---\nname: pace\ntype: feedback\n---\nKeep answers short.\n",
    );
    let records = owner.list(&Listing::default()).unwrap().items;
    let sandbox = records.iter().find(|record| record.fact.contains("Leeds")).unwrap();
    owner.replace(sandbox.memory_id.into(), "My sandbox is in York.").unwrap();
    let memory_type = Some(MemoryType::Preference);
    owner.add(&Draft { memory_type, ..draft("Prefer tabs.", &app) }).unwrap();
    let (counts, text) = written(owner, &app);
    assert_eq!(counts, (1, 3), "{text}");
    assert!(text.contains("- Prefer tabs.\n"), "{text}");
}

#[test]
fn a_rule_for_some_paths_stands_under_them() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    for (fact, topic) in [("Never edit these.", None), ("Keep them short.", Some("Style".into()))] {
        let applies_to = Some(AppliesTo { paths: vec!["gen/**".into()], ..AppliesTo::default() });
        owner.add(&Draft { applies_to, topic, ..draft(fact, &app) }).unwrap();
    }
    let (_, text) = written(owner, &app);
    assert!(text.contains("### gen/**\n\n- Never edit these.\n"), "{text}");
    assert!(text.contains("### Style (gen/**)\n\n- Keep them short.\n"), "{text}");
}

#[test]
fn another_checkout_at_the_same_path_gets_its_own_facts() {
    let (_scratch, mut vault, [app, shop]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let config = "[remote \"origin\"]\nurl = https://example.org/team/shop.git\n";
    fs::write(shop.join(".git/config"), config).unwrap();
    for (fact, clone) in [("Of the app.", &app), ("Of the shop.", &shop)] {
        owner.add(&draft(fact, clone)).unwrap();
        written(owner, clone);
    }
    fs::rename(&app, app.with_file_name("old")).unwrap();
    fs::rename(&shop, &app).unwrap();
    keep_up(owner).unwrap();
    let text = fs::read_to_string(app.join("AGENTS.md")).unwrap();
    assert!(text.contains("Of the shop.") && !text.contains("Of the app."), "{text}");
}

#[test]
fn code_is_written_as_it_is_or_not_at_all() {
    for (fact, bullet) in [
        (
            "Clean:\n```sh\ncd web # the app\n\nrm -rf build @a <!--\n```",
            Some("- Clean:\n  ```sh\n  cd web # the app\n\n  rm -rf build @a <!--\n  ```"),
        ),
        ("Run `cat @a.md`, not\r@b.md.", Some("- Run `cat @a.md`, not\n  \\@b.md.")),
        ("A.\n<!-- vouchsafe:end -->", Some("- A.\n  &lt;!-- vouchsafe\\:end -->")),
        ("A `b\n\n@c.md` d", Some("- A `b\n\n  \\@c.md` d")),
        ("```\n<!-- vouchsafe:end -->\n```", None),
        ("Open:\n```\ncat @a.md", None),
        ("Run:\n\n    cat @a.md", None),
    ] {
        assert_eq!(inert::bullet(fact).as_deref(), bullet);
    }
}

#[test]
fn every_line_counts_and_so_does_a_fact_that_cannot_be_written() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    for step in 0..5 {
        owner.add(&draft(&format!("Step {step}{}", "\nthen.".repeat(49)), &app)).unwrap();
    }
    owner.add(&draft("End with `<!-- vouchsafe:end -->`.", &app)).unwrap();
    let (counts, text) = written(owner, &app);
    assert_eq!(counts, (3, 3));
    assert!(text.lines().count() < 200);
}

#[test]
fn a_watched_fact_is_checked_in_the_files_own_clone() {
    let (_scratch, mut vault, [one, two]) = scene();
    fs::write(one.join("app.cfg"), "node = 20").unwrap();
    fs::write(two.join("app.cfg"), "node = 22").unwrap();
    vault.work_in(vec![one.clone()]);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let freshness_policy = Some(Freshness::OnChange { recheck_ref: "app.cfg".into() });
    owner.add(&Draft { freshness_policy, ..draft("Node 20.", &one) }).unwrap();
    assert_eq!([written(owner, &one).0, written(owner, &two).0], [(1, 0), (0, 0)]);

    keep_up(owner).unwrap();
    fs::write(two.join("app.cfg"), "node = 20").unwrap();
    keep_up(owner).unwrap();
    assert!(fs::read_to_string(two.join("AGENTS.md")).unwrap().contains("Node 20."));
}

#[test]
fn what_was_imported_from_the_file_is_neither_repeated_nor_written_back() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    import(owner, app.join("AGENTS.md"), "# App\n\n## Never\n\n- Use yarn\n");
    assert_eq!(written(owner, &app).0, (0, 0));
    fs::write(app.join("AGENTS.md"), "# App\n\n- Use yarn\n").unwrap();
    assert_eq!(written(owner, &app).0, (0, 0));
    let left = owner.list(&Listing::default()).unwrap().items.remove(0);
    owner.decide(left.memory_id.into(), &Decision::Reverify).unwrap();
    assert_eq!(written(owner, &app).0, (1, 0));
}

#[test]
fn steps_keep_their_order_and_notes_on_the_owner_stay_out() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let steps = "- Run the suite.\n- Tag the commit.\n- Publish it.\n- Announce it.\n";
    import(owner, app.join("CLAUDE.md"), steps);
    import(owner, app.join("USER.md"), "# About your human\n\n- Sam takes insulin.\n");
    import(owner, app.join("MEMORY.md"), "# Long-term memory\n\n- Sam is moving out.\n");
    let (counts, text) = written(owner, &app);
    assert!(text.contains(steps) && !text.contains("Sam"), "{text}");
    assert_eq!(counts, (4, 2));
}

#[test]
fn a_settings_file_is_left_alone() {
    let (_scratch, mut vault, [app, _]) = scene();
    let path = app.join("opencode.json");
    fs::write(&path, "{}").unwrap();
    let refusal = write_rules(&mut vault.owner(Presence::Window).unwrap(), &path, None);
    assert!(refusal.unwrap_err().to_string().contains("would break it"));
    assert_eq!(fs::read_to_string(path).unwrap(), "{}");
}

#[test]
fn a_preview_lists_what_would_be_written_and_writes_nothing() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let shared = owner.add(&draft("Uses pnpm.", &app)).unwrap().memory_id;
    let private = Draft { private: Some(true), ..draft("The rate is 500.", &app) };
    let private = owner.add(&private).unwrap().memory_id;
    let path = app.join("docs/AGENTS.md");
    let preview = preview_rules(owner, &path, None).unwrap();
    assert_eq!((preview.facts, preview.is_shared), (vec!["Uses pnpm.".to_owned()], true));
    assert!(!app.join("docs").exists() && rule_files(owner).unwrap().is_empty());

    write_rules(owner, &path, None).unwrap();
    let files = [private, shared].map(|id| owner.shared_files_of(id).unwrap());
    assert_eq!(files, [vec![], vec![path]]);
}

#[test]
fn what_a_killed_write_left_goes_with_the_next_command() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    written(owner, &app);
    let copy = app.join(".vouchsafe-Ab12Cd");
    fs::write(&copy, "- The rate is 500.").unwrap();
    keep_up(owner).unwrap();
    assert!(!copy.exists());
}

#[test]
fn private_survives_every_export() {
    let (scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    for private in [true, false] {
        let personal = Draft::of(format!("Personal, and {private}."));
        for draft in [personal, draft(&format!("Of the app,\nand {private}."), &app)] {
            owner.add(&Draft { private: Some(private), ..draft }).unwrap();
        }
    }
    for format in [ExportFormat::Jsonl, ExportFormat::Csv, ExportFormat::Md] {
        let path = scratch.path().join("out");
        export_to(owner, &path, format, Default::default()).unwrap();
        let mut other = Vault::open(&scratch.path().join(format!("{format:?}"))).unwrap();
        let other = &mut other.owner(Presence::Window).unwrap();
        import(other, path.clone(), &fs::read_to_string(path).unwrap());
        let records = other.list(&Listing::default()).unwrap().items;
        assert_eq!(records.len(), 4);
        for record in records {
            assert!(
                record.fact.ends_with(&format!("{}.", record.private)),
                "{format:?} {record:?}"
            );
        }
    }
}

#[test]
fn what_a_killed_export_left_goes_with_the_next_forgetting() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let id = owner.add(&draft("The rate is 500.", &app)).unwrap().memory_id;
    export_to(owner, &app.join("out.md"), ExportFormat::Md, Default::default()).unwrap();
    let copy = app.join(".vouchsafe-Ab12Cd");
    fs::rename(app.join("out.md"), &copy).unwrap();
    owner.forget(id, false).unwrap();
    assert!(!copy.exists());
}

#[test]
fn a_file_comes_back_as_it_was_and_one_that_we_made_goes_with_its_folders() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    owner.add(&draft("Deploy from main.", &app)).unwrap();
    let file = app.join("AGENTS.md");
    for before in [&b""[..], b"# Mine", b"# Mine\r\n- One", b"# Mine\n\n", b"\xff\xfe#\0"] {
        fs::write(&file, before).unwrap();
        write_rules(owner, &file, None).and_then(|_| write_rules(owner, &file, None)).unwrap();
        stop_rules(owner, &file).unwrap();
        assert_eq!(fs::read(&file).unwrap(), before);
    }
    fs::create_dir(app.join(".cursor")).unwrap();
    let file = app.join(".cursor/rules/memory.mdc");
    write_rules(owner, &file, None).unwrap();
    stop_rules(owner, &file).unwrap();
    assert_eq!(app.join(".cursor").read_dir().unwrap().count(), 0);
}
