//! What a client hands to a hook, and the answer that it takes back.

mod answer;
mod input;
mod pruned;
mod tool;
mod transcript;

use std::path::{Path, PathBuf};

use serde_json::Value;
use vouchsafe_core::agent::{HookCall, Moment, ToolCall};
use vouchsafe_core::crdt::Named;

use crate::descriptor::{Hooks, On, Protocol};
use crate::rule_files::Loading;
use crate::{ClientId, Machine, agents_of_terminal};

/// Gemini CLI's tool for subagents also reaches agents on other machines, which must get nothing.
const GEMINIS_OWN_SUBAGENTS: [&str; 2] = ["generalist", "codebase_investigator"];
const MAX_ID_BYTES: usize = 256;
const MAX_PATH_BYTES: usize = 4096;

/// What a client says has happened.
pub struct HookEvent {
    pub call: HookCall,
    /// The client that sent it, where that shows.
    pub sender: Option<&'static str>,
    pub roots: Vec<PathBuf>,
    pub working: Option<PathBuf>,
    name: String,
    protocol: Protocol,
    /// The arguments of a call that starts a subagent, where its facts can only travel with those.
    task: Option<Value>,
}

impl HookEvent {
    /// Nothing, if memory has no part in it. Any client's events are read, so one that has taken
    /// up another's form needs no entry.
    pub fn read(input: &str, agent: &str, machine: &Machine) -> Option<Self> {
        let client = ClientId::from_name(agent);
        let is_uncut = input.len() <= pruned::MAX_TEXT_BYTES;
        let input = input::parse(input, client, machine)?;
        let text_of = |key: &str| input[key].as_str().map(str::to_owned);
        let id_in = |key: &str| text_of(key).filter(|id| id.len() <= MAX_ID_BYTES);
        let name = text_of("hook_event_name")?;
        let known = || client.iter().chain(ClientId::ALL).filter_map(|client| client.hooks());
        let (hooks, on) = known().find_map(|hooks| Some((hooks, hooks.event(&name)?)))?;
        let roots = input["workspace_roots"].as_array().into_iter().flatten();
        let roots = Vec::from_iter(roots.filter_map(Value::as_str).map(folder));
        let working = input["cwd"].as_str().filter(|cwd| !cwd.is_empty()).map(folder);
        let transcript = input["transcript_path"].as_str().map(Path::new);
        let mut paths = roots.iter().chain(&working).map(PathBuf::as_path).chain(transcript);
        if paths.any(|path| path.as_os_str().len() > MAX_PATH_BYTES) {
            return None;
        }

        // Its arguments are handed back, so none may have been cut.
        let task = task_in(&input).filter(|_| on == On::BeforeTool && is_uncut);
        let mut call = HookCall {
            conversation: id_in("session_id").or_else(|| id_in("conversation_id")),
            subagent: id_in("agent_id"),
            folder: working.clone().or_else(|| roots.first().cloned()),
            takes_context: hooks.takes_context(on),
            ..HookCall::default()
        };
        match on {
            On::Start => call.moment = start_of(&input, hooks),
            On::SubagentStart if transcript.is_some_and(|it| hooks.has_forked(it)) => return None,
            On::SubagentStart => {}
            On::BeforeTool if task.is_some() => {
                (call.subagent, call.takes_context) = (Some(id_in("timestamp")?), true);
            }
            On::BeforeTool | On::AfterTool => {
                call.moment = Moment::Action;
                call.tool = tool::call_in(&input, call.folder.as_deref())?;
                call.takes_question = on == On::BeforeTool;
                call.asks_by_refusing = hooks.protocol != Protocol::Claude;
            }
            On::Prompt => {
                // A client that another agent has started bears that one's mark.
                let is_delegated = call.subagent.is_some()
                    || client.is_some() && agents_of_terminal().iter().any(|it| *it != agent);
                call.moment = if is_delegated { Moment::Delegation } else { Moment::Prompt };
                call.text = text_of("prompt")?;
                call.is_unattended =
                    client.is_some_and(|it| (it.descriptor().is_unattended)(&input, machine));
            }
            On::Compacting => call.moment = Moment::Compaction,
            On::Reply => {
                call.moment = Moment::Reply;
                call.text = known().find_map(|hooks| text_of(hooks.reply))?;
            }
        }
        if call.takes_context {
            if hooks.protocol == Protocol::Gemini && task.is_none() {
                call.summary = transcript.and_then(transcript::latest_summary);
            }
            if let (Some(client), Some(folder)) = (client, &call.folder) {
                let ToolCall { paths, .. } = &call.tool;
                let subagent = input["agent_type"].as_str().filter(|_| call.subagent.is_some());
                let loading = Loading { machine, folder, touched: paths, subagent, transcript };
                call.loaded = loading.by(client);
            }
        }
        let sent =
            |client: &&ClientId| client.descriptor().sent.is_some_and(|it| it(&input, agent));
        let sender = ClientId::ALL.iter().find(sent).map(|client| client.name());
        Some(Self { call, sender, roots, working, name, protocol: hooks.protocol, task })
    }
}

impl Hooks {
    /// Whether a subagent has begun with a copy of its parent's conversation, facts and all.
    fn has_forked(&self, transcript: &Path) -> bool {
        self.protocol == Protocol::Codex && transcript::holds_facts(transcript)
    }
}

fn start_of(input: &Value, hooks: &Hooks) -> Moment {
    match input["source"].as_str() {
        Some("compact" | "clear") => Moment::Compaction,
        // It drops what hooks gave from a conversation that it takes up again.
        Some("resume") if hooks.protocol == Protocol::Gemini => Moment::Compaction,
        Some("resume" | "fork") => Moment::Resume,
        _ => Moment::Start,
    }
}

/// Gemini CLI has no event for a subagent, but lets a hook change the call that starts one.
fn task_in(input: &Value) -> Option<Value> {
    let arguments = &input["tool_input"];
    let is_local = GEMINIS_OWN_SUBAGENTS.contains(&arguments["agent_name"].as_str()?);
    let is_a_task = input["tool_name"] == "invoke_agent" && arguments["prompt"].is_string();
    (is_a_task && is_local).then(|| arguments.clone())
}

/// On Windows, Cursor writes a root as `/c:/work`.
fn folder(text: &str) -> PathBuf {
    let with_drive =
        text.strip_prefix('/').filter(|rest| cfg!(windows) && rest.get(1..2) == Some(":"));
    Path::new(with_drive.unwrap_or(text)).to_owned()
}
