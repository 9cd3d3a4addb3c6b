//! A line at the terminal that says how far long work has got.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use vouchsafe_core::vault::progress::{LongWork, Progress};

const REDRAW_EVERY: Duration = Duration::from_millis(300);
const COLUMNS: usize = 48;

struct Line {
    progress: Option<Progress>,
    /// Whether the work has outlasted a pause between two drawings. Quick work shows nothing.
    is_long: bool,
    is_drawn: bool,
    /// Whether a command has the line for progress of its own.
    is_lent: bool,
}

fn line() -> MutexGuard<'static, Line> {
    static LINE: Mutex<Line> =
        Mutex::new(Line { progress: None, is_long: false, is_drawn: false, is_lent: false });
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With nothing, the line is gone when this returns, so that a question or an answer can follow.
pub fn show(progress: Option<Progress>) {
    static DRAWING: Once = Once::new();
    DRAWING.call_once(|| {
        if std::io::stderr().is_terminal() {
            std::thread::spawn(keep_drawing);
        }
    });
    let mut line = line();
    line.progress = progress;
    if progress.is_none() {
        line.is_long = false;
        if std::mem::take(&mut line.is_drawn) {
            eprint!("\r{:COLUMNS$}\r", "");
        }
    }
}

/// For work that opens the vault by itself.
pub fn during<T>(work: LongWork, run: impl FnOnce() -> T) -> T {
    show(Some(Progress { work, share: None }));
    let outcome = run();
    show(None);
    outcome
}

/// For work that draws a line of its own.
pub fn hidden_during<T>(run: impl FnOnce() -> T) -> T {
    line().is_lent = true;
    let outcome = run();
    line().is_lent = false;
    outcome
}

fn keep_drawing() {
    loop {
        std::thread::sleep(REDRAW_EVERY);
        let mut line = line();
        let Some(progress) = line.progress.filter(|_| !line.is_lent) else { continue };
        if std::mem::replace(&mut line.is_long, true) {
            line.is_drawn = true;
            eprint!("\r{:COLUMNS$}", words(progress));
        }
    }
}

fn words(Progress { work, share }: Progress) -> String {
    let doing = match work {
        LongWork::Checking => "Checking the vault",
        LongWork::Indexing => "Rebuilding the index",
        LongWork::Regrouping => "Moving memories between projects",
        LongWork::Previewing => "Finding what would go",
        LongWork::Forgetting => "Erasing memories",
        LongWork::Scrubbing => "Wiping erased words off the disk",
        LongWork::Restoring => "Restoring the backup",
        LongWork::BackingUp => "Backing up",
        LongWork::Undoing => "Undoing the import",
        LongWork::Deciding => "Saving decisions",
        LongWork::Auditing => "Comparing facts",
        LongWork::Consolidating => "Consolidating the journal",
    };
    share.map_or(format!("{doing}…"), |share| format!("{doing}… {:.0}%", (share * 100.0).floor()))
}
