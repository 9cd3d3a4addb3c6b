//! Activity, pictures of the memory, and projects.

use vouchsafe_core::crdt::{MemoryId, ProjectId};
use vouchsafe_core::owner::activity::{ActivityListing, ActivityRow, LastUse};
use vouchsafe_core::owner::insights::Insights;
use vouchsafe_core::owner::listing::Page;
use vouchsafe_core::owner::projects::ProjectDetail;

calls! {
    app;

    insights() -> Insights { app.owner(|owner| owner.insights()) }
    activity(listing: ActivityListing) -> Page<ActivityRow> {
        app.owner(|owner| owner.activity(&listing))
    }
    last_use(memory_id: MemoryId) -> Option<LastUse> { app.owner(|owner| owner.last_use(memory_id)) }
    clear_activity() -> () { app.owner(|owner| owner.clear_activity()) }

    projects() -> Vec<ProjectDetail> { app.owner(|owner| owner.projects()) }
    name_project(project_id: ProjectId, name: String) -> () {
        app.owner(|owner| owner.name_project(&project_id, &name))
    }
    merge_projects(from: ProjectId, into: ProjectId) -> () {
        app.owner(|owner| owner.merge_projects(&from, &into))
    }
    split_project(project_id: ProjectId) -> () { app.owner(|owner| owner.split_project(&project_id)) }
}
