//! Every format that is read, and how it is known: by the names in its first records.

mod claude_code;
mod codex;
mod cursor;
mod gemini;
mod opencode;
mod vscode;
mod web;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;
use rusqlite::{Connection, OpenFlags};
use vouchsafe_core::owner::history::{Evidence, Workplace};
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Cause;
use zip::ZipArchive;

use crate::file::{Mark, Reading, read_log};
use crate::json::{Fields, Json};
use crate::talk::Talk;
use crate::text::Text;
use crate::walk::name_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    ClaudeCode,
    ClaudeCodePrompts,
    Codex,
    Gemini(Layout),
    VsCode(Layout),
    OpencodeExport,
    OpencodeSession,
    Cursor,
    CursorText,
    Web,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Lines,
    Document,
}

/// Whether a file that begins with `head` is a client's record of conversations.
pub fn is_conversation(path: &Path, head: &str) -> bool {
    Format::of(path, head).is_some()
}

impl Format {
    pub fn of(path: &Path, head: &str) -> Option<Self> {
        let head = head.trim_start();
        if let Some(list) = head.strip_prefix('[') {
            let first = Json(list.trim_start()).fields();
            return (first.has("mapping") || first.has("chat_messages")).then_some(Self::Web);
        } else if cursor::is_text_transcript(path, head) {
            return Some(Self::CursorText);
        }
        // A first line may be damaged, or of a kind that says nothing.
        let lines = head.lines().skip(1).filter(|line| line.starts_with('{'));
        [head].into_iter().chain(lines).find_map(|record| Self::of_record(&Json(record).fields()))
    }

    fn of_record(record: &Fields) -> Option<Self> {
        let has_any = |lists: &[&str]| lists.iter().any(|names| record.has(names));
        let is_claudes = has_any(&[
            "parentUuid",
            "type leafUuid",
            "type messageId snapshot",
            "type message sessionId",
            "type message uuid",
            "type operation sessionId",
        ]);
        let kind = record.get("type").word();
        Some(match kind {
            "session_meta" | "response_item" | "event_msg" if record.has("payload") => Self::Codex,
            _ if is_claudes => Self::ClaudeCode,
            _ if record.has("display timestamp project") => Self::ClaudeCodePrompts,
            _ if record.has("sessionId projectHash messages") => Self::Gemini(Layout::Document),
            _ if has_any(&["sessionId projectHash", "$set", "$rewindTo"]) => {
                Self::Gemini(Layout::Lines)
            }
            _ if record.has("kind v") && record.get("kind").0 == "0" => Self::VsCode(Layout::Lines),
            _ if has_any(&[
                "requests version",
                "requests responderUsername",
                "requests sessionId",
            ]) && vscode::may_be_requests(record.get("requests")) =>
            {
                Self::VsCode(Layout::Document)
            }
            _ if record.get("info").fields().has("id directory") => Self::OpencodeExport,
            _ if record.has("id projectID directory") => Self::OpencodeSession,
            _ if record.has("role message") && record.get("message").0.starts_with('{') => {
                Self::Cursor
            }
            _ => return None,
        })
    }

