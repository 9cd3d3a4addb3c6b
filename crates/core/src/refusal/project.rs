//! Refusals that concern a project or a grant.

refusals! {
    /// Why a project or a grant was refused.
    pub enum ProjectRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
