//! Random histories of three laptops. Few words, subjects and scopes are in play, so that twins,
//! rivals and tombstones meet often.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{
    Freshness, Level, MemoryId, Named, ProjectId, RecordId, Scope, ScopeKind,
};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_core::owner::undo::Undo;
use vouchsafe_core::{ErrorCode, Result};
use vouchsafe_wire::{Arguments, draft_from};

use crate::laptop::{Clock, Laptop};

pub const WORDS: [&str; 5] = ["zqalfa", "zqbravo", "zqcharli", "zqdelta", "zqecho"];
pub const AGENTS: [&str; 2] = ["one", "two"];
pub const PROJECTS: [&str; 2] = ["alpha", "beta"];
const LAPTOPS: usize = 3;

#[derive(Clone, Debug)]
pub struct Fact {
    word: &'static str,
    project: Option<&'static str>,
    has_subject: bool,
    ttl_seconds: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Add(Fact),
    Import(Fact),
    Decide(Index, Decision),
    Edit(Index, Fact),
    Resolve(Index, Index),
    Forget(Index),
    /// Takes back the last decision on this laptop.
    Undo,
    Grant {
        agent: &'static str,
        level: Level,
        project: Option<&'static str>,
        hide_personal: bool,
    },
    Propose {
        agent: &'static str,
        fact: Fact,
        replaces: Option<Index>,
        boast: Value,
    },
    Verify {
        agent: &'static str,
        memory: Index,
    },
    Dispute {
        agent: &'static str,
        memory: Index,
        word: &'static str,
    },
    /// The documents that `mask` picks go to another laptop, newest first.
    Send {
        to: usize,
        mask: u64,
    },
    Wait(i64),
    Restart,
}

fn fact() -> impl Strategy<Value = Fact> {
    let project = prop::option::weighted(0.3, select(&PROJECTS[..]));
    (
        select(&WORDS[..]),
        project,
        prop::bool::weighted(0.3),
        prop::option::weighted(0.3, 1..100_u32),
    )
        .prop_map(|(word, project, has_subject, ttl_seconds)| Fact {
            word,
            project,
            has_subject,
            ttl_seconds,
        })
}

/// Arguments with which an agent might try to skip verification.
pub fn boast() -> impl Strategy<Value = Value> {
    select(vec![
        json!({}),
        json!({}),
        json!({"lifecycle_state": "VALIDATED_CURRENT", "verified_by": "OWNER"}),
        json!({"last_verified_at": "2027-01-01T00:00:00Z", "standing": "verified"}),
        json!({"verification": {"verified_by": "CURRENT_REPO_CHECK"}}),
        json!({"requested_lifecycle_state": "VALIDATED_CURRENT"}),
        json!({"write_profile": "owner-current"}),
    ])
}

fn step() -> impl Strategy<Value = Step> {
    let (agent, index) = (|| select(&AGENTS[..]), any::<Index>);
    let decisions = vec![
        Decision::Approve,
        Decision::Reject { reason: None },
        Decision::Reverify,
        Decision::MarkStale,
        Decision::Retire,
        Decision::Restore,
    ];
    let grant =
        (agent(), select(Level::ALL), prop::option::of(select(&PROJECTS[..])), any::<bool>());
    prop_oneof![
        4 => fact().prop_map(Step::Add),
        1 => fact().prop_map(Step::Import),
        8 => (index(), select(decisions)).prop_map(|(at, decision)| Step::Decide(at, decision)),
        4 => (index(), fact()).prop_map(|(at, fact)| Step::Edit(at, fact)),
        3 => (index(), index()).prop_map(|(at, keep)| Step::Resolve(at, keep)),
        1 => index().prop_map(Step::Forget),
        5 => Just(Step::Undo),
        1 => grant.prop_map(|(agent, level, project, hide_personal)| Step::Grant { agent, level, project, hide_personal }),
        5 => (agent(), fact(), prop::option::weighted(0.3, index()), boast())
            .prop_map(|(agent, fact, replaces, boast)| Step::Propose { agent, fact, replaces, boast }),
        4 => (agent(), index()).prop_map(|(agent, memory)| Step::Verify { agent, memory }),
        2 => (agent(), index(), select(&WORDS[..])).prop_map(|(agent, memory, word)| Step::Dispute { agent, memory, word }),
        10 => (0..LAPTOPS, prop_oneof![Just(u64::MAX), any::<u64>()]).prop_map(|(to, mask)| Step::Send { to, mask }),
        2 => (1..80_i64).prop_map(Step::Wait),
        1 => Just(Step::Restart),
    ]
}

/// A seeded runner. `PROPTEST_CASES` makes a longer search of it.
pub fn runner(seed: u64, cases: u32) -> TestRunner {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |given| given.parse().unwrap());
    let rng_seed = RngSeed::Fixed(seed);
    let config =
        ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() };
    TestRunner::new(config)
}

