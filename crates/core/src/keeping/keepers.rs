//! Who keeps each area, as this laptop sees it. Nothing is sent or sealed but by what it says.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use vouchsafe_crdt::{
    AreaId, Areas, DeviceId, Digest, Keeping, Mark, Membership, MemoryId, Settings, SettingsKind,
    Terms,
};
use vouchsafe_platform::lock;

use crate::Result;
use crate::tx::Transaction;

/// For each laptop that the owner has said it of here, whether new projects go to it.
pub(crate) const NEW_PROJECTS: &str = "new-projects";
/// Stands for this laptop until it has a key.
const KEYLESS: DeviceId = DeviceId([0; 32]);

type Devices = BTreeSet<DeviceId>;

/// Working out the membership checks every signature, and sync asks for it at every step.
pub(crate) type KeepersCache = Mutex<Option<Arc<Keepers>>>;

/// The vault's laptops, and what each may be sent.
pub struct Keepers {
    /// This laptop.
    pub me: DeviceId,
    /// The devices that belong.
    pub members: Arc<Membership>,
    settings: Arc<Settings>,
    new_projects: BTreeMap<DeviceId, bool>,
    /// Those that are sent whatever is not restricted.
    open: Devices,
    /// Those of `open` that other laptops send an area only once this one has marked it for them.
    pub(crate) sponsored: Devices,
    /// Those that new projects reach, directly or through the laptop that admitted them.
    pub(crate) get_new_projects: Devices,
    /// The keepers of each area that is restricted.
    listed: BTreeMap<AreaId, Devices>,
    /// For each id of a merged project, its other ids that are restricted.
    kin: BTreeMap<AreaId, Vec<AreaId>>,
}

impl Transaction<'_> {
    pub(crate) fn keepers(&self) -> Result<Arc<Keepers>> {
        let me = self.device_id()?.unwrap_or(KEYLESS);
        let new_projects = self.local().get(NEW_PROJECTS)?.unwrap_or_default();
        let mut cache = lock(&self.keepers);
        let known = cache.as_ref().filter(|known| known.me == me);
        if let Some(known) = known
            && Arc::ptr_eq(&known.settings, &self.settings)
            && known.new_projects == new_projects
        {
            return Ok(Arc::clone(known));
        }
        let members = match known {
            Some(known) if known.settings.statements == self.settings.statements => {
                Arc::clone(&known.members)
            }
            _ if me == KEYLESS => Arc::default(),
            _ => Arc::new(Membership::new(me, &self.settings.statements)),
        };
        let keepers = Keepers::new(me, members, Arc::clone(&self.settings), new_projects);
        Ok(Arc::clone(cache.insert(Arc::new(keepers))))
    }
}

impl Keepers {
    fn new(
        me: DeviceId,
        members: Arc<Membership>,
        settings: Arc<Settings>,
        new_projects: BTreeMap<DeviceId, bool>,
    ) -> Self {
        let reached = |passes: &dyn Fn(DeviceId, Option<Terms>) -> bool| {
            let mut devices = members.reached(me, |by, device, terms| {
                new_projects.get(&device).copied().unwrap_or_else(|| passes(by, terms))
            });
            devices.extend(new_projects.iter().filter(|(_, gets)| **gets).map(|(id, _)| *id));
            devices
        };
        let open = reached(&|by, terms| terms.is_none_or(|it| it == Terms::Guarded && by == me));
        let get_new_projects = reached(&|_, terms| terms != Some(Terms::Closed));
        let mut sponsored = &open - &members.reached(me, |_, _, terms| terms.is_none());
        sponsored.retain(|device| members.peers.contains_key(device));

        let lists = settings.keeping.iter().filter_map(|(area, it)| Some((*area, it.keepers(me)?)));
        let mut listed = BTreeMap::from_iter(lists);
        for list in listed.values_mut() {
            list.retain(|device| !members.recovery.contains_key(device));
        }
        listed.entry(AreaId::HISTORY).or_insert_with(|| Devices::from([me]));
        let merged = settings.projects.merges().iter().flat_map(|(alias, target)| [alias, target]);
        let kin = merged.map(|id| {
            let ids = settings.projects.aliases(id);
            let restricted = ids.iter().map(AreaId::of).filter(|area| listed.contains_key(area));
            (AreaId::of(id), restricted.collect())
        });
        let kin = kin.collect();
        Self { me, members, settings, new_projects, open, sponsored, get_new_projects, listed, kin }
    }

    pub(crate) fn peers(&self) -> impl Iterator<Item = DeviceId> {
        self.members.peers.keys().copied()
    }

