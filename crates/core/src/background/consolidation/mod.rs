//! Turns the journal into weekly summaries and proposed facts.
//!
//! All reading and thinking is done outside the write lock. Each write is short, and checks again
//! that what it quotes is still there.

mod calendar;
pub(crate) mod client;
mod cursor;
mod journal;
mod knowledge;
mod proposals;
mod reading;
mod settings;
mod summaries;

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Actor, AgentId, Collection, DAY, Millis, Speaker};
use vouchsafe_learn::{LanguageModel, Lesson};
use vouchsafe_store::{DocumentEntry, IndexedState};

pub(crate) use self::calendar::Calendar;
use self::client::Learner;
pub use self::client::{ChosenClient, ClientRun, LearningPlan, Learnt, PlannedScope};
use self::cursor::Due;
use self::journal::Journal;
use self::reading::Reader;
pub use self::settings::{ModelDestination, ModelEndpoint};
use crate::owner::Owner;
use crate::refusal::LearningRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Error, Result, Vault};

const LAST_RUN: &str = "consolidation";
/// When a night last passed with consolidation switched off.
const LAST_SKIP: &str = "consolidation-skipped";
const LOCK_FILE: &str = "consolidation.lock";
const LEARNING_LOCK_FILE: &str = "learning.lock";

/// What one run did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Consolidated {
    /// How many were written or rewritten.
    pub summaries: u32,
    /// How many facts were put in Review.
    pub proposed: u32,
    /// Proposals that are left for later nights.
    pub held_back: u32,
    /// Why the model's part is left for a later run. The rest was done without it.
    pub problem: Option<Error>,
    /// What the owner's agent read, if it was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub client: Option<Learnt>,
}

/// Why a run begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// The nightly run, which does nothing if it is switched off or nothing changed.
    Night,
    /// The owner asked.
    Request,
}

#[derive(Serialize, Deserialize)]
struct LastRun {
    at: Millis,
    /// The last change that it saw.
    change: i64,
    is_finished: bool,
    #[serde(deserialize_with = "crate::refusal::or_default")]
    problem: Option<Error>,
}

/// Runs consolidation, and holds its settings.
pub struct Consolidator<'a> {
    vault: &'a mut Vault,
    calendar: Calendar,
}

impl Vault {
    /// For the service's nightly run.
    pub fn consolidator(&mut self) -> Consolidator<'_> {
        Consolidator { vault: self, calendar: Calendar::local() }
    }
}

impl Owner<'_> {
    /// For a run that the owner asks for.
    pub fn consolidator(&mut self) -> Consolidator<'_> {
        self.vault.consolidator()
    }
}

