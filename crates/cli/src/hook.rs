//! The `hook` command. The user's prompt waits on it, and exit code 2 would block that prompt, so
//! whatever goes wrong it says nothing and exits 0.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use vouchsafe_clients::{said_in, typed_in};
use vouchsafe_core::Result;
use vouchsafe_core::agent::{Connection, Turn};
use vouchsafe_core::crdt::Speaker;
use vouchsafe_core::project::Workspace;
use vouchsafe_ipc::Client;

const PATIENCE: Duration = Duration::from_secs(2);
const MAX_INPUT_BYTES: u64 = 32 << 20;
const CURSOR: &str = "cursor";
const CURSORS_PROMPT: &str = "beforeSubmitPrompt";

enum Moment {
    Start,
    Prompt,
    /// An agent's prompt to a subagent, which Codex tells from the user's by an `agent_id`.
    Delegation,
    Reply,
}

/// What a client says has happened.
struct Event {
    name: String,
    moment: Moment,
    conversation: Option<String>,
    roots: Vec<PathBuf>,
    working: Option<PathBuf>,
    text: String,
}

/// Whether a command line that could not be parsed was meant for this command.
pub fn is_meant(arguments: impl Iterator<Item = OsString>) -> bool {
    let mut is_a_value = false;
    let mut words = arguments.skip(1).filter(|word| {
        let is_option = word.to_string_lossy().starts_with('-');
        !std::mem::replace(&mut is_a_value, word == "--home") && !is_option
    });
    words.next().is_some_and(|command| command == "hook")
}

pub fn run(home: Result<PathBuf>, client: String) -> ExitCode {
    let answer = Answer::default();
    let so_far = answer.clone();
    // The work stays on this thread, as glibc grows any other's heap a page at a time.
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        vouchsafe_core::log::note("The hook ran out of time");
        so_far.give_and_exit()
    });
    if let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(|| respond(home, &client, &answer))) {
        vouchsafe_core::log::fault("The hook failed", &error);
        writeln!(std::io::stderr(), "{error}").ok();
    }
    answer.give_and_exit()
}

/// The best answer so far.
#[derive(Clone, Default)]
struct Answer(Arc<Mutex<Option<Value>>>);

impl Answer {
    fn set(&self, value: Value) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
    }

    /// It keeps the lock, so that only one thread answers.
    fn give_and_exit(&self) -> ! {
        let answer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = &*answer {
            writeln!(std::io::stdout(), "{answer}").ok();
        }
        std::process::exit(0)
    }
}

fn respond(home: Result<PathBuf>, client: &str, answer: &Answer) -> Result<()> {
    let mut input = Vec::new();
    std::io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut input).ok();
    let Some(event) = Event::read(&String::from_utf8_lossy(&input), client) else { return Ok(()) };
    let is_cursors_prompt = event.name == CURSORS_PROMPT;
    if is_cursors_prompt {
        answer.set(json!({"continue": true}));
    }
    let text = match event.moment {
        Moment::Start => Some(""),
        Moment::Prompt | Moment::Delegation => typed_in(&event.text),
        Moment::Reply => said_in(&event.text),
    };
    let Some(text) = text else { return Ok(()) };

    let (mut vault, _) = Client::open_vault(&home?)?;
    let mut connection = Connection::new(client);
    let mut workspace = Workspace::of_client(&mut vault, &event.roots, event.working.clone())?;
    connection.bind_projects(workspace.projects(&mut vault)?);
    vault.work_in(event.working.iter().chain(&event.roots).cloned().collect());
    let mut agent = vault.agent(&mut connection);

    let turn = |speaker| Turn { conversation: event.conversation.as_deref(), speaker, text };
    let (pack, turn) = match event.moment {
        Moment::Start => (Some(agent.context(None, None)), None),
        // Cursor has no place for context there.
        Moment::Prompt if is_cursors_prompt => (None, Some(turn(Speaker::Owner))),
        Moment::Prompt => {
            (Some(agent.recall_for(&turn(Speaker::Owner))), Some(turn(Speaker::Owner)))
        }
        Moment::Delegation => (Some(agent.recall_for(&turn(Speaker::Agent))), None),
        Moment::Reply => (None, Some(turn(Speaker::Agent))),
    };
    if let Some(pack) = pack.and_then(Result::ok).filter(|pack| !pack.text.is_empty()) {
        answer.set(event.carrying(&pack.text));
    }
    // Most agents are not given the journal, and their refusal is no fault to report.
    turn.map(|turn| agent.record(&turn));
    crate::upkeep::start_if_needed(&mut vault);
    vault.close_without_checkpoint();
    Ok(())
}

impl Event {
    fn read(input: &str, client: &str) -> Option<Self> {
        let parse = |json: &str| serde_json::from_str(json.trim_start_matches('\u{feff}')).ok();
        // A client that cuts a text in the middle of an emoji leaves half of it, as an escape.
        let fields: Value = parse(input).or_else(|| parse(&without_surrogates(input)))?;
        if is_borrowed(&fields, client) {
            return None;
        }
        let first =
            |keys: &[&str]| keys.iter().find_map(|key| fields[*key].as_str().map(str::to_owned));
        let name = first(&["hook_event_name"])?;
        let (moment, text) = match name.as_str() {
            "SessionStart" | "sessionStart" => (Moment::Start, String::new()),
            "UserPromptSubmit" if fields["agent_id"].is_string() => {
                (Moment::Delegation, first(&["prompt"])?)
            }
            "UserPromptSubmit" | "BeforeAgent" | CURSORS_PROMPT => {
                (Moment::Prompt, first(&["prompt"])?)
            }
            "Stop" | "AfterAgent" | "afterAgentResponse" => {
                (Moment::Reply, first(&["last_assistant_message", "prompt_response", "text"])?)
            }
            _ => return None,
        };
        let roots = fields["workspace_roots"].as_array().into_iter().flatten();
        let roots = roots.filter_map(Value::as_str).map(folder).collect();
        let working = fields["cwd"].as_str().map(folder);
        let conversation = first(&["session_id", "conversation_id"]);
        Some(Self { name, moment, conversation, roots, working, text })
    }

    fn carrying(&self, context: &str) -> Value {
        match self.name.as_str() {
            "sessionStart" => json!({"additional_context": context}),
            name => {
                json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": context}})
            }
        }
    }
}

/// Cursor runs Claude Code's hooks too, as VS Code can. They must not lend it that agent's rights.
fn is_borrowed(fields: &Value, client: &str) -> bool {
    let is_cursor = fields.get("cursor_version").is_some();
    // Claude Code sends no timestamp, and always names its project.
    let is_vs_code = client == "claude-code"
        && fields.get("timestamp").is_some()
        && std::env::var_os("CLAUDE_PROJECT_DIR").is_none();
    is_cursor && client != CURSOR || is_vs_code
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
