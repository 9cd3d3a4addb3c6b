//! The state of each memory, and what the owner's acts add to it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Day, Knowledge, Memory, Operation, Word, reach};

/// From the least cautious to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Candidate,
    Current,
    Stale,
    Superseded,
    Retired,
    Rejected,
}

impl Mark {
    pub fn is_live(self) -> bool {
        matches!(self, Self::Current | Self::Stale)
    }

    pub fn has_ended(self) -> bool {
        self >= Self::Superseded
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision {
    pub memory: Memory,
    step: usize,
    parents: Vec<usize>,
    /// How many revisions lead up to it, the longest way.
    depth: usize,
    word: Word,
    mark: Mark,
    verified_on: Option<Day>,
    shelf_life: Option<Day>,
    replaces: Option<Memory>,
    replaced_by: Option<Memory>,
}

#[derive(Clone, Copy, Debug)]
pub enum Act {
    Add {
        word: Word,
        shelf_life: Option<Day>,
    },
    Propose {
        word: Word,
        replaces: Option<Memory>,
    },
    Replace {
        word: Word,
        old: Memory,
    },
    Edit {
        word: Word,
    },
    Approve,
    Reject,
    Reverify,
    MarkStale,
    Retire,
    /// Undoes a retirement or a rejection.
    Restore,
    /// Settles a conflict for this memory, as it stands with this word.
    Resolve {
        word: Word,
    },
    Forget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub mark: Mark,
    pub in_conflict: bool,
}

#[derive(Debug)]
pub struct Expected {
    pub shown: Shown,
    /// The words of the newest revisions. Any may stand for the memory.
    pub words: BTreeSet<Word>,
    pub is_split: bool,
    is_live: bool,
}

impl Knowledge {
    pub fn memories(&self, today: Day) -> BTreeMap<Memory, Expected> {
        let successions = self.successions();
        let mut all: BTreeMap<_, _> = self
            .revisions()
            .map(|revision| revision.memory)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|memory| (memory, self.alone(memory, &successions, today)))
            .collect();
        let live: Vec<_> =
            all.iter().filter(|(_, e)| e.is_live).map(|(memory, _)| *memory).collect();
        for memory in &live {
            let family = family(*memory, &successions);
            let has_rival = live.iter().any(|other| other != memory && family.contains(other));
            all.get_mut(memory).unwrap().shown.in_conflict |= has_rival;
        }
        all
    }

    /// Where revisions disagree on the words that an ended memory keeps, `choice` picks among them.
    pub fn act(
        &mut self,
        (step, today): (usize, Day),
        memory: Memory,
        act: Act,
        choice: &BTreeMap<Memory, Word>,
    ) {
        let before = self.memories(today);
        let next = |knowledge: &Self, memory| knowledge.next(step, memory, choice);
        let superseded = |old: Revision| Revision {
            mark: Mark::Superseded,
            replaced_by: Some(memory),
            replaces: old.replaces.filter(|replaced| *replaced != memory),
            ..old
        };
        let first = |word, replaces: Option<Memory>| Revision {
            memory,
            step,
            parents: Vec::new(),
            depth: 0,
            word,
            mark: Mark::Candidate,
            verified_on: None,
            shelf_life: replaces.and_then(|old| self.newest(old)[0].shelf_life),
            replaces,
            replaced_by: None,
        };
        let verified = |old| Revision { mark: Mark::Current, verified_on: Some(today), ..old };
        let revision = match act {
            Act::Add { word, shelf_life } => verified(Revision { shelf_life, ..first(word, None) }),
            Act::Propose { word, replaces } => first(word, replaces),
            Act::Replace { word, old } => verified(first(word, Some(old))),
            Act::Edit { word } => Revision { word, ..next(self, memory) },
            Act::Approve | Act::Reverify => verified(next(self, memory)),
            Act::Reject => Revision { mark: Mark::Rejected, ..next(self, memory) },
            Act::MarkStale => Revision { mark: Mark::Stale, ..next(self, memory) },
            Act::Retire => Revision { mark: Mark::Retired, ..next(self, memory) },
            Act::Restore => {
                let ended = next(self, memory);
                let verified_on = ended.verified_on.filter(|_| ended.mark != Mark::Rejected);
                let mark =
                    verified_on.and(self.mark_before_ending(memory)).unwrap_or(Mark::Candidate);
                return self.learn([Operation::Revise(Revision { mark, verified_on, ..ended })]);
            }
            Act::Resolve { word } => {
                let mut kept = next(self, memory);
                if before[&memory].is_split {
                    let head =
                        self.newest(memory).into_iter().find(|head| head.word == word).unwrap();
                    kept =
                        Revision { step, parents: kept.parents, depth: kept.depth, ..head.clone() };
                }
                // Choosing between two proposals approves neither.
                if !before[&memory].is_split || kept.mark.is_live() {
                    kept = verified(Revision { replaced_by: None, ..kept });
                }
                self.learn([Operation::Revise(kept)]);
                let (now, family) = (self.memories(today), family(memory, &self.successions()));
                for (rival, is) in
                    now.iter().filter(|(it, _)| **it != memory && family.contains(it))
                {
                    if is.is_live && now[&memory].is_live {
                        self.learn([Operation::Revise(superseded(next(self, *rival)))]);
                    }
                }
                return;
            }
            Act::Forget => {
                // What it replaced must not come back for want of it.
                let pinned = next(self, memory).replaces.filter(|old| {
                    before.get(old).is_some_and(|old| old.shown.mark == Mark::Superseded)
                        && self.newest(*old).iter().all(|head| head.replaced_by.is_none())
                });
                let pin = pinned.map(|old| Operation::Revise(superseded(next(self, old))));
                return self.learn(pin.into_iter().chain([Operation::Forget(memory)]));
            }
        };
        let replaces = revision.replaces.filter(|_| revision.mark == Mark::Current);
        self.learn([Operation::Revise(revision)]);

        // A verified replacement ends its target, and whatever else is live in that family.
        let Some(target) = replaces else { return };
        let family = family(memory, &self.successions());
        for (old, was) in before.into_iter().filter(|(old, _)| *old != memory) {
            if was.is_live && family.contains(&old) || was.is_split && old == target {
                self.learn([Operation::Revise(superseded(next(self, old)))]);
            }
        }
    }

    /// The memories whose shelf life began after `today`, by a clock that is ahead, and when they
    /// would run out if it began today.
    pub fn verified_early(&self, today: Day) -> Vec<(Memory, Day)> {
        let early = self.heads().filter(|head| head.verified_on > Some(today));
        early.filter_map(|head| Some((head.memory, today + head.shelf_life?))).collect()
    }

    /// Whether an ended memory can be restored, and to one state only.
    pub fn can_restore(&self, memory: Memory) -> bool {
        self.successions().iter().all(|(old, _)| *old != memory)
            && self.mark_before_ending(memory).is_some()
    }

    /// The words that stand for just one version of a memory in conflict.
    pub fn versions(&self, memory: Memory) -> Vec<Word> {
        let words = Vec::from_iter(self.newest(memory).iter().map(|head| head.word));
        words
            .iter()
            .copied()
            .filter(|word| words.iter().filter(|it| *it == word).count() == 1)
            .collect()
    }

    /// Stale if it had been marked so. Nothing, if revisions made while apart differ on that.
    fn mark_before_ending(&self, memory: Memory) -> Option<Mark> {
        let open = || self.revisions().filter(|it| it.memory == memory && !it.mark.has_ended());
        let depth = open().map(|revision| revision.depth).max()?;
        let marks = open().filter(|it| it.depth == depth).map(|it| it.mark.max(Mark::Current));
        let mut marks = BTreeSet::from_iter(marks);
        marks.pop_first().filter(|_| marks.is_empty())
    }

    fn revisions(&self) -> impl Iterator<Item = &Revision> {
        self.0.iter().filter_map(|operation| match operation {
            Operation::Revise(revision) => Some(revision),
            _ => None,
        })
    }

    fn heads(&self) -> impl Iterator<Item = &Revision> {
        self.revisions().filter(|old| {
            !self.revisions().any(|new| new.memory == old.memory && new.parents.contains(&old.step))
        })
    }

    fn newest(&self, memory: Memory) -> Vec<&Revision> {
        let all: Vec<_> = self.revisions().filter(|revision| revision.memory == memory).collect();
        let is_followed = |old: &Revision| all.iter().any(|new| new.parents.contains(&old.step));
        all.iter().copied().filter(|revision| !is_followed(revision)).collect()
    }

    /// A revision after all of the newest, which changes nothing.
    fn next(&self, step: usize, memory: Memory, choice: &BTreeMap<Memory, Word>) -> Revision {
        let heads = self.newest(memory);
        let is_chosen = |head: &Revision| choice.get(&memory) == Some(&head.word);
        let cautious = heads.iter().max_by_key(|head| (head.mark, is_chosen(head))).unwrap();
        Revision {
            step,
            parents: heads.iter().map(|head| head.step).collect(),
            depth: heads.iter().map(|head| head.depth + 1).max().unwrap(),
            verified_on: heads.iter().filter_map(|head| head.verified_on).min(),
            replaced_by: heads.iter().find_map(|head| head.replaced_by),
            ..(*cautious).clone()
        }
    }

    /// Pairs of a memory and its replacement, as either tells it.
    fn successions(&self) -> Vec<(Memory, Memory)> {
        let told = |head: &Revision| {
            let as_new = head.verified_on.and(head.replaces).map(|old| (old, head.memory));
            as_new.into_iter().chain(head.replaced_by.map(|new| (head.memory, new)))
        };
        self.heads().flat_map(told).collect()
    }

    /// A memory's state, rivals aside.
    fn alone(&self, memory: Memory, successions: &[(Memory, Memory)], today: Day) -> Expected {
        let heads = self.newest(memory);
        let words: BTreeSet<_> = heads.iter().map(|head| head.word).collect();
        let is_replaced = successions.iter().any(|(old, _)| *old == memory);
        let mut mark = heads.iter().map(|head| head.mark).max().unwrap();
        if is_replaced && is_in_deadlock(memory, successions) {
            mark = if mark == Mark::Superseded { Mark::Current } else { mark };
        } else if is_replaced {
            mark = mark.max(Mark::Superseded);
        }
        let has_run_out = |head: &&Revision| {
            head.verified_on.zip(head.shelf_life).is_some_and(|(day, life)| day + life <= today)
        };
        if mark == Mark::Current && heads.iter().any(has_run_out) {
            mark = Mark::Stale;
        }
        let is_split =
            words.len() > 1 && !is_replaced && heads.iter().any(|head| !head.mark.has_ended());
        let is_live = mark.is_live() || is_split && heads.iter().any(|head| head.mark.is_live());
        Expected { shown: Shown { mark, in_conflict: is_split }, words, is_split, is_live }
    }
}

/// Memories that only replace each other stand again, or the fact would vanish.
fn is_in_deadlock(memory: Memory, successions: &[(Memory, Memory)]) -> bool {
    reach(memory, successions).into_iter().all(|later| reach(later, successions).contains(&memory))
}

fn family(memory: Memory, successions: &[(Memory, Memory)]) -> BTreeSet<Memory> {
    let both_ways: Vec<_> = successions.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    reach(memory, &both_ways)
}
