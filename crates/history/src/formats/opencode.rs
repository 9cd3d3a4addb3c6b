//! opencode: one database, a document for an exported session, or in older versions a file for each
//! session, message and part.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::owner::history::Workplace;
use vouchsafe_platform::children;

use super::text_in;
use crate::file::{Mark, Reading};
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};
use crate::text::{Record, Text, small_file};
use crate::unattended::opencode_is_unattended;

const BEFORE_REASON: &str =
    "The user rejected permission to use this specific tool call with the following feedback: ";
/// Leaves most tool output in the database.
const PARTS: &str = r#"SELECT data FROM part WHERE message_id = ?
    AND (instr(data, '"text"') OR instr(data, 'following feedback')) ORDER BY id"#;

/// A fork gives its messages new ids but keeps their times, so those tell them apart.
fn message(info: &Fields, parts: &[Json], stored_at: Option<Millis>, talk: &mut Talk) {
    let at = info.get("time").get("created").time().or(stored_at);
    let said = |text| Said { id: None, at, text };
    let text = Vec::from_iter(parts.iter().flat_map(|part| part.parts())).join("\n");
    match info.text("role").or(info.text("type")).as_deref() {
        Some("user") => talk.prompt(said(text)),
        // A summary that it made for itself.
        Some("assistant") if info.get("summary").is_true() => {}
        Some("assistant") => {
            talk.reply(said(text), info.get("finish").is("stop"));
            for call in parts.iter().filter(|part| part.mentions(BEFORE_REASON)) {
                let error = call.get("state").get("error");
                let error = error.string().or(error.get("message").string()).unwrap_or_default();
                let reason = error.trim_start_matches("Error: ").strip_prefix(BEFORE_REASON);
                reason.into_iter().for_each(|reason| talk.prompt(said(reason.into())));
            }
        }
        Some("synthetic" | "system" | "compaction" | "shell") => {}
        Some(kind) if kind.ends_with("-switched") => {}
        _ => talk.skip(),
    }
}

/// In the newer layout, a message holds its own parts.
fn flat_message(info: &Fields, stored_at: Option<Millis>, talk: &mut Talk) {
    let parts = [vec![info.get("text")], info.get("content").items()].concat();
    message(info, &parts, stored_at, talk);
}

/// Returns whether a person had the session. One that has a parent is a subagent's.
fn begin(session: &Fields, talk: &mut Talk) -> bool {
    let workplace = session.text("directory").map(Workplace::folder);
    let workplace = workplace.unwrap_or_else(|| talk.thread.workplace.clone());
    talk.begin(session.text("id").unwrap_or_default(), workplace);
    session.text("parentID").is_none() && !opencode_is_unattended(session.get("permission"))
}

pub fn read_export(path: &Path, talk: &mut Talk) -> Reading {
    Text::open(path, 0)?.document("messages", |name, record, offset| {
        match (name, &record) {
            ("info", Record::Whole(info)) => return begin(&Json(info).fields(), talk),
            ("", _) => match talk.fields(&record) {
                Some(it) if it.has("info") => {
                    message(&it.get("info").fields(), &it.get("parts").items(), None, talk);
                }
                Some(it) => flat_message(&it, None, talk),
                None => {}
            },
            _ => {}
        }
        talk.goes_on_from(offset)
    })
}

/// `storage/session/PROJECT/SESSION.json`, with `message/SESSION/` and `part/MESSAGE/` beside.
pub fn read_storage(path: &Path, talk: &mut Talk) -> Reading {
    let in_order = |kind: &str, id: &str| {
        let is_plain = !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || c == '_');
        let folder = path.ancestors().nth(3).filter(|_| is_plain).map(|it| it.join(kind).join(id));
        let mut files: Vec<PathBuf> = folder.iter().flat_map(|folder| children(folder)).collect();
        files.sort();
        files.into_iter().map(|file| small_file(&file))
    };
    if !begin(&Json(&small_file(path)).fields(), talk) {
        return Ok(());
    }
    for info in in_order("message", &talk.thread.id.clone()) {
        let info = Json(&info).fields();
        let parts = Vec::from_iter(in_order("part", info.get("id").word()));
        message(&info, &Vec::from_iter(parts.iter().map(|part| Json(part))), None, talk);
    }
    Ok(())
}

pub fn read_database(db: &Connection, mark: &mut Mark, talk: &mut Talk) -> rusqlite::Result<()> {
    let has = |table: &str| db.table_exists(None::<&str>, table);
    let (has_parts, has_flat) = (has("part")?, has("session_message")?);
    let (since, mut latest) = (mark.changed_at, mark.changed_at);
    for table in ["session", "session_v2"] {
        if !has(table)? {
            continue;
        }
        let if_there = |column: &'static str| {
            db.column_exists(None::<&str>, table, column).map(|is| if is { column } else { "NULL" })
        };
        let query = format!(
            "SELECT id, directory, {}, {} FROM {table} WHERE parent_id IS NULL ORDER BY time_created",
            if_there("time_updated")?,
            if_there("permission")?
        );
        let session = |row: &rusqlite::Row| {
            let is_a_scripts = opencode_is_unattended(Json(&text_in(row, 3)));
            Ok((text_in(row, 0), text_in(row, 1), row.get(2).ok(), is_a_scripts))
        };
        let sessions: Vec<(_, _, Option<Millis>, _)> =
            db.prepare(&query)?.query_map([], session)?.collect::<Result<_, _>>()?;
        for (id, folder, changed_at, is_a_scripts) in sessions {
            if is_a_scripts || talk.is_stopped() || changed_at.is_some_and(|at| at < since) {
                continue;
            }
            // One that may be in the middle of a turn is read again.
            let is_at_rest = changed_at.is_some() && talk.has_rested(changed_at);
            latest =
                latest.max(changed_at.filter(|_| is_at_rest).unwrap_or_default().min(talk.now));
            talk.begin(id.clone(), Workplace::folder(folder));
            if has_parts {
                read_messages(db, &id, talk)?;
            }
            if has_flat && talk.thread.turns == 0 {
                read_flat_messages(db, &id, talk)?;
            }
        }
    }
    mark.changed_at = latest;
    Ok(())
}

fn read_messages(db: &Connection, session: &str, talk: &mut Talk) -> rusqlite::Result<()> {
    let query =
        "SELECT id, data, time_created FROM message WHERE session_id = ? ORDER BY time_created, id";
    let (mut messages, mut parts) = (db.prepare_cached(query)?, db.prepare_cached(PARTS)?);
    let mut rows = messages.query([session])?;
    while let Some(row) = rows.next()? {
        let texts = parts.query_map([text_in(row, 0)], |part| Ok(text_in(part, 0)))?;
        let texts: Vec<String> = texts.collect::<Result<_, _>>()?;
        let parts = Vec::from_iter(texts.iter().map(|text| Json(text)));
        message(&Json(&text_in(row, 1)).fields(), &parts, row.get(2).ok(), talk);
    }
    Ok(())
}

fn read_flat_messages(db: &Connection, session: &str, talk: &mut Talk) -> rusqlite::Result<()> {
    let query =
        "SELECT json_quote(type), data FROM session_message WHERE session_id = ? ORDER BY seq";
    let mut messages = db.prepare_cached(query)?;
    let mut rows = messages.query([session])?;
    while let Some(row) = rows.next()? {
        let (kind, data) = (text_in(row, 0), text_in(row, 1));
        let mut info = Json(&data).fields();
        info.0.push(("type".into(), Json(&kind)));
        flat_message(&info, None, talk);
    }
    Ok(())
}
