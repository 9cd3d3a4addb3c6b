//! Refusals that concern an import.

refusals! {
    /// Why an import was refused.
    pub enum ImportRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
