//! The headings that name scopes.

use vouchsafe_crdt::{AgentId, ProjectId, Scope, WorkflowId};

/// In an export, it stands above the journal's entries in place of a scope.
pub const JOURNAL: &str = "Journal";
const PERSONAL: &str = "Personal";
const EVERY_PROJECT: &str = "Every project";
const PROJECT: &str = "Project: ";
const WORKFLOW: &str = ", workflow: ";
const AGENT: &str = "Agent: ";

/// The heading of a scope, whose project goes by the name that `name` gives.
pub fn of(scope: &Scope, name: impl Fn(&ProjectId) -> Option<String>) -> String {
    let name = |id: &ProjectId| name(id).unwrap_or_else(|| id.to_string());
    single_spaced(&match scope {
        Scope::GlobalUser => PERSONAL.into(),
        Scope::CrossProjectWorkflow => EVERY_PROJECT.into(),
        Scope::Project { project_id } => format!("{PROJECT}{}", name(project_id)),
        Scope::Workflow { project_id, workflow_id } => {
            format!("{PROJECT}{}{WORKFLOW}{workflow_id}", name(project_id))
        }
        Scope::ToolEnvironment { agent_id } => format!("{AGENT}{agent_id}"),
    })
}

/// The scope that a heading spells out, with a project's name in place of its id.
pub fn scope(heading: &str) -> Option<Scope> {
    let (kind, name) = heading.split_once(':').unwrap_or((heading, ""));
    let is = |label: &str| label.trim_end_matches(": ").eq_ignore_ascii_case(kind);
    match name.trim() {
        "" if is(PERSONAL) => Some(Scope::GlobalUser),
        "" => is(EVERY_PROJECT).then_some(Scope::CrossProjectWorkflow),
        name if is(AGENT) => Some(Scope::ToolEnvironment { agent_id: AgentId::new(name) }),
        name => project(name).filter(|_| is(PROJECT)),
    }
}

/// The scope of a heading that is known to name a project.
pub fn project(heading: &str) -> Option<Scope> {
    match heading.split_once(WORKFLOW) {
        Some((project, workflow)) => Some(Scope::Workflow {
            project_id: ProjectId::new(project),
            workflow_id: WorkflowId::new(workflow),
        }),
        None if heading.is_empty() => None,
        None => Some(Scope::Project { project_id: ProjectId::new(heading) }),
    }
}

/// Sorts what applies most widely first.
pub fn order(heading: &str) -> (usize, String) {
    let starts = [PERSONAL, EVERY_PROJECT, PROJECT, AGENT];
    let rank = starts.iter().position(|start| heading.starts_with(start));
    (rank.unwrap_or(starts.len()), heading.to_lowercase())
}

pub(crate) fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
