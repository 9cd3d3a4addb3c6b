//! The second half of a pass: writing what the folder lacks, each document for its own readers.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use age::pq::Recipient;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{DeviceId, Document, MemoryId};
use vouchsafe_core::keeping::Handover;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::{Parcel, Replica};

use super::Folder;
use super::files::Copy;
use super::pack::{Header, Pack};
use super::plan::{Item, Kind, Outlook, Readers, Summary, plan};
use crate::frame::{WireDocument, statements_as_text};
use crate::identity::Identity;

const PACK_BYTES: usize = 2 << 20;
const UPGRADED_AT: &str = "folder-upgraded-at";

impl Folder<'_> {
    /// Brings the folder up to date with the vault, and returns the last change that it now holds.
    pub fn write(&mut self) -> Result<i64> {
        if let Some(last_change) = self.write_if_sound()? {
            return Ok(last_change);
        }
        // The folder may hold a good copy, in a file that was read before.
        self.vault.blocking(|replica| replica.set_damage_aside())?;
        self.known.clear();
        self.read(None)?;
        self.write_if_sound()?.ok_or_else(|| SyncRefusal::DamageRecurs.into())
    }

    /// Gives nothing, and deletes nothing, if it comes upon a damaged document.
    fn write_if_sound(&mut self) -> Result<Option<i64>> {
        let (holdings, audience, handovers, upgraded_at) = self.vault.blocking(|replica| {
            let audience = Audience::of(replica, self.identity)?;
            Ok((replica.holdings()?, audience, handovers(replica)?, upgraded_at(replica)?))
        })?;
        let outlook = Outlook {
            holdings: &holdings,
            header: &audience.header,
            handovers: handovers.iter().map(|(_, handover)| handover.id.0).collect(),
            upgraded_at,
        };
        let plan = plan(&self.known, &outlook);

        for (readers, ids) in &plan.write {
            let mut rest: &[MemoryId] = ids;
            while !rest.is_empty() {
                // Together, so that nothing written after a removal is sealed to the removed device.
                let ((parcel, taken), audience) = self.vault.blocking(|replica| {
                    let parcel =
                        replica.parcel(&Vec::from_iter(readers.clone()), rest, PACK_BYTES)?;
                    Ok((parcel, Audience::of(replica, self.identity)?))
                })?;
                // Or compacting would put a damaged copy in the place of a good one.
                let mut documents = parcel.documents.iter().filter(|it| !it.entry.is_tombstone);
                if documents.any(|it| Document::load(&it.bytes).is_err()) {
                    return Ok(None);
                }
                self.write_parcel(audience, readers, parcel, None)?;
                rest = &rest[taken..];
            }
        }
        for (keeper, handover) in &handovers {
            let is_it = |file: &Summary| {
                file.kind == Kind::Handover(handover.id.0)
                    && file.header.readers.contains(&keeper.0)
            };
            if self.known.values().any(is_it) {
                continue;
            }
            let (parcel, audience) = self.vault.blocking(|replica| {
                Ok((
                    replica.handover_parcel(*keeper, handover)?,
                    Audience::of(replica, self.identity)?,
                ))
            })?;
            if let Some(parcel) = parcel {
                let readers = Readers::from([self.identity.id(), *keeper]);
                self.write_parcel(audience, &readers, parcel, Some(handover))?;
            }
        }
        let removals = plan.farewells.iter();
        for (device, removal) in
            removals.filter_map(|id| holdings.keepers.members.removed.get_key_value(id))
        {
            let header = Header { farewell_to: Some(device.0), ..audience.header.clone() };
            let mut readers = Vec::from_iter(audience.recipients.values().cloned());
            readers.extend(removal.member.as_ref().and_then(|member| member.reader.parse().ok()));
            let statements = statements_as_text(std::slice::from_ref(&removal.statement));
            let pack = Pack { header, statements, ..Pack::default() };
            self.write_pack(pack, &readers, false, Summary::default())?;
        }
        for hash in &plan.delete {
            self.files.delete(&self.listing[hash])?;
            self.problems.remove(hash);
            self.known.remove(hash);
            self.vault.blocking(|replica| replica.set_folder_file(hash, None))?;
        }
        Ok(Some(holdings.last_change))
    }

    /// Seals it to those of `readers` that are still members.
    fn write_parcel(
        &mut self,
        Audience { header, statements, mut recipients }: Audience,
        readers: &Readers,
        Parcel { keepers, documents, areas }: Parcel,
        handover: Option<&Handover>,
    ) -> Result<()> {
        recipients.retain(|member, _| readers.contains(member));
        let is_for_some = recipients.len() < header.readers.len();
        let summary = Summary {
            items: documents.iter().map(|document| Item::from(&document.entry)).collect(),
            areas: areas.iter().map(|area| *area.0.as_bytes()).collect(),
            kind: handover.map_or(Kind::Plain, |handover| Kind::Handover(handover.id.0)),
            ..Summary::default()
        };
        let pack = Pack {
            header: Header { readers: recipients.keys().map(|id| id.0).collect(), ..header },
            statements,
            documents: documents.into_iter().map(WireDocument::from).collect(),
            keepers: keepers.into_iter().map(WireDocument::from).collect(),
            areas: summary.areas.clone(),
            handover: handover.map(|it| (*it.area.0.as_bytes(), it.id.0)),
        };
        self.write_pack(pack, &Vec::from_iter(recipients.into_values()), is_for_some, summary)
    }

    fn write_pack(
        &mut self,
        pack: Pack,
        readers: &[Recipient],
        is_for_some: bool,
        summary: Summary,
    ) -> Result<()> {
        let tag =
            blake3::derive_key("vouchsafe folder scratch name 1", &self.identity.key.to_bytes());
        let (hash, Copy { size, modified, .. }) =
            self.files.write(&pack.seal(self.identity, readers)?, &tag, is_for_some)?;
        let (writer, header) = (self.identity.id().0, pack.header);
        self.remember(&hash, Summary { size, modified, writer, header, is_merged: true, ..summary })
    }
}

