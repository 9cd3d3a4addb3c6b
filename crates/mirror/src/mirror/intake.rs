//! From the files to the vault: what was edited, added, moved or deleted since they were noted.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::crdt::{MemoryId, Millis, Scope};
use vouchsafe_core::owner::mirror::{
    BulletEdit, BulletNote, BulletState, EditOutcome, Filing, Mirrored, Shown,
};
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_markdown::{Bullet, Position, ShortId, heading};

use super::layout::{self, Headings, journal_of, position_hash, words_hash};
use super::page_file::PageFile;
use super::pairing::{Found, pair};
use super::update::bullet_of;

/// No text hashes to this, so whatever the bullet says next is looked at.
const UNKNOWN_WORDS: i64 = 0;

/// A bullet that the vault has to be asked about.
struct EditedBullet {
    file: usize,
    at: usize,
    position: i64,
    note: Option<BulletNote>,
    /// Whether its id is that of a memory with another bullet.
    has_borrowed_id: bool,
}

#[derive(Default)]
pub struct Intake {
    edited_bullets: Vec<EditedBullet>,
    edits: Vec<BulletEdit>,
    /// Bullets that someone saw, and saved the file without.
    pub deleted: Vec<BulletNote>,
    gone: Vec<BulletNote>,
    found: Vec<BulletNote>,
}

impl Intake {
    /// Compares the files with their notes. It changes nothing in the vault.
    pub fn of(vault: &mut Mirrored, files: &mut [PageFile], headings: &Headings) -> Result<Self> {
        let (mut notes, mut file_of) = (Vec::new(), BTreeMap::new());
        let (mut found, mut positions) = (Vec::new(), BTreeMap::new());
        for (index, file) in files.iter().enumerate() {
            notes.extend(vault.bullets_on(&file.name)?);
            file_of.insert(file.name.clone(), index);
            for (position, places) in file.page.positions() {
                let hash = position_hash(&file.name, position);
                positions.insert(hash, position.clone());
                found.extend(places.into_iter().filter_map(|at| {
                    let bullet = file.page.bullets[at].as_ref()?;
                    Some(Found {
                        file: index,
                        at,
                        id: bullet.id,
                        words: words_hash(&bullet.text),
                        position: hash,
                    })
                }));
            }
        }
        let unpaired_ids = unpaired_ids(vault, &found, &mut notes)?;
        let pairs = pair(&found, &notes);
        let mut neighbours = BTreeMap::new();
        for (bullet, note) in found.iter().zip(&pairs) {
            if let Some(note) = note {
                neighbours
                    .entry((bullet.file, positions[&bullet.position].scope.as_str()))
                    .or_insert(notes[*note].memory);
            }
        }

        let mut intake = Self::default();
        for (bullet, note) in found.iter().zip(&pairs) {
            let (file, position) = (&mut files[bullet.file], &positions[&bullet.position]);
            let note = note.map(|note| &notes[note]);
            let unpaired = bullet.id.and_then(|id| unpaired_ids.get(&id));
            let (of, filing, left_over_from) = match (note, unpaired) {
                (Some(note), _) if intake.keeps(file, bullet, note) => continue,
                (Some(note), _) if !file.has_seen(note) => {
                    (Some(note.memory), Filing::default(), Some(file.edition()))
                }
                (Some(note), _) => {
                    (Some(note.memory), moved(note, &file.name, position, headings), None)
                }
                (None, Some(UnpairedId::Unnoted(id))) => {
                    (Some(*id), Filing::default(), Some(file.edition()))
                }
                (None, unpaired) => {
                    let neighbour =
                        neighbours.get(&(bullet.file, position.scope.as_str())).copied();
                    let is_copy = matches!(unpaired, Some(UnpairedId::Copy { words }) if *words == bullet.words);
                    // A copy goes when its original does.
                    let edition = is_copy.then_some(Millis::MIN).or(file.edition_if_old());
                    (None, filed(vault, &file.name, position, neighbour, headings)?, edition)
                }
            };
            let saved = file.page.bullets[bullet.at].as_ref();
            intake.edits.push(BulletEdit {
                text: saved.map(|bullet| bullet.text.clone()).unwrap_or_default(),
                is_private: saved.is_some_and(|bullet| bullet.is_private),
                page: file.name.clone(),
                of,
                filing: Filing { journal: journal_of(&file.name), ..filing },
                left_over_from,
                applies: false,
            });
            intake.edited_bullets.push(EditedBullet {
                file: bullet.file,
                at: bullet.at,
                position: bullet.position,
                note: note.cloned(),
                has_borrowed_id: note.is_none()
                    && matches!(unpaired, Some(UnpairedId::Copy { .. })),
            });
        }

        let paired: BTreeSet<_> = pairs.into_iter().flatten().collect();
        for (_, note) in notes
            .into_iter()
            .enumerate()
            .filter(|(at, note)| !paired.contains(at) && note.state.is_in_file())
        {
            match file_of.get(&note.page).is_some_and(|file| files[*file].has_seen(&note)) {
                true => intake.deleted.push(note),
                false => intake.gone.push(note),
            }
        }
        Ok(intake)
    }

