use vouchsafe_files::found_files;

use crate::Folder;

#[test]
fn user_level_files_lead_and_projects_are_found_where_people_keep_them() {
    let folder = Folder::with(&[
        (".codex/AGENTS.md", "Be brief."),
        (".gemini/GEMINI.md", ""),
        ("Code/acme/shop/.git/HEAD", ""),
        ("Code/acme/shop/.cursor/rules/a.mdc", "Use tabs."),
        ("Pictures/AGENTS.md", "In no checkout."),
        ("else where/my.app/CLAUDE.md", "Use pnpm."),
    ]);
    let home = vouchsafe_platform::real_path(folder.path("")).unwrap();
    let app = home.join("else where").join("my.app").display().to_string();
    let slug = app.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    folder.write(&format!(".claude/projects/{slug}/memory/MEMORY.md"), "- Ports start at 3000.");

    let found = found_files(&home, &[]);
    let shown = found.iter().map(|it| (it.short_path.replace('\\', "/"), it.project.as_deref()));
    assert_eq!(
        Vec::from_iter(shown),
        [
            ("~/.codex/AGENTS.md".into(), None),
            (format!("~/.claude/projects/{slug}/memory"), Some("my.app")),
            ("~/else where/my.app/CLAUDE.md".into(), Some("my.app")),
            ("~/Code/acme/shop/.cursor/rules".into(), Some("shop")),
        ]
    );
}
