//! The one window. It is destroyed when closed to the tray, since even hidden it is most of the
//! app's memory.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use tauri::{AppHandle, Emitter, Manager, WebviewWindow, WebviewWindowBuilder};
use vouchsafe_ipc::Destination;
use vouchsafe_platform::lock;

use crate::desktop;

const LABEL: &str = "main";
/// Tells the interface to load again what it shows.
const CHANGED: &str = "changed";
const CLOSE_AGAIN_WITHIN: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Window {
    handle: OnceLock<AppHandle>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    destination: Option<Destination>,
    kept_open_at: Option<Instant>,
}

impl Window {
    pub fn attach(&self, handle: AppHandle) {
        self.handle.get_or_init(|| handle);
    }

    /// Brings the window forward, making it if need be.
    pub fn show(&self, destination: Destination) {
        self.state(|state| state.destination = Some(destination));
        let Some(handle) = self.handle.get() else { return };
        let shown = match handle.get_webview_window(LABEL) {
            Some(window) => window.unminimize().and_then(|()| window.set_focus()),
            None => create(handle).map(drop),
        };
        if let Err(error) = shown {
            vouchsafe_core::log::note("The window cannot be shown");
            eprintln!("The window cannot be shown: {error}");
        }
        self.refresh();
    }

    /// For a start at login on a desktop without a tray: out of the way, but within reach.
    pub fn show_minimised(&self) {
        let handle = self.handle.get().filter(|handle| handle.get_webview_window(LABEL).is_none());
        handle.map(|handle| create(handle).and_then(|window| window.minimize()));
    }

    pub fn refresh(&self) {
        self.handle.get().map(|handle| handle.emit(CHANGED, ()));
    }

    pub fn take_destination(&self) -> Option<Destination> {
        self.state(|state| state.destination.take())
    }

    /// Answers a request to close the window, and returns whether it may go. Without a tray it is
    /// minimised instead, and closing it again quits.
    pub fn may_close(&self) -> bool {
        let Some(window) = self.handle.get().and_then(|handle| handle.get_webview_window(LABEL))
        else {
            return true;
        };
        if desktop::has_tray() {
            return true;
        }
        let before = self.state(|state| state.kept_open_at.replace(Instant::now()));
        if window.is_minimized().unwrap_or(false)
            || before.is_some_and(|at| at.elapsed() < CLOSE_AGAIN_WITHIN)
        {
            self.quit();
            return true;
        }
        self.state(|state| state.destination = Some(Destination::StillRunning));
        self.refresh();
        window.minimize().ok();
        false
    }

    pub fn quit(&self) {
        self.handle.get().iter().for_each(|handle| handle.exit(0));
    }

    fn state<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        work(&mut lock(&self.state))
    }
}

fn create(handle: &AppHandle) -> tauri::Result<WebviewWindow> {
    WebviewWindowBuilder::from_config(handle, &handle.config().app.windows[0])?.build()
}
