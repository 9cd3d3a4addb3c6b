use vouchsafe_core::owner::decide::Decision;

use super::*;

fn in_project(project: &str, topic: &str, fact: &str) -> Draft {
    Draft { project_id: Some(project.into()), topic: Some(topic.into()), ..Draft::of(fact) }
}

#[test]
fn facts_stand_by_project_and_topic() {
    let mut laptop = Laptop::new(true);
    laptop.add_draft(in_project("example.org/b/web", "Build", "Run make.\n\n```sh\nmake all\n```"));
    laptop.add_draft(in_project("example.org/a/api", "", "It speaks JSON."));
    laptop.sync();
    laptop.add_draft(in_project("example.org/b/web", "", "It is public."));
    let last = laptop.add_draft(in_project("example.org/a/api", "Deploy", "Never on Fridays."));
    let pages = ["example.org/a/api", "example.org/b/web"].map(page_of);
    assert_eq!(laptop.sync().written, pages);
    let web = "## Project: web\n\n- It is public.\n\n### Build\n\n- Run make.\n\n  ```sh\n  make all\n  ```";
    let api = "## Project: api\n\n- It speaks JSON.";
    assert_eq!(laptop.body(&pages[0]), format!("{api}\n\n### Deploy\n\n- Never on Fridays."));
    assert_eq!(laptop.body(&pages[1]), web);

    laptop.owner().decide(last.into(), &Decision::MarkStale).unwrap();
    laptop.sync();
    assert_eq!(laptop.body(&pages[0]), api);
}

#[test]
fn projects_of_one_name_go_by_their_ids() {
    let mut laptop = Laptop::new(true);
    laptop.add_draft(in_project("example.org/a/app", "", "One."));
    laptop.sync();
    laptop.add_draft(in_project("example.org/b/App", "", "Two."));
    laptop.sync();
    for (id, fact) in [("example.org/a/app", "One."), ("example.org/b/App", "Two.")] {
        assert_eq!(laptop.body(&page_of(id)), format!("## Project: {id}\n\n- {fact}"));
    }
}

#[test]
fn a_correction_is_one_line_of_a_diff() {
    let (mut laptop, [_, second, _]) = Laptop::with(true, ["One.", "Two.", "Three."]);
    laptop.owner().replace(second.into(), "Second.").unwrap();
    assert_eq!(laptop.sync().written, [PREFERENCES]);
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- One.\n- Second.\n- Three.");
}

#[test]
fn what_is_not_a_bullet_is_kept_and_is_no_fact() {
    let (mut laptop, _) = Laptop::with(true, ["One."]);
    let (above, below) = (
        "---\ntags:\n- memory\n---\n",
        "\nMy note.\n\n```\n- code\n```\n\n<!--\n- hidden\n-->\n\n* * *\n",
    );
    laptop.save(PREFERENCES, format!("{above}{}{below}", laptop.read(PREFERENCES)));
    laptop.add("Two.");
    laptop.sync();
    let text = laptop.read(PREFERENCES);
    assert!(text.starts_with(above) && text.ends_with(below), "{text}");
    assert_eq!(laptop.facts(State::Current), ["One.", "Two."]);
}

#[test]
fn ways_of_saving_change_no_fact() {
    let facts = ["Zoë drinks tea.", "Two lines,\nthe second - with a dash.", "Third."];
    let (mut laptop, _) = Laptop::with(true, facts);
    let (text, before) = (laptop.read(PREFERENCES), laptop.vault.replica().last_change().unwrap());
    let utf16 =
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 9] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
        text.chars().map(|c| c as u8).collect(),
        text.replace("\n- ", "\n*   ").into(),
        text.replace("\n- ", "\n\n1. ").into(),
        text.replace("\n- Third", "\n\t- Third").into(),
        text.replace("drinks ", "drinks\n").replace('\n', " \n").trim_end().into(),
        text.replace("## Personal", "```\n## Personal").into(),
        text.replace("## Personal\n", "").into(),
    ];
    for (way, bytes) in saved.iter().enumerate() {
        laptop.save(PREFERENCES, bytes);
        assert_eq!(laptop.vault.replica().last_change().unwrap(), before, "way {way}");
    }
}

#[test]
fn windows_line_ends_stay() {
    let (mut laptop, _) = Laptop::with(true, ["One."]);
    laptop.edit("\n", "\r\n");
    laptop.add("Two.");
    laptop.sync();
    assert!(!laptop.read(PREFERENCES).replace("\r\n", "").contains('\n'));
}

#[test]
fn a_page_that_cannot_be_read_is_named_and_left_alone() {
    let (mut laptop, _) = Laptop::with(true, ["One."]);
    let sound = laptop.read(PREFERENCES);
    let cases = [
        (
            sound.replace("- One", "<<<<<<< HEAD\n- One").into_bytes(),
            "Line 7 begins a merge conflict",
        ),
        (sound.replace("mirror 1,", "mirror 2,").into_bytes(), "newer version"),
        (b"PK\x03\x04\0\0\0".to_vec(), "not text"),
    ];
    laptop.add("Two.");
    for (bytes, cause) in cases {
        laptop.save(PREFERENCES, &bytes);
        assert!(laptop.status().problems[0].why.to_string().contains(cause), "{cause}");
        assert_eq!(fs::read(laptop.path(PREFERENCES)).unwrap(), bytes);
    }
    laptop.save(PREFERENCES, sound);
    assert_eq!(
        (laptop.status().problems, laptop.body(PREFERENCES)),
        (vec![], "## Personal\n\n- One.\n- Two.".into())
    );
}
