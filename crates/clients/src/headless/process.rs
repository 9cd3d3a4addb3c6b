//! Runs a command to its end, within a time and a size.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Thirty lessons take a fiftieth of it.
const MOST_OUTPUT_BYTES: usize = 1 << 20;
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// For its last words, should something that it started still hold the pipe.
const TIME_TO_DRAIN: Duration = Duration::from_secs(2);

pub(super) struct Ended {
    pub is_success: bool,
    pub output: String,
    pub errors: String,
}

/// Why it did not come to its own end.
pub(super) enum Halt {
    Unstarted(io::Error),
    Stopped,
    TimedOut,
    TooMuchOutput,
}

pub(super) fn run(
    command: &mut Command,
    input: &str,
    patience: Duration,
    stop: &AtomicBool,
) -> Result<Ended, Halt> {
    if stop.load(Ordering::Relaxed) {
        return Err(Halt::Stopped);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = apart(command).spawn().map_err(Halt::Unstarted)?;
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    let (output, errors) = (gathered(child.stdout.take()), gathered(child.stderr.take()));
    let (since, mut said) = (Instant::now(), None);
    let outcome = loop {
        said = said.or_else(|| output.try_recv().ok());
        if said.as_ref().is_some_and(|it| it.len() > MOST_OUTPUT_BYTES) {
            break Err(Halt::TooMuchOutput);
        }
        match child.try_wait() {
            Err(error) => break Err(Halt::Unstarted(error)),
            Ok(Some(status)) => break Ok(status.success()),
            _ if stop.load(Ordering::Relaxed) => break Err(Halt::Stopped),
            _ if since.elapsed() > patience => break Err(Halt::TimedOut),
            Ok(None) => thread::sleep(LOOK_EVERY),
        }
    };
    let is_success = outcome.inspect_err(|_| end(&mut child))?;
    let rest = |pipe: &Receiver<String>| pipe.recv_timeout(TIME_TO_DRAIN).unwrap_or_default();
    Ok(Ended { is_success, output: said.unwrap_or_else(|| rest(&output)), errors: rest(&errors) })
}

/// All that comes through a pipe, or one byte more than may.
fn gathered(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (done, text) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        pipe.by_ref().take(MOST_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes).ok();
        done.send(String::from_utf8_lossy(&bytes).into_owned()).ok();
        io::copy(&mut pipe, &mut io::sink()).ok()
    });
    text
}

/// In a group of its own, since a client from npm is a script that starts the real program.
#[cfg(unix)]
fn apart(command: &mut Command) -> &mut Command {
    std::os::unix::process::CommandExt::process_group(command, 0)
}

#[cfg(unix)]
fn end(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    kill_process_group(Pid::from_child(child), Signal::KILL).ok();
    child.wait().ok();
}

#[cfg(windows)]
fn apart(command: &mut Command) -> &mut Command {
    vouchsafe_platform::unseen(command)
}

#[cfg(windows)]
fn end(child: &mut Child) {
    let mut with_its_children = Command::new("taskkill");
    apart(with_its_children.args(["/T", "/F", "/PID", &child.id().to_string()])).output().ok();
    child.kill().ok();
    child.wait().ok();
}
