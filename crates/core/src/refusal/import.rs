//! Refusals that concern an import.

refusals! {
    /// Why an import was refused.
    pub enum ImportRefusal {
        NoSuchImport => NotFound, "There is no such import to undo on this device.";
        UndoDeclined => Cancelled, "Nothing was taken back.";
    }
}
