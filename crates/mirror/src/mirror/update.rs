//! From the vault to the files: puts in, refreshes, moves and takes out the bullets that are due.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::mirror::{BulletNote, BulletState, Due, Shown};

use super::bullet::{Bullet, Tag, words};
use super::layout::{FACT_PAGES, Headings, seat_hash};
use super::page::Seat;
use super::sheet::Sheet;

/// A memory that is due, and where its bullet belongs, if it should have one.
pub struct Update {
    due: Due,
    place: Option<(String, Seat)>,
}

impl Update {
    pub fn new(due: Due, headings: &Headings) -> Self {
        Self { place: due.shown.as_ref().map(|shown| headings.place(shown)), due }
    }

    /// Its note and what it shows, if its bullet stays where it is.
    fn staying(&self) -> Option<(&BulletNote, &Shown)> {
        let (note, (page, seat)) = (self.due.note.as_ref()?, self.place.as_ref()?);
        (note.state.is_in_file() && note.place == seat_hash(page, seat))
            .then_some((note, self.due.shown.as_ref()?))
    }

    /// The pages that it changes.
    pub fn pages(&self) -> Vec<&str> {
        match self.staying() {
            Some((note, shown))
                if (note.words, note.state) == (words(&shown.fact), state_of(shown)) =>
            {
                Vec::new()
            }
            Some((note, _)) => vec![&note.page],
            None => {
                let (old, new) = (
                    self.due.note.iter().map(|note| &note.page),
                    self.place.iter().map(|(page, _)| page),
                );
                old.chain(new).map(String::as_str).collect()
            }
        }
    }

    pub fn memory(&self) -> MemoryId {
        self.due.memory
    }
}

/// A forgotten fact may have left its topic, or a copy of its bullet, on any page of facts.
pub fn pages_needed(updates: &[Update]) -> BTreeSet<String> {
    let is_erasing = updates.iter().any(|update| update.due.is_forgotten);
    let all = FACT_PAGES.iter().map(|(page, ..)| *page).filter(|_| is_erasing);
    BTreeSet::from_iter(updates.iter().flat_map(Update::pages).chain(all))
        .into_iter()
        .map(String::from)
        .collect()
}

fn state_of(shown: &Shown) -> BulletState {
    if shown.is_waiting { BulletState::Waiting } else { BulletState::Shown }
}

/// Takes out every bullet that has, or had, the id of one of these forgotten memories.
pub fn erase(sheet: &mut Sheet, forgotten: &BTreeSet<Tag>) {
    for at in 0..sheet.page.bullets.len() {
        if sheet.page.bullets[at]
            .as_ref()
            .and_then(|bullet| bullet.tag)
            .is_some_and(|tag| forgotten.contains(&tag))
        {
            sheet.set(at, None);
        }
    }
    sheet.is_dirty |= sheet.page.prune(true);
}

/// Applies the updates whose pages are among `sheets`.
pub fn apply(updates: &[Update], sheets: &mut [Sheet]) {
    let mut sheets: BTreeMap<String, &mut Sheet> =
        sheets.iter_mut().map(|sheet| (sheet.name.clone(), sheet)).collect();
    // Where a bullet was taken out, for its successor: a correction is then one line of a diff.
    let mut vacant = BTreeMap::new();
    let mut arriving = Vec::new();
    for update in updates {
        let Due { memory, note, is_forgotten, .. } = &update.due;
        let Some(note) = note else {
            arriving.push(update);
            continue;
        };
        let Some(sheet) = sheets.get_mut(&note.page) else { continue };
        let at = sheet.places.get(memory).copied();
        if !is_forgotten && at.is_some_and(|at| sheet.held.contains_key(&at)) {
            continue;
        }
        if let Some(((_, shown), at)) = update.staying().zip(at) {
            refresh(sheet, at, note, shown);
            continue;
        }
        if let Some(at) = at {
            sheet.set(at, None);
            vacant.insert(note.corrects.unwrap_or(*memory), (note, at));
        }
        sheet.removed.push(*memory);
        arriving.push(update);
    }

    for update in arriving {
        let Some((shown, (page, seat))) = update.due.shown.as_ref().zip(update.place.as_ref())
        else {
            continue;
        };
        let Some(sheet) = sheets.get_mut(page) else { continue };
        let (bullet, place) = (
            Bullet::new(&shown.fact, Tag::of(shown.memory), shown.is_waiting),
            seat_hash(page, seat),
        );
        sheet.noted.push(BulletNote {
            memory: shown.memory,
            page: page.clone(),
            state: state_of(shown),
            words: bullet.words,
            seat: place,
            place,
            since: sheet.next_edition,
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
        match vacancy.filter(|(old, _)| old.seat == place && old.page == *page) {
            Some((_, at)) => sheet.set(at, Some(bullet)),
            None => sheet.news.entry(seat.clone()).or_default().push(bullet),
        }
    }

    let forgotten = updates.iter().filter(|update| update.due.is_forgotten);
    let forgotten: BTreeSet<_> = forgotten.map(|update| Tag::of(update.due.memory)).collect();
    sheets
        .into_values()
        .filter(|_| !forgotten.is_empty())
        .for_each(|sheet| erase(sheet, &forgotten));
}

fn refresh(sheet: &mut Sheet, at: usize, note: &BulletNote, shown: &Shown) {
    let Some(bullet) = &sheet.page.bullets[at] else { return };
    let mut refreshed = BulletNote {
        state: state_of(shown),
        words: bullet.words,
        corrects: note.corrects.filter(|_| shown.is_waiting),
        ..note.clone()
    };
    if let Some(bullet) = bullet.saying(&shown.fact, Tag::of(shown.memory), shown.is_waiting) {
        if bullet.words != refreshed.words {
            (refreshed.words, refreshed.since) = (bullet.words, sheet.next_edition);
        }
        sheet.set(at, Some(bullet));
    }
    sheet.noted.extend((refreshed != *note).then_some(refreshed));
}
