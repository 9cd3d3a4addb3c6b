//! A watched file's contents, with what is no change evened out, and their fingerprints.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use vouchsafe_crdt::{Digest, Fingerprint, Landmarks};

use super::value;
use crate::memory::{RULES_BEGIN, RULES_END};

/// How many lines watched ones may have gained when they are found again by their neighbours.
const MAX_GROWTH: usize = 200;

pub(super) struct Contents {
    /// With `\n` after every line, and no byte-order mark.
    bytes: Vec<u8>,
    lines: OnceCell<Lines>,
}

/// Why a pointer finds nothing.
pub(super) enum NoValue {
    Missing,
    /// The file is not JSON, TOML or YAML, or is broken for now.
    Unparsed,
}

struct Lines {
    /// Where each starts, and then where the last ends.
    starts: Vec<usize>,
    /// The sum of the checksums of the lines before each of those.
    sums: Vec<u16>,
}

impl Contents {
    pub fn new(raw: Vec<u8>) -> Self {
        let text = match raw.as_slice() {
            [0xef, 0xbb, 0xbf, rest @ ..] => rest.to_vec(),
            [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            _ => raw,
        };
        let is_binary = text.contains(&0);
        let mut bytes = if is_binary { text } else { with_unix_line_ends(text) };
        if bytes.last().is_some_and(|last| *last != b'\n') {
            bytes.push(b'\n');
        }
        Self { bytes, lines: OnceCell::new() }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn fingerprint_of_value(&self, file: &Path, pointer: &str) -> Result<Fingerprint, NoValue> {
        let tree = value::parse(file, &self.text()).ok_or(NoValue::Unparsed)?;
        let found = tree.pointer(pointer).ok_or(NoValue::Missing)?;
        Ok(Fingerprint { hash: hash(value::canonical(found).as_bytes()), lines: None })
    }

    pub fn line_count(&self) -> usize {
        self.lines().starts.len() - 1
    }

    /// Of the whole file, or of the lines that `named` meant when the `earlier` ones were taken.
    /// Nothing, if the file ends before those.
    pub fn fingerprint(
        &self,
        named: Option<Range<usize>>,
        earlier: &[Fingerprint],
    ) -> Option<Fingerprint> {
        let Some(named) = named else {
            return Some(Fingerprint { hash: self.whole(), lines: None });
        };
        let unchanged = earlier.iter().rev().find_map(|known| self.find(known));
        let between_neighbours = || self.relocate(&earlier.last()?.lines?, named.start);
        let lines = unchanged.or_else(between_neighbours).unwrap_or(named);
        let lines = lines.start..lines.end.min(self.line_count());
        if lines.is_empty() {
            return None;
        }
        let (hash, sum) = (self.hash_of(&lines), self.sum_of(&lines));
        let (before, after) = self.neighbours(&lines);
        let copies = self.copies(hash, lines.len(), sum).count() as u32;
        let landmarks = Landmarks { count: lines.len() as u32, sum, copies, before, after };
        Some(Fingerprint { hash, lines: Some(landmarks) })
    }

    pub fn matches_any(&self, fingerprints: &[Fingerprint]) -> bool {
        let whole = OnceCell::new();
        fingerprints.iter().rev().any(|known| match known.lines {
            Some(_) => self.find(known).is_some(),
            None => *whole.get_or_init(|| self.whole()) == known.hash,
        })
    }

    /// Without a rule file's block, which changes whenever a fact does, nor the empty lines that
    /// come with it.
    fn whole(&self) -> Digest {
        let text = std::str::from_utf8(&self.bytes).unwrap_or_default();
        let around = text.split_once(RULES_BEGIN).and_then(|(before, block)| {
            Some((
                before.trim_end_matches('\n'),
                block.split_once(RULES_END)?.1.trim_start_matches('\n'),
            ))
        });
        match around {
            Some(("", after)) => hash(after.as_bytes()),
            Some((before, after)) => hash(format!("{before}\n{after}").as_bytes()),
            None => hash(&self.bytes),
        }
    }

    /// Where fingerprinted lines stand now. If the file held them several times and has lost a
    /// copy, only their neighbours can tell that it was another one.
    fn find(&self, known: &Fingerprint) -> Option<Range<usize>> {
        let Landmarks { count, sum, copies, before, after } = known.lines?;
        let found: Vec<_> = self.copies(known.hash, count as usize, sum).collect();
        let in_place = found.iter().find(|lines| self.neighbours(lines) == (before, after));
        let has_moved = |_: &&Range<usize>| {
            found.len() >= copies as usize
                && !self.is_overwritten(count as usize, (before, after), &found)
        };
        in_place.or_else(|| found.first().filter(has_moved)).cloned()
    }

    /// Whether as many other lines stand between the old neighbours. Lines that moved leave no such
    /// gap, so the `copies` elsewhere are new. Neighbours that are both common tell nothing.
    fn is_overwritten(
        &self,
        count: usize,
        (before, after): (u16, u16),
        copies: &[Range<usize>],
    ) -> bool {
        let edges = 0..=self.line_count();
        let starts = Vec::from_iter(edges.clone().filter(|at| self.line_before(*at) == before));
        let ends = Vec::from_iter(edges.filter(|at| self.line_after(*at) == after));
        (starts.len() == 1 || ends.len() == 1)
            && starts.iter().any(|start| {
                ends.binary_search(&(start + count)).is_ok()
                    && copies.iter().all(|copy| copy.end <= *start || copy.start >= start + count)
            })
    }

    fn copies(&self, hash: Digest, count: usize, sum: u16) -> impl Iterator<Item = Range<usize>> {
        let starts = 0..(self.line_count() + 1).saturating_sub(count.max(1));
        // Overlapping copies are skipped, or a file of equal lines would be hashed once a line.
        let mut free_from = 0;
        starts.map(move |start| start..start + count).filter(move |lines| {
            let is_copy = lines.start >= free_from
                && self.sum_of(lines) == sum
                && self.hash_of(lines) == hash;
            if is_copy {
                free_from = lines.end;
            }
            is_copy
        })
    }

    /// Where lines that have changed, and perhaps moved, stand now: between both their neighbours,
    /// or else beside one that the file holds only once.
    fn relocate(&self, was: &Landmarks, named_start: usize) -> Option<Range<usize>> {
        let (count, edges) = (was.count as usize, 0..=self.line_count());
        let starts: Vec<_> =
            edges.clone().filter(|at| self.line_before(*at) == was.before).collect();
        let ends: Vec<_> = edges.filter(|at| self.line_after(*at) == was.after).collect();
        let enclosed = starts.iter().flat_map(|&start| {
            let first = ends.partition_point(|end| *end <= start);
            let fitting = ends.partition_point(|end| *end < start + count).max(first);
            let nearest = [fitting.saturating_sub(1).max(first), fitting];
            let ends = &ends;
            nearest.into_iter().filter_map(move |at| Some(start..*ends.get(at)?))
        });
        let beside_one = || match (starts.as_slice(), ends.as_slice()) {
            ([start], _) if *start > 0 => Some(*start..start + count),
            (_, [end]) if *end < self.line_count() => Some(end.saturating_sub(count)..*end),
            _ => None,
        };
        enclosed
            .filter(|lines| lines.len() <= count + MAX_GROWTH)
            .min_by_key(|lines| (lines.len().abs_diff(count), lines.start.abs_diff(named_start)))
            .or_else(beside_one)
    }

    fn neighbours(&self, lines: &Range<usize>) -> (u16, u16) {
        (self.line_before(lines.start), self.line_after(lines.end))
    }

    fn line_before(&self, edge: usize) -> u16 {
        self.sum_of(&(edge.saturating_sub(1)..edge))
    }

    fn line_after(&self, edge: usize) -> u16 {
        self.sum_of(&(edge..self.line_count().min(edge + 1)))
    }

    fn sum_of(&self, lines: &Range<usize>) -> u16 {
        let sums = &self.lines().sums;
        sums[lines.end].wrapping_sub(sums[lines.start])
    }

    fn hash_of(&self, lines: &Range<usize>) -> Digest {
        let starts = &self.lines().starts;
        hash(&self.bytes[starts[lines.start]..starts[lines.end]])
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            let (mut lines, mut end, mut sum) =
                (Lines { starts: vec![0], sums: vec![0] }, 0, 0_u16);
            for line in self.bytes.split_inclusive(|byte| *byte == b'\n') {
                let Digest([low, high, ..]) = hash(line);
                (end, sum) = (end + line.len(), sum.wrapping_add(u16::from_le_bytes([low, high])));
                lines.starts.push(end);
                lines.sums.push(sum);
            }
            lines
        })
    }
}

