//! A short code that stands for a ticket on one network.
//!
//! The joiner finds inviters with mDNS, and SPAKE2 proves that both know the code without giving
//! an eavesdropper or an impostor more than one guess for each try.

use std::time::Duration;

use iroh::TransportAddr;
use iroh::endpoint::Connection;
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use n0_future::StreamExt;
use spake2::{Ed25519Group, Identity, Password, Spake2};
use tokio::time::{Instant, timeout, timeout_at};
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::lock;

use crate::endpoint::{CODE_PROTOCOL, MDNS_SERVICE, dial, remote_addresses, remote_device};
use crate::frame::{broken, decode, encode, receive, send};
use crate::node::Node;
use crate::pairing::{MAX_MESSAGE_BYTES, PATIENCE};
use crate::ticket::Ticket;

const DIGITS: usize = 8;
const MAX_TRIES: u8 = 3;
/// What an inviter adds to its mDNS record.
const INVITING: &str = "inviting";
const SEARCH_FOR: Duration = Duration::from_secs(12);
/// After one inviter has turned the code down, another may still turn up.
const SEARCH_ON_FOR: Duration = Duration::from_secs(2);

pub(crate) struct OpenCode {
    digits: String,
    ticket_secret: [u8; 16],
    tries_left: u8,
    /// Not until the last try has ended, since it may be right.
    is_cancelled: bool,
}

