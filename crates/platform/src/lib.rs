//! Files, paths, locks and git, as the system has them. It knows nothing of memories.

#![warn(missing_docs)]

mod bounded;
mod cause;
pub mod git;
mod mutex;
mod paths;
mod progress;
mod replace;
mod slug;
mod stamp;

pub use bounded::read_at_most;
pub use cause::{Cause, CauseKind};
pub use mutex::lock;
pub use paths::{as_on_disk, as_typed};
pub use progress::Progress;
pub use replace::{
    end_of_links, remove_unfinished, replace_file, replace_file_with, unfinished_beside,
};
pub use slug::{children, slug_of, spelt_below};
pub use stamp::FileStamp;
