//! The Markdown mirror, and rule files.

use std::path::PathBuf;

use vouchsafe_core::crdt::{MemoryId, ProjectId};
use vouchsafe_core::owner::mirror::{DeletionChoice, MirrorSetup};
use vouchsafe_mirror::{
    self as files, MirrorReport, MirrorStatus, Resumption, RuleFile, RulesPreview, RulesWritten,
};

calls! {
    app;

    mirror_status() -> Option<MirrorStatus> { app.owner(files::mirror_status) }
    enable_mirror(setup: MirrorSetup) -> MirrorReport {
        app.owner(|owner| files::enable_mirror(owner, &MirrorSetup { folder: in_full(setup.folder)?, ..setup }))
    }
    disable_mirror() -> () { app.owner(files::disable_mirror) }
    resume_mirror(answer: Resumption) -> MirrorReport {
        app.owner(|owner| files::sync_mirror(owner, Some(answer)))
    }
    decide_on_deletions(choice: DeletionChoice, only: Option<MemoryId>, count: u32) -> u32 {
        app.owner(|owner| files::decide_on_deletions(owner, choice, only, Some(count)))
    }
    rule_files() -> Vec<RuleFile> { app.owner(files::rule_files) }
    usual_rule_file(project_id: ProjectId) -> Option<PathBuf> {
        app.owner(|owner| files::usual_rule_file(owner, &project_id))
    }
    shared_files(memory_id: MemoryId) -> Vec<PathBuf> { app.owner(|owner| owner.shared_files_of(memory_id)) }
    preview_rules(path: PathBuf, project_id: Option<String>) -> RulesPreview {
        app.owner(|owner| files::preview_rules(owner, &in_full(path)?, project_id.as_deref()))
    }
    write_rules(path: PathBuf, project_id: Option<String>) -> RulesWritten {
        app.owner(|owner| files::write_rules(owner, &in_full(path)?, project_id.as_deref()))
    }
    stop_rules(path: PathBuf) -> () { app.owner(|owner| files::stop_rules(owner, &path)) }
}

/// The app's working folder is nowhere that its user would think of.
pub(super) fn in_full(path: PathBuf) -> vouchsafe_core::Result<PathBuf> {
    Some(vouchsafe_platform::as_typed(&path))
        .filter(|path| path.is_absolute())
        .ok_or_else(|| vouchsafe_core::refusal::ExportRefusal::PathNotFull.into())
}
