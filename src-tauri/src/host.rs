//! Runs the vault's service whenever nothing else does, and listens to it wherever it runs.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle, Thread};
use std::time::Duration;

use tokio::sync::watch;
use vouchsafe_ipc::{Client, Destination};
use vouchsafe_service::{Network, Service};

const RETRY_EVERY: Duration = Duration::from_millis(500);

pub struct Host {
    stop: watch::Sender<bool>,
    service: JoinHandle<()>,
}

impl Host {
    pub fn start(
        home: PathBuf,
        network: Network,
        changed: impl FnMut(Option<Destination>) + Send + 'static,
        quit: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (stop, stopping) = watch::channel(false);
        let watched = home.clone();
        let service = thread::spawn(move || serve(&home, network, stopping, quit));
        let server = service.thread().clone();
        thread::spawn(move || listen(&watched, &server, changed));
        Self { stop, service }
    }

    /// Lets the service say goodbye to paired devices.
    pub fn stop(self) {
        self.stop.send_replace(true);
        self.service.thread().unpark();
        self.service.join().ok();
    }
}

/// If `vouchsafe serve` has the vault, this takes over when that stops. If the service is asked to
/// stop while the app runs it, the app is to `quit`.
fn serve(home: &Path, network: Network, mut stopping: watch::Receiver<bool>, quit: impl FnOnce()) {
    let mut last_failure = None;
    while !*stopping.borrow() {
        if let Ok(service) = Service::claim(home) {
            let failure =
                service.run(network, async { drop(stopping.wait_for(|stop| *stop).await) }).err();
            if failure.is_none() && !*stopping.borrow() {
                return quit();
            }
            if failure != last_failure {
                failure.iter().for_each(|failure| eprintln!("{failure}"));
            }
            last_failure = failure;
        }
        if !*stopping.borrow() {
            thread::park();
        }
    }
}

/// Wakes `server` whenever no service answers.
fn listen(home: &Path, server: &Thread, mut changed: impl FnMut(Option<Destination>)) {
    loop {
        if let Ok((_, service)) = Client::open_vault(home) {
            service.watch(&mut changed).ok();
            // With no service to say when, looking again each time round keeps the window true.
            changed(None);
        }
        server.unpark();
        thread::sleep(RETRY_EVERY);
    }
}
