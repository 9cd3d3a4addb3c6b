//! Gemini CLI: `tmp/PROJECT/chats/session-….jsonl`, a log of changes to a list of messages. Older
//! files are that list as one document.

use std::collections::BTreeMap;
use std::path::Path;

use sha2::{Digest, Sha256};
use vouchsafe_core::agent::typed_in;
use vouchsafe_core::owner::history::Workplace;

use super::{Layout, unknown};
use crate::file::{Reading, each_line};
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};
use crate::text::{Record, Text, small_file};
use crate::unattended::TypedLog;
use crate::walk::name_of;

const PROMPTS_LOOKED_UP: usize = 8;
const NOT_TYPED: [&str; 3] = ["/", "?", "<state_snapshot>"];
/// In the result of the call that offers a plan, the user's reason stands between these.
const AROUND_REASON: [&str; 2] = ["Plan rejected. User feedback: ", "\n\nThe plan is stored at:"];

#[derive(Default, PartialEq)]
enum Kind {
    Prompt,
    Reply {
        is_final: bool,
    },
    #[default]
    Other,
}

#[derive(Default)]
struct Message {
    kind: Kind,
    said: Said,
    /// What the user said in rejecting its calls.
    reasons: Vec<String>,
}

#[derive(Default)]
struct Session {
    is_subagents: bool,
    messages: Vec<Message>,
    places: BTreeMap<String, usize>,
}

pub fn read(path: &Path, layout: Layout, talk: &mut Talk) -> Reading {
    let mut session = Session::default();
    let reading = match layout {
        Layout::Lines => each_line(path, talk, |record, talk| session.change(record, talk)),
        Layout::Document => Text::open(path, 0)?.document("messages", |name, record, offset| {
            match (name, &record) {
                ("", _) => talk.fields(&record).iter().for_each(|it| session.put(it, talk)),
                (_, Record::Whole(value)) => session.header(name, Json(value), talk),
                (_, Record::TooLarge) => talk.skip(),
            }
            talk.goes_on_from(offset)
        }),
    };
    if session.is_subagents || talk.is_stopped() || session.is_a_scripts(path, &talk.thread.id) {
        return reading;
    }
    talk.thread.workplace = workplace(path);
    for Message { kind, said, reasons } in session.messages {
        let reasons = reasons.into_iter().map(|text| Said { text, ..said.clone() });
        let reasons = Vec::from_iter(reasons);
        match kind {
            Kind::Prompt => talk.prompt(said),
            Kind::Reply { is_final } => talk.reply(said, is_final),
            Kind::Other => {}
        }
        reasons.into_iter().for_each(|reason| talk.prompt(reason));
    }
    reading
}

impl Session {
    fn is_a_scripts(&self, path: &Path, id: &str) -> bool {
        let prompts = self.messages.iter().filter(|it| it.kind == Kind::Prompt);
        let typed = Vec::from_iter(
            prompts.filter_map(|it| typed_in(&it.said.text)).take(PROMPTS_LOOKED_UP),
        );
        TypedLog::of(path).is_some_and(|log| !log.has(id, typed.iter().map(String::as_str)))
    }

    fn change(&mut self, record: &Fields, talk: &mut Talk) {
        if let Some(id) = record.text("$rewindTo") {
            let kept = self.places.get(&id).copied().unwrap_or(self.messages.len());
            for dropped in self.messages.drain(kept..) {
                dropped.said.id.and_then(|id| self.places.remove(&id));
            }
        } else if record.has("id type") {
            self.put(record, talk);
        } else if record.has("$set") || record.has("sessionId") {
            let set = record.get("$set").fields();
            for (name, value) in record.0.iter().chain(&set.0) {
                self.header(name, *value, talk);
            }
        } else {
            talk.skip();
        }
    }

    fn header(&mut self, name: &str, value: Json, talk: &mut Talk) {
        match name {
            "sessionId" => talk.thread.id = value.word().into(),
            "kind" => self.is_subagents = value.is("subagent"),
            // It replaces them all, as when the conversation is summarised. What it leaves out was
            // still typed, and what it keeps may have got another id.
            "messages" => {
                let known = self.messages.iter().map(|it| it.said.text.clone());
                let known = std::collections::BTreeSet::from_iter(known);
                for record in value.items().into_iter().map(Json::fields) {
                    let message = message(&record).filter(|it| !known.contains(&it.said.text));
                    message.into_iter().for_each(|message| self.insert(message));
                }
            }
            _ => {}
        }
    }

    fn put(&mut self, record: &Fields, talk: &mut Talk) {
        match message(record) {
            Some(message) => self.insert(message),
            None => talk.skip(),
        }
    }

    /// A repeated id replaces the earlier message.
    fn insert(&mut self, message: Message) {
        let end = self.messages.len();
        let id = message.said.id.clone();
        let place = id.map_or(end, |id| *self.places.entry(id).or_insert(end));
        match self.messages.get_mut(place) {
            Some(earlier) => *earlier = message,
            None => self.messages.push(message),
        }
    }
}

fn message(record: &Fields) -> Option<Message> {
    let (content, calls) = (record.get("content"), record.get("toolCalls"));
    let shown = Some(record.get("displayContent").prose()).filter(|text| !text.is_empty());
    let text = shown.unwrap_or_else(|| content.prose());
    let is_typed = || {
        let is_result = |part: &Json| part.get("functionResponse").is_some();
        !NOT_TYPED.iter().any(|start| text.trim_start().starts_with(start))
            && !content.items().iter().any(is_result)
    };
    let kind = match record.get("type").word() {
        "user" if is_typed() => Kind::Prompt,
        "gemini" => Kind::Reply { is_final: !calls.mentions("{") },
        "user" | "info" | "error" | "warning" => Kind::Other,
        _ => return None,
    };
    let text = if kind == Kind::Other { String::new() } else { text };
    let said = Said { id: record.text("id"), at: record.get("timestamp").time(), text };
    let calls = if calls.mentions(AROUND_REASON[0]) { calls.items() } else { Vec::new() };
    Some(Message { kind, said, reasons: calls.into_iter().filter_map(reason_in).collect() })
}

fn reason_in(call: Json) -> Option<String> {
    let result = call.get("result").items().into_iter().next()?;
    let output = result.get("functionResponse").get("response").get("output").string()?;
    let reason = output.strip_prefix(AROUND_REASON[0])?.split(AROUND_REASON[1]).next()?;
    call.get("name").is("exit_plan_mode").then(|| reason.into())
}

/// The project's folder is named by a word that `projects.json` gives it, or by a hash of its path.
fn workplace(session: &Path) -> Workplace {
    let Some(kept_in) = session.ancestors().nth(2) else { return unknown(session) };
    let root = small_file(&kept_in.join(".project_root"));
    if !root.is_empty() {
        return Workplace::folder(root);
    }
    let list = kept_in.ancestors().nth(2).map(|home| small_file(&home.join("projects.json")));
    let (list, name) = (list.unwrap_or_default(), name_of(kept_in));
    let hash = |folder: &str| data_encoding::HEXLOWER.encode(&Sha256::digest(folder));
    let mut projects = Json(&list).get("projects").fields().0.into_iter();
    let known = projects.find(|(folder, word)| word.is(name) || hash(folder) == name);
    known.map_or_else(|| unknown(kept_in), |(folder, _)| Workplace::folder(folder))
}
