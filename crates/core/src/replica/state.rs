//! How sync stands, as far as the vault knows. It is for showing: no sync decision rests on it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{DeviceId, Membership, Millis, Relay};

use super::members::{COPIED_FROM, COPY_SUFFIX};
use super::{Replica, device_name_from};
use crate::memory::record::rfc3339;
use crate::refusal::{Reason, SyncRefusal};
use crate::tx::Transaction;
use crate::{Error, Result};

const FOLDER: &str = "folder";
const FOLDER_PROBLEMS: &str = "folder-problems";
/// The devices whose only files in the folder are those of 0.1.0.
const OUTDATED: &str = "outdated-devices";
const MIN_ID_PREFIX: usize = 4;

/// How sync stands on this device.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SyncState {
    /// The paired devices, by name.
    pub devices: Vec<Peer>,
    /// The relay that all of them use.
    pub relay: Relay,
    /// The sync folder, if this device uses one.
    pub folder: Option<FolderState>,
    /// If this device was removed, the refusal that sync gives for it.
    pub removed: Option<Error>,
    /// If this vault is a copy of another laptop's, what came of that.
    pub copied: Option<Copied>,
}

/// A vault that came with another's identity, and was given its own.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Copied {
    /// The name of the laptop that it is a copy of.
    pub original: String,
    /// The name that it syncs under.
    pub name: String,
}

/// How sync stands with one paired device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Peer {
    /// Its public key.
    pub device_id: DeviceId,
    /// As it calls itself. Two devices may share a name.
    pub name: String,
    /// When it joined, unless that was under 0.1.0.
    pub paired_at: Option<String>,
    /// Whether a device of its name has joined since it was last heard from, as happens when a
    /// laptop is reset and paired again.
    pub seems_replaced: bool,
    /// Whether it answers now. Only the service knows.
    pub connected: bool,
    /// Only while connected: what another device has done since is not known otherwise.
    pub up_to_date: bool,
    /// When both last held the same documents.
    pub last_synced: Option<String>,
    /// When changes of its last arrived through the folder.
    pub last_heard_by_folder: Option<String>,
    /// Documents that have changed here, and have been given neither to it nor to a folder it uses.
    pub waiting: u32,
    /// Why the last sync with it failed, unless it simply went away.
    pub problem: Option<Error>,
}

/// How sync stands with the folder.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FolderState {
    /// Its real path.
    pub path: String,
    /// When it last held all of this vault's changes.
    pub last_synced: Option<String>,
    /// Documents that have changed here since.
    pub waiting: u32,
    /// Whether the vault has a phrase that is not revoked.
    pub has_recovery_phrase: bool,
    /// Why the folder, or each of some files in it, could not be used in the last pass.
    pub problems: Vec<Error>,
}

/// When something last held all of this vault's changes, and the last of those.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    at: Millis,
    change: i64,
    /// Whether a version after 0.1.0 noted it.
    #[serde(default)]
    is_recent: bool,
}

impl Mark {
    fn now(tx: &Transaction, change: i64) -> Self {
        Self { at: tx.now, change, is_recent: true }
    }
}

#[derive(Serialize, Deserialize)]
struct FolderNote {
    path: String,
    synced: Option<Mark>,
}

fn synced_key(peer: DeviceId) -> String {
    format!("last-synced/{peer}")
}

fn heard_key(peer: DeviceId) -> String {
    format!("last-heard/{peer}")
}

