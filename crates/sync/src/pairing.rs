//! Pairing: the joiner shows the ticket's secret, and the two devices introduce themselves.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream};
use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{DeviceId, Member, Millis};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{GrantOutline, Meeting, Sharing, device_name_from};
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::lock;

use crate::endpoint::{PAIR_PROTOCOL, own_addresses, remote_device};
use crate::frame::{MAX_HELLO_BYTES, broken, decode, encode, receive, send};
use crate::meeting::Unanswered;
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
    /// Otherwise whoever shows it is given all that is not restricted.
    asks_owner: bool,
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
    pub async fn invite(&self, asks_owner: bool) -> Result<Offer> {
        self.refuse_if_removed(self.id(), SyncRefusal::ThisWasRemoved).await?;
        let addresses = self.introduction().await?.addresses;
        if addresses.is_empty() {
            return Err(SyncRefusal::NoNetwork.into());
        }
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(Error::unavailable)?;
        let made_at = self.vault.with(|vault| Ok(vault.now())).await?;
        self.call_off();
        *lock(&self.ticket) =
            Some(OpenTicket { secret: blake3::hash(&secret), made_at, asks_owner });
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

    /// Meets the device that made `ticket`.
    pub async fn knock(&self, ticket: Ticket) -> Result<Unanswered> {
        let inviter = DeviceId(ticket.device);
        if inviter == self.id() {
            return Err(SyncRefusal::OwnTicket.into());
        }
        self.refuse_if_removed(self.id(), SyncRefusal::ThisWasRemoved).await?;
        self.refuse_if_removed(inviter, SyncRefusal::OtherWasRemoved).await?;
        let connection = self
            .dial(inviter, &ticket.addresses, PAIR_PROTOCOL)
            .await
            .ok_or_else(|| SyncRefusal::InviterSilent.on_this_system())?;
        let knock = encode(&Knock { secret: ticket.secret, joiner: self.introduction().await? })?;
        let exchange = async {
            let (mut to, mut from) = connection.open_bi().await.map_err(broken)?;
            send(&mut to, &knock).await?;
            Ok(match decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)? {
                Reply::Welcome(other) => {
                    Ok(self.meet(&connection, (to, from), other, false).await?)
                }
                Reply::BadTicket => Err(SyncRefusal::TicketSpent),
                Reply::Removed => Err(SyncRefusal::ThisWasRemoved),
            })
        };
        let outcome = tokio::time::timeout(PATIENCE, exchange).await.map_err(broken).flatten();
        let outcome =
            outcome.unwrap_or_else(|refusal| Err(SyncRefusal::PairingBrokeOff { refusal }));
        Ok(outcome.inspect_err(|_| connection.close(0_u8.into(), b""))?)
    }

    pub async fn answer_knock(self: Arc<Self>, connection: Connection) {
        let exchange = async {
            let (mut to, mut from) = connection.accept_bi().await.map_err(broken)?;
            let knock: Knock = decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)?;
            let refusal = if self.is_removed(remote_device(&connection)).await? {
                Reply::Removed
            } else if let Some(ticket) = self.use_ticket(knock.secret).await? {
                send(&mut to, &encode(&Reply::Welcome(self.introduction().await?))?).await?;
                return Ok(Some((
                    self.meet(&connection, (to, from), knock.joiner, true).await?,
                    ticket,
                )));
            } else {
                Reply::BadTicket
            };
            send(&mut to, &encode(&refusal)?).await?;
            // The joiner closes once it has read the reply.
            connection.closed().await;
            Result::Ok(None)
        };
        match tokio::time::timeout(PATIENCE, exchange).await {
            Ok(Ok(Some((pairing, ticket)))) if ticket.asks_owner => self.ask_owner(pairing),
            // It may take minutes, in which strangers must not be able to crowd it out.
            Ok(Ok(Some((pairing, _)))) => {
                tokio::spawn(async move { self.agree(pairing, Sharing::Everything).await });
            }
            _ => {}
        }
    }

    /// The open ticket whose secret this is, which then no longer is open.
    async fn use_ticket(&self, secret: [u8; 16]) -> Result<Option<OpenTicket>> {
        // The wall clock, since a monotonic one stands still while the laptop sleeps.
        let now = self.vault.with(|vault| Ok(vault.now())).await?;
        let is_fresh =
            |used: &OpenTicket| u128::from(now.abs_diff(used.made_at)) < TICKET_LIFE.as_millis();
        Ok(self.close_invitation(Some(secret)).filter(is_fresh))
    }

    /// Swaps outlines of the grants, so that each owner can be told what pairing would change.
    async fn meet(
        &self,
        connection: &Connection,
        (mut to, mut from): (SendStream, RecvStream),
        Introduction { name, reader, addresses }: Introduction,
        is_inviter: bool,
    ) -> Result<Unanswered> {
        let ours = encode(&self.vault.with(|vault| vault.replica().grant_outline()).await?)?;
        let ((), theirs) =
            tokio::try_join!(send(&mut to, &ours), receive(&mut from, MAX_HELLO_BYTES))?;
        let theirs: GrantOutline = decode(&theirs)?;
        let grants = self.vault.with(move |vault| vault.replica().grant_shifts(&theirs)).await?;
        let (device_id, name) = (remote_device(connection), device_name_from(&name));
        let (meeting, connection) = (Meeting { device_id, name, grants }, connection.clone());
        Ok(Unanswered { meeting, reader, addresses, is_inviter, connection, streams: (to, from) })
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
