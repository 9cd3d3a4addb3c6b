//! The two commands that keep running: the bridge and the service.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use vouchsafe_core::{Result, log};
use vouchsafe_ipc::Client;
use vouchsafe_mcp::Options;
use vouchsafe_service::{Network, Service};

use crate::args::{BridgeOptions, ServeOptions};
use crate::output::Output;
use crate::packaged;

pub fn bridge(
    home: impl Fn() -> Result<PathBuf> + Clone + Send + 'static,
    flags: BridgeOptions,
) -> ExitCode {
    // Clients pass an empty value, or their variable unexpanded, when no folder is open.
    let given = |flag: Option<String>| {
        flag.filter(|text| !text.trim().is_empty() && !text.starts_with("${"))
    };
    let stands_aside =
        flags.unless_connected && flags.agent_id.as_deref().is_some_and(packaged::has_bridge);
    if !stands_aside {
        crate::upkeep::look_every_hour(home.clone());
    }
    let options = Options {
        open_vault: Box::new(move || {
            let mut vault = Client::open_vault_for_agent(&home()?)
                .inspect_err(|error| log::fault("The vault cannot be opened", error))?;
            crate::upkeep::tie_imported_facts(&mut vault);
            crate::upkeep::start_for_kept_files(&mut vault);
            Ok(vault)
        }),
        after_call: crate::upkeep::start_if_stale,
        open_review: Client::open_review,
        agent: given(flags.agent_id).or(given(flags.host_id)),
        project: given(flags.project_id),
        workflow: given(flags.workflow_id),
        ceiling: flags.write_profile,
        stands_aside,
    };
    match vouchsafe_mcp::serve_stdio(options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::note("The client did not speak MCP, or its connection broke");
            eprintln!("Error: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn serve(home: &Path, options: &ServeOptions) -> Result<Output> {
    let service = Service::claim(home)?;
    eprintln!("Serving the vault in {}. Stop with Ctrl+C.", home.display());
    service.run(Network { listen: options.listen, discovery: !options.no_discovery }, stopped())?;
    Output::new(&serde_json::json!({"running": false}), |_| "Stopped.".into())
}

async fn stopped() {
    #[cfg(unix)]
    if let Ok(mut terminate) =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
    {
        tokio::select! {
            _ = terminate.recv() => return,
            _ = tokio::signal::ctrl_c() => return,
        }
    }
    tokio::signal::ctrl_c().await.ok();
}