    /// This laptop, unless it has no key yet, and its peers.
    pub(crate) fn laptops(&self) -> impl Iterator<Item = DeviceId> {
        self.peers().chain(Some(self.me).filter(|me| *me != KEYLESS))
    }

    pub(crate) fn keeping(&self, area: AreaId) -> Option<&Keeping> {
        self.settings.keeping.get(&area)
    }

    pub(crate) fn mark(&self, device: DeviceId, area: AreaId) -> Option<Mark> {
        self.keeping(area)?.marks.get(&device).copied()
    }

    /// The lists that bind an area. A merged project is as narrow as the narrowest of its ids.
    fn lists(&self, area: AreaId) -> impl Iterator<Item = &Devices> {
        let kin = self.kin.get(&area).into_iter().flatten().copied();
        kin.chain([area]).filter_map(|area| self.listed.get(&area))
    }

    /// Whether it is kept on named laptops only.
    pub fn is_restricted(&self, area: AreaId) -> bool {
        self.lists(area).next().is_some()
    }

    /// Whether `device` keeps an area. A recovery phrase keeps none that is restricted.
    pub fn keeps(&self, device: DeviceId, area: AreaId) -> bool {
        self.lists(area).all(|list| list.contains(&device)) && self.is_given(device, area)
    }

    /// By this one id, whatever holds for the projects that it is merged with.
    pub(crate) fn is_given(&self, device: DeviceId, area: AreaId) -> bool {
        match self.listed.get(&area) {
            Some(list) => list.contains(&device),
            None => self.open.contains(&device) || self.mark(device, area).is_some(),
        }
    }

    /// What a laptop that is left out writes in an area is its own, and goes nowhere.
    pub(crate) fn shares(&self, device: DeviceId, area: AreaId) -> bool {
        self.keeps(self.me, area) && self.keeps(device, area)
    }

    pub(crate) fn is_leaving(&self, device: DeviceId, area: AreaId) -> bool {
        self.keeping(area).is_some_and(|keeping| keeping.is_leaving(device))
    }

    /// Whether a choice leaves this laptop out of an area.
    pub(crate) fn is_left_out(&self, area: AreaId) -> bool {
        self.listed.get(&area).is_some_and(|list| !list.contains(&self.me))
    }

    /// Whether every laptop that was chosen for an area has been removed.
    pub(crate) fn is_orphaned(&self, area: AreaId) -> bool {
        let is_out = |device: &DeviceId| self.members.removed.contains_key(device);
        self.listed.get(&area).is_some_and(|list| list.iter().all(is_out))
    }

    /// Whether `device` may know who keeps an area: it does, or once did.
    pub(crate) fn knows_of(&self, device: DeviceId, area: AreaId) -> bool {
        let is_marked = self.mark(device, area).is_some();
        self.keeps(device, area) || is_marked && !self.members.recovery.contains_key(&device)
    }

    /// Whether `device` may be sent the document `id`, which is in `areas` if those are known.
    pub fn may_have(&self, device: DeviceId, id: MemoryId, areas: Option<&Areas>) -> bool {
        match (SettingsKind::of(id), areas) {
            (Some(SettingsKind::Common), _) => true,
            (Some(SettingsKind::Keeping), _) => self.knows_of(device, AreaId(id)),
            (_, Some(areas)) => areas.iter().all(|area| self.shares(device, *area)),
            (Some(_), None) => false,
            // A newer version wrote it, and it may be of any area.
            (None, None) => {
                self.open.contains(&device)
                    && !self.settings.keeping.values().any(Keeping::is_restricted)
            }
        }
    }

    /// Whether this document said something of a project until that was forgotten.
    pub fn is_blank(&self, id: MemoryId) -> bool {
        self.settings.is_blank(id)
    }

    /// Changes whenever what passes between this laptop and `peer` may have. It does not change
    /// with an area that the peer has never kept.
    pub fn terms_with(&self, peer: DeviceId) -> Digest {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[u8::from(self.open.contains(&peer))]);
        for area in BTreeSet::from_iter(self.settings.keeping.keys().chain(self.kin.keys())) {
            let (shares, is_leaving) = (self.shares(peer, *area), self.is_leaving(peer, *area));
            if self.knows_of(peer, *area) {
                hasher.update(area.0.as_bytes()).update(&[shares.into(), is_leaving.into()]);
                hasher.update(&self.keeping(*area).map_or([0; 16], |it| it.state().0));
            }
        }
        // The peer may have another copy than the one that was withdrawn.
        let withdrawn = self.settings.withdrawals.values().filter(|it| it.devices.contains(&peer));
        let hash = hasher.update(&withdrawn.count().to_le_bytes()).finalize();
        Digest(std::array::from_fn(|at| hash.as_bytes()[at]))
    }
}
