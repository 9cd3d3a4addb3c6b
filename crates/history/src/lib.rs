//! Reads the conversations that AI tools keep on the disk, and hands their turns to the core.
//!
//! No client promises its format, and most of what they file under the role "user" is not the
//! user's. So each reader in `formats` picks out what it knows, and counts what it does not.
//!
//! | Part | Job |
//! |---|---|
//! | `json`, `text` | JSON that is parsed only as far as it is asked for, a line or an item at a time |
//! | `talk` | Keeps the owner's turns of a conversation, and the replies around them |
//! | `formats` | A file for each client, and how to tell them apart |
//! | `unattended` | Tells a script's run of a client from a person's |
//! | `file` | Reads what is new in one file |
//! | `walk` | Finds the files |

mod file;
mod formats;
mod json;
mod talk;
mod text;
mod unattended;
mod walk;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub use formats::is_conversation;
pub use unattended::{codex_is_unattended, gemini_is_unattended};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::history::{HistoryChoice, HistoryImport, HistoryReport};
use vouchsafe_core::owner::import::Skipped;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_core::{Result, Vault};
use vouchsafe_platform::{Progress, as_typed};
pub use walk::may_be_transcript;

/// Where to look.
pub enum Places {
    /// Wherever the clients on this laptop keep conversations, if they have any.
    OfClients(Vec<PathBuf>),
    /// Files and folders that the owner named. Each should hold conversations.
    Named(Vec<PathBuf>),
}

/// Reads what the owner chose into the journal, or with `dry_run` only counts it.
pub fn import_history(
    owner: &mut Owner,
    places: &Places,
    choice: &HistoryChoice,
    dry_run: bool,
    progress: &Progress,
) -> Result<HistoryReport> {
    read(owner.begin_history_import(choice, dry_run)?, places, progress)
}

/// Reads what is new in the clients' `places`, if the owner has asked for that.
pub fn keep_up(
    vault: &mut Vault,
    places: impl FnOnce() -> Vec<PathBuf>,
) -> Result<Option<HistoryReport>> {
    let Some(import) = vault.keep_up_with_history()? else { return Ok(None) };
    read(import, &Places::OfClients(places()), &Progress::default()).map(Some)
}

fn read(mut import: HistoryImport, places: &Places, progress: &Progress) -> Result<HistoryReport> {
    let (roots, are_named) = match places {
        Places::OfClients(roots) => (roots, false),
        Places::Named(roots) => (roots, true),
    };
    let mut walk = walk::Walk::default();
    for root in roots.iter().map(|root| as_typed(root)).filter(|root| are_named || root.exists()) {
        walk.add(&root, are_named);
    }
    let (files, mut problems) = walk.finish();
    files.iter().for_each(|file| progress.expect(file.len));
    let mut has_read = false;
    for found in files.iter().take_while(|_| !progress.is_cancelled()) {
        let (mut failure, end) = (None, progress.done() + found.len);
        let (bookmark, now) = (import.open_file(&found.path), import.now());
        let mut take = |turn| {
            failure = failure.take().or_else(|| import.add(turn).err());
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let outcome = file::read(found, bookmark, now, progress, &mut take);
        failure.map_or(Ok(()), Err)?;
        progress.reach(end);
        import.skip_records(outcome.skipped);
        if let Some(bookmark) = outcome.bookmark {
            import.close_file(&found.path, bookmark)?;
        }
        has_read |= outcome.has_conversations;
        match outcome.problem {
            Some(ImportRefusal::NoConversations) if !found.is_named => {}
            problem => problems.extend(problem.map(|why| (found.path.clone(), why))),
        }
    }
    if are_named && !has_read && !progress.is_cancelled() {
        let all_alike = roots.iter().map(|root| (root.clone(), ImportRefusal::NoConversations));
        let causes = if problems.is_empty() { all_alike.collect() } else { problems };
        return Err(nothing_read(causes).into());
    }
    problems.into_iter().for_each(|(path, why)| import.skip_file(&path, why));
    import.finish(progress.is_cancelled())
}

fn nothing_read(causes: Vec<(PathBuf, ImportRefusal)>) -> ImportRefusal {
    const SHOWN: usize = 5;
    let skipped = |(path, why): (PathBuf, ImportRefusal)| Skipped {
        place: path.display().to_string(),
        why: why.into(),
    };
    let mut causes = causes.into_iter().take(SHOWN).map(skipped);
    causes.next().map_or(ImportRefusal::NoConversations, |Skipped { place, why }| {
        ImportRefusal::NothingRead { place, cause: why, others: causes.collect() }
    })
}
