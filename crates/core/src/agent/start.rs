//! The starting pack: what a conversation should know before its first prompt, and does not.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::Path;

use vouchsafe_crdt::{MemoryId, MemoryType, fold};
use vouchsafe_search::Pack;
use vouchsafe_store::{FilterRow, IndexedState, Occasion};

use super::action::Takes;
use super::delivery::{Chosen, Delivery, Known, line};
use super::permissions::Permissions;
use super::why::Why;
use super::{HookCall, ToolCall};
use crate::action::Action;
use crate::memory::{Record, State};
use crate::tx::Transaction;
use crate::{Result, one_line};

const MAX_CHARACTERS: usize = 6000;
/// Of those. The rest of a folder's rules come with its files.
const FOR_THE_FOLDER: usize = 3000;
const FOR_THE_MAP: usize = 360;
/// How many facts that do not fit are read, for the map.
const MISFITS: usize = 200;
/// How many facts that may have gone stale are checked, for the notice. Each may read a file.
const DOUBTFUL: u32 = 500;
const MAP_HEADING: &str = "More is remembered. Use memory_search for";
const TOPIC_CHARACTERS: usize = 40;
/// Only a pattern for all of a folder's files matches this name.
const ANY_FILE: &str = "\u{1}\u{1}";

/// Facts in the order of their choosing, as many as there is room for.
struct Choice {
    sizes: Pack,
    facts: Vec<Chosen>,
    misfits: Vec<Record>,
    /// Two scopes may hold the same words.
    wordings: BTreeSet<String>,
}

