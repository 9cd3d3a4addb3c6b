//! Settings that are written anew from others: those of 0.1.0, of a reset laptop, or of a backup.

use std::collections::BTreeSet;

use super::entries::{kind_of, named_by, subjects_of};
use super::{
    ABOUT, ALIAS, AREAS, DEVICE_NAME, ENDING, GRANT, GRANTED, LAYOUT, MEMBERSHIP, PAUSED,
    PREFERENCE, PROJECT_PAIR, RELAY, SETTLED_GRANT, Settings, SettingsDocument, USES_FOLDER,
};
use crate::{AreaId, DocumentError, Kinship, ProjectPair, SettingsKind};

const OF_DEVICES: [&str; 3] = [MEMBERSHIP, DEVICE_NAME, USES_FOLDER];

impl SettingsDocument {
    /// Whether these are the settings of 0.1.0, whose one document names every project.
    pub fn is_outdated(&self) -> bool {
        self.entries.0.get(&Self::ID).is_some_and(|all| all.iter().all(|(key, _)| key != LAYOUT))
    }

    /// Spreads the one document of 0.1.0 over new ones. Its history names projects too, so none of
    /// that is kept.
    pub fn upgrade(&mut self) -> Result<(), DocumentError> {
        if self.is_outdated() { self.begin_again(&[]) } else { Ok(()) }
    }

    /// Starts anew without devices, keeping the rest as it now reads. Deleting their keys would not
    /// do, since a merge would carry the deletions to other devices. What was restricted stays here.
    pub fn drop_devices(&mut self) -> Result<(), DocumentError> {
        for (area, keeping) in self.read()?.keeping {
            self.discard(area.0);
            if keeping.is_restricted() {
                self.keeping(area)?.pin(&BTreeSet::new())?;
            }
        }
        for id in Vec::from_iter(self.entries.0.keys().copied()) {
            if SettingsKind::of(id) == Some(SettingsKind::Withdrawal) {
                self.discard(id);
            }
        }
        self.begin_again(&OF_DEVICES)
    }

    /// Writes a new common document, without the keys of these kinds.
    fn begin_again(&mut self, without: &[&str]) -> Result<(), DocumentError> {
        let settings = self.read()?;
        let entries = self.entries.0.get(&Self::ID).cloned().unwrap_or_default();
        self.discard(Self::ID);
        self.part(Self::ID)?;
        for (key, values) in entries {
            let (kind, is_single) = (kind_of(&key), values.len() == 1);
            if without.contains(&kind) || kind == GRANT && !is_single {
                continue;
            }
            // Every alias holds. Of other values the one that holds is put back below.
            for value in values.into_iter().take(if kind == ALIAS { usize::MAX } else { 1 }) {
                if kind != GRANT || !super::grants::names_a_project(&value) {
                    self.part_about(&named_by(&key, &value))?.put(&key, value)?;
                }
            }
        }
        let copy = self.read()?;
        for (agent, grant) in &settings.grants {
            if copy.grants.get(agent) != Some(grant) {
                self.set_grant(agent, grant)?;
            }
        }
        for (ids @ (from, to), pair) in &settings.project_pairs {
            if copy.project_pairs.get(ids) != Some(pair) {
                self.set_pair((from, to), Some(*pair))?;
            }
        }
        if copy.default_level != settings.default_level {
            self.set_default_level(settings.default_level)?;
        }
        for (memory_type, freshness) in &settings.shelf_lives {
            self.set_shelf_life(*memory_type, freshness)?;
        }
        if copy.journal_days != settings.journal_days {
            self.set_journal_days(settings.journal_days)?;
        }
        if settings.paused {
            self.set_paused(true)?;
        }
        if copy.relay != settings.relay {
            self.set_relay(&settings.relay)?;
        }
        Ok(())
    }

    /// Takes from a backup's settings what has never been set here. Its devices stay out, since
    /// they may have been removed or reset since, and so do its relay and a pause. What it kept on
    /// some laptops only stays on this one, unless that has been chosen here.
    pub fn fill_from(&mut self, mut backup: Self) -> Result<(), DocumentError> {
        backup.upgrade()?;
        let (before, theirs) = (self.read()?, backup.read()?);
        for id in theirs.subjects.keys().filter(|id| before.is_blank(**id)) {
            backup.discard(*id);
        }
        let is_unheard_of = |area: &AreaId| !before.keeping.contains_key(area);
        for (area, _) in theirs.keeping.iter().filter(|(_, it)| it.is_restricted()) {
            if is_unheard_of(area) {
                self.keeping(*area)?.pin(&BTreeSet::new())?;
            }
        }
        // Merged first, so that what was deleted here after the backup stays deleted.
        let mut both = self.merged(&mut backup)?;
        both.begin_again(&OF_DEVICES)?;
        let merged = both.read()?;
        let keys = self.entries.0.values().flatten().map(|(key, _)| key.clone());
        let mut settled = BTreeSet::from_iter(keys);
        settled.extend([RELAY, PAUSED].map(|name| format!("{PREFERENCE}/{name}")));

        // Before the backup's grants come, which were given with its merges in mind.
        self.fill_merges_from(&merged)?;
        for (agent, theirs) in &merged.grants {
            let (mark, ours) = (format!("{SETTLED_GRANT}/{agent}"), before.grants.get(agent));
            // Connecting a tool on a new laptop sets its level, and must not lift its old limits.
            let grant = ours.map_or(theirs.clone(), |ours| ours.clone().within_limits_of(theirs));
            if !settled.contains(&mark) {
                if ours != Some(&grant) {
                    self.set_grant(agent, &grant)?;
                }
                if theirs.has_limits() {
                    self.put_json(&mark, &true)?;
                }
            }
        }
        let is_plain = |key: &str| {
            ![GRANT, GRANTED, SETTLED_GRANT, ALIAS, PROJECT_PAIR, ABOUT, AREAS, ENDING]
                .contains(&kind_of(key))
        };
        for entries in both.entries.0.into_values() {
            let about = subjects_of(&entries);
            let news =
                entries.into_iter().filter(|(key, _)| is_plain(key) && !settled.contains(key));
            news.filter_map(|(key, mut values)| Some((key, values.pop()?)))
                .try_for_each(|(key, value)| self.put_about(&about, &key, value))?;
        }
        Ok(())
    }

    /// A merge that was undone here stays undone, and one that would widen a grant is asked about.
    fn fill_merges_from(&mut self, backup: &Settings) -> Result<(), DocumentError> {
        for (alias, target) in backup.projects.merges() {
            let ours = self.read()?;
            if ours.projects.are_one(alias, target) || ours.pairs_between(alias, target).count() > 0
            {
                continue;
            }
            if ours.agents_widened_by(alias, target).is_empty() {
                let [alias, target] = [alias, target].map(|id| ours.projects.canonical(id));
                self.add_alias(&alias, &target)?;
            } else {
                self.set_pair((target, alias), Some(ProjectPair::default()))?;
            }
        }
        let ours = self.read()?;
        for (ids @ (from, to), pair) in &backup.project_pairs {
            let is_so = (pair.kinship == Some(Kinship::Moved)) == ours.projects.are_one(from, to);
            if is_so && !ours.project_pairs.contains_key(ids) && ours.kinship(from, to).is_none() {
                self.set_pair((from, to), Some(*pair))?;
            }
        }
        Ok(())
    }
}
