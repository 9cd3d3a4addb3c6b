//! Refusals that lie with the vault or the caller's permissions in it, whatever was asked.

use std::path::PathBuf;

use vouchsafe_crdt::DocumentError;
use vouchsafe_platform::Cause;
use vouchsafe_store::StoreError;

use super::{Error, ErrorCode, Reason};

refusals! {
    /// Why the vault cannot be used.
    pub enum VaultRefusal {
        Busy => BackendBusy, "The vault is busy: {}. Try again.", StoreError::Busy;
        Newer => BackendUnavailable, "The vault cannot be used: {}.", StoreError::Newer;
        /// It reaches a caller only if new projections did not mend it.
        Corrupt { cause: Cause } => BackendUnavailable, "The vault cannot be used: {cause}.";
        DiskFull => BackendUnavailable, "The vault cannot be written: {}.", StoreError::DiskFull;
        ReadOnly => BackendUnavailable, "The vault cannot be written: {}.", StoreError::ReadOnly;
        DiskFailed => BackendUnavailable, "The vault cannot be used: {}.", StoreError::DiskFailed;
        Replaced => BackendUnavailable, "The vault cannot be used: {}.", StoreError::Replaced;
        BackupsUnwritable { folder: PathBuf, cause: Cause } => BackendUnavailable,
            "The vault's automatic backups cannot be written ({}: {cause}).", folder.display();
        Unavailable { cause: Cause } => BackendUnavailable, "The vault cannot be used: {cause}.";
        DocumentRefused { cause: Cause } => BackendUnavailable, "Nothing was changed, as {cause}.";
        OwnerRequired => OwnerRequired,
            "This command acts as the owner, so it needs the owner's own terminal. To allow \
             scripts, the owner can run `vouchsafe init --allow-scripts` there, or switch it on in \
             the window's Settings. Agents use the MCP tools instead.";
        ServiceNotRunning => ServiceNotRunning,
            "Vouchsafe is not running for this vault. Open the app, or run `vouchsafe serve`.";
    }
}

impl Error {
    /// What is wrong with the vault, if that is why.
    pub fn of_the_vault(&self) -> Option<&VaultRefusal> {
        match &*self.why {
            Reason::Vault(refusal) => Some(refusal),
            _ => None,
        }
    }

    pub(crate) fn is_damage(&self) -> bool {
        matches!(self.of_the_vault(), Some(VaultRefusal::Corrupt { .. }))
    }

    /// Whether the fault lies with the vault rather than with the request.
    pub(crate) fn is_of_the_vault(&self) -> bool {
        matches!(self.error_code, ErrorCode::BackendBusy | ErrorCode::BackendUnavailable)
    }

    /// A failure to write a file in the vault's folder.
    pub fn of_the_folder(error: std::io::Error) -> Self {
        StoreError::from(error).into()
    }

    /// A failure of the system or a library that nobody can have foreseen.
    pub fn unavailable(cause: impl std::fmt::Display) -> Self {
        VaultRefusal::Unavailable { cause: Cause::other(cause) }.into()
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::from(match error {
            StoreError::Busy => VaultRefusal::Busy,
            StoreError::Newer => VaultRefusal::Newer,
            StoreError::DiskFull => VaultRefusal::DiskFull,
            StoreError::ReadOnly => VaultRefusal::ReadOnly,
            StoreError::DiskFailed => VaultRefusal::DiskFailed,
            StoreError::Replaced => VaultRefusal::Replaced,
            StoreError::Backups { folder, cause } => {
                VaultRefusal::BackupsUnwritable { folder, cause }
            }
            StoreError::Other(_) => VaultRefusal::Unavailable { cause: Cause::other(error) },
            StoreError::Damaged(_) | StoreError::Foreign => {
                VaultRefusal::Corrupt { cause: Cause::other(error) }
            }
        })
    }
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        VaultRefusal::DocumentRefused { cause: Cause::other(error) }.into()
    }
}
