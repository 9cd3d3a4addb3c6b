//! Drives a [`Link`] over one connection.

use std::sync::{Arc, Mutex};

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::{Notify, watch};
use vouchsafe_core::model::DeviceId;
use vouchsafe_core::{Replica, Result};

use crate::endpoint::remote_device;
use crate::frame::{MAX_FRAME_BYTES, broken, receive, send};
use crate::shared::lock;
use crate::{Frame, Link, SharedVault};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub is_greeted: bool,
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

impl Session {
    /// Fails, having sent nothing, unless the other side is a paired device.
    pub async fn new(
        vault: &SharedVault,
        connection: Connection,
        was_dialled: bool,
    ) -> Result<Self> {
        let peer = remote_device(&connection);
        let mut link = vault.with(move |vault| Link::new(peer, &mut vault.replica())).await?;
        if was_dialled {
            link.ask_for_round();
        }
        Ok(Self {
            peer,
            was_dialled,
            connection,
            vault: vault.clone(),
            link: Arc::new(Mutex::new(link)),
            has_work: Notify::new(),
            progress: watch::Sender::default(),
        })
    }

    /// Syncs until the connection ends.
    pub async fn run(&self) -> Result<()> {
        let streams = match self.was_dialled {
            true => self.connection.open_bi().await,
            false => self.connection.accept_bi().await,
        };
        let (to, from) = streams.map_err(broken)?;
        tokio::try_join!(self.write(to), self.read(from)).map(drop)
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
        let mut progress = self.progress.subscribe();
        tokio::select! {
            _ = progress.wait_for(|progress| progress.rounds_done >= round) => true,
            _ = self.connection.closed() => false,
        }
    }

    async fn read(&self, mut stream: RecvStream) -> Result<()> {
        loop {
            if let Some(frame) = Frame::decode(&receive(&mut stream, MAX_FRAME_BYTES).await?)? {
                self.with_link(|link, replica| link.handle_frame(frame, replica)).await?;
                self.progress.send_if_modified(|p| !std::mem::replace(&mut p.is_greeted, true));
                self.has_work.notify_one();
            }
        }
    }

    async fn write(&self, mut stream: SendStream) -> Result<()> {
        let mut changes = self.vault.changes();
        let mut has_heard = false;
        loop {
            while let Some(frame) = self.with_link(Link::poll_frame).await? {
                send(&mut stream, &frame.encode()?).await?;
            }
            if has_heard {
                self.report().await?;
            }
            has_heard = tokio::select! {
                () = self.has_work.notified() => true,
                _ = changes.changed() => false,
            };
        }
    }

    async fn report(&self) -> Result<()> {
        let peer = self.peer;
        let look = move |link: &mut Link, replica: &mut Replica| {
            // Only a time to show, so a busy vault need not end the connection.
            let is_marked = link.is_in_step() && replica.mark_synced(peer).is_ok();
            Ok((is_marked, link.rounds_done(), link.refused()))
        };
        let (is_marked, rounds_done, refused) = self.with_link(look).await?;
        let before =
            self.progress.send_replace(Progress { rounds_done, refused, ..self.progress() });
        if is_marked || before.refused != refused {
            self.vault.signal_change();
        }
        Ok(())
    }

    async fn with_link<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Link, &mut Replica) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let link = Arc::clone(&self.link);
        self.vault.with(move |vault| work(&mut lock(&link), &mut vault.replica())).await
    }
}
