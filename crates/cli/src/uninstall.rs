//! The `uninstall` command. It also works where the vault has been deleted, or is damaged.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vouchsafe_clients::{ClientId, Clients, Machine, Uninstalled, stable_path};
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::refusal::{ClientsRefusal, UpkeepRefusal};
use vouchsafe_core::{Result, Vault};
use vouchsafe_ipc::Client;
use vouchsafe_service::{ModelSetup, Service};

use crate::output::{Failure, Output};
use crate::prompt::{can_ask, confirms};
use crate::words::lines;

const QUESTION: &str = "\
This takes Vouchsafe out of every AI tool's settings and every rule file, deletes the backups of
those settings, and stops the service and its start at login. Your memories stay.
Go on?";

#[derive(Args)]
pub struct Options {
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(flatten)]
    done: Uninstalled,
    stopped: bool,
    /// Claude Code installs that itself.
    has_plugin: bool,
    /// The folders that stay.
    vault: Option<PathBuf>,
    mirror: Option<PathBuf>,
    model: Option<PathBuf>,
    failures: Vec<Failure>,
    #[serde(flatten)]
    failure: Option<Failure>,
}

pub fn run(home: &Path, presence: Presence, options: &Options) -> Result<Output> {
    presence.may_open(home)?;
    let mut report = Report::default();
    let mut opened = match Vault::exists(home).then(|| Client::open_vault(home)).transpose() {
        // Only the vault can say that scripts may act as its owner.
        Err(error) if presence != Presence::Terminal => return Err(error),
        opened => report.done.attempt(opened).flatten(),
    };
    let owner = match &mut opened {
        Some((vault, service)) => Some((vault.owner(presence)?, &*service)),
        None => None,
    };
    match options.yes {
        false if !can_ask() => return Err(ClientsRefusal::NobodyToAsk.into()),
        false if !confirms(QUESTION) => return Err(UpkeepRefusal::Declined.into()),
        _ => {}
    }

    let mut vault = home.to_owned();
    if let Some((mut owner, service)) = owner {
        vault = owner.home().to_owned();
        report.stopped = report.done.attempt(Service::stop(service, &vault)) == Some(true);
        let outcome = leave_files(&mut owner, service, &mut report);
        report.done.attempt(outcome);
    }
    // Not `Clients::here`, which may copy the command into the vault.
    let clients = Clients { machine: Machine::this()?, bridge: stable_path()?, vault };
    clients.uninstall(&mut report.done);
    report.has_plugin = clients.has_plugin(ClientId::ClaudeCode);
    report.vault = Vault::exists(home).then_some(clients.vault);

    report.failures = report.done.failures.iter().map(Failure::from).collect();
    report.failure = report.done.failures.first().map(Failure::from);
    Ok(Output::new(&report, described)?.failing_with(report.done.failures.first().cloned()))
}

/// Takes the blocks out of rule files, and notes which of the vault's folders stay.
fn leave_files(owner: &mut Owner, service: &Client, report: &mut Report) -> Result<()> {
    for file in vouchsafe_mirror::rule_files(owner)? {
        let before = std::fs::read(&file.path).ok();
        report.done.attempt(vouchsafe_mirror::stop_rules(owner, &file.path));
        if std::fs::read(&file.path).ok() != before {
            report.done.note(&file.path);
        }
    }
    report.mirror = vouchsafe_mirror::mirror_status(owner)?.map(|it| it.setup.folder);
    let model = ModelSetup::new(service).and_then(|model| model.status(owner));
    report.model = model.ok().filter(|it| it.bytes_present > 0).map(|it| it.folder);
    Ok(())
}

fn described(report: &Report) -> String {
    let Uninstalled { changed, removed, failures } = &report.done;
    let mut text = Vec::from_iter(report.stopped.then(|| "Stopped the service.".to_owned()));
    text.extend(changed.iter().map(|file| format!("Took Vouchsafe out of {file}")));
    text.extend(removed.iter().map(|file| format!("Removed {file}")));
    // The first is printed as the command's error.
    text.extend(failures.iter().skip(1).map(|failure| format!("Not done: {failure}")));
    text.push(match (failures.is_empty(), text.is_empty()) {
        (true, true) => "There was nothing to take out.".into(),
        (true, false) => {
            "\nA tool that is running keeps its connection until you restart it.".into()
        }
        (false, _) => "\nSomething is left. Mend what the error names, and run this again.".into(),
    });
    let plugin = "Claude Code still has the plugin: run `claude plugin uninstall vouchsafe`.";
    text.extend(report.has_plugin.then(|| plugin.into()));
    let stays = [
        ("Your memories stay in", &report.vault),
        ("Their Markdown mirror stays in", &report.mirror),
        ("The search model stays in", &report.model),
    ];
    let stays =
        stays.iter().filter_map(|(what, at)| Some(format!("{what} {}", at.as_ref()?.display())));
    text.extend(stays);
    text.push("Remove the program in the way that you installed it.".into());
    lines(text)
}
