//! Answers the app, the CLI and bridges.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::traits::tokio::Listener as _;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::Notify;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::{Result, Vault, log};
use vouchsafe_ipc::{
    FolderChoice, FolderInUse, Invitation, MAX_REQUEST_BYTES, Problem, ProblemKind, Request,
    ServiceStatus, Unpaired, encode_similarities,
};
use vouchsafe_sync::{Network, Offer, Opening, Removed, SharedVault, Syncer, TICKET_LIFE};

use crate::announcer::Announcer;
use crate::meaning::Meaning;
use crate::sources::Sources;
use crate::window::WindowRequests;

/// A burst of writes makes a window reload this often at most.
const WATCH_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct RequestHandler {
    pub vault: SharedVault,
    pub syncer: Syncer,
    pub announcer: Announcer,
    pub meaning: Meaning,
    pub sources: Sources,
    pub asked_to_stop: Notify,
    window: WindowRequests,
    is_service: bool,
}

impl RequestHandler {
    /// Without `network`, it only stands in for the service for one request.
    pub fn new(vault: Vault, network: Option<Network>) -> Self {
        let meaning = Meaning::new(vault.home().into());
        let vault = SharedVault::new(vault);
        let window = WindowRequests::new(vault.clone(), network);
        let (syncer, announcer) =
            (Syncer::new(vault.clone(), network), Announcer::new(vault.clone(), window.clone()));
        Self {
            vault,
            syncer,
            announcer,
            meaning,
            sources: Sources::default(),
            asked_to_stop: Notify::new(),
            window,
            is_service: network.is_some(),
        }
    }

    pub async fn serve(self: &Arc<Self>, listener: Listener) {
        loop {
            match listener.accept().await {
                Ok(stream) => drop(tokio::spawn(Arc::clone(self).answer(stream))),
                // Out of file handles, most likely, which passes.
                Err(_) => {
                    log::note("The service could not accept a connection");
                    tokio::time::sleep(WATCH_PAUSE).await;
                }
            }
        }
    }

    async fn answer(self: Arc<Self>, mut stream: Stream) -> io::Result<()> {
        let mut line = String::new();
        BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).read_line(&mut line).await?;
        let answer = match serde_json::from_str(&line) {
            Ok(Request::Changed) => {
                self.vault.signal_change();
                return Ok(());
            }
            Ok(Request::WakeModel) => {
                self.meaning.wake();
                return Ok(());
            }
            Ok(Request::Similarities { query }) => {
                let answer = move || encode_similarities(self.meaning.similarities(&query));
                return stream.write_all(&tokio::task::spawn_blocking(answer).await??).await;
            }
            Ok(Request::Watch) => return self.watch(stream).await,
            request => self.reply(request.ok()).await?,
        };
        stream.write_all((answer + "\n").as_bytes()).await
    }

    /// The answer to a request, as JSON.
    pub async fn reply(&self, request: Option<Request>) -> serde_json::Result<String> {
        use serde_json::to_string as json;
        let unpaired = |Removed { peer, revoked_phrase, missed_folder }| Unpaired {
            device_id: peer.device_id,
            name: peer.name,
            revoked_phrase,
            missed_folder,
        };
        match request {
            Some(Request::Stop) => {
                self.asked_to_stop.notify_one();
                json(&Result::Ok(()))
            }
            Some(Request::Status) => json(&self.status().await),
            Some(Request::RaiseWindow) => json(&Result::Ok(self.window.raise().await)),
            Some(Request::OpenReview) => json(
                &self.window.open(vouchsafe_ipc::Destination::Review { memory_id: None }).await,
            ),
            Some(Request::Invite { asks_owner }) => json(&self.invite(asks_owner).await),
            Some(Request::CancelInvitation { ticket }) => {
                json(&self.syncer.cancel_invitation(ticket.as_deref()))
            }
            Some(Request::IsCodeCancelled) => json(&Result::Ok(self.syncer.is_code_cancelled())),
            Some(Request::Join { ticket }) => json(&self.syncer.join(&ticket).await),
            Some(Request::Knock { ticket }) => json(&self.syncer.knock(&ticket).await),
            Some(Request::Meeting) => json(&self.syncer.meeting()),
            Some(Request::AnswerPairing { sharing }) => json(&self.syncer.answer(sharing).await),
            Some(Request::DeclinePairing) => json(&Result::Ok(self.syncer.decline())),
            Some(Request::SyncNow) => json(&self.sync_now().await),
            Some(Request::RemoveDevice { device }) => {
                json(&self.syncer.remove(device).await.map(unpaired))
            }
            Some(Request::ResetDevice) => json(&self.syncer.reset().await),
            Some(Request::UseFolder { folder }) => json(&self.use_folder(folder).await),
            Some(Request::ModelState) => json(&Result::Ok(self.meaning.state())),
            Some(
                Request::Changed
                | Request::Watch
                | Request::WakeModel
                | Request::Similarities { .. },
            )
            | None => json(&Result::<()>::Err(ServiceRefusal::UnknownRequest.into())),
        }
    }

    async fn watch(&self, mut stream: Stream) -> io::Result<()> {
        let mut changes = self.vault.changes();
        loop {
            let wanted = self.window.wanted();
            let line = wanted.map_or(Ok(String::new()), |wanted| serde_json::to_string(&wanted))?;
            // It fails if this app has quit, and the request then waits for the next.
            stream.write_all((line + "\n").as_bytes()).await?;
            self.window.mark_told(wanted);
            tokio::time::sleep(WATCH_PAUSE).await;
            changes.changed().await.map_err(io::Error::other)?;
        }
    }

    async fn status(&self) -> Result<ServiceStatus> {
        let problems = [
            (ProblemKind::Sync, self.syncer.problem()),
            (ProblemKind::Notifications, self.announcer.problem()),
            (ProblemKind::Watching, self.sources.problem()),
        ];
        let problem = |(kind, message): (_, Option<_>)| Some(Problem { kind, message: message? });
        Ok(ServiceStatus {
            running: self.is_service,
            listening: self.syncer.listening().iter().map(ToString::to_string).collect(),
            sync: self.syncer.state().await?,
            problems: problems.into_iter().filter_map(problem).collect(),
        })
    }

    async fn invite(&self, asks_owner: bool) -> Result<Invitation> {
        let Offer { ticket, code } = self.syncer.invite(asks_owner).await?;
        Ok(Invitation { ticket, code, valid_for_seconds: TICKET_LIFE.as_secs() as u32 })
    }

    async fn use_folder(&self, choice: FolderChoice) -> Result<FolderInUse> {
        let opening = match choice.recovery_phrase {
            Some(phrase) => Opening::Recover { phrase },
            None if choice.new_phrase == Some(true) => Opening::NewPhrase,
            None => Opening::Plain,
        };
        let recovery_phrase = self.syncer.use_folder(choice.path, opening).await?;
        Ok(FolderInUse { recovery_phrase, status: self.status().await? })
    }

    async fn sync_now(&self) -> Result<ServiceStatus> {
        self.syncer.sync_now().await?;
        self.status().await
    }
}

