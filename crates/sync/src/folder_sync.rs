//! Takes changes to the sync folder and back: on request, and whenever either side changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result};

use crate::folder::{Folder, FolderSnapshot};
use crate::identity::Identity;
use crate::recovery::Recovery;
use crate::{SharedVault, on_own_thread};

/// How a folder is taken into use.
pub enum Opening {
    /// Makes a recovery phrase if the vault has none.
    Plain,
    /// Makes a new phrase, and revokes any earlier one.
    NewPhrase,
    /// Joins the vault that is in the folder.
    Recover { phrase: String },
}

#[derive(Clone)]
pub(crate) struct FolderSync {
    pub vault: SharedVault,
    pub identity: Arc<Identity>,
}

impl FolderSync {
    /// One pass over the folder, unless nothing has changed since `last`. Its outcome is recorded
    /// for the status.
    pub async fn visit(
        self,
        path: PathBuf,
        last: Option<FolderSnapshot>,
    ) -> Result<FolderSnapshot> {
        off_thread(move || {
            let outcome = FolderSnapshot::take(&self.vault, path.clone()).and_then(|mut now| {
                now.unreadable = match last.filter(|last| now.is_as_at(last)) {
                    Some(last) => last.unreadable,
                    None => self.pass(&path)?,
                };
                Ok(now)
            });
            if let Err(error) = &outcome {
                self.vault
                    .blocking(|replica| replica.report_folder(None, std::slice::from_ref(error)))?;
            }
            outcome
        })
        .await
    }

    /// Starts to use a folder. Returns the recovery phrase, if this made one.
    pub async fn adopt(self, path: PathBuf, opening: Opening) -> Result<Option<String>> {
        off_thread(move || {
            let path = self.checked(&path)?;
            let mut folder = Folder::open(&self.vault, &self.identity, path.clone())?;
            let phrase = match &opening {
                Opening::Recover { phrase } => self.recover(&mut folder, phrase).map(|()| None)?,
                Opening::Plain | Opening::NewPhrase => {
                    folder.read(None)?;
                    self.refuse_anothers(&folder)?;
                    // Before there is a phrase to lose, find out that the folder can be written.
                    folder.write()?;
                    self.issue_phrase(matches!(opening, Opening::NewPhrase))?
                }
            };
            self.vault.blocking(|replica| replica.set_folder(Some(&path)))?;
            match self.pass(&path) {
                // The phrase is shown only now, so it must not be lost to a fault that may pass.
                Err(error) if phrase.is_none() => Err(error),
                _ => Ok(phrase),
            }
        })
        .await
    }

    /// Returns the hashes of the files that the system would not read.
    pub fn pass(&self, path: &Path) -> Result<Vec<String>> {
        let mut folder = Folder::open(&self.vault, &self.identity, path.to_owned())?;
        folder.read(None)?;
        let holds = folder.write()?;
        self.vault.blocking(|replica| replica.report_folder(Some(holds), &folder.problems()))?;
        Ok(folder.unreadable())
    }

    fn checked(&self, path: &Path) -> Result<PathBuf> {
        let shown = || path.display().to_string();
        let real = vouchsafe_platform::real_path(path).ok().filter(|real| real.is_dir());
        let real = real.ok_or_else(|| SyncRefusal::NotAFolder { path: shown() })?;
        let home = self.vault.blocking_vault(|vault| Ok(vault.home().to_owned()))?;
        if real.starts_with(&home) || home.starts_with(&real) {
            return Err(SyncRefusal::FolderOverlapsVault { path: shown() }.into());
        }
        Ok(real)
    }

    fn refuse_anothers(&self, folder: &Folder) -> Result<()> {
        let members = self.vault.blocking(|replica| replica.membership())?;
        if folder.is_foreign() && members.peers.is_empty() && members.recovery.is_empty() {
            return Err(SyncRefusal::FolderOfAnotherVault.into());
        }
        Ok(())
    }

    fn issue_phrase(&self, revoke: bool) -> Result<Option<String>> {
        self.vault.blocking(|replica| {
            let members = replica.membership()?;
            if !revoke && !members.recovery.is_empty() {
                return Ok(None);
            }
            let (recovery, phrase) = Recovery::generate()?;
            let mut statements =
                Vec::from(recovery.pair_with(&self.identity, replica.device_name()?)?);
            for old in members.recovery.keys() {
                statements.push(self.identity.sign(&members.removal_of(*old))?);
            }
            replica.record(&statements)?;
            Ok(Some(phrase))
        })
    }

    fn recover(&self, folder: &mut Folder, phrase: &str) -> Result<()> {
        let recovery = Recovery::from_phrase(phrase)?;
        if !folder.opens_with(&recovery.identity) {
            return Err(SyncRefusal::PhraseOpensNothing.into());
        }
        self.vault.blocking(|replica| {
            let statements = recovery.pair_with(&self.identity, replica.device_name()?)?;
            replica.record(&statements)
        })?;
        folder.read(Some(&recovery.identity))
    }
}

pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    on_own_thread(work).await.ok_or_else(|| Error::unavailable("syncing the folder broke off"))?
}

#[cfg(all(test, unix))]
#[tokio::test]
async fn a_file_that_was_unreadable_is_read_without_any_other_change() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let [here, there, folder] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let [reader, writer] = [(&here, 1), (&there, 2)].map(|(home, seed)| {
        let identity = Arc::new(Identity::new(iroh::SecretKey::from_bytes(&[seed; 32])).unwrap());
        let vault = SharedVault::new(vouchsafe_core::Vault::open(home.path()).unwrap());
        vault.blocking(|replica| replica.set_device_id(identity.id())).unwrap();
        FolderSync { vault, identity }
    });
    let path = || folder.path().to_owned();
    writer.clone().adopt(path(), Opening::Plain).await.unwrap();
    let theirs = Vec::from_iter(fs::read_dir(path()).unwrap().map(|file| file.unwrap().path()));
    let permit = |mode| {
        theirs
            .iter()
            .for_each(|file| fs::set_permissions(file, Permissions::from_mode(mode)).unwrap())
    };
    permit(0o000);
    if fs::read(&theirs[0]).is_ok() {
        return; // Nothing is unreadable to root.
    }
    let mut last = None;
    for _ in 0..3 {
        last = Some(reader.clone().visit(path(), last).await.unwrap());
    }
    assert_eq!(last.as_ref().unwrap().unreadable.len(), theirs.len());
    permit(0o600);
    assert_eq!(reader.visit(path(), last).await.unwrap().unreadable, [""; 0]);
}
