//! Has the model read the weeks that it has not read. Each already has an extractive summary, so a
//! failure here loses nothing.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::MemoryId;
use vouchsafe_learn::{Ground, LanguageModel, Lesson, ModelError, Reading, read_week};

use super::journal::{Journal, Period, episode};
use super::proposals::Proposal;
use super::summaries::{ROOM, Summary, latest};
use super::{ModelEndpoint, Trigger};
use crate::memory::text::screen;
use crate::{Error, Result, Vault};

const PROGRESS: &str = "consolidation-progress";
const WEEKS_EACH_RUN: usize = 12;
/// After this many bad answers, the nights leave a week alone until it gains an episode.
const TRIES: u32 = 3;

/// What this device's model has made of a week.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    episodes: usize,
    failures: u32,
    /// Some of its proposals did not fit in a night. Their words are not kept, so it is asked again.
    has_more: bool,
    /// The episodes that facts were drawn from. A second reading would only reword those.
    used: BTreeSet<MemoryId>,
}

#[derive(Default)]
pub(super) struct Reader {
    pub lessons: Vec<Lesson>,
    pub summarised: BTreeSet<Period>,
    pub problem: Option<Error>,
    /// Whether a week is left for a later run.
    pub has_more: bool,
    progress: BTreeMap<Period, Progress>,
    read: Vec<Period>,
}

impl Reader {
    /// `room` is how many proposals tonight can still take.
    pub fn read(
        vault: &mut Vault,
        journal: &Journal,
        (trigger, room): (Trigger, usize),
        endpoint: &ModelEndpoint,
        model: impl FnOnce(&mut Vault, &ModelEndpoint) -> Result<Box<dyn LanguageModel>>,
    ) -> Result<Self> {
        let kept = vault.read(|tx| Ok(tx.local().get(PROGRESS)?))?;
        let mut kept: BTreeMap<String, Progress> = kept.unwrap_or_default();
        let (mut reader, mut due) = (Self::default(), Vec::new());
        for (period, episodes) in journal.periods.iter().rev() {
            let mut progress = kept.remove(&key(journal, *period)).unwrap_or_default();
            if progress.episodes != episodes.len() {
                (progress.episodes, progress.failures) = (episodes.len(), 0);
            }
            let summary = vault.read(|tx| Summary::of(tx, journal, *period))?;
            let is_wanted = summary.may_be_rewritten() && !summary.is_by_model();
            reader.has_more |= progress.has_more;
            if (is_wanted || progress.has_more && room > 0)
                && (progress.failures < TRIES || trigger == Trigger::Request)
            {
                due.push((progress.failures, *period, Some(summary).filter(|_| is_wanted)));
            }
            reader.progress.insert(*period, progress);
        }
        if due.is_empty() {
            return Ok(reader);
        }
        due.sort_by_key(|(failures, ..)| *failures);
        reader.has_more |= due.len() > WEEKS_EACH_RUN;
        match model(vault, endpoint) {
            Err(error) => reader.problem = Some(error),
            Ok(model) => {
                for (_, period, summary) in due.into_iter().take(WEEKS_EACH_RUN) {
                    // The owner may turn the model off while it works.
                    if vault.consolidator().endpoint()?.as_ref() != Some(endpoint) {
                        break;
                    }
                    let Some(error) = reader.read_week(vault, journal, &*model, period, summary)?
                    else {
                        continue;
                    };
                    reader.problem = Some(endpoint.failure(&error));
                    if !error.is_of_the_answer() {
                        break;
                    }
                }
            }
        }
        reader.has_more |= reader.problem.is_some();
        Ok(reader)
    }

    fn read_week(
        &mut self,
        vault: &mut Vault,
        journal: &Journal,
        model: &dyn LanguageModel,
        period: Period,
        summary: Option<Summary>,
    ) -> Result<Option<ModelError>> {
        let episodes = latest(&journal.periods[&period]);
        let Some(memories) = vault.read(|tx| journal.load(tx, episodes))? else {
            return Ok(None);
        };
        let occasions = episodes.iter().map(|at| journal.entries[*at].occasion);
        let week: Vec<_> = memories.iter().map(episode).zip(occasions).collect();
        let Reading { summary: text, lessons } = read_week(model, &week, ROOM);

        let progress = self.progress.entry(period).or_default();
        let is_new = |lesson: &Lesson| {
            lesson.occasions.iter().any(|o| !progress.used.contains(&journal.entries[o.episode].id))
        };
        self.lessons.extend(lessons.into_iter().filter(is_new));
        let is_safe =
            |text: String| screen("summary", &text).map(|()| text).or(Err(ModelError::Unsafe));
        match text.and_then(is_safe) {
            Ok(text) => {
                self.read.push(period);
                if summary.map_or(Ok(false), |summary| summary.rewrite(vault, &text, &memories))? {
                    self.summarised.insert(period);
                }
                Ok(None)
            }
            Err(error) => {
                progress.failures +=
                    u32::from(error.is_of_the_answer() || error == ModelError::TimedOut);
                Ok(Some(error))
            }
        }
    }

    /// Notes which of the model's proposals were made, and which weeks have more to give.
    pub fn remember(
        &mut self,
        vault: &mut Vault,
        journal: &Journal,
        made: &[Proposal],
        held_back: &[Proposal],
    ) -> Result<()> {
        if self.progress.is_empty() {
            return Ok(());
        }
        let cited = |proposals: &[Proposal]| -> BTreeSet<usize> {
            let by_model = proposals.iter().filter(|p| p.lesson.ground == Ground::Model);
            by_model.flat_map(|p| p.lesson.occasions.iter().map(|o| o.episode)).collect()
        };
        let (used, owed) = (cited(made), cited(held_back));
        let mut kept = BTreeMap::new();
        for (period, progress) in &mut self.progress {
            let episodes = &journal.periods[period];
            let spent = episodes.iter().filter(|at| used.contains(at) && !owed.contains(at));
            progress.used.extend(spent.map(|at| journal.entries[*at].id));
            progress.has_more = episodes.iter().any(|at| owed.contains(at))
                || progress.has_more && !self.read.contains(period);
            kept.insert(key(journal, *period), progress);
        }
        vault.write(|tx| Ok(tx.local().set(PROGRESS, &kept)?))
    }
}

fn key(journal: &Journal, (week, project): Period) -> String {
    format!("{} {}", week.name(), journal.scope(project).key())
}
