//! What a client's tool is about to do: run a command, or read or change files.

use std::path::Path;

use serde_json::Value;
use vouchsafe_core::agent::ToolCall;

use super::MAX_PATH_BYTES;

/// Every client's names for them, in lower case.
const SHELLS: [&str; 5] = ["bash", "powershell", "monitor", "shell", "run_shell_command"];
const READERS: [&str; 2] = ["read", "read_file"];
const EDITORS: [&str; 8] =
    ["edit", "multiedit", "notebookedit", "write", "write_file", "replace", "strreplace", "delete"];
const PATCHERS: [&str; 2] = ["apply_patch", "patch"];
const PATH_KEYS: [&str; 4] = ["file_path", "filePath", "notebook_path", "path"];
const PATCH_KEYS: [&str; 3] = ["command", "patchText", "input"];
const PATCH_HEADS: [&str; 4] =
    ["*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"];
const MAX_PATHS: usize = 1000;

/// Nothing for any other tool: what another server's `path` or `command` means is unknown.
pub(super) fn call_in(input: &Value, folder: Option<&Path>) -> Option<ToolCall> {
    let (tool, arguments) = (input["tool_name"].as_str()?.to_lowercase(), &input["tool_input"]);
    let is = |names: &[&str]| names.contains(&tool.as_str());
    let text_in = |keys: &[&str]| keys.iter().find_map(|key| arguments[key].as_str());
    if is(&SHELLS) {
        return Some(ToolCall { command: Some(text_in(&["command"])?.into()), ..<_>::default() });
    }
    let paths = if is(&PATCHERS) {
        let heads = |line: &'_ str| PATCH_HEADS.iter().find(|it| line.starts_with(**it)).copied();
        let lines = text_in(&PATCH_KEYS)?.lines();
        Vec::from_iter(lines.filter_map(|line| Some(line[heads(line)?.len()..].trim())))
    } else if is(&READERS) || is(&EDITORS) {
        vec![text_in(&PATH_KEYS)?]
    } else {
        return None;
    };
    let paths = paths.into_iter().filter(|path| path.len() <= MAX_PATH_BYTES).take(MAX_PATHS);
    let paths = paths.map(|path| folder.unwrap_or(Path::new("")).join(path)).collect();
    Some(ToolCall { command: None, paths, is_edit: !is(&READERS) })
}
