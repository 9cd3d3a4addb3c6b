//! The two commands that keep running: the bridge and the service.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, Result, log};
use vouchsafe_ipc::Client;
use vouchsafe_mcp::Options;
use vouchsafe_service::{Network, Service};

use crate::args::{BridgeOptions, ServeOptions};
use crate::output::Output;
use crate::packaged;

const START_PATIENCE: Duration = Duration::from_secs(60);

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
        hosts: vouchsafe_clients::agents_around_bridge,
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
    let network = Network { listen: options.listen, discovery: !options.no_discovery };
    if options.stop {
        crate::presence().may_open(home)?;
        let (mut vault, service) = Client::open_vault(home)?;
        let was_running = Service::stop(&service, vault.owner(crate::presence())?.home())?;
        let text = if was_running { "Stopped." } else { "It was not running." };
        return Output::new(&serde_json::json!({"running": false}), |_| text.into());
    }
    let service = Service::claim(home)?;
    if options.detach {
        drop(service);
        detach(&vouchsafe_clients::bridge_path(home)?, home, &network.flags())?;
        let text = "The service runs. Stop it with `vouchsafe serve --stop`.";
        return Output::new(&serde_json::json!({"running": true}), |_| text.into());
    }
    eprintln!("Serving the vault in {}. Stop with Ctrl+C.", home.display());
    service.run(network, stopped())?;
    Output::new(&serde_json::json!({"running": false}), |_| "Stopped.".into())
}

/// Starts `command` as a service that outlasts this terminal, and waits until it answers.
pub fn detach(command: &Path, home: &Path, flags: &[String]) -> Result<()> {
    let (vault, service) = Client::open_vault(home)?;
    let mut command = Command::new(command);
    command.arg("--home").arg(vault.home()).arg("serve").args(flags);
    // It must not hold on to the working folder, which may be on a disk that is to be ejected.
    command.current_dir(vault.home());
    vouchsafe_platform::apart(&mut command);
    let (mut child, since) = (command.spawn().map_err(Error::unavailable)?, Instant::now());
    while !service.is_running() {
        if since.elapsed() > START_PATIENCE || !matches!(child.try_wait(), Ok(None)) {
            return Err(ServiceRefusal::NoAnswer.into());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(())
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
