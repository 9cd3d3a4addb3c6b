//! Makes up for what some clients' hooks lack: an event for compaction, and a way to ask the person.

use serde::{Deserialize, Serialize};

use super::{Agent, HookAnswer, HookCall, Moment};
use crate::Result;

const SUMMARIES: &str = "hook-summaries";
const REFUSALS: &str = "hook-refusals";
/// Of each. They matter only while their conversation goes on.
const KEPT: usize = 64;

/// A call that was refused so that the agent would ask the person. It holds only short hashes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Refused {
    conversation: String,
    question: String,
    /// Whether the person has said anything since.
    is_answered: bool,
}

impl Agent<'_> {
    /// [`Agent::answer_hook`], for any client.
    pub fn serve_hook(&mut self, call: &HookCall, give: impl FnOnce(HookAnswer)) -> Result<()> {
        if let Some(summary) = &call.summary {
            // A busy vault only puts this off until the next call.
            self.note_summary(call, summary).ok();
        }
        if !call.asks_by_refusing {
            let outcome = self.answer_hook(call, give);
            if call.moment == Moment::Prompt && call.words().is_some() {
                self.note_answer(call).ok();
            }
            return outcome;
        }
        let mut answer = HookAnswer::default();
        let outcome = self.answer_hook(call, |given| answer = given);
        answer.ask = answer.ask.filter(|it| !self.was_answered(call, it).unwrap_or(false));
        give(answer);
        outcome
    }

    /// A summary that was not there before counts as a compaction.
    fn note_summary(&mut self, call: &HookCall, summary: &str) -> Result<()> {
        let summary = self.short_hash(call, summary);
        let seen: Option<Vec<String>> = self.vault.read(|tx| Ok(tx.local().get(SUMMARIES)?))?;
        let is_seen = seen.is_some_and(|seen| seen.contains(&summary));
        let is_new = !is_seen
            && self.change_list(SUMMARIES, |seen: &mut Vec<String>| {
                let is_new = !seen.contains(&summary);
                seen.extend(is_new.then(|| summary.clone()));
                is_new
            })?;
        if !is_new || matches!(call.moment, Moment::Start | Moment::Compaction) {
            return Ok(());
        }
        let conversation = call.conversation.clone();
        let compaction = HookCall { moment: Moment::Compaction, conversation, ..<_>::default() };
        self.answer_hook(&compaction, drop)
    }

    /// Whether the person has spoken since this question was refused. That holds for one call, in
    /// the turn that follows: the agent has their answer, and the client's own checks still apply.
    fn was_answered(&mut self, call: &HookCall, question: &str) -> Result<bool> {
        if call.conversation.is_none() {
            return Ok(false);
        }
        let (conversation, question) = (self.short_hash(call, ""), self.short_hash(call, question));
        self.change_list(REFUSALS, |all: &mut Vec<Refused>| {
            let is_answered = all.iter().any(|it| it.question == question && it.is_answered);
            all.retain(|it| it.question != question);
            if !is_answered {
                let (conversation, question) = (conversation.clone(), question.clone());
                all.push(Refused { conversation, question, is_answered });
            }
            is_answered
        })
    }

    fn note_answer(&mut self, call: &HookCall) -> Result<()> {
        let here = self.short_hash(call, "");
        let all: Option<Vec<Refused>> = self.vault.read(|tx| Ok(tx.local().get(REFUSALS)?))?;
        if !all.iter().flatten().any(|it| it.conversation == here) {
            return Ok(());
        }
        self.change_list(REFUSALS, |all: &mut Vec<Refused>| {
            all.retain(|it| !(it.conversation == here && it.is_answered));
            all.iter_mut().for_each(|it| it.is_answered |= it.conversation == here);
        })
    }

    fn change_list<T: Serialize + for<'de> Deserialize<'de>, R>(
        &mut self,
        key: &str,
        change: impl Fn(&mut Vec<T>) -> R,
    ) -> Result<R> {
        self.vault.note(|tx| {
            let mut all: Vec<T> = tx.local().get(key)?.unwrap_or_default();
            let outcome = change(&mut all);
            tx.local().set(key, &&all[all.len().saturating_sub(KEPT)..])?;
            Ok(outcome)
        })
    }

    /// The conversation's id, which is stored nowhere, keeps anyone from testing a guess at `text`.
    fn short_hash(&self, call: &HookCall, text: &str) -> String {
        let conversation = call.conversation.as_deref().unwrap_or_default();
        let whole = format!("{} {conversation} {text}", self.connection.agent);
        blake3::hash(whole.as_bytes()).to_hex()[..16].to_owned()
    }
}
