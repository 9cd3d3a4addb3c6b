//! What the service does while nobody is asking. It decides nothing of its own: a memory changes
//! only by what the owner chose on a notification or wrote in a file.

mod clock;
pub mod consolidation;
pub mod news;
mod retention;
mod upkeep;
pub mod vectors;

use crate::owner::Owner;
use crate::{Result, Vault};

/// The vault as the service calls it.
pub struct Background<'a> {
    vault: &'a mut Vault,
}

impl Vault {
    /// Acts as the service.
    pub fn background(&mut self) -> Background<'_> {
        Background { vault: self }
    }
}

impl Background<'_> {
    /// Runs a pass over the mirror and the rule files. What the owner wrote in those is the
    /// owner's own act, so the pass has the owner's rights for as long as it lasts.
    pub fn tend_files<T>(&mut self, pass: impl FnOnce(&mut Owner) -> Result<T>) -> Result<T> {
        pass(&mut Owner::of(self.vault))
    }
}
