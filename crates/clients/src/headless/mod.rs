//! Runs a client's own command as a model: one prompt in and one answer out, under the person's own
//! login, without tools, hooks or a saved conversation.

pub(crate) mod commands;
mod process;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use vouchsafe_core::refusal::LearningRefusal;

use self::process::{Ended, Halt};
use crate::machine::Platform;
use crate::{ClientId, Machine};

/// Our hooks do nothing where it is set, in case a client runs them all the same.
pub const NO_HOOKS: &str = "VOUCHSAFE_NO_HOOKS";
const PATIENCE: Duration = Duration::from_secs(10 * 60);
const COMPLAINT_CHARACTERS: usize = 240;
/// Where installers put a command. An app that the desktop starts has few of them on its `PATH`.
const IN_THE_HOME_FOLDER: [&str; 7] = [
    ".local/bin",
    ".claude/local",
    ".opencode/bin",
    ".npm-global/bin",
    ".bun/bin",
    ".volta/bin",
    "AppData/Roaming/npm",
];
const TOO_LONG: &str = "too long, context length, context window, token count, input tokens exceed";
const OUT_OF_QUOTA: &str =
    "quota, usage limit, rate limit, hit your, too many requests, credit balance";
const LOGGED_OUT: &str =
    "login, log in, logged in, sign in, unauthorized, api key, authenticat, auth method";

/// How a client is run without its interface.
pub(crate) struct Headless {
    pub program: &'static str,
    /// Who serves its model, unless the person has set up another.
    pub provider: Option<&'static str>,
    /// Adds its arguments, for a prompt on stdin, and writes the files that they name.
    pub prepare: fn(&ClientCommand, &mut Command) -> std::io::Result<()>,
    /// Removes the conversation, for a client that cannot be kept from saving it.
    pub tidy: fn(&ClientCommand),
}

/// A client's command on this machine.
pub struct ClientCommand {
    client: ClientId,
    headless: &'static Headless,
    machine: Machine,
    program: PathBuf,
    /// Where it runs. It holds no project, and none of the prompt.
    folder: PathBuf,
    patience: Duration,
}

impl ClientId {
    /// The company that its command sends to by default. Nothing, if it has no one default.
    pub fn provider(self) -> Option<&'static str> {
        self.descriptor().headless?.provider
    }

    pub(crate) fn has_command(self, machine: &Machine) -> bool {
        self.descriptor().headless.is_some_and(|it| find_program(machine, it.program).is_some())
    }
}

impl ClientCommand {
    /// Runs nothing. `known` is where it was found before, and `folder` is made when it is needed.
    pub fn find(
        client: ClientId,
        machine: &Machine,
        known: Option<&Path>,
        folder: PathBuf,
    ) -> Result<Self, LearningRefusal> {
        let tool = client.title().to_owned();
        let Some(headless) = client.descriptor().headless else {
            return Err(LearningRefusal::ClientHasNoCommand { tool });
        };
        let known = known.filter(|known| known.is_file()).map(PathBuf::from);
        let program = known.or_else(|| find_program(machine, headless.program));
        let program = program
            .ok_or(LearningRefusal::ClientMissing { tool, program: headless.program.into() })?;
        Ok(Self { client, headless, machine: machine.clone(), program, folder, patience: PATIENCE })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Allows an answer this long, in place of ten minutes.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Setting `stop` ends the command, and whatever it has started.
    pub fn ask(&self, prompt: &str, stop: &AtomicBool) -> Result<String, LearningRefusal> {
        let (tool, mut command) = (self.client.title().to_owned(), self.command());
        let ready = fs::create_dir_all(&self.folder)
            .and_then(|()| (self.headless.prepare)(self, &mut command));
        let ended = ready.map_err(Halt::Unstarted);
        let ended = ended.and_then(|()| process::run(&mut command, prompt, self.patience, stop));
        (self.headless.tidy)(self);
        match ended {
            Ok(Ended { is_success: true, output, .. }) if !output.trim().is_empty() => Ok(output),
            Ok(Ended { output, errors, .. }) => {
                Err(self.fault(&[errors, output].join("\n"), prompt))
            }
            Err(Halt::Stopped) => Err(LearningRefusal::LearningStopped),
            Err(Halt::TooMuchOutput) => Err(LearningRefusal::ClientGarbled { tool }),
            Err(Halt::TimedOut) => {
                let minutes = self.patience.as_secs().div_ceil(60) as u32;
                Err(LearningRefusal::ClientTimedOut { tool, minutes })
            }
            Err(Halt::Unstarted(error)) => {
                Err(LearningRefusal::ClientFailed { tool, output: error.to_string() })
            }
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).env_clear().envs(&self.machine.variables);
        // One from npm needs the `node` beside it.
        let folders =
            path_of(&self.machine).into_iter().chain(self.program.parent().map(PathBuf::from));
        command.envs(std::env::join_paths(folders).map(|path| ("PATH", path)));
        // opencode takes its project from `PWD`.
        command.env(NO_HOOKS, "1").env("NO_COLOR", "1").env("PWD", &self.folder);
        command
    }

    /// No client has an exit code for these, so its words must tell.
    fn fault(&self, said: &str, prompt: &str) -> LearningRefusal {
        let (tool, program) = (self.client.title().to_owned(), self.headless.program.to_owned());
        // Codex prints the prompt again, which may hold any of these words.
        let is_own = |line: &&str| !prompt.contains(*line) && !line.starts_with("at ");
        let lines = Vec::from_iter(said.lines().map(str::trim).rev().filter(is_own).take(40));
        let text = lines.join("\n").to_lowercase().replace('_', " ");
        let has = |phrases: &str| phrases.split(", ").any(|phrase| text.contains(phrase));
        if has(OUT_OF_QUOTA) {
            LearningRefusal::ClientOutOfQuota { tool }
        } else if has(TOO_LONG) {
            LearningRefusal::ClientWindowTooSmall { tool }
        } else if has(LOGGED_OUT) {
            LearningRefusal::ClientLoggedOut { tool, program }
        } else {
            let is_error = |line: &&&str| line.to_lowercase().contains("error");
            let line = lines.iter().find(is_error).or(lines.first()).unwrap_or(&"…");
            let line = vouchsafe_screening::redact(&line.replace(char::is_control, " "));
            let output = vouchsafe_core::one_line(&line, COMPLAINT_CHARACTERS);
            LearningRefusal::ClientFailed { tool, output }
        }
    }
}

fn path_of(machine: &Machine) -> Vec<PathBuf> {
    let set = machine.variables.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
    let folders = set.into_iter().flat_map(|(_, path)| std::env::split_paths(path));
    folders.filter(|folder| folder.is_absolute()).collect()
}

fn find_program(machine: &Machine, name: &str) -> Option<PathBuf> {
    let mut folders = path_of(machine);
    folders.extend(IN_THE_HOME_FOLDER.map(|folder| machine.home.join(folder)));
    let versions = crate::catalogue::folders_in(&machine.home.join(".nvm/versions/node"));
    folders.extend(versions.iter().rev().map(|version| version.join("bin")));
    let endings: &[&str] = match machine.platform {
        Platform::Windows => &[".exe", ".cmd"],
        Platform::Linux => &[""],
        Platform::MacOs => {
            folders.extend(["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from));
            &[""]
        }
    };
    let files = |folder: PathBuf| endings.iter().map(move |it| folder.join([name, it].concat()));
    folders.into_iter().flat_map(files).find(|file| file.is_file())
}
