//! Has the owner's own agent find the lessons in their conversations. A turn counts as read only
//! in the write that files its batch's lessons, so a fault or a stop loses nothing.

pub(crate) mod batch;
mod filing;
pub(crate) mod queue;
mod setbacks;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, DAY, Level, Scope};
use vouchsafe_store::{IndexedState, Unread};

use self::batch::Assembled;
use self::queue::Share;
use self::setbacks::Setbacks;
use super::proposals::MOST_WAITING;
use super::{Consolidator, Trigger, agent};
use crate::agent::Connection;
use crate::refusal::LearningRefusal;
use crate::tx::Transaction;
use crate::{Error, Result, Vault};

pub(super) const CHOICE: &str = "consolidation-client";
const USUAL_LIMIT: u32 = 2000;
const MAX_LIMIT: u32 = 100_000;
/// About 50,000 tokens. A habit shows only where many conversations are read together.
const BATCH_BYTES: usize = 200_000;
const SMALLEST_BATCH: usize = 4000;
/// For the same reason a night waits until a project has this many, or its oldest is this old.
const ENOUGH_FOR_A_NIGHT: usize = 50;
const LONGEST_WAIT: i64 = 3 * DAY;

/// The client whose command line is the model. It stays on this laptop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChosenClient {
    /// Its name, which is also its agent's.
    pub client: String,
    /// Its command, as it was found then. The service may have another `PATH`.
    pub program: std::path::PathBuf,
    /// The most turns and facts that one run sends.
    pub limit: u32,
}

/// A client's command, ready to be asked.
pub struct ClientRun<'a> {
    /// Whose grant says what may be sent.
    pub agent: &'a str,
    /// What a refusal calls it.
    pub title: &'a str,
    /// The most turns and facts to send.
    pub limit: u32,
    /// Gives its answer to a prompt.
    pub ask: &'a dyn Fn(&str) -> std::result::Result<String, LearningRefusal>,
    /// Hears how far it is, before each batch.
    pub report: &'a dyn Fn(Learnt),
}

/// How far a client has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Learnt {
    /// The turns and facts that it has read in this run.
    pub read: u32,
    /// How many it was to read.
    pub planned: u32,
    /// How many that it may read are left for later runs.
    pub left: u32,
    /// How many lessons it put in Review.
    pub proposed: u32,
    /// How many facts it gave cues.
    pub cued: u32,
    /// Whether the owner stopped it.
    pub is_stopped: bool,
}

/// What a run would send to a client.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct LearningPlan {
    /// The largest first.
    pub sent: Vec<PlannedScope>,
    /// What its grant does not cover.
    pub withheld: Vec<PlannedScope>,
    /// How many turns and facts are past the limit.
    pub left: u32,
    /// The limit.
    pub limit: u32,
}

/// What is unread of one project, or of none.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedScope {
    /// Which.
    pub scope: Scope,
    /// How many of the owner's turns.
    pub turns: u32,
    /// How many Current facts without cues.
    pub facts: u32,
}

impl ChosenClient {
    /// The limit that the owner gave, or else the usual one.
    pub fn checked_limit(limit: Option<u32>) -> Result<u32> {
        let limit = Some(limit.unwrap_or(USUAL_LIMIT)).filter(|it| (1..=MAX_LIMIT).contains(it));
        Ok(limit.ok_or(LearningRefusal::LimitOutOfRange { most: MAX_LIMIT })?)
    }
}

impl Consolidator<'_> {
    /// The client that reads the journal on this laptop, if one was chosen.
    pub fn client(&mut self) -> Result<Option<ChosenClient>> {
        self.vault.read(|tx| Ok(tx.local().get(CHOICE)?))
    }

    /// Sends nothing.
    pub fn plan(&mut self, agent: &str, limit: u32) -> Result<LearningPlan> {
        let Shares { open, closed, left } = Shares::of(self.vault, agent, limit)?;
        let counted = |shares: Vec<Share>| {
            let count = |Share { scope, turns, facts }: Share| PlannedScope {
                scope,
                turns: turns.len() as u32,
                facts: facts.len() as u32,
            };
            Vec::from_iter(shares.into_iter().map(count))
        };
        Ok(LearningPlan { sent: counted(open), withheld: counted(closed), left, limit })
    }
}

/// What is unread, as an agent's grant and a limit divide it.
struct Shares {
    open: Vec<Share>,
    closed: Vec<Share>,
    left: u32,
}

impl Shares {
    fn of(vault: &mut Vault, agent: &str, limit: u32) -> Result<Self> {
        queue::catch_up(vault)?;
        let connection = Connection::new(agent);
        vault.read(|tx| {
            let is_open = connection.open_scopes(tx, Level::ReadOnly)?;
            let (mut open, closed): (Vec<Unread>, _) =
                tx.local().unread()?.into_iter().partition(|unread| is_open(&unread.scope));
            open.sort_by_key(|unread| !unread.is_turn);
            let left = open.split_off(open.len().min(limit as usize)).len() as u32;
            Ok(Self { open: Share::all(tx, open), closed: Share::all(tx, closed), left })
        })
    }
}

pub(super) struct Learner<'a> {
    run: &'a ClientRun<'a>,
    batch_bytes: usize,
    setbacks: Setbacks,
    pub done: Learnt,
    pub problem: Option<Error>,
}