/// The digits of `text`, if it is a code rather than a ticket.
pub(crate) fn digits_of(text: &str) -> Option<String> {
    // As an Arabic or a Persian keyboard types them.
    let latin = |c: char| match c {
        '٠'..='٩' | '۰'..='۹' => char::from(b'0' + (c as u32 % 16) as u8),
        _ => c,
    };
    let digits: String =
        text.chars().filter(|c| !c.is_whitespace() && *c != '-').map(latin).collect();
    (digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// What one side shows to prove that it has the shared key. Comparing hashes takes constant time.
fn proof(key: &[u8], side: &str) -> blake3::Hash {
    blake3::Hasher::new_derive_key("vouchsafe pairing code 1")
        .update(key)
        .update(side.as_bytes())
        .finalize()
}

impl Node {
    /// Opens a code for a ticket, in place of any earlier code.
    pub fn open_code(&self, ticket_secret: [u8; 16]) -> Result<String> {
        let number = getrandom::u64().map_err(Error::unavailable)? % 10_u64.pow(DIGITS as u32);
        let digits = format!("{number:0DIGITS$}");
        let shown = format!("{}-{}", &digits[..DIGITS / 2], &digits[DIGITS / 2..]);
        *lock(&self.code) =
            Some(OpenCode { digits, ticket_secret, tries_left: MAX_TRIES, is_cancelled: false });
        self.endpoint.set_user_data_for_address_lookup(INVITING.parse().ok());
        Ok(shown)
    }

    /// A try is spent before it is answered, so that guesses made at once count too.
    fn spend_try(&self) -> Option<(String, [u8; 16])> {
        let mut code = lock(&self.code);
        let open = code.as_mut().filter(|open| open.tries_left > 0)?;
        open.tries_left -= 1;
        Some((open.digits.clone(), open.ticket_secret))
    }

    pub async fn answer_code(&self, connection: Connection) {
        let exchange = async {
            let (mut to, mut from) = connection.accept_bi().await.map_err(broken)?;
            let theirs = receive(&mut from, MAX_MESSAGE_BYTES).await?;
            let Some((digits, ticket_secret)) = self.spend_try() else { return Ok(()) };
            let [joiner, inviter] =
                [remote_device(&connection), self.id()].map(|id| Identity::new(&id.0));
            let (state, ours) =
                Spake2::<Ed25519Group>::start_b(&Password::new(digits), &joiner, &inviter);
            let key = state.finish(&theirs).map_err(broken)?;
            send(&mut to, &ours).await?;

            let shown: [u8; 32] = decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)?;
            let answer = (proof(&key, "joiner") == shown).then(|| {
                lock(&self.code).take_if(|open| open.ticket_secret == ticket_secret);
                (*proof(&key, "inviter").as_bytes(), ticket_secret)
            });
            send(&mut to, &encode(&answer)?).await?;
            connection.closed().await;
            Result::Ok(())
        };
        timeout(PATIENCE, exchange).await.ok();
        self.cancel_spent_code();
    }

    fn cancel_spent_code(&self) {
        let mut code = lock(&self.code);
        if let Some(open) = code.as_mut().filter(|open| open.tries_left == 0 && !open.is_cancelled)
        {
            open.is_cancelled = true;
            // So that a window that shows the code looks again.
            self.vault.signal_change();
        }
    }

    pub fn is_code_cancelled(&self) -> bool {
        lock(&self.code).as_ref().is_some_and(|open| open.is_cancelled)
    }

    /// The ticket that a laptop on this network gives for the code.
    pub async fn redeem(&self, digits: &str) -> Result<Ticket> {
        let browser = MdnsAddressLookup::builder().advertise(false).service_name(MDNS_SERVICE);
        let browser = self.has_discovery.then(|| browser.build(self.endpoint.id()).ok()).flatten();
        let browser = browser.ok_or_else(|| SyncRefusal::CannotDiscover.on_this_system())?;
        let mut events = browser.subscribe().await;

        let (mut tried, mut was_refused) = (Vec::new(), false);
        let mut deadline = Instant::now() + SEARCH_FOR;
        while let Ok(Some(event)) = timeout_at(deadline, events.next()).await {
            let DiscoveryEvent::Discovered { endpoint_info: found, .. } = event else { continue };
            let device = DeviceId(*found.endpoint_id.as_bytes());
            if tried.contains(&device)
                || found.user_data().is_none_or(|data| data.as_ref() != INVITING)
            {
                continue;
            }
            let addresses = found.ip_addrs().copied().map(TransportAddr::Ip);
            let Some(connection) = dial(&self.endpoint, device, addresses, CODE_PROTOCOL).await
            else {
                continue;
            };
            tried.push(device);
            let outcome = timeout(PATIENCE, self.try_code(&connection, digits)).await;
            let addresses = remote_addresses(&connection);
            connection.close(0_u8.into(), b"");
            match outcome {
                Ok(Ok(Some(secret))) => return Ok(Ticket { device: device.0, secret, addresses }),
                Ok(Ok(None)) => (was_refused, deadline) = (true, Instant::now() + SEARCH_ON_FOR),
                _ => {}
            }
        }
        Err(SyncRefusal::on_this_system(match (was_refused, tried.is_empty()) {
            (true, _) => SyncRefusal::CodeWrong,
            (false, false) => SyncRefusal::CodeSpent,
            (false, true) => SyncRefusal::NobodyInviting,
        }))
    }

    /// The ticket's secret, or nothing if the code is wrong.
    async fn try_code(&self, connection: &Connection, digits: &str) -> Result<Option<[u8; 16]>> {
        let [joiner, inviter] =
            [self.id(), remote_device(connection)].map(|id| Identity::new(&id.0));
        let (state, ours) =
            Spake2::<Ed25519Group>::start_a(&Password::new(digits), &joiner, &inviter);
        let (mut to, mut from) = connection.open_bi().await.map_err(broken)?;
        send(&mut to, &ours).await?;
        let key = state.finish(&receive(&mut from, MAX_MESSAGE_BYTES).await?).map_err(broken)?;
        send(&mut to, &encode(proof(&key, "joiner").as_bytes())?).await?;
        let answer: Option<([u8; 32], [u8; 16])> =
            decode(&receive(&mut from, MAX_MESSAGE_BYTES).await?)?;
        Ok(answer.filter(|(shown, _)| proof(&key, "inviter") == *shown).map(|(_, secret)| secret))
    }
}

#[test]
fn a_code_is_read_in_any_of_the_three_scripts() {
    for typed in ["4821-7709", "٤٨٢١-٧٧٠٩", "۴۸۲۱ ۷۷۰۹"] {
        assert_eq!(digits_of(typed).as_deref(), Some("48217709"));
    }
}
