//! Refusals of a field that a tool call or an imported row spells wrongly.

refusals! {
    /// Why a field could not be read.
    pub enum ArgumentRefusal {
        Missing { field: String } => InvalidEnvelope, "`{field}` is missing. Call again with it.";
        NotText { field: String } => InvalidEnvelope, "`{field}` must be text.";
        NotNumber { field: String } => InvalidEnvelope, "`{field}` must be a number.";
        NotCount { field: String } => InvalidEnvelope,
            "`{field}` must be a whole number from 1 up.";
        NotList { field: String } => InvalidEnvelope, "`{field}` must be a list of texts.";
        NotObject { field: String } => InvalidEnvelope, "`{field}` must be an object.";
        NotAmong { field: String, choices: Vec<String> } => InvalidEnum,
            "`{field}` must be one of {}.", choices.join(", ");
        NotShelfLife => InvalidFreshness,
            "`freshness_policy` needs the `kind` manual or never, ttl with `ttl_seconds` from 1 \
             up, or on_change with only a `recheck_ref`.";
    }
}
