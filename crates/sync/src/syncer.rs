//! Sync as the service uses it. Nothing listens on the network until the owner starts to pair.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Mutex as Turn;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use vouchsafe_core::refusal::{SyncRefusal, VaultRefusal};
use vouchsafe_core::replica::{Meeting, Sharing, SyncState};
use vouchsafe_core::{Error, ErrorCode, Result, log};
use vouchsafe_platform::lock;

use crate::code::digits_of;
use crate::folder::FolderSnapshot;
use crate::folder_sync::FolderSync;
use crate::identity::Identity;
use crate::keystore::Place;
use crate::meeting::Unanswered;
use crate::node::Node;
use crate::{Network, Offer, Opening, Removed, SharedVault, Ticket};

/// Also lets a new choice of relay reach connected devices before the connections restart.
const SETTLE: Duration = Duration::from_millis(500);
/// Changes this close together go into one file of the folder.
const GATHER_FOR_FOLDER: Duration = Duration::from_secs(2);
/// Cloud drives and network shares do not reliably say when a file arrives.
const LOOK_IN_FOLDER_EVERY: Duration = Duration::from_secs(10);

pub struct Syncer {
    vault: SharedVault,
    /// Nothing, for a one-off command that only uses the folder.
    network: Option<Network>,
    identity: Turn<Option<Arc<Identity>>>,
    node: Mutex<Option<Arc<Node>>>,
    starting: Turn<()>,
    /// How the folder and the vault stood at the last pass.
    folder: Turn<Option<FolderSnapshot>>,
    key_problem: Mutex<Option<Error>>,
    network_problem: Mutex<Option<Error>>,
}

impl Syncer {
    pub fn new(vault: SharedVault, network: Option<Network>) -> Self {
        let (identity, node, starting, folder, key_problem, network_problem) = Default::default();
        Self { vault, network, identity, node, starting, folder, key_problem, network_problem }
    }

    /// Keeps the network and the folder going, for ever.
    pub async fn run(&self) {
        tokio::join!(self.tend_network(), self.tend_folder());
    }

    /// Why sync is not running although it was asked to.
    pub fn problem(&self) -> Option<Error> {
        let relay = self.node().and_then(|node| node.relay_problem()).map(Error::from);
        let key = lock(&self.key_problem).clone();
        key.or_else(|| lock(&self.network_problem).clone()).or(relay)
    }

    pub fn listening(&self) -> Vec<SocketAddr> {
        self.node().map(|node| node.endpoint.bound_sockets()).unwrap_or_default()
    }

    pub async fn state(&self) -> Result<SyncState> {
        let mut state = self.vault.with(|vault| vault.replica().state()).await?;
        if let Some(node) = self.node() {
            n0_future::join_all(state.devices.iter_mut().map(|peer| node.describe(peer))).await;
        }
        Ok(state)
    }

    /// An invitation that works once, for [`crate::TICKET_LIFE`]. It cancels any earlier one.
    /// Unless it `asks_owner`, whoever uses it is given all that is not restricted.
    pub async fn invite(&self, asks_owner: bool) -> Result<Offer> {
        self.online().await?.invite(asks_owner).await
    }

    /// Cancels the open invitation, or only the one with `ticket`. Returns whether there was one.
    pub fn cancel_invitation(&self, ticket: Option<&str>) -> Result<bool> {
        let secret = ticket.map(str::parse::<Ticket>).transpose()?.map(|ticket| ticket.secret);
        Ok(self.node().and_then(|node| node.close_invitation(secret)).is_some())
    }

    pub fn is_code_cancelled(&self) -> bool {
        self.node().is_some_and(|node| node.is_code_cancelled())
    }

    /// Pairs with the device that made a ticket or code, gives it all that is not restricted, and
    /// syncs.
    pub async fn join(&self, invitation: &str) -> Result<Meeting> {
        self.pair(self.reach(invitation).await?, Sharing::Everything).await
    }

    /// Meets the device that made a ticket or code. The pairing then waits for [`Syncer::answer`].
    pub async fn knock(&self, invitation: &str) -> Result<Meeting> {
        let pairing = self.reach(invitation).await?;
        let meeting = pairing.meeting.clone();
        self.online().await?.ask_owner(pairing);
        Ok(meeting)
    }