#[cfg(test)]
mod tests {
    use interprocess::local_socket::ListenerOptions;
    use tempfile::TempDir;
    use tokio::runtime::Runtime;
    use vouchsafe_core::ErrorCode;
    use vouchsafe_core::owner::Presence;
    use vouchsafe_core::owner::device::Setup;
    use vouchsafe_core::replica::Keystore;
    use vouchsafe_ipc::{Address, Client, Destination};

    use super::*;

    /// A vault whose requests are answered over its real socket. It pairs on loopback alone.
    struct Served {
        client: Client,
        handler: Arc<RequestHandler>,
        runtime: Runtime,
        _home: TempDir,
    }

    impl Served {
        fn new() -> Self {
            let (home, runtime) = (TempDir::new().unwrap(), Runtime::new().unwrap());
            let setup = Setup { keystore: Some(Keystore::File), ..Setup::default() };
            let (vault, _) = Vault::init(home.path(), Presence::Terminal, &setup).unwrap();
            let (client, name) = (Client::of(&vault), Address::of(vault.home()).name().unwrap());
            let listener =
                runtime.block_on(async { ListenerOptions::new().name(name).create_tokio() });
            let network = Network { listen: "127.0.0.1:0".parse().ok(), discovery: false };
            let handler = Arc::new(RequestHandler::new(vault, Some(network)));
            let serving = Arc::clone(&handler);
            runtime.spawn(async move { serving.serve(listener.unwrap()).await });
            Self { client, handler, runtime, _home: home }
        }

        fn newcomers(&self) -> usize {
            let peers = self.handler.vault.with(|vault| {
                let peers = vault.background().newcomers()?;
                vault.background().mark_newcomers_announced(&peers).map(|()| peers)
            });
            self.runtime.block_on(peers).unwrap().len()
        }
    }

    #[test]
    fn only_the_latest_invitation_works_and_its_use_is_news_once() {
        let (host, guest) = (Served::new(), Served::new());
        let invite = || host.client.invite(false).unwrap().ticket;
        let is_refused =
            |ticket| guest.client.join(ticket).unwrap_err().error_code == ErrorCode::PairingFailed;
        let cancelled = invite();
        assert_eq!(host.client.cancel_invitation(None), Ok(true));
        assert!(is_refused(&cancelled));

        let (earlier, latest) = (invite(), invite());
        assert!(is_refused(&earlier));
        assert_eq!(host.client.cancel_invitation(Some(earlier.clone())), Ok(false));
        assert_eq!(host.newcomers(), 0);
        guest.client.join(&latest).unwrap();
        assert_eq!([host.newcomers(), host.newcomers()], [1, 0]);
    }

    #[test]
    fn the_entry_that_a_reset_leaves_is_pointed_out_on_both_laptops() {
        let (host, guest) = (Served::new(), Served::new());
        let pair = || guest.client.join(&host.client.invite(false).unwrap().ticket).unwrap();
        pair();
        let old = host.client.own_status().unwrap().sync.devices.remove(0);
        assert!(old.paired_at.is_some() && !old.seems_replaced);
        guest.client.reset_device().unwrap();
        pair();
        for laptop in [&host, &guest] {
            let mut peers = laptop.client.own_status().unwrap().sync.devices;
            peers.retain(|peer| peer.seems_replaced);
            assert_eq!(Vec::from_iter(peers.iter().map(|peer| peer.device_id)), [old.device_id]);
        }
    }

    #[test]
    fn a_request_for_the_window_waits_for_an_app_and_reaches_it_once() {
        let served = Served::new();
        let _app_runs = served.client.claim_window().unwrap();
        let review = Destination::Review { memory_id: None };
        served.runtime.block_on(served.handler.window.open(review)).unwrap();

        let (app, (told, heard)) = (served.client.clone(), std::sync::mpsc::channel());
        std::thread::spawn(move || app.watch(|destination| told.send(destination).unwrap_or(())));
        assert_eq!(heard.recv(), Ok(Some(review)));
        served.handler.vault.signal_change();
        assert_eq!(heard.recv(), Ok(None));
        assert!(served.client.claim_or_raise_window().unwrap().is_none());
        assert_eq!(heard.iter().flatten().next(), Some(Destination::Stay));
    }
}
