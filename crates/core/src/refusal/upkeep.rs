//! Refusals that concern a backup, forgetting or the journal.

refusals! {
    /// Why a backup, forgetting or the journal was refused.
    pub enum UpkeepRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
