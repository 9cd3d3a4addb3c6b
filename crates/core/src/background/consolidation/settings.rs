//! Whether consolidation runs by itself, and which model it uses. Neither is synced.

use serde::{Deserialize, Serialize};
use serde_json::Map;
use ts_rs::TS;
use vouchsafe_learn::{AddressError, Endpoint, ModelError};

use super::client::{CHOICE, ChosenClient};
use super::{Consolidator, LAST_RUN, LastRun};
use crate::memory::text::label;
use crate::owner::Owner;
use crate::refusal::UpkeepRefusal;
use crate::vault::preferences::PreferencesChange;
use crate::{Error, Result};

const ENDPOINT: &str = "consolidation-endpoint";
const DEFAULT_SECONDS: u32 = 180;
const MOST_SECONDS: u32 = 3600;

/// An OpenAI-compatible server, and the model on it that reads the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelEndpoint {
    /// The base address, such as `http://localhost:11434/v1`.
    pub url: String,
    /// The model's name at that address.
    pub model: String,
    /// How long one answer may take.
    pub timeout_seconds: u32,
    /// The name of its key in the keyring, if it has one.
    pub key_name: Option<String>,
}

/// Where the episodes go that a model reads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelDestination {
    /// A server on this laptop.
    ThisLaptop,
    /// A server on this laptop, which passes them on to its maker's cloud.
    Forwarded,
    /// Another computer.
    Remote,
    /// Another computer, in the clear.
    RemoteUnencrypted,
}

impl ModelDestination {
    /// Of an address and a model's name, as they were typed.
    pub fn of(url: &str, model: &str) -> Self {
        let url = url.trim().to_lowercase();
        match Endpoint::is_on_this_device(&url) {
            true if Endpoint::is_cloud_model(model) => Self::Forwarded,
            true => Self::ThisLaptop,
            false if url.starts_with("http:") => Self::RemoteUnencrypted,
            false => Self::Remote,
        }
    }
}

impl ModelEndpoint {
    /// Checks what the owner typed. It has no key yet.
    pub fn new(url: &str, model: &str, timeout_seconds: Option<u32>) -> Result<Self> {
        let url = Endpoint::address(url).map_err(|error| match error {
            AddressError::NotHttp => UpkeepRefusal::AddressNotHttp,
            AddressError::HasCredentials => UpkeepRefusal::AddressHasCredentials,
        })?;
        let timeout_seconds = timeout_seconds.unwrap_or(DEFAULT_SECONDS);
        if !(1..=MOST_SECONDS).contains(&timeout_seconds) {
            return Err(UpkeepRefusal::TimeoutOutOfRange { most: MOST_SECONDS }.into());
        }
        let (url, model) = (label("address", &url)?, label("model's name", model)?);
        Ok(Self { url, model, timeout_seconds, key_name: None })
    }

    /// This endpoint's failure, as a refusal.
    pub fn failure(&self, error: &ModelError) -> Error {
        use UpkeepRefusal::*;
        let url = self.url.clone();
        Error::from(match error.clone() {
            ModelError::Unreachable(cause) => ModelUnreachable { url, cause },
            ModelError::TimedOut => ModelTimedOut { url },
            ModelError::RateLimited => ModelRateLimited { url },
            ModelError::OutOfCredit => ModelOutOfCredit { url },
            ModelError::Unauthorised => ModelRefusedKey { url },
            ModelError::Refused(status @ 500..) => ModelBusy { url, status },
            ModelError::Refused(status) => ModelRefused { url, status },
            ModelError::TooLong => ModelWindowTooSmall { url },
            ModelError::Declined => ModelDeclined { url },
            ModelError::Garbled => ModelGarbled { url },
            ModelError::Unfounded => ModelUnfounded { url },
            ModelError::Unsafe => ModelUnsafe { url },
        })
    }
}

impl Owner<'_> {
    /// Switches the nightly run on or off, on this laptop.
    pub fn set_nightly_consolidation(&mut self, is_on: bool) -> Result<()> {
        let change = Map::from_iter([("consolidate_nightly".into(), is_on.into())]);
        self.set_preferences(&PreferencesChange(change)).map(drop)
    }
}

impl Consolidator<'_> {
    /// Whether it runs each night on this laptop.
    pub fn is_nightly(&mut self) -> Result<bool> {
        Ok(self.vault.preferences()?.consolidate_nightly)
    }

    /// Nothing, while the built-in rules work alone.
    pub fn endpoint(&mut self) -> Result<Option<ModelEndpoint>> {
        self.vault.read(|tx| Ok(tx.local().get(ENDPOINT)?))
    }

    /// Chooses an endpoint in the place of any client, or with nothing the built-in rules.
    pub fn set_endpoint(&mut self, endpoint: Option<&ModelEndpoint>) -> Result<()> {
        self.choose(endpoint.map(|endpoint| (ENDPOINT, endpoint)))
    }

    /// Chooses a client in the place of any endpoint.
    pub fn set_client(&mut self, client: &ChosenClient) -> Result<()> {
        self.choose(Some((CHOICE, client)))
    }

    fn choose(&mut self, choice: Option<(&str, &impl Serialize)>) -> Result<()> {
        self.vault.write(|tx| {
            // The next night has new work, and the last problem was another model's.
            if let Some(run) = tx.local().get::<LastRun>(LAST_RUN)? {
                let run = LastRun { is_finished: false, problem: None, ..run };
                tx.local().set(LAST_RUN, &run)?;
            }
            tx.mark_changed();
            [ENDPOINT, CHOICE].into_iter().try_for_each(|key| tx.local().clear(key))?;
            Ok(choice.map_or(Ok(()), |(key, chosen)| tx.local().set(key, chosen))?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::ModelDestination::{self, *};

    #[test]
    fn a_cloud_model_leaves_the_laptop_whatever_its_address() {
        for (url, model, destination) in [
            ("http://localhost:11434/v1", "llama3.2", ThisLaptop),
            ("http://localhost:11434/v1", "cloudy:7b", ThisLaptop),
            ("http://localhost:11434/v1", "gpt-oss:120b-cloud", Forwarded),
            ("http://127.0.0.1:11434", " GLM-4.6:Cloud ", Forwarded),
            ("http://[::1]:11434", "small-cloud:latest", Forwarded),
            ("HTTP://models.example.org", "small", RemoteUnencrypted),
            ("https://models.example.org", "small:cloud", Remote),
        ] {
            assert_eq!(ModelDestination::of(url, model), destination, "{url} {model}");
        }
    }
}