impl Choice {
    fn offer(&mut self, fact: Chosen) -> ControlFlow<()> {
        if self.wordings.insert(fold(&fact.record.fact)) {
            match add(&mut self.sizes, &fact) {
                true => self.facts.push(fact),
                false => self.misfits.push(fact.record),
            }
        }
        if self.misfits.len() < MISFITS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn add(pack: &mut Pack, Chosen { record, why, .. }: &Chosen) -> bool {
    let heading = match why {
        Why::Path { pattern } => Some(format!("For `{pattern}`")),
        _ => record.topic.clone(),
    };
    record.add_to(pack, &line(record), heading.as_deref())
}

impl Permissions<'_> {
    /// What the client has loaded makes room for more. What the conversation was given before keeps
    /// its place, or each resuming would bring another pack.
    pub(super) fn for_start(
        &self,
        tx: &Transaction,
        occasion: Occasion,
        call: &HookCall,
        known: &Known,
        most_used: &[MemoryId],
    ) -> Result<Delivery> {
        let sizes = Pack::within_characters(MAX_CHARACTERS - FOR_THE_MAP);
        let mut choice = Choice { sizes, facts: vec![], misfits: vec![], wordings: [].into() };
        let of_folder = call.folder.as_deref().map(|it| self.rules_of_folder(tx, it, known));
        for rule in of_folder.transpose()?.into_iter().flatten() {
            if choice.sizes.room() <= MAX_CHARACTERS - FOR_THE_FOLDER
                || choice.offer(rule).is_break()
            {
                break;
            }
        }
        let is_lacking = |record: &Record| {
            record.applies_to.is_empty()
                && !known.loaded.has(tx, record)
                && self.reads_record(tx, record)
        };
        let offer = |record| choice.offer(Chosen::told(self.shown(record), Why::Standing));
        tx.visit_starting(|scope| self.may_read_in(scope), most_used, is_lacking, offer)?;

        let Choice { mut facts, misfits, .. } = choice;
        let chosen = facts.len();
        facts.retain(|fact| !known.was_given(&fact.record));
        let mut pack = Pack::within_characters(MAX_CHARACTERS);
        facts.retain(|fact| add(&mut pack, fact));
        if chosen > 0
            && facts.len() == chosen
            && let Some(map) = map_of(&misfits, self.knows_of_the_person(tx)?)
        {
            pack.add(&map, Some(MAP_HEADING));
        }
        let is_watching = call.subagent.is_none() && occasion != Occasion::Compaction;
        let notice = if is_watching { self.review_notice(tx)? } else { None };
        Ok(Delivery { occasion, facts, text: pack.into_text(), notice })
    }

    /// The facts that apply to every file in `folder`, the most exact first.
    fn rules_of_folder(
        &self,
        tx: &Transaction,
        folder: &Path,
        known: &Known,
    ) -> Result<Vec<Chosen>> {
        let reading = ToolCall { paths: vec![ANY_FILE.into()], ..ToolCall::default() };
        let matches = self.matches(tx, &Action::in_folder(&reading, folder))?;
        let takes = Takes { context: true, question: false };
        Ok(self.for_action(tx, &matches, takes, |record| known.loaded.has(tx, record))?.facts)
    }

    fn knows_of_the_person(&self, tx: &Transaction) -> Result<bool> {
        for tally in tx.index().tallies()? {
            if tally.state == IndexedState::Verified
                && self.covers(&tally.scope)
                && !tx.index().verified_rows(&tally.scope, MemoryType::UserFact, 1)?.is_empty()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// It counts only what this agent may know of, since an agent can run its own hook.
    fn review_notice(&self, tx: &Transaction) -> Result<Option<String>> {
        let is_waiting = |state| {
            matches!(state, IndexedState::Candidate | IndexedState::Stale | IndexedState::Conflict)
        };
        let tallies = tx.index().tallies()?;
        let waiting = tallies.iter().filter(|it| is_waiting(it.state) && self.covers(&it.scope));
        let doubtful = tx.index().some_doubtful(tx.now, DOUBTFUL)?;
        let has_lapsed =
            |row: &&FilterRow| self.covers(&row.scope) && tx.state_of(row) == Some(State::Stale);
        let lapsed = doubtful.iter().filter(has_lapsed).count() as u32;
        let at_least = if doubtful.len() == DOUBTFUL as usize { "at least " } else { "" };
        Ok(match waiting.map(|tally| tally.total).sum::<u32>() + lapsed {
            0 => None,
            1 => Some(format!("Vouchsafe: {at_least}1 memory waits for your review.")),
            many => Some(format!("Vouchsafe: {at_least}{many} memories wait for your review.")),
        })
    }
}

/// What the facts that were left out are about, commonest first.
fn map_of(left_out: &[Record], has_personal: bool) -> Option<String> {
    // For each, as it is first written: how many facts have it, and the first of them.
    let mut topics = BTreeMap::<String, (String, usize, usize)>::new();
    for (at, record) in left_out.iter().enumerate() {
        let labels = Vec::from_iter(record.topic.iter().chain(&record.tags).map(String::as_str));
        let labels = if labels.is_empty() { names_in(&record.fact) } else { labels };
        for label in BTreeSet::from_iter(labels) {
            let shown = || (one_line(label, TOPIC_CHARACTERS), 0, at);
            topics.entry(fold(label)).or_insert_with(shown).1 += 1;
        }
    }
    let mut topics = Vec::from_iter(topics.into_values());
    topics.sort_by_key(|(_, times, first)| (std::cmp::Reverse(*times), *first));
    let rest =
        [(!left_out.is_empty(), "other rules and lessons"), (has_personal, "facts about the user")];
    let rest = Vec::from_iter(rest.into_iter().filter(|(is, _)| *is).map(|(_, words)| words));
    let (rest, mut map) = (rest.join(", "), String::new());
    let size = |text: &str| text.encode_utf16().count();
    for (topic, ..) in topics {
        if size(&format!("{MAP_HEADING}:\n- {map}{topic}, {rest}\n")) <= FOR_THE_MAP {
            map = format!("{map}{topic}, ");
        }
    }
    Some(map + &rest).filter(|map| !map.is_empty())
}

/// For a fact without a topic: the words that are capitalised within a sentence.
fn names_in(fact: &str) -> Vec<&str> {
    let words = Vec::from_iter(fact.split_whitespace());
    let within = words.windows(2).filter(|pair| !pair[0].ends_with(['.', '!', '?', ':']));
    let bare = within.map(|pair| pair[1].trim_matches(|c: char| !c.is_alphanumeric()));
    let is_name = |word: &&str| {
        word.starts_with(char::is_uppercase)
            && word.chars().count() > 2
            && word.chars().all(char::is_alphanumeric)
    };
    bare.map(|word| word.trim_end_matches("'s")).filter(is_name).collect()
}
