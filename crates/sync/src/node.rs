//! This device on the network: it answers paired devices, and keeps dialling those that are away.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use iroh::endpoint::{Connection, ConnectionError, Incoming};
use iroh::{Endpoint, RelayUrl, TransportAddr, Watcher};
use tokio::sync::Notify;
use tokio::task::{AbortHandle, JoinSet};
use vouchsafe_core::crdt::{DeviceId, Relay};
use vouchsafe_core::refusal::{Reason, SyncRefusal};
use vouchsafe_core::replica::Peer;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::lock;

use crate::code::OpenCode;
use crate::endpoint::{
    self, CODE_PROTOCOL, PAIR_PROTOCOL, SYNC_PROTOCOL, remote_addresses, remote_device,
};
use crate::identity::Identity;
use crate::meeting::Asked;
use crate::pairing::OpenTicket;
use crate::session::{Role, Session, Streams, is_of_versions};
use crate::unauthenticated::Unauthenticated;
use crate::{Network, SharedVault};

const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
const TIME_FOR_A_FAREWELL: Duration = Duration::from_secs(3);
const TRIES_AT_A_ROUND: usize = 4;
/// For a session that has ended to leave the list, and the one that it gave way to to join it.
const TIME_TO_SETTLE: Duration = Duration::from_millis(200);
/// Closes a connection to a removed device. The reason is the signed removal, as JSON.
const REMOVED: u8 = 1;

pub(crate) struct Node {
    pub vault: SharedVault,
    pub identity: Arc<Identity>,
    pub endpoint: Endpoint,
    pub has_discovery: bool,
    /// The owner's choice when this node started.
    pub relay: Relay,
    relay_urls: Vec<RelayUrl>,
    pub ticket: Mutex<Option<OpenTicket>>,
    pub code: Mutex<Option<OpenCode>>,
    pub asked: Mutex<Option<Asked>>,
    /// Cuts short the pause between two tries at dialling.
    pub dial_again: Notify,
    /// At most one that each side dialled, for each peer. Letting both stand needs no agreement on
    /// which to close, when the older may be dead without anyone knowing yet.
    sessions: Mutex<Vec<Arc<Session>>>,
    /// Why the last connection to a peer ended, where that was not simply the peer going away.
    problems: Mutex<BTreeMap<DeviceId, Error>>,
}

impl Node {
    pub async fn start(
        vault: SharedVault,
        identity: Arc<Identity>,
        network: Network,
    ) -> Result<Arc<Self>> {
        let relay = vault.with(|vault| vault.replica().relay()).await?;
        let relays = endpoint::relays(if network.discovery { &relay } else { &Relay::Off });
        let endpoint = endpoint::open(&vault, &identity.key, network, &relays).await?;
        let (ticket, code, asked, dial_again, sessions, problems) = Default::default();
        let node = Arc::new(Self {
            vault,
            identity,
            endpoint,
            has_discovery: network.discovery,
            relay,
            relay_urls: relays.relay_map().urls(),
            ticket,
            code,
            asked,
            dial_again,
            sessions,
            problems,
        });
        let running = Arc::clone(&node);
        tokio::spawn(node.endpoint.closed().run_until(async move {
            tokio::join!(running.accept_all(), running.dial_all(), running.watch_relay());
        }));
        Ok(node)
    }

    pub fn id(&self) -> DeviceId {
        self.identity.id()
    }

    /// Why the relay that the owner chose is not helping.
    pub fn relay_problem(&self) -> Option<SyncRefusal> {
        let is_reached =
            || self.endpoint.home_relay_status().get().iter().any(|r| r.is_connected());
        match self.relay {
            Relay::Off => None,
            _ if !self.has_discovery => Some(SyncRefusal::RelayUnused),
            _ if is_reached() => None,
            _ => Some(SyncRefusal::RelayUnreached),
        }
    }

    /// Adds what only the running service knows.
    pub async fn describe(&self, peer: &mut Peer) {
        let sessions = self.sessions_with(peer.device_id);
        let alive = n0_future::join_all(sessions.iter().map(|session| session.answers())).await;
        let progress: Vec<_> = sessions
            .iter()
            .zip(alive)
            .filter(|(_, alive)| *alive)
            .map(|(s, _)| s.progress())
            .collect();
        peer.connected = !progress.is_empty();
        peer.seems_replaced &= !peer.connected;
        peer.up_to_date =
            peer.connected && peer.waiting == 0 && progress.iter().all(|p| p.is_in_step);
        peer.problem = match progress.iter().map(|progress| progress.refused).max() {
            None => lock(&self.problems).get(&peer.device_id).cloned().or(peer.problem.take()),
            Some(0) => None,
            Some(count) => Some(SyncRefusal::DocumentsRefused { count }.into()),
        };
    }

