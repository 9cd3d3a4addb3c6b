//! Answers the app, the CLI and bridges.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::traits::tokio::Listener as _;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use vouchsafe_core::{ErrorCode, Result};
use vouchsafe_ipc::{Invitation, Paired, Problem, ProblemKind, Request, ServiceStatus};
use vouchsafe_sync::{SharedVault, Syncer, TICKET_LIFE};

use crate::announcer::Announcer;

const MAX_REQUEST_BYTES: u64 = 64 << 10;
/// A burst of writes makes a window reload this often at most.
const WATCH_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Desk {
    pub vault: SharedVault,
    pub syncer: Syncer,
    pub announcer: Announcer,
}

impl Desk {
    pub async fn serve(self: &Arc<Self>, listener: Listener) {
        loop {
            match listener.accept().await {
                Ok(stream) => drop(tokio::spawn(Arc::clone(self).answer(stream))),
                // Out of file handles, most likely, which passes.
                Err(_) => tokio::time::sleep(WATCH_PAUSE).await,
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
            Ok(Request::Watch) => return self.watch(stream).await,
            Ok(Request::Status) => serde_json::to_string(&self.status().await),
            Ok(Request::Invite) => serde_json::to_string(&self.invite().await),
            Ok(Request::Join { ticket }) => serde_json::to_string(&self.join(&ticket).await),
            Ok(Request::SyncNow) => serde_json::to_string(&self.sync_now().await),
            Err(_) => serde_json::to_string(&Result::<()>::Err(ErrorCode::InvalidEnvelope.because(
                "The running service does not know this request. Restart the app to upgrade it.",
            ))),
        };
        stream.write_all((answer? + "\n").as_bytes()).await
    }

    async fn watch(&self, mut stream: Stream) -> io::Result<()> {
        let mut changes = self.vault.changes();
        loop {
            stream.write_all(b"\n").await?;
            tokio::time::sleep(WATCH_PAUSE).await;
            changes.changed().await.map_err(io::Error::other)?;
        }
    }

    async fn status(&self) -> Result<ServiceStatus> {
        let problems = [
            (ProblemKind::Sync, self.syncer.problem()),
            (ProblemKind::Notifications, self.announcer.problem()),
        ];
        let problem = |(kind, message): (_, Option<_>)| Some(Problem { kind, message: message? });
        Ok(ServiceStatus {
            running: true,
            listening: self.syncer.listening().iter().map(ToString::to_string).collect(),
            devices: self.syncer.peers().await?,
            problems: problems.into_iter().filter_map(problem).collect(),
        })
    }

    async fn invite(&self) -> Result<Invitation> {
        let ticket = self.syncer.invite().await?;
        Ok(Invitation { ticket, valid_for_seconds: TICKET_LIFE.as_secs() as u32 })
    }

    async fn join(&self, ticket: &str) -> Result<Paired> {
        let (device_id, name) = self.syncer.join(ticket).await?;
        Ok(Paired { device_id, name })
    }

    async fn sync_now(&self) -> Result<ServiceStatus> {
        self.syncer.sync_now().await?;
        self.status().await
    }
}
