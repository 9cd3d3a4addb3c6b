use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::Error;
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::replica::{Sharing, SyncState};

/// Answered with a `Result` of the type named, as JSON. Requests are only ever added, since a
/// bridge and the service may be of different versions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
pub enum Request {
    /// The vault has changed. Not answered.
    Changed,
    /// Answered with an empty line at once, and another whenever something may have changed. A
    /// line that holds a [`crate::Destination`] asks for the window.
    Watch,
    /// Whether an app that watches was asked for its window.
    RaiseWindow,
    /// Nothing, once the window has been asked to show Review.
    OpenReview,
    /// Nothing. The service then stops, and so does an app that runs it.
    Stop,
    /// [`ServiceStatus`].
    Status,
    /// [`Invitation`].
    Invite {
        /// Whether the laptop that uses it waits for [`Request::AnswerPairing`].
        #[serde(default)]
        asks_owner: bool,
    },
    /// Whether an invitation was open. With a `ticket`, another invitation is left alone.
    CancelInvitation { ticket: Option<String> },
    /// Whether wrong tries have cancelled the latest invitation's code.
    IsCodeCancelled,
    /// A `Meeting`, once paired. It takes a ticket or a short code, and asks nothing.
    Join { ticket: String },
    /// A `Meeting`, which waits for [`Request::AnswerPairing`].
    Knock { ticket: String },
    /// The `Meeting` that waits for an answer, if one does.
    Meeting,
    /// The `Meeting`, once both laptops have agreed.
    AnswerPairing { sharing: Sharing },
    /// Whether there was a pairing to decline.
    DeclinePairing,
    /// [`ServiceStatus`], once done.
    SyncNow,
    /// [`Unpaired`].
    RemoveDevice { device: String },
    /// Nothing.
    ResetDevice,
    /// [`FolderInUse`].
    UseFolder { folder: FolderChoice },
    /// An agent has connected, or the model's files have changed. Not answered.
    WakeModel,
    /// [`ModelState`].
    ModelState,
    /// A number of rows. A little-endian `i16` for each follows the line.
    Similarities { query: String },
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct FolderChoice {
    pub path: PathBuf,
    /// Joins the vault that is in the folder.
    pub recovery_phrase: Option<String>,
    /// Makes a new recovery phrase, and revokes any earlier one.
    pub new_phrase: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct FolderInUse {
    /// Given this once, and stored nowhere.
    pub recovery_phrase: Option<String>,
    #[serde(flatten)]
    pub status: ServiceStatus,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ServiceStatus {
    pub running: bool,
    /// Empty until the owner starts to pair.
    pub listening: Vec<String>,
    #[serde(flatten)]
    pub sync: SyncState,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub kind: ProblemKind,
    /// What to tell the owner.
    pub message: Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Sync,
    Notifications,
    Watching,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Invitation {
    pub ticket: String,
    /// Stands for the ticket on one network. There is none without discovery.
    pub code: Option<String>,
    pub valid_for_seconds: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Unpaired {
    pub device_id: DeviceId,
    pub name: String,
    /// Whether a recovery phrase was revoked, so that the owner should make a new one.
    pub revoked_phrase: bool,
    /// Whether the sync folder was not there, so that the device's unread changes are left out.
    pub missed_folder: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelState {
    pub is_loaded: bool,
    pub problem: Option<Error>,
}