impl<'a> Learner<'a> {
    /// `is_wanted` says whether the owner still wants this client asked.
    pub fn read(
        vault: &mut Vault,
        run: &'a ClientRun<'a>,
        trigger: Trigger,
        is_wanted: impl Fn(&Transaction) -> Result<bool>,
    ) -> Result<Self> {
        let (setbacks, done) = Default::default();
        let mut learner = Self { run, batch_bytes: BATCH_BYTES, setbacks, done, problem: None };
        let Shares { mut open, left, .. } = match Shares::of(vault, run.agent, run.limit) {
            Err(error) if !error.is_of_the_vault() => {
                return Ok(Self { problem: Some(error), ..learner });
            }
            shares => shares?,
        };
        let unread = open.iter().map(Share::count).sum::<u32>() + left;
        let now = vault.now();
        let is_ripe = |share: &Share| {
            let is_old = |it: &Unread| now - it.at >= LONGEST_WAIT;
            share.count() as usize >= ENOUGH_FOR_A_NIGHT || share.iter().any(is_old)
        };
        open.retain(|share| trigger == Trigger::Request || is_ripe(share));
        learner.done.planned = open.iter().map(Share::count).sum();
        let mut due = Setbacks::order(open);
        while let Some(share) = due.front_mut() {
            if share.count() == 0 {
                due.pop_front();
                continue;
            }
            (run.report)(learner.done);
            if !vault.read(|tx| is_wanted(tx))? {
                break;
            }
            let Some((fault, batch)) = learner.read_batch(vault, share)? else { continue };
            if !learner.bear(vault, fault, batch, &mut due)? {
                break;
            }
        }
        learner.done.left = unread - learner.done.read - learner.setbacks.passed_over;
        Ok(learner)
    }

    /// Returns whether the run goes on after this fault with `batch`.
    fn bear(
        &mut self,
        vault: &mut Vault,
        fault: LearningRefusal,
        batch: Share,
        due: &mut VecDeque<Share>,
    ) -> Result<bool> {
        let is_of_the_batch = match fault {
            LearningRefusal::ClientGarbled { .. } => true,
            LearningRefusal::ClientFailed { .. } => self.setbacks.has_answered(),
            LearningRefusal::ClientTimedOut { .. } => false,
            LearningRefusal::LearningStopped => {
                self.done.is_stopped = true;
                return Ok(false);
            }
            _ => {
                self.problem = Some(fault.into());
                return Ok(false);
            }
        };
        let halves = self.setbacks.note_failure(vault, batch)?;
        let goes_on = is_of_the_batch && !self.setbacks.are_too_many();
        match halves.filter(|_| goes_on) {
            Some(halves) => due.extend(halves),
            None => self.problem = Some(fault.into()),
        }
        Ok(goes_on)
    }

    /// Takes a batch out of `share`, and returns it with the fault if it could not be read.
    fn read_batch(
        &mut self,
        vault: &mut Vault,
        share: &mut Share,
    ) -> Result<Option<(LearningRefusal, Share)>> {
        let ClientRun { agent: name, title, ask, .. } = *self.run;
        let connection = Connection::new(name);
        let (waiting, assembled) = vault.read(|tx| {
            // The owner may narrow the grant while it works.
            let is_open = connection.open_scopes(tx, Level::ReadOnly).ok();
            let is_open = is_open.filter(|is_open| is_open(&share.scope));
            let assemble = |is_open| Assembled::of(tx, share, self.batch_bytes, is_open);
            let waiting = tx.index().count_by_agent(&agent(), IndexedState::Candidate)?;
            Ok((waiting, is_open.map(assemble).transpose()?))
        })?;
        let Some(assembled) = assembled else {
            share.remove(share.turns.len(), share.facts.len());
            return Ok(None);
        };
        let (turns, facts) = assembled.taken;
        let is_fresh = share.iter().all(|unread| unread.failures == 0);
        let mut failed = |fault| Ok(Some((fault, share.remove(turns, facts))));
        if waiting >= MOST_WAITING && !assembled.turns.is_empty() {
            return failed(LearningRefusal::ManyLessonsWait { count: waiting });
        }
        let mut findings = Default::default();
        if assembled.asks_something() {
            let prompt = assembled.batch.prompt();
            let read = || ask(&prompt).map(|answer| assembled.batch.findings(&answer).ok());
            let again =
                |found: Option<_>| if found.is_none() && is_fresh { read() } else { Ok(found) };
            findings = match read().and_then(again) {
                Ok(Some(findings)) => findings,
                Ok(None) => return failed(LearningRefusal::ClientGarbled { tool: title.into() }),
                Err(LearningRefusal::ClientWindowTooSmall { .. })
                    if prompt.len().min(self.batch_bytes) / 2 >= SMALLEST_BATCH =>
                {
                    self.batch_bytes = prompt.len().min(self.batch_bytes) / 2;
                    return Ok(None);
                }
                Err(fault) => return failed(fault),
            };
            self.setbacks.note_answer();
        }
        let (proposed, cued) = vault.write(|tx| {
            for read in share.turns[..turns].iter().chain(&share.facts[..facts]) {
                tx.local().remove_unread(read.memory)?;
            }
            assembled.file(tx, &findings, &AgentId::new(name))
        })?;
        share.remove(turns, facts);
        self.done.read += (turns + facts) as u32;
        self.done.proposed += proposed;
        self.done.cued += cued;
        Ok(None)
    }
}
