//! Several files, worktrees and laptops.

use super::*;

#[test]
fn a_line_that_is_changed_in_one_clone_holds_in_the_other() {
    let mut laptop = Laptop::with(&[NPM]);
    laptop.say("other/CLAUDE.md", &[PNPM, "Try the new router."]);
    assert_eq!(laptop.served_in("other"), NONE);
    laptop.import("other", true);
    assert_eq!(laptop.served_in("other"), [PNPM, "Try the new router."]);
    assert_eq!((laptop.served(), laptop.review()), (vec![NPM.into()], vec![]));
}

#[test]
fn a_clone_that_is_deleted_takes_its_candidates_along() {
    let mut laptop = Laptop::with(&[NPM]);
    laptop.say("other/CLAUDE.md", &[NPM, SMALL]);
    laptop.notice_in("other");
    assert_eq!(laptop.waiting(), [SMALL]);
    fs::remove_dir_all(laptop.folder.path("other")).unwrap();
    laptop.notice();
    assert_eq!(laptop.waiting(), NONE);
}

#[test]
fn a_rule_moves_between_files_and_takes_their_globs() {
    let mut laptop = Laptop::with(&[NPM, SMALL]);
    laptop.remove("app/CLAUDE.md");
    laptop.say("app/AGENTS.md", &[SMALL, "Tag releases."]);
    laptop.say("app/web/ui/CLAUDE.md", &[NPM]);
    assert_eq!(laptop.served(), [NPM, SMALL], "before anything has noticed");
    laptop.notice();
    assert_eq!(
        (laptop.served(), laptop.waiting()),
        (vec![NPM.into(), SMALL.into()], vec!["Tag releases.".into()])
    );
    let moved = laptop.record(NPM);
    assert_eq!(
        (moved.applies_to.paths, moved.said_in),
        (vec!["web/ui/**".into()], vec!["web/ui/CLAUDE.md".into()])
    );
    assert_eq!(moved.source_provenance.source_ref.unwrap(), "web/ui/CLAUDE.md#L3");
}

#[test]
fn one_rule_in_two_places_holds_in_both() {
    let mut laptop = Laptop::new();
    laptop.folder.write(
        "app/.cursor/rules/api.mdc",
        format!("---\nglobs: api/**/*.{{ts,js}}\n---\n- {SMALL}\n"),
    );
    laptop.say("app/web/CLAUDE.md", &[SMALL]);
    laptop.import("app", true);
    assert_eq!(laptop.record(SMALL).applies_to.paths, ["api/**/*.{ts,js}", "web/**"]);
    laptop.say("app/CLAUDE.md", &[SMALL]);
    laptop.import("app", true);
    let everywhere = laptop.record(SMALL);
    assert_eq!((everywhere.applies_to.paths, everywhere.topic), (vec![], Some("Rules".into())));
    laptop.remove("app/CLAUDE.md");
    laptop.remove("app/.cursor/rules/api.mdc");
    laptop.notice();
    assert_eq!(
        (laptop.record(SMALL).applies_to.paths, laptop.served()),
        (vec!["web/**".into()], vec![SMALL.into()])
    );
}

#[test]
fn an_included_file_counts_while_it_is_included() {
    let mut laptop = Laptop::new();
    laptop.folder.write("app/CLAUDE.md", "@docs/style.md\n");
    laptop.say("app/docs/style.md", &[SMALL]);
    laptop.import("app/CLAUDE.md", true);
    laptop.say("app/docs/style.md", &[SMALL, NPM]);
    laptop.notice();
    assert_eq!((laptop.served(), laptop.waiting()), (vec![SMALL.into()], vec![NPM.into()]));
    laptop.folder.write("app/CLAUDE.md", "");
    assert_eq!(laptop.served(), NONE);
}

#[test]
fn only_what_agents_load_is_followed_and_only_what_was_imported_is_noticed() {
    let mut laptop = Laptop::new();
    laptop.say("app/CLAUDE.md", &[NPM]);
    laptop.say("app/GEMINI.md", &["Tag releases."]);
    laptop.say("app/tips.md", &[SMALL]);
    laptop.import("app/CLAUDE.md", true);
    laptop.import("app/tips.md", true);
    laptop.remove("app/tips.md");
    laptop.say("app/GEMINI.md", &["Tag releases.", "Sign commits."]);
    laptop.notice();
    assert_eq!((laptop.served(), laptop.waiting()), (vec![NPM.into(), SMALL.into()], vec![]));
}

