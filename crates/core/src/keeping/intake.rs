//! Whether a document is taken from the laptop that sent it.
//!
//! One that is declined changes nothing, and its sender is not told: that would say that this
//! laptop keeps a project of that name.

use std::collections::BTreeSet;

use vouchsafe_crdt::{AreaId, Areas, DeviceId, Keeping, MemoryDocument};

use crate::Result;
use crate::tx::Transaction;

/// What becomes of a document.
pub(crate) enum Admission {
    Taken,
    /// It is looked at again when the keepers of one of these areas change.
    Declined(Areas),
}

impl Transaction<'_> {
    /// For a document that would be in `areas`. A laptop that is leaving one may still hand in its
    /// last changes, and any laptop may bring a project that is new here.
    pub(crate) fn admit_arrival(&mut self, sender: DeviceId, areas: &Areas) -> Result<Admission> {
        let (keepers, mut new) = (self.keepers()?, Vec::new());
        for &area in areas {
            let is_keeper = keepers.keeps(sender, area) || keepers.is_leaving(sender, area);
            if is_keeper && keepers.keeps(keepers.me, area) {
                continue;
            }
            if keepers.is_restricted(area) || self.holds_area(area)? {
                return Ok(Admission::Declined(areas.clone()));
            }
            new.push(area);
        }
        new.into_iter().try_for_each(|area| self.give_area(area, &BTreeSet::from([sender])))?;
        Ok(Admission::Taken)
    }

    /// The areas of the memories that `arriving` newly claims to replace. Replacing one is a write
    /// into its area, wherever the replacement is filed.
    pub(crate) fn areas_reached_by(&self, arriving: &MemoryDocument) -> Result<Areas> {
        let (id, heads, mut areas) = (arriving.id(), arriving.heads(), Areas::new());
        for old in heads.iter().filter_map(|head| head.supersedes) {
            let is_known = self.index().memory(id)?.is_some_and(|present| {
                let mut heads = present.heads.iter();
                heads.any(|head| head.supersedes == Some(old) && head.verification.is_some())
            });
            if let Some(old) = self.index().memory(old)?.filter(|_| !is_known)
                && old.verdict.replaced_by != Some(id)
            {
                areas.extend(old.heads.iter().flat_map(|head| head.own_areas()));
            }
        }
        Ok(areas)
    }

    /// Whether `sender` may make the keepers of an area what `after` says.
    pub(crate) fn may_choose(
        &self,
        sender: DeviceId,
        area: AreaId,
        after: &Keeping,
    ) -> Result<bool> {
        let keepers = self.keepers()?;
        if keepers.keeps(sender, area) {
            return Ok(true);
        }
        let Some(before) = keepers.keeping(area).filter(|it| it.is_restricted()) else {
            return Ok(!self.holds_area(area)?);
        };
        if keepers.is_orphaned(area) && keepers.knows_of(sender, area) {
            return Ok(true);
        }
        // It chose at the same time as another, or says that it has erased its copy.
        let [was, is] = [before, after].map(|keeping| keeping.keepers(keepers.me));
        let narrows =
            !after.choices.is_empty() && is.zip(was).is_some_and(|(is, was)| is.is_subset(&was));
        // With nothing to protect, it may have missed the choices that made the sender a keeper.
        let is_later = !keepers.keeps(keepers.me, area)
            && !after.choices.iter().any(|choice| before.choices.contains(choice));
        Ok(before.is_leaving(sender) && narrows || is_later && !self.holds_area(area)?)
    }
}
