//! Runs consolidation with a client's command as the model.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_clients::{ClientCommand, ClientId, Machine};
use vouchsafe_core::Result;
use vouchsafe_core::background::consolidation::{
    ChosenClient, ClientRun, Consolidated, LearningPlan, Learnt, Trigger,
};
use vouchsafe_core::crdt::Named;
use vouchsafe_core::refusal::LearningRefusal;
use vouchsafe_platform::lock;

use super::{Consolidation, endpoint_model};

/// In the vault's folder.
const WORKING_FOLDER: &str = "learning";

/// Lets another thread follow a run, and stop it.
#[derive(Default)]
pub struct Learning {
    stop: AtomicBool,
    progress: Mutex<Option<Learnt>>,
}

impl Learning {
    /// Nothing, until a client is asked.
    pub fn progress(&self) -> Option<Learnt> {
        *lock(&self.progress)
    }

    /// What has been read is kept.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// What the owner is told before anything is sent.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LearningOffer {
    pub client: ClientId,
    /// Where the client sends it by default, if it has one default.
    pub provider: Option<String>,
    pub plan: LearningPlan,
}

impl Consolidation<'_> {
    /// The clients whose command is on this laptop. It runs none of them.
    pub fn learners(&mut self) -> Vec<ClientId> {
        ClientId::ALL.iter().copied().filter(|client| self.command(*client, None).is_ok()).collect()
    }

    /// Without a limit, the one that was chosen before.
    pub fn offer(&mut self, client: ClientId, limit: Option<u32>) -> Result<LearningOffer> {
        self.command(client, None)?;
        let limit = ChosenClient::checked_limit(limit.or(self.0.client()?.map(|it| it.limit)))?;
        let plan = self.0.plan(client.name(), limit)?;
        Ok(LearningOffer { client, provider: client.provider().map(Into::into), plan })
    }

    /// Runs it now, and if `is_kept` each night too.
    pub fn learn(
        &mut self,
        client: ClientId,
        limit: u32,
        is_kept: bool,
        learning: &Learning,
    ) -> Result<Consolidated> {
        let program = self.command(client, None)?.program().into();
        let limit = ChosenClient::checked_limit(Some(limit))?;
        let chosen = ChosenClient { client: client.name().into(), program, limit };
        if is_kept {
            self.choose(None)?;
            self.0.set_client(&chosen)?;
        }
        self.run_as(Trigger::Request, Some(&chosen), learning)
    }

    pub(super) fn run_as(
        &mut self,
        trigger: Trigger,
        chosen: Option<&ChosenClient>,
        learning: &Learning,
    ) -> Result<Consolidated> {
        let chosen = chosen.and_then(|it| Some((ClientId::from_name(&it.client)?, it)));
        let Some((client, chosen)) = chosen else { return self.0.run(trigger, endpoint_model) };
        let command = self.command(client, Some(chosen));
        let run = ClientRun {
            agent: client.name(),
            title: client.title(),
            limit: chosen.limit,
            ask: &|prompt| command.as_ref().map_err(Clone::clone)?.ask(prompt, &learning.stop),
            report: &|progress| *lock(&learning.progress) = Some(progress),
        };
        self.0.run_with(trigger, endpoint_model, Some(&run))
    }

    fn command(
        &mut self,
        client: ClientId,
        chosen: Option<&ChosenClient>,
    ) -> std::result::Result<ClientCommand, LearningRefusal> {
        let machine = Machine::this().map_err(|error| LearningRefusal::ClientFailed {
            tool: client.title().into(),
            output: error.to_string(),
        })?;
        let folder = self.0.vault().home().join(WORKING_FOLDER);
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        ClientCommand::find(client, &machine, chosen.map(|it| it.program.as_path()), folder)
    }
}