impl Consolidator<'_> {
    /// The vault that it works on.
    pub fn vault(&mut self) -> &mut Vault {
        self.vault
    }

    /// When the nightly run is due, which may be now. Never, while the journal is empty.
    pub fn due_at(&mut self) -> Result<Option<Millis>> {
        if self.vault.read(|tx| Ok(tx.index().scopes_on(IndexedState::Journal)?.is_empty()))? {
            return Ok(None);
        }
        let now = self.vault.now();
        // Any other night will do, or a clock that was once wrong would stop it for years.
        let is_tonight = |at: &Millis| self.calendar.night(*at) == self.calendar.night(now);
        let last_run = self.vault.read(|tx| Ok(tx.local().get::<LastRun>(LAST_RUN)?))?;
        let last_skip = self.vault.read(|tx| Ok(tx.local().get(LAST_SKIP)?))?;
        let passed = Vec::from_iter(last_run.map(|run| run.at).into_iter().chain(last_skip));
        let is_missed = match passed.is_empty() {
            true => self.has_entries_before(self.calendar.next_night(now - DAY))?,
            false => !passed.iter().any(is_tonight),
        };
        Ok(Some(if is_missed { now } else { self.next_night() }))
    }

    fn has_entries_before(&mut self, time: Millis) -> Result<bool> {
        self.vault.read(|tx| {
            let mut has_one = false;
            tx.index().visit_journal(Millis::MIN..time, |_, _| {
                has_one = true;
                Result::Ok(ControlFlow::Break(()))
            })?;
            Ok(has_one)
        })
    }

    /// When the coming night's run is due.
    pub fn next_night(&self) -> Millis {
        self.calendar.next_night(self.vault.now())
    }

    /// When it last ran on this device, and what went wrong with the model then.
    pub fn last_run(&mut self) -> Result<Option<(Millis, Option<Error>)>> {
        let last: Option<LastRun> = self.vault.read(|tx| Ok(tx.local().get(LAST_RUN)?))?;
        Ok(last.map(|run| (run.at, run.problem)))
    }

    /// `model` gives the model, if one is set. It is asked only if there is work for it.
    pub fn run(
        &mut self,
        trigger: Trigger,
        model: impl FnOnce(&mut Vault, &ModelEndpoint) -> Result<Box<dyn LanguageModel>>,
    ) -> Result<Consolidated> {
        self.run_with(trigger, model, None)
    }

    /// The same, and `client` reads the owner's turns first. The rules read what it leaves.
    pub fn run_with(
        &mut self,
        trigger: Trigger,
        model: impl FnOnce(&mut Vault, &ModelEndpoint) -> Result<Box<dyn LanguageModel>>,
        client: Option<&ClientRun>,
    ) -> Result<Consolidated> {
        let lock = File::create(self.vault.home().join(LOCK_FILE)).map_err(Error::of_the_folder)?;
        match lock.try_lock() {
            // The other run may take many minutes, and Stop would not reach it.
            Err(TryLockError::WouldBlock)
                if trigger == Trigger::Request && self.is_learning()? =>
            {
                return Err(LearningRefusal::LearningUnderWay.into());
            }
            Ok(()) => {}
            Err(_) => lock.lock().map_err(Error::of_the_folder)?,
        }
        if trigger == Trigger::Night && !self.is_nightly()? {
            // The owner's limit on keeping episodes holds, summarised or not.
            self.vault.expire_episodes()?;
            self.vault.write(|tx| Ok(tx.local().set(LAST_SKIP, &tx.now)?))?;
            return Ok(Consolidated::default());
        }
        let (change, last) = self
            .vault
            .read(|tx| Ok((tx.documents().last_change()?, tx.local().get::<LastRun>(LAST_RUN)?)))?;
        let is_idle = last.is_some_and(|run| run.is_finished && run.change == change);
        let (done, is_finished) = match is_idle && trigger == Trigger::Night {
            true => (Consolidated::default(), true),
            false => self.consolidate(trigger, model, client)?,
        };
        // Only now, so that no episode goes before its week is summarised.
        self.vault.expire_episodes()?;
        let run =
            LastRun { at: self.vault.now(), change, is_finished, problem: done.problem.clone() };
        self.vault.write(|tx| Ok(tx.local().set(LAST_RUN, &run)?))?;
        Ok(done)
    }

    /// Whether a client is reading for this vault, in any process.
    fn is_learning(&self) -> Result<bool> {
        Ok(self.learning_lock()?.try_lock_shared().is_err())
    }

    fn learning_lock(&self) -> Result<File> {
        File::create(self.vault.home().join(LEARNING_LOCK_FILE)).map_err(Error::of_the_folder)
    }

    /// The last change, and whether a journal entry was forgotten since `seen` and the last run.
    pub fn losses_since(&mut self, seen: i64) -> Result<(i64, bool)> {
        self.vault.read(|tx| {
            let last = tx.local().get::<LastRun>(LAST_RUN)?;
            let changes =
                last.map(|run| tx.documents().changes_since(seen.max(run.change))).transpose()?;
            let is_loss = |entry: &DocumentEntry| {
                entry.is_tombstone && entry.collection == Collection::Journal
            };
            Ok((tx.documents().last_change()?, changes.iter().flatten().any(is_loss)))
        })
    }

    /// Brings the weeks that the last run summarised up to date, and proposes nothing.
    pub fn mend(&mut self) -> Result<()> {
        let (Some((last_run, _)), true) = (self.last_run()?, self.is_nightly()?) else {
            return Ok(());
        };
        let mut journal = Journal::outline(self.vault, &self.calendar, None, &BTreeSet::new())?;
        journal.periods.retain(|_, episodes| journal.entries[episodes[0]].at <= last_run);
        summaries::bring_up_to_date(self.vault, &journal).map(drop)
    }

    /// Also says whether nothing is left for a later run.
    fn consolidate(
        &mut self,
        trigger: Trigger,
        model: impl FnOnce(&mut Vault, &ModelEndpoint) -> Result<Box<dyn LanguageModel>>,
        client: Option<&ClientRun>,
    ) -> Result<(Consolidated, bool)> {
        let learner = client.map(|client| self.learn(trigger, client)).transpose()?;
        let (learnt, fault) = learner.map(|it| (it.done, it.problem)).unzip();
        // A client's run sends nothing anywhere else.
        let endpoint = self.endpoint()?.filter(|_| client.is_none());
        let (vault, calendar) = (&mut *self.vault, &self.calendar);
        let _shown = vault.show(LongWork::Consolidating);
        let due = Due::of(vault, calendar)?;
        // A model may have weeks left from any time.
        let weeks = due.weeks.as_ref().filter(|_| endpoint.is_none());
        let others = due.episodes.clone().unwrap_or_default();
        let journal = Journal::outline(vault, calendar, weeks, &others)?;
        let mut lessons = journal.study(vault, due.episodes.as_ref())?;
        lessons = vault.read(|tx| not_read_by_a_client(tx, &journal, &lessons))?;
        let mut summarised = summaries::bring_up_to_date(vault, &journal)?;
        let room = proposals::room(vault, calendar, trigger)?;
        // After Stop, the owner expects nothing more in Review.
        let room = if learnt.is_some_and(|it| it.is_stopped) { 0 } else { room };
        let mut reader = Reader::default();
        if let Some(endpoint) = &endpoint {
            reader = Reader::read(vault, &journal, (trigger, room), endpoint, model)?;
            lessons.append(&mut reader.lessons);
            summarised.append(&mut reader.summarised);
        }
        let mut made = knowledge::what_is_new(vault, &journal, lessons)?;
        let held_back = made.split_off(room.min(made.len()));
        let proposed = proposals::propose(vault, &journal, &made)?;
        reader.remember(vault, &journal, &made, &held_back)?;
        let held = held_back.iter().map(|it| journal.entries[it.lesson.quoted].id);
        let has_more = due.settle(vault, held.collect())? || reader.has_more;
        let done = Consolidated {
            summaries: summarised.len() as u32,
            proposed: proposed + learnt.map_or(0, |it| it.proposed),
            held_back: held_back.len() as u32,
            problem: reader.problem.or(fault.flatten()),
            client: learnt,
        };
        let is_finished = done.problem.is_none() && learnt.is_none_or(|it| it.left == 0);
        Ok((done, is_finished && !has_more))
    }

    fn learn<'c>(&mut self, trigger: Trigger, client: &'c ClientRun<'c>) -> Result<Learner<'c>> {
        let lock = self.learning_lock()?;
        lock.lock().map_err(Error::of_the_folder)?;
        // The owner may choose another model, or none, while it works.
        let choice = |tx: &Transaction| Ok(tx.local().get::<ChosenClient>(client::CHOICE)?);
        let at_first = self.vault.read(choice)?;
        Learner::read(self.vault, client, trigger, |tx| Ok(choice(tx)? == at_first))
    }
}

/// A client has worded those better, or has judged that they are no lessons.
fn not_read_by_a_client(
    tx: &Transaction,
    journal: &Journal,
    lessons: &[Lesson],
) -> Result<Vec<Lesson>> {
    let mut left = Vec::new();
    for lesson in lessons {
        let id = journal.entries[lesson.quoted].id;
        let entry = tx.index().memory(id)?.and_then(|it| it.heads.principal().content.journal);
        let is_turn = entry.is_some_and(|entry| entry.speaker == Some(Speaker::Owner));
        if !(is_turn && client::queue::was_read(tx, id)?) {
            left.push(lesson.clone());
        }
    }
    Ok(left)
}

fn agent() -> AgentId {
    AgentId::new(crate::memory::record::CONSOLIDATION)
}

fn author() -> Actor {
    Actor::Agent(agent())
}
