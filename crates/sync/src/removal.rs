//! Removing a device, and what that means for the folder and the recovery phrase.

use std::collections::BTreeSet;

use vouchsafe_core::Result;
use vouchsafe_core::replica::Peer;

use crate::folder::Folder;
use crate::folder_sync::{FolderSync, off_thread};

pub struct Removed {
    pub peer: Peer,
    pub revoked_phrase: bool,
    /// Whether the sync folder was not there, so that the device's unread changes are left out.
    pub missed_folder: bool,
}

impl FolderSync {
    pub async fn remove(self, peer: Peer) -> Result<Removed> {
        off_thread(move || {
            let (device, mut missed_folder) = (peer.device_id, false);
            // Its last changes may be in the folder still, so the removal spares what is there now.
            let folder = self.vault.blocking(|replica| replica.folder())?;
            let uses_folder = folder.is_some();
            let unread = match folder.map(|path| Folder::open(&self.vault, &self.identity, path)) {
                Some(Ok(folder)) => folder.unread(),
                Some(Err(_)) => {
                    missed_folder = true;
                    BTreeSet::new()
                }
                None => BTreeSet::new(),
            };

            let members = self.vault.blocking(|replica| replica.membership())?;
            let mut claims = vec![members.removal_sparing(device, unread)];
            for key in members.recovery.keys().filter(|key| members.rests_on(**key, device)) {
                // A thief who made a phrase could come back with it. But the only phrase of a folder
                // that is in use here is the one that the owner wrote down.
                if !uses_folder || members.phrases_made() > 1 {
                    claims.push(members.removal_of(*key));
                }
            }
            let statements =
                claims.iter().map(|claim| self.identity.sign(claim)).collect::<Result<Vec<_>>>()?;
            self.vault.blocking(|replica| replica.record(&statements))?;
            Ok(Removed { peer, revoked_phrase: claims.len() > 1, missed_folder })
        })
        .await
    }
}