    /// Whether a bullet is as it was noted, apart perhaps from its id.
    fn keeps(&mut self, file: &mut PageFile, found: &Found, note: &BulletNote) -> bool {
        if (found.words, found.position) != (note.words, note.position) || !note.state.is_in_file()
        {
            return false;
        }
        let is_waiting =
            file.page.bullets[found.at].as_ref().is_some_and(|bullet| bullet.is_waiting);
        if found.id != Some(ShortId::of(note.memory))
            || is_waiting != (note.state == BulletState::Waiting)
        {
            self.found.push(note.clone());
        }
        file.places.insert(note.memory, found.at);
        true
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
            && self.deleted.is_empty()
            && self.gone.is_empty()
            && self.found.is_empty()
    }

    /// Has what is missing written again, rather than deleted.
    pub fn spare_deleted(&mut self) {
        self.gone.append(&mut self.deleted);
    }

    /// Gives the edits to the vault, and returns how many it took.
    pub fn take_edits(
        &mut self,
        vault: &mut Mirrored,
        files: &mut [PageFile],
        headings: &mut Headings,
        applies_on: impl Fn(&str) -> bool,
    ) -> Result<u32> {
        self.edits.iter_mut().for_each(|edit| edit.applies = applies_on(&edit.page));
        let (outcomes, mut taken) = (vault.take(&self.edits)?, 0);
        if !outcomes.is_empty() {
            *headings = Headings::new(vault.scopes()?);
        }
        let edited_bullets = std::mem::take(&mut self.edited_bullets)
            .into_iter()
            .zip(std::mem::take(&mut self.edits));
        let mut answers: Vec<_> = edited_bullets.zip(outcomes).collect();
        // A memory's own bullet has the first claim to it.
        answers.sort_by_key(|((edited, _), outcome)| {
            let own = edited.note.as_ref().map(|note| note.memory);
            matches!(outcome, EditOutcome::Stands { shown, .. } if Some(shown.memory) != own)
        });
        for ((edited, edit), outcome) in answers {
            match outcome {
                EditOutcome::Stands { shown, corrects } => {
                    let is_elsewhere = is_elsewhere(vault, files, shown.memory)?;
                    let file = &mut files[edited.file];
                    self.gone.extend(edited.note.clone());
                    if is_elsewhere {
                        hold_repeat(file, edited.at, &shown);
                    } else {
                        let (page, position) = headings.place(&shown);
                        // A bullet stays where a person put it, but not where an old copy has it.
                        let is_old = edit.left_over_from.is_some() && edit.of == Some(shown.memory);
                        let place =
                            if is_old { edited.position } else { position_hash(&page, &position) };
                        self.found.push(BulletNote {
                            place,
                            corrects,
                            ..noted(file, &edited, &shown)
                        });
                        file.places.insert(shown.memory, edited.at);
                        taken += u32::from(!is_old);
                    }
                }
                EditOutcome::Outdated => {
                    let file = &mut files[edited.file];
                    if file.page.edition.is_none() {
                        // That shows it to be an old copy, which lacks what has come since.
                        self.gone.extend(self.deleted.extract_if(.., |it| it.page == file.name));
                    }
                    self.leave(file, edited, None);
                }
                EditOutcome::Refused(why) => self.leave(&mut files[edited.file], edited, Some(why)),
            }
        }
        let stands =
            |note: &BulletNote| files.iter().any(|file| file.places.contains_key(&note.memory));
        self.deleted.retain(|note| !stands(note));
        vault.note_found(&self.gone, &self.found)?;
        Ok(taken)
    }

    /// The vault took nothing from this bullet. It is held if that was a `refusal`.
    fn leave(&mut self, file: &mut PageFile, edited: EditedBullet, refusal: Option<Error>) {
        let is_held = refusal.is_some();
        if is_held && edited.has_borrowed_id {
            // Once the original had a new id, this would be read as an edit of it.
            let without_id = file.page.bullets[edited.at].as_ref().map(Bullet::without_id);
            file.set(edited.at, without_id);
        }
        file.held.extend(refusal.map(|why| (edited.at, why)));
        match edited.note.filter(|note| note.state.is_in_file()) {
            Some(note) => {
                file.places.insert(note.memory, edited.at);
                let place = if is_held { note.place } else { edited.position };
                let left = BulletNote {
                    words: UNKNOWN_WORDS,
                    page: file.name.clone(),
                    place,
                    ..note.clone()
                };
                self.found.extend((!is_held || left != note).then_some(left));
            }
            None if is_held => {}
            None => file.set(edited.at, None),
        }
    }
}

/// What the id of a bullet leads to, if that bullet turns out to have no note of its own.
enum UnpairedId {
    /// A memory that has no bullet.
    Unnoted(MemoryId),
    /// A memory that has another.
    Copy { words: i64 },
}

