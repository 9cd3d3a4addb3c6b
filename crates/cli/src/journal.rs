//! The `journal` commands.

use clap::Subcommand;
use vouchsafe_core::crdt::{Outcome, ScopeKind};
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::journal::{Episode, JournalListing, RetentionPreview};
use vouchsafe_core::{Result, one_line};

use crate::args::{identity, named};
use crate::output::Output;
use crate::prompt::unless_declined;
use crate::words;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Note down something that happened. Secrets in it are redacted
    Add {
        /// What happened, in quotes
        text: String,
        /// When, as 2031-03-01 or 2031-03-01T14:30 [default: now]
        #[arg(long, value_name = "ISO")]
        date: Option<String>,
        /// How it went
        #[arg(long, value_parser = named::<Outcome>(), ignore_case = true)]
        outcome: Option<Outcome>,
        /// Its project: an id, a git remote, or a folder [default: the project that you are in]
        #[arg(long, value_name = "PROJECT", value_parser = identity)]
        project_id: Option<String>,
        /// `personal` keeps it out of the project that you are in
        #[arg(long, value_parser = crate::add::scope(), ignore_case = true, hide_possible_values = true)]
        scope: Option<ScopeKind>,
    },
    /// List episodes and weekly summaries, newest first
    List {
        /// Only those that match, best first
        query: Option<String>,
        /// Only those of this project
        #[arg(long, value_name = "PROJECT", value_parser = identity)]
        project_id: Option<String>,
        /// The most to show
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
    },
    /// Show or set how long episodes are kept, on every paired laptop
    Keep {
        /// Erase episodes once they are this old
        #[arg(value_name = "DAYS")]
        days: Option<u32>,
        /// Never erase them
        #[arg(long, conflicts_with = "days")]
        forever: bool,
        /// Do not ask before a shorter time erases episodes
        #[arg(long)]
        yes: bool,
    },
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    match command {
        Command::Add { text, date, outcome, project_id, scope } => {
            let added = owner.add_episode(&Episode { text, date, outcome, project_id, scope })?;
            Output::new(&added, |it| format!("{}  [{}]", entry(it), words::scope(&it.scope)))
        }
        Command::List { query, project_id, limit } => {
            let listing = JournalListing { query, project_id, limit, ..JournalListing::default() };
            Output::new(&owner.journal(&listing)?.items, |entries| {
                words::lines_or(entries.iter().map(entry), "No entries.")
            })
        }
        Command::Keep { days, forever, yes } => {
            if days.is_some() || forever {
                let shown = (!yes).then(|| ask_to_keep(owner, days)).transpose()?;
                owner.set_journal_retention(days, shown)?;
            }
            let days = owner.journal_retention()?;
            Output::new(&serde_json::json!({"days": days}), |_| match days {
                Some(days) => format!(
                    "Episodes are kept for {}.",
                    words::counted(days as usize, "day", "days")
                ),
                None => "Episodes are kept for ever.".into(),
            })
        }
    }
}

/// Returns how many episodes may be erased.
fn ask_to_keep(owner: &mut Owner, days: Option<u32>) -> Result<u32> {
    let RetentionPreview { count, episodes } = owner.retention_preview(days)?;
    if count > 0 {
        let older = count as usize - episodes.len();
        let older = (older > 0).then(|| format!("And {older} older."));
        let all = words::counted(count as usize, "episode", "episodes");
        let question = format!("Erase {all} for good, on every paired laptop?");
        unless_declined(&words::lines(episodes.iter().map(entry).chain(older).chain([question])))?;
    }
    Ok(count)
}

fn entry(record: &Record) -> String {
    let (id, at) = (words::short(record.memory_id), words::moment(&record.created_at));
    format!("{id}  {at}  {}", one_line(&record.fact, words::FACT_COLUMNS))
}
