//! What a client hands to a hook, and the answer that it takes back.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vouchsafe_core::agent::{HookCall, Moment};
use vouchsafe_core::crdt::Named;

use crate::descriptor::Answers;
use crate::{ClientId, agents_of_terminal};

/// What a client says has happened.
pub struct HookEvent {
    pub call: HookCall,
    /// The client that sent it, where that shows.
    pub sender: Option<&'static str>,
    pub roots: Vec<PathBuf>,
    pub working: Option<PathBuf>,
    name: String,
    answers: Answers,
}

impl HookEvent {
    /// Any client's events are read, so one that has taken up another's form needs no entry.
    pub fn read(input: &str, agent: &str) -> Option<Self> {
        let parse = |json: &str| serde_json::from_str(json.trim_start_matches('\u{feff}')).ok();
        // A client that cuts a text in the middle of an emoji leaves half of it, as an escape.
        let input: Value = parse(input).or_else(|| parse(&without_surrogates(input)))?;
        let text_of = |key: &str| input[key].as_str().map(str::to_owned);
        let name = text_of("hook_event_name")?;
        let known = || ClientId::ALL.iter().filter_map(|client| client.hooks());
        let hooks = known().find(|hooks| hooks.events.contains(&name.as_str()))?;
        // Codex names a subagent. A client that another agent has started bears that one's mark.
        let is_delegated = input["agent_id"].is_string()
            || ClientId::from_name(agent).is_some()
                && agents_of_terminal().iter().any(|it| *it != agent);
        let (moment, text) = match hooks.events.iter().position(|event| *event == name)? {
            0 => (Moment::Start, String::new()),
            1 if is_delegated => (Moment::Delegation, text_of("prompt")?),
            1 => (Moment::Prompt, text_of("prompt")?),
            _ => (Moment::Reply, known().find_map(|hooks| text_of(hooks.reply))?),
        };
        let sent =
            |client: &&ClientId| client.descriptor().sent.is_some_and(|it| it(&input, agent));
        let roots = input["workspace_roots"].as_array().into_iter().flatten();
        Some(Self {
            call: HookCall {
                moment,
                text,
                conversation: text_of("session_id").or_else(|| text_of("conversation_id")),
                takes_context: moment == Moment::Start || hooks.recalls_with_prompts(),
                ..HookCall::default()
            },
            sender: ClientId::ALL.iter().find(sent).map(|client| client.name()),
            roots: roots.filter_map(Value::as_str).map(folder).collect(),
            working: input["cwd"].as_str().map(folder),
            answers: hooks.answers,
            name,
        })
    }

    /// What to print, if anything, to give the client this context or none.
    pub fn answer(&self, context: Option<&str>) -> Option<Value> {
        match self.answers {
            Answers::AtStart if matches!(self.call.moment, Moment::Prompt | Moment::Delegation) => {
                Some(json!({"continue": true}))
            }
            Answers::AtStart => Some(json!({"additional_context": context?})),
            Answers::Nested => Some(json!({
                "hookSpecificOutput": {"hookEventName": self.name, "additionalContext": context?}
            })),
        }
    }
}

fn without_surrogates(json: &str) -> String {
    let mut parts = json.split("\\ud");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |whole, part| match part.split_at_checked(3) {
        Some((code, rest)) if code >= "8" && u16::from_str_radix(code, 16).is_ok() => {
            whole + "\\ufffd" + rest
        }
        _ => whole + "\\ud" + part,
    })
}

/// On Windows, Cursor writes a root as `/c:/work`.
fn folder(text: &str) -> PathBuf {
    let with_drive =
        text.strip_prefix('/').filter(|rest| cfg!(windows) && rest.get(1..2) == Some(":"));
    Path::new(with_drive.unwrap_or(text)).to_owned()
}