    pub fn read(self, path: &Path, mark: &mut Mark, talk: &mut Talk) -> Reading {
        (talk.client, talk.evidence) = match self {
            Self::ClaudeCode => ("claude-code", Evidence::Transcript),
            Self::ClaudeCodePrompts => ("claude-code", Evidence::PromptLog),
            Self::Codex => ("codex", Evidence::Transcript),
            Self::Gemini(_) => ("gemini", Evidence::Transcript),
            Self::VsCode(_) => ("vscode", Evidence::Transcript),
            Self::OpencodeExport | Self::OpencodeSession => ("opencode", Evidence::Transcript),
            Self::Cursor | Self::CursorText => ("cursor", Evidence::Unconfirmed),
            // Each of its conversations shows whose it is.
            Self::Web => ("", Evidence::Transcript),
        };
        // Until the file says better.
        let id = name_of(path).split('.').next().unwrap_or_default();
        talk.begin(id.into(), unknown(path.parent().unwrap_or(path)));
        match self {
            Self::ClaudeCode => read_log::<claude_code::Transcript>(path, mark, talk),
            Self::ClaudeCodePrompts => read_log::<claude_code::Prompts>(path, mark, talk),
            Self::Codex => read_log::<codex::Rollout>(path, mark, talk),
            Self::Gemini(layout) => gemini::read(path, layout, talk),
            Self::VsCode(layout) => vscode::read(path, layout, talk),
            Self::OpencodeExport => opencode::read_export(path, talk),
            Self::OpencodeSession => opencode::read_storage(path, talk),
            Self::Cursor => cursor::read_transcript(path, talk),
            Self::CursorText => cursor::read_text_transcript(path, talk),
            Self::Web => web::read(Text::open(path, 0)?, talk),
        }
    }
}

/// A project of which only the client's folder for it is known.
fn unknown(kept_in: &Path) -> Workplace {
    Workplace::Unknown(kept_in.to_string_lossy().into())
}

/// A turn belongs to the folder that its client was started in, unless that has left it.
fn within<'a>(start: &'a str, present: &'a str) -> &'a str {
    let is_below = present.strip_prefix(start).is_some_and(|it| it.starts_with(['/', '\\']));
    // From a folder that holds many checkouts, a client may go into any of them.
    let is_checkout = |folder: &Path| folder.join(".git").exists();
    let between = || Path::new(present).ancestors().take_while(|it| *it != Path::new(start));
    if is_below && !between().any(is_checkout) { start } else { present }
}

/// The client may have it open, so it is only read, and no transaction lasts.
fn open_database(path: &Path) -> rusqlite::Result<Connection> {
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    database.busy_timeout(Duration::from_secs(2))?;
    Ok(database)
}

/// A column's text, whether it is stored as text or as bytes.
fn text_in(row: &rusqlite::Row, column: usize) -> String {
    let bytes = row.get_ref(column).ok().and_then(|value| value.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
}

pub fn read_database(path: &Path, mark: &mut Mark, talk: &mut Talk) -> Reading {
    let mut read = || -> rusqlite::Result<bool> {
        let database = open_database(path)?;
        let has = |table: &str| database.table_exists(None::<&str>, table);
        if has("session")? && has("part")? || has("session_message")? {
            talk.client = "opencode";
            opencode::read_database(&database, mark, talk)?;
            return Ok(true);
        }
        (talk.client, talk.evidence) = ("cursor", Evidence::Unconfirmed);
        if has("cursorDiskKV")? {
            cursor::read_editor(&database, path, mark, talk)?;
        } else if has("blobs")? && has("meta")? {
            cursor::read_store(&database, path, talk)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    };
    match read() {
        Ok(true) => Ok(()),
        Ok(false) => Err(ImportRefusal::NoConversations),
        Err(error) => Err(ImportRefusal::Unreadable { cause: Cause::other(error) }),
    }
}

/// A data export, as it was downloaded.
pub fn read_archive(path: &Path, talk: &mut Talk) -> Reading {
    let mut archive =
        ZipArchive::new(File::open(path)?).map_err(|_| ImportRefusal::BrokenArchive)?;
    let is_wanted = |name: &String| {
        let name = name_of(Path::new(name));
        name.starts_with("conversations") && name.ends_with(".json")
    };
    let names = archive.file_names().flatten().map(|name| name.into_owned());
    let names = Vec::from_iter(names.filter(is_wanted));
    for name in &names {
        let member = archive.by_name(name).map_err(|_| ImportRefusal::BrokenArchive)?;
        web::read(Text::of(DecodeReaderBytes::new(member)), talk)?;
    }
    if names.is_empty() { Err(ImportRefusal::NoConversations) } else { Ok(()) }
}
