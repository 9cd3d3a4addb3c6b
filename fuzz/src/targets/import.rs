//! Every importer. The first line is the file's name, which helps to choose among them.

use std::fs;
use std::io::{Cursor, Write};
use std::ops::ControlFlow;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;
use vouchsafe_core::owner::import::{ImportRow, Skipped};
use vouchsafe_files::{Input, Item, Progress, read_input};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Target, headed};

pub const TARGET: Target = Target { name: "import", check, made_seeds };

fn check(input: &[u8]) -> bool {
    let Some((name, bytes)) = headed(input).filter(|(name, _)| is_plain(name)) else {
        return false;
    };
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    let (entries, left_out) = read(&path);
    assert!(!entries.is_empty() || !left_out.is_empty(), "it was passed over in silence");

    let is_text = |text: &&str| !text.contains(|c: char| c.is_control() && !"\n\t".contains(c));
    if let Some(text) = str::from_utf8(bytes).ok().filter(is_text) {
        for entry in &entries {
            let (file, line) = entry.place.rsplit_once(':').unwrap();
            assert_eq!(Path::new(file), path);
            assert!((1..=text.lines().count()).contains(&line.parse().unwrap()), "{entry:?}");
        }
        fs::write(&path, text.replace('\n', "\r\n")).unwrap();
        let (lf, crlf) = (format!("{:?}", (&entries, left_out)), format!("{:?}", read(&path)));
        assert_eq!(crlf, lf, "line ends made a difference");
    }
    !entries.is_empty()
}

/// Whether it stays within the scratch folder.
fn is_plain(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let is_a_name = |part: &str| part.chars().all(is_allowed) && !part.trim_matches('.').is_empty();
    name.len() < 100 && name.split('/').all(is_a_name)
}

pub(super) fn read(path: &Path) -> (Vec<ImportRow>, Vec<Skipped>) {
    let (mut entries, mut left_out) = (Vec::new(), Vec::new());
    let input = Input { paths: vec![path.into()], ..Input::default() };
    read_input(&input, &Progress::default(), |item| {
        match item {
            Item::Row(row) => entries.push(*row),
            Item::LeftOut(it) => left_out.push(it),
            Item::File(_) => {}
        }
        ControlFlow::Continue(())
    });
    (entries, left_out)
}

fn made_seeds() -> Vec<Vec<u8>> {
    let mut gzip = GzEncoder::new(b"a.jsonl.gz\n".to_vec(), Compression::none());
    gzip.write_all(br#"{"fact":"Tea is good."}"#).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("memories.json", SimpleFileOptions::default()).unwrap();
    zip.write_all(br#"{"memories":[{"content":"Tea is good.","state":"active"}]}"#).unwrap();
    let utf16 = "\u{feff}fact\ttags\nTea is good.\ta\n".encode_utf16().flat_map(u16::to_le_bytes);
    vec![
        gzip.finish().unwrap(),
        [&b"a.zip\n"[..], &zip.finish().unwrap().into_inner()].concat(),
        b"a.csv\n".iter().copied().chain(utf16).collect(),
        b"a.txt\nLikes caf\xe9 cr\xe8me.\n".into(),
    ]
}
