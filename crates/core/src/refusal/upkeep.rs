//! Refusals that concern the vault's folder, a backup, forgetting, the journal or its model.

use std::path::PathBuf;

use vouchsafe_platform::Cause;

use super::Error;

refusals! {
    /// Why the vault's upkeep, forgetting or work on the journal was refused.
    pub enum UpkeepRefusal {
        NoVault { path: PathBuf } => BackendUnavailable,
            "The vault cannot be used: there is none in {}.", path.display();
        NoDataFolder => BackendUnavailable,
            "The vault cannot be used: this user has no data folder. Pass --home.";
        HomeIsAFile { path: PathBuf } => BackendUnavailable,
            "The vault cannot be used: {}: it is a file, not a folder.", path.display();
        HomeIsShared { path: PathBuf } => BackendUnavailable,
            "The vault cannot be used: {}: all users share it. Give the vault a folder of its \
             own.", path.display();
        HomeUnusable { path: PathBuf, cause: Cause } => BackendUnavailable,
            "The vault cannot be used: {}: {cause}.", path.display();
        IndexNotRebuilt { cause: Error } => BackendUnavailable,
            "The index is damaged, and cannot be rebuilt yet. {cause}";
        SalvageNeedsOwner => OwnerRequired,
            "The vault is damaged, and does not say that scripts may act as its owner. Run this \
             command in the owner's own terminal.";
        OtherFileInTheWay { path: PathBuf } => UnwritableFile,
            "No backup was written to {}: something that is not a backup is there. Choose \
             another name.", path.display();
        OtherVaultsBackup { path: PathBuf } => UnwritableFile,
            "No backup was written to {}: another vault's backup is there. Restore it, or choose \
             another name.", path.display();
        BackupExists { path: PathBuf } => UnwritableFile,
            "No backup was written to {}: an earlier backup is there. Replace it, or choose \
             another name.", path.display();
        NoFolderForBackup { path: PathBuf } => UnwritableFile,
            "No backup was written to {}: its folder does not exist.", path.display();
        BackupNotWritten { path: PathBuf, cause: Cause } => UnwritableFile,
            "No backup was written to {}: {cause}.", path.display();
        NotABackup { path: PathBuf } => UnreadableFile,
            "{} cannot be restored: it is not a Vouchsafe backup.", path.display();
        BackupIsNewer { path: PathBuf } => UnreadableFile,
            "{} cannot be restored: a newer version of Vouchsafe made it. Upgrade, and try \
             again.", path.display();
        BackupCutShort { path: PathBuf } => UnreadableFile,
            "{} cannot be restored: it is cut short. Copy it again from where it came from.",
            path.display();
        BackupDamaged { path: PathBuf } => UnreadableFile,
            "{} cannot be restored: it has changed since it was made. Copy it again, as a binary \
             file.", path.display();
        BackupUnreadable { path: PathBuf, cause: Cause } => UnreadableFile,
            "{} cannot be restored: {cause}.", path.display();
        MoreThanShown => VersionConflict,
            "That would erase more than was shown, so it was stopped. Look again.";
        ReplacesWithSeveral => InvalidEnvelope,
            "Only one fact can take another's place. Approve them one at a time.";
        ReviewByAgent => OwnerRequired,
            "Only the owner reviews, and this is an agent's shell. Ask them to run `vouchsafe \
             review` in a terminal of their own.";
        ReviewNeedsTerminal => InvalidEnvelope,
            "Review needs a terminal to draw on. Without one, use `vouchsafe list --state \
             candidate` and `vouchsafe approve ID`.";
        Declined => Cancelled, "Nothing was changed.";
        ForgettingUnconfirmed => InvalidEnvelope,
            "Nothing was forgotten. It cannot be undone, so confirm it with --yes.";
        ScrubWaits { cause: Error } => BackendBusy,
            "The memory is forgotten, but its text is still in the vault's free space or its \
             automatic backups. The service, or the next command, will scrub it. {cause}";
        ScrubFailed { cause: Error } => BackendUnavailable,
            "The memory is forgotten, but its text is still in the vault's free space or its \
             automatic backups. The service, or the next command, will scrub it. {cause}";
        NotADate => InvalidEnvelope, "A date looks like 2031-03-01, or 2031-03-01T14:30.";
        DateOutOfRange => InvalidEnvelope, "Its date is out of range.";
        NotAnEpisode => InvalidState,
            "Only an episode can be edited. A summary is made from its week's episodes.";
        RetentionOutOfRange => InvalidEnvelope,
            "Episodes are kept from one day to ten years, or for ever.";
        AddressNotHttp => InvalidEnvelope,
            "The address cannot be used. It must start with http:// or https://.";
        AddressHasCredentials => InvalidEnvelope,
            "The address cannot be used. It must hold no password and no query. Give the key \
             apart from it.";
        TimeoutOutOfRange { most: u32 } => InvalidEnvelope,
            "The time-out must be from 1 to {most} seconds.";
        KeyTooLong { most: u32 } => InvalidEnvelope,
            "The key is over {most} bytes. Pipe in only the key.";
        NoKeyOnStdin => InvalidEnvelope, "No key came on stdin. Pipe it in.";
        ModelUnreachable { url: String, cause: Cause } => EndpointFailed,
            "The model at {url} failed: {cause}. Check the address, and that the server runs.";
        ModelTimedOut { url: String } => EndpointFailed,
            "The model at {url} failed: it took too long to answer. Allow it more time, or \
             choose a smaller model.";
        ModelRateLimited { url: String } => EndpointFailed,
            "The model at {url} failed: it is limiting requests. It is asked again later.";
        ModelOutOfCredit { url: String } => EndpointFailed,
            "The model at {url} failed: the account is out of credit. Check its plan and \
             billing.";
        ModelRefusedKey { url: String } => EndpointFailed,
            "The model at {url} failed: it refused the key. Check the key.";
        ModelBusy { url: String, status: u16 } => EndpointFailed,
            "The model at {url} failed: it answered with status {status}. It may be busy, or \
             still loading the model.";
        ModelRefused { url: String, status: u16 } => EndpointFailed,
            "The model at {url} failed: it answered with status {status}. Check the address and \
             the model's name.";
        ModelWindowTooSmall { url: String } => EndpointFailed,
            "The model at {url} failed: its window is too small for even a short note. If this \
             lasts, choose a larger model.";
        ModelDeclined { url: String } => EndpointFailed,
            "The model at {url} failed: it declined to read the week. If this lasts, choose \
             another model.";
        ModelGarbled { url: String } => EndpointFailed,
            "The model at {url} failed: its answer was not the JSON that was asked for. If this \
             lasts, choose a larger model.";
        ModelUnfounded { url: String } => EndpointFailed,
            "The model at {url} failed: its summary did not keep to the episodes. If this lasts, \
             choose a larger model.";
        ModelUnsafe { url: String } => EndpointFailed,
            "The model at {url} failed: its summary held a secret, or hidden text. If this \
             lasts, choose a larger model.";
    }
}
