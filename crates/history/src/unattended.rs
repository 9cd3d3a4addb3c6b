//! Whether a person was at the client, for the clients that tell a hook nothing of it. A script's
//! prompt must not pass for the owner's words. The readers of past conversations use the same marks.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::json::{Fields, Json};
use crate::text::{Record, Text};

/// The sources that Codex itself counts as a person at the keyboard.
const INTERACTIVE: [&str; 4] = ["cli", "vscode", "atlas", "chatgpt"];
const MAX_LOG_BYTES: u64 = 64 << 20;
/// A prompt that has just been typed is at the log's end.
const LATEST_LOG_BYTES: u64 = 2 << 20;
const START_CHARACTERS: usize = 60;

/// Whether the Codex conversation in this file is one of `codex exec`.
pub fn codex_is_unattended(transcript: &Path) -> bool {
    // Opening a pipe would wait for a writer.
    let Some(Ok(mut text)) = transcript.is_file().then(|| Text::open(transcript, 0)) else {
        return false;
    };
    let Ok(Some(Record::Whole(first))) = text.line() else { return false };
    let first = Json(&first).fields();
    first.get("type").is("session_meta") && !codex_had_a_person(&first.get("payload").fields())
}

pub(crate) fn codex_had_a_person(meta: &Fields) -> bool {
    let source = meta.get("source");
    let name = if source.word().is_empty() { source.get("custom") } else { source };
    (!source.is_some() || INTERACTIVE.contains(&name.word()))
        && matches!(meta.get("thread_source").word(), "" | "user")
}

/// Whether this prompt of Gemini CLI's came from `gemini -p`, or from a pipe.
pub fn gemini_is_unattended(transcript: &Path, session: &str, prompt: &str) -> bool {
    TypedLog::beside(transcript, LATEST_LOG_BYTES).is_some_and(|log| !log.has(session, [prompt]))
}

/// Gemini CLI's conversations look alike, but only its interface notes each prompt in `logs.json`.
pub(crate) struct TypedLog(String);

impl TypedLog {
    pub fn of(transcript: &Path) -> Option<Self> {
        Self::beside(transcript, MAX_LOG_BYTES)
    }

    /// Its last bytes. Nothing, if it cannot tell: a copy of the conversations may have left it behind.
    fn beside(transcript: &Path, bytes: u64) -> Option<Self> {
        let project = transcript.ancestors().nth(2)?;
        let path = project.join("logs.json");
        if !path.is_file() {
            // Every run makes this folder.
            return project.join("logs").is_dir().then(|| Self(String::new()));
        }
        let (mut file, mut text) = (File::open(path).ok()?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(bytes))).ok()?;
        file.take(bytes).read_to_end(&mut text).ok()?;
        Some(Self(String::from_utf8_lossy(&text).into_owned()))
    }

    /// After `/clear` it goes on with the old session's id, so the prompts count too.
    pub fn has<'a>(&self, session: &str, prompts: impl IntoIterator<Item = &'a str>) -> bool {
        let has_start = |text: &str| {
            let start: String = text.trim().chars().take(START_CHARACTERS).collect();
            let quoted = serde_json::Value::from(start.as_str()).to_string();
            let open = quoted.strip_suffix('"').filter(|_| start != text.trim());
            !start.is_empty() && self.0.contains(open.unwrap_or(&quoted))
        };
        has_start(session) || prompts.into_iter().any(has_start)
    }
}

/// `opencode run` denies its session the tool that asks the user. These are the session's rules.
pub(crate) fn opencode_is_unattended(rules: Json) -> bool {
    let denies_questions =
        |rule: &Json| rule.get("permission").is("question") && rule.get("action").is("deny");
    rules.items().iter().any(denies_questions)
}
