//! Refusals that concern connecting an AI tool.

refusals! {
    /// Why connecting an AI tool was refused.
    pub enum ClientsRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
