//! Where each paired device was last reached. Devices tell each other, so that two which never
//! paired directly can still meet.

use std::net::SocketAddr;
use std::sync::Arc;

use vouchsafe_core::Result;
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::replica::Replica;

use crate::node::Node;
use crate::session::AddressBook;

const MAX_ADDRESSES: usize = 12;

fn key(peer: DeviceId) -> String {
    format!("addresses/{peer}")
}

fn known(replica: &mut Replica, peer: DeviceId) -> Result<Vec<SocketAddr>> {
    Ok(replica.recall(&key(peer))?.unwrap_or_default())
}

/// Keeps the first of `ranked(known)` that fit, and returns whether any of them is new.
fn update(
    replica: &mut Replica,
    peer: DeviceId,
    ranked: impl FnOnce(Vec<SocketAddr>) -> Vec<SocketAddr>,
) -> Result<bool> {
    let before = known(replica, peer)?;
    let mut addresses = Vec::new();
    for address in ranked(before.clone()) {
        if !addresses.contains(&address) && addresses.len() < MAX_ADDRESSES {
            addresses.push(address);
        }
    }
    if addresses != before {
        replica.keep(&key(peer), &addresses)?;
    }
    Ok(addresses.iter().any(|address| !before.contains(address)))
}

impl Node {
    pub async fn addresses_of(&self, peer: DeviceId) -> Result<Vec<SocketAddr>> {
        self.vault.with(move |vault| known(&mut vault.replica(), peer)).await
    }

    /// Records addresses from the peer itself, ahead of those known.
    pub async fn learn_addresses(&self, peer: DeviceId, fresh: Vec<SocketAddr>) -> Result<()> {
        let ranked = |known| [fresh, known].concat();
        self.vault.with(move |vault| update(&mut vault.replica(), peer, ranked).map(drop)).await
    }

    pub async fn address_book(&self) -> Result<AddressBook> {
        let own = (self.id().0, self.endpoint.addr().ip_addrs().copied().collect());
        self.vault
            .with(|vault| {
                let mut replica = vault.replica();
                let peers = replica.membership()?.peers.keys().copied().collect::<Vec<_>>();
                let others = peers.into_iter().map(|peer| Ok((peer.0, known(&mut replica, peer)?)));
                [Ok(own)].into_iter().chain(others).collect()
            })
            .await
    }

    /// Hearsay ranks below the few addresses that last worked. It is kept even for a device that
    /// is not known yet, as its admission may be just behind.
    pub async fn hear_of_addresses(self: Arc<Self>, book: AddressBook) {
        const TRUSTED: usize = MAX_ADDRESSES / 2;
        const MAX_DEVICES: usize = 64;
        let own = self.id().0;
        let learn = self.vault.with(move |vault| {
            let mut is_news = false;
            for (device, heard) in book.into_iter().filter(|(id, _)| *id != own).take(MAX_DEVICES) {
                is_news |= update(&mut vault.replica(), DeviceId(device), |mut known| {
                    let at = known.len().min(TRUSTED);
                    known.splice(at..at, heard);
                    known
                })?;
            }
            Ok(is_news)
        });
        if learn.await.unwrap_or(false) {
            self.dial_again.notify_waiters();
        }
    }
}
