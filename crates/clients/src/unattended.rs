//! How each client shows a hook that it runs without its interface.

use std::ffi::OsStr;
use std::path::Path;

use serde_json::Value;
use vouchsafe_core::agent::typed_in;
use vouchsafe_history::{codex_is_unattended, gemini_is_unattended};

use crate::Machine;

/// Editors bring a person's prompts through its other SDK entry points.
pub(crate) fn claude_code(_: &Value, machine: &Machine) -> bool {
    machine.variables.get(OsStr::new("CLAUDE_CODE_ENTRYPOINT")).is_some_and(|it| it == "sdk-cli")
}

pub(crate) fn codex(input: &Value, _: &Machine) -> bool {
    transcript(input).is_some_and(codex_is_unattended)
}

pub(crate) fn gemini(input: &Value, _: &Machine) -> bool {
    let session = input["session_id"].as_str().unwrap_or_default();
    let prompt = input["prompt"].as_str().and_then(typed_in).unwrap_or_default();
    transcript(input).is_some_and(|file| gemini_is_unattended(file, session, &prompt))
}

/// Our plugin says so.
pub(crate) fn opencode(input: &Value, _: &Machine) -> bool {
    input["unattended"] == true
}

fn transcript(input: &Value) -> Option<&Path> {
    input["transcript_path"].as_str().map(Path::new)
}
