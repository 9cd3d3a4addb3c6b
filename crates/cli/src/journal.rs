//! The `journal` commands.

use clap::Subcommand;
use vouchsafe_core::crdt::{Outcome, ScopeKind};
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::journal::{Episode, JournalListing};
use vouchsafe_core::{Result, one_line};

use crate::args::{identity, named};
use crate::output::Output;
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
            Output::new(&owner.journal(&listing)?.items, |entries| match entries.is_empty() {
                true => "No entries.".into(),
                false => words::lines(entries.iter().map(entry)),
            })
        }
        Command::Keep { days, forever } => {
            if days.is_some() || forever {
                owner.set_journal_retention(days)?;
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

fn entry(record: &Record) -> String {
    let (id, at) = (words::short(record.memory_id), words::moment(&record.created_at));
    format!("{id}  {at}  {}", one_line(&record.fact, words::FACT_COLUMNS))
}
