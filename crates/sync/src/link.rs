//! The sync protocol between two paired devices, with no network in it: frames in, frames out.
//!
//! A round compares each collection's (id, digest) pairs and swaps the documents that differ.
//! After that, changes are pushed as they happen. Nothing is remembered between connections, so a
//! restored backup cannot be mistaken for being up to date.
//!
//! The vault shows a link only the documents that its peer keeps, so nothing here can name another.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use negentropy::{Id, Negentropy, NegentropyStorageVector};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{AreaId, Collection, DeviceId, Digest, MemoryId, Named};
use vouchsafe_core::keeping::Handover;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{Parcel, Replica};

use crate::Frame;
use crate::frame::{WireDocument, broken, statements_as_text, statements_from_text};

/// Settings come first, so that aliases and removals are known before the memories arrive.
const COLLECTIONS: [Collection; 3] =
    [Collection::Settings, Collection::Knowledge, Collection::Journal];
/// Named in a hello beside the collections. 0.1.0 names none, and would not keep to who keeps what.
pub const PROTOCOL: &str = "protocol 2";
/// Each batch rewrites most pages of the indexes, so few large ones cost far less than many small.
const BATCH_BYTES: usize = 2 << 20;
pub(crate) const BATCH_DOCUMENTS: usize = 2000;
const COMPARISON_BYTES: u64 = 256 << 10;

type Comparison = Negentropy<'static, NegentropyStorageVector>;

pub struct Link {
    peer: DeviceId,
    has_said_hello: bool,
    /// The collections that both sides sync, once the peer has said hello.
    shared: Option<Vec<Collection>>,
    outbox: VecDeque<Frame>,
    to_send: BTreeSet<(Collection, MemoryId)>,
    /// The last of this vault's changes that was considered for sending.
    cursor: i64,
    /// What the peer has just sent, so that it is not sent straight back.
    received: BTreeMap<MemoryId, Digest>,
    asking: BTreeMap<Collection, Comparison>,
    answering: BTreeMap<Collection, Comparison>,
    rounds: Rounds,
    /// What passed between the two when the link last looked. If that changes, they compare again.
    terms: Digest,
    to_hand_over: Vec<Handover>,
    handed_over: BTreeSet<Digest>,
    /// Whether something was sent or compared since the last checkpoint.
    is_unconfirmed: bool,
    /// For each checkpoint that awaits its answer, the round that it ends.
    checkpoints: VecDeque<u64>,
    answers_owed: u32,
    has_met_checkpoint: bool,
    refused_here: u32,
    refused_there: u32,
}

#[derive(Default)]
struct Rounds {
    asked: u64,
    started: u64,
    done: u64,
}

impl Link {
    /// The side that dialled says hello and starts a round. Its statements are large, so it shows
    /// them only to a peer that has turned it away without.
    pub fn dialling(peer: DeviceId, replica: &mut Replica, with_statements: bool) -> Result<Self> {
        let mut link = Self::answering(peer, replica)?;
        link.check_membership(replica)?;
        let statements = if with_statements { replica.statements()? } else { Vec::new() };
        link.say_hello(statements_as_text(&statements));
        link.ask_for_round();
        Ok(link)
    }

    /// The side that was dialled says nothing until it knows that the peer belongs.
    pub fn answering(peer: DeviceId, replica: &mut Replica) -> Result<Self> {
        Ok(Self {
            peer,
            has_said_hello: false,
            shared: None,
            outbox: VecDeque::new(),
            to_send: BTreeSet::new(),
            cursor: replica.last_change()?,
            received: BTreeMap::new(),
            asking: BTreeMap::new(),
            answering: BTreeMap::new(),
            rounds: Rounds::default(),
            terms: replica.keepers()?.terms_with(peer),
            to_hand_over: Vec::new(),
            handed_over: BTreeSet::new(),
            is_unconfirmed: false,
            checkpoints: VecDeque::new(),
            answers_owed: 0,
            has_met_checkpoint: false,
            refused_here: 0,
            refused_there: 0,
        })
    }

