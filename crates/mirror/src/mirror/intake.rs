//! From the files to the vault: what was edited, added, moved or deleted since they were noted.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{MemoryId, Millis, Scope};
use vouchsafe_core::owner::mirror::{
    BulletEdit, BulletNote, BulletState, Filing, Mirrored, Shown, Taken,
};

use super::bullet::{Bullet, Tag};
use super::layout::{self, Headings, journal_of, seat_hash};
use super::page::Seat;
use super::pairing::{Found, pair};
use super::sheet::Sheet;

/// No text hashes to this, so whatever the bullet says next is looked at.
const UNKNOWN_WORDS: i64 = 0;
pub const WAITS: &str = "This change to the journal waits for you to apply it.";
const REPEATED: &str = "Another bullet already says this. Delete one of the two.";

/// A bullet that the vault has to be asked about.
struct Question {
    sheet: usize,
    at: usize,
    seat: i64,
    note: Option<BulletNote>,
    /// Whether its id is that of a memory with another bullet.
    has_borrowed_id: bool,
}

#[derive(Default)]
pub struct Intake {
    questions: Vec<Question>,
    edits: Vec<BulletEdit>,
    /// Bullets that someone saw, and saved the file without.
    pub deleted: Vec<BulletNote>,
    gone: Vec<BulletNote>,
    found: Vec<BulletNote>,
}

impl Intake {
    /// Compares the sheets with their notes. It changes nothing in the vault.
    pub fn of(vault: &mut Mirrored, sheets: &mut [Sheet], headings: &Headings) -> Result<Self> {
        let (mut notes, mut sheet_of) = (Vec::new(), BTreeMap::new());
        let (mut found, mut seats) = (Vec::new(), BTreeMap::new());
        for (index, sheet) in sheets.iter().enumerate() {
            notes.extend(vault.bullets_on(&sheet.name)?);
            sheet_of.insert(sheet.name.clone(), index);
            for (seat, places) in sheet.page.seats() {
                let hash = seat_hash(&sheet.name, seat);
                seats.insert(hash, seat.clone());
                found.extend(places.into_iter().filter_map(|at| {
                    let bullet = sheet.page.bullets[at].as_ref()?;
                    Some(Found {
                        sheet: index,
                        at,
                        tag: bullet.tag,
                        words: bullet.words,
                        seat: hash,
                    })
                }));
            }
        }
        let strangers = strangers(vault, &found, &mut notes)?;
        let pairs = pair(&found, &notes);
        let mut neighbours = BTreeMap::new();
        for (bullet, note) in found.iter().zip(&pairs) {
            if let Some(note) = note {
                neighbours
                    .entry((bullet.sheet, seats[&bullet.seat].scope.as_str()))
                    .or_insert(notes[*note].memory);
            }
        }

        let mut intake = Self::default();
        for (bullet, note) in found.iter().zip(&pairs) {
            let (sheet, seat) = (&mut sheets[bullet.sheet], &seats[&bullet.seat]);
            let note = note.map(|note| &notes[note]);
            let stranger = bullet.tag.and_then(|tag| strangers.get(&tag));
            let (of, filing, left_over_from) = match (note, stranger) {
                (Some(note), _) if intake.keeps(sheet, bullet, note) => continue,
                (Some(note), _) if !sheet.has_seen(note) => {
                    (Some(note.memory), Filing::default(), Some(sheet.edition()))
                }
                (Some(note), _) => {
                    (Some(note.memory), moved(note, &sheet.name, seat, headings), None)
                }
                (None, Some(Stranger::Unnoted(id))) => {
                    (Some(*id), Filing::default(), Some(sheet.edition()))
                }
                (None, stranger) => {
                    let neighbour = neighbours.get(&(bullet.sheet, seat.scope.as_str())).copied();
                    let is_copy = matches!(stranger, Some(Stranger::Copy { words }) if *words == bullet.words);
                    // A copy goes when its original does.
                    let edition = is_copy.then_some(Millis::MIN).or(sheet.edition_if_old());
                    (None, filed(vault, &sheet.name, seat, neighbour, headings)?, edition)
                }
            };
            intake.edits.push(BulletEdit {
                text: sheet.page.bullets[bullet.at]
                    .as_ref()
                    .map(|bullet| bullet.text.clone())
                    .unwrap_or_default(),
                page: sheet.name.clone(),
                of,
                filing: Filing { journal: journal_of(&sheet.name), ..filing },
                left_over_from,
                applies: false,
            });
            intake.questions.push(Question {
                sheet: bullet.sheet,
                at: bullet.at,
                seat: bullet.seat,
                note: note.cloned(),
                has_borrowed_id: note.is_none() && matches!(stranger, Some(Stranger::Copy { .. })),
            });
        }

        let paired: BTreeSet<_> = pairs.into_iter().flatten().collect();
        for (_, note) in notes
            .into_iter()
            .enumerate()
            .filter(|(at, note)| !paired.contains(at) && note.state.is_in_file())
        {
            match sheet_of.get(&note.page).is_some_and(|sheet| sheets[*sheet].has_seen(&note)) {
                true => intake.deleted.push(note),
                false => intake.gone.push(note),
            }
        }
        Ok(intake)
    }

