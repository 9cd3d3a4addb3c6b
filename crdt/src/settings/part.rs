//! One of the settings' documents. It rolls over to a new generation, with no history, before that
//! grows long or when it must not keep what was deleted.
//!
//! Automerge merges the copies of one generation. Between two, a value holds unless the other copy
//! has seen the change that wrote it, and no longer has it.

use std::collections::{BTreeMap, BTreeSet};

use automerge::transaction::Transactable;
use automerge::{ActorId, AutoCommit, ObjId, ROOT, ReadDoc};
use serde::Serialize;

use super::MEMBERSHIP;
use super::entries::kind_of;
use super::stamp::{Seen, Stamp, Writer};
use crate::document::{Entries, guarded};
use crate::{Document, DocumentError};

/// Its number and a hash, which sort from earlier to later. The first generation has none.
const GENERATION: &str = "generation";
const SEEN: &str = "seen";
/// Between the key of a value from an earlier generation, and its stamp.
const CARRIED: char = '\0';
/// A generation's first change is by a hash of its content, so all who make it make the same.
const BASE_ACTOR_BYTES: usize = blake3::OUT_LEN;

/// Each is far enough below a document's limits for one transaction's changes to fit.
const MOST_CHANGES: usize = 256;
const MOST_OPERATIONS: u64 = 1 << 15;
const MOST_BYTES: usize = 1 << 20;

pub struct SettingsPart {
    document: Document,
}

/// All that a generation takes from the one before.
#[derive(Default, PartialEq)]
struct Carried {
    values: BTreeSet<(String, Stamp, String)>,
    seen: Seen,
}

impl From<Document> for SettingsPart {
    fn from(document: Document) -> Self {
        Self { document }
    }
}

impl SettingsPart {
    pub(super) fn new(writer: Writer) -> Result<Self, DocumentError> {
        let unique = ActorId::random();
        let stamp = Seen::default().next(writer, unique.to_bytes());
        Document::by(ActorId::from(&stamp.0[..])).map(Self::from)
    }

    /// Loads it to be changed.
    pub(super) fn open(bytes: &[u8], writer: Writer) -> Result<Self, DocumentError> {
        let mut part = Self::from(Document::load(bytes)?);
        let changes = part.document.0.get_changes_meta(&[]);
        let operations: u64 = changes.iter().map(|it| it.max_op + 1 - it.start_op).sum();
        if changes.len() >= MOST_CHANGES
            || operations >= MOST_OPERATIONS
            || bytes.len() >= MOST_BYTES
        {
            part.roll_over()?;
        }
        part.sign(writer).map(|()| part)
    }

    /// Gives the changes from now on a new stamp.
    pub(super) fn sign(&mut self, writer: Writer) -> Result<(), DocumentError> {
        let stamp = self.seen()?.next(writer, ActorId::random().to_bytes());
        self.document.0.set_actor(ActorId::from(&stamp.0[..]));
        Ok(())
    }

    pub fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    /// Drops its history, and keeps what it says.
    pub fn roll_over(&mut self) -> Result<(), DocumentError> {
        *self = self.carried()?.into_generation_after(&self.generation()?)?;
        Ok(())
    }

    /// What two copies come to, whatever their generations.
    pub fn merge(ours: &mut Document, theirs: &mut Document) -> Result<Document, DocumentError> {
        let [mut ours, mut theirs] = [ours, theirs].map(|it| Self::from(Document(it.0.fork())));
        let generations = [ours.generation()?, theirs.generation()?];
        if generations[0] == generations[1] {
            let mut both = Self::from(ours.document.merged(&mut theirs.document)?);
            if both.document.save() == Err(DocumentError::TooLarge) {
                both.roll_over()?;
            }
            return Ok(both.document);
        }
        let (mut earlier, mut later) =
            if generations[0] < generations[1] { (ours, theirs) } else { (theirs, ours) };
        let of_later = later.carried()?;
        // Adding to `later` would not do: if two laptops did, a value that the one then replaced
        // would come back from the other.
        match of_later.with(&earlier.carried()?) {
            both if both == of_later => Ok(later.document),
            both => Ok(both.into_generation_after(&later.generation()?)?.document),
        }
    }

    /// Every key with its concurrent values, sorted.
    pub(super) fn entries_of(document: &Document) -> Result<Entries, DocumentError> {
        let mut all = BTreeMap::<String, BTreeSet<String>>::new();
        for (key, values) in document.entries()?.into_iter().filter(|(key, _)| is_setting(key)) {
            let key = key.split_once(CARRIED).map_or(key.as_str(), |(key, _)| key);
            all.entry(key.to_owned()).or_default().extend(values);
        }
        Ok(all.into_iter().map(|(key, values)| (key, values.into_iter().collect())).collect())
    }

