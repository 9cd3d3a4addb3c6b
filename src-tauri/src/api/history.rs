//! Past conversations. An import of them is watched and cancelled as any other.

use std::path::PathBuf;

use vouchsafe_clients::{Machine, history_places};
use vouchsafe_core::owner::history::{HistoryChoice, HistoryFound, HistoryReport};
use vouchsafe_history::{Places, import_history};

use super::transfer::as_job;

calls! {
    app;

    import_history(paths: Vec<PathBuf>, choice: HistoryChoice, dry_run: bool, job: String)
        -> HistoryReport {
        let places = match paths.is_empty() {
            true => Places::OfClients(history_places(&Machine::this()?)),
            false => Places::Named(paths),
        };
        as_job(job, |progress| {
            app.owner(|owner| import_history(owner, &places, &choice, dry_run, progress))
        })
    }

    history_sources() -> Vec<HistoryFound> { app.owner(|owner| owner.history_sources()) }
    history_choice() -> Option<HistoryChoice> { app.owner(|owner| owner.history_choice()) }
    set_history_choice(choice: HistoryChoice) -> () {
        app.owner(|owner| owner.set_history_choice(&choice))
    }
}