    /// Whether a bullet is as it was noted, apart perhaps from its id.
    fn keeps(&mut self, sheet: &mut Sheet, found: &Found, note: &BulletNote) -> bool {
        if (found.words, found.seat) != (note.words, note.seat) || !note.state.is_in_file() {
            return false;
        }
        let is_waiting =
            sheet.page.bullets[found.at].as_ref().is_some_and(|bullet| bullet.is_waiting);
        if found.tag != Some(Tag::of(note.memory))
            || is_waiting != (note.state == BulletState::Waiting)
        {
            self.found.push(note.clone());
        }
        sheet.places.insert(note.memory, found.at);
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
        sheets: &mut [Sheet],
        headings: &mut Headings,
        applies_on: impl Fn(&str) -> bool,
    ) -> Result<u32> {
        self.edits.iter_mut().for_each(|edit| edit.applies = applies_on(&edit.page));
        let (outcomes, mut taken) = (vault.take(&self.edits)?, 0);
        if !outcomes.is_empty() {
            *headings = Headings::new(vault.scopes()?);
        }
        let questions =
            std::mem::take(&mut self.questions).into_iter().zip(std::mem::take(&mut self.edits));
        let mut answers: Vec<_> = questions.zip(outcomes).collect();
        // A memory's own bullet has the first claim to it.
        answers.sort_by_key(|((question, _), outcome)| {
            let own = question.note.as_ref().map(|note| note.memory);
            matches!(outcome, Taken::Stands { shown, .. } if Some(shown.memory) != own)
        });
        for ((question, edit), outcome) in answers {
            match outcome {
                Taken::Stands { shown, corrects } => {
                    let is_elsewhere = is_elsewhere(vault, sheets, shown.memory)?;
                    let sheet = &mut sheets[question.sheet];
                    self.gone.extend(question.note.clone());
                    if is_elsewhere {
                        hold_repeat(sheet, question.at, &shown);
                    } else {
                        let (page, seat) = headings.place(&shown);
                        // A bullet stays where a person put it, but not where an old copy has it.
                        let is_old = edit.left_over_from.is_some() && edit.of == Some(shown.memory);
                        let place = if is_old { question.seat } else { seat_hash(&page, &seat) };
                        self.found.push(BulletNote {
                            place,
                            corrects,
                            ..noted(sheet, &question, &shown)
                        });
                        sheet.places.insert(shown.memory, question.at);
                        taken += u32::from(!is_old);
                    }
                }
                Taken::Outdated => {
                    let sheet = &mut sheets[question.sheet];
                    if sheet.page.edition.is_none() {
                        // That shows it to be an old copy, which lacks what has come since.
                        self.gone.extend(self.deleted.extract_if(.., |it| it.page == sheet.name));
                    }
                    self.leave(sheet, question, None);
                }
                Taken::Waits => {
                    self.leave(&mut sheets[question.sheet], question, Some(WAITS.into()))
                }
                Taken::Refused(why) => self.leave(&mut sheets[question.sheet], question, Some(why)),
            }
        }
        let stands =
            |note: &BulletNote| sheets.iter().any(|sheet| sheet.places.contains_key(&note.memory));
        self.deleted.retain(|note| !stands(note));
        vault.note_found(&self.gone, &self.found)?;
        Ok(taken)
    }

    /// The vault took nothing from this bullet. It is held if that was a `refusal`.
    fn leave(&mut self, sheet: &mut Sheet, question: Question, refusal: Option<String>) {
        let is_held = refusal.is_some();
        if is_held && question.has_borrowed_id {
            // Once the original had a new id, this would be read as an edit of it.
            let untagged = sheet.page.bullets[question.at].as_ref().map(Bullet::untagged);
            sheet.set(question.at, untagged);
        }
        sheet.held.extend(refusal.map(|why| (question.at, why)));
        match question.note.filter(|note| note.state.is_in_file()) {
            Some(note) => {
                sheet.places.insert(note.memory, question.at);
                let place = if is_held { note.place } else { question.seat };
                let left = BulletNote {
                    words: UNKNOWN_WORDS,
                    page: sheet.name.clone(),
                    place,
                    ..note.clone()
                };
                self.found.extend((!is_held || left != note).then_some(left));
            }
            None if is_held => {}
            None => sheet.set(question.at, None),
        }
    }
}