    pub(crate) fn entries(&self) -> Result<Entries, DocumentError> {
        Self::entries_of(&self.document)
    }

    /// Sets a key, replacing all of its concurrent values.
    pub(crate) fn put(&mut self, key: &str, text: String) -> Result<(), DocumentError> {
        self.delete(key)?;
        self.document.put(key, text)
    }

    pub(crate) fn put_json(
        &mut self,
        key: &str,
        value: &impl Serialize,
    ) -> Result<(), DocumentError> {
        self.put(key, serde_json::to_string(value).map_err(DocumentError::malformed)?)
    }

    pub(crate) fn delete(&mut self, key: &str) -> Result<(), DocumentError> {
        let carried = format!("{key}{CARRIED}")..format!("{key}\u{1}");
        let carried = self.document.0.map_range(ROOT, carried).map(|it| it.key.into_owned());
        Vec::from_iter(carried).iter().try_for_each(|key| self.document.delete(key))?;
        self.document.delete(key)
    }

    fn generation(&self) -> Result<String, DocumentError> {
        let values = guarded(|| self.document.0.get_all(ROOT, GENERATION))?;
        let texts = values.iter().filter_map(|(value, _)| value.as_str());
        Ok(texts.max().unwrap_or_default().to_owned())
    }

    fn seen(&mut self) -> Result<Seen, DocumentError> {
        let (document, mut seen) = (&mut self.document.0, Seen::default());
        guarded(|| {
            for key in document.keys(ROOT).filter(|key| kind_of(key) == SEEN) {
                for (list, _) in document.get_all(ROOT, key)? {
                    let stamps = list.as_str().unwrap_or_default().split(' ');
                    seen.extend(stamps.filter_map(|it| Stamp::try_from(it.to_owned()).ok()));
                }
            }
            let changes = document.get_changes_meta(&[]);
            let actors = changes.iter().map(|change| change.actor.to_bytes());
            seen.extend(actors.filter(|it| it.len() != BASE_ACTOR_BYTES).map(Stamp::of_actor));
            Ok(seen)
        })
    }

    fn carried(&mut self) -> Result<Carried, DocumentError> {
        let mut carried = Carried { seen: self.seen()?, ..Carried::default() };
        let document = &self.document.0;
        guarded(|| {
            for stored in document.keys(ROOT).filter(|key| is_setting(key)) {
                let (key, stamp) = stored.split_once(CARRIED).unwrap_or((&stored, ""));
                let stamp = Stamp::try_from(stamp.to_owned()).ok();
                for (value, id) in document.get_all(ROOT, &stored)? {
                    if let (Some(text), ObjId::Id(_, actor, _)) = (value.as_str(), id) {
                        let stamp = stamp.unwrap_or_else(|| Stamp::of_actor(actor.to_bytes()));
                        carried.values.insert((key.to_owned(), stamp, text.to_owned()));
                    }
                }
            }
            Ok(carried)
        })
    }
}

fn is_setting(key: &str) -> bool {
    ![GENERATION, SEEN].contains(&kind_of(key))
}

impl Carried {
    fn with(&self, other: &Self) -> Self {
        let mut both = Self::default();
        for (side, opposite) in [(self, other), (other, self)] {
            let holds = |value: &&(String, Stamp, String)| {
                let (key, stamp, _) = value;
                kind_of(key) == MEMBERSHIP
                    || opposite.values.contains(*value)
                    || !opposite.seen.has(*stamp)
            };
            both.values.extend(side.values.iter().filter(holds).cloned());
            both.seen.extend(side.seen.lists().flatten().copied());
        }
        both
    }

    fn into_generation_after(self, earlier: &str) -> Result<SettingsPart, DocumentError> {
        let number = earlier.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0_u64);
        let number = format!("{:020}", number.saturating_add(1));
        let values = self.values.into_iter();
        let values = values.map(|(key, stamp, text)| (format!("{key}{CARRIED}{stamp}"), text));
        let lists = self.seen.lists().enumerate().map(|(at, list)| {
            (format!("{SEEN}/{at}"), Vec::from_iter(list.iter().map(Stamp::to_string)).join(" "))
        });
        let entries = BTreeMap::from_iter(values.chain(lists));
        let json = serde_json::to_vec(&(&number, &entries)).map_err(DocumentError::malformed)?;
        let hash = blake3::hash(&json);
        let mut document = Document::by(ActorId::from(&hash.as_bytes()[..]))?;
        for (key, text) in
            entries.into_iter().chain([(GENERATION.into(), format!("{number} {hash}"))])
        {
            AutoCommit::put(&mut document.0, ROOT, key, text).map_err(DocumentError::malformed)?;
        }
        // No later change may be by that actor.
        document.0.set_actor(ActorId::random());
        Ok(document.into())
    }
}
