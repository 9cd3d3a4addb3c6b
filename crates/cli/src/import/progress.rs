//! Shows how far an import is, and lets Ctrl+C cancel it.

use std::io::IsTerminal;
use std::time::Duration;

use tokio::sync::oneshot;
use vouchsafe_files::Progress;

const REDRAW_EVERY: Duration = Duration::from_millis(400);

/// `cancelling` is shown from Ctrl+C until it ends.
pub fn shown_while<T>(cancelling: &str, import: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let (_is_running, ended) = oneshot::channel();
        scope.spawn(|| attend(&progress, cancelling, ended));
        crate::progress::hidden_during(|| import(&progress))
    })
}

/// Shows progress at a terminal, and cancels at Ctrl+C. A second one stops at once.
fn attend(progress: &Progress, cancelling: &str, mut ended: oneshot::Receiver<()>) {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return;
    };
    let mut has_drawn = false;
    runtime.block_on(async {
        loop {
            tokio::select! {
                _ = &mut ended => break,
                Ok(()) = tokio::signal::ctrl_c() => match progress.is_cancelled() {
                    true => std::process::exit(130),
                    false => progress.cancel(),
                },
                () = tokio::time::sleep(REDRAW_EVERY), if std::io::stderr().is_terminal() => {
                    has_drawn = true;
                    match progress.is_cancelled() {
                        true => eprint!("\r{cancelling:40}"),
                        false => eprint!("\rRead {:.0}%. Ctrl+C cancels.", progress.share() * 100.0),
                    }
                }
            }
        }
    });
    if has_drawn {
        eprint!("\r{:40}\r", "");
    }
}
