//! Finds the files that may hold conversations. It goes by their names, so that a client's settings
//! and credentials are never opened.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use vouchsafe_core::crdt::Millis;
use vouchsafe_core::refusal::ImportRefusal;

/// Subagents' transcripts hold nothing that a person typed.
const SKIPPED_FOLDERS: [&str; 7] = [
    "subagents",
    "tool-results",
    "node_modules",
    ".git",
    "snapshot",
    "part",
    "chatEditingSessions",
];
const CHAT_FOLDERS: [&str; 2] = ["chatSessions", "emptyWindowChatSessions"];

pub struct Found {
    /// Its real path.
    pub path: PathBuf,
    pub len: u64,
    pub modified: Millis,
    /// Differs whenever it has changed.
    pub stamp: String,
    /// Whether the owner named this very file.
    pub is_named: bool,
    born: Millis,
}

#[derive(Default)]
pub struct Walk {
    files: Vec<Found>,
    problems: Vec<(PathBuf, ImportRefusal)>,
    seen: BTreeSet<PathBuf>,
}

impl Walk {
    pub fn add(&mut self, root: &Path, is_named: bool) {
        let real = vouchsafe_platform::real_path(root).map_err(ImportRefusal::from);
        if let Err(why) = real.and_then(|real| self.visit(real, 0, is_named)) {
            self.problems.push((root.into(), why));
        }
    }

    /// Databases come first, since they have the times that their transcripts lack. Then the oldest
    /// come first, so that a turn belongs to its conversation and not to a fork. Lists of prompts
    /// come last: they count only for what nothing else holds.
    pub fn finish(mut self) -> (Vec<Found>, Vec<(PathBuf, ImportRefusal)>) {
        self.files.sort_by_cached_key(|Found { path, born, .. }| {
            (path.ends_with("history.jsonl"), !is_database(path), *born, path.clone())
        });
        (self.files, self.problems)
    }

    fn visit(&mut self, path: PathBuf, depth: usize, is_named: bool) -> Result<(), ImportRefusal> {
        let metadata = path.metadata()?;
        if !self.seen.insert(path.clone()) {
            return Ok(());
        } else if metadata.is_file() {
            self.files.push(found(path, &metadata, is_named));
            return Ok(());
        } else if !metadata.is_dir() {
            return Err(ImportRefusal::NotRegular);
        } else if depth > ImportRefusal::MAX_DEPTH {
            return Err(ImportRefusal::TooDeep);
        }
        for entry in fs::read_dir(&path)? {
            let (child, kind) = entry.and_then(|it| Ok((it.path(), it.file_type()?)))?;
            let is_wanted = match kind.is_dir() || kind.is_symlink() && child.is_dir() {
                true => !SKIPPED_FOLDERS.contains(&name_of(&child)),
                false => may_be_transcript(&child),
            };
            // People link one project's folder to another's, when they move the project.
            let real = match kind.is_symlink() {
                _ if !is_wanted => None,
                true => vouchsafe_platform::real_path(&child)
                    .ok()
                    .filter(|real| !path.starts_with(real)),
                false => Some(child.clone()),
            };
            match real.map(|real| self.visit(real, depth + 1, false)) {
                // Its client has deleted it meanwhile.
                None | Some(Ok(()) | Err(ImportRefusal::Missing)) => {}
                Some(Err(why)) => self.problems.push((child, why)),
            }
        }
        Ok(())
    }
}

fn found(path: PathBuf, metadata: &Metadata, is_named: bool) -> Found {
    let since = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
    let modified = |it: &Metadata| it.modified().map(since).unwrap_or_default();
    let stamp_of = |it: &Metadata| format!("{} {}", it.len(), modified(it).as_nanos());
    let mut stamp = stamp_of(metadata);
    if is_database(&path) {
        // A reader makes an empty log, too.
        let log = path.with_file_name(format!("{}-wal", name_of(&path))).metadata();
        stamp.extend(log.iter().filter(|log| log.len() > 0).map(stamp_of));
    }
    let modified = modified(metadata).as_millis() as Millis;
    let born = metadata.created().map_or(modified, |at| since(at).as_millis() as Millis);
    Found { path, len: metadata.len(), modified, stamp, is_named, born: born.min(modified) }
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn is_database(path: &Path) -> bool {
    let name = name_of(path);
    matches!(name, "state.vscdb" | "store.db")
        || name.starts_with("opencode") && name.ends_with(".db")
}

/// Whether a file is named as some client names its conversations.
pub fn may_be_transcript(path: &Path) -> bool {
    let (name, folder) = (name_of(path), path.parent().map(name_of).unwrap_or_default());
    let is_a_chats = CHAT_FOLDERS.contains(&folder)
        || ["conversations", "session-", "ses_"].iter().any(|start| name.starts_with(start));
    match name.rsplit('.').next() {
        _ if name.starts_with("._") => false,
        Some("jsonl") => true,
        Some("zst") => name.ends_with(".jsonl.zst"),
        Some("json") => is_a_chats,
        Some("txt") => folder == "agent-transcripts",
        _ => is_database(path),
    }
}
