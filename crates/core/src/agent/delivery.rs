//! The one place where the facts that hooks give are worded, and noted for their conversation.

use std::collections::BTreeSet;

use vouchsafe_crdt::{Level, MemoryId, Wording};
use vouchsafe_search::{Pack, count_tokens};
use vouchsafe_store::{CallKind, Listener, LoggedDelivery, LoggedFact, Occasion};

use super::loaded::Loaded;
use super::permissions::{Call, Permissions};
use super::prompt::Prompt;
use super::why::Why;
use super::{Agent, HookAnswer, HookCall, Moment, handover};
use crate::Result;
use crate::memory::Record;
use crate::memory::short_id::{SHORT_ID_DIGITS, short_id};
use crate::related::without_label;
use crate::tx::{Transaction, random};

const BEFORE_ID: &str = " (id ";
const BEFORE_QUESTION: &str = "Vouchsafe, Ask me first: ";

/// A fact as a hook gives it, with the id by which the agent can correct it.
pub(super) fn line(record: &Record) -> String {
    format!("{}{BEFORE_ID}{})", record.labelled(), short_id(record.memory_id))
}

/// The fact in a [`line`] that an agent has repeated.
pub(super) fn without_id(line: &str) -> &str {
    let is_id = |id: &str| id.len() == SHORT_ID_DIGITS + ")".len();
    let fact = line.rsplit_once(BEFORE_ID).filter(|(_, id)| is_id(id));
    without_label(fact.map_or(line, |(fact, _)| fact))
}

/// A fact that a hook has chosen.
#[derive(Clone)]
pub(crate) struct Chosen {
    pub record: Record,
    pub why: Why,
    /// Whether the model gets it.
    pub is_told: bool,
    /// Whether the client is to show it to the person, and ask them.
    pub asks: bool,
}

impl Chosen {
    pub fn told(record: Record, why: Why) -> Self {
        Self { record, why, is_told: true, asks: false }
    }
}

/// What one moment gives.
pub(crate) struct Delivery {
    pub occasion: Occasion,
    pub facts: Vec<Chosen>,
    /// For the model.
    pub text: String,
    /// For the person.
    pub notice: Option<String>,
}

impl Delivery {
    /// In the middle of a conversation, where every character is paid for again and again.
    pub fn brief(occasion: Occasion, facts: Vec<Chosen>) -> Self {
        let mut pack = Pack::brief();
        for Chosen { record, why, .. } in facts.iter().filter(|fact| fact.is_told) {
            let heading = match why {
                Why::Path { pattern } | Why::Command { pattern } => {
                    Some(format!("For `{pattern}`"))
                }
                Why::HandOver => {
                    pack.add(&handover::line(record), Some(handover::HEADING));
                    continue;
                }
                Why::Standing | Why::Newer | Why::Prompt { .. } => None,
            };
            record.add_to(&mut pack, &line(record), heading.as_deref());
        }
        Self { occasion, facts, text: pack.into_text(), notice: None }
    }

    /// With these entries of the journal after its facts.
    pub fn handing_over(mut self, entries: Vec<Record>) -> Self {
        self.facts.extend(entries.into_iter().map(|entry| Chosen::told(entry, Why::HandOver)));
        Self { notice: self.notice, ..Self::brief(self.occasion, self.facts) }
    }

    pub fn tokens(&self) -> u32 {
        count_tokens(&self.text) as u32
    }

    fn questions(&self) -> impl Iterator<Item = String> {
        let asking = self.facts.iter().filter(|fact| fact.asks);
        asking.map(|fact| format!("{BEFORE_QUESTION}{}", line(&fact.record)))
    }

    fn logged_facts(&self) -> Vec<LoggedFact> {
        let logged = |Chosen { record, why, is_told, asks }: &Chosen| LoggedFact {
            memory: record.memory_id,
            record: record.record_id,
            wording: is_told.then(|| wording_mark(record)),
            why: why.stored(record),
            has_asked: *asks,
        };
        self.facts.iter().map(logged).collect()
    }
}

/// What a conversation has before its model already.
pub(super) struct Known<'a> {
    given: BTreeSet<(MemoryId, u16)>,
    pub loaded: Loaded<'a>,
}

impl<'a> Known<'a> {
    pub fn at_start(loaded: &'a [super::RuleFile]) -> Self {
        Self { given: BTreeSet::new(), loaded: Loaded::of(loaded) }
    }

    pub fn has(&self, tx: &Transaction, record: &Record) -> bool {
        self.was_given(record) || self.loaded.has(tx, record)
    }

    /// A fact whose words were edited since is new again.
    pub fn was_given(&self, record: &Record) -> bool {
        self.given.contains(&(record.memory_id, wording_mark(record)))
    }

    fn add(&mut self, delivery: &Delivery) {
        let told = delivery.facts.iter().filter(|fact| fact.is_told);
        self.given.extend(told.map(|it| (it.record.memory_id, wording_mark(&it.record))));
    }
}

