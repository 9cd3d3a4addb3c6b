use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::Peer;
use vouchsafe_core::model::DeviceId;

/// Answered with a `Result` of the type named, as JSON. Requests are only ever added, since a
/// bridge and the service may be of different versions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
pub enum Request {
    /// The vault has changed. Not answered.
    Changed,
    /// Answered with an empty line at once, and another whenever something may have changed.
    Watch,
    /// [`ServiceStatus`].
    Status,
    /// [`Invitation`].
    Invite,
    /// [`Paired`].
    Join { ticket: String },
    /// [`ServiceStatus`], once done.
    SyncNow,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ServiceStatus {
    pub running: bool,
    /// Empty until the owner starts to pair.
    pub listening: Vec<String>,
    pub devices: Vec<Peer>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Sync,
    Notifications,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Invitation {
    pub ticket: String,
    pub valid_for_seconds: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Paired {
    pub device_id: DeviceId,
    pub name: String,
}
