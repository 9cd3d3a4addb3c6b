use std::cell::Cell;
use std::convert::Infallible;

use super::*;
use crate::memory::tests::{Dice, verified};
use crate::{RecordId, Standing};

#[derive(Default)]
struct Shelf {
    memories: Neighbourhood,
    links: BTreeMap<Link, BTreeSet<MemoryId>>,
    projects: Projects,
    reads: Cell<usize>,
}

impl Shelf {
    fn linked(&self, link: Link, wanted: impl Fn(&Memory) -> bool) -> Vec<Memory> {
        let linked = self.links.get(&link).into_iter().flatten();
        let linked = linked.filter_map(|id| self.memories.get(id)).filter(|it| wanted(it));
        linked.inspect(|_| self.reads.set(self.reads.get() + 1)).cloned().collect()
    }

    fn put(&mut self, id: MemoryId, heads: Option<Heads>) {
        let Ok((_, judged)) = rejudge(self, &self.projects, id, heads.clone());
        self.memories.remove(&id);
        self.memories.extend(judged);
        let links =
            heads.iter().flat_map(Heads::iter).flat_map(|it| Link::all_of(it, &self.projects));
        for link in links.chain([Link::memory(id)]) {
            self.links.entry(link).or_default().insert(id);
        }
    }

    fn is_true(&self) -> bool {
        let heads = Vec::from_iter(self.memories.values().map(|it| it.heads.clone()));
        judge(&heads, &self.projects).iter().eq(self.memories.values().map(|it| &it.verdict))
    }
}

impl Filed for Shelf {
    type Error = Infallible;

    fn naming(&self, id: MemoryId) -> Result<Vec<Memory>, Infallible> {
        Ok(self.linked(Link::memory(id), |_| true))
    }

    fn sharing(&self, link: Link, generation: Option<u32>) -> Result<Vec<Memory>, Infallible> {
        let is_of_it = |it: &Memory| Some(it.heads.principal().generation) == generation;
        Ok(self.linked(link, |it| !it.verdict.is_closed() || is_of_it(it)))
    }
}

fn id(number: usize) -> MemoryId {
    MemoryId::from_bytes((number as u128).to_be_bytes())
}

/// The memory at `at` of a chain whose last is at `last`.
fn in_chain(at: usize, last: usize) -> Revision {
    let mut head = verified(&format!("Build {at}."));
    head.id = RecordId::from_bytes(*id(at).as_bytes());
    head.supersedes = at.checked_sub(1).map(id);
    if at < last {
        (head.standing, head.replaced_by) = (Standing::Superseded, Some(id(at + 1)));
    }
    head
}

/// Mostly as in a chain, with forks, cycles, twins, subjects and missing marks.
fn strayed(at: usize, last: usize, dice: &mut Dice) -> Revision {
    let mut head = in_chain(at, last);
    head.id = dice.record_id();
    for _ in 0..dice.below(3) {
        match dice.below(14) {
            0 => head.supersedes = Some(id(dice.below(last + 3))),
            1 => head.replaced_by = Some(id(dice.below(last + 3))),
            2 => head.supersedes = None,
            3 => head.replaced_by = None,
            4 | 5 => (head.standing, head.replaced_by) = (Standing::Verified, None),
            6 => head.standing = Standing::Retired,
            7 => (head.standing, head.verification) = (Standing::Candidate, None),
            8 => head.content.fact = format!("Build {}.", dice.below(last)),
            9 => (head.content.fact, head.generation) = ("Red.".into(), dice.below(3) as u32),
            10 | 11 => head.content.subject = Some("build".into()),
            _ => {}
        }
    }
    head
}

#[test]
fn judging_a_part_gives_what_judging_all_does() {
    for seed in 0..crate::memory::tests::cases(60) {
        let (mut dice, mut shelf) = (Dice(seed), Shelf::default());
        let (last, tameness) = (3 + dice.below(24), 1 + dice.below(6));
        (0..=last)
            .for_each(|at| shelf.put(id(at), Some(Heads::single(id(at), in_chain(at, last)))));
        for step in 0..60 {
            let at = dice.below(last + 1);
            let heads = match (dice.below(tameness), dice.below(8)) {
                (0, 0) => Vec::new(),
                (0, 1) => vec![strayed(at, last, &mut dice), strayed(at, last, &mut dice)],
                (0, _) => vec![strayed(at, last, &mut dice)],
                _ => vec![in_chain(at, last)],
            };
            shelf.put(id(at), (!heads.is_empty()).then(|| Heads::new(id(at), heads)));
            assert!(shelf.is_true(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn ten_times_the_replacements_take_about_ten_times_the_reads() {
    type Work = fn(&mut Shelf, usize, &dyn Fn(usize, usize) -> Option<Heads>);
    let works: [(&str, Work); 4] = [
        ("one by one", |shelf, last, heads| {
            for at in 0..=last {
                shelf.put(id(at), heads(at, at));
                at.checked_sub(1).inspect(|old| shelf.put(id(*old), heads(*old, at)));
            }
        }),
        ("oldest first", |shelf, last, heads| {
            (0..=last).for_each(|at| shelf.put(id(at), heads(at, last)));
        }),
        ("newest first", |shelf, last, heads| {
            (0..=last).rev().for_each(|at| shelf.put(id(at), heads(at, last)));
        }),
        ("erased", |shelf, last, heads| {
            (0..=last).for_each(|at| shelf.put(id(at), heads(at, last)));
            (0..=last).for_each(|at| shelf.put(id(at), None));
        }),
    ];
    let heads = |at, last| {
        let mut head = in_chain(at, last);
        head.content.subject = Some("build".into());
        Some(Heads::single(id(at), head))
    };
    for (name, work) in works {
        let [few, many] = [40, 400].map(|last| {
            let mut shelf = Shelf::default();
            work(&mut shelf, last, &heads);
            assert!(shelf.is_true(), "{name}");
            shelf.reads.get()
        });
        assert!(many <= 12 * few, "{name}: {few} reads, then {many}");
    }
}
