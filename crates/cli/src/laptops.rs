//! The `devices` and `sync` commands.

use std::io::{BufRead, IsTerminal, Read};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::Relay;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::device::DeviceRow;
use vouchsafe_core::replica::{FolderState, Peer, SyncState};
use vouchsafe_ipc::{Client, FolderChoice, FolderInUse, Invitation, ServiceStatus, Unpaired};

use crate::args::{DevicesCommand, SyncCommand};
use crate::output::Output;
use crate::words::{counted, lines, moment, short};

const MAX_PHRASE_BYTES: u64 = 4096;

const WHEN_APART: &str = "\
They sync whenever both are on one network. How should they sync when they are apart?
  Through a relay, while both are on:    vouchsafe sync relay public
  Through a cloud folder, at any time:   vouchsafe sync folder DIR   (on each laptop)
  Neither:                               nothing to do";

pub fn devices(owner: &mut Owner, service: &Client, command: DevicesCommand) -> Result<Output> {
    match command {
        DevicesCommand::List => {
            Output::new(&owner.devices()?, |rows| lines(rows.iter().map(device)))
        }
        DevicesCommand::Invite => Output::new(&service.invite()?, invitation),
        DevicesCommand::Join { ticket } => {
            let paired = service.join(&ticket)?;
            let SyncState { relay, folder, .. } = owner.sync_state()?;
            let question = (relay == Relay::Off && folder.is_none()).then(|| WHEN_APART.into());
            Output::new(&paired, |paired| {
                lines([format!("Paired with {}.", paired.name)].into_iter().chain(question))
            })
        }
        DevicesCommand::Remove { device } => {
            Output::new(&service.remove_device(&device)?, |Unpaired { name, notes, .. }| {
                let done = format!(
                    "Removed {name}. It keeps what it has; each laptop cuts it off on hearing of this."
                );
                lines([done].into_iter().chain(notes.clone()))
            })
        }
        DevicesCommand::Reset => {
            service.reset_device()?;
            Output::new(&owner.devices()?, |_| {
                "This laptop is unpaired, and can pair anew. Remove its old entry on the others."
                    .into()
            })
        }
    }
}

pub fn sync(owner: &mut Owner, service: &Client, command: SyncCommand) -> Result<Output> {
    match command {
        SyncCommand::Status => {}
        SyncCommand::Now => return Output::new(&service.sync_now()?, status),
        SyncCommand::Folder { path: None, .. } => owner.leave_folder()?,
        SyncCommand::Folder { path: Some(path), recover, new_phrase, .. } => {
            let choice = FolderChoice {
                path,
                recovery_phrase: recover.then(read_phrase),
                new_phrase: Some(new_phrase),
            };
            return Output::new(&service.use_folder(choice)?, folder_in_use);
        }
        SyncCommand::Relay { relay } => owner.set_relay(&match relay.to_lowercase().as_str() {
            "off" => Relay::Off,
            "public" => Relay::Public,
            _ => Relay::Own { url: relay },
        })?,
    }
    Output::new(&service.status(owner)?, status)
}

/// A line from a person, or all that a pipe holds. What cannot be read is refused as a wrong phrase.
fn read_phrase() -> String {
    let (mut input, mut phrase) = (std::io::stdin().lock().take(MAX_PHRASE_BYTES), String::new());
    if std::io::stdin().is_terminal() {
        eprint!("Recovery phrase: ");
        input.read_line(&mut phrase).ok();
    } else {
        input.read_to_string(&mut phrase).ok();
    }
    phrase
}

fn device(row: &DeviceRow) -> String {
    let id = row.device_id.map_or_else(|| "unpaired".into(), short);
    format!("{id}  {}{}", row.name, if row.this_device { " (this laptop)" } else { "" })
}

fn invitation(Invitation { ticket, code, valid_for_seconds }: &Invitation) -> String {
    let shorter = code
        .as_ref()
        .map(|code| format!("or, on the same network:\n\n  vouchsafe devices join {code}\n\n"));
    format!(
        "On the other laptop, use Settings > Devices, or run:\n\n  vouchsafe devices join {ticket}\n\n{}\
         It works once, for {} minutes. Whoever uses it gets all of your memories.",
        shorter.unwrap_or_default(),
        valid_for_seconds / 60
    )
}

fn folder_in_use(folder: &FolderInUse) -> String {
    let phrase = folder.recovery_phrase.as_ref().map(|phrase| {
        format!(
            "\nYour recovery phrase, shown only this once:\n\n  {phrase}\n\nWith the folder, it \
             restores your memories if every laptop is lost. Anyone who has both can read them."
        )
    });
    lines([status(&folder.status)].into_iter().chain(phrase))
}

fn status(status: &ServiceStatus) -> String {
    let SyncState { devices, relay, folder, removed, copied } = &status.sync;
    let service = match status.running {
        true => "The service is running.",
        false => "The service is not running. Open the app, or run `vouchsafe serve`.",
    };
    let mut report = vec![service.to_owned()];
    report.extend(
        (devices.is_empty() && removed.is_none()).then(|| "No other laptop is paired.".into()),
    );
    report.extend(devices.iter().map(peer));
    report.extend(match relay {
        Relay::Off => None,
        Relay::Public => Some("Relay: iroh's public ones.".into()),
        Relay::Own { url } => Some(format!("Relay: {url}")),
    });
    report.extend(folder.iter().flat_map(folder_lines));
    report.extend(removed.iter().chain(copied).cloned());
    report.extend(status.problems.iter().map(|problem| problem.message.clone()));
    lines(report)
}

fn progress(last_synced: Option<&str>, waiting: u32) -> String {
    let synced =
        last_synced.map_or("never synced".into(), |at| format!("last synced {}", moment(at)));
    match waiting {
        0 => synced,
        _ => format!("{synced}; {} waiting", counted(waiting as usize, "change", "changes")),
    }
}

fn peer(peer: &Peer) -> String {
    let progress = progress(peer.last_synced.as_deref(), peer.waiting);
    let link = match (peer.up_to_date, peer.connected) {
        (true, _) => "up to date".to_owned(),
        (false, true) => format!("syncing; {progress}"),
        (false, false) => format!("not connected; {progress}"),
    };
    let heard = peer
        .last_heard_by_folder
        .as_deref()
        .map(|at| format!("; heard through the folder {}", moment(at)));
    let problem = peer.problem.as_ref().map(|problem| format!(" {problem}"));
    format!("{}: {link}{}.{}", peer.name, heard.unwrap_or_default(), problem.unwrap_or_default())
}

fn folder_lines(folder: &FolderState) -> Vec<String> {
    let head = format!(
        "Folder {}: {}.",
        folder.path,
        progress(folder.last_synced.as_deref(), folder.waiting)
    );
    let phrase = (!folder.has_recovery_phrase).then_some(
        "It has no recovery phrase. Make one with `vouchsafe sync folder DIR --new-phrase`.",
    );
    let notes = folder.problems.iter().map(String::as_str).chain(phrase);
    [head].into_iter().chain(notes.map(|note| format!("  {note}"))).collect()
}
