//! A client's command as a model, with a script in its place.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::TempDir;
use vouchsafe_clients::{ClientCommand, ClientId, Machine, Platform};
use vouchsafe_core::refusal::LearningRefusal::{self, *};

const PROMPT: &str = "T1 person: \"the login hit a rate limit\"\n";

fn find(home: &TempDir, client: ClientId) -> Result<ClientCommand, LearningRefusal> {
    let machine =
        Machine { platform: Platform::Linux, home: home.path().into(), variables: [].into() };
    ClientCommand::find(client, &machine, None, home.path().join("work"))
}

fn with_script(script: &str) -> (TempDir, ClientCommand) {
    let home = TempDir::new().unwrap();
    let file = home.path().join(".local/bin/claude");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    let command = find(&home, ClientId::ClaudeCode).unwrap();
    (home, command)
}

/// A script that another test's fork still holds open cannot be run for a moment.
fn ask(command: &ClientCommand, stop: &AtomicBool) -> Result<String, LearningRefusal> {
    loop {
        match command.ask(PROMPT, stop) {
            Err(ClientFailed { output, .. }) if output.contains("Text file busy") => {}
            outcome => return outcome,
        }
    }
}

fn answer(script: &str) -> Result<String, LearningRefusal> {
    let (_home, command) = with_script(script);
    ask(&command, &AtomicBool::new(false))
}

#[test]
fn the_prompt_goes_in_by_stdin_and_hooks_are_off() {
    let said = answer("cat; echo \"$VOUCHSAFE_NO_HOOKS $*\"; cat claude.json").unwrap();
    assert!(said.starts_with(&format!("{PROMPT}1 -p --tools  --strict-mcp-config")), "{said}");
    assert!(said.contains("--no-session-persistence") && said.contains("disableAllHooks"));
}

#[test]
fn each_fault_is_named() {
    let home = TempDir::new().unwrap();
    assert!(matches!(find(&home, ClientId::Codex), Err(ClientMissing { .. })));
    assert!(matches!(find(&home, ClientId::Zed), Err(ClientHasNoCommand { .. })));
    let failing = |words| answer(&format!("cat >&2; echo '{words}'; exit 1")).unwrap_err();
    assert!(matches!(failing("Not logged in. Please run /login"), ClientLoggedOut { .. }));
    assert!(matches!(failing("ERROR: 429 Too Many Requests"), ClientOutOfQuota { .. }));
    assert!(matches!(failing("Prompt is too long"), ClientWindowTooSmall { .. }));
    let other = failing("error: unknown option");
    assert_eq!(
        other,
        ClientFailed { tool: "Claude Code".into(), output: "error: unknown option".into() }
    );
    assert!(matches!(answer("yes"), Err(ClientGarbled { .. })));
    let (_home, slow) = with_script("sleep 600");
    let slow = slow.with_patience(Duration::from_millis(50));
    assert!(matches!(ask(&slow, &AtomicBool::new(false)), Err(ClientTimedOut { .. })));
}

#[test]
fn stop_ends_what_the_command_has_started() {
    let (home, command) = with_script("(while :; do echo >> beat; sleep 0.02; done) & wait");
    let (beat, stop) = (home.path().join("work/beat"), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let asking = scope.spawn(|| ask(&command, &stop));
        while !beat.exists() && !asking.is_finished() {
            std::thread::sleep(Duration::from_millis(10));
        }
        stop.store(true, Ordering::Relaxed);
        assert_eq!(asking.join().unwrap(), Err(LearningStopped));
    });
    fs::remove_file(&beat).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    assert!(!beat.exists());
}
