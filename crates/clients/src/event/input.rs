//! A hook's input as JSON, whatever it has suffered on its way.

use std::path::Path;

use serde_json::Value;
use vouchsafe_platform::read_at_most;

use crate::{ClientId, Machine, Platform};

/// What together tell one of Cursor's events from all others.
const IDENTITY: [&str; 4] = ["hook_event_name", "conversation_id", "generation_id", "tool_use_id"];
const CURSORS_FILES: &str = "cursor-hook-payload-";
/// Cursor leaves some of them behind.
const NEWEST_FILES: usize = 8;
const MAX_FILE_MEGABYTES: u64 = 32;

pub(super) fn parse(input: &str, client: Option<ClientId>, machine: &Machine) -> Option<Value> {
    let may_be_garbled = client == Some(ClientId::Cursor)
        && machine.platform == Platform::Windows
        && !input.trim_start_matches('\u{feff}').is_ascii();
    let folder = machine.path_in("TEMP").filter(|_| may_be_garbled);
    folder.and_then(|folder| as_cursor_wrote_it(input, &folder)).or_else(|| as_json(input))
}

fn as_json(text: &str) -> Option<Value> {
    let parse = |json: &str| super::pruned::parse(json.trim_start_matches('\u{feff}'));
    // A client that cuts a text in the middle of an emoji leaves half of it, as an escape.
    parse(text).or_else(|| parse(&without_surrogates(text)))
}

/// Cursor puts the input in a file, and has PowerShell pipe that into every hook, however it is
/// written. PowerShell 5.1 reads it in the system's code page. The file is still there, and intact.
fn as_cursor_wrote_it(garbled: &str, folder: &Path) -> Option<Value> {
    let entries = folder.read_dir().ok()?.flatten();
    let ours = entries.filter(|it| it.file_name().to_string_lossy().starts_with(CURSORS_FILES));
    let dated = ours.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
    let mut files = Vec::from_iter(dated);
    files.sort();
    let is_this_event = |input: &Value| {
        let mut ids = IDENTITY.iter().filter_map(|key| input.get(key));
        input[IDENTITY[1]].is_string() && ids.all(|id| garbled.contains(&id.to_string()))
    };
    let read = |path| String::from_utf8(read_at_most(path, MAX_FILE_MEGABYTES).ok()?).ok();
    let newest = files.iter().rev().take(NEWEST_FILES);
    newest.filter_map(|(_, path)| as_json(&read(path.as_path())?)).find(is_this_event)
}

fn without_surrogates(json: &str) -> String {
    let mut parts = json.split("\\ud");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| match part.split_at_checked(3) {
        Some((code, rest)) if code >= "8" && u16::from_str_radix(code, 16).is_ok() => {
            whole + "\\ufffd" + rest
        }
        _ => whole + "\\ud" + part,
    })
}
