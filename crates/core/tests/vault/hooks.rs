//! What hooks record while the vault is busy, and what a command may read in an agent's terminal.

use std::fs;
use std::path::{Path, PathBuf};

use vouchsafe_core::agent::{Connection, HookCall, Moment, Turn};
use vouchsafe_core::crdt::{Level, Speaker};
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::device::Setup;
use vouchsafe_core::owner::journal::JournalListing;
use vouchsafe_core::project::Naming;

use crate::laptop::Laptop;

fn grant(laptop: &mut Laptop, agent: &str, level: Level, journal: bool) {
    let change = GrantChange { journal: Some(journal), ..GrantChange::to_level(agent, level) };
    laptop.owner().grant(&change).unwrap();
}

/// Returns the file in which the prompt waits.
fn say_while_busy(laptop: &mut Laptop, text: &str) -> PathBuf {
    grant(laptop, "coder", Level::Propose, true);
    let other = laptop.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let turn = Turn { conversation: Some("one"), speaker: Speaker::Owner, text };
    laptop.vault.agent(&mut Connection::new("coder")).record(&turn).unwrap();
    laptop.vault.home().join("spool").read_dir().unwrap().next().unwrap().unwrap().path()
}

fn episodes(laptop: &mut Laptop) -> Vec<Record> {
    laptop.owner().journal(&JournalListing::default()).unwrap().items
}

#[test]
fn a_spooled_prompt_is_redacted_keeps_its_time_and_is_taken_in_once() {
    let mut laptop = Laptop::new();
    let file = say_while_busy(&mut laptop, "The password is Xk29!pq7Zr");
    let waiting = fs::read_to_string(&file).unwrap();
    assert!(waiting.contains("[redacted]") && !waiting.contains("Xk29"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);

    laptop.clock.advance(3600);
    let taken = episodes(&mut laptop);
    assert_eq!(taken[0].fact, "The password is [redacted]");
    assert!(taken[0].created_at.starts_with("2027-01-15T08:00:00"), "{}", taken[0].created_at);
    assert!(!file.exists());
    // As after a crash between the commit and the deletion.
    fs::write(&file, waiting).unwrap();
    assert_eq!(episodes(&mut laptop).len(), 1);
    assert!(!file.exists());
}

#[test]
fn a_spooled_prompt_goes_if_its_agent_has_lost_the_journal() {
    let mut laptop = Laptop::new();
    let file = say_while_busy(&mut laptop, "Met qzxwvu.");
    let waiting = fs::read(&file).unwrap();
    fs::remove_file(&file).unwrap();
    grant(&mut laptop, "coder", Level::Propose, false);
    fs::write(&file, waiting).unwrap();
    assert!(episodes(&mut laptop).is_empty() && !file.exists());
}

#[test]
fn a_spooled_prompt_does_not_bring_a_forgotten_fact_back() {
    let (mut laptop, fact) = (Laptop::new(), "The landlord is called Qzxwvu.");
    let id = laptop.owner().add(&Draft::of(fact)).unwrap().memory_id;
    laptop.owner().forget(id, false).unwrap();
    let file = say_while_busy(&mut laptop, &format!("Write to him. {fact}"));
    assert_eq!(episodes(&mut laptop)[0].fact, "Write to him. [a remembered fact]");
    assert!(!file.exists() && !laptop.any_file_holds("Qzxwvu"));
}

/// As a hook in `folder` does that runs out of time on a busy vault whose index is out of date.
fn run_out_of_time(laptop: &mut Laptop, agent: &str, folder: &Path, text: &str) {
    let other = laptop.database();
    let outdate = "DELETE FROM local WHERE key = 'projection-version'";
    other.execute_batch(&format!("{outdate}; BEGIN IMMEDIATE")).unwrap();
    assert!(laptop.vault.needs_reindex().unwrap());
    let (moment, text) = (Moment::Prompt, text.into());
    let call = HookCall { moment, text, takes_context: true, ..HookCall::default() };
    laptop.vault.spool_hook(&Connection::new(agent), &call, &[folder.into()], None).unwrap();
}

#[test]
fn a_hook_that_runs_out_of_time_keeps_its_prompt_in_its_project() {
    let (mut laptop, folders) = (Laptop::new(), tempfile::tempdir().unwrap());
    let [kept, lost] = ["kept", "lost"].map(|name| folders.path().join(name));
    grant(&mut laptop, "coder", Level::Propose, true);
    for folder in [&kept, &lost] {
        fs::create_dir(folder).unwrap();
        run_out_of_time(&mut laptop, "coder", folder, "The password is Xk29!pq7Zr");
        laptop.clock.advance(60);
    }
    run_out_of_time(&mut laptop, "other", &kept, "Met qzxwvu.");
    assert!(!laptop.any_file_holds("Xk29") && !laptop.any_file_holds("qzxwvu"));
    fs::remove_dir(&lost).unwrap();

    let taken = episodes(&mut laptop);
    let project = laptop.vault.project_at(&kept, Naming::Named).unwrap();
    assert_eq!(taken.len(), 2);
    assert_eq!(taken[1].scope.project(), project.as_ref());
    assert!(taken[0].scope.project().is_some_and(|own| Some(own) != project.as_ref()));
}

#[test]
fn in_an_agents_terminal_no_other_name_reads_more_than_it_may() {
    let mut laptop = Laptop::new();
    laptop.owner().add(&Draft::of("Likes tea")).unwrap();
    let read = |laptop: &mut Laptop, hosts: &[&str]| {
        let mut other = Connection::new("other").in_terminal_of(hosts);
        laptop.vault.agent(&mut other).context(Some("tea"), None).map(|pack| pack.results.len())
    };
    assert_eq!(read(&mut laptop, &["codex"]), Ok(1));
    let limit = GrantChange::to_level("codex", Level::ReadOnly);
    laptop.owner().grant(&GrantChange { hide_personal: Some(true), ..limit }).unwrap();
    assert_eq!(read(&mut laptop, &["codex"]), Ok(0));
    grant(&mut laptop, "codex", Level::None, false);
    assert!(read(&mut laptop, &["codex"]).unwrap_err().to_string().contains("codex"));
    assert_eq!(read(&mut laptop, &[]), Ok(1));
    assert!(read(&mut laptop, &["other", "codex"]).is_err());

    laptop.owner().set_up(&Setup { allow_scripts: Some(true), ..Setup::default() }).unwrap();
    assert!(laptop.vault.owner(Presence::Agent("gemini")).is_ok());
    assert!(laptop.vault.owner(Presence::Agent("codex")).is_err());
    let reader = |agent| GrantChange::to_level(agent, Level::ReadOnly);
    for (agent, limit) in [
        ("gemini", GrantChange { hide_personal: Some(true), ..reader("gemini") }),
        ("cursor", GrantChange { projects: Some(vec!["app".into()]), ..reader("cursor") }),
    ] {
        laptop.owner().grant(&limit).unwrap();
        assert!(laptop.vault.owner(Presence::Agent(agent)).is_err());
    }
}
