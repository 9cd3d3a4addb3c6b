//! Pairing: the joiner shows the ticket's secret, and then each device admits the other.

use std::net::SocketAddr;
use std::time::Duration;

use iroh::endpoint::Connection;
use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{DeviceId, Member, Millis};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::lock;

use crate::endpoint::{PAIR_PROTOCOL, own_addresses, remote_addresses, remote_device};
use crate::frame::{broken, decode, encode, receive, send};
use crate::node::Node;
use crate::ticket::Ticket;

pub const TICKET_LIFE: Duration = Duration::from_secs(10 * 60);
/// Anyone on the network can start a pairing exchange, so it is kept small and short.
pub(crate) const MAX_MESSAGE_BYTES: usize = 8 << 10;
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
const MAX_ADDRESSES: usize = 8;

/// Two ways to one invitation. Using either uses up both.
pub struct Offer {
    pub ticket: String,
    /// For a laptop on the same network. There is none without discovery.
    pub code: Option<String>,
}

/// A ticket that has not been used. It lives in memory only, so a restart cancels it.
pub(crate) struct OpenTicket {
    /// Hashes compare in constant time.
    secret: blake3::Hash,
    made_at: Millis,
}

#[derive(Serialize, Deserialize)]
struct Introduction {
    name: String,
    reader: String,
    addresses: Vec<SocketAddr>,
}

#[derive(Serialize, Deserialize)]
struct Knock {
    secret: [u8; 16],
    joiner: Introduction,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Welcome(Introduction),
    BadTicket,
    Removed,
}

impl Node {
    /// Makes an invitation, in place of any that is open.
    pub async fn invite(&self) -> Result<Offer> {
        self.refuse_if_removed(self.id(), SyncRefusal::ThisWasRemoved).await?;
        let addresses = self.introduction().await?.addresses;
        if addresses.is_empty() {
            return Err(SyncRefusal::NoNetwork.into());
        }
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(Error::unavailable)?;
        let made_at = self.vault.with(|vault| Ok(vault.now())).await?;
        *lock(&self.ticket) = Some(OpenTicket { secret: blake3::hash(&secret), made_at });
        let code = self.has_discovery.then(|| self.open_code(secret)).transpose()?;
        Ok(Offer { ticket: Ticket { device: self.id().0, secret, addresses }.to_string(), code })
    }

    /// Closes the open invitation, or with a `secret` only if that is its ticket's.
    pub fn close_invitation(&self, secret: Option<[u8; 16]>) -> Option<OpenTicket> {
        let is_meant =
            |open: &mut OpenTicket| secret.is_none_or(|it| open.secret == blake3::hash(&it));
        let mut ticket = lock(&self.ticket);
        let closed = ticket.take_if(is_meant)?;
        *lock(&self.code) = None;
        self.endpoint.set_user_data_for_address_lookup(None);
        Some(closed)
    }

    /// Pairs with the device that made `ticket`, and returns it with its name.
    pub async fn join(&self, ticket: Ticket) -> Result<(DeviceId, String)> {
        let inviter = DeviceId(ticket.device);
        if inviter == self.id() {
            return Err(SyncRefusal::OwnTicket.into());
        }
        self.refuse_if_removed(self.id(), SyncRefusal::ThisWasRemoved).await?;
        self.refuse_if_removed(inviter, SyncRefusal::OtherWasRemoved).await?;
        let connection = self
            .dial(inviter, &ticket.addresses, PAIR_PROTOCOL)
            .await
            .ok_or(SyncRefusal::InviterSilent)?;
        let knock = encode(&Knock { secret: ticket.secret, joiner: self.introduction().await? })?;
        let exchange = async {
            let (mut to, mut from) = connection.open_bi().await.map_err(broken)?;
            send(&mut to, &knock).await?;
            decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)
        };
        let reply = tokio::time::timeout(PATIENCE, exchange).await.map_err(broken).flatten();
        let outcome = match reply {
            Ok(Reply::Welcome(inviter)) => self.admit(&connection, inviter).await,
            Ok(Reply::BadTicket) => Err(SyncRefusal::TicketSpent.into()),
            Ok(Reply::Removed) => Err(SyncRefusal::ThisWasRemoved.into()),
            Err(refusal) => Err(SyncRefusal::PairingBrokeOff { refusal }.into()),
        };
        connection.close(0_u8.into(), b"");
        Ok((inviter, outcome?))
    }

    pub async fn answer_knock(&self, connection: Connection) {
        let exchange = async {
            let (mut to, mut from) = connection.accept_bi().await.map_err(broken)?;
            let knock: Knock = decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)?;
            let reply = if self.is_removed(remote_device(&connection)).await? {
                Reply::Removed
            } else if self.use_ticket(knock.secret).await? {
                self.admit(&connection, knock.joiner).await?;
                Reply::Welcome(self.introduction().await?)
            } else {
                Reply::BadTicket
            };
            send(&mut to, &encode(&reply)?).await?;
            // The joiner closes once it has read the reply.
            connection.closed().await;
            Result::Ok(())
        };
        tokio::time::timeout(PATIENCE, exchange).await.ok();
    }

    /// Whether `secret` is that of an open ticket, which it then no longer is.
    async fn use_ticket(&self, secret: [u8; 16]) -> Result<bool> {
        // The wall clock, since a monotonic one stands still while the laptop sleeps.
        let now = self.vault.with(|vault| Ok(vault.now())).await?;
        let is_fresh =
            |used: OpenTicket| u128::from(now.abs_diff(used.made_at)) < TICKET_LIFE.as_millis();
        Ok(self.close_invitation(Some(secret)).is_some_and(is_fresh))
    }

    /// Returns the name under which the device was admitted.
    async fn admit(&self, connection: &Connection, other: Introduction) -> Result<String> {
        let (device, name) =
            (remote_device(connection), vouchsafe_core::replica::device_name_from(&other.name));
        self.learn_addresses(device, [remote_addresses(connection), other.addresses].concat())
            .await?;
        let member = Member { name: name.clone(), reader: other.reader, ..Member::default() };
        let admission = self.identity.admit(device, member)?;
        self.vault.with(move |vault| vault.replica().record(&[admission])).await?;
        Ok(name)
    }

    async fn is_removed(&self, device: DeviceId) -> Result<bool> {
        self.vault
            .with(move |vault| Ok(vault.replica().membership()?.removed.contains_key(&device)))
            .await
    }

    async fn refuse_if_removed(&self, device: DeviceId, refusal: SyncRefusal) -> Result<()> {
        if self.is_removed(device).await? { Err(refusal.into()) } else { Ok(()) }
    }

    async fn introduction(&self) -> Result<Introduction> {
        let name = self.vault.with(|vault| vault.replica().device_name()).await?;
        let Member { name, reader, .. } = self.identity.as_member(name);
        let addresses =
            own_addresses(&self.endpoint).await.into_iter().take(MAX_ADDRESSES).collect();
        Ok(Introduction { name, reader, addresses })
    }
}
