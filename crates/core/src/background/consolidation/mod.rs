//! Turns the journal into weekly summaries and proposed facts.
//!
//! All reading and thinking is done outside the write lock. Each write is short, and checks again
//! that what it quotes is still there.

mod calendar;
mod journal;
mod knowledge;
mod proposals;
mod reading;
mod settings;
mod summaries;

use std::fs::File;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Actor, AgentId, Collection, DAY, Millis};
use vouchsafe_learn::{LanguageModel, Occasion, Study};
use vouchsafe_store::{DocumentEntry, IndexedState};

pub(crate) use self::calendar::Calendar;
use self::journal::Journal;
use self::reading::Reader;
pub use self::settings::{ModelDestination, ModelEndpoint};
use crate::owner::Owner;
use crate::{Error, Result, Vault};

const LAST_RUN: &str = "consolidation";
/// When a night last passed with consolidation switched off.
const LAST_SKIP: &str = "consolidation-skipped";
const LOCK_FILE: &str = "consolidation.lock";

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
        let lock = File::create(self.vault.home().join(LOCK_FILE)).map_err(Error::of_the_folder)?;
        lock.lock().map_err(Error::of_the_folder)?;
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
            false => self.consolidate(trigger, model)?,
        };
        // Only now, so that no episode goes before its week is summarised.
        self.vault.expire_episodes()?;
        let run =
            LastRun { at: self.vault.now(), change, is_finished, problem: done.problem.clone() };
        self.vault.write(|tx| Ok(tx.local().set(LAST_RUN, &run)?))?;
        Ok(done)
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
        let mut journal = Journal::read(self.vault, &self.calendar, |_, _| {})?;
        journal.periods.retain(|_, episodes| journal.entries[episodes[0]].at <= last_run);
        summaries::bring_up_to_date(self.vault, &journal).map(drop)
    }

    /// Also says whether nothing is left for a later run.
    fn consolidate(
        &mut self,
        trigger: Trigger,
        model: impl FnOnce(&mut Vault, &ModelEndpoint) -> Result<Box<dyn LanguageModel>>,
    ) -> Result<(Consolidated, bool)> {
        let endpoint = self.endpoint()?;
        let (vault, calendar) = (&mut *self.vault, &self.calendar);
        let mut study = Study::default();
        let journal = Journal::read(vault, calendar, |episode, when| study.add(episode, when))?;
        let mut lessons = study.lessons();
        drop(study);
        let is_forgotten = |said: &Occasion| journal.entries[said.episode].holds_forgotten_words;
        lessons.retain(|lesson| !lesson.occasions.iter().any(is_forgotten));
        let mut summarised = summaries::bring_up_to_date(vault, &journal)?;
        let room = proposals::room(vault, calendar, trigger)?;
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
        let is_finished = held_back.is_empty() && !reader.has_more;
        let (summaries, held_back) = (summarised.len() as u32, held_back.len() as u32);
        Ok((Consolidated { summaries, proposed, held_back, problem: reader.problem }, is_finished))
    }
}

fn agent() -> AgentId {
    AgentId::new(crate::memory::record::CONSOLIDATION)
}

fn author() -> Actor {
    Actor::Agent(agent())
}
