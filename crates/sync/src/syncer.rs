//! Sync as the service uses it. Nothing listens on the network until the owner starts to pair.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::sync::OnceCell;
use tokio::task::JoinSet;
use vouchsafe_core::model::DeviceId;
use vouchsafe_core::{ErrorCode, Peer, Result};

use crate::keys::device_key;
use crate::node::Node;
use crate::shared::lock;
use crate::{Network, SharedVault, endpoint};

pub struct Syncer {
    vault: SharedVault,
    network: Network,
    node: OnceCell<Arc<Node>>,
    problem: Mutex<Option<String>>,
}

impl Syncer {
    pub fn new(vault: SharedVault, network: Network) -> Self {
        Self { vault, network, node: OnceCell::new(), problem: Mutex::new(None) }
    }

    /// Goes online if a device is paired. After a failure it is the owner who tries again, since
    /// each try may show them a keyring prompt.
    pub async fn resume(&self) -> Result<()> {
        if !self.peers().await?.is_empty() {
            self.online().await?;
        }
        Ok(())
    }

    /// Why sync is not running although it was asked to.
    pub fn problem(&self) -> Option<String> {
        lock(&self.problem).clone()
    }

    pub fn listening(&self) -> Vec<SocketAddr> {
        self.node.get().map(|node| node.endpoint.bound_sockets()).unwrap_or_default()
    }

    pub async fn peers(&self) -> Result<Vec<Peer>> {
        let mut peers = self.vault.with(|vault| vault.replica().peers()).await?;
        if let Some(node) = self.node.get() {
            peers.iter_mut().for_each(|peer| node.describe(peer));
        }
        Ok(peers)
    }

    /// A ticket that works once, for [`crate::TICKET_LIFE`].
    pub async fn invite(&self) -> Result<String> {
        Ok(self.online().await?.invite().await?.to_string())
    }

    /// Pairs with the device that made the ticket and syncs with it. Returns it, with its name.
    pub async fn join(&self, ticket: &str) -> Result<(DeviceId, String)> {
        let ticket = ticket.parse()?;
        let node = self.online().await?;
        let (device, name) = node.join(ticket).await?;
        // The pairing stands even if this first sync is cut off; it is taken up again.
        node.sync_with(device).await;
        Ok((device, name))
    }

    /// Syncs with every paired device that can be reached, and fails if that is none.
    pub async fn sync_now(&self) -> Result<()> {
        let peers = self.peers().await?;
        if peers.is_empty() {
            return Err(
                ErrorCode::SyncFailed.because("No other laptop is paired yet. Pair one first.")
            );
        }
        let node = self.online().await?;
        let rounds: JoinSet<_> =
            peers.iter().map(|p| Arc::clone(&node).sync_with(p.device_id)).collect();
        if rounds.join_all().await.contains(&true) {
            return Ok(());
        }
        let problem = self.peers().await?.into_iter().find_map(|peer| peer.problem);
        Err(ErrorCode::SyncFailed.because(problem.unwrap_or_else(|| {
            "No paired laptop could be reached. They sync by themselves once Vouchsafe runs on \
             both, on one network."
                .into()
        })))
    }

    /// Tells connected devices that this one is going.
    pub async fn close(&self) {
        if let Some(node) = self.node.get() {
            node.endpoint.close().await;
        }
    }

    async fn online(&self) -> Result<Arc<Node>> {
        let start = || async {
            self.set_problem(Some("Sync is waiting for the keyring. Unlock it if it asks.".into()));
            let opened = match device_key(&self.vault).await {
                Ok(key) => endpoint::open(&self.vault, &key, self.network).await,
                Err(error) => Err(error),
            };
            self.set_problem(opened.as_ref().err().map(|error| error.message.clone()));
            opened.map(|endpoint| Node::start(self.vault.clone(), endpoint))
        };
        self.node.get_or_try_init(start).await.cloned()
    }

    fn set_problem(&self, problem: Option<String>) {
        *lock(&self.problem) = problem;
        self.vault.signal_change();
    }
}
