//! The owner's side of the journal.

use std::ops::ControlFlow;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    Actor, JournalEntry, JournalKind, MemoryId, Millis, Outcome, ProjectId, Scope, ScopeKind,
    Speaker,
};
use vouchsafe_search::Query;
use vouchsafe_store::{FilterRow, IndexedState, Memory};

use super::Owner;
use super::listing::{Page, PageFiller};
use crate::Result;
use crate::memory::{Draft, Record};
use crate::recall::Lookup;
use crate::refusal::UpkeepRefusal;
use crate::tx::Transaction;

const MAX_DAYS: u32 = 3653;
const MOST_LISTED: usize = 200;

/// Which entries to list. What is left out does not narrow it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct JournalListing {
    /// With one, the best matches come first, and else the newest. Its last word may be cut short.
    pub query: Option<String>,
    /// An id, a name, a remote or a folder.
    pub project_id: Option<String>,
    /// Episodes alone, or summaries alone.
    pub kind: Option<JournalKind>,
    /// From this time on.
    #[ts(as = "Option<String>")]
    pub from: Option<Timestamp>,
    /// Before this time.
    #[ts(as = "Option<String>")]
    pub to: Option<Timestamp>,
    /// How many to skip.
    pub offset: Option<u32>,
    /// The most to give.
    pub limit: Option<u32>,
}

/// Something that the owner notes down.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Episode {
    /// What happened. Secrets in it are redacted.
    pub text: String,
    /// A day, a local time, or a time with its offset, in ISO 8601. Without one, now.
    pub date: Option<String>,
    /// How it went.
    pub outcome: Option<Outcome>,
    /// An id, a name, a remote or a folder.
    pub project_id: Option<String>,
    /// As for a fact.
    pub scope: Option<ScopeKind>,
}

/// The episodes that keeping them for a shorter time would erase.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct RetentionPreview {
    /// How many.
    pub count: u32,
    /// The newest of them.
    pub episodes: Vec<Record>,
}

impl Owner<'_> {
    /// Episodes and summaries.
    pub fn journal(&mut self, listing: &JournalListing) -> Result<Page<Record>> {
        let project = listing.project_id.as_deref().map(|text| self.vault.project_named(text));
        let project = project.transpose()?;
        let query = listing.query.as_deref().unwrap_or_default();
        let lookup = Lookup::new(query, Query::unfinished, false)?;
        self.vault.read(|tx| page(tx, listing, &lookup, project.as_ref()))
    }

    /// Notes an episode down in the owner's words.
    pub fn add_episode(&mut self, episode: &Episode) -> Result<Record> {
        let draft = Draft { project_id: episode.project_id.clone(), ..Draft::of(&episode.text) };
        let draft = Draft { scope: episode.scope, ..draft }.for_journal();
        let content = draft.content(self.scope_of_new(&draft)?)?;
        let now = self.vault.now();
        let at = episode.date.as_deref().map_or(Ok(now), |date| moment(date.trim(), now))?;
        let (kind, speaker) = (JournalKind::Episode, Some(Speaker::Owner));
        let entry = JournalEntry { kind, at, outcome: episode.outcome, speaker };
        self.vault.write(|tx| {
            let id = tx.append(content.clone(), entry, Actor::Owner)?;
            tx.record_of(id)
        })
    }

    /// Puts a new episode in the place of this one, whose words are forgotten.
    pub fn edit_episode(&mut self, id: MemoryId, text: &str) -> Result<Record> {
        let record = self.vault.write(|tx| {
            let id = tx.edit_episode(&tx.memory(id)?, text)?;
            tx.record_of(id)
        })?;
        self.scrub_forgotten().map(|()| record)
    }

    /// Makes a Current fact of the owner's words that cites an entry, in that entry's project
    /// unless the draft names a scope.
    pub fn promote_episode(&mut self, id: MemoryId, draft: &Draft) -> Result<Record> {
        let episode = self.vault.read(|tx| tx.memory(id))?;
        let mut draft = Draft {
            basis: Some(Transaction::basis_of(std::slice::from_ref(&episode))),
            ..draft.clone()
        };
        if draft.scope.is_none() && draft.project_id.is_none() {
            let project = episode.heads.principal().content.scope.project();
            draft.project_id = project.map(ProjectId::to_string);
        }
        self.add(&draft)
    }

    /// For how many days episodes are kept. Nothing is for ever.
    pub fn journal_retention(&mut self) -> Result<Option<u32>> {
        self.vault.read(|tx| Ok(tx.settings.journal_days))
    }

    /// What keeping episodes for `days` would erase. Nothing, unless that is shorter than now.
    pub fn retention_preview(&mut self, days: Option<u32>) -> Result<RetentionPreview> {
        check_retention(days)?;
        self.vault.read(|tx| lost_by_keeping(tx, days, tx.settings.journal_days))
    }

    /// Sets it for every paired laptop. Episodes that are older go at the next consolidation. Given
    /// how many a preview has `shown`, it refuses if they are more by now.
    pub fn set_journal_retention(&mut self, days: Option<u32>, shown: Option<u32>) -> Result<()> {
        check_retention(days)?;
        // Apart from the write, as it may read the whole journal.
        if let Some(shown) = shown
            && self.retention_preview(days)?.count > shown
        {
            return Err(UpkeepRefusal::MoreThanShown.into());
        }
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_journal_days(days)))
    }
}

