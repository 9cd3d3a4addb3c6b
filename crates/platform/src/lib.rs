//! Files, paths, locks and git, as the system has them. It knows nothing of memories.

#![warn(missing_docs)]

mod bounded;
mod cause;
mod durable;
pub mod git;
mod identity;
mod locale;
mod mutex;
mod paths;
mod process;
mod progress;
mod real_path;
mod replace;
mod slug;
mod stamp;
#[cfg(windows)]
mod windows;

pub use bounded::read_at_most;
pub use cause::{Cause, CauseKind};
pub use durable::{create_folder, sync_folder};
pub use identity::{birth, has_birth, has_other_names};
pub use locale::locale;
pub use mutex::lock;
pub use paths::{as_on_disk, as_typed, data_folder};
pub use process::{apart, start_apart, unseen};
pub use progress::Progress;
pub use real_path::real_path;
pub use replace::{
    end_of_links, is_open, put_in_place, remove_unfinished, rename, replace_file,
    replace_file_with, unfinished_beside,
};
pub use slug::{children, slug_of, spelt_below};
pub use stamp::FileStamp;