impl Replica<'_> {
    /// What the vault knows of it. The service adds who is connected.
    pub fn state(&mut self) -> Result<SyncState> {
        let members = self.membership()?;
        self.vault.read(|tx| {
            let folder: Option<FolderNote> = tx.local().get(FOLDER)?;
            let in_folder = folder.as_ref().and_then(|folder| folder.synced);
            let describe = |id: &DeviceId| peer(tx, *id, &members, in_folder);
            let mut devices = members.peers.keys().map(describe).collect::<Result<Vec<_>>>()?;
            devices.sort_by(|a, b| (&a.name, &a.paired_at).cmp(&(&b.name, &b.paired_at)));
            Ok(SyncState {
                devices,
                relay: tx.settings.relay.clone(),
                folder: folder.map(|note| folder_state(tx, note, &members)).transpose()?,
                removed: removal_notice(tx, &members)?,
                copied: copy_notice(tx, &members)?,
            })
        })
    }

    /// The paired device with this id, start of an id, or name.
    pub fn peer_named(&mut self, text: &str) -> Result<Peer> {
        let text = text.trim();
        let starts = |id: DeviceId| {
            text.len() >= MIN_ID_PREFIX && id.to_string().starts_with(&text.to_lowercase())
        };
        let mut peers = self.state()?.devices;
        peers.retain(|peer| starts(peer.device_id) || peer.name == text);
        match peers.pop() {
            Some(peer) if peers.is_empty() => Ok(peer),
            Some(_) => Err(SyncRefusal::SeveralLaptops.into()),
            None if self.device_id()?.is_some_and(starts) => Err(SyncRefusal::OwnLaptop.into()),
            None => Err(SyncRefusal::UnknownLaptop.into()),
        }
    }

    /// Records that `peer` holds every change up to `change`.
    pub fn mark_synced(&mut self, peer: DeviceId, change: i64) -> Result<()> {
        self.vault.note(|tx| Ok(tx.local().set(&synced_key(peer), &Mark::now(tx, change))?))
    }

    /// Records that changes of `peer`'s arrived through the folder.
    pub fn mark_heard(&mut self, peer: DeviceId) -> Result<()> {
        self.vault.write(|tx| Ok(tx.local().set(&heard_key(peer), &tx.now)?))
    }

    /// Records which devices have left only files of 0.1.0 in the folder.
    pub fn report_outdated(&mut self, devices: &BTreeSet<DeviceId>) -> Result<()> {
        if self.vault.read(outdated)? == *devices {
            return Ok(());
        }
        self.vault.write(|tx| Ok(tx.local().set(OUTDATED, devices)?))
    }

    /// The sync folder, if this device uses one.
    pub fn folder(&mut self) -> Result<Option<PathBuf>> {
        self.vault.read(|tx| Ok(tx.local().get(FOLDER)?.map(|note: FolderNote| note.path.into())))
    }

    /// Chooses the sync folder, or none, and tells paired devices whether this one uses any.
    pub fn set_folder(&mut self, path: Option<&Path>) -> Result<()> {
        let path = path.map(|path| path.to_str().ok_or(SyncRefusal::PathNotText)).transpose()?;
        let note = path.map(|path| FolderNote { path: path.into(), synced: None });
        self.vault.write(|tx| {
            tx.mark_changed();
            tx.local().clear(FOLDER_PROBLEMS)?;
            tx.local().clear(OUTDATED)?;
            if let Some(id) = tx.device_id()?
                && tx.settings.folder_users.contains(&id) != note.is_some()
            {
                tx.change_settings(|settings| settings.set_uses_folder(id, note.is_some()))?;
            }
            Ok(note
                .as_ref()
                .map_or_else(|| tx.local().clear(FOLDER), |note| tx.local().set(FOLDER, note))?)
        })
    }

    /// Records how a pass over the folder went: the last change that it holds, unless it failed.
    pub fn report_folder(&mut self, holds: Option<i64>, problems: &[Error]) -> Result<()> {
        self.vault.write(|tx| {
            let Some(note) = tx.local().get::<FolderNote>(FOLDER)? else { return Ok(()) };
            if holds.is_none() && folder_problems(tx) == problems {
                return Ok(());
            }
            tx.mark_changed();
            let synced = holds.map(|change| Mark::now(tx, change)).or(note.synced);
            tx.local().set(FOLDER_PROBLEMS, &problems)?;
            Ok(tx.local().set(FOLDER, &FolderNote { synced, ..note })?)
        })
    }
}

