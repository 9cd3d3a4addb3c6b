//! The `mirror` commands.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};
use serde_json::json;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::mirror::{DeletionChoice, Deletions, MirrorSetup};
use vouchsafe_core::refusal::UpkeepRefusal;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Result, single_spaced};
use vouchsafe_ipc::Client;
use vouchsafe_mirror::{self as files, MirrorReport, MirrorStatus, Resumption};

use crate::output::{Output, printable};
use crate::words::{counted, lines, memories, short};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Turn the mirror on, move it, or change what edits do
    Enable {
        /// The folder for the Markdown files
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Apply edits at once, those of agents too [default: they wait in Review]
        #[arg(long)]
        apply_edits: bool,
    },
    /// Take in edits and bring the files up to date. A running service does this by itself
    Sync {
        /// Also apply the changes that wait in the journal's files
        #[arg(long)]
        apply_journal: bool,
    },
    /// Show the folder, and what waits for you
    Status,
    /// Go on after the folder or most facts went missing
    Resume {
        /// What to do about them
        answer: Answer,
    },
    /// Decide on facts whose bullets were deleted
    Deleted {
        /// What becomes of them
        choice: Choice,
        /// Only this memory [default: all]
        id: Option<String>,
        /// Confirm `forget`, which cannot be undone
        #[arg(long)]
        yes: bool,
        /// With `forget`, also erase what they replaced or were drawn from
        #[arg(long)]
        with_replaced: bool,
    },
    /// Turn the mirror off. Its files stay
    Disable,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Answer {
    /// Write what is missing again
    Rewrite,
    /// Retire the facts that vanished
    Retire,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Choice {
    /// Agree to deletions that wait
    Retire,
    /// Turn down deletions that wait
    PutBack,
    /// Leave retired facts in the history
    KeepHistory,
    /// Erase retired facts for good
    Forget,
}

/// Brings the mirror and rule files up to date after a command, if no service will.
pub fn keep_up(owner: &mut Owner, service: &Client) {
    let is_wanted = files::paths_to_watch(owner).is_ok_and(|paths| !paths.is_empty());
    if is_wanted
        && !service.is_running()
        && let Err(error) = files::keep_up(owner)
    {
        eprintln!("Warning: {}", printable(&error.to_string()));
    }
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    let report = match command {
        Command::Enable { folder, apply_edits } => {
            files::enable_mirror(owner, &MirrorSetup { folder, applies_edits: apply_edits })?
        }
        Command::Sync { apply_journal } => {
            files::sync_mirror(owner, apply_journal.then_some(Resumption::ApplyJournal))?
        }
        Command::Resume { answer: Answer::Rewrite } => {
            files::sync_mirror(owner, Some(Resumption::Rewrite))?
        }
        Command::Resume { answer: Answer::Retire } => {
            files::sync_mirror(owner, Some(Resumption::Retire))?
        }
        Command::Status => {
            // A folder that cannot be read still has a status.
            files::keep_up(owner).ok();
            let mirror = files::mirror_status(owner)?;
            return Output::new(&as_json(mirror.as_ref()), |_| status(mirror.as_ref()));
        }
        Command::Deleted { choice, id, yes, with_replaced } => {
            let (choice, done) = match choice {
                Choice::Retire => (DeletionChoice::Retire, "Retired"),
                Choice::PutBack => (DeletionChoice::PutBack, "Put back"),
                Choice::KeepHistory => (DeletionChoice::KeepHistory, "Kept"),
                Choice::Forget if yes => (DeletionChoice::Forget { with_replaced }, "Forgot"),
                Choice::Forget => return Err(UpkeepRefusal::ForgettingUnconfirmed.into()),
            };
            let only = id.map(|id| owner.id_from(&id)).transpose()?;
            let decided = files::decide_on_deletions(owner, choice, only, None)?;
            return Output::new(&json!({"decided": decided}), |_| {
                format!("{done} {}.", memories(decided))
            });
        }
        Command::Disable => {
            files::disable_mirror(owner)?;
            let text = "The mirror is off. Its files stay, and what you forget still leaves them.";
            return Output::new(&json!({"enabled": false}), |_| text.into());
        }
    };
    let mirror = files::mirror_status(owner)?;
    let MirrorReport { edits, deletions, written, .. } = report;
    let json = json!({"edits": edits, "deletions": deletions, "written": written, "mirror": as_json(mirror.as_ref())});
    Output::new(&json, |_| {
        format!(
            "Took in {} and {}, and wrote {}.\n{}",
            counted(edits as usize, "edit", "edits"),
            counted(deletions as usize, "deletion", "deletions"),
            counted(written.len(), "file", "files"),
            status(mirror.as_ref())
        )
    })
}

/// With each problem as its English.
fn as_json(mirror: Option<&MirrorStatus>) -> serde_json::Value {
    let mut json = json!(mirror);
    for (at, problem) in mirror.iter().flat_map(|mirror| &mirror.problems).enumerate() {
        json["problems"][at]["why"] = problem.why.to_string().into();
    }
    json
}

fn status(mirror: Option<&MirrorStatus>) -> String {
    let Some(MirrorStatus {
        setup,
        facts,
        leaves_out_private,
        paused,
        problems,
        journal_edits,
        deletions_waiting,
        deleted,
    }) = mirror
    else {
        return "The mirror is off. Turn it on with `vouchsafe mirror enable DIR`.".into();
    };
    let edits = if setup.applies_edits { "apply at once" } else { "wait in Review" };
    let facts = counted(*facts as usize, "fact", "facts");
    let mut text =
        vec![format!("The mirror in {} holds {facts}. Edits {edits}.", setup.folder.display())];
    let shared = "It is in a repository, so private memories stay out of it.";
    text.extend(leaves_out_private.then(|| shared.into()));
    text.extend(paused.map(|pause| pause.refusal(setup).to_string()));
    text.extend(problems.iter().map(|problem| format!("  {}: {}", problem.place, problem.why)));
    let waits = |place| format!("  {place}: waits for `vouchsafe mirror sync --apply-journal`.");
    text.extend(journal_edits.iter().map(waits));
    let to_decide = "waiting for `vouchsafe mirror deleted retire` or `put-back`";
    text.extend(deletions(deletions_waiting, to_decide));
    let to_erase = "to erase with `vouchsafe mirror deleted forget` or leave with `keep-history`";
    text.extend(deletions(deleted, to_erase));
    lines(text)
}

fn deletions(Deletions { count, facts }: &Deletions, next_step: &str) -> Option<String> {
    let heading = format!("{} deleted, {next_step}:", memories(*count));
    let each =
        facts.iter().map(|it| format!("  {}  {}", short(it.memory_id), single_spaced(&it.fact)));
    (*count > 0).then(|| lines([heading].into_iter().chain(each)))
}
