//! Pairing: the joiner shows the ticket's secret, and then each device admits the other.

use std::net::SocketAddr;
use std::time::Duration;

use iroh::endpoint::Connection;
use serde::{Deserialize, Serialize};
use vouchsafe_core::model::{DeviceId, Millis};
use vouchsafe_core::{Error, ErrorCode, Result};

use crate::endpoint::{PAIR_PROTOCOL, dial, own_addresses, remote_addresses, remote_device};
use crate::frame::{broken, decode, encode, receive, send};
use crate::node::Node;
use crate::shared::lock;
use crate::ticket::Ticket;

pub const TICKET_LIFE: Duration = Duration::from_secs(10 * 60);
/// Anyone on the network can start this exchange, so it is kept small and short.
const MAX_MESSAGE_BYTES: usize = 2048;
const PATIENCE: Duration = Duration::from_secs(30);
const MAX_ADDRESSES: usize = 8;

/// A ticket that has not been used. It lives in memory only, so a restart cancels it.
pub(crate) struct OpenTicket {
    /// Hashes compare in constant time.
    secret: blake3::Hash,
    made_at: Millis,
}

#[derive(Serialize, Deserialize)]
struct Knock {
    secret: [u8; 16],
    name: String,
    addresses: Vec<SocketAddr>,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Welcome { name: String },
    BadTicket,
    Removed,
}

fn failed(why: &str) -> Error {
    ErrorCode::PairingFailed.because(why)
}

impl Node {
    pub async fn invite(&self) -> Result<Ticket> {
        let addresses = self.addresses_to_give().await;
        if addresses.is_empty() {
            return Err(failed("This laptop is on no network. Connect it, and try again."));
        }
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(Error::unavailable)?;
        let made_at = self.vault.with(|vault| Ok(vault.now())).await?;
        lock(&self.tickets).push(OpenTicket { secret: blake3::hash(&secret), made_at });
        Ok(Ticket { device: self.id().0, secret, addresses })
    }

    /// Pairs with the device that made `ticket`, and returns it with its name.
    pub async fn join(&self, ticket: Ticket) -> Result<(DeviceId, String)> {
        let inviter = DeviceId(ticket.device);
        if inviter == self.id() {
            return Err(failed("That ticket is this laptop's own. Enter it on the other laptop."));
        }
        if self.is_removed(inviter).await? {
            return Err(failed("That laptop was removed from this vault, and cannot come back."));
        }
        let connection = dial(&self.endpoint, inviter, &ticket.addresses, PAIR_PROTOCOL).await;
        let connection = connection.ok_or_else(|| {
            failed(
                "The other laptop did not answer. Check that Vouchsafe runs there, that both are on \
                 one network, and that no firewall blocks UDP.",
            )
        })?;
        let (name, addresses) = (self.name().await?, self.addresses_to_give().await);
        let knock = encode(&Knock { secret: ticket.secret, name, addresses })?;
        let exchange = async {
            let (mut to, mut from) = connection.open_bi().await.map_err(broken)?;
            send(&mut to, &knock).await?;
            decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)
        };
        let reply = tokio::time::timeout(PATIENCE, exchange).await.map_err(broken);
        let addresses = [remote_addresses(&connection), ticket.addresses].concat();
        connection.close(0_u8.into(), b"");
        match reply.flatten().map_err(|error| failed(&format!("{error} Make a new ticket.")))? {
            Reply::Welcome { name } => Ok((inviter, self.admit(inviter, name, addresses).await?)),
            Reply::BadTicket => {
                Err(failed("That ticket was used already, or has run out. Make a new one."))
            }
            Reply::Removed => Err(failed("This laptop was removed from that vault.")),
        }
    }

    pub async fn answer_knock(&self, connection: Connection) {
        let exchange = async {
            let (mut to, mut from) = connection.accept_bi().await.map_err(broken)?;
            let knock: Knock = decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)?;
            let joiner = remote_device(&connection);
            let reply = if !self.use_ticket(knock.secret).await? {
                Reply::BadTicket
            } else if self.is_removed(joiner).await? {
                Reply::Removed
            } else {
                let addresses = [remote_addresses(&connection), knock.addresses].concat();
                self.admit(joiner, knock.name, addresses).await?;
                Reply::Welcome { name: self.name().await? }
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
        let mut tickets = lock(&self.tickets);
        tickets.retain(|ticket| u128::from(now.abs_diff(ticket.made_at)) < TICKET_LIFE.as_millis());
        let found = tickets.iter().position(|ticket| ticket.secret == blake3::hash(&secret));
        Ok(found.map(|at| tickets.swap_remove(at)).is_some())
    }

    async fn admit(
        &self,
        device: DeviceId,
        name: String,
        addresses: Vec<SocketAddr>,
    ) -> Result<String> {
        self.learn_addresses(device, addresses).await?;
        let (id, key) = (self.id(), self.endpoint.secret_key().clone());
        let sign = move |text: &[u8]| key.sign(text).to_bytes();
        self.vault.with(move |vault| vault.replica().admit(id, (device, &name), sign)).await
    }

    async fn is_removed(&self, device: DeviceId) -> Result<bool> {
        self.vault
            .with(move |vault| Ok(vault.replica().membership()?.removed.contains(&device)))
            .await
    }

    async fn name(&self) -> Result<String> {
        self.vault.with(|vault| vault.replica().device_name()).await
    }

    async fn addresses_to_give(&self) -> Vec<SocketAddr> {
        own_addresses(&self.endpoint).await.into_iter().take(MAX_ADDRESSES).collect()
    }
}
