//! Seeded histories of several laptops, each a real vault, joined by the real [`Link`] and sync
//! folder, and checked against a reference model after every step.
//!
//! `VOUCHSAFE_SEEDS` sets how many histories run, and `VOUCHSAFE_FIRST_SEED` the first.
//!
//! [`Link`]: vouchsafe_sync::Link

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail as a test does")]

mod checks;
#[path = "../common/mod.rs"]
mod common;
mod disk;
mod folder;
mod model;
mod network;
mod pairing;
mod steps;
mod transfer;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

use steps::Step;
use world::World;

const STEPS: usize = 36;

#[test]
fn laptops_agree_with_the_model() {
    for seed in common::seeds(30) {
        let mut history = Vec::new();
        if catch_unwind(AssertUnwindSafe(|| play(seed, &mut history))).is_err() {
            let steps: Vec<_> = history.iter().map(|step| format!("  {step:?}")).collect();
            panic!("VOUCHSAFE_FIRST_SEED={seed} fails at the last of:\n{}", steps.join("\n"));
        }
        if (seed + 1) % 100 == 0 {
            println!("Passed up to seed {seed}");
        }
    }
}

fn play(seed: u64, history: &mut Vec<Step>) {
    let mut world = World::new(seed);
    let mut take = |world: &mut World, step: Step| {
        history.push(step);
        world.take(step);
        world.check();
    };
    for step in steps::opening(seed, &mut world.dice) {
        take(&mut world, step);
    }
    for _ in 0..STEPS {
        let step = steps::next(&mut world);
        take(&mut world, step);
    }
    if world.cloud.is_used() {
        take(&mut world, Step::SettleByFolder);
    }
    take(&mut world, Step::Settle);
    world.check_at_rest();
}
