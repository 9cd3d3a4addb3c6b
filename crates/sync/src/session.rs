//! Drives a [`Link`] over one connection.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::{Notify, watch};
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::refusal::{Reason, SyncRefusal};
use vouchsafe_core::replica::Replica;
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_platform::lock;

use crate::endpoint::remote_device;
use crate::frame::{MAX_FRAME_BYTES, MAX_HELLO_BYTES, broken, receive, send};
use crate::{Frame, Link, SharedVault};

const ANSWER_PATIENCE: Duration = Duration::from_secs(1);
const HELLO_PATIENCE: Duration = Duration::from_secs(20);

pub(crate) type AddressBook = Vec<([u8; 32], Vec<SocketAddr>)>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub is_in_step: bool,
    pub rounds_done: u64,
    pub refused: u32,
}

pub(crate) struct Session {
    pub peer: DeviceId,
    pub was_dialled: bool,
    pub connection: Connection,
    vault: SharedVault,
    link: Arc<Mutex<Link>>,
    has_work: Notify,
    progress: watch::Sender<Progress>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Answering,
    Dialling { with_statements: bool },
}

pub(crate) struct Streams(SendStream, RecvStream);

/// Whether one of the two devices has to be upgraded.
pub(crate) fn is_of_versions(error: &Error) -> bool {
    matches!(*error.why, Reason::Sync(SyncRefusal::PeerOlder | SyncRefusal::PeerNewer))
}

impl Session {
    /// Exchanges hellos. It fails unless both sides take each other for paired devices.
    pub async fn greet(
        vault: &SharedVault,
        connection: Connection,
        role: Role,
    ) -> Result<(Self, Streams)> {
        let peer = remote_device(&connection);
        let start = move |vault: &mut Vault| match role {
            Role::Answering => Link::answering(peer, &mut vault.replica()),
            Role::Dialling { with_statements } => {
                Link::dialling(peer, &mut vault.replica(), with_statements)
            }
        };
        let (link, was_dialled) = (vault.with(start).await?, role != Role::Answering);
        let session = Self {
            peer,
            was_dialled,
            connection,
            vault: vault.clone(),
            link: Arc::new(Mutex::new(link)),
            has_work: Notify::new(),
            progress: watch::Sender::default(),
        };
        let hellos = async {
            let (mut to, mut from) = match was_dialled {
                true => session.connection.open_bi().await,
                false => session.connection.accept_bi().await,
            }
            .map_err(broken)?;
            session.flush(&mut to).await?;
            let hello = Frame::decode(&receive(&mut from, MAX_HELLO_BYTES).await?)?;
            let hello = hello.filter(|frame| matches!(frame, Frame::Hello { .. }));
            let hello = hello.ok_or_else(|| broken("the other side did not say hello"))?;
            let outcome = session.handle(hello).await;
            if outcome.as_ref().is_err_and(is_of_versions) {
                // Unanswered, the other side would report that this device does not know it.
                session.flush(&mut to).await.ok();
                tokio::time::timeout(ANSWER_PATIENCE, session.connection.closed()).await.ok();
            }
            outcome?;
            session.flush(&mut to).await?;
            Ok(Streams(to, from))
        };
        let streams =
            tokio::time::timeout(HELLO_PATIENCE, hellos).await.map_err(broken).flatten()?;
        Ok((session, streams))
    }

    /// Syncs until the connection ends. It tells the peer of `ours`, and passes theirs to `learn`.
    pub async fn run(
        &self,
        Streams(mut to, from): Streams,
        ours: AddressBook,
        learn: impl Fn(AddressBook),
    ) -> Result<()> {
        send(&mut to, &Frame::Addresses { devices: ours }.encode()?).await?;
        tokio::try_join!(self.write(to), self.read(from, learn), self.take_knocks()).map(drop)
    }

    /// Whether the peer is there now. A connection outlives a peer that died by half a minute, so
    /// this opens an empty stream and waits for QUIC to acknowledge it.
    pub async fn answers(&self) -> bool {
        let knock = async {
            let mut stream = self.connection.open_uni().await.ok()?;
            stream.finish().ok()?;
            stream.stopped().await.ok()
        };
        matches!(tokio::time::timeout(ANSWER_PATIENCE, knock).await, Ok(Some(_)))
    }

    async fn take_knocks(&self) -> Result<()> {
        loop {
            self.connection.accept_uni().await.map_err(broken)?.read_to_end(0).await.ok();
        }
    }

    pub fn progress(&self) -> Progress {
        *self.progress.borrow()
    }

    /// Compares everything once more. Returns whether that ended before the connection did.
    pub async fn full_round(&self) -> bool {
        let Ok(round) = self.with_link(|link, _| Ok(link.ask_for_round())).await else {
            return false;
        };
        self.has_work.notify_one();
        self.finishes(round).await
    }

    /// Waits for a round to end. The dialler's first is number 1.
    pub async fn finishes(&self, round: u64) -> bool {
        let mut progress = self.progress.subscribe();
        tokio::select! {
            _ = progress.wait_for(|progress| progress.rounds_done >= round) => true,
            _ = self.connection.closed() => false,
        }
    }

    async fn read(&self, mut stream: RecvStream, learn: impl Fn(AddressBook)) -> Result<()> {
        loop {
            match Frame::decode(&receive(&mut stream, MAX_FRAME_BYTES).await?)? {
                Some(Frame::Addresses { devices }) => learn(devices),
                Some(frame) => self.handle(frame).await?,
                None => {}
            }
        }
    }

    async fn handle(&self, frame: Frame) -> Result<()> {
        self.with_link(|link, replica| link.handle_frame(frame, replica)).await?;
        self.has_work.notify_one();
        Ok(())
    }

    async fn write(&self, mut stream: SendStream) -> Result<()> {
        let mut changes = self.vault.changes();
        let mut marked = None;
        loop {
            self.flush(&mut stream).await?;
            marked = self.report(marked).await?;
            tokio::select! {
                () = self.has_work.notified() => {}
                _ = changes.changed() => {}
            }
        }
    }

    async fn flush(&self, stream: &mut SendStream) -> Result<()> {
        while let Some(frame) = self.with_link(Link::poll_frame).await? {
            send(stream, &frame.encode()?).await?;
        }
        Ok(())
    }

    /// Publishes how the link stands. Takes and returns the point last recorded as synced.
    async fn report(&self, marked: Option<(i64, u64)>) -> Result<Option<(i64, u64)>> {
        let peer = self.peer;
        let look = move |link: &mut Link, replica: &mut Replica| {
            let point = (link.cursor(), link.rounds_done());
            // Only for show, so a busy vault need not end the connection.
            let is_marked = link.is_in_step()
                && marked != Some(point)
                && replica.mark_synced(peer, point.0).is_ok();
            let progress = Progress {
                is_in_step: link.is_in_step(),
                rounds_done: point.1,
                refused: link.refused(),
            };
            Ok((if is_marked { Some(point) } else { marked }, progress))
        };
        let (now_marked, progress) = self.with_link(look).await?;
        if self.progress.send_replace(progress) != progress || now_marked != marked {
            self.vault.signal_change();
        }
        Ok(now_marked)
    }

    async fn with_link<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Link, &mut Replica) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let link = Arc::clone(&self.link);
        self.vault.with(move |vault| work(&mut lock(&link), &mut vault.replica())).await
    }
}
