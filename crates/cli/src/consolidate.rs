//! The `consolidate` commands.

use std::io::{BufRead, Read};

use clap::Subcommand;
use vouchsafe_core::background::consolidation::{Consolidated, Learnt, ModelDestination, Trigger};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::refusal::UpkeepRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_service::{Consolidation, ConsolidationStatus, ModelChoice};

use crate::learning::{UseClient, shown_while};
use crate::output::Output;
use crate::words;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Summarise the journal and propose facts now, as is done each night
    Consolidate {
        #[command(subcommand)]
        setting: Option<Setting>,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Setting {
    /// Show when it last ran, and what is sent where
    Status,
    /// Stop running it each night on this laptop. Episodes still expire, then without a summary
    Off,
    /// Run it each night again
    On,
    /// Have an AI tool's own command find the lessons in your conversations, now and each night
    UseClient(UseClient),
    /// Send the journal's episodes to an OpenAI-compatible endpoint, for better summaries
    UseModel {
        /// Its base address, such as http://localhost:11434/v1
        url: String,
        /// The model's name at that endpoint
        model: String,
        /// Read the endpoint's key from stdin, and keep it in the keyring
        #[arg(long)]
        key_stdin: bool,
        /// How long one answer may take [default: 180]
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u32>,
        /// Save it without first asking the endpoint for a word
        #[arg(long)]
        no_check: bool,
    },
    /// Go back to the built-in rules, and delete the key
    NoModel,
}

pub fn run(owner: &mut Owner, Command::Consolidate { setting }: Command) -> Result<Output> {
    if let Some(switch @ (Setting::On | Setting::Off)) = &setting {
        owner.set_nightly_consolidation(matches!(switch, Setting::On))?;
    }
    let mut consolidation = Consolidation(owner.consolidator());
    match setting {
        None => {
            return report(&shown_while(|it| consolidation.run_followed(Trigger::Request, it))?);
        }
        Some(Setting::UseClient(choice)) => {
            let offer = consolidation.offer(choice.client, choice.limit)?;
            return match choice.dry_run {
                true => Output::new(&offer, |offer| choice.terms(offer)),
                false => report(&choice.run(&mut consolidation, &offer)?),
            };
        }
        Some(Setting::Status | Setting::On | Setting::Off) => {}
        Some(Setting::UseModel { url, model, key_stdin, timeout, no_check }) => {
            let key = key_stdin.then(read_key).transpose()?;
            let choice = ModelChoice { url, model, timeout_seconds: timeout, key };
            if !no_check {
                consolidation.check(&choice)?;
            }
            consolidation.choose(Some(&choice))?;
        }
        Some(Setting::NoModel) => consolidation.choose(None)?,
    }
    let present = consolidation.status()?;
    Ok(Output::new(&present, status)?.wording(&present.problem, Error::to_string))
}

fn read_key() -> Result<String> {
    const MAX_KEY_BYTES: usize = 8000;
    let line = std::io::stdin().lock().take(MAX_KEY_BYTES as u64 + 1).lines().next();
    match line {
        Some(Ok(key)) if key.len() <= MAX_KEY_BYTES => Ok(key),
        Some(Ok(_)) => Err(UpkeepRefusal::KeyTooLong { most: MAX_KEY_BYTES as u32 }.into()),
        Some(Err(_)) | None => Err(UpkeepRefusal::NoKeyOnStdin.into()),
    }
}

fn report(done: &Consolidated) -> Result<Output> {
    Ok(Output::new(done, outcome)?.wording(&done.problem, Error::to_string))
}

fn outcome(done: &Consolidated) -> String {
    let Consolidated { summaries, proposed, held_back, problem, client } = done;
    let mut lines = vec![match summaries + proposed {
        0 => "There is nothing new to summarise or propose.".to_owned(),
        _ => format!("Weekly summaries written: {summaries}. Facts proposed: {proposed}."),
    }];
    if let Some(Learnt { read, left, cued, is_stopped, .. }) = client {
        let stop = if *is_stopped { "Stopped. " } else { "" };
        lines.push(format!(
            "{stop}Your agent read {read} turns and facts, and gave cues to {cued}."
        ));
        lines.extend(
            (*left > 0).then(|| format!("Still unread, and left for a later run: {left}.")),
        );
    }
    if *proposed > 0 {
        lines.push("Review them in the window, or with `vouchsafe review`.".into());
    }
    if *held_back > 0 {
        lines.push(format!("Left for later nights, or until these are reviewed: {held_back}."));
    }
    lines.extend(problem.iter().map(|why| format!("{why} The built-in rules stood in for it.")));
    lines.join("\n")
}

fn status(status: &ConsolidationStatus) -> String {
    let ConsolidationStatus { nightly, endpoint, destination, last_run_at, problem, .. } = status;
    let model = endpoint.as_ref().zip(*destination).map(|(endpoint, destination)| {
        let place = match destination {
            ModelDestination::ThisLaptop => "on this laptop",
            ModelDestination::Forwarded => "which forwards it to the cloud: it leaves this laptop",
            ModelDestination::Remote => "on another computer",
            ModelDestination::RemoteUnencrypted => "on another computer, unencrypted",
        };
        format!(
            "The text of each week's episodes, past weeks too, is sent to {} at {}, {place}. Your \
             memories are not sent.",
            endpoint.model, endpoint.url,
        )
    });
    let client = status.client.as_ref().map(|chosen| {
        format!(
            "Up to {} of your turns, with the replies before them and the known facts, are given \
             to {} in each run, as far as its grant covers them. It sends them to its provider.",
            chosen.limit, chosen.client,
        )
    });
    let model = model.or(client).unwrap_or("No model is set, so nothing is sent anywhere.".into());
    let last = last_run_at.as_deref().map_or("never".into(), words::moment);
    let when = match nightly {
        true => "It runs each night.",
        false => "It runs only when you ask. Episodes still expire, summarised or not.",
    };
    let problem = problem.iter().map(Error::to_string);
    words::lines([model, format!("{when} Last run: {last}.")].into_iter().chain(problem))
}
