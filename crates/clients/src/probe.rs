//! Starts an entry as a client would, and sees whether a bridge answers.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::refusal::ClientsRefusal;

use crate::server::ServerEntry;
use crate::{ClientId, Machine};

/// What Codex, the least patient client, allows for a start.
const PATIENCE: Duration = Duration::from_secs(10);
/// The few variables that even the strictest clients pass on.
const PASSED_ON: [&str; 6] =
    ["HOME", "PATH", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "USERPROFILE"];
const MAX_COMPLAINT_BYTES: u64 = 400;
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// What the bridge said of itself.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ClientProbe")]
pub struct Probe {
    pub agent_id: String,
    pub write_profile: Level,
    pub tools: usize,
    /// How many Current facts the agent can read outside any project.
    pub facts: u32,
}

pub(crate) fn probe(machine: &Machine, client: ClientId, entry: &ServerEntry) -> Result<Probe> {
    let (tool, program) = (client.title().to_owned(), entry.command.clone());
    let outcome = command(machine, entry).spawn().map_err(Failure::Start).and_then(|mut child| {
        let outcome = Session::with(&mut child).and_then(|session| ask(session, client));
        child.kill().ok();
        child.wait().ok();
        outcome
    });
    Ok(outcome.map_err(|failure| match failure {
        Failure::Start(error) => ClientsRefusal::CannotStart { tool, program, cause: error.into() },
        Failure::Silent => {
            ClientsRefusal::NoAnswer { tool, program, seconds: PATIENCE.as_secs() as u32 }
        }
        Failure::Stopped(output) => ClientsRefusal::Stopped { tool, program, output },
        Failure::Request { method, output } => {
            ClientsRefusal::RequestRefused { tool, program, method, output }
        }
        Failure::Status(Some(output)) => ClientsRefusal::StatusRefused { tool, program, output },
        Failure::Status(None) => ClientsRefusal::NotVouchsafe { tool, program },
    })?)
}

fn command(machine: &Machine, entry: &ServerEntry) -> Command {
    let passed_on = machine
        .variables
        .iter()
        .filter(|(name, _)| PASSED_ON.iter().any(|passed| name.eq_ignore_ascii_case(passed)));
    let mut command = Command::new(&entry.command);
    command.args(&entry.args).env_clear().envs(passed_on).envs(entry.env.iter().cloned());
    // An editor with no folder open starts its servers in the root.
    command.current_dir(machine.home.ancestors().last().unwrap_or(&machine.home));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    vouchsafe_platform::unseen(&mut command);
    command
}

enum Failure {
    Start(io::Error),
    Silent,
    Stopped(String),
    Request { method: String, output: String },
    Status(Option<String>),
}

type Heard<T> = std::result::Result<T, Failure>;

fn ask(mut session: Session, client: ClientId) -> Heard<Probe> {
    let about = json!({"name": client.name(), "version": env!("CARGO_PKG_VERSION")});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about});
    session.request("initialize", hello)?;
    session.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    let tools = session.request("tools/list", json!({}))?["tools"].as_array().map_or(0, Vec::len);
    let answer =
        session.request("tools/call", json!({"name": "memory_status", "arguments": {}}))?;
    let status = &answer["structuredContent"];
    let level = status["write_profile"].as_str().and_then(Level::from_name);
    let write_profile =
        level.ok_or_else(|| Failure::Status(status["message"].as_str().map(Into::into)))?;
    let facts = status["counts"]["current"].as_u64().and_then(|count| count.try_into().ok());
    let agent_id = status["agent_id"].as_str().unwrap_or_default().to_owned();
    Ok(Probe { agent_id, write_profile, tools, facts: facts.unwrap_or(0) })
}

struct Session {
    input: ChildStdin,
    lines: Receiver<String>,
    complaint: Receiver<String>,
    deadline: Instant,
}

impl Session {
    fn with(child: &mut Child) -> Heard<Self> {
        let (Some(input), Some(output), Some(mut errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Failure::Status(None));
        };
        let ((heard, lines), (complained, complaint)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            BufReader::new(output.take(MAX_OUTPUT_BYTES))
                .lines()
                .map_while(io::Result::ok)
                .try_for_each(|l| heard.send(l))
        });
        thread::spawn(move || {
            let mut start = Vec::new();
            errors.by_ref().take(MAX_COMPLAINT_BYTES).read_to_end(&mut start).ok();
            complained.send(String::from_utf8_lossy(&start).trim().to_owned()).ok();
            io::copy(&mut errors, &mut io::sink())
        });
        Ok(Self { input, lines, complaint, deadline: Instant::now() + PATIENCE })
    }

    /// A program that has stopped is noticed when its answer does not come.
    fn send(&mut self, message: &Value) {
        writeln!(self.input, "{message}").ok();
    }

    fn request(&mut self, method: &str, params: Value) -> Heard<Value> {
        self.send(&json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}));
        loop {
            let mut message: Value = serde_json::from_str(&self.line()?).unwrap_or_default();
            if message["id"] == method {
                return match message["error"]["message"].as_str() {
                    Some(why) => {
                        Err(Failure::Request { method: method.into(), output: why.into() })
                    }
                    None => Ok(message["result"].take()),
                };
            }
        }
    }

    fn line(&self) -> Heard<String> {
        let left = || self.deadline.saturating_duration_since(Instant::now());
        let line = match left() {
            Duration::ZERO => Err(RecvTimeoutError::Timeout),
            left => self.lines.recv_timeout(left),
        };
        line.map_err(|why| match why {
            RecvTimeoutError::Timeout => Failure::Silent,
            RecvTimeoutError::Disconnected => {
                Failure::Stopped(self.complaint.recv_timeout(left()).unwrap_or_default())
            }
        })
    }
}