    /// Asks for a full comparison. It is over when [`Link::rounds_done`] reaches the number returned.
    pub fn ask_for_round(&mut self) -> u64 {
        self.rounds.asked = self.rounds.started + 1;
        self.rounds.asked
    }

    pub fn rounds_done(&self) -> u64 {
        self.rounds.done
    }

    /// Whether both sides held the same documents when [`Link::poll_frame`] last ran dry.
    pub fn is_in_step(&self) -> bool {
        self.has_met_checkpoint
            && !self.is_comparing()
            && self.checkpoints.is_empty()
            && self.to_send.is_empty()
            && self.to_hand_over.is_empty()
            && self.refused() == 0
    }

    /// The last of this vault's changes that the peer has, when in step.
    pub fn cursor(&self) -> i64 {
        self.cursor
    }

    /// How many documents either side has refused as damaged.
    pub fn refused(&self) -> u32 {
        self.refused_here.saturating_add(self.refused_there)
    }

    pub fn handle_frame(&mut self, frame: Frame, replica: &mut Replica) -> Result<()> {
        if matches!(frame, Frame::Hello { .. }) == self.shared.is_some() {
            return Err(out_of_turn());
        }
        if let Frame::Hello { statements, .. } = &frame {
            replica.consider(&[(self.peer, statements_from_text(statements))])?;
        }
        self.check_membership(replica)?;
        match frame {
            Frame::Hello { collections, .. } => {
                self.say_hello(Vec::new());
                check_version(&collections)?;
                let theirs = |ours: &Collection| collections.iter().any(|name| name == ours.name());
                self.shared = Some(COLLECTIONS.into_iter().filter(theirs).collect());
                self.queue_handovers(replica)?;
            }
            Frame::Compare { collection: name, is_first, message } => {
                let collection = self.collection(&name)?;
                // Answers are large, so a peer that asks without reading must not pile them up.
                let is_its_answer = |frame: &Frame| matches!(frame, Frame::Compared { collection, .. } if *collection == name);
                if self.outbox.iter().any(is_its_answer) {
                    return Err(out_of_turn());
                }
                if is_first {
                    self.recount_refusals();
                    self.answering.insert(collection, comparison(replica, self.peer, collection)?);
                }
                let comparison = self.answering.get_mut(&collection).ok_or_else(out_of_turn)?;
                let message = comparison.reconcile(&message).map_err(broken)?;
                self.outbox.push_back(Frame::Compared { collection: name, message });
            }
            Frame::Compared { collection, message } => {
                self.go_on_comparing(&collection, &message, replica)?
            }
            Frame::Want { ids } => {
                let ids: Vec<_> =
                    ids.into_iter().map(|id| (MemoryId::from_bytes(id), None)).collect();
                for entry in replica.lacking(self.peer, &ids)? {
                    self.queue(entry.collection, entry.id);
                }
            }
            Frame::Documents { documents } => self.merge(documents, None, replica)?,
            Frame::Handover { area, documents } => {
                self.merge(documents, Some(AreaId(MemoryId::from_bytes(area))), replica)?;
            }
            Frame::Checkpoint => {
                self.answering.clear();
                self.answers_owed = self.answers_owed.saturating_add(1);
                self.meet_checkpoint(replica);
            }
            Frame::Reached { refused } => {
                self.rounds.done = self.checkpoints.pop_front().ok_or_else(out_of_turn)?;
                self.refused_there = refused;
                self.meet_checkpoint(replica);
            }
            // For whatever carries the frames.
            Frame::Addresses { .. } => {}
        }
        Ok(())
    }

    /// The next frame to send. Call it until it runs dry after each frame in, and each change.
    pub fn poll_frame(&mut self, replica: &mut Replica) -> Result<Option<Frame>> {
        let frame = self.next_frame(replica)?;
        // After making the frame, so that nothing written after a removal can be in it.
        if self.has_said_hello {
            self.check_membership(replica)?;
        }
        Ok(frame)
    }

