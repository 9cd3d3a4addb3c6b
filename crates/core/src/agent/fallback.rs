//! Makes up for what some clients' hooks lack: an event for compaction, and a way to ask the person.

use serde::{Deserialize, Serialize};

use super::agreement::{agrees, stems};
use super::{Agent, HookAnswer, HookCall, Moment};
use crate::Result;

const SUMMARIES: &str = "hook-summaries";
const REFUSALS: &str = "hook-questions";
/// Of each. They matter only while their conversation goes on.
const KEPT: usize = 64;

/// A call that was refused so that the agent would ask the person. It holds only short hashes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Refused {
    conversation: String,
    /// With the call, so that a yes to one command lets no other through.
    question: String,
    /// Of the call's words, which an answer may repeat.
    stems: Vec<String>,
    is_agreed: bool,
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
            if call.moment == Moment::Prompt
                && let Some((_, answer)) = call.words()
            {
                self.note_answer(call, &answer).ok();
            }
            return outcome;
        }
        let mut answer = HookAnswer::default();
        let outcome = self.answer_hook(call, |given| answer = given);
        answer.ask = answer.ask.filter(|it| !self.was_agreed(call, it).unwrap_or(false));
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

    /// Whether the person said yes when this call was refused. That holds for one call, in the turn
    /// that follows, and the client's own checks still apply.
    fn was_agreed(&mut self, call: &HookCall, question: &str) -> Result<bool> {
        if call.conversation.is_none() {
            return Ok(false);
        }
        let names = call.tool.paths.iter().filter_map(|path| path.file_name()?.to_str());
        let named = Vec::from_iter(call.tool.command.as_deref().into_iter().chain(names)).join(" ");
        let refused = Refused {
            conversation: self.short_hash(call, ""),
            question: self.short_hash(call, &format!("{question} {:?}", call.tool)),
            stems: stems(&named).iter().map(|stem| self.short_hash(call, stem)).collect(),
            is_agreed: false,
        };
        self.change_list(REFUSALS, |all: &mut Vec<Refused>| {
            let is_agreed = all.iter().any(|it| it.question == refused.question && it.is_agreed);
            all.retain(|it| it.question != refused.question);
            all.extend((!is_agreed).then(|| refused.clone()));
            is_agreed
        })
    }

    /// Any answer but a yes ends the question, so that a later yes to something else allows nothing.
    fn note_answer(&mut self, call: &HookCall, answer: &str) -> Result<()> {
        let here = self.short_hash(call, "");
        let all: Option<Vec<Refused>> = self.vault.read(|tx| Ok(tx.local().get(REFUSALS)?))?;
        let asked = Vec::from_iter(all.into_iter().flatten().filter(|it| it.conversation == here));
        if asked.is_empty() {
            return Ok(());
        }
        let is_agreed = |it: &Refused| {
            !it.is_agreed && agrees(answer, |stem| it.stems.contains(&self.short_hash(call, stem)))
        };
        let agreed = Vec::from_iter(asked.into_iter().filter(is_agreed));
        self.change_list(REFUSALS, |all: &mut Vec<Refused>| {
            all.retain(|it| it.conversation != here || agreed.contains(it));
            all.iter_mut().for_each(|it| it.is_agreed |= it.conversation == here);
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
