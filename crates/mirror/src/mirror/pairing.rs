//! Tells which bullet in the files is which of those that were noted.

use std::collections::BTreeMap;

use vouchsafe_core::owner::mirror::BulletNote;
use vouchsafe_markdown::ShortId;

/// A bullet as it stands in a file.
pub struct Found {
    pub file: usize,
    pub at: usize,
    pub id: Option<ShortId>,
    pub words: i64,
    pub position: i64,
}

/// For each bullet, its note's place in `notes`. The surest likeness goes first, so that of a line
/// and its edited copy, the untouched one keeps the memory.
pub fn pair(found: &[Found], notes: &[BulletNote]) -> Vec<Option<usize>> {
    let mut pairs = Pairs {
        found,
        notes,
        of_found: vec![None; found.len()],
        is_taken: vec![false; notes.len()],
    };
    let id = |note: &BulletNote| ShortId::of(note.memory);
    pairs.by(|b| Some((b.id?, b.words, b.position)), |n| Some((id(n), n.words, n.position)));
    pairs.by(|b| Some((b.id?, b.words)), |n| Some((id(n), n.words)));
    pairs.by(|b| Some((b.id?, b.words)), |n| Some((ShortId(n.alias?), n.words)));
    // An editor that hides ids easily leaves one behind other words.
    let untouched = |n: &BulletNote| Some((n.words, n.position)).filter(|_| n.state.is_in_file());
    pairs.by(|b| Some((b.words, b.position)), untouched);
    pairs.by(|b| b.id, |n| Some(id(n)).filter(|_| n.state.is_in_file()));
    pairs.by(|b| b.id, |n| n.alias.map(ShortId));
    pairs.by(|b| b.id, |n| Some(id(n)));
    pairs.by(|b| Some((b.words, b.position)), |n| Some((n.words, n.position)));
    pairs.by(|b| Some(b.words), |n| Some(n.words).filter(|_| n.state.is_in_file()));
    pairs.of_found
}

struct Pairs<'a> {
    found: &'a [Found],
    notes: &'a [BulletNote],
    of_found: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs<'_> {
    fn by<Key: Ord>(
        &mut self,
        of_bullet: impl Fn(&Found) -> Option<Key>,
        of_note: impl Fn(&BulletNote) -> Option<Key>,
    ) {
        let free = self.notes.iter().enumerate().filter(|(at, _)| !self.is_taken[*at]);
        let mut free: BTreeMap<_, _> =
            free.filter_map(|(at, note)| Some((of_note(note)?, at))).collect();
        for (bullet, pair) in
            self.found.iter().zip(&mut self.of_found).filter(|(_, pair)| pair.is_none())
        {
            *pair = of_bullet(bullet).and_then(|key| free.remove(&key));
            if let Some(note) = *pair {
                self.is_taken[note] = true;
            }
        }
    }
}
