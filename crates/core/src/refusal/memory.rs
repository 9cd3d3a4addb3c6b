//! Refusals that concern a memory, or a decision on one.

refusals! {
    /// Why a memory, or a decision on one was refused.
    pub enum MemoryRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
