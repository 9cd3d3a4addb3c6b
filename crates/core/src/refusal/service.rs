//! Refusals that concern a request to the service.

refusals! {
    /// Why a request to the service was refused.
    pub enum ServiceRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
