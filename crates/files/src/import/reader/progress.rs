//! How far an import has got. Another thread watches it, and may cancel.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Debug, Default)]
pub struct Progress {
    bytes_done: AtomicU64,
    bytes_in_all: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        (self.done() as f64 / self.bytes_in_all.load(Relaxed).max(1) as f64).min(1.0)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(crate) fn expect(&self, bytes: u64) {
        self.bytes_in_all.fetch_add(bytes, Relaxed);
    }

    pub(crate) fn done(&self) -> u64 {
        self.bytes_done.load(Relaxed)
    }

    pub(crate) fn reach(&self, bytes: u64) {
        self.bytes_done.fetch_max(bytes, Relaxed);
    }
}