    /// Returns whether a full round with `peer` finished.
    pub async fn sync_with(self: Arc<Self>, peer: DeviceId) -> bool {
        // A connection may turn out to be dead, or give way to one that was dialled at the same time.
        for _ in 0..TRIES_AT_A_ROUND {
            let sessions = self.sessions_with(peer);
            let mut rounds = JoinSet::new();
            if sessions.is_empty() {
                match self.connect(peer).await {
                    Some(session) => drop(rounds.spawn(async move { session.finishes(1).await })),
                    None => {
                        tokio::time::sleep(TIME_TO_SETTLE).await;
                        if self.sessions_with(peer).is_empty() {
                            return false;
                        }
                    }
                }
            }
            rounds.extend(
                sessions.into_iter().map(|session| async move { session.full_round().await }),
            );
            while let Some(finished) = rounds.join_next().await {
                if finished.unwrap_or(false) {
                    return true;
                }
            }
            tokio::time::sleep(TIME_TO_SETTLE).await;
        }
        false
    }

    /// Tries the addresses and the relays at once. A peer's home relay is not known, so each is tried.
    pub async fn dial(
        &self,
        peer: DeviceId,
        addresses: &[SocketAddr],
        protocol: &[u8],
    ) -> Option<Connection> {
        let direct = addresses.iter().copied().map(TransportAddr::Ip);
        let relayed = self.relay_urls.iter().cloned().map(TransportAddr::Relay);
        endpoint::dial(&self.endpoint, peer, direct.chain(relayed), protocol).await
    }

    fn sessions_with(&self, peer: DeviceId) -> Vec<Arc<Session>> {
        lock(&self.sessions).iter().filter(|session| session.peer == peer).cloned().collect()
    }

    async fn watch_relay(&self) {
        let mut status = self.endpoint.home_relay_status();
        while status.updated().await.is_ok() {
            self.vault.signal_change();
        }
    }

    async fn accept_all(self: &Arc<Self>) {
        let mut unauthenticated = Unauthenticated::default();
        while let Some(incoming) = self.endpoint.accept().await {
            unauthenticated.admit(Arc::clone(self).accept(incoming));
        }
    }

    async fn accept(self: Arc<Self>, incoming: Incoming) {
        let Ok(connection) = incoming.await else { return };
        match connection.alpn() {
            PAIR_PROTOCOL => self.answer_knock(connection).await,
            CODE_PROTOCOL => self.answer_code(connection).await,
            _ => drop(self.begin(connection, Role::Answering).await),
        }
    }

