//! This device on the network: it answers paired devices, and keeps dialling those that are away.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use iroh::Endpoint;
use iroh::endpoint::{Connection, Incoming};
use tokio::task::JoinSet;
use vouchsafe_core::model::DeviceId;
use vouchsafe_core::{ErrorCode, Peer, Result};

use crate::SharedVault;
use crate::endpoint::{PAIR_PROTOCOL, SYNC_PROTOCOL, dial, remote_addresses};
use crate::keys::device_id;
use crate::pairing::OpenTicket;
use crate::session::Session;
use crate::shared::lock;

const MAX_KNOWN_ADDRESSES: usize = 12;
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(20);

pub(crate) struct Node {
    pub vault: SharedVault,
    pub endpoint: Endpoint,
    pub tickets: Mutex<Vec<OpenTicket>>,
    /// At most one that each side dialled, for each peer. Letting both stand needs no agreement on
    /// which to close, when the older may be dead without anyone knowing yet.
    sessions: Mutex<Vec<Arc<Session>>>,
    /// Why the last connection to a peer ended, where that was not simply the peer going away.
    faults: Mutex<BTreeMap<DeviceId, String>>,
}

impl Node {
    pub fn start(vault: SharedVault, endpoint: Endpoint) -> Arc<Self> {
        let (tickets, sessions, faults) = Default::default();
        let node = Arc::new(Self { vault, endpoint, tickets, sessions, faults });
        let until_closed = node.endpoint.closed();
        let running = Arc::clone(&node);
        tokio::spawn(until_closed.run_until(async move {
            tokio::join!(running.accept_all(), running.dial_all());
        }));
        node
    }

    pub fn id(&self) -> DeviceId {
        device_id(self.endpoint.secret_key())
    }

    /// Adds what only the running service knows.
    pub fn describe(&self, peer: &mut Peer) {
        let progress: Vec<_> =
            self.sessions_with(peer.device_id).iter().map(|s| s.progress()).collect();
        peer.connected = progress.iter().any(|progress| progress.is_greeted);
        peer.problem = match progress.iter().map(|progress| progress.refused).max() {
            Some(refused @ 1..) => Some(format!("{refused} damaged documents were refused.")),
            _ if peer.connected => None,
            _ => lock(&self.faults).get(&peer.device_id).cloned(),
        };
    }

    /// Returns whether a full round with `peer` finished.
    pub async fn sync_with(self: Arc<Self>, peer: DeviceId) -> bool {
        let mut rounds = JoinSet::new();
        for session in self.sessions_with(peer) {
            rounds.spawn(async move { session.full_round().await });
        }
        while let Some(finished) = rounds.join_next().await {
            if finished.unwrap_or(false) {
                return true;
            }
        }
        match self.connect(peer).await {
            Some(session) => session.full_round().await,
            None => false,
        }
    }

    pub async fn learn_addresses(&self, peer: DeviceId, fresh: Vec<SocketAddr>) -> Result<()> {
        let known = self.addresses_of(peer).await?;
        let mut addresses = Vec::new();
        for address in fresh.iter().chain(&known) {
            if !addresses.contains(address) && addresses.len() < MAX_KNOWN_ADDRESSES {
                addresses.push(*address);
            }
        }
        if addresses == known {
            return Ok(());
        }
        self.vault.with(move |vault| vault.replica().keep(&addresses_key(peer), &addresses)).await
    }

    async fn addresses_of(&self, peer: DeviceId) -> Result<Vec<SocketAddr>> {
        let known =
            self.vault.with(move |vault| vault.replica().recall(&addresses_key(peer))).await?;
        Ok(known.unwrap_or_default())
    }

    fn sessions_with(&self, peer: DeviceId) -> Vec<Arc<Session>> {
        lock(&self.sessions).iter().filter(|session| session.peer == peer).cloned().collect()
    }

    async fn accept_all(self: &Arc<Self>) {
        while let Some(incoming) = self.endpoint.accept().await {
            tokio::spawn(Arc::clone(self).accept(incoming));
        }
    }

