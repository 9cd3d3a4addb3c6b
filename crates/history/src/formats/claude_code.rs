//! Claude Code: a line for each record, in `projects/FOLDER/SESSION.jsonl`.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{DAY, Millis};
use vouchsafe_core::owner::history::Workplace;

use super::within;
use crate::file::Log;
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};

/// Records that hold nothing that was said.
const BOOKKEEPING: &str = "system progress summary file-history-snapshot file-history-delta \
    last-prompt permission-mode mode ai-title custom-title agent-name agent-color agent-setting \
    pr-link bridge-session tag worktree-state cost-state atis-latch api-request api-request-route \
    api-request-shape api-request-blob tools-used declined-call";
/// How the result of a tool call begins when the user rejected it.
const REJECTIONS: [&str; 2] =
    ["The user doesn't want to", "Permission for this tool use was denied"];
/// What the user typed then stands after one of these. Newer versions also give it a field.
const BEFORE_REASON: [&str; 2] = ["the user said:", "the following reason for the rejection:"];
const AFTER_REASON: &str = "\n\nNote: The user's next message";
/// More than a person types ahead.
const MOST_QUEUED: usize = 64;

#[derive(Default, Serialize, Deserialize)]
pub struct Transcript {
    /// The folder that the client was started in, and the one that it was last in.
    start: String,
    folder: String,
    /// After a slash command, old versions write its prompt as if the user had typed it.
    awaits_expansion: bool,
    /// What was typed during a turn. Some of it is never written in any other record.
    #[serde(skip)]
    queue: VecDeque<Said>,
    /// How many of those have left the queue, and when the last did.
    #[serde(skip)]
    sent: usize,
    #[serde(skip)]
    sent_at: Option<Millis>,
    /// The latest prompt, which may be written before its place in the queue is.
    #[serde(skip)]
    last_prompt: String,
}

impl Log for Transcript {
    fn take(&mut self, record: &Fields, talk: &mut Talk) -> bool {
        if record.get("isSidechain").is_true() {
            return true;
        }
        match record.get("type").word() {
            "user" => self.user(record, talk),
            "assistant" => self.assistant(record, talk),
            "attachment" => self.attachment(record, talk),
            "queue-operation" => self.queue_operation(record, talk),
            kind if BOOKKEEPING.split(' ').any(|known| known == kind) => {}
            _ => talk.skip(),
        }
        true
    }

    fn is_at_rest(&self) -> bool {
        self.queue.is_empty()
    }

    fn end(&mut self, talk: &mut Talk) {
        if self.queue.back().is_some_and(|last| talk.has_rested(last.at)) {
            self.queue.drain(..).for_each(|said| talk.prompt(said));
        }
    }
}

impl Transcript {
    fn locate(&mut self, record: &Fields, talk: &mut Talk) {
        let session = record.get("sessionId").word();
        if !session.is_empty() && session != talk.thread.id {
            talk.thread.id = session.into();
        }
        let Some(folder) = record.get("cwd").string().filter(|it| *it != self.folder) else {
            return;
        };
        self.folder = folder.into_owned();
        if self.start.is_empty() {
            self.start = self.folder.clone();
        }
        talk.thread.workplace = Workplace::folder(within(&self.start, &self.folder));
    }

    fn user(&mut self, record: &Fields, talk: &mut Talk) {
        self.locate(record, talk);
        let message = record.get("message");
        if message.mentions("\"tool_result\"") {
            return tool_result(record, talk);
        }
        let text = message.get("content").prose();
        let is_expansion = std::mem::take(&mut self.awaits_expansion);
        self.awaits_expansion = text.starts_with("<command-message>");
        self.deliver(&text);
        if !is_expansion && is_by_a_person(record) && !record.get("planContent").is_some() {
            talk.prompt(said(record, text));
        }
    }

    fn attachment(&mut self, record: &Fields, talk: &mut Talk) {
        let attachment = record.get("attachment");
        if !attachment.mentions("\"queued_command\"") {
            return;
        }
        self.locate(record, talk);
        let attachment = attachment.fields();
        let text = attachment.get("prompt").prose();
        self.deliver(&text);
        let is_prompt = matches!(attachment.get("commandMode").word(), "" | "prompt");
        if is_prompt && is_by_a_person(&attachment) && is_by_a_person(record) {
            talk.prompt(said(record, text));
        }
    }

    fn assistant(&mut self, record: &Fields, talk: &mut Talk) {
        self.awaits_expansion = false;
        self.last_prompt.clear();
        // Once the model answers, what has left the queue will get no record of its own. The queue's
        // records are written at once, and so may stand before earlier ones.
        if self.sent > 0 && record.get("timestamp").time() > self.sent_at {
            self.queue.drain(..std::mem::take(&mut self.sent)).for_each(|said| talk.prompt(said));
        }
        let message = record.get("message");
        if message.mentions("\"tool_use\"") && !message.mentions("\"text\"") {
            return;
        }
        let message = message.fields();
        if record.get("isApiErrorMessage").is_true() || message.get("model").is("<synthetic>") {
            return;
        }
        let reply = said(record, message.get("content").prose());
        let reply = Said { id: message.text("id").or(reply.id.clone()), ..reply };
        talk.part_of_reply(reply, message.get("stop_reason").is("end_turn"));
    }

