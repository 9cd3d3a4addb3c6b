//! Messages to the service, and their client: a line of JSON each way, over a local socket or
//! named pipe that only the user can open.

mod address;
mod agent_lock;
mod client;
mod connection;
mod meaning;
mod messages;
mod window;

pub use address::Address;
pub use agent_lock::has_connected_agent;
pub use client::{Client, MAX_REQUEST_BYTES};
pub use meaning::encode_similarities;
pub use messages::{
    FolderChoice, FolderInUse, Invitation, ModelState, Problem, ProblemKind, Request,
    ServiceStatus, Unpaired,
};
pub use window::{Destination, app};
