//! Both ends of a connection, with the frames in the test's hands.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Claim, DeviceId, Member, MemoryId, Statement};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::replica::StoredDocument;
use vouchsafe_sync::{Folder, Frame, Link, PROTOCOL, SharedVault};

use crate::common::Laptop;

pub fn paired() -> (Laptop, Laptop) {
    let (mut home, mut work) = (Laptop::new(0), Laptop::new(1));
    home.pair(&mut work);
    (home, work)
}

impl Laptop {
    pub fn add(&mut self, fact: &str) -> MemoryId {
        self.owner().add(&Draft::of(fact)).unwrap().memory_id
    }

    pub fn facts(&mut self) -> Vec<String> {
        let records = self.owner().list(&Listing::default()).unwrap().items;
        let mut facts: Vec<_> = records.into_iter().map(|record| record.fact).collect();
        facts.sort();
        facts
    }

    pub fn document(&mut self, id: MemoryId) -> StoredDocument {
        self.replica().documents(&[id], usize::MAX).unwrap().0.remove(0)
    }

    pub fn admission_of(&self, device: DeviceId) -> Statement {
        self.sign(&Claim::Admit { device, member: Member::default() })
    }

    pub fn answer(&mut self, peer: &Self) -> Link {
        Link::answering(peer.id, &mut self.replica()).unwrap()
    }

    pub fn dial(&mut self, peer: &Self, with_statements: bool) -> Link {
        Link::dialling(peer.id, &mut self.replica(), with_statements).unwrap()
    }

    /// A link that `peer` has dialled, just after the hellos.
    pub fn greeted_by(&mut self, peer: &Self) -> Link {
        let mut link = self.answer(peer);
        self.hear(&mut link, [hello()]).unwrap();
        self.say(&mut link);
        link
    }

    pub fn hear(&mut self, link: &mut Link, frames: impl IntoIterator<Item = Frame>) -> Result<()> {
        frames.into_iter().try_for_each(|frame| {
            let frame = Frame::decode(&frame.encode()?)?.unwrap();
            link.handle_frame(frame, &mut self.replica())
        })
    }

    /// All that `link` sends before it runs dry or breaks off.
    pub fn say(&mut self, link: &mut Link) -> Vec<Frame> {
        std::iter::from_fn(|| link.poll_frame(&mut self.replica()).ok()?).collect()
    }

    /// Like [`Laptop::exchange`], after which both hold the same.
    pub fn sync(&mut self, peer: &mut Self, with_statements: bool) -> Result<Vec<Frame>> {
        let frames = self.exchange(peer, with_statements)?;
        assert_eq!(self.inventory(), peer.inventory());
        Ok(frames)
    }

    /// Reads a sync folder, and writes to it.
    pub fn pass(&mut self, folder: &std::path::Path) {
        let vault = SharedVault::new(self.connect());
        let mut folder = Folder::open(&vault, &self.identity, folder.into()).unwrap();
        folder.read(None).unwrap();
        folder.write().unwrap();
    }

    /// Syncs with `peer` on a new connection. Returns the frames of both.
    pub fn exchange(&mut self, peer: &mut Self, with_statements: bool) -> Result<Vec<Frame>> {
        let (mut ours, mut theirs) = (self.dial(peer, with_statements), peer.answer(self));
        let mut all = Vec::new();
        while let asked @ [_, ..] = self.say(&mut ours).as_slice() {
            peer.hear(&mut theirs, asked.to_vec())?;
            let answered = peer.say(&mut theirs);
            self.hear(&mut ours, answered.clone())?;
            all.extend([asked, &answered].concat());
        }
        assert!(ours.is_in_step() && theirs.is_in_step());
        Ok(all)
    }
}

pub fn hello() -> Frame {
    Frame::Hello {
        collections: vec!["settings".into(), "knowledge".into(), PROTOCOL.into()],
        statements: vec![],
    }
}

pub fn frame_of(documents: impl IntoIterator<Item = StoredDocument>) -> Frame {
    Frame::Documents { documents: documents.into_iter().map(Into::into).collect() }
}
