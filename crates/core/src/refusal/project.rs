//! Refusals that concern a project or a grant.

use vouchsafe_crdt::{AgentId, Level, ProjectId};

use crate::project::listed;

refusals! {
    /// Why a project or a grant was refused.
    pub enum ProjectRefusal {
        NotProjectFolder { path: String } => UnknownProjectId,
            "{path} is not a project's folder. Give its folder or its id.";
        Ambiguous { projects: Vec<ProjectId> } => UnknownProjectId,
            "That could be several projects. Set the project_id to {}.", listed(projects);
        Unknown { project: ProjectId } => UnknownProjectId, "There is no project {project}.";
        AlreadyOne => InvalidState, "These are one project already.";
        NotMerged => InvalidState, "That project is not part of another.";
        NothingToAnswer => InvalidState,
            "No question waits about that project. `vouchsafe projects review` lists those that do.";
        MergeUnconfirmed => Cancelled, "Nothing was merged.";
        Inherited => InvalidState,
            "This memory belongs to the project that this checkout was before its remote changed, \
             and cannot be changed from here. Propose a correction with `memory_store` and \
             `replaces`.";
        DefaultTooHigh => InvalidEnum,
            "An agent without a grant is read-only or none. Grant more by name.";
        AgentExists { agent: AgentId, level: Level } => InvalidState,
            "The agent \"{agent}\" has the grant {level} already. Change that instead.";
        HigherOnOneLaptop { agent: AgentId, level: Level } => InvalidState,
            "The agent \"{agent}\" has the grant {level}, which can only be lower on one laptop. \
             Raise it for all of them, and lower it on the others.";
        UnknownAgent { agent: AgentId } => NotFound,
            "There is no agent \"{agent}\". `vouchsafe agents list` shows them.";
    }
}
