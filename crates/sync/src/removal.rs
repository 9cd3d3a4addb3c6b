//! Removing a device, and what that means for the folder and the recovery phrase.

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
            // Its last changes may be in the folder still, so the removal spares what is there now.
            let path = self.vault.blocking(|replica| replica.folder())?;
            let folder = path.clone().map(|path| Folder::open(&self.vault, &self.identity, path));
            let missed_folder = matches!(folder, Some(Err(_)));
            let unread = folder.and_then(Result::ok).map(|folder| folder.unread());

            let members = self.vault.blocking(|replica| replica.membership())?;
            let mut claims =
                vec![members.removal_sparing(peer.device_id, unread.unwrap_or_default())];
            // Whoever had the phrase at that laptop could come back with it.
            claims
                .extend(members.phrases_seen_by(peer.device_id).map(|key| members.removal_of(key)));
            let statements = claims.iter().map(|claim| self.identity.sign(claim));
            let statements = statements.collect::<Result<Vec<_>>>()?;
            self.vault.blocking(|replica| replica.record(&statements))?;
            // The folder's files are sealed to both until a pass. If this one fails, a later will do.
            path.map(|path| self.pass(&path));
            Ok(Removed { peer, revoked_phrase: claims.len() > 1, missed_folder })
        })
        .await
    }
}
