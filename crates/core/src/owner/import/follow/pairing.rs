//! Tells a changed line from one that was removed and another that was added.

use std::collections::{BTreeSet, HashMap, HashSet};

use vouchsafe_crdt::{Digest, MemoryId, Standing};

use super::survey::{File, Survey};
use crate::Result;
use crate::freshness::lines::List;
use crate::tx::Transaction;

/// The share of their words that two lines must have in common.
const LEAST_LIKENESS: f64 = 0.5;
/// The same for two that follow the same line, where a diff would show one for the other.
const LEAST_IN_PLACE: f64 = 0.15;
/// Each that has left is compared with each that is new. A larger change is a new file.
const MOST_COMPARED: usize = 500;

struct Line<'a> {
    words: BTreeSet<String>,
    in_block: bool,
    /// For a new line, its list. For one that has left, its list if that has only grown.
    list: Option<List>,
    /// Its file, and the nearest line above it that the change left alone.
    place: Option<(&'a str, Option<Digest>)>,
}

/// For the mark of each changed line, the fact that it would replace.
pub(super) fn replacements(tx: &Transaction, survey: &Survey) -> Result<HashMap<Digest, MemoryId>> {
    let waiting = survey.facts.iter().filter(|it| it.verdict.standing == Standing::Candidate);
    let taken: BTreeSet<_> = waiting
        .filter(|fact| survey.says(fact))
        .filter_map(|fact| fact.heads.principal().supersedes)
        .collect();
    let (mut ids, mut left) = (Vec::new(), Vec::new());
    for fact in survey.facts.iter().filter(|it| it.verdict.standing.is_live() && !survey.says(it)) {
        let mut lines = fact.verdict.lines.iter().rev();
        let here = lines.find(|line| tx.is_judged_in(line, &survey.root).unwrap_or(false));
        let Some(line) = here.filter(|_| !taken.contains(&fact.heads.id())) else { continue };
        let place = survey.files.get_key_value(&line.path).and_then(|(path, file)| {
            let before = &file.before.as_ref()?.marks;
            let at = before.iter().position(|mark| *mark == line.mark)?;
            Some((path.as_str(), anchor(file, &before[..at])))
        });
        let words = words_of(&fact.heads.principal().content.fact);
        ids.push(fact.heads.id());
        let list = survey.outgrown(tx, fact, line)?;
        left.push(Line { words, in_block: line.in_block, list, place });
        if left.len() == MOST_COMPARED {
            break;
        }
    }
    if left.is_empty() {
        return Ok(HashMap::new());
    }

    let (mut marks, mut new) = (Vec::new(), Vec::new());
    for (path, file) in &survey.files {
        for (at, row) in file.rows.iter().enumerate() {
            let mark = file.said.marks[at];
            if new.len() < MOST_COMPARED && survey.is_fresh(path, file, at) && !survey.is_held(mark)
            {
                let place = Some((path.as_str(), anchor(file, &file.said.marks[..at])));
                marks.push(mark);
                let (words, list) = (words_of(&row.draft.fact), List::of(&row.draft.fact));
                new.push(Line { words, in_block: row.in_block, list, place });
            }
        }
    }
    let mut replaces = HashMap::new();
    for (old, new) in pairs(&left, &new) {
        replaces.entry(marks[new]).or_insert(ids[old]);
    }
    Ok(replaces)
}

fn anchor(file: &File, above: &[Digest]) -> Option<Digest> {
    let before = &file.before.as_ref()?.marks;
    above.iter().rev().find(|mark| before.contains(mark) && file.said.marks.contains(mark)).copied()
}

/// The likest first, and each line in at most one pair.
fn pairs(left: &[Line], new: &[Line]) -> Vec<(usize, usize)> {
    let mut scored = Vec::new();
    for (old_at, old) in left.iter().enumerate() {
        for (new_at, new) in new.iter().enumerate().filter(|(_, new)| new.in_block == old.in_block)
        {
            let shared = old.words.intersection(&new.words).count() as f64;
            let likeness = 2.0 * shared / (old.words.len() + new.words.len()).max(1) as f64;
            let is_in_place = old.place.is_some() && old.place == new.place;
            let least = if is_in_place { LEAST_IN_PLACE } else { LEAST_LIKENESS };
            // A list that is still said gives way only to its own longer form, however much longer.
            if let Some(earlier) = &old.list {
                match &new.list {
                    Some(list) if list.has_all_of(earlier) => scored.push((2.0, old_at, new_at)),
                    Some(list) if list.has_lead_in_of(earlier) => {
                        scored.push((likeness, old_at, new_at))
                    }
                    _ => {}
                }
            } else if likeness >= least {
                scored.push((likeness - least / 2.0, old_at, new_at));
            }
        }
    }
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut olds, mut news) = (HashSet::new(), HashSet::new());
    scored.retain(|(_, old, new)| !news.contains(new) && olds.insert(*old) && news.insert(*new));
    scored.into_iter().map(|(_, old, new)| (old, new)).collect()
}

/// In a script that is written without spaces, each character counts as one.
fn words_of(text: &str) -> BTreeSet<String> {
    let is_unspaced = |c: char| matches!(c, '\u{2e80}'..='\u{9fff}');
    let spaced = text.split(|c: char| !c.is_alphanumeric() || is_unspaced(c));
    let spaced = spaced.filter(|word| !word.is_empty()).map(str::to_lowercase);
    spaced.chain(text.matches(is_unspaced).map(String::from)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines<'a>(texts: &[&str], place: Option<&'a str>) -> Vec<Line<'a>> {
        let place = place.map(|file| (file, None));
        texts
            .iter()
            .map(|text| Line { words: words_of(text), in_block: false, list: None, place })
            .collect()
    }

    #[test]
    fn each_line_goes_with_its_likest() {
        let left = lines(&["Lint with eslint.", "Install with npm.", "Prices are cents."], None);
        let new = lines(&["Install with pnpm.", "Tag each release.", "Lint with biome."], None);
        let mut found = pairs(&left, &new);
        found.sort_unstable();
        assert_eq!(found, [(0, 2), (1, 0)]);
    }

    #[test]
    fn in_the_same_place_less_likeness_will_do() {
        let (old, new) = (["Indent with tabs."], ["Indent by four spaces, always."]);
        assert_eq!(pairs(&lines(&old, None), &lines(&new, None)), []);
        assert_eq!(pairs(&lines(&old, Some("a")), &lines(&new, Some("a"))), [(0, 0)]);
        assert_eq!(pairs(&lines(&old, Some("a")), &lines(&["Tag releases."], Some("a"))), []);
    }
}