fn check_retention(days: Option<u32>) -> Result<()> {
    match days.is_none_or(|days| (1..=MAX_DAYS).contains(&days)) {
        true => Ok(()),
        false => Err(UpkeepRefusal::RetentionOutOfRange.into()),
    }
}

pub(super) fn lost_by_keeping(
    tx: &Transaction,
    days: Option<u32>,
    instead_of: Option<u32>,
) -> Result<RetentionPreview> {
    let mut lost = RetentionPreview::default();
    if days.unwrap_or(u32::MAX) < instead_of.unwrap_or(u32::MAX) {
        tx.visit_expired((days, tx.now), |episode| {
            lost.count += 1;
            if lost.episodes.len() < MOST_LISTED {
                lost.episodes.push(tx.record(episode));
            }
        })?;
    }
    Ok(lost)
}

/// A day alone takes the present time of day, so that its entries keep their order.
fn moment(text: &str, now: Millis) -> Result<Millis> {
    let local = || {
        let zone = TimeZone::system();
        let mut local: DateTime = text.parse().ok()?;
        if !text.contains([':', 'T', 't']) {
            let time = zone.to_datetime(Timestamp::from_millisecond(now).ok()?).time();
            local = Date::from(local).to_datetime(time);
        }
        zone.to_timestamp(local).ok()
    };
    let at = text.parse().ok().or_else(local).ok_or(UpkeepRefusal::NotADate)?;
    Ok(at.as_millisecond())
}

fn page(
    tx: &Transaction,
    listing: &JournalListing,
    lookup: &Lookup,
    project: Option<&ProjectId>,
) -> Result<Page<Record>> {
    let time = |bound: Option<Timestamp>, open| bound.map_or(open, Timestamp::as_millisecond);
    let times = time(listing.from, Millis::MIN)..time(listing.to, Millis::MAX);
    let aliases = project.map(|id| tx.projects().aliases(id));
    let takes = |scope: &Scope| {
        aliases.as_ref().is_none_or(|ids| scope.project().is_some_and(|id| ids.contains(id)))
    };
    let mut filler = PageFiller::new(listing.offset, listing.limit);
    let mut visit = |memory: Memory, relevance_score| -> Result<ControlFlow<()>> {
        let record = Record { relevance_score, ..tx.record(&memory) };
        let is_listed = listing.kind.is_none_or(|kind| record.journal_kind == Some(kind))
            && lookup.matches(&record);
        Ok(if is_listed { filler.offer(record) } else { ControlFlow::Continue(()) })
    };
    if lookup.lists_the_newest() {
        let visit_row = |row: i64, scope: Scope| -> Result<ControlFlow<()>> {
            match takes(&scope) {
                true => visit(tx.index().memory_at(row)?, None),
                false => Ok(ControlFlow::Continue(())),
            }
        };
        match listing.kind {
            Some(JournalKind::Summary) => tx.index().visit_summaries(times, visit_row)?,
            _ => tx.index().visit_journal(times, visit_row)?,
        }
    } else {
        let wanted = |row: &FilterRow| {
            row.state == IndexedState::Journal
                && times.contains(&row.created_at)
                && takes(&row.scope)
        };
        for hit in tx.hits(lookup, wanted)? {
            let hit = hit?;
            if visit(hit.memory(tx)?, hit.relevance)?.is_break() {
                break;
            }
        }
    }
    Ok(filler.page)
}
