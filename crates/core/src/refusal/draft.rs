//! Refusals of a fact's fields.

use vouchsafe_crdt::ScopeKind;

refusals! {
    /// Why a draft cannot become a memory, or change one.
    pub enum DraftRefusal {
        EmptyFact => InvalidEnvelope, "The fact is empty. Say what to remember.";
        ConfidenceOutOfRange => InvalidEnvelope, "`confidence` must be from 0 to 1.";
        TooManyTags { limit: usize } => InvalidEnvelope,
            "A memory takes up to {limit} tags. Drop some.";
        TooManyCues { count: usize, bytes: usize } => InvalidEnvelope,
            "A memory takes up to {count} cues, of {bytes} bytes in all. Drop or shorten some.";
        TooManyTriggers { limit: usize } => InvalidEnvelope,
            "A memory applies to up to {limit} paths and as many commands. Drop some.";
        PathOutsideProject => InvalidEnvelope,
            "A path in `applies_to` is a glob from the project's root, such as src/api/**.";
        NothingToAskBefore => InvalidEnvelope,
            "To ask first, a fact needs a command or a path to ask before. Name one.";
        NotForEveryProject => ScopeTypeMismatch,
            "Only a rule or a decision (WORKFLOW_RULE, DECISION_RATIONALE) can apply across \
             projects. Choose one of those types, or another scope.";
        NeedsProject { scope: ScopeKind } => UnknownProjectId,
            "The scope {scope} needs a project_id. Name one, or use another scope.";
        NeedsWorkflow => InvalidEnvelope,
            "The scope WORKFLOW needs a workflow_id. Name one, or use another scope.";
        NeedsAgent => InvalidEnvelope,
            "The scope TOOL_ENVIRONMENT needs an agent_id. Name one, or use another scope.";
        UnusedIdentity { scope: ScopeKind, identity: Identity } => InvalidEnvelope,
            "The scope {scope} takes no {identity}. Leave it out, or choose another scope.";
        TimeOutOfRange => InvalidFreshness,
            "A time to live is whole seconds, from one second to ten years.";
        TimeWithoutUnit => InvalidFreshness,
            "--ttl takes a number and a unit, such as 90s, 12h or 30d.";
    }
}

vouchsafe_crdt::named_enum! {
    /// What a scope may have to name.
    #[expect(missing_docs, reason = "they name themselves")]
    pub enum Identity {
        Project = "project",
        Workflow = "workflow",
        Agent = "agent",
    }
}
