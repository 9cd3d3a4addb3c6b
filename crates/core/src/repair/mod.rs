//! Finding damage in a vault, and the way out of it.

mod examination;
mod salvage;

pub use examination::Examination;
pub use salvage::Salvaged;
