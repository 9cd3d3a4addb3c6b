//! Cursor: the agent's transcripts, the editor's database and the command line's. It documents none
//! of them, so these follow what other readers have noted.

use std::collections::BTreeMap;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension};
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::owner::history::Workplace;
use vouchsafe_platform::{children, spelt_below};

use super::{open_database, text_in, unknown, vscode};
use crate::file::{Mark, Reading, each_line};
use crate::json::Json;
use crate::talk::{Said, Talk};
use crate::text::{MAX_RECORD_BYTES, Record, Text, small_file};
use crate::walk::name_of;

const TRANSCRIPTS: &str = "agent-transcripts";
/// In a transcript that is text, these begin what the agent did rather than said.
const ACTIONS: [&str; 3] = ["[Tool call]", "[Tool result]", "[Thinking]"];

/// One conversation may be in two of the stores, so a turn goes by its place in it.
fn said(at: Option<Millis>, text: &str, talk: &Talk) -> Said {
    Said { id: Some(format!("{} {}", talk.thread.id, talk.thread.turns)), at, text: text.into() }
}

/// All outside the query is the editor's.
fn prompt(at: Option<Millis>, text: &str, talk: &mut Talk) {
    let query = text.rsplit_once("<user_query>").map(|(_, it)| it.split("</user_query>"));
    let query = query.and_then(|mut query| query.next());
    talk.prompt(said(at, query.unwrap_or(text), talk));
}

fn message(role: &str, content: Json, at: Option<Millis>, talk: &mut Talk) {
    let has_calls = || ["\"tool_use\"", "\"tool-call\""].iter().any(|it| content.mentions(it));
    match role {
        "user" => prompt(at, &content.prose(), talk),
        "assistant" => talk.reply(said(at, &content.prose(), talk), !has_calls()),
        "system" | "tool" => {}
        _ => talk.skip(),
    }
}

/// `projects/SLUG/agent-transcripts`, where the slug is the folder's path.
fn workplace(transcript: &Path) -> Workplace {
    let transcripts = transcript.ancestors().find(|folder| name_of(folder) == TRANSCRIPTS);
    let Some(kept_in) = transcripts.and_then(Path::parent) else {
        return unknown(transcript.parent().unwrap_or(transcript));
    };
    let trusted = small_file(&kept_in.join(".workspace-trusted"));
    if let Some(folder) = Json(&trusted).fields().text("workspacePath") {
        return Workplace::folder(folder);
    }
    let slug = name_of(kept_in).trim_start_matches('-');
    let (root, slug) = match slug.split_once('-').filter(|(drive, _)| drive.len() == 1) {
        Some((drive, rest)) if cfg!(windows) => (format!("{drive}:\\"), rest),
        _ => ("/".into(), slug),
    };
    match &spelt_below(Path::new(&root), slug)[..] {
        [folder] => Workplace::folder(folder.to_string_lossy()),
        _ => unknown(kept_in),
    }
}

pub fn read_transcript(path: &Path, talk: &mut Talk) -> Reading {
    talk.thread.workplace = workplace(path);
    each_line(path, talk, |record, talk| {
        if !record.get("type").is("turn_ended") {
            message(record.get("role").word(), record.get("message").get("content"), None, talk);
        }
    })
}

pub fn is_text_transcript(path: &Path, head: &str) -> bool {
    head.starts_with("user:")
        && (head.contains("<user_query>") || path.iter().any(|part| part == TRANSCRIPTS))
}

pub fn read_text_transcript(path: &Path, talk: &mut Talk) -> Reading {
    talk.thread.workplace = workplace(path);
    let (mut text, mut is_users, mut words) = (Text::open(path, 0)?, None, String::new());
    let give = |is_users: Option<bool>, words: &str, talk: &mut Talk| match is_users {
        Some(true) => prompt(None, words, talk),
        Some(false) => talk.reply(said(None, words, talk), false),
        None => {}
    };
    while let Some(line) = text.line()? {
        let Record::Whole(line) = line else { continue };
        let is_in_query = words.contains("<user_query>") && !words.contains("</user_query>");
        let next = match line.split_once(':') {
            _ if is_in_query => None,
            Some((role @ ("user" | "assistant"), rest)) => Some((Some(role == "user"), rest)),
            _ => ACTIONS.iter().any(|it| line.starts_with(it)).then_some((None, "")),
        };
        match next {
            Some((next, rest)) => {
                give(std::mem::replace(&mut is_users, next), &words, talk);
                words = rest.trim().into();
            }
            None if is_users.is_some() && words.len() < 64 << 10 => words.extend(["\n", &line]),
            None if line.contains("</user_query>") => words.push_str("</user_query>"),
            None => {}
        }
    }
    give(is_users, &words, talk);
    Ok(())
}

