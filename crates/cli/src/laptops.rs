//! The `devices` and `sync` commands.

use std::io::{BufRead, Read};
use std::time::{Duration, Instant};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::Relay;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::device::DeviceRow;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{Copied, FolderState, Meeting, Peer, SyncState};
use vouchsafe_ipc::{Client, FolderChoice, FolderInUse, Invitation, ServiceStatus, Unpaired};

use crate::args::{DevicesCommand, SyncCommand};
use crate::keeping::{ask_sharing, grant_changes};
use crate::output::{Output, printable};
use crate::prompt::{can_ask, is_interactive};
use crate::words::{counted, lines, moment, short};

const MAX_PHRASE_BYTES: u64 = 4096;

const LOOK_FOR_JOINER_EVERY: Duration = Duration::from_millis(300);

const WHEN_APART: &str = "\
They sync whenever both are on one network. How should they sync when they are apart?
  Through a relay, while both are on:    vouchsafe sync relay public
  Through a cloud folder, at any time:   vouchsafe sync folder DIR   (on each laptop)
  Neither:                               nothing to do";

pub fn devices(
    owner: &mut Owner,
    service: &Client,
    command: DevicesCommand,
    json: bool,
) -> Result<Output> {
    // A program that asks for JSON is a script, even at a terminal.
    let asks = is_interactive() && !json;
    match command {
        DevicesCommand::List => {
            Output::new(&owner.devices()?, |rows| lines(rows.iter().map(device)))
        }
        DevicesCommand::Invite { cancel: true } => {
            let cancelled = service.cancel_invitation(None)? | service.decline_pairing()?;
            Output::new(&serde_json::json!({"cancelled": cancelled}), |_| {
                if cancelled { "The invitation is cancelled." } else { "No invitation is open." }
                    .into()
            })
        }
        DevicesCommand::Invite { .. } if asks => {
            ask_and_pair(owner, service, &wait_for_joiner(service)?)
        }
        DevicesCommand::Invite { .. } => Output::new(&service.invite(false)?, |offer| {
            invitation(offer, "Whoever uses it gets all of your memories that are not restricted.")
        }),
        DevicesCommand::Join { ticket } if asks => {
            ask_and_pair(owner, service, &service.knock(&ticket)?)
        }
        DevicesCommand::Join { ticket } => {
            let meeting = service.join(&ticket)?;
            paired(owner, &meeting, grant_changes(&meeting.grants))
        }
        DevicesCommand::Remove { device } => removal(service.remove_device(&device)?),
        DevicesCommand::Reset => {
            service.reset_device()?;
            Output::new(&owner.devices()?, |_| {
                "This laptop is unpaired, and can pair anew. Remove its old entry on the others."
                    .into()
            })
        }
    }
}

/// Shows an invitation, and waits for a laptop to use it.
fn wait_for_joiner(service: &Client) -> Result<Meeting> {
    let offer = service.invite(true)?;
    println!(
        "{}\n",
        invitation(&offer, "Wait here: you are then asked what that laptop may have.")
    );
    let ends = Instant::now() + Duration::from_secs(offer.valid_for_seconds.into());
    while Instant::now() < ends {
        match service.meeting()? {
            Some(meeting) => return Ok(meeting),
            None => std::thread::sleep(LOOK_FOR_JOINER_EVERY),
        }
    }
    Err(SyncRefusal::TicketSpent.into())
}

fn ask_and_pair(owner: &mut Owner, service: &Client, meeting: &Meeting) -> Result<Output> {
    let Some(sharing) = ask_sharing(&owner.keeping_grid()?, meeting) else {
        service.decline_pairing()?;
        return Err(SyncRefusal::PairingCancelled.into());
    };
    eprintln!("Waiting for the answer on {}.", printable(&meeting.name));
    paired(owner, &service.answer_pairing(sharing)?, None)
}

fn paired(owner: &mut Owner, meeting: &Meeting, changes: Option<String>) -> Result<Output> {
    let SyncState { relay, folder, .. } = owner.sync_state()?;
    let question = (relay == Relay::Off && folder.is_none()).then(|| WHEN_APART.into());
    Output::new(meeting, |it| {
        lines([Some(format!("Paired with {}.", it.name)), changes, question].into_iter().flatten())
    })
}