/// What the id of a bullet leads to, if that bullet turns out to have no note of its own.
enum Stranger {
    /// A memory that has no bullet.
    Unnoted(MemoryId),
    /// A memory that has another.
    Copy { words: i64 },
}

/// Also adds the notes of bullets that were deleted from other pages: a move can take two saves.
fn strangers(
    vault: &mut Mirrored,
    found: &[Found],
    notes: &mut Vec<BulletNote>,
) -> Result<BTreeMap<Tag, Stranger>> {
    let copy = |note: &BulletNote| (Tag::of(note.memory), Stranger::Copy { words: note.words });
    let mut strangers: BTreeMap<_, _> = notes.iter().map(copy).collect();
    for tag in found.iter().filter_map(|bullet| bullet.tag) {
        if strangers.contains_key(&tag) {
            continue;
        }
        let [low, high] = tag.bounds();
        let Some(memory) = vault.memory_between(low, high)? else { continue };
        let note = vault.bullet(memory)?;
        strangers.extend([note.as_ref().map_or((tag, Stranger::Unnoted(memory)), copy)]);
        notes.extend(note.filter(|note| !note.state.is_in_file()));
    }
    Ok(strangers)
}

/// What moving a bullet changes. A heading that names no known scope changes none: it was more
/// likely reworded than meant as another project.
fn moved(note: &BulletNote, page: &str, seat: &Seat, headings: &Headings) -> Filing {
    if seat_hash(page, seat) == note.seat {
        return Filing::default();
    }
    let scope = headings.scope(&seat.scope);
    let memory_type = layout::type_on(page, scope.as_ref()).filter(|_| note.page != page);
    Filing { scope, memory_type, topic: Some(seat.topic.clone()), journal: None }
}

/// Where a new bullet belongs. `neighbour` has a bullet under the same scope's heading.
fn filed(
    vault: &mut Mirrored,
    page: &str,
    seat: &Seat,
    neighbour: Option<MemoryId>,
    headings: &Headings,
) -> Result<Filing> {
    let (mut scope, mut topic) = (headings.scope(&seat.scope), &seat.topic);
    if scope.is_none() && !seat.scope.is_empty() {
        let spelled = layout::scope_spelled(&seat.scope);
        let beside = neighbour.map(|memory| vault.scope_of(memory)).transpose()?.flatten();
        let fits =
            |beside: &Scope| spelled.as_ref().is_none_or(|spelled| spelled.kind() == beside.kind());
        scope =
            beside.filter(fits).or(spelled).or_else(|| layout::scope_implied(page, &seat.scope));
        if topic.is_empty() && scope.as_ref().is_none_or(|scope| *scope == Scope::GlobalUser) {
            topic = &seat.scope;
        }
    }
    Ok(Filing {
        memory_type: layout::type_on(page, scope.as_ref()),
        scope,
        topic: Some(topic.clone()),
        journal: None,
    })
}

fn is_elsewhere(vault: &mut Mirrored, sheets: &[Sheet], memory: MemoryId) -> Result<bool> {
    let is_unopened = |note: BulletNote| {
        note.state.is_in_file() && sheets.iter().all(|sheet| sheet.name != note.page)
    };
    Ok(sheets.iter().any(|sheet| sheet.places.contains_key(&memory))
        || vault.bullet(memory)?.is_some_and(is_unopened))
}

/// It may be the first half of a move, so it stays. Its id has it go when its memory does.
fn hold_repeat(sheet: &mut Sheet, at: usize, shown: &Shown) {
    let bullet = sheet.page.bullets[at].as_ref();
    if let Some(tagged) =
        bullet.and_then(|bullet| bullet.saying(&shown.fact, Tag::of(shown.memory), false))
    {
        sheet.set(at, Some(tagged));
    }
    sheet.held.insert(at, REPEATED.into());
}

fn noted(sheet: &Sheet, question: &Question, shown: &Shown) -> BulletNote {
    let bullet = sheet.page.bullets[question.at].as_ref();
    let tag = bullet.and_then(|bullet| bullet.tag).filter(|tag| *tag != Tag::of(shown.memory));
    BulletNote {
        memory: shown.memory,
        page: sheet.name.clone(),
        state: if shown.is_waiting { BulletState::Waiting } else { BulletState::Shown },
        words: bullet.map_or(UNKNOWN_WORDS, |bullet| bullet.words),
        seat: question.seat,
        place: question.seat,
        since: sheet.edition(),
        alias: tag.map(|tag| tag.0).or_else(|| question.note.as_ref()?.alias),
        corrects: None,
    }
}
