//! Import and export.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use vouchsafe_core::owner::export::Selection;
use vouchsafe_core::owner::import::{ImportOptions, ImportUndone, PastImport, UndoPreview};
use vouchsafe_files::{
    ExportFormat, FoundFile, ImportOutcome, Input as ImportInput, Progress, export_to, import_input,
};
use vouchsafe_platform::lock;

/// The imports under way, by a name that the interface chose.
fn jobs() -> MutexGuard<'static, BTreeMap<String, Arc<Progress>>> {
    static JOBS: Mutex<BTreeMap<String, Arc<Progress>>> = Mutex::new(BTreeMap::new());
    lock(&JOBS)
}

pub(super) fn as_job<T>(job: String, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Arc::clone(jobs().entry(job.clone()).or_default());
    let outcome = work(&progress);
    jobs().remove(&job);
    outcome
}

calls! {
    app;

    import(input: ImportInput, options: ImportOptions, job: String) -> ImportOutcome {
        as_job(job, |progress| app.owner(|owner| import_input(owner, &input, &options, progress)))
    }

    import_progress(job: String) -> Option<f64> {
        Ok(jobs().get(&job).map(|progress| progress.share()))
    }

    cancel_import(job: String) -> () {
        // It may arrive before the import that it cancels.
        jobs().entry(job).or_default().cancel();
        Ok(())
    }

    imports() -> Vec<PastImport> {
        app.owner(|owner| owner.imports())
    }

    preview_undo_import(import_id: u32) -> UndoPreview {
        app.owner(|owner| owner.preview_undo_import(Some(import_id)))
    }

    undo_import(import_id: u32) -> ImportUndone {
        app.owner(|owner| owner.undo_import(Some(import_id)))
    }

    found_files() -> Vec<FoundFile> {
        let projects = app.owner(|owner| owner.project_folders())?;
        let found = std::env::home_dir().map(|home| vouchsafe_files::found_files(&home, &projects));
        Ok(found.unwrap_or_default())
    }

    is_file(path: PathBuf) -> bool {
        Ok(vouchsafe_platform::as_typed(&path).is_file())
    }

    export(path: PathBuf, format: ExportFormat, selection: Selection) -> u32 {
        app.owner(|owner| export_to(owner, &path, format, selection))
    }
}
