//! From the vault to the files: puts in, refreshes, moves and takes out the bullets that are due.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use vouchsafe_core::crdt::{MemoryId, MemoryType};
use vouchsafe_core::owner::mirror::{BulletNote, BulletState, Due, PageNote, Shown};
use vouchsafe_markdown::{Bullet, Position, ShortId};

use super::layout::{Headings, is_of_facts, position_hash, words_hash};
use super::page_file::{Listing, PageFile, Saving};

/// A memory that is due, and where its bullet belongs, if it should have one.
pub struct Update {
    due: Due,
    place: Option<(String, Position)>,
}

impl Update {
    pub fn new(due: Due, headings: &Headings) -> Self {
        Self { place: due.shown.as_ref().map(|shown| headings.place(shown)), due }
    }

    /// Its note and what it shows, if its bullet stays where it is.
    fn staying(&self) -> Option<(&BulletNote, &Shown)> {
        let (note, (page, position)) = (self.due.note.as_ref()?, self.place.as_ref()?);
        (note.state.is_in_file() && note.place == position_hash(page, position))
            .then_some((note, self.due.shown.as_ref()?))
    }

    /// The pages that it may change.
    pub fn pages(&self) -> Vec<&str> {
        let old = self.due.note.iter().map(|note| &note.page);
        old.chain(self.place.iter().map(|(page, _)| page)).map(String::as_str).collect()
    }

    pub fn memory(&self) -> MemoryId {
        self.due.memory
    }
}

/// A forgotten fact may have left its topic, or a copy of its bullet, on any page of facts.
pub fn pages_needed(updates: &[Update], listing: &Listing) -> BTreeSet<String> {
    let is_erasing = updates.iter().any(|update| update.due.is_forgotten);
    let all = listing.keys().map(String::as_str).filter(|page| is_erasing && is_of_facts(page));
    BTreeSet::from_iter(updates.iter().flat_map(Update::pages).chain(all))
        .into_iter()
        .map(String::from)
        .collect()
}

pub fn bullet_of(shown: &Shown) -> Bullet {
    // Its page says as much of a fact about the owner.
    let is_marked = shown.private
        && (shown.memory_type != MemoryType::UserFact || shown.scope.project().is_some());
    Bullet::new(&shown.fact, ShortId::of(shown.memory), shown.is_waiting, is_marked)
}

fn state_of(shown: &Shown) -> BulletState {
    if shown.is_waiting { BulletState::Waiting } else { BulletState::Shown }
}

/// Takes out every bullet that has, or had, the id of one of these forgotten memories.
fn erase(file: &mut PageFile, forgotten: &BTreeSet<ShortId>) {
    for at in 0..file.page.bullets.len() {
        if file.page.bullets[at]
            .as_ref()
            .and_then(|bullet| bullet.id)
            .is_some_and(|id| forgotten.contains(&id))
        {
            file.set(at, None);
        }
    }
    file.is_dirty |= file.page.prune(true);
}

/// Does only that to each of these pages. Returns whether none had to be left alone.
pub fn erase_in(root: &Path, pages: &Listing, forgotten: &BTreeSet<ShortId>) -> bool {
    let is_erased = |name: &String| {
        PageFile::open(root, name, PageNote::default(), 0).is_ok_and(|mut file| {
            file.is_dirty = false;
            erase(&mut file, forgotten);
            matches!(file.save(root, false), Ok(Saving::Written | Saving::Unchanged))
        })
    };
    forgotten.is_empty() || pages.keys().filter(|name| !is_erased(name)).count() == 0
}

/// Applies the updates whose pages are among `files`.
pub fn apply(updates: &[Update], files: &mut [PageFile]) {
    let mut files: BTreeMap<String, &mut PageFile> =
        files.iter_mut().map(|file| (file.name.clone(), file)).collect();
    // Where a bullet was taken out, for its successor: a correction is then one line of a diff.
    let mut vacant = BTreeMap::new();
    let mut arriving = Vec::new();
    for update in updates {
        let Due { memory, note, is_forgotten, .. } = &update.due;
        let Some(note) = note else {
            arriving.push(update);
            continue;
        };
        let Some(file) = files.get_mut(&note.page) else { continue };
        let at = file.places.get(memory).copied();
        if !is_forgotten && at.is_some_and(|at| file.held.contains_key(&at)) {
            continue;
        }
        if let Some(((_, shown), at)) = update.staying().zip(at) {
            refresh(file, at, note, shown);
            continue;
        }
        if let Some(at) = at {
            file.set(at, None);
            vacant.insert(note.corrects.unwrap_or(*memory), (note, at));
        }
        file.removed.push(*memory);
        arriving.push(update);
    }

    for update in arriving {
        let Some((shown, (page, position))) = update.due.shown.as_ref().zip(update.place.as_ref())
        else {
            continue;
        };
        let Some(file) = files.get_mut(page) else { continue };
        let (bullet, place) = (bullet_of(shown), position_hash(page, position));
        file.noted.push(BulletNote {
            memory: shown.memory,
            page: page.clone(),
            state: state_of(shown),
            words: words_hash(&shown.fact),
            position: place,
            place,
            since: file.next_edition,
            alias: None,
            corrects: update
                .due
                .note
                .as_ref()
                .and_then(|note| note.corrects)
                .filter(|_| shown.is_waiting),
        });
        let vacancy =
            [shown.memory].into_iter().chain(shown.supersedes).find_map(|id| vacant.remove(&id));
        match vacancy.filter(|(old, _)| old.position == place && old.page == *page) {
            Some((_, at)) => file.set(at, Some(bullet)),
            None => file.news.entry(position.clone()).or_default().push(bullet),
        }
    }

    let forgotten = updates.iter().filter(|update| update.due.is_forgotten);
    let forgotten: BTreeSet<_> = forgotten.map(|update| ShortId::of(update.due.memory)).collect();
    files.into_values().filter(|_| !forgotten.is_empty()).for_each(|file| erase(file, &forgotten));
}

fn refresh(file: &mut PageFile, at: usize, note: &BulletNote, shown: &Shown) {
    let Some(bullet) = &file.page.bullets[at] else { return };
    let is_reworded = words_hash(&bullet.text) != words_hash(&shown.fact);
    let refreshed = BulletNote {
        state: state_of(shown),
        words: words_hash(&shown.fact),
        since: if is_reworded { file.next_edition } else { note.since },
        corrects: note.corrects.filter(|_| shown.is_waiting),
        ..note.clone()
    };
    if let Some(bullet) = bullet.changed_to(bullet_of(shown)) {
        file.set(at, Some(bullet));
    }
    file.noted.extend((refreshed != *note).then_some(refreshed));
}
