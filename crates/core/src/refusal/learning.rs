//! Why the owner's agent did not read their conversations for lessons.

refusals! {
    /// Why a client's command gave no lessons. What it did not read is left for a later run.
    pub enum LearningRefusal {
        ClientHasNoCommand { tool: String } => InvalidEnvelope,
            "{tool} has no command that can be run as a model. Choose claude-code, codex, gemini \
             or opencode, or use the `learn` prompt in one of its conversations.";
        ClientMissing { tool: String, program: String } => EndpointFailed,
            "The command of {tool}, `{program}`, was not found. Install it, or add its folder to \
             PATH.";
        ClientLoggedOut { tool: String, program: String } => EndpointFailed,
            "{tool} is not logged in. Run `{program}` in a terminal, log in, and try again.";
        ClientOutOfQuota { tool: String } => EndpointFailed,
            "{tool} has reached a limit of its plan. Try again later.";
        ClientTimedOut { tool: String, minutes: u32 } => EndpointFailed,
            "{tool} gave no answer in {minutes} minutes. Check that it works, and try again.";
        ClientWindowTooSmall { tool: String } => EndpointFailed,
            "The model that {tool} uses cannot read even a few turns at once. Choose a larger one \
             in its settings.";
        ClientGarbled { tool: String } => EndpointFailed,
            "The answer of {tool} was not the list of lessons that was asked for. If this lasts, \
             choose a larger model in its settings.";
        ClientFailed { tool: String, output: String } => EndpointFailed,
            "{tool} failed. Check that it works and is up to date. It said: {output}";
        ManyLessonsWait { count: u32 } => InvalidState,
            "{count} lessons wait in Review. Decide on some, and then go on.";
        LearningUnderWay => BackendBusy,
            "The journal is being read already. Wait for that to end, or stop it.";
        LearningStopped => Cancelled, "It was stopped.";
        LimitOutOfRange { most: u32 } => InvalidEnvelope, "The limit must be from 1 to {most}.";
    }
}
