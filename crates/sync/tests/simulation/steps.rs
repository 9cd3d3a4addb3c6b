//! What can happen, and how the dice choose it. Only the model is asked what is possible.

use fastrand::Rng;

use crate::model::{AREAS, Act, Area, Day, Device, Mark, Memory, Shown};
use crate::pairing::Ticks;
use crate::world::{LEVELS, World};

const MAX_LAPTOPS: usize = 5;
const MAX_REMOVALS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A new laptop, paired with `host` alone.
    Join {
        host: Option<Device>,
    },
    /// The same, as the product pairs: with what is ticked, or nothing for everything.
    Invite {
        host: Device,
        ticks: Option<Ticks>,
    },
    /// Some of its documents are begun again, as after a long history.
    RollOver {
        at: Device,
    },
    Remove {
        by: Device,
        device: Device,
    },
    Act {
        at: Device,
        memory: Memory,
        act: Act,
        area: Option<Area>,
    },
    /// With a bit for each laptop that is to keep it, or nothing for everywhere.
    Keep {
        at: Device,
        area: Area,
        on: Option<u8>,
    },
    /// Reads the sync folder, and writes to it.
    Pass {
        at: Device,
    },
    LoseFile,
    /// Everyone takes turns at the folder until nothing more changes.
    SettleByFolder,
    Grant {
        at: Device,
        level: usize,
    },
    SetClock {
        at: Device,
        day: Day,
    },
    Dial {
        from: Device,
        to: Device,
        with_statements: bool,
    },
    /// Both ends send and take frames in any order, for this many moves.
    Exchange {
        one: Device,
        other: Device,
        moves: usize,
    },
    /// Connects the two if need be, and runs until they are quiet.
    Meet {
        one: Device,
        other: Device,
    },
    Deliver {
        from: Device,
        to: Device,
    },
    /// A stream is reliable, so a lost frame ends its connection. The sender dials again.
    Lose {
        from: Device,
        to: Device,
    },
    /// An earlier `Documents` frame is sent again.
    Repeat {
        from: Device,
        to: Device,
    },
    AskForRound {
        from: Device,
        to: Device,
    },
    Partition {
        at: Device,
    },
    Crash {
        at: Device,
    },
    BackUp {
        at: Device,
    },
    Restore {
        at: Device,
    },
    /// Everyone meets everyone until nothing more changes.
    Settle,
}

/// A chain of laptops. Most often they start with shared memories, so that their acts collide.
pub fn opening(seed: u64, dice: &mut Rng) -> Vec<Step> {
    let count =
        if has_ticks(seed) { dice.usize(2..MAX_LAPTOPS) } else { dice.usize(3..=MAX_LAPTOPS) };
    let mut steps: Vec<_> = (0..count).map(|at| Step::Join { host: at.checked_sub(1) }).collect();
    if dice.u8(..4) > 0 {
        let acts =
            [Act::Add { word: 0, shelf_life: None }, Act::Propose { word: 1, replaces: None }];
        let area = dice.choice(AREAS);
        steps.extend((0..).zip(acts).map(|(memory, act)| Step::Act { at: 0, memory, act, area }));
        steps.extend((1..count).map(|one| Step::Meet { one, other: one - 1 }));
        steps.push(Step::Partition { at: 1 });
    }
    steps
}

/// In two histories of five, a laptop is paired midway with only what is ticked.
fn has_ticks(seed: u64) -> bool {
    seed % 5 < 2
}

pub fn next(world: &mut World) -> Step {
    let mut dice = world.dice.fork();
    std::iter::repeat_with(|| attempt(world, &mut dice)).flatten().next().unwrap()
}

