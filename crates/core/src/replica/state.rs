//! How sync stands, as far as the vault knows. It is for showing: no sync decision rests on it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{DeviceId, Member, Membership, Millis, Relay};

use super::members::{COPIED_FROM, COPY_SUFFIX, DEVICE_ID};
use super::{Replica, device_name_from};
use crate::memory::record::rfc3339;
use crate::tx::Transaction;
use crate::{ErrorCode, Result};

const FOLDER: &str = "folder";
const MIN_ID_PREFIX: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SyncState {
    pub devices: Vec<Peer>,
    pub relay: Relay,
    pub folder: Option<FolderState>,
    /// If this device was removed, who did it and what to do.
    pub removed: Option<String>,
    /// If this vault is a copy of another laptop's, what came of that.
    pub copied: Option<String>,
}

/// How sync stands with one paired device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Peer {
    pub device_id: DeviceId,
    pub name: String,
    pub connected: bool,
    /// Only while connected: what another device has done since is not known otherwise.
    pub up_to_date: bool,
    /// When both last held the same documents.
    pub last_synced: Option<String>,
    /// When changes of its last arrived through the folder.
    pub last_heard_by_folder: Option<String>,
    /// Documents that have changed here, and have been given neither to it nor to a folder it uses.
    pub waiting: u32,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FolderState {
    pub path: String,
    pub last_synced: Option<String>,
    /// Documents that have changed here since.
    pub waiting: u32,
    pub has_recovery_phrase: bool,
    pub problems: Vec<String>,
}

/// When something last held all of this vault's changes, and the last of those.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    at: Millis,
    change: i64,
}

#[derive(Serialize, Deserialize)]
struct FolderNote {
    path: String,
    synced: Option<Mark>,
    problems: Vec<String>,
}

fn synced_key(peer: DeviceId) -> String {
    format!("last-synced/{peer}")
}

fn heard_key(peer: DeviceId) -> String {
    format!("last-heard/{peer}")
}

impl Replica<'_> {
    pub fn state(&mut self) -> Result<SyncState> {
        let members = self.membership()?;
        self.vault.read(|tx| {
            let folder: Option<FolderNote> = tx.local().get(FOLDER)?;
            let in_folder = folder.as_ref().and_then(|folder| folder.synced);
            let describe = |(id, member)| peer(tx, id, member, in_folder);
            let mut devices = members.peers.iter().map(describe).collect::<Result<Vec<_>>>()?;
            devices.sort_by(|a, b| a.name.cmp(&b.name));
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
            Some(_) => Err(ErrorCode::InvalidEnvelope.because("That fits several laptops. Give the id.")),
            None if self.device_id()?.is_some_and(starts) => Err(ErrorCode::InvalidState
                .because("That is this laptop. Remove it from another one, or run `vouchsafe devices reset`.")),
            None => Err(ErrorCode::NotFound.because("No paired laptop has that id or name. See `vouchsafe devices list`.")),
        }
    }

    /// Records that `peer` holds every change up to `change`.
    pub fn mark_synced(&mut self, peer: DeviceId, change: i64) -> Result<()> {
        self.vault.note(|tx| Ok(tx.local().set(&synced_key(peer), &Mark { at: tx.now, change })?))
    }

    pub fn mark_heard(&mut self, peer: DeviceId) -> Result<()> {
        self.vault.write(|tx| Ok(tx.local().set(&heard_key(peer), &tx.now)?))
    }

    pub fn folder(&mut self) -> Result<Option<PathBuf>> {
        self.vault.read(|tx| Ok(tx.local().get(FOLDER)?.map(|note: FolderNote| note.path.into())))
    }

    pub fn set_folder(&mut self, path: Option<&Path>) -> Result<()> {
        let not_text = || {
            ErrorCode::InvalidEnvelope.because("That folder's path is not valid text. Rename it.")
        };
        let path = path.map(|path| path.to_str().ok_or_else(not_text)).transpose()?;
        let note =
            path.map(|path| FolderNote { path: path.into(), synced: None, problems: Vec::new() });
        self.vault.write(|tx| {
            tx.mark_changed();
            if let Some(id) = tx.local().get(DEVICE_ID)?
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
    pub fn report_folder(&mut self, holds: Option<i64>, problems: &[String]) -> Result<()> {
        self.vault.write(|tx| {
            let Some(note) = tx.local().get::<FolderNote>(FOLDER)? else { return Ok(()) };
            if holds.is_none() && note.problems == problems {
                return Ok(());
            }
            tx.mark_changed();
            let synced = holds.map(|change| Mark { at: tx.now, change }).or(note.synced);
            Ok(tx
                .local()
                .set(FOLDER, &FolderNote { synced, problems: problems.to_vec(), ..note })?)
        })
    }
}

fn name(tx: &Transaction, id: DeviceId, admitted_as: &str) -> String {
    device_name_from(tx.settings.device_names.get(&id).map_or(admitted_as, String::as_str))
}

fn waiting(tx: &Transaction, marks: &[Option<Mark>]) -> Result<u32> {
    let given = marks.iter().flatten().map(|mark| mark.change).max();
    Ok(tx.documents().count_changes_since(given.unwrap_or(0))?)
}

fn peer(
    tx: &Transaction,
    &device_id: &DeviceId,
    member: &Member,
    in_folder: Option<Mark>,
) -> Result<Peer> {
    let synced: Option<Mark> = tx.local().get(&synced_key(device_id))?;
    Ok(Peer {
        device_id,
        name: name(tx, device_id, &member.name),
        connected: false,
        up_to_date: false,
        last_synced: synced.map(|mark| rfc3339(mark.at)),
        last_heard_by_folder: tx.local().get(&heard_key(device_id))?.map(rfc3339),
        waiting: waiting(
            tx,
            &[synced, in_folder.filter(|_| tx.settings.folder_users.contains(&device_id))],
        )?,
        problem: None,
    })
}

fn folder_state(tx: &Transaction, note: FolderNote, members: &Membership) -> Result<FolderState> {
    Ok(FolderState {
        path: note.path,
        last_synced: note.synced.map(|mark| rfc3339(mark.at)),
        waiting: waiting(tx, &[note.synced])?,
        has_recovery_phrase: !members.recovery.is_empty(),
        problems: note.problems,
    })
}

fn removal_notice(tx: &Transaction, members: &Membership) -> Result<Option<String>> {
    let removal = tx.local().get(DEVICE_ID)?.and_then(|id| members.removed.get(&id));
    Ok(removal.map(|removal| {
        let by = removal.statement.signer();
        format!(
            "This laptop was removed by {}, and no longer syncs. Its memories stay. To pair it \
             again, first reset it under Settings > Devices, or with `vouchsafe devices reset`.",
            name(tx, by, members.name_of(by).unwrap_or_default())
        )
    }))
}

/// Shown until the owner deals with it, by renaming the copy or removing the original.
fn copy_notice(tx: &Transaction, members: &Membership) -> Result<Option<String>> {
    let own_name = tx.device_name()?;
    let original: Option<DeviceId> =
        tx.local().get(COPIED_FROM)?.filter(|_| own_name.ends_with(COPY_SUFFIX));
    Ok(original.and_then(|id| members.peers.get_key_value(&id)).map(|(id, original)| {
        let original = name(tx, *id, &original.name);
        format!(
            "This vault is a copy of the one on {original}, with the same identity, so it was given \
             its own and syncs as \"{own_name}\". Rename it, or remove {original} if that is gone."
        )
    }))
}