    /// Keeps one dialling task for each paired device, and hangs up on any that is removed.
    async fn dial_all(self: &Arc<Self>) {
        let (mut tasks, mut diallers) = (JoinSet::new(), BTreeMap::<_, AbortHandle>::new());
        let mut changes = self.vault.changes();
        // A device that is admitted while this one runs may be about to dial in itself.
        let mut head_start = Duration::ZERO;
        loop {
            if let Ok(members) = self.vault.with(|vault| vault.replica().membership()).await {
                let is_gone = |id: &DeviceId| !members.peers.contains_key(id);
                diallers
                    .extract_if(.., |id, _| is_gone(id))
                    .for_each(|(_, dialler)| dialler.abort());
                let sessions = lock(&self.sessions).clone();
                for session in sessions.iter().filter(|session| is_gone(&session.peer)) {
                    self.hang_up(&session.connection).await;
                }
                for peer in members.peers.keys().copied() {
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
        tokio::time::sleep(pause).await;
        loop {
            let dial_again = self.dial_again.notified();
            let session = match self.sessions_with(peer).pop() {
                Some(session) => Some(session),
                None => self.connect(peer).await,
            };
            if let Some(session) = &session {
                session.connection.closed().await;
            }
            // Each side backs off by a different time, so that they do not keep dialling at once.
            let is_patient_side = self.id() > peer;
            let went_well = session.is_some_and(|session| session.progress().is_in_step);
            pause = if went_well {
                Duration::ZERO
            } else {
                (pause * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
            };
            tokio::time::timeout(pause, dial_again).await.ok();
            tokio::time::sleep(if is_patient_side { SHORTEST_PAUSE } else { SHORTEST_PAUSE / 4 })
                .await;
        }
    }

    async fn connect(self: &Arc<Self>, peer: DeviceId) -> Option<Arc<Session>> {
        let addresses = self.addresses_of(peer).await.ok()?;
        for with_statements in [false, true] {
            let connection = self.dial(peer, &addresses, SYNC_PROTOCOL).await?;
            if let Some(session) = self.begin(connection, Role::Dialling { with_statements }).await
            {
                return Some(session);
            }
        }
        None
    }

    async fn begin(self: &Arc<Self>, connection: Connection, role: Role) -> Option<Arc<Session>> {
        let (session, streams) = match Session::greet(&self.vault, connection.clone(), role).await {
            Ok((session, streams)) => (Arc::new(session), streams),
            Err(error) if is_of_versions(&error) => {
                self.wind_up(&connection, Some(error)).await;
                self.vault.signal_change();
                return None;
            }
            Err(error) => {
                await_farewell(&connection, &error).await;
                let is_refusal = matches!(
                    connection.close_reason(),
                    Some(ConnectionError::ApplicationClosed(_))
                );
                let problem = if is_refusal { SyncRefusal::UnknownToPeer.into() } else { error };
                self.wind_up(
                    &connection,
                    (role == Role::Dialling { with_statements: true }).then_some(problem),
                )
                .await;
                return None;
            }
        };
        {
            let is_older = |old: &mut Arc<Session>| {
                (old.peer, old.was_dialled) == (session.peer, session.was_dialled)
            };
            let mut sessions = lock(&self.sessions);
            sessions
                .extract_if(.., is_older)
                .for_each(|old| old.connection.close(0_u8.into(), b""));
            sessions.push(Arc::clone(&session));
        }
        lock(&self.problems).remove(&session.peer);
        self.vault.signal_change();
        tokio::spawn(Arc::clone(self).attend(Arc::clone(&session), streams));
        Some(session)
    }

    async fn attend(self: Arc<Self>, session: Arc<Session>, streams: Streams) {
        let run = async {
            self.learn_addresses(session.peer, remote_addresses(&session.connection)).await?;
            let learn = |book| drop(tokio::spawn(Arc::clone(&self).hear_of_addresses(book)));
            session.run(streams, self.address_book().await?, learn).await
        };
        let outcome = run.await;
        if let Err(error) = &outcome {
            await_farewell(&session.connection, error).await;
        }
        let went_away = session.connection.close_reason().is_some();
        let problem = outcome.err().filter(|_| !went_away);
        lock(&self.sessions).retain(|other| !Arc::ptr_eq(other, &session));
        self.wind_up(&session.connection, problem).await;
        self.vault.signal_change();
    }

    /// Ends a connection, taking note if the other side ended it because this device is removed.
    async fn wind_up(&self, connection: &Connection, problem: Option<Error>) {
        let peer = remote_device(connection);
        if let Some(ConnectionError::ApplicationClosed(close)) = connection.close_reason()
            && close.error_code == REMOVED.into()
            && let Ok(removal) = serde_json::from_slice(&close.reason)
        {
            self.vault
                .with(move |vault| vault.replica().consider(&[(peer, vec![removal])]))
                .await
                .ok();
        }
        if problem.is_some() {
            vouchsafe_core::log::note("Sync with a paired laptop failed");
        }
        lock(&self.problems).extend(problem.map(|problem| (peer, problem)));
        self.hang_up(connection).await;
    }

    /// A removed device is shown its removal, so that it can say why it no longer syncs.
    async fn hang_up(&self, connection: &Connection) {
        let peer = remote_device(connection);
        let removal = self
            .vault
            .with(move |vault| Ok(vault.replica().membership()?.removed.get(&peer).cloned()));
        match removal
            .await
            .ok()
            .flatten()
            .and_then(|removal| serde_json::to_vec(&removal.statement).ok())
        {
            Some(removal) => connection.close(REMOVED.into(), &removal),
            None => connection.close(0_u8.into(), b""),
        }
    }
}

/// The other side's streams end a moment before it says why. To hang up first would lose that, and
/// a removed laptop would never learn of its removal.
async fn await_farewell(connection: &Connection, error: &Error) {
    if matches!(*error.why, Reason::Sync(SyncRefusal::BrokeOff { .. })) {
        tokio::time::timeout(TIME_FOR_A_FAREWELL, connection.closed()).await.ok();
    }
}
