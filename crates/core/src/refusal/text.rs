//! Refusals of a text itself, whatever it was for. They never quote it.

use vouchsafe_screening::{Hidden, Secret};

refusals! {
    /// Why a text was not taken. `field` is what the caller knows it as.
    pub enum TextRefusal {
        TooLong { field: String, size: usize, limit: usize } => InvalidEnvelope,
            "The {field} is {size} bytes long, and the limit is {limit}. Shorten it.";
        NotOneLine { field: String } => InvalidEnvelope,
            "The {field} must be one line, and not empty.";
        HoldsSecret { field: String, kind: Secret } => RawOrSensitiveContent,
            "The {field} seems to hold {kind}. Secrets are never stored: say where it is kept \
             instead.";
        HoldsHidden { field: String, kind: Hidden } => RawOrSensitiveContent,
            "The {field} holds {kind}, which a reviewer could not see. Remove it.";
        QueryTooLong { limit: usize } => InvalidEnvelope,
            "A query takes up to {limit} bytes. Shorten it.";
    }
}
