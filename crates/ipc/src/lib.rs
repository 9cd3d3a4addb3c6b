//! Messages to the service, and their client: a line of JSON each way, over a local socket or
//! named pipe that only the user can open.

mod address;
mod client;
mod messages;

pub use address::Address;
pub use client::Client;
pub use messages::{
    FolderChoice, FolderInUse, Invitation, Paired, Problem, ProblemKind, Request, ServiceStatus,
    Unpaired,
};
