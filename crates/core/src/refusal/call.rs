//! Refusals that only an agent meets, and so have no words in the window.

use vouchsafe_crdt::{AgentId, Level, ProjectId, ScopeKind};

use crate::project::listed;

refusals! {
    /// Why an agent's call was refused.
    pub enum CallRefusal {
        ReadDenied { agent: AgentId, limit: Limit } => CrossScopeDenied,
            "The agent \"{agent}\" may not read memories. {}", limit.remedy(agent, Level::ReadOnly);
        WriteDenied { agent: AgentId, needed: Level, limit: Limit } => WriteAuthorizationDenied,
            "The agent \"{agent}\" may not {} memories. {}",
            if *needed == Level::Verifier { "verify" } else { "propose" },
            limit.remedy(agent, *needed);
        ClosedToReads { agent: AgentId, scope: ScopeKind } => CrossScopeDenied,
            "{}", closed(agent, *scope);
        ClosedToWrites { agent: AgentId, scope: ScopeKind } => WriteAuthorizationDenied,
            "{}", closed(agent, *scope);
        JournalClosedToReads { agent: AgentId } => CrossScopeDenied, "{}", no_journal(agent);
        JournalClosedToWrites { agent: AgentId } => WriteAuthorizationDenied,
            "{}", no_journal(agent);
        NotAnEpisode { place: usize } => InvalidEnvelope,
            "Entry {place} of `episodes` is not the id of an episode that you may read. Find them \
             with memory_search and the tier JOURNAL.";
        TooManyEpisodes { limit: usize } => InvalidEnvelope,
            "`episodes` takes up to {limit} ids. Give the latest.";
        BoundToAgent { agent: AgentId } => BoundContextIdentityMismatch,
            "{}", bound("agent", agent.as_str());
        BoundToWorkflow { workflow: String } => BoundContextIdentityMismatch,
            "{}", bound("workflow", workflow);
        BoundToProjects { projects: Vec<ProjectId> } => BoundContextIdentityMismatch,
            "{}", bound("project", &listed(projects));
        PathOutsideProjects => UnknownProjectId,
            "That path is not inside a project. `memory_status` lists the projects.";

        ClaimsAuthority { field: String } => HostIdentityClaimDenied,
            "`{field}` is set by Vouchsafe, never by the caller. Call again without it.";
        ClaimsState => WriteAuthorizationDenied,
            "An agent can only propose a Candidate, which someone else then verifies. Call again \
             without `requested_lifecycle_state`.";
        Misnamed { field: String, meant: String } => InvalidEnvelope,
            "There is no field `{field}`. Call again with it as `{meant}`.";
        HistoryNotAsked => ScopeIntentMismatch,
            "A HISTORICAL_QUESTION needs `retrieval_mode` REVIEW_HISTORY. Call again with it.";
        JournalAsReplacement => WriteAuthorizationDenied,
            "A replacement is a fact, not a journal entry. Call again without `tier`.";
        CorrectionInOtherScope { scope: ScopeKind } => InvalidEnvelope,
            "A correction must have the scope of the memory that it replaces: {scope}.";
        QueueFull { limit: u32 } => ReviewQueueFull,
            "This agent already has {limit} Candidates waiting. Ask the owner to review them in \
             the Vouchsafe window.";
        KeyReused => IdempotencyConflict,
            "That `idempotency_key` was used with other arguments. Use a new key.";

        RecordIdMissing => InvalidEnvelope, "`expected_record_id` is missing. Call again with it.";
        OtherRevision => VersionConflict,
            "The memory is not at the revision that you expect. Read it again with `memory_get` \
             and REVIEW_HISTORY, and decide anew.";
        FieldDiffers { field: String } => InvalidEnvelope,
            "The {field} differs from the memory's own. REVERIFY changes no words, and REPLACE \
             keeps the scope.";
        VerifiesAsOwner => WriteAuthorizationDenied, "{METHODS}";
        VerifiesAsUnverified => InvalidEnum, "{METHODS}";
        ShelfLifeLengthened => InvalidFreshness,
            "A verifier may shorten a shelf life, never lengthen it or swap it for another kind. \
             Leave `freshness_policy` out.";
        FromTheMirror => WriteAuthorizationDenied,
            "This came from the Markdown mirror, which any agent may have edited. The owner has \
             to verify it.";
        FromARuleFile => WriteAuthorizationDenied,
            "This is a new line of a rule file, which any agent may have edited. The owner has to \
             verify it.";
        OwnWords => WriteAuthorizationDenied,
            "These are this agent's own words. The owner, or another verifier, has to verify them.";
        ReplacementWaiting => InvalidState,
            "A replacement for this memory is waiting. That is decided first.";
        RevokesGuard => WriteAuthorizationDenied,
            "The owner asked to be asked before what this fact is about. Only they can retire it.";
        DisplacesHidden => InvalidState,
            "This would replace a memory that only the owner can decide on.";
    }
}

const METHODS: &str = "`verified_by` must be CURRENT_REPO_CHECK or AUTOMATED_CHECK.";

/// What keeps an agent below the level that its call needs.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// The owner has paused all agents.
    Paused,
    /// The bridge was started with a lower level than the grant.
    Ceiling,
    /// The owner has lowered the grant on this laptop.
    ThisLaptop,
    /// The grant itself.
    Grant,
}

impl Limit {
    fn remedy(self, agent: &AgentId, needed: Level) -> String {
        let switch = needed.max(Level::ReadOnly).title();
        match self {
            Self::Paused => {
                "The owner has paused all agents. Go on without memory until they resume them."
                    .into()
            }
            Self::Ceiling => "This bridge was started with a lower --write-profile, which the \
                              owner can take out of the client's MCP configuration."
                .into(),
            Self::ThisLaptop => {
                "The owner has lowered its access on this laptop, under Settings > \
                                 Agents > Limits. Go on without it."
                    .into()
            }
            Self::Grant => format!(
                "The owner can allow it in the Vouchsafe window, under Settings > Agents, by \
                 choosing \"{switch}\", or in their own terminal with `vouchsafe agents grant {} \
                 {needed}`. Tell them; do not do it for them.",
                shell_word(agent.as_str())
            ),
        }
    }
}

fn closed(agent: &AgentId, scope: ScopeKind) -> String {
    let what = if scope == ScopeKind::GlobalUser { "personal memories" } else { "this project" };
    format!(
        "The owner has closed {what} to the agent \"{agent}\". They can change that in the \
         Vouchsafe window, under Settings > Agents."
    )
}

fn no_journal(agent: &AgentId) -> String {
    format!(
        "The owner has not given the agent \"{agent}\" the journal. They can in the Vouchsafe \
         window, under Settings > Agents. Call again without `tier`."
    )
}

fn bound(kind: &str, to: &str) -> String {
    format!(
        "This connection is bound to the {kind} {to}, and cannot name another. Leave `{kind}_id` \
         out."
    )
}

/// A name as one word of a command that the owner may paste.
fn shell_word(name: &str) -> String {
    match name.chars().all(|c| c.is_alphanumeric() || "-_.@/".contains(c)) {
        true => name.to_owned(),
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}
