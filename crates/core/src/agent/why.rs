//! Why a hook gave a fact, and the reasons that the owner has dismissed.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{MemoryId, RecordId, Revision};
use vouchsafe_search::{evened, plain_words};
use vouchsafe_store::Memory;

use crate::Result;
use crate::memory::Record;
use crate::recall::Reason;
use crate::tx::Transaction;

/// For one fact. The oldest go first.
const MAX_DISMISSALS: usize = 20;

/// Why a hook gave a fact. It quotes the fact alone, never the prompt or the command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Why {
    /// It is in the starting pack.
    Standing,
    /// The prompt asked about the earlier work that this journal entry tells of.
    HandOver,
    /// It probably updates another fact that was given.
    Newer,
    /// The prompt matched it.
    Prompt {
        /// How.
        reason: Reason,
    },
    /// The agent touched a file that it applies to.
    Path {
        /// The entry of its `applies_to`.
        pattern: String,
    },
    /// The agent ran a command that it applies to.
    Command {
        /// The entry of its `applies_to`.
        pattern: String,
    },
}

impl Why {
    /// With where each quotation stands in `record` in place of its words. Stored so, it keeps
    /// nothing of a fact that is forgotten.
    pub(crate) fn stored(&self, record: &Record) -> String {
        let text = quotable(record);
        let place = |words: &str| text.find(words).map(|at| format!("{at}+{}", words.len()));
        serde_json::to_string(&self.clone().with_quotations(place)).unwrap_or_default()
    }

    fn restored(stored: &str, record: &Record) -> Option<Self> {
        let text = quotable(record);
        let words = |place: &str| {
            let (at, length) = place.split_once('+')?;
            Some(text.get(at.parse().ok()?..)?.get(..length.parse().ok()?)?.to_owned())
        };
        Some(serde_json::from_str::<Self>(stored).ok()?.with_quotations(words))
    }

    /// For the owner to read. Folding drops accents, and swaps letters of Arabic and Persian.
    pub(crate) fn spelt_as_in(self, record: &Record) -> Self {
        let Self::Prompt { reason: Reason::Words { .. } } = self else { return self };
        let text = written(record);
        self.with_quotations(|folded| {
            let words = text.split_whitespace();
            let mut words = words.map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
            Some(words.find(|word| plain_words(word) == [folded]).unwrap_or(folded).to_owned())
        })
    }

    fn with_quotations(mut self, change: impl Fn(&str) -> Option<String>) -> Self {
        match &mut self {
            Self::Standing
            | Self::HandOver
            | Self::Newer
            | Self::Prompt { reason: Reason::Meaning } => {}
            Self::Prompt { reason: Reason::Words { words } } => {
                *words = words.iter().filter_map(|word| change(word)).collect();
            }
            Self::Prompt { reason: Reason::Cue { cue: text } }
            | Self::Path { pattern: text }
            | Self::Command { pattern: text } => *text = change(text).unwrap_or_default(),
        }
        self
    }
}

/// All that a reason may quote.
fn written(record: &Record) -> String {
    let Record { fact, subject, topic, tags, cues, applies_to, .. } = record;
    let lists = [tags, cues, &applies_to.paths, &applies_to.commands].into_iter().flatten();
    let parts = [fact].into_iter().chain(subject).chain(topic).chain(lists);
    Vec::from_iter(parts.map(String::as_str)).join("\n")
}

/// The same, and then as search folds it.
fn quotable(record: &Record) -> String {
    let written = written(record);
    let folded = evened::<String>(&written).to_lowercase();
    format!("{written}\n{folded}\n{}", plain_words(&written).join(" "))
}

/// A revision, and a [`Why::stored`] that points into it.
pub(crate) type StoredWhy = (RecordId, String);

struct Dismissal {
    stored: StoredWhy,
    reason: Reason,
    shown: Reason,
}

fn dismissals_key(id: MemoryId) -> String {
    format!("not-useful/{id}")
}

impl Transaction<'_> {
    /// What a memory said at a revision, and the reason for which that was given.
    pub(crate) fn as_given(
        &self,
        memory: &Memory,
        (record, why): &StoredWhy,
    ) -> Result<Option<(Record, Why)>> {
        let id = memory.heads.id();
        let read = |revision: &Revision| {
            let given = Record::of_earlier(id, revision, self.projects());
            Why::restored(why, &given).map(|why| (given, why))
        };
        Ok(match memory.heads.iter().find(|head| head.id == *record) {
            Some(head) => read(head),
            None => {
                let document = self.memory_document(id)?;
                document.revisions().into_iter().find(|it| it.id == *record).and_then(read)
            }
        })
    }

    /// The matches for which the owner has said "Not useful here" of this fact.
    pub(crate) fn dismissals(&self, id: MemoryId) -> Result<Vec<Reason>> {
        Ok(self.dismissed(id)?.into_iter().map(|it| it.reason).collect())
    }

    /// The same, as the owner reads them.
    pub(crate) fn shown_dismissals(&self, id: MemoryId) -> Result<Vec<Reason>> {
        Ok(self.dismissed(id)?.into_iter().map(|it| it.shown).collect())
    }

    fn dismissed(&self, id: MemoryId) -> Result<Vec<Dismissal>> {
        let Some(all) = self.local().get::<Vec<StoredWhy>>(&dismissals_key(id))? else {
            return Ok(Vec::new());
        };
        let (memory, mut dismissed) = (self.memory(id)?, Vec::new());
        for stored in all {
            if let Some((record, why)) = self.as_given(&memory, &stored)?
                && let Why::Prompt { reason: shown } = why.clone().spelt_as_in(&record)
                && let Why::Prompt { reason } = why
            {
                dismissed.push(Dismissal { stored, reason, shown });
            }
        }
        Ok(dismissed)
    }

    /// Dismisses the reason that the owner was shown, or with nothing to store takes that back.
    pub(crate) fn set_dismissed(
        &mut self,
        id: MemoryId,
        shown: &Reason,
        stored: Option<StoredWhy>,
    ) -> Result<()> {
        let others = self.dismissed(id)?.into_iter().filter(|other| other.shown != *shown);
        let all = Vec::from_iter(others.map(|other| other.stored).chain(stored));
        self.mark_changed();
        match &all[all.len().saturating_sub(MAX_DISMISSALS)..] {
            [] => self.clear_dismissals(id),
            kept => Ok(self.local().set(&dismissals_key(id), &kept)?),
        }
    }

    pub(crate) fn clear_dismissals(&self, id: MemoryId) -> Result<()> {
        Ok(self.local().clear(&dismissals_key(id))?)
    }
}