    /// The device that waits for [`Syncer::answer`], if one does.
    pub fn meeting(&self) -> Result<Option<Meeting>> {
        self.node().map_or(Ok(None), |node| node.meeting())
    }

    /// Agrees to pair with the device that waits, and returns when its owner has too.
    pub async fn answer(&self, sharing: Sharing) -> Result<Meeting> {
        let node = self.node().ok_or(SyncRefusal::NobodyWaiting)?;
        self.pair(node.take_unanswered()?, sharing).await
    }

    /// Declines a pairing that is not through yet. Returns whether there was one.
    pub fn decline(&self) -> bool {
        self.node().is_some_and(|node| node.call_off())
    }

    async fn reach(&self, invitation: &str) -> Result<Unanswered> {
        let ticket = match digits_of(invitation) {
            Some(digits) => self.online().await?.redeem(&digits).await?,
            None => invitation.parse()?,
        };
        self.online().await?.knock(ticket).await
    }

    async fn pair(&self, pairing: Unanswered, sharing: Sharing) -> Result<Meeting> {
        let (node, is_inviter) = (self.online().await?, pairing.is_inviter);
        let meeting = node.agree(pairing, sharing).await?;
        if !is_inviter {
            // The pairing stands even if this first sync is cut off; it is taken up again.
            node.sync_with(meeting.device_id).await;
        }
        Ok(meeting)
    }

    /// Syncs with the folder and every device that can be reached. It fails if the folder does, or
    /// if there was nothing to sync with.
    pub async fn sync_now(&self) -> Result<()> {
        let SyncState { devices, folder, removed, .. } = self.state().await?;
        if let Some(removed) = removed {
            return Err(removed);
        }
        let mut was_reached = false;
        if !devices.is_empty() && (self.network.is_some() || folder.is_none()) {
            let node = self.online().await?;
            let rounds = devices.iter().map(|peer| Arc::clone(&node).sync_with(peer.device_id));
            was_reached = JoinSet::from_iter(rounds).join_all().await.contains(&true);
        }
        match folder {
            Some(folder) => {
                self.visit_folder(self.folder_sync().await?, folder.path.into(), true).await
            }
            None if was_reached => Ok(()),
            None if devices.is_empty() => Err(SyncRefusal::NothingToSyncWith.into()),
            None => {
                let SyncState { removed, devices, .. } = self.state().await?;
                let problem = removed.or(devices.into_iter().find_map(|peer| peer.problem));
                Err(problem.unwrap_or_else(|| SyncRefusal::NobodyReached.into()))
            }
        }
    }

    /// Starts to sync through a folder. Returns the recovery phrase, if this made one.
    pub async fn use_folder(&self, path: PathBuf, opening: Opening) -> Result<Option<String>> {
        if let Some(removed) = self.state().await?.removed {
            return Err(removed);
        }
        let folder_sync = self.folder_sync().await?;
        let _turn = self.folder.lock().await;
        folder_sync.adopt(path, opening).await
    }

    /// Removes the device with this id, start of an id, or name.
    pub async fn remove(&self, device: String) -> Result<Removed> {
        let peer = self.vault.with(move |vault| vault.replica().peer_named(&device)).await?;
        let folder_sync = self.folder_sync().await?;
        let _turn = self.folder.lock().await;
        folder_sync.remove(peer).await
    }

    /// Drops this device's key, and with it every pairing. The memories stay.
    pub async fn reset(&self) -> Result<()> {
        let (_starting, _folder) = (self.starting.lock().await, self.folder.lock().await);
        let mut identity = self.identity.lock().await;
        self.close().await;
        *identity = None;
        let forget = self.vault.with(|vault| {
            let (place, id) = (Place::of(vault)?, vault.replica().device_id()?);
            vault.replica().forget_identity()?;
            id.into_iter().for_each(|id| place.discard(id));
            Ok(())
        });
        forget.await?;
        self.note(&self.key_problem, None);
        Ok(())
    }

    /// Goes off the network, telling connected devices so.
    pub async fn close(&self) {
        let node = lock(&self.node).take();
        if let Some(node) = node {
            node.endpoint.close().await;
        }
    }

