use std::fs::File;

use crate::{Folder, facts, left_out, read};

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = "# Café\r\n- Say “olé”.\r\n- Be brief.";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let variants: [Vec<u8>; 6] = [
        marked.clone().into(),
        text.replace('\n', "").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        b"# Caf\xe9\n- Say \x93ol\xe9\x94.\n- Be brief.".into(),
    ];
    for bytes in variants {
        let reading = read("AGENTS.md", bytes);
        assert_eq!(facts(&reading), ["Say “olé”.", "Be brief."]);
        assert_eq!(reading.entries[0].fields["topic"], "Café");
    }
}

#[test]
fn another_code_page_is_refused_rather_than_garbled() {
    let reading = read("AGENTS.md", encoding_rs::WINDOWS_1251.encode("- Пиши коротко.").0);
    assert!(left_out(&reading)[0].ends_with("save it as UTF-8"));
}

#[test]
fn content_decides_before_the_name() {
    assert_eq!(facts(&read("notes.md", r#"{"fact": "Tea."}"#)), ["Tea."]);
    for (name, text, kind) in [
        ("AGENTS.md", "[\n{\"fact\": \"Tea.\"}\n]", "A JSON array"),
        (".cursorrules", "{\n\"rules\": []\n}", "A JSON document"),
        ("a.jsonl", r#"{"type":"entity","observations":[]}"#, "A server-memory graph"),
        ("a.md", "Fact;Source\nTea.;me", "CSV"),
        ("a.md", "- fact: Tea.", "YAML"),
        ("a.yml", "- Tea.", "YAML"),
        ("a.md", "PK\x03\x04", "A zip archive or Office document"),
        ("a.md", "\x01\x02\0\0\x03", "A binary file"),
        ("a.md", "---\npermalink: a\n---\nTea.", "A Basic Memory note"),
        ("a.md", "---\nname: a\ntype: user\n---\nTea.", "Claude Code's auto-memory"),
        ("2024-05-06.md", "Had tea.", "A daily or weekly log"),
        ("a.txt", "Likes tea.", "A plain list of memories"),
        ("a.py", "# Tea", "This kind of file"),
    ] {
        let reading = read(name, text);
        let why = "is not a format that Vouchsafe reads yet: \
                   it reads Markdown rule files and native JSONL";
        assert_eq!(left_out(&reading), [format!("{name} {kind} {why}")]);
        assert_eq!((reading.files_read, reading.entries.len()), (0, 0));
    }
}

#[test]
fn huge_and_missing_files_are_refused() {
    let folder = Folder::with(&[]);
    File::create(folder.path("a.md")).unwrap().set_len(200_000_001).unwrap();
    assert_eq!(
        left_out(&folder.read("a.md")),
        ["a.md It is over 200 MB: split it into smaller files"]
    );
    assert_eq!(left_out(&folder.read("b.md")), ["b.md There is no such file or folder"]);
}

#[test]
fn a_folder_is_read_in_order_and_a_checkout_only_for_its_rules() {
    let folder = Folder::with(&[
        ("b.jsonl", r#"{"fact": "Two."}"#),
        ("a.md", "One."),
        ("node_modules/x/AGENTS.md", "Theirs."),
        ("repo/.git/HEAD", ""),
        ("repo/.claude/rules/style.md", "Three."),
        ("repo/AGENTS.md", "Four."),
        ("repo/CHANGELOG.md", "Fixed it."),
    ]);
    let reading = folder.read("");
    assert_eq!(facts(&reading), ["One.", "Two.", "Three.", "Four."]);
    assert_eq!((reading.files_read, reading.left_out.len()), (4, 0));
}

#[test]
fn includes_are_followed_four_hops_and_never_out_of_the_folder() {
    let folder = Folder::with(&[
        ("outside.md", "Private."),
        ("app/CLAUDE.md", "@docs/1.md\n@../outside.md\n@gone.md\n\nAsk @ann, not `@code.md`."),
        ("app/code.md", "Not included."),
        ("app/docs/1.md", "See @2.md."),
        ("app/docs/2.md", "@3.md\n@../CLAUDE.md"),
        ("app/docs/3.md", "@4.md"),
        ("app/docs/4.md", "Four.\n@5.md"),
        ("app/docs/5.md", "Five."),
    ]);
    let reading = folder.read("app/CLAUDE.md");
    assert_eq!(facts(&reading), ["Ask @ann, not `@code.md`.", "See @2.md.", "Four."]);
    assert_eq!(
        left_out(&reading),
        [
            "CLAUDE.md:2 The file that it includes is outside the imported folder: import it by name",
            "CLAUDE.md:3 The file that it includes does not exist",
            "4.md:2 The file that it includes is more than four includes away",
        ]
    );
}

#[cfg(unix)]
#[test]
fn links_are_read_once_and_pipes_never() {
    use std::os::unix::fs::symlink;

    let folder = Folder::with(&[("outside.md", "Private."), ("app/CLAUDE.md", "Be brief.")]);
    symlink("CLAUDE.md", folder.path("app/AGENTS.md")).unwrap();
    symlink(".", folder.path("app/loop")).unwrap();
    symlink("../outside.md", folder.path("app/out.md")).unwrap();
    std::process::Command::new("mkfifo").arg(folder.path("app/pipe.md")).status().unwrap();
    let reading = folder.read("app");
    assert_eq!(facts(&reading), ["Be brief."]);
    assert!(reading.entries[0].place.ends_with("CLAUDE.md:1"));
    assert_eq!(
        left_out(&reading),
        [
            "out.md It is a link that leaves the imported folder: import it by its own name",
            "pipe.md It is a pipe, socket or device: save its contents to a file and import that",
        ]
    );
}
