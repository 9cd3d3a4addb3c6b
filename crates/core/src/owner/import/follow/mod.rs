//! Keeps up with the files that facts were imported from. It only ever proposes: a line that is new
//! or changed waits in Review, whoever wrote it.
//!
//! | Part | Job |
//! |---|---|
//! | `survey` | Reads the files of one root, beside the facts that follow them |
//! | `pairing` | Tells which line that has left a new one replaces |
//! | `roots` | Which roots are followed, and which of them have changed |
//! | `notice` | Proposes what is new in those |
//! | `relocation` | Notes where facts stand now, and withdraws Candidates whose line has left |
//! | `adoption` | Ties facts of version 0.1.0, and of exports, to their files |

mod adoption;
mod notice;
mod pairing;
mod relocation;
mod roots;
mod survey;

pub(super) use relocation::{is_withdrawn, with_line};
pub(super) use survey::{Placed, Survey};
