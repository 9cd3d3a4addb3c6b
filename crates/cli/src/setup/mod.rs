//! The `setup` command: first run, for a terminal. Each step is one that another command also has.

mod dialogue;
mod ending;
mod sources;

use clap::Args;
use dialogue::Dialogue;
use serde::Serialize;
use vouchsafe_clients::{ClientId, Clients, Login, Outcome};
use vouchsafe_core::crdt::{Level, MemoryType, Named, ScopeKind};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, Result};
use vouchsafe_ipc::Client;
use vouchsafe_service::ModelSetup;

use crate::output::{Failure, Output};
use crate::prompt;

#[derive(Args)]
pub struct Options {
    /// Ask nothing: connect every tool, and import rule files for review. It downloads nothing,
    /// and reads no conversation
    #[arg(long)]
    yes: bool,
    /// Also start the service, now and at each login
    #[arg(long)]
    service: bool,
}

#[derive(Default, Serialize)]
struct Report {
    connected: Vec<Outcome>,
    /// Candidates, from rule files.
    imported: u32,
    /// Of past conversations.
    episodes: u32,
    /// Where the entry for the start at login was written.
    login: Option<String>,
    /// What the first tool gets when it next starts in this folder.
    given: String,
    /// In Review.
    waiting: u32,
    failures: Vec<Failure>,
    #[serde(flatten)]
    failure: Option<Failure>,
}

struct Setup<'a, 'v> {
    owner: &'a mut Owner<'v>,
    service: &'a Client,
    clients: Clients,
    dialogue: Dialogue,
    report: Report,
    failures: Vec<Error>,
}

pub fn run(owner: &mut Owner, service: &Client, options: &Options, json: bool) -> Result<Output> {
    if !options.yes && !prompt::can_ask() {
        return Err(ClientsRefusal::NobodyToAsk.into());
    }
    let (clients, dialogue) = (Clients::here(owner.home())?, Dialogue::new(!options.yes, json));
    let mut setup =
        Setup { owner, service, clients, dialogue, report: Report::default(), failures: vec![] };
    setup.step(Setup::connect);
    setup.step(Setup::import_rule_files);
    if !options.yes {
        setup.step(Setup::read_conversations);
        setup.step(Setup::open_journal);
        setup.step(Setup::install_model);
    }
    setup.step(|setup| setup.start_at_login(options.service));
    setup.step(Setup::review);
    setup.step(Setup::add_first_fact);
    let ending = setup.ending()?;

    let Setup { mut report, failures, .. } = setup;
    report.failures = failures.iter().map(Failure::from).collect();
    report.failure = failures.first().map(Failure::from);
    Ok(Output::new(&report, |_| ending)?.failing_with(failures.into_iter().next()))
}

impl Setup<'_, '_> {
    /// One that fails holds up no other.
    fn step(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(failure) = step(self) {
            self.dialogue.say(&format!("  ! {failure}"));
            self.failures.push(failure);
        }
    }

    fn connected(&self) -> Vec<ClientId> {
        self.report.connected.iter().map(|outcome| outcome.client).collect()
    }

    fn connect(&mut self) -> Result<()> {
        let present = self.clients.present();
        self.dialogue.heading("AI tools");
        if present.is_empty() {
            self.dialogue.say(
                "  None was found. Install one and run this again, or paste what \
                 `vouchsafe connect --print` gives into its settings.",
            );
            return Ok(());
        }
        let question = "Connect them? They may then read your facts and propose new ones.";
        for client in self.dialogue.choose(present, |it| it.title().into(), question, true) {
            self.step(|setup| {
                let outcome = setup.clients.connect_as_usual(setup.owner, client)?;
                let level = setup.owner.agent_named(client.name())?.write_profile;
                let hooks = match setup.clients.row(client).hooks {
                    Some(true) => ", with hooks",
                    Some(false) => ", without hooks, as you chose",
                    None => "",
                };
                let (tool, level) = (client.title(), level.title());
                setup.dialogue.done(&format!("{tool} is connected as \"{level}\"{hooks}."));
                setup.report.connected.push(outcome);
                Ok(())
            });
        }
        Ok(())
    }