#[cfg(unix)]
#[test]
fn a_link_brings_nothing_in_from_outside_the_checkout() {
    let mut laptop = Laptop::with(&[NPM]);
    laptop.say("diary.md", &[NPM, "I sleep badly."]);
    laptop.remove("app/CLAUDE.md");
    std::os::unix::fs::symlink("../diary.md", laptop.folder.path("app/CLAUDE.md")).unwrap();
    laptop.notice();
    assert_eq!((laptop.served(), laptop.waiting()), (vec![], vec![]));
}

#[test]
fn a_file_that_git_does_not_carry_is_checked_where_it_was_imported() {
    for name in ["app/CLAUDE.local.md", "app/AGENTS.md"] {
        let (mut here, mut there) = (Laptop::new(), Laptop::new());
        here.folder.write("app/.gitignore", "AGENTS.md\n");
        for rules in [&[NPM, SMALL][..], &[SMALL], &[NPM, SMALL]] {
            here.say(name, rules);
            here.import(name, true);
            here.send_to(&mut there);
            there.notice_in("app");
            assert_eq!(here.served_in("other"), rules, "{name}");
            assert_eq!(there.served(), rules, "{name}");
        }
    }
}

#[test]
fn each_laptop_checks_its_own_checkout_and_keeping_a_fact_reaches_all() {
    let (mut here, mut there) = (Laptop::with(&[NPM, SMALL]), Laptop::new());
    there.say("app/CLAUDE.md", &[SMALL]);
    here.send_to(&mut there);
    assert_eq!(there.served(), [SMALL]);
    there.vault.work_in(vec![there.folder.path("app")]);
    there.decide(NPM, &Decision::Reverify);
    there.send_to(&mut here);
    here.remove("app/CLAUDE.md");
    assert_eq!(here.served(), [NPM]);
}

#[test]
fn facts_that_only_cite_a_file_are_tied_to_it() {
    let mut laptop = Laptop::new();
    let row = |fact: &str, file: &str| {
        let source = serde_json::json!({
            "source_class": "IMPORT", "source_ref": format!("{file}#L3"), "extraction_method": "markdown",
        });
        let project = laptop.folder.path("app");
        format!(
            "{}\n",
            serde_json::json!({"fact": fact, "project_id": project, "source_provenance": source})
        )
    };
    let rows = [
        (NPM, "CLAUDE.md"),
        (SMALL, "CLAUDE.md"),
        ("Use tabs.", "CLAUDE.md"),
        ("Sign commits.", "GEMINI.md"),
    ];
    laptop.folder.write("old.jsonl", rows.map(|(fact, file)| row(fact, file)).concat());
    laptop.import("old.jsonl", true);
    laptop.say("app/CLAUDE.md", &[PNPM, SMALL]);
    laptop.say("app/web/CLAUDE.md", &["Use tabs."]);
    laptop.say("app/GEMINI.md", &["Another file of that name."]);
    laptop.notice();
    assert_eq!(laptop.served(), [SMALL, "Sign commits.", "Use tabs."]);
    assert_eq!(laptop.record("Use tabs.").applies_to.paths, ["web/**"]);
    assert_eq!(
        laptop.review(),
        [(GroupKind::Import, "CLAUDE.md".into(), format!("{NPM} > {PNPM}"))]
    );
}

#[test]
fn a_copy_from_elsewhere_is_not_taken_for_the_checkouts_file() {
    let mut laptop = Laptop::new();
    laptop.say("app/CLAUDE.md", &[NPM]);
    laptop.say("sent/CLAUDE.md", &[NPM, SMALL]);
    let input = Input { paths: vec![laptop.folder.path("sent")], ..Input::default() };
    let project_id = Some(laptop.folder.path("app").display().to_string());
    let options = ImportOptions { approve: true, project_id, dry_run: false };
    import_input(&mut laptop.owner(), &input, &options, &Progress::default()).unwrap();
    laptop.notice();
    assert_eq!(laptop.served(), [NPM, SMALL]);
}