    fn next_frame(&mut self, replica: &mut Replica) -> Result<Option<Frame>> {
        let terms = replica.keepers()?.terms_with(self.peer);
        if self.shared.is_some() && std::mem::replace(&mut self.terms, terms) != terms {
            self.ask_for_round();
        }
        if self.shared.is_some() && self.asking.is_empty() && self.is_comparing() {
            self.start_round(replica)?;
        }
        if !self.outbox.is_empty() || self.shared.is_none() {
            return Ok(self.outbox.pop_front());
        }
        self.queue_changes(replica)?;
        if let Some(frame) = self.next_handover(replica)? {
            return Ok(Some(frame));
        }
        Ok(if !self.to_send.is_empty() {
            Some(self.next_documents(replica)?)
        } else if self.is_comparing() {
            None
        } else if self.answers_owed > 0 {
            self.answers_owed -= 1;
            Some(Frame::Reached { refused: self.refused_here })
        } else if std::mem::take(&mut self.is_unconfirmed) {
            self.checkpoints.push_back(self.rounds.started);
            Some(Frame::Checkpoint)
        } else {
            None
        })
    }

    fn say_hello(&mut self, statements: Vec<String>) {
        if !std::mem::replace(&mut self.has_said_hello, true) {
            let collections = COLLECTIONS.iter().map(|it| it.name()).chain([PROTOCOL]);
            let collections = collections.map(String::from).collect();
            self.outbox.push_back(Frame::Hello { collections, statements });
        }
    }

    /// Either side's will do: the connection that brought a tombstone may have ended before one.
    fn meet_checkpoint(&mut self, replica: &mut Replica) {
        // If the vault is too busy for it, the service tries again later.
        replica.finish_erasing().ok();
        self.has_met_checkpoint = true;
    }

    /// Checked at each step, so that a removal holds from the moment that it is known.
    fn check_membership(&self, replica: &mut Replica) -> Result<()> {
        match replica.membership()?.peers.contains_key(&self.peer) {
            true => Ok(()),
            false => Err(SyncRefusal::NotPaired.into()),
        }
    }

    /// A round sends again whatever still differs, so what has been mended since drops out.
    fn recount_refusals(&mut self) {
        if self.asking.is_empty() && self.answering.is_empty() {
            (self.refused_here, self.refused_there) = (0, 0);
            self.has_met_checkpoint = false;
        }
    }

    fn is_comparing(&self) -> bool {
        !self.asking.is_empty() || self.rounds.asked > self.rounds.started
    }

    fn collection(&self, name: &str) -> Result<Collection> {
        let shared = self.shared.iter().flatten().find(|collection| collection.name() == name);
        shared.copied().ok_or_else(out_of_turn)
    }

    fn shares(&self, collection: Collection) -> bool {
        self.shared.as_ref().is_some_and(|shared| shared.contains(&collection))
    }

    fn queue(&mut self, collection: Collection, id: MemoryId) {
        if self.shares(collection) {
            self.to_send.insert((collection, id));
        }
    }

    fn start_round(&mut self, replica: &mut Replica) -> Result<()> {
        self.recount_refusals();
        self.rounds.started += 1;
        self.is_unconfirmed = true;
        for collection in self.shared.clone().into_iter().flatten() {
            let mut comparison = comparison(replica, self.peer, collection)?;
            let message = comparison.initiate().map_err(broken)?;
            self.asking.insert(collection, comparison);
            let collection = collection.to_string();
            self.outbox.push_back(Frame::Compare { collection, is_first: true, message });
        }
        Ok(())
    }

    fn go_on_comparing(&mut self, name: &str, message: &[u8], replica: &mut Replica) -> Result<()> {
        let collection = self.collection(name)?;
        let comparison = self.asking.get_mut(&collection).ok_or_else(out_of_turn)?;
        let (mut only_here, mut only_there) = (Vec::new(), Vec::new());
        let next = comparison.reconcile_with_ids(message, &mut only_here, &mut only_there);
        match next.map_err(broken)? {
            Some(message) => {
                let collection = name.to_owned();
                self.outbox.push_back(Frame::Compare { collection, is_first: false, message });
            }
            None => drop(self.asking.remove(&collection)),
        }
        let copy = |item: &Id| {
            let digest = Digest(std::array::from_fn(|at| item.as_bytes()[16 + at]));
            (MemoryId::from_bytes(document_of(item)), Some(digest))
        };
        for entry in replica.lacking(self.peer, &Vec::from_iter(only_here.iter().map(copy)))? {
            self.queue(entry.collection, entry.id);
        }
        if !only_there.is_empty() {
            self.outbox
                .push_back(Frame::Want { ids: only_there.iter().map(document_of).collect() });
        }
        Ok(())
    }