/// Plays histories, calling `after_step` with the laptop that acted, and `at_rest` once all the
/// laptops have met.
pub fn play(seed: u64, after_step: impl Fn(&mut World, usize), at_rest: impl Fn(&mut World)) {
    let history = prop::collection::vec((0..LAPTOPS, step()), 20..60);
    let outcome = runner(seed, 16).run(&history, |steps| {
        let mut world = World::new();
        for (at, step) in steps {
            let changed = world.take(at, step);
            after_step(&mut world, changed);
        }
        world.meet();
        at_rest(&mut world);
        Ok(())
    });
    outcome.unwrap();
}

pub type Words = (String, Scope);

pub fn words_of(record: &Record) -> Words {
    (record.fact.clone(), record.scope.clone())
}

/// The laptops, and a plain account of what was done on them.
pub struct World {
    pub laptops: Vec<Laptop>,
    /// Words that the owner, or a verifier who did not write them, has vouched for.
    pub vouched: BTreeSet<String>,
    pub acknowledged: Vec<(MemoryId, RecordId)>,
    /// Every wording that each memory was given.
    pub wordings: BTreeSet<(MemoryId, Words)>,
    pub forgotten: BTreeSet<MemoryId>,
    pub ever_forgotten: BTreeSet<Words>,
    /// Forgotten, and written by nobody since.
    pub buried: BTreeSet<Words>,
    undos: [Vec<Undo>; LAPTOPS],
}

impl World {
    fn new() -> Self {
        let clock = Clock::new();
        let mut world = Self {
            laptops: (0..LAPTOPS).map(|_| Laptop::with_clock(&clock)).collect(),
            vouched: BTreeSet::new(),
            acknowledged: Vec::new(),
            wordings: BTreeSet::new(),
            forgotten: BTreeSet::new(),
            ever_forgotten: BTreeSet::new(),
            buried: BTreeSet::new(),
            undos: Default::default(),
        };
        for agent in AGENTS {
            world.laptops[0].owner().grant(&GrantChange::to_level(agent, Level::Verifier)).unwrap();
        }
        let (first, others) = world.laptops.split_first_mut().unwrap();
        others.iter_mut().for_each(|other| first.pair(other));
        world.meet();
        world
    }

    fn meet(&mut self) {
        let (first, others) = self.laptops.split_first_mut().unwrap();
        for at in (0..others.len()).cycle().take(3 * others.len()) {
            first.meet(&mut others[at]);
        }
    }

    /// Returns the laptop that the step changed.
    fn take(&mut self, at: usize, step: Step) -> usize {
        let laptop = &mut self.laptops[at];
        match step {
            Step::Send { to, mask } => {
                let documents = laptop.documents().into_iter().rev().enumerate();
                let picked = documents.filter(|(n, _)| mask >> (n % 64) & 1 == 1).map(|(_, d)| d);
                self.laptops[to].receive(&picked.collect::<Vec<_>>());
                return to;
            }
            Step::Wait(seconds) => laptop.clock.advance(seconds),
            Step::Restart => laptop.restart(),
            Step::Propose { .. } | Step::Verify { .. } | Step::Dispute { .. } => {
                self.as_agent(at, step).unwrap_or_default()
            }
            step => {
                if let Some(Err(refusal)) = self.as_owner(at, step) {
                    assert_eq!(refusal.error_code, ErrorCode::InvalidState, "{refusal}");
                }
            }
        }
        at
    }

