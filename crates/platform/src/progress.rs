//! How far the reading of some files has got. Another thread watches it, and may cancel.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Bytes read, of those that are expected.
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

    /// Asks the reader to stop.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether it was asked to.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Adds to what there is to read.
    pub fn expect(&self, bytes: u64) {
        self.bytes_in_all.fetch_add(bytes, Relaxed);
    }

    /// How many bytes have been read.
    pub fn done(&self) -> u64 {
        self.bytes_done.load(Relaxed)
    }

    /// Notes that this many have been. It never goes back.
    pub fn reach(&self, bytes: u64) {
        self.bytes_done.fetch_max(bytes, Relaxed);
    }
}
