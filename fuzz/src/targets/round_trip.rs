//! What we write, we can read. The input is a fact, and then its topic and tags.

use std::fs;

use vouchsafe_core::crdt::MemoryType;
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::export::Selection;
use vouchsafe_files::{ExportFormat, export_to};

use super::mirror_pass::{Mirror, PREFERENCES};
use super::{import, rule_file};
use crate::{Scene, Target, parts};

pub const TARGET: Target = Target { name: "round_trip", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    // Import drops a byte-order mark that starts any line, since joined files have several.
    let text = |part| String::from_utf8_lossy(part).replace('\u{feff}', "");
    let mut parts = parts(input).into_iter().map(text);
    let draft = Draft {
        fact: parts.next().unwrap_or_default(),
        topic: parts.next(),
        tags: Some(parts.collect()),
        memory_type: Some(MemoryType::Preference),
        ..Draft::default()
    };
    let mut scene = Scene::fresh();
    let Ok(record) = scene.owner().add(&draft) else { return false };
    assert_exports_import(&mut scene, &record);
    assert!(rule_file::comes_and_goes(&mut scene, b"# Mine\n"));

    let mirror = Mirror::of(&mut scene, true);
    let page = mirror.path(PREFERENCES);
    fs::write(&page, fs::read_to_string(&page).unwrap() + "\n").unwrap();
    let before = scene.inventory();
    mirror.pass(&mut scene);
    assert_eq!(scene.inventory(), before, "the mirror read an edit in what it wrote");
    true
}

fn assert_exports_import(scene: &mut Scene, record: &Record) {
    let formats = [
        (ExportFormat::Jsonl, "a.jsonl"),
        (ExportFormat::Csv, "a.csv"),
        (ExportFormat::Md, "a.md"),
    ];
    for (format, name) in formats {
        let path = scene.path(name);
        let count = export_to(&mut scene.owner(), &path, format, Selection::default()).unwrap();
        let (entries, left_out) = import::read(&path);
        assert_eq!((entries.len(), left_out), (count as usize, vec![]), "{name}");
        let same = entries.iter().find(|entry| entry.draft.fact == record.fact);
        let same = same.unwrap_or_else(|| panic!("{name} changed {:?}", record.fact));
        if format != ExportFormat::Md {
            assert_eq!(same.draft.topic, record.topic, "{name}");
            assert_eq!(same.draft.tags.clone().unwrap_or_default(), record.tags, "{name}");
        }
    }
}