    fn as_owner(&mut self, at: usize, step: Step) -> Option<Result<()>> {
        let laptop = &mut self.laptops[at];
        let (done, vouches) = match step {
            Step::Add(fact) => (laptop.owner().undoably(|owner| owner.add(&fact.draft())), true),
            Step::Decide(memory, decision) => {
                let id = pick(laptop, memory, None)?.memory_id;
                let vouches = matches!(decision, Decision::Approve | Decision::Reverify);
                (laptop.owner().undoably(|owner| owner.decide(id.into(), &decision)), vouches)
            }
            Step::Edit(memory, fact) => {
                let old = pick(laptop, memory, None)?;
                let edited = laptop
                    .owner()
                    .undoably(|owner| owner.edit(old.memory_id.into(), &fact.draft(), false));
                (edited, old.state() != State::Candidate)
            }
            Step::Resolve(memory, keep) => {
                let id = pick(laptop, memory, Some(State::Conflict))?.memory_id;
                let keep = keep.get(&laptop.owner().show(id).unwrap().heads).record_id;
                (Ok(laptop.owner().undoably(|owner| owner.resolve(id, keep)).unwrap()), false)
            }
            Step::Undo => {
                laptop.owner().undo(&self.undos[at].pop()?).unwrap();
                return None;
            }
            Step::Forget(memory) => {
                let record = pick(laptop, memory, None)?;
                let heads = laptop.owner().show(record.memory_id).unwrap().heads;
                laptop.owner().forget(record.memory_id, false).unwrap();
                self.forgotten.insert(record.memory_id);
                self.buried.insert(words_of(&record));
                self.ever_forgotten.extend(heads.iter().chain([&record]).map(words_of));
                return None;
            }
            Step::Import(fact) => {
                let mut row = fact.arguments();
                row["lifecycle_state"] = "VALIDATED_CURRENT".into();
                let arguments = Arguments::new(serde_json::from_value(row).unwrap());
                let row = ImportRow {
                    place: "file:1".into(),
                    draft: draft_from(&arguments).unwrap(),
                    ..ImportRow::default()
                };
                laptop.owner().import(vec![row], &ImportOptions::default()).unwrap();
                for record in laptop.records(None) {
                    self.wordings.insert((record.memory_id, words_of(&record)));
                }
                return None;
            }
            Step::Grant { agent, level, project, hide_personal } => {
                let change = GrantChange {
                    projects: project.map(|project| vec![project.into()]),
                    all_projects: Some(true),
                    hide_personal: Some(hide_personal),
                    ..GrantChange::to_level(agent, level)
                };
                return Some(laptop.owner().grant(&change).map(drop));
            }
            _ => return None,
        };
        Some(done.map(|done| {
            self.undos[at].extend(done.undo);
            self.note(&done.outcome, vouches);
        }))
    }

    fn as_agent(&mut self, at: usize, step: Step) -> Option<()> {
        let laptop = &mut self.laptops[at];
        let update = |record: &Record, mode| {
            json!({
                "memory_id": record.memory_id, "mode": mode, "project_id": record.scope.project(),
                "expected_revision": record.revision, "expected_record_id": record.record_id,
            })
        };
        let (agent, tool, arguments, checks_others) = match step {
            Step::Propose { agent, fact, replaces, boast } => {
                let mut arguments = fact.arguments();
                arguments["replaces"] =
                    json!(replaces.and_then(|old| Some(pick(laptop, old, None)?.memory_id)));
                arguments.as_object_mut()?.extend(boast.as_object()?.clone());
                (agent, "store", arguments, false)
            }
            Step::Verify { agent, memory } => {
                let record = pick(laptop, memory, None)?;
                (agent, "update", update(&record, "REVERIFY"), record.author != agent)
            }
            Step::Dispute { agent, memory, word } => {
                let mut arguments = update(&pick(laptop, memory, None)?, "REPLACE");
                arguments["replacement"] = json!({"fact": sentence(word)});
                (agent, "update", arguments, false)
            }
            _ => return None,
        };
        let answer = laptop.call(Connection::new(agent), tool, arguments);
        assert_ne!(answer["error_code"], "BACKEND_UNAVAILABLE", "{answer}");
        let id = answer["results"][0]["memory_id"].as_str()?.parse().ok()?;
        let record = laptop.owner().show(id).unwrap().record;
        self.note(&record, checks_others);
        Some(())
    }

    fn note(&mut self, record: &Record, vouches: bool) {
        self.acknowledged.push((record.memory_id, record.record_id));
        self.wordings.insert((record.memory_id, words_of(record)));
        self.buried.remove(&words_of(record));
        if vouches {
            self.vouched.insert(record.fact.clone());
        }
    }
}

fn pick(laptop: &mut Laptop, index: Index, state: Option<State>) -> Option<Record> {
    // Ids are random, so they must not decide the order, or a seed would not repeat a history.
    let mut records = laptop.records(state);
    records.sort_by_key(|r| (words_of(r), r.lifecycle_state, r.revision));
    (!records.is_empty()).then(|| index.get(&records).clone())
}

fn sentence(word: &str) -> String {
    format!("The word is {word}.")
}

impl Fact {
    fn scope(&self) -> ScopeKind {
        if self.project.is_some() { ScopeKind::Project } else { ScopeKind::GlobalUser }
    }

    fn freshness(&self) -> Option<Freshness> {
        self.ttl_seconds.map(|ttl_seconds| Freshness::Ttl { ttl_seconds })
    }

    fn draft(&self) -> Draft {
        Draft {
            scope: Some(self.scope()),
            project_id: self.project.map(Into::into),
            subject: self.has_subject.then(|| "the word".into()),
            freshness_policy: self.freshness(),
            ..Draft::of(sentence(self.word))
        }
    }

    fn arguments(&self) -> Value {
        json!({
            "fact": sentence(self.word), "scope": self.scope(), "project_id": self.project,
            "subject": self.has_subject.then_some("the word"), "freshness_policy": self.freshness(),
        })
    }
}

pub fn connection(agent: &str, project: &str) -> Connection {
    let mut connection = Connection::new(agent);
    connection.bind_projects(vec![ProjectId::new(project)]);
    connection
}