/// Enough to tell that words have changed, and too little to confirm a guess at them.
fn wording_mark(record: &Record) -> u16 {
    let Wording([first, second, ..]) = Wording::of(&record.fact);
    u16::from_le_bytes([first, second])
}

impl Permissions<'_> {
    pub(super) fn for_prompt(
        &self,
        tx: &Transaction,
        prompt: &Prompt,
        is_known: impl Fn(&Record) -> bool,
    ) -> Result<Delivery> {
        let recalled = self.recall(tx, prompt, &is_known)?.into_iter();
        let facts = recalled.map(|it| Chosen::told(it.record, Why::Prompt { reason: it.reason }));
        Ok(Delivery::brief(Occasion::Prompt, self.newer_first(tx, facts.collect(), is_known)?))
    }
}

impl Agent<'_> {
    /// Gives what `choose` picks, after the starting pack if that is due, and notes all of it. If
    /// the log cannot be had quickly, a fact may come twice; it never fails to come.
    pub(super) fn deliver(
        &mut self,
        call: &HookCall,
        choose: impl Fn(&Transaction, &Permissions, &Known) -> Result<Option<Delivery>>,
    ) -> Result<HookAnswer> {
        let (listener, now) = (self.listener(call)?, self.vault.now());
        let mut log = self.vault.hook_log();
        if call.moment == Moment::Action {
            // Clients run tools side by side, and each would bring the same rule.
            log.attempt(|log| log.lock());
        }
        let is_fresh = matches!(call.moment, Moment::Start | Moment::Compaction);
        let held = (!is_fresh).then(|| log.attempt(|log| log.held(listener, now)));
        let held = held.flatten().unwrap_or_default();
        let start = match call.moment {
            Moment::Start => Some(Occasion::Start),
            Moment::Compaction => Some(Occasion::Compaction),
            _ if held.lacks_start && call.takes_context => Some(Occasion::Compaction),
            Moment::Resume => Some(Occasion::Resume),
            Moment::Prompt | Moment::Delegation | Moment::Action | Moment::Reply => None,
        };
        let most_used = start.and_then(|_| log.attempt(|log| log.most_used(now)));
        let most_used = most_used.unwrap_or_default();

        let caller = Call::of(self.connection);
        let outcome = self.vault.read(|tx| {
            let permissions = caller.permissions(tx, Level::ReadOnly)?;
            let given = held.facts.iter().copied().collect();
            let (mut known, mut all) = (Known { given, loaded: Loaded::of(&call.loaded) }, vec![]);
            if let Some(occasion) = start {
                let delivery = match call.takes_context {
                    true => permissions.for_start(tx, occasion, call, &known, &most_used)?,
                    false => Delivery::brief(occasion, Vec::new()),
                };
                known.add(&delivery);
                all.push(delivery);
            }
            all.extend(choose(tx, &permissions, &known)?.filter(|it| !it.facts.is_empty()));
            let logged = |delivery: &Delivery| LoggedDelivery {
                listener,
                at: now,
                agent: permissions.agent.clone(),
                project: permissions.projects.first().cloned(),
                occasion: delivery.occasion,
                tokens: delivery.tokens(),
                is_put_off: is_fresh && !call.takes_context,
                facts: delivery.logged_facts(),
            };
            Ok((Vec::from_iter(all.iter().map(logged)), all))
        });

        let logged = outcome.as_ref().map_or(&[][..], |(logged, _)| logged);
        if outcome.is_err() || !logged.is_empty() {
            let given = logged.iter().flat_map(|it| &it.facts).map(|fact| fact.memory).collect();
            let call = self.logged_call(CallKind::AskedContext, outcome.as_ref().map(|_| given));
            log.attempt(|log| log.deliver(logged, &call));
            log.close();
        }
        Ok(answer_of(&outcome?.1))
    }

    /// A call that names no conversation is one of its own.
    fn listener(&self, call: &HookCall) -> Result<Listener> {
        let hash = |id: &String| {
            let hash = blake3::hash(format!("{} {id}", self.connection.agent).as_bytes());
            i64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]))
        };
        let conversation = match &call.conversation {
            Some(id) => hash(id),
            None => i64::from_le_bytes(random()?),
        };
        Ok(Listener { conversation, subagent: call.subagent.as_ref().map(hash) })
    }
}

fn answer_of(deliveries: &[Delivery]) -> HookAnswer {
    let joined = |parts: Vec<String>| Some(parts.join("\n")).filter(|text| !text.is_empty());
    let texts = deliveries.iter().map(|it| it.text.clone()).filter(|text| !text.is_empty());
    HookAnswer {
        context: joined(texts.collect()),
        notice: deliveries.iter().find_map(|it| it.notice.clone()),
        ask: joined(deliveries.iter().flat_map(Delivery::questions).collect()),
    }
}
