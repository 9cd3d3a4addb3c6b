//! Refusals that concern pairing or sync, and the problems that their status reports.

use vouchsafe_crdt::named_enum;
use vouchsafe_platform::Cause;

use super::Error;

named_enum! {
    /// Why a file of the sync folder cannot be used.
    #[expect(missing_docs, reason = "`english` says what each means")]
    pub enum FolderFileProblem {
        Damaged = "damaged",
        ForOthers = "for_others",
        Newer = "newer",
        Stranger = "stranger",
        Removed = "removed",
        Placeholder = "placeholder",
        Partial = "partial",
        TooLarge = "too_large",
        Unreadable = "unreadable",
    }
}

impl FolderFileProblem {
    fn english(self) -> &'static str {
        match self {
            Self::Damaged => {
                "is incomplete or damaged. If it is not still being copied, delete it: each laptop \
                 writes again what is missing"
            }
            Self::ForOthers => {
                "is not for this laptop: it is another vault's, or was written before this laptop \
                 joined. If its writer is lost, restore from the folder with the recovery phrase again"
            }
            Self::Newer => "is from a newer version of Vouchsafe. Upgrade this laptop",
            Self::Stranger => "is from a laptop that is not paired with this one",
            Self::Removed => "is from a removed laptop, and is ignored. It can be deleted",
            Self::Placeholder => {
                "has not been downloaded. Set the folder to be always kept on this laptop"
            }
            Self::Partial => {
                "holds documents that are damaged, or from a newer version; the rest were read"
            }
            Self::TooLarge => "is over 16 MB, which no file of Vouchsafe's is. It can be deleted",
            Self::Unreadable => "cannot be read",
        }
    }
}

const NEEDS_KEY: &str = "Sync needs this device's key, but";
const GOES_ON: &str = "Memories keep working here.";
const RESET_FIRST: &str = "To pair it again, first reset it under Settings > Devices, or with \
                           `vouchsafe devices reset`.";

/// Only a device that has no key yet can choose where to keep it.
fn or_in_a_file(is_new: bool) -> &'static str {
    if is_new { ", or keep the key in a file with `vouchsafe init --keystore file`" } else { "" }
}

