use std::fs::File;
use std::io::Write;

use vouchsafe_files::Input;

use crate::{Folder, Reading, facts, left_out, paste, read};

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = "# Café\r\n- Say “olé”.\r\n- Be brief.";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let variants: [Vec<u8>; 5] = [
        marked.clone().into(),
        text.replace('\n', "").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        b"# Caf\xe9\n- Say \x93ol\xe9\x94.\n- Be brief.".into(),
    ];
    for bytes in variants {
        let reading = read("AGENTS.md", bytes);
        assert_eq!(facts(&reading), ["Say “olé”.", "Be brief."]);
        assert_eq!(crate::fields(&reading.entries[0])["topic"], "Café");
    }
}

#[test]
fn code_pages_are_recognised_or_can_be_named() {
    for (encoding, fact) in [
        (encoding_rs::WINDOWS_1252, "Zoë prefers tea, not coffee."),
        (encoding_rs::WINDOWS_1252, "The café costs €5 – José’s treat."),
        (encoding_rs::WINDOWS_1251, "Пиши коротко и ясно."),
        (encoding_rs::WINDOWS_1256, "أفضل الإجابات الموجزة."),
        (encoding_rs::GBK, "发布前先运行测试，再备份数据库。"),
        (encoding_rs::SHIFT_JIS, "テストを先に実行してください。"),
    ] {
        let reading = read("a.csv", encoding.encode(&format!("fact;topic\r\n{fact};home")).0);
        assert_eq!(facts(&reading), [fact]);
        assert!(reading.files[0].code_page.is_some());
    }
    let folder = Folder::with(&[]);
    folder.write("a.md", b"- Caf\xe9 time.");
    let code_page = Some("windows-1251".into());
    let input = Input { paths: vec![folder.path("a.md")], code_page, ..Input::default() };
    assert_eq!(facts(&Reading::of(&input)), ["Cafй time."]);
}

#[test]
fn utf16_without_a_mark_is_refused_until_it_is_named() {
    let folder = Folder::with(&[]);
    for fact in ["Be brief.", "أفضل الإجابات الموجزة."] {
        folder.write("a.txt", Vec::from_iter(fact.encode_utf16().flat_map(u16::to_le_bytes)));
        let why = &left_out(&folder.read("a.txt"))[0];
        assert!(why.contains("UTF-16") && why.contains("--encoding utf-16le"), "{why}");
        let code_page = Some("utf-16le".into());
        let input = Input { paths: vec![folder.path("a.txt")], code_page, ..Input::default() };
        assert_eq!(facts(&Reading::of(&input)), [fact]);
        let text = input.decode(&std::fs::read(folder.path("a.txt")).unwrap()).ok();
        assert_eq!(facts(&Reading::of(&Input { paths: Vec::new(), text, ..input })), [fact]);
    }
}

