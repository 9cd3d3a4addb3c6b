//! Sync between the owner's devices. Automerge merges, iroh connects and authenticates, negentropy
//! finds what differs, and age seals the sync folder. `docs/protocol.md` specifies it all.
//!
//! [`Link`] is the protocol, free of any network; [`Syncer`] drives it over iroh, and the folder.

mod addresses;
mod code;
mod endpoint;
mod folder;
mod folder_sync;
mod frame;
mod identity;
mod keyring_entry;
mod keystore;
mod link;
mod meeting;
mod node;
mod pairing;
mod recovery;
mod relay_access;
mod removal;
mod session;
mod shared;
mod syncer;
mod ticket;
mod unauthenticated;

pub use endpoint::Network;
pub use folder_sync::Opening;
pub use frame::{Frame, WireDocument};
pub use keyring_entry::{KEYRING_SERVICE, keyring_entry};
pub use keystore::{device_key_name, has_key_file};
pub use link::{Link, PROTOCOL};
pub use pairing::{Offer, TICKET_LIFE};
pub use removal::Removed;
pub use shared::{SharedVault, on_own_thread};
pub use syncer::Syncer;
#[doc(hidden)] // For the fuzzers.
pub use {folder::Folder, identity::Identity, ticket::Ticket};