    fn open_journal(&mut self) -> Result<()> {
        let mut closed = Vec::new();
        for client in self.connected() {
            let agent = self.owner.agent_named(client.name())?;
            closed.extend(
                (!agent.journal && agent.write_profile >= Level::Propose).then_some(client),
            );
        }
        if closed.is_empty() {
            return Ok(());
        }
        self.dialogue.heading("The journal");
        self.dialogue.say(
            "  It keeps your prompts and the agents' replies, with secrets blanked out, so that\n  \
             one tool can go on where another stopped. Agents read it without your review.",
        );
        if self.dialogue.agrees("Let these tools write and read it?", false) {
            for client in closed {
                let usual = GrantChange::to_level(client.name(), Level::Propose);
                self.owner.grant(&GrantChange { level: None, journal: Some(true), ..usual })?;
            }
            self.dialogue.done("The journal is open to them.");
        }
        Ok(())
    }

    fn install_model(&mut self) -> Result<()> {
        let model = ModelSetup::new(self.service)?;
        let status = model.status(self.owner)?;
        if status.installed || status.installing {
            return Ok(());
        }
        self.dialogue.heading("Search by meaning");
        self.dialogue.say("  A model on this laptop finds facts that share no word with a prompt.");
        let megabytes = u64::from(status.bytes_total - status.bytes_present) / 1_000_000;
        if self.dialogue.agrees(&format!("Download it, {megabytes} MB from Hugging Face?"), false) {
            crate::model::install(&model, None)?;
            self.dialogue.done("The model is installed.");
        }
        Ok(())
    }

    fn start_at_login(&mut self, is_wanted: bool) -> Result<()> {
        let login = Login::new(&self.clients.machine, &self.clients.vault);
        if !is_wanted && (!self.dialogue.asks() || login.is_on()?) {
            return Ok(());
        }
        self.dialogue.heading("The service");
        self.dialogue.say(
            "  It syncs with your other laptops, runs the model, and tells you of stale facts.",
        );
        if !is_wanted && !self.dialogue.agrees("Start it now, and whenever you log in?", true) {
            return Ok(());
        }
        let entry = login.start_service(&self.clients.bridge)?;
        self.report.login = Some(entry.clone());
        if !self.service.is_running() {
            crate::background::detach(&self.clients.bridge, &self.clients.vault, &[])?;
        }
        self.dialogue.done(&format!("It runs, and starts at login from {entry}."));
        Ok(())
    }

    fn review(&mut self) -> Result<()> {
        let may_review = prompt::is_interactive() && crate::presence().refuse_agents().is_ok();
        if self.dialogue.asks() && self.report.imported > 0 && may_review {
            self.dialogue.heading("Review");
            if self.dialogue.agrees("Decide on the imported facts now?", false) {
                crate::review::run(self.owner)?;
            }
        }
        Ok(())
    }

    /// So that a new vault has something to give at once, which no tool has in a file of its own.
    fn add_first_fact(&mut self) -> Result<()> {
        if !self.dialogue.asks() || self.has_something_to_give()? {
            return Ok(());
        }
        self.dialogue.heading("A first fact");
        self.dialogue.say(
            "  What should every agent know of how you work? For example: I prefer short answers.",
        );
        while let Some(fact) = self.dialogue.text("Type it, or press Enter to skip:") {
            let (scope, memory_type) = (Some(ScopeKind::GlobalUser), Some(MemoryType::Preference));
            match self.owner.add(&Draft { scope, memory_type, ..Draft::of(fact) }) {
                Ok(_) => break,
                Err(refusal) => self.dialogue.say(&format!("  ! {refusal}")),
            }
        }
        Ok(())
    }
}