fn attempt(world: &World, dice: &mut Rng) -> Option<Step> {
    let at = dice.usize(..world.seats.len());
    let peer = dice.choice(world.seats[at].knows.peers_of(at));
    let open = dice.choice(world.network.ends());
    let area = dice.choice(AREAS)?;
    Some(match dice.u8(..144) {
        // One history in four has no choices, and one in three the folder, which is slow.
        100..112 if !world.seed.is_multiple_of(4) => keep(world, at, area, dice)?,
        112..123 if world.seed.is_multiple_of(3) => Step::Pass { at },
        123 if world.cloud.is_used() => Step::LoseFile,
        124..132 => Step::RollOver { at },
        132..144 if has_ticks(world.seed) => invite(world, at, dice)?,
        100.. => return None,
        0..44 => act(world, at, dice)?,
        44..48 => Step::Grant { at, level: dice.usize(..LEVELS.len()) },
        48..51 => Step::SetClock { at, day: dice.i64(-5..=5) },
        51..57 => Step::Dial { from: at, to: peer?, with_statements: dice.bool() },
        57..66 => Step::Meet { one: at, other: peer? },
        66..76 => {
            open.map(|(one, other)| Step::Exchange { one, other, moves: dice.usize(1..24) })?
        }
        76..80 => open.map(|(from, to)| Step::Deliver { from, to })?,
        80..83 => open.map(|(from, to)| Step::Lose { from, to })?,
        83..86 => open.map(|(from, to)| Step::Repeat { from, to })?,
        86..87 => open.map(|(from, to)| Step::AskForRound { from, to })?,
        87..89 => Step::Partition { at },
        89..91 => Step::Crash { at },
        91..93 => Step::BackUp { at },
        93..97 => world.seats[at].backup.as_ref().map(|_| Step::Restore { at })?,
        97..98 if world.removed.len() < MAX_REMOVALS => Step::Remove { by: at, device: peer? },
        // One more than the most at the start, so that a removed laptop can always try it.
        _ if world.seats.len() <= MAX_LAPTOPS => {
            Step::Join { host: Some(*dice.choice(&world.removed)?) }
        }
        _ => return None,
    })
}

fn invite(world: &World, host: Device, dice: &mut Rng) -> Option<Step> {
    let is_first = world.invited.newcomers.is_empty();
    let ticks = is_first.then(|| Ticks { areas: AREAS.map(|_| dice.bool()), later: dice.bool() });
    let has_peers = !world.seats[host].knows.peers_of(host).is_empty();
    (has_peers && world.seats.len() < MAX_LAPTOPS && (is_first || dice.u8(..6) == 0))
        .then_some(Step::Invite { host, ticks })
}

fn keep(world: &World, at: Device, area: Area, dice: &mut Rng) -> Option<Step> {
    let knows = &world.seats[at].knows;
    let mut laptops = knows.peers_of(at);
    laptops.retain(|_| dice.bool());
    laptops.extend((dice.u8(..4) > 0).then_some(at));
    let on = (dice.u8(..4) > 0).then(|| laptops.iter().map(|laptop| 1 << laptop).sum());
    (on != Some(0) && knows.keeps(at, at, Some(area))).then_some(Step::Keep { at, area, on })
}

fn act(world: &World, at: Device, dice: &mut Rng) -> Option<Step> {
    let (new, word) = (world.ids.len(), world.words.len());
    let seat = &world.seats[at];
    let chosen = dice.choice(seat.knows.memories(seat.today)).filter(|_| dice.u8(..8) > 0);
    let Some((old, expected)) = chosen else {
        let shelf_life = dice.bool().then_some(2);
        let acts = [Act::Add { word, shelf_life }, Act::Propose { word, replaces: None }];
        let area = dice.choice(AREAS).filter(|_| dice.u8(..6) > 0);
        return Some(Step::Act { at, memory: new, act: dice.choice(acts)?, area });
    };
    let (edit, replace) = (Act::Edit { word }, Act::Replace { word, old });
    let correct = Act::Propose { word, replaces: Some(old) };
    let acts = match expected.shown {
        _ if dice.u8(..12) == 0 => vec![Act::Forget],
        Shown { in_conflict: true, .. } => {
            let versions = seat.knows.versions(old).into_iter();
            versions.map(|word| Act::Resolve { word }).chain([Act::Retire]).collect()
        }
        Shown { mark: Mark::Retired | Mark::Rejected, .. } if seat.knows.can_restore(old) => {
            vec![Act::Restore]
        }
        Shown { mark: Mark::Candidate, .. } => {
            vec![Act::Approve, Act::Approve, Act::Approve, edit, edit, Act::Reject, Act::Retire]
        }
        Shown { mark, .. } if mark.is_live() => {
            vec![replace, replace, correct, correct, Act::Reverify, Act::MarkStale, Act::Retire]
        }
        _ => return None,
    };
    let act = dice.choice(acts)?;
    let is_new = matches!(act, Act::Replace { .. } | Act::Propose { .. });
    Some(Step::Act { at, memory: if is_new { new } else { old }, act, area: world.areas[old] })
}
