//! The `hook` command. The user's prompt waits on it, and exit code 2 would block that prompt, so
//! whatever goes wrong it says nothing and exits 0.

use std::ffi::OsString;
use std::io::{IsTerminal, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::string::FromUtf8Error;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use vouchsafe_clients::{HookEvent, Machine, agents_of_terminal, note_hook_has_run};
use vouchsafe_core::agent::{Connection, HookAnswer, Moment};
use vouchsafe_core::project::Workspace;
use vouchsafe_core::{Result, Vault};
use vouchsafe_ipc::Client;

use crate::packaged;

const PATIENCE: Duration = Duration::from_secs(2);
const TIME_TO_SPOOL: Duration = Duration::from_millis(700);
const MAX_INPUT_BYTES: u64 = 32 << 20;

/// Whether a command line that could not be parsed was meant for this command.
pub fn is_meant(arguments: impl Iterator<Item = OsString>) -> bool {
    let mut is_a_value = false;
    let mut words = arguments.skip(1).filter(|word| {
        let is_option = word.to_string_lossy().starts_with('-');
        !std::mem::replace(&mut is_a_value, word == "--home") && !is_option
    });
    // On Windows, an editor that borrows Claude Code's hooks may run them without their `args`.
    let is_borrowed = || cfg!(windows) && !std::io::stdin().is_terminal();
    words.next().map_or_else(is_borrowed, |command| command == "hook")
}

pub fn run(home: Result<PathBuf>, client: String, unless_connected: bool) -> ExitCode {
    if std::env::var_os(vouchsafe_clients::NO_HOOKS).is_some_and(|set| !set.is_empty()) {
        return ExitCode::SUCCESS;
    }
    let answer = Answer::default();
    let fallback = Fallback::default();
    let (so_far, if_late) = (answer.clone(), fallback.clone());
    // The work stays on this thread, as glibc grows any other's heap a page at a time.
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        vouchsafe_core::log::note("The hook ran out of time");
        if_late.run();
        so_far.give_and_exit()
    });
    let work = AssertUnwindSafe(|| {
        // Read in any case, or the client would find its pipe broken.
        match read_input().filter(|_| !(unless_connected && packaged::has_hooks(&client))) {
            Some(input) => respond(home, &client, &input, &answer, &fallback),
            None => Ok(()),
        }
    });
    if let Ok(Err(error)) = catch_unwind(work) {
        vouchsafe_core::log::fault("The hook failed", &error);
        writeln!(std::io::stderr(), "{error}").ok();
    }
    answer.give_and_exit()
}

/// The best answer so far.
#[derive(Clone, Default)]
struct Answer(Arc<Mutex<Option<String>>>);

impl Answer {
    fn set(&self, value: Option<String>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = value;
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

type Task = Box<dyn FnOnce() -> Result<()> + Send>;

/// What must still be done if time runs out.
#[derive(Clone, Default)]
struct Fallback(Arc<Mutex<Option<Task>>>);

impl Fallback {
    fn replace(&self, task: Option<Task>) -> Option<Task> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), task)
    }

    /// On a thread of its own, as whatever holds up the hook may hold this up too.
    fn run(&self) {
        let Some(task) = self.replace(None) else { return };
        let (done, outcome) = mpsc::channel();
        std::thread::spawn(move || done.send(task()).ok());
        if let Ok(Err(error)) = outcome.recv_timeout(TIME_TO_SPOOL) {
            vouchsafe_core::log::fault("The hook could not spool its episode", &error);
        }
    }
}

/// Nothing, if it is over the limit.
fn read_input() -> Option<String> {
    let mut input = Vec::new();
    std::io::stdin().take(MAX_INPUT_BYTES + 1).read_to_end(&mut input).ok();
    if input.len() as u64 > MAX_INPUT_BYTES {
        vouchsafe_core::log::note("The hook's input was over its limit");
        return None;
    }
    let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
    Some(String::from_utf8(input).unwrap_or_else(lossy))
}

fn respond(
    home: Result<PathBuf>,
    client: &str,
    input: &str,
    answer: &Answer,
    fallback: &Fallback,
) -> Result<()> {
    let Some(event) = HookEvent::read(input, client, &Machine::this()?) else { return Ok(()) };
    let Some(connection) = Connection::for_hook(client, event.sender) else { return Ok(()) };
    let mut connection = connection.in_terminal_of(&agents_of_terminal()).at(event.call.moment);
    answer.set(event.answer(&HookAnswer::default()));

    let (mut vault, _) = Client::open_vault(&home?)?;
    note_hook_has_run(vault.home(), client);
    let (home, caller, call) = (vault.home().to_owned(), connection.clone(), event.call.clone());
    let (roots, working) = (event.roots.clone(), event.working.clone());
    fallback.replace(Some(Box::new(move || {
        let mut vault = Vault::open(&home)?;
        let spooled = vault.spool_hook(&caller, &call, &roots, working.as_deref());
        // A rebuild that outlasts one hook would outlast each.
        if vault.needs_reindex()? {
            crate::upkeep::start_unless_served(&vault);
        }
        vault.close_without_checkpoint();
        spooled
    })));
    let mut workspace = Workspace::of_client(&mut vault, &event.roots, event.working.clone())?;
    connection.bind_projects(workspace.projects(&mut vault)?);
    vault.work_in(event.working.iter().chain(&event.roots).cloned().collect());
    let give = |given: HookAnswer| answer.set(event.answer(&given));
    let outcome = vault.agent(&mut connection).serve_hook(&event.call, give);
    fallback.replace(None);
    match event.call.moment {
        Moment::Start | Moment::Resume => crate::upkeep::start_for_kept_files(&mut vault),
        Moment::Action => crate::upkeep::start_if_stale(&mut vault),
        _ => crate::upkeep::start_if_needed(&mut vault),
    }
    vault.close_without_checkpoint();
    outcome
}