    async fn tend_network(&self) {
        let mut changes = self.vault.changes();
        loop {
            // Held from the look to the start, or a reset between the two would get a new key.
            let turn = self.starting.lock().await;
            let wishes = self.vault.with(|vault| {
                // A removed device may yet call, and is then told.
                let members = vault.replica().membership()?;
                Ok((
                    !(members.peers.is_empty() && members.removed.is_empty()),
                    vault.replica().relay()?,
                ))
            });
            if let Ok((has_paired, relay)) = wishes.await {
                let is_wanted = self.node().map_or(has_paired, |node| node.relay != relay);
                if is_wanted && self.may_ask_for_key() {
                    // A failure shows in the status too.
                    if let Err(error) = self.go_online().await {
                        log::fault("Sync cannot go online", &error);
                    }
                }
            }
            drop(turn);
            changes.changed().await.ok();
            sleep(SETTLE).await;
        }
    }

    async fn tend_folder(&self) {
        let mut changes = self.vault.changes();
        loop {
            let turn = self.starting.lock().await;
            match self.vault.with(|vault| vault.replica().folder()).await {
                Ok(Some(path)) if self.may_ask_for_key() => {
                    let folder_sync = self.folder_sync().await;
                    drop(turn);
                    let visit = async { self.visit_folder(folder_sync?, path, false).await };
                    if let Err(error) = visit.await {
                        log::fault("Sync through the folder failed", &error);
                    }
                    timeout(LOOK_IN_FOLDER_EVERY, changes.changed()).await.ok();
                }
                _ => {
                    drop(turn);
                    changes.changed().await.ok();
                }
            }
            sleep(GATHER_FOR_FOLDER).await;
        }
    }

    async fn visit_folder(
        &self,
        folder_sync: FolderSync,
        path: PathBuf,
        even_if_unchanged: bool,
    ) -> Result<()> {
        let mut last = self.folder.lock().await;
        *last = Some(folder_sync.visit(path, last.take().filter(|_| !even_if_unchanged)).await?);
        Ok(())
    }

    async fn folder_sync(&self) -> Result<FolderSync> {
        Ok(FolderSync { vault: self.vault.clone(), identity: self.identity().await? })
    }

    /// After a failure it is the owner who tries again, since each try may show them a prompt.
    fn may_ask_for_key(&self) -> bool {
        lock(&self.key_problem).is_none()
    }

    async fn identity(&self) -> Result<Arc<Identity>> {
        let mut slot = self.identity.lock().await;
        if let Some(identity) = &*slot {
            return Ok(Arc::clone(identity));
        }
        let mut loading = std::pin::pin!(Identity::load(&self.vault));
        let loaded = match timeout(SETTLE, &mut loading).await {
            Ok(loaded) => loaded,
            Err(_) => {
                self.note(&self.key_problem, Some(SyncRefusal::KeyringAsking.on_this_system()));
                loading.await
            }
        };
        // Any other failure may pass, and shows no prompt when it is tried again.
        let is_keyrings = |error: &&Error| error.error_code == ErrorCode::KeyringUnavailable;
        self.note(&self.key_problem, loaded.as_ref().err().filter(is_keyrings).cloned());
        Ok(Arc::clone(slot.insert(Arc::new(loaded?))))
    }

    fn node(&self) -> Option<Arc<Node>> {
        lock(&self.node).clone()
    }

    /// The node, started anew if the owner has chosen another relay.
    async fn online(&self) -> Result<Arc<Node>> {
        let _turn = self.starting.lock().await;
        self.go_online().await
    }

    /// The caller holds `starting`.
    async fn go_online(&self) -> Result<Arc<Node>> {
        let network = self.network.ok_or(VaultRefusal::ServiceNotRunning)?;
        let relay = self.vault.with(|vault| vault.replica().relay()).await?;
        if let Some(node) = self.node().filter(|node| node.relay == relay) {
            return Ok(node);
        }
        let identity = self.identity().await?;
        self.close().await;
        let started = Node::start(self.vault.clone(), identity, network).await;
        self.note(&self.network_problem, started.as_ref().err().cloned());
        Ok(Arc::clone(lock(&self.node).insert(started?)))
    }

    fn note(&self, slot: &Mutex<Option<Error>>, problem: Option<Error>) {
        if std::mem::replace(&mut *lock(slot), problem.clone()) != problem {
            problem.iter().for_each(|problem| eprintln!("{problem}"));
            self.vault.signal_change();
        }
    }
}
