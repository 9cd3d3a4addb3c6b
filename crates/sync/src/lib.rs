//! Sync between the owner's devices. Automerge merges, iroh connects and authenticates, and
//! negentropy finds what differs. `docs/sync.md` specifies the protocol.
//!
//! [`Link`] is the protocol, free of any network; [`Syncer`] drives it over iroh.

mod endpoint;
mod frame;
mod keys;
mod link;
mod node;
mod pairing;
mod session;
mod shared;
mod syncer;
mod ticket;

pub use endpoint::Network;
pub use frame::Frame;
pub use link::Link;
pub use pairing::TICKET_LIFE;
pub use shared::{SharedVault, on_own_thread};
pub use syncer::Syncer;