fn name(tx: &Transaction, id: DeviceId, admitted_as: &str) -> String {
    device_name_from(tx.settings.device_names.get(&id).map_or(admitted_as, String::as_str))
}

/// How many of the documents that `device` may have were changed after the last of `marks`.
fn waiting(tx: &Transaction, device: DeviceId, marks: &[Option<Mark>]) -> Result<u32> {
    let given = marks.iter().flatten().map(|mark| mark.change).max();
    Ok(tx.entries_for(device, given.unwrap_or(0), None)?.len() as u32)
}

fn peer(
    tx: &Transaction,
    device_id: DeviceId,
    members: &Membership,
    in_folder: Option<Mark>,
) -> Result<Peer> {
    let synced: Option<Mark> = tx.local().get(&synced_key(device_id))?;
    let heard: Option<Millis> = tx.local().get(&heard_key(device_id))?;
    let paired_at = members.joined_at(device_id);
    let last_sign = paired_at.max(heard).max(synced.map(|mark| mark.at));
    let name_of = |id: DeviceId| name(tx, id, members.name_of(id).unwrap_or_default());
    let is_successor =
        |id: DeviceId| name_of(id) == name_of(device_id) && members.joined_at(id) > last_sign;
    let is_outdated = outdated(tx)?.contains(&device_id) && !synced.is_some_and(|it| it.is_recent);
    Ok(Peer {
        device_id,
        name: name_of(device_id),
        paired_at: paired_at.map(rfc3339),
        seems_replaced: members.peers.keys().copied().chain(tx.device_id()?).any(is_successor),
        connected: false,
        up_to_date: false,
        last_synced: synced.map(|mark| rfc3339(mark.at)),
        last_heard_by_folder: heard.map(rfc3339),
        waiting: waiting(
            tx,
            device_id,
            &[synced, in_folder.filter(|_| tx.settings.folder_users.contains(&device_id))],
        )?,
        problem: is_outdated.then(|| SyncRefusal::PeerOlder.into()),
    })
}

fn outdated(tx: &Transaction) -> Result<BTreeSet<DeviceId>> {
    Ok(tx.local().get(OUTDATED)?.unwrap_or_default())
}

fn folder_state(tx: &Transaction, note: FolderNote, members: &Membership) -> Result<FolderState> {
    // With no service, no pass would notice that it is back.
    let is_over = |problem: &Error| {
        matches!(*problem.why, Reason::Sync(SyncRefusal::FolderMissing { .. }))
            && Path::new(&note.path).is_dir()
    };
    let problems = folder_problems(tx).into_iter().filter(|problem| !is_over(problem)).collect();
    Ok(FolderState {
        path: note.path,
        last_synced: note.synced.map(|mark| rfc3339(mark.at)),
        waiting: waiting(tx, tx.keepers()?.me, &[note.synced])?,
        has_recovery_phrase: !members.recovery.is_empty(),
        problems,
    })
}

/// The next pass finds them again, so those that another version wrote need not be understood.
fn folder_problems(tx: &Transaction) -> Vec<Error> {
    tx.local().get(FOLDER_PROBLEMS).ok().flatten().unwrap_or_default()
}

fn removal_notice(tx: &Transaction, members: &Membership) -> Result<Option<Error>> {
    let removal = tx.device_id()?.and_then(|id| members.removed.get(&id));
    Ok(removal.map(|removal| {
        let by = removal.statement.signer();
        SyncRefusal::RemovedBy { name: name(tx, by, members.name_of(by).unwrap_or_default()) }
            .into()
    }))
}

/// Shown until the owner deals with it, by renaming the copy or removing the original.
fn copy_notice(tx: &Transaction, members: &Membership) -> Result<Option<Copied>> {
    let own_name = tx.device_name()?;
    let original: Option<DeviceId> =
        tx.local().get(COPIED_FROM)?.filter(|_| own_name.ends_with(COPY_SUFFIX));
    Ok(original
        .and_then(|id| members.peers.get_key_value(&id))
        .map(|(id, original)| Copied { original: name(tx, *id, &original.name), name: own_name }))
}