    fn merge(
        &mut self,
        documents: Vec<WireDocument>,
        handover: Option<AreaId>,
        replica: &mut Replica,
    ) -> Result<()> {
        let mut documents: Vec<_> =
            documents.into_iter().filter_map(WireDocument::into_stored).collect();
        documents.retain(|document| self.shares(document.entry.collection));
        let refused = replica.merge_from(self.peer, &documents, handover)?.refused;
        self.refused_here = self.refused_here.saturating_add(refused.len() as u32);
        self.received
            .extend(documents.iter().map(|document| (document.entry.id, document.entry.digest)));
        Ok(())
    }

    fn queue_changes(&mut self, replica: &mut Replica) -> Result<()> {
        let (changes, last) = replica.changes_for(self.peer, self.cursor)?;
        let received = std::mem::take(&mut self.received);
        for entry in changes.iter().filter(|entry| received.get(&entry.id) != Some(&entry.digest)) {
            self.queue(entry.collection, entry.id);
        }
        if std::mem::replace(&mut self.cursor, last) != last {
            self.queue_handovers(replica)?;
        }
        Ok(())
    }

    fn queue_handovers(&mut self, replica: &mut Replica) -> Result<()> {
        self.to_hand_over = replica.handovers(self.peer)?;
        self.to_hand_over.retain(|handover| !self.handed_over.contains(&handover.id));
        Ok(())
    }

    fn next_handover(&mut self, replica: &mut Replica) -> Result<Option<Frame>> {
        while let Some(handover) = self.to_hand_over.pop() {
            if let Some(parcel) = replica.handover_parcel(self.peer, &handover)? {
                self.handed_over.insert(handover.id);
                self.is_unconfirmed = true;
                let area = *handover.area.0.as_bytes();
                return Ok(Some(Frame::Handover { area, documents: on_the_wire(parcel) }));
            }
        }
        Ok(None)
    }

    fn next_documents(&mut self, replica: &mut Replica) -> Result<Frame> {
        let ids: Vec<_> = self.to_send.iter().take(BATCH_DOCUMENTS).map(|(_, id)| *id).collect();
        let (parcel, taken) = replica.parcel(&[self.peer], &ids, BATCH_BYTES)?;
        for _ in 0..taken {
            self.to_send.pop_first();
        }
        self.is_unconfirmed = true;
        Ok(Frame::Documents { documents: on_the_wire(parcel) })
    }
}

fn on_the_wire(Parcel { mut keepers, documents, .. }: Parcel) -> Vec<WireDocument> {
    keepers.retain(|keeping| !documents.contains(keeping));
    keepers.into_iter().chain(documents).map(WireDocument::from).collect()
}

fn check_version(named: &[String]) -> Result<()> {
    match named.iter().find(|name| name.starts_with("protocol ")) {
        _ if named.iter().any(|name| name == PROTOCOL) => Ok(()),
        Some(_) => Err(SyncRefusal::PeerNewer.into()),
        None => Err(SyncRefusal::PeerOlder.into()),
    }
}

/// An item is a document's id followed by its digest.
fn comparison(replica: &mut Replica, peer: DeviceId, collection: Collection) -> Result<Comparison> {
    let mut items = NegentropyStorageVector::new();
    for (id, digest) in replica.inventory(peer, collection)? {
        let mut item = [0; 32];
        item[..16].copy_from_slice(id.as_bytes());
        item[16..].copy_from_slice(&digest.0);
        items.insert(0, Id::from_byte_array(item)).map_err(broken)?;
    }
    items.seal().map_err(broken)?;
    Negentropy::owned(items, COMPARISON_BYTES).map_err(broken)
}

fn document_of(item: &Id) -> [u8; 16] {
    std::array::from_fn(|at| item.as_bytes()[at])
}

fn out_of_turn() -> vouchsafe_core::Error {
    broken("a message came out of turn")
}
