//! Codex: a line for each event and item, in `sessions/YEAR/MONTH/DAY/rollout-….jsonl`.

use serde::{Deserialize, Serialize};
use vouchsafe_core::agent::typed_in;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::owner::history::Workplace;

use super::within;
use crate::file::Log;
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};
use crate::unattended::codex_had_a_person;

const BOOKKEEPING: [&str; 3] = ["compacted", "world_state", "token_usage_record"];

#[derive(Default, Serialize, Deserialize)]
pub struct Rollout {
    /// The folder that it was started in, and its remote then.
    start: Option<(String, Option<String>)>,
    /// The thread that these records were first written in. A fork begins with a copy of another's,
    /// under new times.
    written_in: Option<String>,
    turn: Option<String>,
    /// Events hold only what was typed. Items also hold what the client added, under the same role.
    has_events: bool,
    /// An item, until it shows that no event repeats it.
    #[serde(skip)]
    item: Option<Said>,
    /// The id of a call that asks the user, and its questions.
    #[serde(skip)]
    asked: Option<(String, String)>,
}

impl Log for Rollout {
    fn take(&mut self, record: &Fields, talk: &mut Talk) -> bool {
        let (payload, at) = (record.get("payload"), record.get("timestamp").time());
        match record.get("type").word() {
            "session_meta" => return self.begin(&payload.fields(), talk),
            "turn_context" => self.turn_context(&payload.fields(), talk),
            "event_msg" => self.event(&payload.fields(), at, talk),
            "response_item" => self.item(&payload.fields(), at, talk),
            kind if BOOKKEEPING.contains(&kind) => {}
            _ => talk.skip(),
        }
        true
    }

    fn is_at_rest(&self) -> bool {
        self.item.is_none() && self.asked.is_none()
    }

    fn end(&mut self, talk: &mut Talk) {
        if let Some(said) = self.item.take().filter(|said| talk.has_rested(said.at)) {
            talk.prompt(said);
        }
    }
}

impl Rollout {
    /// Returns whether a person had this conversation.
    fn begin(&mut self, meta: &Fields, talk: &mut Talk) -> bool {
        let id = meta.text("id").unwrap_or_else(|| talk.thread.id.clone());
        if self.written_in.is_some() {
            self.written_in = Some(id);
            return true;
        }
        self.written_in = meta.text("forked_from_id").or(Some(id.clone()));
        talk.thread.id = id;
        if let Some(folder) = meta.text("cwd") {
            let remote = meta.get("git").fields().text("repository_url");
            // It may hold a password.
            let remote = remote.and_then(|url| vouchsafe_platform::git::remote::normalise(&url));
            self.start = Some((folder.clone(), remote.map(|id| format!("https://{id}"))));
            self.move_to(&folder, talk);
        }
        codex_had_a_person(meta)
    }

    fn turn_context(&mut self, context: &Fields, talk: &mut Talk) {
        self.turn = context.text("turn_id").or(self.turn.take());
        if let Some(folder) = context.text("cwd") {
            self.move_to(&folder, talk);
        }
    }

    fn move_to(&mut self, folder: &str, talk: &mut Talk) {
        let (start, remote) = self.start.get_or_insert_with(|| (folder.into(), None));
        talk.thread.workplace = match within(start, folder) == start.as_str() {
            true => Workplace::Folder { folder: start.clone(), remote: remote.clone() },
            false => Workplace::folder(folder),
        };
    }

    fn said(&self, at: Option<Millis>, text: String, talk: &Talk) -> Said {
        let by_place = |thread| format!("{thread} {}", talk.thread.turns);
        Said { id: self.turn.clone().or(self.written_in.as_ref().map(by_place)), at, text }
    }

    fn event(&mut self, event: &Fields, at: Option<Millis>, talk: &mut Talk) {
        match event.get("type").word() {
            "task_started" => self.turn = event.text("turn_id"),
            "user_message" if matches!(event.get("kind").word(), "" | "plain") => {
                self.typed(at, event.get("message").prose(), talk);
            }
            "item_completed" if event.get("item").mentions("\"UserMessage\"") => {
                let item = event.get("item").fields();
                if item.get("type").is("UserMessage") {
                    self.turn = event.text("turn_id").or(self.turn.take());
                    self.typed(at, item.get("content").prose(), talk);
                }
            }
            "agent_message" => self.reply(at, event.get("message"), false, talk),
            "task_complete" => self.reply(at, event.get("last_agent_message"), true, talk),
            _ => {}
        }
    }

    fn typed(&mut self, at: Option<Millis>, text: String, talk: &mut Talk) {
        (self.has_events, self.item) = (true, None);
        talk.prompt(self.said(at, text, talk));
    }

    fn reply(&mut self, at: Option<Millis>, text: Json, is_final: bool, talk: &mut Talk) {
        self.item.take().into_iter().for_each(|said| talk.prompt(said));
        talk.reply(self.said(at, text.prose(), talk), is_final);
    }

    fn item(&mut self, item: &Fields, at: Option<Millis>, talk: &mut Talk) {
        match (item.get("type").word(), item.get("role").word()) {
            ("message", "assistant") => {
                self.reply(at, item.get("content"), item.get("phase").is("final_answer"), talk);
            }
            ("message", "user") if !self.has_events && may_be_typed(item) => {
                let parts = item.get("content").parts();
                let typed = parts.iter().filter(|part| !part.starts_with("</"));
                let typed = Vec::from_iter(typed.filter_map(|part| typed_in(part)));
                if !typed.is_empty() {
                    self.item = Some(self.said(at, typed.join("\n"), talk));
                }
            }
            ("function_call", _) if item.get("name").is("request_user_input") => {
                self.asked = item.text("call_id").zip(item.text("arguments"));
            }
            ("function_call_output", _) => {
                let is_asked = |(id, _): &mut (String, String)| item.get("call_id").is(id);
                if let Some((_, questions)) = self.asked.take_if(is_asked) {
                    self.answers(Json(&questions), Json(&item.get("output").prose()), at, talk);
                }
            }
            _ => {}
        }
    }

    fn answers(&mut self, call: Json, output: Json, at: Option<Millis>, talk: &mut Talk) {
        self.item.take().into_iter().for_each(|said| talk.prompt(said));
        let questions = Vec::from_iter(call.get("questions").items().into_iter().map(Json::fields));
        for (id, answer) in output.get("answers").fields().0 {
            let question = questions.iter().find(|question| question.get("id").is(&id));
            if question.is_some_and(|it| it.get("isSecret").is_true()) {
                continue;
            }
            let asked = question.and_then(|it| it.text("question")).unwrap_or_default();
            let parts = answer.get("answers").parts();
            let words = Vec::from_iter(parts.iter().map(|it| it.trim_start_matches("user_note: ")));
            talk.reply(self.said(at, asked, talk), false);
            talk.prompt(self.said(at, words.join("\n"), talk));
        }
    }
}

fn may_be_typed(message: &Fields) -> bool {
    let metadata = message.get("internal_chat_message_metadata_passthrough");
    let kinds = metadata.get("content_item_kinds").items();
    kinds.is_empty() || kinds.iter().any(|kind| kind.word().starts_with("user."))
}
