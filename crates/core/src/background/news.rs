//! What the owner has not yet been told on this device, and when they may be.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use jiff::tz::TimeZone;
use vouchsafe_crdt::{DeviceId, MemoryId, Millis};
use vouchsafe_store::Event;

use super::Background;
use crate::Result;
use crate::freshness::SourceState;
use crate::memory::{Record, State};
use crate::owner::Owner;
use crate::owner::decide::{Decision, Target};
use crate::replica::{ANNOUNCED_DEVICES, Peer};
use crate::tx::Transaction;
use crate::vault::preferences::Preferences;

/// Switching branches changes files and changes them back, so inside git a change must last.
const GRACE_IN_GIT: Millis = 10 * 60 * 1000;
const EXAMPLES: usize = 3;
const LAST_DIGEST: &str = "last-digest";

/// The memories that have newly come into one of the lists that wait for the owner.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The list: stale, proposed or in conflict.
    pub state: State,
    /// How many came into it.
    pub count: usize,
    /// The first few.
    pub examples: Vec<Record>,
}

/// What waits to be announced.
#[derive(Clone, Debug)]
pub struct News {
    /// What to show now.
    pub batches: Vec<Batch>,
    /// How it is to be shown.
    pub preferences: Preferences,
    /// When there may be more without any change to the vault.
    pub again_at: Option<Millis>,
    /// Those of kinds that are switched off are here too, so that switching on brings no flood.
    events: Vec<Event>,
    is_digest_due: bool,
}

/// All that the owner can decide from a notification.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// Confirms the stale fact.
    StillTrue,
    /// Moves it to the history.
    Retire,
}

impl News {
    /// How many things have happened, shown or not.
    pub fn count(&self) -> usize {
        self.events.len()
    }
}

