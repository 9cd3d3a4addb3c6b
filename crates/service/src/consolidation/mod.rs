//! Runs consolidation: each night in the service, and on demand in any process.

mod client;
mod key;
mod nightly;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::background::consolidation::{
    ChosenClient, Consolidated, Consolidator, ModelDestination, ModelEndpoint, Trigger,
};
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_learn::{Endpoint, LanguageModel};

pub use self::client::{Learning, LearningOffer};
pub(crate) use self::key::Keys;
pub(crate) use self::nightly::keep_up;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConsolidationStatus {
    pub nightly: bool,
    pub endpoint: Option<ModelEndpoint>,
    /// The client that reads the journal in place of an endpoint.
    pub client: Option<ChosenClient>,
    /// Whether what is sent to the model goes to another computer.
    pub leaves_this_device: bool,
    pub destination: Option<ModelDestination>,
    pub last_run_at: Option<String>,
    /// What went wrong with the model in that run.
    pub problem: Option<Error>,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ModelChoice {
    pub url: String,
    pub model: String,
    pub timeout_seconds: Option<u32>,
    /// Left out, the key that this address has is kept. Empty, it is removed.
    pub key: Option<String>,
}

pub struct Consolidation<'a>(pub Consolidator<'a>);

impl Consolidation<'_> {
    pub fn run(&mut self, trigger: Trigger) -> Result<Consolidated> {
        self.run_followed(trigger, &Learning::default())
    }

    /// With the model or the client that was chosen.
    pub fn run_followed(&mut self, trigger: Trigger, learning: &Learning) -> Result<Consolidated> {
        let chosen = self.0.client()?;
        self.run_as(trigger, chosen.as_ref(), learning)
    }

    pub fn status(&mut self) -> Result<ConsolidationStatus> {
        let (endpoint, (at, problem)) = (self.0.endpoint()?, self.0.last_run()?.unzip());
        let at = at.and_then(|at| jiff::Timestamp::from_second(at / 1000).ok());
        let destination = endpoint.as_ref().map(|set| ModelDestination::of(&set.url, &set.model));
        let client = self.0.client()?;
        Ok(ConsolidationStatus {
            nightly: self.0.is_nightly()?,
            leaves_this_device: client.is_some()
                || destination.is_some_and(|to| to != ModelDestination::ThisLaptop),
            destination,
            client,
            endpoint,
            last_run_at: at.map(|at| at.to_string()),
            problem: problem.flatten(),
        })
    }

    /// Asks the model for a word, with nothing from the journal. It changes nothing.
    pub fn check(&mut self, choice: &ModelChoice) -> Result<()> {
        let endpoint = self.endpoint_of(choice)?;
        let key = match choice.typed_key()? {
            Some(typed) => Some(typed.to_owned()),
            None => key(self.0.vault(), &endpoint)?,
        };
        client(&endpoint, key).check().map_err(|fault| endpoint.failure(&fault))
    }

    /// Nothing goes back to the rules alone.
    pub fn choose(&mut self, choice: Option<&ModelChoice>) -> Result<()> {
        let (keys, old) = (Keys::of(self.0.vault())?, self.0.endpoint()?);
        let mut new = choice.map(|choice| self.endpoint_of(choice)).transpose()?;
        if let (Some(new), Some(choice)) = (&mut new, choice)
            && let Some(typed) = choice.typed_key()?
        {
            new.key_name = Some(keys.keep(typed)?);
        }
        self.0.set_endpoint(new.as_ref())?;
        let in_use = new.and_then(|new| new.key_name);
        if let Some(unused) =
            old.and_then(|old| old.key_name).filter(|n| Some(n) != in_use.as_ref())
        {
            keys.discard(&unused);
        }
        Ok(())
    }

    /// A key is never sent to another address than the one that it was given for.
    fn endpoint_of(&mut self, choice: &ModelChoice) -> Result<ModelEndpoint> {
        let new = ModelEndpoint::new(&choice.url, &choice.model, choice.timeout_seconds)?;
        let old = self.0.endpoint()?.filter(|old| old.url == new.url && choice.key.is_none());
        Ok(ModelEndpoint { key_name: old.and_then(|old| old.key_name), ..new })
    }
}

impl ModelChoice {
    fn typed_key(&self) -> Result<Option<&str>> {
        let typed = self.key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        typed.map(key::checked).transpose()
    }
}

fn endpoint_model(vault: &mut Vault, endpoint: &ModelEndpoint) -> Result<Box<dyn LanguageModel>> {
    Ok(Box::new(client(endpoint, key(vault, endpoint)?)))
}

fn key(vault: &mut Vault, endpoint: &ModelEndpoint) -> Result<Option<String>> {
    endpoint.key_name.as_ref().map(|name| Keys::of(vault)?.load(name)).transpose()
}

fn client(endpoint: &ModelEndpoint, key: Option<String>) -> Endpoint {
    let patience = Duration::from_secs(endpoint.timeout_seconds.into());
    Endpoint::new(&endpoint.url, &endpoint.model, key, patience)
}
