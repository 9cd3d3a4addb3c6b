//! The Vouchsafe window. It only forwards to the core and the service.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod api;
mod app;
#[cfg(test)]
mod bindings;
mod host;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use app::App;
use clap::Parser;
use host::Host;
use serde_json::Value;
use tauri::{Emitter, RunEvent, State};
use vouchsafe_core::{Error, Result};
use vouchsafe_service::Network;

/// Tells the interface to load again what it shows.
const CHANGED: &str = "changed";

/// The Vouchsafe window.
#[derive(Parser)]
#[command(name = "vouchsafe-desktop", version)]
struct Flags {
    /// The vault's folder [default: VOUCHSAFE_HOME, or `vouchsafe` in the platform's data folder]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// Where to listen once pairing starts [default: every interface]
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// Send nothing but to paired laptops' known addresses
    #[arg(long)]
    no_discovery: bool,
}

#[tauri::command]
async fn call(app: State<'_, Arc<App>>, name: String, input: Value) -> Result<Value> {
    let app = Arc::clone(&app);
    let work = move || api::dispatch(&app, &name, input);
    tauri::async_runtime::spawn_blocking(work).await.map_err(Error::unavailable)?
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let Flags { home, listen, no_discovery } = Flags::parse();
    let home = vouchsafe_core::choose_home(home)?;
    let window = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Arc::new(App::new(home.clone())))
        .invoke_handler(tauri::generate_handler![call])
        .build(tauri::generate_context!())?;

    let handle = window.handle().clone();
    let network = Network { listen, discovery: !no_discovery };
    let mut host = Some(Host::start(home, network, move || drop(handle.emit(CHANGED, ()))));
    window.run(move |_, event| {
        if let Some(host) = host.take_if(|_| matches!(event, RunEvent::Exit)) {
            host.stop();
        }
    });
    Ok(())
}
