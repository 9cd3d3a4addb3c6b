//! Refusals that concern pairing or sync.

refusals! {
    /// Why pairing or sync was refused.
    pub enum SyncRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
