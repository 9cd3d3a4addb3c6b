//! Refusals that concern an export, the mirror or a rule file.

refusals! {
    /// Why an export, the mirror or a rule file was refused.
    pub enum ExportRefusal {
        Placeholder => InvalidState, "Delete this with the first real refusal.";
    }
}
