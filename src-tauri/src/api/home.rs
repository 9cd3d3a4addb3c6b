//! Activity, pictures of the memory, projects, and the progress of long work.

use vouchsafe_core::crdt::{AgentId, Kinship, MemoryId, ProjectId};
use vouchsafe_core::owner::activity::{ActivityListing, ActivityRow, LastUse};
use vouchsafe_core::owner::conversations::{ConversationRow, DeliveryRow};
use vouchsafe_core::owner::forget_project::ProjectForgetPreview;
use vouchsafe_core::owner::insights::Insights;
use vouchsafe_core::owner::listing::Page;
use vouchsafe_core::owner::projects::{MergePreview, ProjectDetail, ProjectMatch, ProjectQuestion};
use vouchsafe_core::recall::Reason;
use vouchsafe_core::vault::progress::Progress;

calls! {
    app;

    long_work() -> Option<Progress> { Ok(app.progress()) }

    insights() -> Insights { app.owner(|owner| owner.insights()) }
    activity(listing: ActivityListing) -> Page<ActivityRow> {
        app.owner(|owner| owner.activity(&listing))
    }
    last_use(memory_id: MemoryId) -> Option<LastUse> { app.owner(|owner| owner.last_use(memory_id)) }
    conversations(agent_id: Option<AgentId>, limit: u32) -> Page<ConversationRow> {
        app.owner(|owner| owner.conversations(agent_id.as_ref(), limit))
    }
    deliveries(conversation: String) -> Vec<DeliveryRow> {
        app.owner(|owner| owner.deliveries(&conversation))
    }
    dismiss(delivery: u32, memory_id: MemoryId) -> () {
        app.owner(|owner| owner.dismiss(delivery, memory_id))
    }
    dismissals(memory_id: MemoryId) -> Vec<Reason> { app.owner(|owner| owner.dismissals(memory_id)) }
    undo_dismissal(memory_id: MemoryId, reason: Reason) -> () {
        app.owner(|owner| owner.undo_dismissal(memory_id, &reason))
    }
    clear_activity() -> () { app.owner(|owner| owner.clear_activity()) }

    projects() -> Vec<ProjectDetail> { app.owner(|owner| owner.projects()) }
    name_project(project_id: ProjectId, name: String) -> () {
        app.owner(|owner| owner.name_project(&project_id, &name))
    }
    match_project(text: String) -> ProjectMatch { app.owner(|owner| owner.match_project(&text)) }
    project_questions() -> Vec<ProjectQuestion> { app.owner(|owner| owner.project_questions()) }
    answer_project_question(from: ProjectId, to: ProjectId, kinship: Kinship) -> () {
        app.owner(|owner| owner.answer_project_question(&from, &to, kinship))
    }
    preview_merge(from: ProjectId, into: ProjectId) -> MergePreview {
        app.owner(|owner| owner.preview_merge(&from, &into))
    }
    merge_projects(from: ProjectId, into: ProjectId) -> () {
        app.owner(|owner| owner.merge_projects(&from, &into))
    }
    forget_project_preview(project_id: ProjectId) -> ProjectForgetPreview {
        app.owner(|owner| owner.forget_project_preview(&project_id))
    }
    forget_project(project_id: ProjectId, shown: Vec<MemoryId>) -> u32 {
        app.owner(|owner| vouchsafe_mirror::forget_project(owner, &project_id, Some(&shown)))
    }
    stop_inheriting(project_id: ProjectId) -> () { app.owner(|owner| owner.stop_inheriting(&project_id)) }
    split_project(project_id: ProjectId) -> () { app.owner(|owner| owner.split_project(&project_id)) }
}