/// Also adds the notes of bullets that were deleted from other pages: a move can take two saves.
fn unpaired_ids(
    vault: &mut Mirrored,
    found: &[Found],
    notes: &mut Vec<BulletNote>,
) -> Result<BTreeMap<ShortId, UnpairedId>> {
    let copy =
        |note: &BulletNote| (ShortId::of(note.memory), UnpairedId::Copy { words: note.words });
    let mut unpaired_ids: BTreeMap<_, _> = notes.iter().map(copy).collect();
    for id in found.iter().filter_map(|bullet| bullet.id) {
        if unpaired_ids.contains_key(&id) {
            continue;
        }
        let [low, high] = id.bounds();
        let Some(memory) = vault.memory_between(low, high)? else { continue };
        let note = vault.bullet(memory)?;
        unpaired_ids.extend([note.as_ref().map_or((id, UnpairedId::Unnoted(memory)), copy)]);
        notes.extend(note.filter(|note| !note.state.is_in_file()));
    }
    Ok(unpaired_ids)
}

/// What moving a bullet changes. A heading that names no known scope changes none: it was more
/// likely reworded than meant as another project.
fn moved(note: &BulletNote, page: &str, position: &Position, headings: &Headings) -> Filing {
    if position_hash(page, position) == note.position {
        return Filing::default();
    }
    let scope = headings.scope(&position.scope);
    // A project's page holds facts of every type.
    let is_retyped = note.page != page && layout::project_on(page).is_none();
    let memory_type = layout::type_on(page, scope.as_ref()).filter(|_| is_retyped);
    Filing { scope, memory_type, topic: Some(position.topic.clone()), journal: None }
}

/// Where a new bullet belongs. `neighbour` has a bullet under the same scope's heading.
fn filed(
    vault: &mut Mirrored,
    page: &str,
    position: &Position,
    neighbour: Option<MemoryId>,
    headings: &Headings,
) -> Result<Filing> {
    let (mut scope, mut topic) = (headings.scope(&position.scope), &position.topic);
    if scope.is_none()
        && heading::scope(&position.scope).is_none()
        && (neighbour.is_none() || position.scope.is_empty())
        && let Some(of_page) = headings.scope_of_page(page)
    {
        scope = Some(of_page);
        topic = if topic.is_empty() { &position.scope } else { topic };
    } else if scope.is_none() && !position.scope.is_empty() {
        let spelled = heading::scope(&position.scope);
        let beside = neighbour.map(|memory| vault.scope_of(memory)).transpose()?.flatten();
        let fits =
            |beside: &Scope| spelled.as_ref().is_none_or(|spelled| spelled.kind() == beside.kind());
        scope = beside
            .filter(fits)
            .or(spelled)
            .or_else(|| layout::scope_implied(page, &position.scope))
            .or_else(|| headings.scope_of_page(page));
        if topic.is_empty() && scope.as_ref().is_none_or(|scope| *scope == Scope::GlobalUser) {
            topic = &position.scope;
        }
    }
    Ok(Filing {
        memory_type: layout::type_on(page, scope.as_ref()),
        scope,
        topic: Some(topic.clone()),
        journal: None,
    })
}

fn is_elsewhere(vault: &mut Mirrored, files: &[PageFile], memory: MemoryId) -> Result<bool> {
    let is_unopened = |note: BulletNote| {
        note.state.is_in_file() && files.iter().all(|file| file.name != note.page)
    };
    Ok(files.iter().any(|file| file.places.contains_key(&memory))
        || vault.bullet(memory)?.is_some_and(is_unopened))
}

/// It may be the first half of a move, so it stays. Its id has it go when its memory does.
fn hold_repeat(file: &mut PageFile, at: usize, shown: &Shown) {
    let bullet = file.page.bullets[at].as_ref();
    let current = bullet_of(&Shown { is_waiting: false, ..shown.clone() });
    if let Some(with_id) = bullet.and_then(|bullet| bullet.changed_to(current)) {
        file.set(at, Some(with_id));
    }
    file.held.insert(at, ExportRefusal::BulletRepeated.into());
}

fn noted(file: &PageFile, edited: &EditedBullet, shown: &Shown) -> BulletNote {
    let bullet = file.page.bullets[edited.at].as_ref();
    let id = bullet.and_then(|bullet| bullet.id).filter(|id| *id != ShortId::of(shown.memory));
    BulletNote {
        memory: shown.memory,
        page: file.name.clone(),
        state: if shown.is_waiting { BulletState::Waiting } else { BulletState::Shown },
        words: bullet.map_or(UNKNOWN_WORDS, |bullet| words_hash(&bullet.text)),
        position: edited.position,
        place: edited.position,
        since: file.edition(),
        alias: id.map(|id| id.0).or_else(|| edited.note.as_ref()?.alias),
        corrects: None,
    }
}
