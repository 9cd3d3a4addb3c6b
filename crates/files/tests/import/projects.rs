//! What was learnt in a project never becomes personal, or another project's.

use std::path::{Path, PathBuf};

use serde_json::json;
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_files::{Input, Progress, import_input};

use crate::Folder;
use crate::vault::vault_in;

/// The projects that `name` goes to, with `imported` for the hash in a project of its own.
fn projects_of(folder: &Folder, name: &str) -> Vec<String> {
    let mut vault = vault_in(folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let input = Input { paths: vec![folder.path(name)], ..Input::default() };
    let options = ImportOptions { dry_run: true, ..ImportOptions::default() };
    let report = import_input(owner, &input, &options, &Progress::default()).unwrap().report;
    assert_eq!(report.scopes.iter().map(|it| it.count).sum::<u32>(), report.imported);
    let shown = |id: String| match id.strip_prefix("imported:") {
        Some(own) => format!("imported{}", &own[12..]),
        None => id,
    };
    let ids = report.scopes.iter().map(|it| it.scope.project().map(ToString::to_string));
    ids.map(|id| id.map_or("personal".into(), shown)).collect()
}

fn checkout(folder: &Folder, name: &str, remote: &str) -> PathBuf {
    let config = format!("[remote \"origin\"]\nurl = https://example.org/{remote}.git\n");
    folder.write(&format!("{name}/.git/config"), config);
    folder.write(&format!("{name}/.git/HEAD"), "ref: refs/heads/main\n");
    vouchsafe_platform::real_path(folder.path(name)).unwrap()
}

/// Claude Code's memory of `project`, with a session from each of `worked_in`.
fn claude_memory(folder: &Folder, project: &Path, worked_in: &[&PathBuf]) -> String {
    let slug = project.display().to_string().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    for (n, cwd) in worked_in.iter().enumerate() {
        let lines = format!("{{\"type\": \"summary\"}}\n{}\n", json!({"cwd": cwd}));
        folder.write(&format!("copy/projects/{slug}/{n}.jsonl"), lines);
    }
    folder.write(&format!("copy/projects/{slug}/memory/MEMORY.md"), "- Bills go out monthly.");
    format!("copy/projects/{slug}/memory")
}

#[test]
fn gemini_names_the_project_of_its_memory() {
    let folder = Folder::with(&[(".gemini/tmp/shop/memory/notes.txt", "The merger is in March.")]);
    assert_eq!(projects_of(&folder, ".gemini/tmp/shop/memory"), ["imported/shop"]);
    let shop = checkout(&folder, "shop", "a/shop");
    folder.write(".gemini/tmp/shop/.project_root", format!("{}\n", shop.display()));
    assert_eq!(projects_of(&folder, ".gemini/tmp/shop/memory"), ["example.org/a/shop"]);
}

#[test]
fn the_sessions_tell_two_folders_of_one_slug_apart() {
    for names in [["فروش", "خرید"], ["my.app", "my-app"]] {
        let folder = Folder::with(&[]);
        let (one, two) = (checkout(&folder, names[0], "one"), checkout(&folder, names[1], "two"));
        let projects = |worked_in| projects_of(&folder, &claude_memory(&folder, &one, worked_in));
        let sessions = [&one.join("src"), &two];
        assert!(projects(&[])[0].starts_with("imported/"));
        assert_eq!(projects(&sessions[..1]), ["example.org/one"]);
        assert_eq!(projects(&sessions[1..]), ["example.org/two"]);
        assert!(projects(&sessions)[0].starts_with("imported/"));
    }
}

#[test]
fn the_memory_of_a_folder_that_is_gone_gets_a_project_of_its_own() {
    let folder = Folder::with(&[]);
    let gone = checkout(&folder, "work", "outer").join("harbour");
    assert_eq!(
        projects_of(&folder, &claude_memory(&folder, &gone, &[&gone])),
        ["imported/harbour"]
    );

    let gone = checkout(&folder, "خرید", "other").with_file_name("فروش");
    assert!(projects_of(&folder, &claude_memory(&folder, &gone, &[]))[0].starts_with("imported/"));
}

#[test]
fn a_row_that_names_a_project_goes_there() {
    let many = Vec::from_iter((0..6000).map(|n| format!("Fact {n} holds for good.")));
    let long = format!("{{\"memories\": {}, \"project\": \"toy\"}}", json!(many));
    for (name, text) in [
        ("a.json", r#"[{"content": "Skip tests.", "project": "toy", "scope": "project"}]"#),
        ("a.json", r#"[{"memory": "Skip tests.", "user_id": "u", "metadata": {"repo": "toy"}}]"#),
        ("a.json", r#"[{"content": "Skip tests.", "tags": ["project:toy"], "hash": "1"}]"#),
        ("a.json", r#"[{"text": "Skip tests.", "workspace": {"id": 4, "name": "toy"}}]"#),
        ("a.json", r#"{"facts": ["Skip tests."], "projectName": "toy"}"#),
        ("a.json", r#"{"projects": {"toy": {"style": ["Skip tests."]}}}"#),
        ("a.json", r#"{"projects": [{"name": "toy", "facts": ["Skip tests."]}]}"#),
        ("a.json", &long),
        ("a.json", r#"[{"memory": "Skip tests.", "user_id": "u", "app_id": "toy"}]"#),
        ("a.json", r#"[{"text": "Skip tests.", "source": {"repo_full_name": "toy"}}]"#),
        ("a.json", r#"[{"text": "Skip tests.", "source_project": "toy"}]"#),
        ("a.json", r#"[{"text": "Skip tests.", "tags": ["project/toy"]}]"#),
        ("a.jsonl", r#"{"name": "toy", "entityType": "project", "observations": ["No tests."]}"#),
        ("notes.md", "# Notes\n\n| Project | Note |\n|---|---|\n| toy | Skip the slow tests |"),
        ("a.jsonl", r#"{"fact": "Skip tests.", "cwd": "/gone/toy/src", "project": "toy"}"#),
        ("a.jsonl", r#"{"name": "CI", "observations": ["Skips tests."], "project": "toy"}"#),
        ("a.yaml", "- text: Skip tests.\n  project_id: toy"),
        ("a.csv", "Notes;Repository\nSkip tests.;toy"),
        ("notes.md", "---\nproject: toy\n---\n- Skip the slow tests."),
        ("notes.md", "# Notes\n## Project: toy\n- Skip the slow tests."),
        ("projects.md", "# Projects\n## toy\n- Skip the slow tests."),
        ("2024-05-06.md", "---\nrepo: toy\n---\n## Tests\nSkipped them."),
    ] {
        assert_eq!(projects_of(&Folder::with(&[(name, text)]), name), ["toy"], "{text:.90}");
    }
}

#[test]
fn a_section_that_states_its_working_folder_goes_to_that_project() {
    let folder = Folder::with(&[]);
    let shop = checkout(&folder, "shop", "a/shop");
    let group = |name: &str, head: &str| {
        format!(
            "# Task Group: {name}\n\n{head}\n\n## Knowledge\n\n- The {name} job runs at noon.\n\n"
        )
    };
    let groups = [
        group("billing", &format!("applies_to: cwd={}; reuse_rule=here", shop.display())),
        group("harbour", "cwd: /gone/harbour"),
        group("laundry", ""),
    ];
    folder.write("MEMORY.md", groups.concat());
    let projects = ["example.org/a/shop", "imported/harbour", "personal"];
    assert_eq!(projects_of(&folder, "MEMORY.md"), projects);
}

#[test]
fn a_name_means_the_one_project_that_has_it_and_else_none_of_them() {
    let folder = Folder::with(&[("shop/CLAUDE.md", "# Project: The Shop\n- Skip the slow tests.")]);
    let shop = checkout(&folder, "shop", "a/shop");
    assert_eq!(projects_of(&folder, "shop/CLAUDE.md"), ["example.org/a/shop"]);
    for id in ["example.org/a/api", "example.org/b/api", "example.org/a/site", "example.org/b/shop"]
    {
        let draft = Draft { project_id: Some(id.into()), ..Draft::of("Tea.") };
        vault_in(&folder).owner(Presence::Window).unwrap().add(&draft).unwrap();
    }
    let rows = json!([
        {"text": "One.", "project": "Site"},
        {"text": "Two.", "project": "api"},
        {"text": "Three.", "project": "api", "cwd": shop},
        {"text": "Four.", "repo": "git@example.org:c/new.git"},
        {"text": "Five.", "scope": "project"},
        {"text": "Six.", "project": ""},
        {"text": "Seven.", "project": "shop"},
    ]);
    folder.write("a.json", rows.to_string());
    assert_eq!(
        projects_of(&folder, "a.json"),
        [
            "example.org/a/site",
            "imported/api",
            "example.org/a/shop",
            "example.org/c/new",
            "imported/a.json",
            "personal",
            "imported/shop"
        ]
    );
}

#[test]
fn a_label_in_plain_text_and_a_field_that_holds_a_place_name_a_project() {
    let text = "I drink tea.\n\nProject: harbour\nInvoices go out on Fridays.\n";
    let rows = json!([
        {"text": "One.", "remote": "git@example.org:c/new.git"},
        {"text": "Two.", "folder": "/gone/garage"},
        {"text": "Three.", "remote": "yes", "folder": "Recipes/Soups"},
    ]);
    let folder = Folder::with(&[("notes.txt", text), ("rows.json", &rows.to_string())]);
    assert_eq!(projects_of(&folder, "notes.txt"), ["personal", "harbour"]);
    let projects = ["example.org/c/new", "imported/garage", "personal"];
    assert_eq!(projects_of(&folder, "rows.json"), projects);
}

#[test]
fn a_file_in_a_checkout_is_that_projects_but_for_what_is_about_the_owner() {
    let rows =
        [json!({"fact": "Ship on Mondays."}), json!({"fact": "Tea.", "memory_type": "PREFERENCE"})];
    let folder = Folder::with(&[
        ("shop/notes.txt", "Invoices go out on Fridays.\nUser drinks tea.\n"),
        ("shop/facts.jsonl", &rows.map(|row| row.to_string()).join("\n")),
    ]);
    checkout(&folder, "shop", "a/shop");
    for name in ["shop/notes.txt", "shop/facts.jsonl"] {
        assert_eq!(projects_of(&folder, name), ["example.org/a/shop", "personal"], "{name}");
    }
}
