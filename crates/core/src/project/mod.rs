//! Which project a folder, id or name stands for.
//!
//! Only the owner joins two projects. A checkout whose remote changes becomes another project, and
//! keeps a `history` of those that it was, from which its agents get their `inheritance`.

mod history;
mod identity;
mod inheritance;
mod merging;
mod names;
mod workspace;
mod worktree;

pub(crate) use history::History;
pub use identity::Naming;
pub(crate) use identity::{birth, repository_at};
pub(crate) use inheritance::{Inheritance, RuleSources};
pub use names::ProjectRow;
pub(crate) use names::{as_path, listed, project_id};
pub(crate) use workspace::ClientFolders;
pub use workspace::Workspace;
pub(crate) use worktree::Worktree;
