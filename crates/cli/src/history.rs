//! The `history` commands.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use vouchsafe_clients::{Machine, history_places};
use vouchsafe_core::Result;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::history::{HistoryChoice, HistoryFound, HistoryReport, HistorySource};
use vouchsafe_history::{Places, import_history};

use crate::import::progress::shown_while;
use crate::output::Output;
use crate::words::{counted, lines, moment};

const CLIENTS: [&str; 8] =
    ["claude-code", "codex", "gemini", "opencode", "vscode", "cursor", "chatgpt", "claude-ai"];

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Read past conversations into the journal, to learn from. It makes no facts
    Import(Options),
    /// Show whether new conversations are read too
    Status,
    /// Stop reading new conversations. What was read stays
    Stop,
}

#[derive(Args)]
pub struct Options {
    /// Transcripts, folders of them, or a data export of ChatGPT or Claude [default: every client
    /// in your home folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only show what is there, by client and project
    #[arg(long)]
    dry_run: bool,
    /// Only this client. Repeat the flag for more
    #[arg(long, value_name = "CLIENT", value_parser = CLIENTS)]
    client: Vec<String>,
    /// Only this project: a folder, a remote, or its name in --dry-run. Repeat the flag for more
    #[arg(long, value_name = "PROJECT")]
    project_id: Vec<String>,
    /// Have the app, or `serve`, go on reading what is new of these
    #[arg(long, conflicts_with_all = ["paths", "dry_run"])]
    keep_up: bool,
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    match command {
        Command::Import(options) => return import(owner, options),
        Command::Stop => owner.stop_keeping_up()?,
        Command::Status => {}
    }
    Output::new(&owner.history_choice()?.unwrap_or_default(), status)
}

fn import(owner: &mut Owner, options: Options) -> Result<Output> {
    let Options { paths, dry_run, client, project_id, keep_up } = options;
    let places = match paths.is_empty() {
        true => Places::OfClients(history_places(&Machine::this()?)),
        false => Places::Named(paths),
    };
    let choice = HistoryChoice { only: chosen(&client, &project_id), keeps_up: keep_up };
    let report = shown_while("Stopping…", |progress| {
        import_history(owner, &places, &choice, dry_run, progress)
    })?;
    if keep_up && !report.is_unfinished {
        owner.set_history_choice(&choice)?;
    }
    let causes = report.unreadable.iter().map(|it| &it.why);
    let output = Output::new(&report, |report| imported(report, &choice, dry_run))?;
    Ok(output.wording(causes, ToString::to_string))
}

/// Each of these clients in each of these projects.
fn chosen(clients: &[String], projects: &[String]) -> Option<Vec<HistorySource>> {
    fn or_any(named: &[String]) -> Vec<Option<&str>> {
        named.iter().map(|it| Some(it.as_str())).chain(named.is_empty().then_some(None)).collect()
    }
    let pairs = or_any(clients).into_iter().flat_map(|client| {
        or_any(projects).into_iter().map(move |project| HistorySource::typed(client, project))
    });
    (clients.len() + projects.len() > 0).then(|| pairs.collect())
}

fn imported(report: &HistoryReport, choice: &HistoryChoice, dry_run: bool) -> String {
    let conversations = counted(report.conversations as usize, "conversation", "conversations");
    let episodes = counted(report.episodes as usize, "episode", "episodes");
    let mut text = vec![match (report.episodes, dry_run) {
        (0, _) => "No new conversations.".into(),
        (_, true) => format!("Would add {episodes} of {conversations} to the journal:"),
        (_, false) => format!("Added {episodes} of {conversations} to the journal:"),
    }];
    text.extend(report.found.iter().map(found));
    text.extend(report.unreadable.iter().map(|it| format!("Not read: {}: {}", it.place, it.why)));
    let skipped = counted(report.skipped as usize, "record", "records");
    let has_added = report.import_id.is_some();
    let hints = [
        (report.skipped > 0, format!("Passed over {skipped} that could not be understood.")),
        (report.is_unfinished, "Stopped part of the way. Run it again for the rest.".into()),
        (dry_run && report.found.len() > 1, "Choose with --client and --project-id.".into()),
        (has_added, "To find the lessons in them, run `vouchsafe consolidate`.".into()),
        (has_added, "To take them back, run `vouchsafe import --undo`.".into()),
        (choice.keeps_up && !report.is_unfinished, status(choice)),
    ];
    let hints = Vec::from_iter(hints.into_iter().filter(|(applies, _)| *applies).map(|it| it.1));
    text.extend((text.len() > 1 && !hints.is_empty()).then(String::new));
    lines(text.into_iter().chain(hints))
}

pub fn found(it: &HistoryFound) -> String {
    let conversations = counted(it.conversations as usize, "conversation", "conversations");
    let project = if it.project.is_empty() { "no project" } else { &it.project };
    let doubt = if it.is_unconfirmed { " (format unconfirmed)" } else { "" };
    format!(
        "  {:<11}  {conversations:>18}  until {}  {project}{doubt}",
        it.client,
        moment(&it.latest)
    )
}

fn status(choice: &HistoryChoice) -> String {
    if !choice.keeps_up {
        return "New conversations are not read. To have them read, run \
            `vouchsafe history import --keep-up`."
            .into();
    }
    let source = |it: &HistorySource| {
        let project = it.project.as_deref().unwrap_or("any project");
        let project = if project.is_empty() { "no project" } else { project };
        format!("  {} in {project}", it.client.as_deref().unwrap_or("Any client"))
    };
    let sources = choice.only.as_ref().map(|only| only.iter().map(source).collect());
    let sources = sources.unwrap_or_else(|| vec!["  Any client in any project".to_owned()]);
    let title = "While the service runs, it reads the new conversations of:".to_owned();
    lines([title].into_iter().chain(sources))
}