#[test]
fn a_long_line_costs_only_itself_and_a_document_may_be_one() {
    let long = "x".repeat(5 << 20);
    let reading = read("a.txt", format!("Tea.\n{long}\n\u{feff}Jam.\n\x1a"));
    assert_eq!((facts(&reading), reading.lines()), (vec!["Tea.", "Jam."], vec![1, 3]));
    assert_eq!(left_out(&reading), ["a.txt:2 The line is over 2 MB"]);
    let document = format!(r#"{{"meta": "{long}", "facts": ["Tea."]}}"#);
    assert_eq!(facts(&read("a.json", document)), ["Tea."]);
}

#[test]
fn letters_and_line_ends_survive_the_edges_of_blocks() {
    let lines: Vec<_> = (0..9000).map(|n| format!("Fact {n} is é語😀.")).collect();
    let text = lines.join("\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let reading = read("a.txt", bytes);
        assert_eq!(facts(&reading), lines);
        assert_eq!(reading.lines().last(), Some(&9000));
    }
}

#[test]
fn content_decides_before_the_name() {
    for (text, format) in [
        ("{\"fact\": \"Tea.\"}\n{\"fact\": \"Tea.\"}", "jsonl"),
        ("[\n{\"fact\": \"Tea.\"}\n]", "json"),
        ("Fact;Source\nTea.;me", "csv"),
        ("- fact: Tea.", "yaml"),
        ("---\npermalink: a\n---\nTea.", "basic_memory"),
        ("---\nname: a\ntype: user\n---\nTea.", "claude_memory"),
        ("---\nid: a\ncreated_at: 2024-05-06\n---\nTea.", "mem0"),
        ("# Model Set Context\n1. Tea.", "plain_text"),
        ("# 2024-05-06\nTea.", "log"),
        ("---\nglobs: *.ts\n---\nTea.", "rules"),
    ] {
        for reading in [read("saved.md", text), read("saved.txt", text), paste(text)] {
            assert_eq!((facts(&reading)[0], &*reading.files[0].format), ("Tea.", format), "{text}");
        }
    }
}

#[test]
fn what_is_no_text_is_refused_by_name() {
    for (name, text, cause) in [
        ("a.md", "PK\x03\x04", "damaged or encrypted zip"),
        ("a.md", "\x01\x02\0\0\x03", "A binary file"),
        ("a.md", "%PDF-1.7", "PDF"),
        ("a.py", "# Tea", "This kind of file"),
    ] {
        let reading = read(name, text);
        assert!(left_out(&reading)[0].contains(cause), "{reading:?}");
        assert!(reading.files.is_empty() && reading.entries.is_empty());
    }
}

#[test]
fn a_small_archive_that_unpacks_past_the_limit_is_refused() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[b' '; 1_000_000]).unwrap();
    let reading = read("a.jsonl.gz", packer.finish().unwrap().repeat(201));
    assert!(left_out(&reading)[0].contains("over 200 MB"));
}

#[test]
fn huge_and_missing_files_are_refused() {
    let folder = Folder::with(&[]);
    File::create(folder.path("a.md")).unwrap().set_len(200_000_001).unwrap();
    assert_eq!(
        left_out(&folder.read("a.md")),
        ["a.md It is over 200 MB, or unpacks to that: split it into smaller files"]
    );
    assert_eq!(left_out(&folder.read("b.md")), ["b.md There is no such file or folder"]);
}

#[test]
fn a_folder_is_read_in_order_and_a_checkout_only_for_its_rules_and_memories() {
    let folder = Folder::with(&[
        ("b.jsonl", r#"{"fact": "Two."}"#),
        ("a.md", "One."),
        ("node_modules/x/AGENTS.md", "Theirs."),
        ("repo/.git/HEAD", ""),
        ("repo/.claude/rules/style.md", "Three."),
        ("repo/AGENTS.md", "Four."),
        ("repo/CHANGELOG.md", "Fixed it."),
        ("repo/memory-bank/progress.md", "Five."),
        ("repo/tests/fixture.jsonl", r#"{"text": "Not a memory."}"#),
    ]);
    let reading = folder.read("");
    assert_eq!(facts(&reading), ["One.", "Two.", "Three.", "Four.", "Five."]);
    assert_eq!((reading.files.len(), reading.left_out.len()), (5, 0));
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
            "pipe.md It is a pipe, socket or device: save it to a file, or give it to `import -`",
        ]
    );
}

#[test]
fn what_was_copied_from_a_chat_or_a_web_page_reads_the_same() {
    for text in [
        "```json\n[\"Likes tea.\"]\n```",
        "```csv\r\nfact,topic\r\nLikes tea.,Food\r\n```\r\n",
        "```\n[2024-04-26] - Likes tea.\n```",
        "1.\u{a0}[2024-04-26].\u{a0}Likes\u{a0}tea.",
        "#\u{a0}Food\n-\u{a0}Likes tea.",
    ] {
        assert_eq!(facts(&paste(text)), ["Likes tea."], "{text}");
    }
}

#[test]
fn markdown_that_only_resembles_data_stays_markdown() {
    for (text, first) in [
        ("[ ] Buy tea.", "[ ] Buy tea."),
        ("- memory: 16 GB\n- disk: 2 TB", "memory: 16 GB"),
        ("Text, images\nGo in assets, always.", "Go in assets, always."),
    ] {
        assert_eq!(facts(&read("a.md", text))[0], first);
    }
}
