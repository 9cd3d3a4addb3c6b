//! Vouchsafe's own Markdown, as exports and the mirror's pages have it: a stamp, a `##` heading
//! for each scope, a `###` heading for each topic, and a bullet for each memory.
//!
//! [`read`] is the one reader, and [`Bullet`] and [`heading`] the one writer. A [`Page`] patches a
//! file through them. `docs/files.md` has the format.

#![warn(missing_docs)]

mod bullet;
pub mod heading;
mod page;
mod reader;
#[cfg(test)]
mod tests;

pub use bullet::{Bullet, Details, ShortId, StateMark, details_comment};
pub use page::{Page, Position, Unreadable};
pub use reader::{Dialect, EXPORT_STAMP, Part, fenced_lines, read};