refusals! {
    /// Why pairing or sync was refused, or does not work.
    pub enum SyncRefusal {
        SeveralLaptops => InvalidEnvelope, "That fits several laptops. Give the id.";
        OwnLaptop => InvalidState,
            "That is this laptop. Remove it from another one, or run `vouchsafe devices reset`.";
        UnknownLaptop => NotFound,
            "No paired laptop has that id or name. See `vouchsafe devices list`.";
        RemovedBy { name: String } => SyncFailed,
            "This laptop was removed by {name}, and no longer syncs. Its memories stay. {}",
            RESET_FIRST;
        NotRelayAddress => InvalidEnvelope,
            "A relay's address looks like https://relay.example.org.";

        LeftOut => InvalidState,
            "This laptop is left out of that. Change it on a laptop that keeps it.";
        NoKeeper => InvalidEnvelope, "At least one laptop has to keep it.";
        NarrowingUnconfirmed => Cancelled,
            "That would erase it from a laptop, so nothing was changed. Add --yes to go ahead.";
        KeptApart => InvalidState,
            "Different laptops keep these two projects. Choose the same ones for both first, under \
             Settings > Devices or with `vouchsafe projects keep-on`.";

        KeystoreInUse => InvalidState,
            "This device already has its key, so the keystore cannot change.";
        KeyringAsking => KeyringUnavailable,
            "Sync is waiting for the keyring. Unlock it if it asks.";
        KeychainAsking => KeyringUnavailable,
            "Sync is waiting for the Keychain, which asks again after each upgrade. Choose Always \
             Allow there, then try again or choose \"Sync now\". {}", GOES_ON;
        KeyringLocked => KeyringUnavailable,
            "{} the keyring is locked. Unlock it, then try again or choose \"Sync now\". {}",
            NEEDS_KEY, GOES_ON;
        KeyringNotReady => KeyringUnavailable,
            "{} the keyring is locked or not set up. Unlock it and try again{}. {}",
            NEEDS_KEY, or_in_a_file(true), GOES_ON;
        NoKeyring { is_new: bool } => KeyringUnavailable,
            "{} no keyring is running. Start one, such as GNOME Keyring or KWallet, and try \
             again{}. {}", NEEDS_KEY, or_in_a_file(*is_new), GOES_ON;
        KeyringFailed { cause: Cause, is_new: bool } => KeyringUnavailable,
            "{} the keyring failed ({cause}). Try again{}. {}",
            NEEDS_KEY, or_in_a_file(*is_new), GOES_ON;
        KeyMissing => KeyringUnavailable,
            "{} this laptop's keyring does not hold it. Restore the keyring, or run `vouchsafe \
             devices reset` and pair again. {}", NEEDS_KEY, GOES_ON;
        KeyMismatch => KeyringUnavailable,
            "{} the stored key is not this device's. Restore it from a backup. {}",
            NEEDS_KEY, GOES_ON;
        KeyFileUnusable { path: String, cause: Cause } => KeyringUnavailable,
            "{} {path} cannot be used: {cause}. {}", NEEDS_KEY, GOES_ON;

        ThisWasRemoved => PairingFailed, "This laptop was removed from the vault. {}", RESET_FIRST;
        OtherWasRemoved => PairingFailed,
            "The other laptop was removed from the vault. {}", RESET_FIRST;
        NoNetwork => PairingFailed, "This laptop is on no network. Connect it, and try again.";
        TicketIncomplete => PairingFailed,
            "That is not a whole ticket. Copy all of it from the other laptop.";
        TicketNewer => PairingFailed,
            "That ticket is from a newer version of Vouchsafe. Upgrade this laptop first.";
        TicketOlder => PairingFailed,
            "That ticket is from an older version of Vouchsafe. Upgrade the other laptop first.";
        PairingDeclined => PairingFailed, "The other laptop did not agree to pair.";
        PairingCancelled => Cancelled, "Nothing was paired.";
        NobodyWaiting => PairingFailed, "No laptop is waiting to pair. Start again.";
        OwnTicket => PairingFailed,
            "That ticket is this laptop's own. Enter it on the other laptop.";
        TicketSpent => PairingFailed,
            "That ticket was used already, was cancelled or has run out. Make a new one.";
        InviterSilent => PairingFailed,
            "The other laptop did not answer. Check that this version of Vouchsafe runs there, and that both are \
             on one network with UDP allowed, or use the same relay.";
        PairingBrokeOff { refusal: Error } => PairingFailed, "{refusal} Make a new ticket.";
        LocalNetworkMayBeOff { refusal: Error } => PairingFailed,
            "{refusal} Also check that Vouchsafe, or the terminal that runs it, is allowed under \
             System Settings > Privacy & Security > Local Network.";
        CannotDiscover => PairingFailed, "This laptop cannot search the network. Use the ticket.";
        CodeWrong => PairingFailed, "That code is wrong. Check it: three wrong tries cancel it.";
        CodeSpent => PairingFailed,
            "That code was used or cancelled. Make a new one on the other laptop.";
        NobodyInviting => PairingFailed,
            "No laptop on this network is showing a code. If both are on one network, it may \
             block discovery: use the ticket.";

        CannotListen { address: String, cause: Cause } => SyncFailed,
            "Sync cannot listen on {address} ({cause}). Choose another address.";
        RelayUnused => SyncFailed, "The relay is not used, because of --no-discovery.";
        RelayUnreached => SyncFailed,
            "The relay is not reached yet, so laptops meet only on one network.";
        NothingToSyncWith => SyncFailed,
            "There is nothing to sync with yet. Pair a laptop, or choose a sync folder.";
        NobodyReached => SyncFailed,
            "No paired laptop could be reached. They sync by themselves once Vouchsafe runs on \
             both, on one network or with a relay.";
        BrokeOff { cause: Cause } => SyncFailed, "The connection broke off: {cause}.";
        NotPaired => SyncFailed, "That device is not paired with this one.";
        UnknownToPeer => SyncFailed, "It does not know this laptop. Pair the two directly.";
        PeerOlder => SyncFailed,
            "It runs an older version of Vouchsafe. Upgrade that laptop, and the two catch up.";
        PeerNewer => SyncFailed,
            "It runs a newer version of Vouchsafe. Upgrade this laptop, and the two catch up.";
        DocumentsRefused { count: u32 } => SyncFailed,
            "Damaged documents were refused ({count}); the rest is synced. Run `vouchsafe \
             reindex` on both laptops, then sync again.";

        PathNotText => InvalidEnvelope, "That folder's path is not valid text. Rename it.";
        NotAFolder { path: String } => SyncFailed, "{path} is not a folder. Make it first.";
        FolderOverlapsVault { path: String } => SyncFailed,
            "{path} holds the vault, or lies in it. Choose a folder of its own.";
        FolderOfAnotherVault => SyncFailed,
            "That folder holds another vault. To join it, pair with one of its laptops or recover \
             it with its phrase. Otherwise choose an empty folder.";
        FolderMissing { path: String } => SyncFailed,
            "The sync folder {path} is not there. Connect its drive, or choose another folder. \
             Nothing is lost.";
        FolderUnusable { path: String, cause: Cause } => SyncFailed,
            "The sync folder {path} cannot be used: {cause}. Nothing is lost.";
        FolderFile { name: String, problem: FolderFileProblem } => SyncFailed,
            "{name} {}.", problem.english();
        MoreFolderFiles { count: u32 } => SyncFailed, "And {count} more files.";
        DamageRecurs => SyncFailed,
            "Documents in this vault keep being damaged. Run `vouchsafe doctor`.";
        RemovedFromFolder => SyncFailed, "This laptop was removed, so it writes no more.";

        PhraseMisspelt { word: u32 } => RecoveryFailed,
            "Word {word} of the recovery phrase is misspelt.";
        PhraseLength { count: u32 } => RecoveryFailed,
            "A recovery phrase has 12 words, not {count}.";
        PhraseWrong => RecoveryFailed, "A word of the recovery phrase is wrong, or out of order.";
        PhraseOpensNothing => RecoveryFailed,
            "That phrase opens no file in the folder. Check that it is this vault's latest phrase, \
             and that the folder has finished downloading.";
    }
}

impl SyncRefusal {
    /// With the cause that only a Mac has, if this is one.
    pub fn on_this_system(self) -> Error {
        if cfg!(target_os = "macos") { self.on_a_mac() } else { self }.into()
    }

    /// It drops an app's packets in silence until the user allows them. And an unsigned program
    /// is a stranger to the Keychain after each upgrade.
    fn on_a_mac(self) -> Self {
        match self {
            Self::KeyringAsking | Self::KeyringLocked => Self::KeychainAsking,
            Self::InviterSilent | Self::CannotDiscover | Self::NobodyInviting => {
                Self::LocalNetworkMayBeOff { refusal: self.into() }
            }
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_is_told_of_its_own_prompts() {
        let said = |refusal: SyncRefusal| refusal.on_a_mac().to_string();
        assert!(said(SyncRefusal::NobodyInviting).contains("use the ticket. Also check that"));
        assert!(said(SyncRefusal::KeyringLocked).contains("Always Allow"));
        assert!(!said(SyncRefusal::CodeWrong).contains("Local Network"));
    }
}
