//! The Vouchsafe window. It only forwards to the core and the service.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod api;
mod app;
#[cfg(test)]
mod bindings;
mod desktop;
mod host;
mod tray;
mod window;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use app::App;
use clap::Parser;
use host::Host;
use serde_json::Value;
use tauri::{AppHandle, RunEvent, State, WebviewUrl, WindowEvent};
use vouchsafe_core::{Error, Result};
use vouchsafe_ipc::Destination;
use vouchsafe_service::Network;

/// At login the desktop's panel may start after the app.
const SECONDS_FOR_A_TRAY: u32 = 10;
/// The tray is made on the thread that the window starts on, so it waits its turn.
const WINDOW_FIRST: Duration = Duration::from_millis(1500);

/// The Vouchsafe window.
#[derive(Parser)]
#[command(name = "vouchsafe-desktop", version)]
struct Flags {
    /// The vault's folder [default: VOUCHSAFE_HOME, else in your data folder]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// Where to listen once pairing starts [default: every interface]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// Send nothing but to paired laptops' known addresses
    #[arg(long)]
    no_discovery: bool,
    /// Start in the tray, without the window
    #[arg(long)]
    background: bool,
    /// Open at Review
    #[arg(long)]
    review: bool,
    /// Open an empty window and nothing else, for the benchmark to compare with
    #[arg(long, hide = true)]
    blank: bool,
}

#[tauri::command]
async fn call(app: State<'_, Arc<App>>, name: String, input: Value) -> Result<Value> {
    let app = Arc::clone(&app);
    let work = move || api::dispatch(&app, &name, input);
    tauri::async_runtime::spawn_blocking(work).await.map_err(Error::unavailable)?
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    desktop::prepare_webview();
    vouchsafe_files::follow_rule_files();
    let Flags { home, listen, no_discovery, background, review, blank } = Flags::parse();
    let mut context = tauri::generate_context!();
    if blank {
        let window = &mut context.config_mut().app.windows[0];
        (window.create, window.url) = (true, WebviewUrl::App("blank.html".into()));
        return Ok(tauri::Builder::default().run(context)?);
    }

    let network = Network { listen, discovery: !no_discovery };
    let home = vouchsafe_core::vault::choose_home(home)?;
    // A vault that is in use moves at a later start. Only a bridge asks for Review.
    let moved = (!review).then(|| vouchsafe_core::vault::relocate_home(&home).ok()?).flatten();
    let app = Arc::new(App::new(moved.unwrap_or(home), network));
    vouchsafe_core::log::start(app.home.clone(), "app");
    // A vault that cannot be opened still gets a window, which says why.
    let claim = app.service().and_then(|service| match background {
        true => service.claim_window(),
        false => service.claim_or_raise_window(),
    });
    if matches!(claim, Ok(None)) {
        return Ok(());
    }

    let mut host = None;
    let built = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Arc::clone(&app))
        .invoke_handler(tauri::generate_handler![call])
        .build(context)?;
    built.run(move |handle, event| match event {
        RunEvent::Ready => {
            host = Some(start(handle, &app, background));
            if review {
                app.window.show(Destination::Review { memory_id: None });
            }
        }
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. }
            if !app.window.may_close() =>
        {
            api.prevent_close();
        }
        RunEvent::WindowEvent { event: WindowEvent::Destroyed, .. } => app.cancel_invitation(),
        // Without a code, it is only that the last window has closed.
        RunEvent::ExitRequested { code: None, api, .. } if desktop::has_tray() => {
            api.prevent_exit()
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => app.window.show(Destination::Stay),
        RunEvent::Exit => {
            app.cancel_invitation();
            host.take().into_iter().for_each(Host::stop);
        }
        _ => {}
    });
    Ok(())
}

fn start(handle: &AppHandle, app: &Arc<App>, background: bool) -> Host {
    app.window.attach(handle.clone());
    if background {
        let app = Arc::clone(app);
        std::thread::spawn(move || stay_within_reach(&app));
    } else {
        app.window.show(Destination::Stay);
    }
    let (changed, changes) = std::sync::mpsc::sync_channel(1);
    let (handle, shared) = (handle.clone(), Arc::clone(app));
    let delay = if background { Duration::ZERO } else { WINDOW_FIRST };
    std::thread::spawn(move || tray::keep(&handle, &shared, delay, &changes));
    let home = app.home.clone();
    std::thread::spawn(move || vouchsafe_clients::refresh_bridge_copy(&home));
    let (shared, quitting) = (Arc::clone(app), Arc::clone(app));
    let show = move |destination| {
        match destination {
            Some(destination) => shared.window.show(destination),
            None => shared.window.refresh(),
        }
        changed.try_send(()).ok();
    };
    Host::start(app.home.clone(), app.network, show, move || quitting.window.quit())
}

fn stay_within_reach(app: &App) {
    for _ in 0..SECONDS_FOR_A_TRAY {
        if desktop::has_tray() {
            return;
        }
        std::thread::sleep(Duration::from_secs(1));
    }
    app.window.show_minimised();
}