pub(super) fn hash(bytes: &[u8]) -> Digest {
    let hash = blake3::hash(bytes);
    Digest(std::array::from_fn(|at| hash.as_bytes()[at]))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

fn with_unix_line_ends(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let ends_a_pair = std::mem::replace(&mut follows_return, *byte == b'\r') && *byte == b'\n';
        if follows_return {
            *byte = b'\n';
        }
        !ends_a_pair
    });
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn of(text: &str) -> Contents {
        Contents::new(text.into())
    }

    fn watching(text: &str, lines: Range<usize>) -> [Fingerprint; 1] {
        [of(text).fingerprint(Some(lines), &[]).unwrap()]
    }

    #[test]
    fn how_a_file_is_saved_is_no_change() {
        let verified = [of("é\n\nb\n").fingerprint(None, &[]).unwrap()];
        let utf16 = "\u{feff}é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(Contents::new(utf16).matches_any(&verified));
        for same in ["é\r\n\r\nb\r\n", "é\r\rb\r", "\u{feff}é\n\nb"] {
            assert!(of(same).matches_any(&verified), "{same:?}");
        }
        for other in ["é\nb\n", "é\n\nb \n", ""] {
            assert!(!of(other).matches_any(&verified), "{other:?}");
        }
    }

    #[test]
    fn our_own_block_is_no_change() {
        let verified = [of("# Rules\n").fingerprint(None, &[]).unwrap()];
        let written = format!("# Rules\n\n{RULES_BEGIN} -->\n- A fact.\n{RULES_END}\n");
        assert!(of(&written).matches_any(&verified));
        assert!(!of(&(written + "More.\n")).matches_any(&verified));
    }

    #[test]
    fn a_copy_elsewhere_does_not_hide_a_change() {
        let verified = watching("[app]\nversion = 1\n[lib]\nversion = 1\n", 1..2);
        assert!(!of("[app]\nversion = 2\n[lib]\nversion = 1\n").matches_any(&verified));
        assert!(of("[app]\nversion = 1\n[lib]\nversion = 2\n").matches_any(&verified));
        let verified = watching("[app]\nport = 1\nuser = a\n", 1..2);
        assert!(!of("[app]\nport = 2\nuser = a\n[lib]\nport = 1\n").matches_any(&verified));
        assert!(of("[app]\nuser = a\n[lib]\nport = 1\n").matches_any(&verified));
    }

    #[test]
    fn confirming_follows_lines_that_moved_and_changed() {
        let earlier = watching("name\nnode 20\nowner\n", 1..2);
        for now in ["a\nb\nname\nnode 22\nowner\n", "a\nb\nother\nnode 22\nowner\nc\n"] {
            let confirmed = [of(now).fingerprint(Some(1..2), &earlier).unwrap()];
            assert!(!of(&now.replace("22", "24")).matches_any(&confirmed));
            assert!(of(&now.replace("b\n", "")).matches_any(&confirmed));
        }
    }

    #[test]
    fn lines_past_the_end_have_no_fingerprint() {
        assert_eq!(of("a\nb\n").fingerprint(Some(2..3), &[]), None);
        assert_eq!(of("").fingerprint(Some(0..1), &[]), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn watched_lines_may_move_but_not_change(
            around in prop::array::uniform4("([a-c]{0,2}\n){0,6}"),
            watched in "([x-z]{1,2}\n){1,4}",
            changed_at in any::<prop::sample::Index>(),
        ) {
            let [above, below, new_above, new_below] = around;
            // Other lines in their very place would be a change.
            let (new_above, new_below) = (new_above.to_uppercase().replace('\n', ".\n"), new_below.replace('\n', ".\n"));
            let start = above.lines().count();
            let lines = start..start + watched.lines().count();
            let verified = watching(&[&*above, &watched, &below].concat(), lines);
            prop_assert!(of(&[&*new_above, &watched, &new_below].concat()).matches_any(&verified));
            let mut changed = watched.clone();
            changed.insert(changed_at.index(watched.len()), '!');
            prop_assert!(!of(&[above, changed, below].concat()).matches_any(&verified));
        }
    }
}
