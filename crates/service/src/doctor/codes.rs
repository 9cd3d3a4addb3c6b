//! All that the doctor can find: how grave each is, and its words for a terminal. The window has
//! its own words for each code, which name its buttons in place of commands.

use serde::Serialize;
use ts_rs::TS;

use super::Status;

macro_rules! codes {
    ($($code:ident: $status:ident, $message:literal $(=> $remedy:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        #[ts(rename = "FindingCode")]
        pub enum Code { $($code),* }

        impl Code {
            /// Its status, what was found, and how to mend that.
            pub(super) fn meaning(self) -> (Status, &'static str, Option<&'static str>) {
                match self {
                    $(Self::$code => (Status::$status, $message, None$(.or(Some($remedy)))?)),*
                }
            }
        }
    };
}

codes! {
    NotChecked: Note, "Not checked, as that takes a vault that opens.";
    CheckUnfinished: Warning, "The check did not finish."
        => "Run the doctor again. If this lasts, look for a drive or a program that has hung.";

    VaultSound: Ok, "It opens, can be written, and passes its integrity check.";
    VaultNotMade: Note, "There is none here yet. `vouchsafe init`, the app or an agent makes it.";
    VaultUnusable: Fault, "It cannot be opened."
        => "See that this is the right folder, and that you may read and write it.";
    VaultBusy: Fault, "Another program holds it, or its drive does not answer."
        => "Wait for an import or a restore to end. If none runs, restart the app and your AI tools.";
    VaultNewer: Fault, "A newer version of Vouchsafe wrote it. Nothing was changed."
        => "Upgrade Vouchsafe, then restart the app and your AI tools.";
    VaultWrecked: Fault, "Its file is damaged, and was left as it is."
        => "Quit the app. Then run `vouchsafe backup restore FILE`, or without a backup `vouchsafe reindex`.";
    VaultDamaged: Fault, "It opens, but fails its integrity check."
        => "Quit the app. Then run `vouchsafe backup restore FILE`, or without a backup `vouchsafe reindex`.";
    VaultUnwritable: Fault, "Nothing can be saved in it."
        => "Make the vault's folder and its files writable, on a disk with free space.";
    VaultExposed: Warning, "Other users of this computer can open its folder."
        => "Run `chmod 700` on the vault's folder.";
    MirrorPaused: Warning, "Its Markdown mirror is paused, as files or most of their facts are missing."
        => "`vouchsafe mirror status` says how to go on.";
    DiskFull: Fault, "Its disk is full." => "Free some space. What was saved before is safe.";
    DiskNearlyFull: Warning, "Its disk has only {count} MB free." => "Free some space.";
    DocumentsDamaged: Fault, "Memories that are damaged, and so withheld: {count}."
        => "Sync with another laptop, or run `vouchsafe backup restore FILE`. A good copy replaces a damaged one. If none is left, run `vouchsafe forget ID`.";
    DocumentsNewer: Warning, "Memories that only a newer version can read: {count}."
        => "Upgrade Vouchsafe on this laptop.";

    IndexSound: Ok, "No damage was found.";
    IndexRebuilt: Note, "It was damaged, and has been rebuilt from the memories.";

    KeyInKeyring: Ok, "It is unlocked, and holds Vouchsafe's keys.";
    KeyInFile: Ok, "It is not used: keys are kept in private files in the vault's folder.";
    KeyringUnused: Note, "It answers. Nothing is kept in it until you set up sync.";
    KeyringUnneeded: Note, "None answers, and only sync would need one. `vouchsafe init --keystore file` does without.";
    KeyringUnchecked: Note, "Not checked, as this system might ask for your password.";
    KeyringAbsent: Fault, "None answers, so Vouchsafe cannot get at its keys."
        => "Start your keyring, such as GNOME Keyring or KWallet, then run `vouchsafe sync now`.";
    KeyringLocked: Warning, "It is locked, so Vouchsafe cannot get at its keys."
        => "Unlock it, then run `vouchsafe sync now`.";
    DeviceKeyLost: Fault, "This laptop's key is missing or damaged, so it cannot sync."
        => "Restore the key from a backup, or run `vouchsafe devices reset` and pair again. Your memories stay.";
    EndpointKeyLost: Warning, "The key of the journal's language model is missing."
        => "Enter it again with `vouchsafe consolidate use-model URL MODEL --key-stdin`.";

    NotificationsWork: Ok, "The desktop is ready to show them.";
    NotificationsOff: Note, "They are switched off.";
    NotificationsNoDesktop: Note, "There is no desktop here to show them.";
    NotificationsUnchecked: Note, "This system's own settings decide whether they show.";
    NotificationsAbsent: Warning, "No notification daemon answers. Stale facts are still withheld, and wait in Review."
        => "Start one, such as dunst or mako, or switch notifications off in the app's Settings.";
    NotificationsUnreached: Warning, "A notification daemon answers here, but the service has not reached it."
        => "Restart the app, or `vouchsafe serve`, from this desktop.";

    ModelSound: Ok, "It is installed, and matches its checksums.";
    ModelNotInstalled: Note, "None is installed, so search goes by keyword. `vouchsafe model install` adds search by meaning.";
    ModelInstalling: Note, "It is being installed.";
    ModelDamaged: Fault, "It is damaged or cannot be read, so search goes by keyword."
        => "Run `vouchsafe model install`.";
    ModelFailing: Warning, "The service cannot use it, so search may go by keyword."
        => "`vouchsafe model status` says why. Restart the app once that is mended.";
    EndpointFailing: Warning, "The journal's language model failed when it was last asked."
        => "See that it is running. `vouchsafe consolidate status` says what went wrong.";

    ServiceRunning: Ok, "It is running, and answers.";
    ServiceUnused: Note, "It is not running. Agents work without it; notifications need the app or `vouchsafe serve`.";
    ServiceStopped: Warning, "It is not running, and sync or search by meaning needs it."
        => "Open the app, or run `vouchsafe serve`.";
    ServiceStuck: Fault, "It is running, but does not answer."
        => "End the app or `vouchsafe serve`, and start it again.";
    WatchingSlowly: Warning, "The system will not watch any more files, so changes are noticed late."
        => "On Linux, raise fs.inotify.max_user_watches and fs.inotify.max_user_instances.";

    SyncSound: Ok, "It is set up, and reports no fault.";
    SyncUnused: Note, "No laptop is paired, and no sync folder is chosen.";
    SyncWaiting: Note, "It is set up, and waits for the service.";
    SyncHindered: Warning, "The service reports a problem."
        => "Mend what it names, then run `vouchsafe sync now`.";
    DeviceRemoved: Fault, "This laptop was removed by another, and no longer syncs."
        => "Run `vouchsafe devices reset`, and pair again. Your memories stay.";
    VaultCopied: Warning, "This vault is a copy of another laptop's, and was given its own identity."
        => "Rename it with `vouchsafe init --device-name NAME`, or remove the original if that is gone.";
    PeerFailing: Warning, "Syncing with a paired laptop failed."
        => "`vouchsafe sync status` says with which, and why.";
    PeerAway: Warning, "Changes wait for a laptop that has not synced for over {count} days."
        => "Run Vouchsafe on both, on one network or with a relay. If it is gone, run `vouchsafe devices remove`.";
    FolderMissing: Fault, "The sync folder is not there."
        => "Connect its drive, or give its new place with `vouchsafe sync folder DIR`.";
    FolderFailing: Warning, "The sync folder, or a file in it, cannot be used."
        => "`vouchsafe sync status` says which, and why.";
    NoRecoveryPhrase: Warning, "The sync folder has no recovery phrase."
        => "Make one with `vouchsafe sync folder DIR --new-phrase`.";

    ClientWorks: Ok, "The bridge starts as this tool would start it, and answers.";
    NoClients: Note, "None is connected. `vouchsafe connect` lists those that can be.";
    ClientShutOut: Note, "The bridge starts, but this tool has no access, or all agents are paused.";
    ClientUnreadable: Fault, "Its settings cannot be read." => "Mend that file, then restart the tool.";
    ClientProgramMissing: Fault, "Its settings name a program that is not there."
        => "Run `vouchsafe connect {client}`, then restart the tool.";
    ClientOutdated: Warning, "Its entry is switched off, incomplete, or for another vault."
        => "To have it use this vault, run `vouchsafe connect {client}`, then restart the tool.";
    ClientFailing: Fault, "The bridge does not work when it is started as this tool would."
        => "Run `vouchsafe connect {client}`. If that does not help, take out any flag or variable that was added to its entry.";
    HooksNeverRan: Warning, "The bridge works, but its hooks have never run, so it recalls nothing unasked."
        => "Restart the tool and send a prompt. If this lasts, see that it trusts the folder and has hooks switched on.";
    HooksUntrusted: Warning, "The bridge works, but its hooks have never run. It runs them only once you trust them."
        => "Start the tool, type /hooks, and trust those of Vouchsafe.";
}