impl Background<'_> {
    /// What to announce now. It stays news until [`Background::mark_announced`].
    pub fn news(&mut self) -> Result<News> {
        self.vault.read(|tx| {
            let preferences = tx.preferences()?;
            let last_digest = tx.local().get(LAST_DIGEST)?.unwrap_or(0);
            // Reading the time zone costs memory, which most services need not spend.
            let keeps_hours = preferences.digest.is_some() || preferences.quiet_hours.is_some();
            let zone = if keeps_hours { TimeZone::system() } else { TimeZone::UTC };
            let chance = preferences.next_chance(tx.now, last_digest, &zone);
            let is_digest_due = preferences.digest.is_some() && chance <= tx.now;
            let (batches, events) = (Vec::new(), Vec::new());
            let mut news = News { batches, preferences, again_at: None, events, is_digest_due };
            match chance <= tx.now {
                true => tx.gather(&mut news)?,
                false => news.again_at = Some(chance),
            }
            Ok(news)
        })
    }

    /// Records that `news` was shown, so that it is not shown again.
    pub fn mark_announced(&mut self, news: &News) -> Result<()> {
        if news.events.is_empty() && !news.is_digest_due {
            return Ok(());
        }
        self.vault.write(|tx| {
            if news.is_digest_due {
                tx.mark_digest_sent()?;
                tx.mark_changed();
            }
            Ok(news.events.iter().try_for_each(|event| tx.local().set_announced(event))?)
        })
    }

    /// The devices that have joined, by any way, and that the owner has not been told of here.
    pub fn newcomers(&mut self) -> Result<Vec<Peer>> {
        let members = self.vault.replica().membership()?;
        let told: Option<BTreeSet<DeviceId>> =
            self.vault.read(|tx| Ok(tx.local().get(ANNOUNCED_DEVICES)?))?;
        if members.peers.keys().all(|id| told.as_ref().is_some_and(|told| told.contains(id))) {
            return Ok(Vec::new());
        }
        let peers = self.vault.replica().state()?.devices;
        match told {
            Some(told) => {
                Ok(peers.into_iter().filter(|peer| !told.contains(&peer.device_id)).collect())
            }
            // A vault of 0.1.0 has no such list, and its laptops are no news.
            None => self.mark_newcomers_announced(&peers).map(|()| Vec::new()),
        }
    }

    /// Records that the owner was told of these devices.
    pub fn mark_newcomers_announced(&mut self, peers: &[Peer]) -> Result<()> {
        self.vault.write(|tx| {
            let mut told: BTreeSet<DeviceId> =
                tx.local().get(ANNOUNCED_DEVICES)?.unwrap_or_default();
            told.extend(peers.iter().map(|peer| peer.device_id));
            Ok(tx.local().set(ANNOUNCED_DEVICES, &told)?)
        })
    }

    /// Whether a memory is still as it was when `shown` was made of it.
    pub fn still_stands(&mut self, shown: &Record) -> Result<bool> {
        self.vault.read(|tx| {
            let now = tx.index().memory(shown.memory_id)?.map(|memory| tx.record(&memory));
            Ok(now.is_some_and(|now| {
                (now.record_id, now.state()) == (shown.record_id, shown.state())
            }))
        })
    }

    /// Whether each of these memories is still there, with the words that it had.
    pub fn still_say(&mut self, shown: &[Record]) -> Result<bool> {
        self.vault.read(|tx| {
            for record in shown {
                let memory = tx.index().memory(record.memory_id)?;
                if !memory
                    .is_some_and(|it| it.heads.iter().any(|head| head.content.fact == record.fact))
                {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Carries out the owner's answer to a notification, on the very revision that it showed.
    pub fn answer(&mut self, shown: &Record, answer: Answer) -> Result<()> {
        let target = Target { record_id: Some(shown.record_id), ..shown.memory_id.into() };
        let decision = match answer {
            Answer::StillTrue => Decision::Reverify,
            Answer::Retire => Decision::Retire,
        };
        Owner::of(self.vault).decide(target, &decision).map(drop)
    }

    /// The first time after `after` at which a fact runs out.
    pub fn next_expiry(&mut self, after: Millis) -> Result<Option<Millis>> {
        self.vault.read(|tx| Ok(tx.index().next_expiry(after)?))
    }

    /// Checks every watched file, notes since when each has differed, and returns the paths at
    /// which a change would call for another check.
    pub fn check_watched_files(&mut self) -> Result<BTreeSet<PathBuf>> {
        let (paths, changes) = self.vault.read(|tx| {
            let (mut paths, mut changes) = (BTreeSet::new(), BTreeMap::new());
            let mut noted = tx.local().differing()?;
            for watched in tx.index().watched()? {
                let look = tx.look_at(watched.id, &watched.scope, &watched.verdict)?;
                // The file has been as it is since it was last touched, seen or not.
                let since = look.touched_at.unwrap_or(tx.now).min(tx.now);
                // A line leaves its file by the owner's own edit, or with a change of branch.
                let is_news = look.state.differs() && look.state != SourceState::LineGone;
                if is_news && noted.remove(&watched.id).is_none() {
                    let due = if look.is_in_git() { since + GRACE_IN_GIT } else { since };
                    changes.insert(watched.id, Some(due));
                }
                paths.extend(look.paths);
            }
            changes.extend(noted.into_keys().map(|id| (id, None)));
            Ok((paths, changes))
        })?;
        if !changes.is_empty() {
            self.vault.write(|tx| {
                tx.mark_changed();
                Ok(changes.iter().try_for_each(|(id, due)| tx.local().set_differing(*id, *due))?)
            })?;
        }
        Ok(paths)
    }
}

impl Transaction<'_> {
    pub(crate) fn mark_digest_sent(&self) -> Result<()> {
        Ok(self.local().set(LAST_DIGEST, &self.now)?)
    }

    fn gather(&self, news: &mut News) -> Result<()> {
        let mut stale = self.index().unannounced_expiries(self.now)?;
        for (id, due) in self.local().differing()? {
            if due > self.now {
                news.again_at = Some(news.again_at.map_or(due, |sooner| sooner.min(due)));
            } else {
                stale.extend(self.unannounced_change(id, due)?);
            }
        }
        let Preferences { notify_stale, notify_candidates, notify_conflicts, .. } =
            news.preferences;
        let proposals = self.index().unannounced_proposals()?;
        let conflicts = self.unannounced_conflicts()?;
        for (state, is_wanted, events) in [
            (State::Stale, notify_stale, stale),
            (State::Candidate, notify_candidates, proposals),
            (State::Conflict, notify_conflicts, conflicts),
        ] {
            if is_wanted && !events.is_empty() {
                let examples = events.iter().take(EXAMPLES).map(|(id, _)| self.record_of(*id));
                let examples = examples.collect::<Result<_>>()?;
                news.batches.push(Batch { state, count: events.len(), examples });
            }
            news.events.extend(events);
        }
        Ok(())
    }

    /// It is news again once confirmed, even if no check fell between that and the next change.
    fn unannounced_change(&self, id: MemoryId, due: Millis) -> Result<Option<Event>> {
        let Some(memory) = self.index().memory(id)? else { return Ok(None) };
        let verified_at = memory.verdict.verification.as_ref().map_or(0, |checked| checked.at);
        let event = (id, format!("changed {due} {verified_at}"));
        let is_news =
            !self.local().is_announced(&event)? && self.record(&memory).state() == State::Stale;
        Ok(is_news.then_some(event))
    }

    /// One for each conflict, under the first of its memories. A further version makes it news again.
    fn unannounced_conflicts(&self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for memory in self.index().conflicts()? {
            let (id, rivals) = (memory.heads.id(), &memory.verdict.rivals);
            let heads = Vec::from_iter(memory.heads.iter().map(|head| head.id.to_string()));
            let event = (id, format!("conflict {} {}", heads.join(" "), rivals.len()));
            if rivals.iter().all(|rival| id < *rival) && !self.local().is_announced(&event)? {
                events.push(event);
            }
        }
        Ok(events)
    }
}