    fn queue_operation(&mut self, record: &Fields, talk: &mut Talk) {
        let text = record.get("content").prose();
        match record.get("operation").word() {
            "enqueue" if text.trim().is_empty() || text == self.last_prompt => {}
            "enqueue" if self.queue.len() == MOST_QUEUED => talk.skip(),
            "enqueue" => {
                // A command keeps its place in the queue, but is no prompt.
                let is_prompt = is_by_a_person(record) && !is_command(&text);
                self.queue.push_back(said(record, if is_prompt { text } else { String::new() }));
            }
            "dequeue" | "remove" => {
                self.sent = self.queue.len().min(self.sent + 1);
                self.sent_at = record.get("timestamp").time();
            }
            // Taken back into the editor.
            "popAll" | "popOne" => self.queue.truncate(self.sent),
            _ => {}
        }
    }

    /// Takes out of the queue what a record holds. It may join several, or add to one.
    fn deliver(&mut self, text: &str) {
        let is_held = |said: &Said| {
            let queued = said.text.trim();
            !queued.is_empty() && text.contains(queued)
        };
        self.sent -= self.queue.iter().take(self.sent).filter(|said| is_held(said)).count();
        self.queue.retain(|said| !is_held(said));
        text.clone_into(&mut self.last_prompt);
    }
}

fn said(record: &Fields, text: String) -> Said {
    Said { id: record.text("uuid"), at: record.get("timestamp").time(), text }
}

/// `/model` and `!ls`, unlike `/etc/hosts is wrong`.
fn is_command(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    first.starts_with('!') || first.strip_prefix('/').is_some_and(|name| !name.contains('/'))
}

fn is_by_a_person(record: &Fields) -> bool {
    let is_marked = ["isMeta", "isCompactSummary", "isVisibleInTranscriptOnly"]
        .iter()
        .any(|mark| record.get(mark).is_true());
    let origin = [record.get("origin").get("kind"), record.get("turnOrigin")];
    let is_human = match origin[0].is_some() {
        true => origin[0].is("human"),
        // The editor's extensions send a person's prompts through the SDK, and then say so.
        false => {
            origin[1].is("human")
                || !matches!(record.get("promptSource").word(), "system" | "sdk")
                    && !record.get("entrypoint").is("sdk-cli")
        }
    };
    is_human && !is_marked && !record.get("teamName").is_some()
}

/// The user speaks in one by rejecting a call, or by answering a question in words of their own.
fn tool_result(record: &Fields, talk: &mut Talk) {
    let (message, result) = (record.get("message"), record.get("toolUseResult"));
    if let Some(reason) = record.text("userFeedback") {
        talk.prompt(said(record, reason));
    } else if BEFORE_REASON.iter().any(|mark| message.mentions(mark)) {
        for block in message.get("content").items().into_iter().map(Json::fields) {
            let text = block.get("content").prose();
            let reason = BEFORE_REASON.iter().find_map(|mark| Some(text.split_once(mark)?.1));
            let is_rejection = REJECTIONS.iter().any(|start| text.starts_with(start))
                && block.get("is_error").0 != "false";
            if let Some(reason) = reason.filter(|_| is_rejection) {
                let reason = reason.split(AFTER_REASON).next().unwrap_or_default();
                talk.prompt(said(record, reason.into()));
            }
        }
    } else if result.mentions("\"answers\"") {
        let result = result.fields();
        let answers = result.get("answers").fields();
        for question in result.get("questions").items().into_iter().map(Json::fields) {
            let Some(asked) = question.text("question") else { continue };
            let Some(answer) = answers.text(&asked) else { continue };
            let options = question.get("options").items().into_iter();
            let labels = options.filter_map(|option| option.fields().text("label"));
            let own_words = labels.fold(answer.clone(), |rest, label| rest.replace(&label, ""));
            if own_words.contains(char::is_alphanumeric) {
                talk.reply(said(record, asked), false);
                talk.prompt(said(record, answer));
            }
        }
    }
}

/// `history.jsonl`, which keeps the prompts after their transcripts have been deleted.
#[derive(Default, Serialize, Deserialize)]
pub struct Prompts {}

impl Log for Prompts {
    fn take(&mut self, record: &Fields, talk: &mut Talk) -> bool {
        let (Some(text), Some(at), Some(folder)) =
            (record.text("display"), record.get("timestamp").time(), record.text("project"))
        else {
            talk.skip();
            return true;
        };
        // A recent one is in a transcript, though that may have grown since it was read.
        if at < talk.now - DAY && !is_command(&text) {
            let by_day = || format!("{folder} {}", at.div_euclid(DAY));
            let turns = talk.thread.turns;
            talk.begin(record.text("sessionId").unwrap_or_else(by_day), Workplace::folder(folder));
            talk.thread.turns = turns;
            talk.prompt(Said { id: None, at: Some(at), text });
        }
        true
    }
}
