//! The `model` commands.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use vouchsafe_core::Result;
use vouchsafe_core::owner::Owner;
use vouchsafe_ipc::Client;
use vouchsafe_service::{ModelSetup, ModelStatus};

use crate::output::Output;

const MEGABYTE: u64 = 1_000_000;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Manage the model that lets search find memories by meaning
    #[command(subcommand)]
    Model(ModelCommand),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ModelCommand {
    /// Download the model, or copy it from a folder. It also mends a damaged one
    Install {
        /// The model's name, or a folder with its tokenizer.json and model.safetensors
        #[arg(value_name = "NAME|DIR")]
        source: Option<PathBuf>,
    },
    /// Show whether the model is loaded, and how many memories wait for it
    Status,
    /// Delete the model. Search goes on by keyword
    Remove,
}

pub fn run(
    owner: &mut Owner,
    service: &Client,
    Command::Model(command): Command,
) -> Result<Output> {
    let setup = ModelSetup::new(service)?;
    match command {
        ModelCommand::Install { source } => install(&setup, source.as_deref())?,
        ModelCommand::Status => {}
        ModelCommand::Remove => setup.remove(owner)?,
    }
    let status = setup.status(owner)?;
    Ok(Output::new(&status, describe)?.wording(&status.problem, ToString::to_string))
}

/// A terminal gets one line that is rewritten, and a log gets a line for each tenth.
pub fn install(setup: &ModelSetup, source: Option<&Path>) -> Result<()> {
    let mut stderr = std::io::stderr();
    let is_terminal = stderr.is_terminal();
    let (steps, line_end) = if is_terminal { (100, '\r') } else { (10, '\n') };
    let mut shown = None;
    let outcome = setup.install(source, |done, total| {
        if shown.replace(done * steps / total) != shown {
            let (done, total) = (done / MEGABYTE, total / MEGABYTE);
            write!(stderr, "Fetching the model: {done} of {total} MB{line_end}").ok();
        }
        ControlFlow::Continue(())
    });
    if is_terminal && shown.is_some() {
        write!(stderr, "{:40}\r", "").ok();
    }
    outcome
}

fn describe(status: &ModelStatus) -> String {
    let ModelStatus { name, folder, embedded, pending, .. } = status;
    let [present, total] =
        [status.bytes_present, status.bytes_total].map(|bytes| u64::from(bytes) / MEGABYTE);
    if status.installing {
        return format!("The model is being installed: {present} of {total} MB.");
    }
    if !status.installed {
        let size =
            if present > 0 { format!("the last {}", total - present) } else { total.to_string() };
        return format!(
            "No model is installed, so search goes by keyword. `vouchsafe model install` downloads {size} MB."
        );
    }
    let state = match &status.problem {
        Some(problem) => format!("{problem} Search by keyword still works."),
        None if status.ready => "It is loaded.".into(),
        None if status.running => "It is loaded whenever an agent is connected.".into(),
        None => "To use it, open the app or run `vouchsafe serve`.".into(),
    };
    format!(
        "{name} is installed in {}.\n{state}\nMemories embedded: {embedded}. Waiting: {pending}.",
        folder.display()
    )
}