/// What this device has yet to hand over, and to whom.
fn handovers(replica: &mut Replica) -> Result<Vec<(DeviceId, Handover)>> {
    let mut all = Vec::new();
    for peer in BTreeSet::from_iter(replica.membership()?.peers.keys().copied()) {
        all.extend(replica.handovers(peer)?.into_iter().map(|handover| (peer, handover)));
    }
    Ok(all)
}

fn upgraded_at(replica: &mut Replica) -> Result<SystemTime> {
    match replica.recall(UPGRADED_AT)? {
        Some(at) => Ok(at),
        None => replica.keep(UPGRADED_AT, &SystemTime::now()).map(|()| SystemTime::now()),
    }
}

/// All that this device could write for.
struct Audience {
    header: Header,
    statements: Vec<String>,
    recipients: BTreeMap<DeviceId, Recipient>,
}

impl Audience {
    fn of(replica: &mut Replica, identity: &Identity) -> Result<Self> {
        let members = replica.membership()?;
        if members.removed.contains_key(&identity.id()) {
            return Err(SyncRefusal::RemovedFromFolder.into());
        }
        let others = members.peers.iter().chain(&members.recovery);
        let mut recipients: BTreeMap<_, _> =
            others.filter_map(|(id, member)| Some((*id, member.reader.parse().ok()?))).collect();
        recipients.insert(identity.id(), identity.reader.to_public());
        let statements = statements_as_text(&replica.statements()?);
        let knew = *blake3::hash(statements.concat().as_bytes()).as_bytes();
        let readers = recipients.keys().map(|id| id.0).collect();
        Ok(Self { header: Header { readers, knew, farewell_to: None }, statements, recipients })
    }
}
