//! What a client's hooks do not tell, but its record of the conversation does.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use serde_json::Value;

/// How much of one end of it is read.
const WINDOW_BYTES: u64 = 1 << 20;
/// What Gemini CLI puts in its model's mouth after each summary.
const AFTER_A_SUMMARY: &str =
    r#""type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]"#;

/// Whether a pack stands near its start.
pub(super) fn holds_facts(transcript: &Path) -> bool {
    window(transcript, |_| 0).is_some_and(|text| vouchsafe_search::holds_a_pack(&text))
}

/// The id of Gemini CLI's latest summary. Its own event for that comes before each request,
/// whether or not it then sums anything up.
pub(super) fn latest_summary(transcript: &Path) -> Option<String> {
    let text = window(transcript, |length| length.saturating_sub(WINDOW_BYTES))?;
    let lines = text.lines().rev().filter(|line| line.contains(AFTER_A_SUMMARY));
    let mut records = lines.filter_map(|line| serde_json::from_str::<Value>(line).ok());
    records.find_map(|record| Some(record["id"].as_str()?.to_owned()))
}

fn window(path: &Path, start: impl Fn(u64) -> u64) -> Option<String> {
    // Checked before opening, because opening a pipe waits for a writer.
    let length = path.metadata().ok().filter(|file| file.is_file())?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(start(length))).ok()?;
    file.take(WINDOW_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