    async fn accept(self: Arc<Self>, incoming: Incoming) {
        let Ok(connection) = incoming.await else { return };
        if connection.alpn() == PAIR_PROTOCOL {
            self.answer_knock(connection).await;
        } else {
            self.begin(connection, false).await;
        }
    }

    /// Keeps one dialling task for each paired device.
    async fn dial_all(self: &Arc<Self>) {
        let (mut tasks, mut diallers) = (JoinSet::new(), BTreeMap::new());
        let mut changes = self.vault.changes();
        // A device that is admitted while this one runs is about to dial in itself.
        let mut head_start = Duration::ZERO;
        loop {
            if let Ok(members) = self.vault.with(|vault| vault.replica().membership()).await {
                for (peer, dialler) in
                    diallers.extract_if(.., |id, _| !members.peers.contains_key(id))
                {
                    tokio::task::AbortHandle::abort(&dialler);
                    self.sessions_with(peer).iter().for_each(|session| close(&session.connection));
                }
                for peer in members.peers.into_keys() {
                    let stay = || tasks.spawn(Arc::clone(self).stay_connected(peer, head_start));
                    diallers.entry(peer).or_insert_with(stay);
                }
            }
            head_start = SHORTEST_PAUSE;
            tokio::time::sleep(SHORTEST_PAUSE / 4).await;
            changes.changed().await.ok();
        }
    }

    async fn stay_connected(self: Arc<Self>, peer: DeviceId, mut pause: Duration) {
        loop {
            tokio::time::sleep(pause).await;
            let session = match self.sessions_with(peer).pop() {
                Some(session) => Some(session),
                None => self.connect(peer).await,
            };
            if let Some(session) = &session {
                session.connection.closed().await;
            }
            let went_well = session.is_some_and(|session| session.progress().is_greeted)
                && !lock(&self.faults).contains_key(&peer);
            pause = if went_well {
                SHORTEST_PAUSE
            } else {
                (pause * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
            };
        }
    }

    async fn connect(self: &Arc<Self>, peer: DeviceId) -> Option<Arc<Session>> {
        let addresses = self.addresses_of(peer).await.ok()?;
        self.begin(dial(&self.endpoint, peer, &addresses, SYNC_PROTOCOL).await?, true).await
    }

    async fn begin(
        self: &Arc<Self>,
        connection: Connection,
        was_dialled: bool,
    ) -> Option<Arc<Session>> {
        // A stranger's connection is dropped here, which closes it.
        let session = Arc::new(Session::new(&self.vault, connection, was_dialled).await.ok()?);
        {
            let is_older =
                |old: &mut Arc<Session>| (old.peer, old.was_dialled) == (session.peer, was_dialled);
            let mut sessions = lock(&self.sessions);
            sessions.extract_if(.., is_older).for_each(|old| close(&old.connection));
            sessions.push(Arc::clone(&session));
        }
        tokio::spawn(Arc::clone(self).attend(Arc::clone(&session)));
        Some(session)
    }

    async fn attend(self: Arc<Self>, session: Arc<Session>) {
        let outcome =
            match self.learn_addresses(session.peer, remote_addresses(&session.connection)).await {
                Ok(()) => session.run().await,
                failed => failed,
            };
        let went_away = session.connection.close_reason().is_some();
        match outcome {
            Err(error) if !went_away || error.error_code != ErrorCode::SyncFailed => {
                lock(&self.faults).insert(session.peer, error.message);
            }
            _ => drop(lock(&self.faults).remove(&session.peer)),
        }
        close(&session.connection);
        lock(&self.sessions).retain(|other| !Arc::ptr_eq(other, &session));
        self.vault.signal_change();
    }
}

fn close(connection: &Connection) {
    connection.close(0_u8.into(), b"");
}

fn addresses_key(peer: DeviceId) -> String {
    format!("addresses/{peer}")
}
