//! The second half of pairing. The two laptops have shown who they are, and each waits for its
//! owner to say what the other may have. Until both have, neither admits the other.

use std::net::SocketAddr;

use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use vouchsafe_core::crdt::Member;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{Meeting, Sharing};
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::lock;

use crate::endpoint::remote_addresses;
use crate::frame::{receive, send};
use crate::node::Node;
use crate::pairing::{PATIENCE, TICKET_LIFE};

/// Closes the connection of a pairing that an owner said no to.
const DECLINED: u8 = 2;
const AGREED: &[u8] = &[1];

/// A pairing that waits for this laptop's answer.
pub(crate) struct Unanswered {
    pub meeting: Meeting,
    pub reader: String,
    pub addresses: Vec<SocketAddr>,
    pub is_inviter: bool,
    pub connection: Connection,
    pub streams: (SendStream, RecvStream),
}

/// The pairing that the owner is being asked about. Once answered, it can still be called off.
pub(crate) struct Asked {
    connection: Connection,
    unanswered: Option<Unanswered>,
}

impl Node {
    /// Leaves a pairing to the owner, in place of any other, for as long as a ticket lasts.
    pub fn ask_owner(&self, unanswered: Unanswered) {
        self.call_off();
        let connection = unanswered.connection.clone();
        let asked = Asked { connection: connection.clone(), unanswered: Some(unanswered) };
        *lock(&self.asked) = Some(asked);
        self.vault.signal_change();
        let vault = self.vault.clone();
        tokio::spawn(async move {
            if tokio::time::timeout(TICKET_LIFE, connection.closed()).await.is_err() {
                connection.close(DECLINED.into(), b"");
            }
            vault.signal_change();
        });
    }

    /// The laptop that waits for the owner's answer. It fails if that laptop has given up.
    pub fn meeting(&self) -> Result<Option<Meeting>> {
        let asked = lock(&self.asked);
        match asked.as_ref().and_then(|asked| asked.unanswered.as_ref()) {
            Some(it) if it.connection.close_reason().is_some() => Err(why_closed(&it.connection)),
            unanswered => Ok(unanswered.map(|it| it.meeting.clone())),
        }
    }

    /// Says no. Returns whether there was a pairing to say it to.
    pub fn call_off(&self) -> bool {
        let asked = lock(&self.asked).take();
        asked.inspect(|asked| asked.connection.close(DECLINED.into(), b"")).is_some()
    }

    pub fn take_unanswered(&self) -> Result<Unanswered> {
        let unanswered = lock(&self.asked).as_mut().and_then(|asked| asked.unanswered.take());
        Ok(unanswered.ok_or(SyncRefusal::NobodyWaiting)?)
    }

    /// Says yes, and waits for the other laptop to. The inviter admits first, so that it knows the
    /// joiner when that dials.
    pub async fn agree(&self, pairing: Unanswered, sharing: Sharing) -> Result<Meeting> {
        let Unanswered { meeting, reader, addresses, is_inviter, connection, streams } = pairing;
        let (mut to, mut from) = streams;
        let both_agree = async {
            if !is_inviter {
                send(&mut to, AGREED).await?;
            }
            receive(&mut from, AGREED.len()).await
        };
        if !tokio::time::timeout(TICKET_LIFE, both_agree).await.is_ok_and(|it| it.is_ok()) {
            return Err(why_closed(&connection));
        }
        lock(&self.asked).take_if(|asked| asked.connection.stable_id() == connection.stable_id());

        let (device, identity) = (meeting.device_id, self.identity.clone());
        self.learn_addresses(device, [remote_addresses(&connection), addresses].concat()).await?;
        let member = Member { name: meeting.name.clone(), reader, ..Member::default() };
        let sign = move |terms| identity.admit(device, Member { terms, ..member.clone() });
        self.vault.with(move |vault| vault.replica().admit(device, &sharing, sign)).await?;
        if is_inviter {
            send(&mut to, AGREED).await?;
            // The joiner closes once it has read that.
            tokio::time::timeout(PATIENCE, connection.closed()).await.ok();
        }
        connection.close(0_u8.into(), b"");
        Ok(meeting)
    }
}

fn why_closed(connection: &Connection) -> Error {
    Error::from(match connection.close_reason() {
        Some(ConnectionError::LocallyClosed) => SyncRefusal::PairingCancelled,
        Some(ConnectionError::ApplicationClosed(close)) if close.error_code == DECLINED.into() => {
            SyncRefusal::PairingDeclined
        }
        _ => SyncRefusal::PairingBrokeOff { refusal: crate::frame::broken("no answer came") },
    })
}