pub fn sync(owner: &mut Owner, service: &Client, command: SyncCommand) -> Result<Output> {
    match command {
        SyncCommand::Status => {}
        SyncCommand::Now => return status_output(&service.sync_now()?),
        SyncCommand::Folder { path: None, .. } => owner.leave_folder()?,
        SyncCommand::Folder { path: Some(path), recover, new_phrase, .. } => {
            let choice = FolderChoice {
                path,
                recovery_phrase: recover.then(read_phrase),
                new_phrase: Some(new_phrase),
            };
            let in_use = service.use_folder(choice)?;
            return Ok(worded(Output::new(&in_use, folder_in_use)?, &in_use.status));
        }
        SyncCommand::Relay { relay } => owner.set_relay(&match relay.to_lowercase().as_str() {
            "off" => Relay::Off,
            "public" => Relay::Public,
            _ => Relay::Own { url: relay },
        })?,
    }
    status_output(&service.status(owner)?)
}

/// A line from a person, or all that a pipe holds. What cannot be read is refused as a wrong phrase.
fn read_phrase() -> String {
    let (mut input, mut phrase) = (std::io::stdin().lock().take(MAX_PHRASE_BYTES), String::new());
    if can_ask() {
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

fn invitation(Invitation { ticket, code, valid_for_seconds }: &Invitation, terms: &str) -> String {
    let shorter = code
        .as_ref()
        .map(|code| format!("or, on the same network:\n\n  vouchsafe devices join {code}\n\n"));
    format!(
        "On the other laptop, use Settings > Devices, or run:\n\n  vouchsafe devices join {ticket}\n\n{}\
         It works once, for {} minutes. {terms} \
         `vouchsafe devices invite --cancel` cancels it.",
        shorter.unwrap_or_default(),
        valid_for_seconds / 60
    )
}

fn removal(
    Unpaired { device_id, name, revoked_phrase, missed_folder }: Unpaired,
) -> Result<Output> {
    let folder = missed_folder.then(|| {
        format!("The sync folder is not there, so unread changes from {name} are left out.")
    });
    let phrase = revoked_phrase.then(|| {
        format!(
            "A recovery phrase that was made or typed on {name} is revoked. Make a new one with \
             `vouchsafe sync folder DIR --new-phrase`."
        )
    });
    let notes = Vec::from_iter(folder.into_iter().chain(phrase));
    let done = format!(
        "Removed {name}. It keeps what it has; each laptop cuts it off on hearing of this."
    );
    let json = serde_json::json!({"device_id": device_id, "name": name, "notes": notes});
    Output::new(&json, |_| lines([done].into_iter().chain(notes)))
}

fn status_output(service: &ServiceStatus) -> Result<Output> {
    Ok(worded(Output::new(service, status)?, service))
}

/// Gives each of the status's problems and notices as a sentence.
fn worded(output: Output, ServiceStatus { sync, problems, .. }: &ServiceStatus) -> Output {
    let refusals = (problems.iter().map(|problem| &problem.message).chain(&sync.removed))
        .chain(sync.devices.iter().flat_map(|peer| &peer.problem))
        .chain(sync.folder.iter().flat_map(|folder| &folder.problems));
    output.wording(refusals, ToString::to_string).wording(&sync.copied, copy_notice)
}

fn copy_notice(Copied { original, name }: &Copied) -> String {
    format!(
        "This vault is a copy of the one on {original}, with the same identity, so it was given its \
         own and syncs as \"{name}\". Rename it, or remove {original} if that is gone."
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
    report.extend(removed.iter().map(ToString::to_string));
    report.extend(copied.iter().map(copy_notice));
    report.extend(status.problems.iter().map(|problem| problem.message.to_string()));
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
    let paired = peer.paired_at.as_deref().map(|at| format!(" Paired {}.", moment(at)));
    let replaced = peer.seems_replaced.then(|| {
        format!(
            " A laptop of this name has paired since. If it is the same one, run `vouchsafe devices \
             remove {}`.",
            short(peer.device_id)
        )
    });
    let notes: String = [problem, paired, replaced].into_iter().flatten().collect();
    format!("{}: {link}{}.{notes}", peer.name, heard.unwrap_or_default())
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
    let notes = folder.problems.iter().map(ToString::to_string).chain(phrase.map(String::from));
    [head].into_iter().chain(notes.map(|note| format!("  {note}"))).collect()
}
