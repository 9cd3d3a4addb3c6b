//! The codes that programs branch on. Many refusals share each.

use vouchsafe_crdt::named_enum;

named_enum! {
    /// The `error_code` of an answer. `docs/agents.md` says what each means.
    #[expect(missing_docs, reason = "each is its own wire name")]
    pub enum ErrorCode {
        WriteAuthorizationDenied = "WRITE_AUTHORIZATION_DENIED",
        HostIdentityClaimDenied = "HOST_IDENTITY_CLAIM_DENIED",
        BoundContextIdentityMismatch = "BOUND_CONTEXT_IDENTITY_MISMATCH",
        CrossScopeDenied = "CROSS_SCOPE_DENIED",
        OwnerRequired = "OWNER_REQUIRED",
        UnknownProjectId = "UNKNOWN_PROJECT_ID",
        InvalidEnvelope = "INVALID_ENVELOPE",
        InvalidEnum = "INVALID_ENUM",
        InvalidFreshness = "INVALID_FRESHNESS",
        InvalidState = "INVALID_STATE",
        ScopeTypeMismatch = "SCOPE_TYPE_MISMATCH",
        ScopeIntentMismatch = "SCOPE_INTENT_MISMATCH",
        RawOrSensitiveContent = "RAW_OR_SENSITIVE_CONTENT",
        IdempotencyConflict = "IDEMPOTENCY_CONFLICT",
        VersionConflict = "VERSION_CONFLICT",
        CandidateReplaceDenied = "CANDIDATE_REPLACE_DENIED",
        ReviewQueueFull = "REVIEW_QUEUE_FULL",
        NotFound = "NOT_FOUND",
        BackendBusy = "BACKEND_BUSY",
        BackendUnavailable = "BACKEND_UNAVAILABLE",
        UnreadableFile = "UNREADABLE_FILE",
        ServiceNotRunning = "SERVICE_NOT_RUNNING",
        ServiceAlreadyRunning = "SERVICE_ALREADY_RUNNING",
        KeyringUnavailable = "KEYRING_UNAVAILABLE",
        PairingFailed = "PAIRING_FAILED",
        RecoveryFailed = "RECOVERY_FAILED",
        Cancelled = "CANCELLED",
        UnwritableFile = "UNWRITABLE_FILE",
        ModelUnavailable = "MODEL_UNAVAILABLE",
        EndpointFailed = "ENDPOINT_FAILED",
        ConnectFailed = "CONNECT_FAILED",
        MirrorPaused = "MIRROR_PAUSED",
        SyncFailed = "SYNC_FAILED",
    }
}
