//! Removing a device, and what that means for the folder and the recovery phrase.

use std::collections::BTreeSet;

use vouchsafe_core::Result;
use vouchsafe_core::replica::Peer;

use crate::folder::Folder;
use crate::folder_sync::{FolderSync, off_thread};

pub struct Removed {
    pub peer: Peer,
    /// What the owner should now know or do.
    pub notes: Vec<String>,
}

impl FolderSync {
    pub async fn remove(self, peer: Peer) -> Result<Removed> {
        off_thread(move || {
            let (device, name, mut notes) = (peer.device_id, &peer.name, Vec::new());
            // Its last changes may be in the folder still, so the removal spares what is there now.
            let folder = self.vault.blocking(|replica| replica.folder())?;
            let uses_folder = folder.is_some();
            let unread = match folder.map(|path| Folder::open(&self.vault, &self.identity, path)) {
                Some(Ok(folder)) => folder.unread(),
                Some(Err(_)) => {
                    notes.push(format!("The sync folder is not there, so unread changes from {name} are left out."));
                    BTreeSet::new()
                }
                None => BTreeSet::new(),
            };

            let members = self.vault.blocking(|replica| replica.membership())?;
            let mut claims = vec![members.removal_sparing(device, unread)];
            for key in members.recovery.keys().filter(|key| members.rests_on(**key, device)) {
                // A thief who made a phrase could come back with it. But the only phrase of a folder
                // that is in use here is the one that the owner wrote down.
                if uses_folder && members.phrases_made() == 1 {
                    notes.push(format!(
                        "The recovery phrase was made on {name}, and still works. If you do not have \
                         it, or kept it on that laptop, make a new one."
                    ));
                } else {
                    claims.push(members.removal_of(*key));
                    notes.push(format!("A recovery phrase that was made on {name} is revoked. Make a new one."));
                }
            }
            let statements = claims.iter().map(|claim| self.identity.sign(claim)).collect::<Result<Vec<_>>>()?;
            self.vault.blocking(|replica| replica.record(&statements))?;
            Ok(Removed { peer, notes })
        })
        .await
    }
}