/// The command line's `chats/WORKSPACE/CHAT/store.db`: messages as JSON, among other blobs.
pub fn read_store(db: &Connection, path: &Path, talk: &mut Talk) -> rusqlite::Result<()> {
    let chat = path.parent().unwrap_or(path);
    let meta = small_file(&chat.join("meta.json"));
    talk.undated_at =
        Json(&meta).get("createdAtMs").time().unwrap_or(talk.undated_at).min(talk.now);
    talk.begin(name_of(chat).into(), unknown(chat.parent().unwrap_or(chat)));
    let query = "SELECT data FROM blobs WHERE length(data) < ? AND hex(substr(data, 1, 1)) = '7B'
                 ORDER BY rowid";
    let mut blobs = db.prepare(query)?;
    let mut rows = blobs.query([MAX_RECORD_BYTES as u32])?;
    while !talk.is_stopped()
        && let Some(row) = rows.next()?
    {
        let text = text_in(row, 0);
        let record = Json(&text).fields();
        let (role, content) = (record.get("role").word(), record.get("content"));
        if role == "user" && content.mentions("<user_info>") && talk.thread.turns == 0 {
            let about = content.prose();
            if let Some(folder) = about.lines().find_map(|it| it.strip_prefix("Workspace Path: ")) {
                talk.thread.workplace = Workplace::folder(folder.trim());
            }
        }
        if role != "user" || content.mentions("<user_query>") {
            message(role, content, record.get("createdAt").time(), talk);
        }
    }
    Ok(())
}

/// The editor's `globalStorage/state.vscdb`: a row for each chat, and one for each of its messages.
pub fn read_editor(
    db: &Connection,
    path: &Path,
    mark: &mut Mark,
    talk: &mut Talk,
) -> rusqlite::Result<()> {
    let query =
        "SELECT key FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;'";
    let keys: Vec<String> =
        db.prepare(query)?.query_map([], |row| Ok(text_in(row, 0)))?.collect::<Result<_, _>>()?;
    let mut values = db.prepare("SELECT value FROM cursorDiskKV WHERE key = ?")?;
    let mut value = |key: &str| {
        values.query_row([key], |row| Ok(text_in(row, 0))).optional().map(Option::unwrap_or_default)
    };
    let (since, mut workspaces) = (mark.changed_at, None);
    for key in &keys {
        let (id, text) = (key.trim_start_matches("composerData:"), value(key)?);
        let chat = Json(&text).fields();
        let changed_at = chat.get("lastUpdatedAt").time();
        let is_subagents = chat.get("subagentInfo").is_some() || id.starts_with("task-");
        if talk.is_stopped() || is_subagents || changed_at.is_some_and(|at| at < since) {
            continue;
        }
        if let Some(at) = changed_at.filter(|at| talk.has_rested(Some(*at))) {
            mark.changed_at = mark.changed_at.max(at.min(talk.now));
        }
        let folder = chat.get("workspaceIdentifier").get("uri").fields().text("fsPath");
        let workplace = folder.map(Workplace::folder).or_else(|| {
            workspaces.get_or_insert_with(|| workspaces_of_chats(db, path)).get(id).cloned()
        });
        talk.begin(
            id.into(),
            workplace.unwrap_or_else(|| Workplace::Unknown(format!("cursor-{id}"))),
        );
        talk.undated_at = chat.get("createdAt").time().unwrap_or(talk.undated_at).min(talk.now);
        // Older versions keep the messages in the chat's own row.
        chat.get("conversation").items().into_iter().for_each(|it| bubble(it, talk));
        for header in chat.get("fullConversationHeadersOnly").items() {
            bubble(
                Json(&value(&format!("bubbleId:{id}:{}", header.get("bubbleId").word()))?),
                talk,
            );
        }
    }
    Ok(())
}

fn bubble(bubble: Json, talk: &mut Talk) {
    let bubble = bubble.fields();
    let text = bubble.text("text").or(bubble.text("rawText")).unwrap_or_default();
    let at = bubble.get("createdAt").time();
    match bubble.get("type").0 {
        "1" => prompt(at, &text, talk),
        "2" => talk.reply(said(at, &text, talk), false),
        _ => talk.skip(),
    }
}

/// Each workspace lists its chats in a database of its own, or newer versions all in one table.
fn workspaces_of_chats(global: &Connection, path: &Path) -> BTreeMap<String, Workplace> {
    let storage = path.ancestors().nth(2).unwrap_or(path).join("workspaceStorage");
    let mut found = BTreeMap::new();
    for folder in children(&storage) {
        let query = "SELECT value FROM ItemTable WHERE key = 'composer.composerData'";
        let list = open_database(&folder.join("state.vscdb"))
            .and_then(|db| db.query_row(query, [], |row| Ok(text_in(row, 0))));
        let (list, workplace) = (list.unwrap_or_default(), vscode::workspace(&folder));
        let chats = Json(&list).get("allComposers").items().into_iter();
        found.extend(chats.map(|it| (it.get("composerId").word().into(), workplace.clone())));
    }
    if let Ok(mut headers) = global.prepare("SELECT composerId, workspaceId FROM composerHeaders") {
        let rows = headers.query_map([], |row| Ok((text_in(row, 0), text_in(row, 1))));
        found.extend(rows.into_iter().flatten().flatten().map(|(chat, workspace)| {
            match name_of(Path::new(&workspace)) {
                "empty-window" => (chat, Workplace::Nowhere),
                name => (chat, vscode::workspace(&storage.join(name))),
            }
        }));
    }
    found
}
