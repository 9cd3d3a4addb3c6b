//! Whether consolidation runs by itself, and which model it uses. Neither is synced.

use serde::{Deserialize, Serialize};
use serde_json::Map;
use ts_rs::TS;
use vouchsafe_learn::{Endpoint, Fault};

use super::{Consolidator, LAST_RUN, LastRun};
use crate::memory::text::label;
use crate::owner::Owner;
use crate::vault::preferences::PreferencesChange;
use crate::{Error, ErrorCode, Result};

const ENDPOINT: &str = "consolidation-endpoint";
const DEFAULT_SECONDS: u32 = 180;
const MOST_SECONDS: u32 = 3600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelEndpoint {
    /// The base address, such as `http://localhost:11434/v1`.
    pub url: String,
    pub model: String,
    /// How long one answer may take.
    pub timeout_seconds: u32,
    /// The name of its key in the keyring, if it has one.
    pub key_name: Option<String>,
}

impl ModelEndpoint {
    pub fn new(url: &str, model: &str, timeout_seconds: Option<u32>) -> Result<Self> {
        let invalid = |message: String| ErrorCode::InvalidEnvelope.because(message);
        let url = Endpoint::address(url)
            .map_err(|cause| invalid(format!("The address cannot be used. {cause}.")))?;
        let timeout_seconds = timeout_seconds.unwrap_or(DEFAULT_SECONDS);
        if !(1..=MOST_SECONDS).contains(&timeout_seconds) {
            return Err(invalid(format!("The time-out must be from 1 to {MOST_SECONDS} seconds.")));
        }
        let (url, model) = (label("address", &url)?, label("model's name", model)?);
        Ok(Self { url, model, timeout_seconds, key_name: None })
    }

    pub fn failure(&self, fault: &Fault) -> Error {
        let advice = match fault {
            Fault::Unreachable(_) => "Check the address, and that the server runs",
            Fault::TimedOut => "Allow it more time, or choose a smaller model",
            Fault::RateLimited => "It is asked again later",
            Fault::Unauthorised => "Check the key",
            Fault::OutOfCredit => "Check its plan and billing",
            Fault::Declined => "If this lasts, choose another model",
            Fault::Refused(500..) => "It may be busy, or still loading the model",
            Fault::Refused(_) => "Check the address and the model's name",
            _ => "If this lasts, choose a larger model",
        };
        let message = format!("The model at {} failed: {fault}. {advice}.", self.url);
        ErrorCode::EndpointFailed.because(message)
    }
}

impl Owner<'_> {
    pub fn set_nightly_consolidation(&mut self, is_on: bool) -> Result<()> {
        let change = Map::from_iter([("consolidate_nightly".into(), is_on.into())]);
        self.set_preferences(&PreferencesChange(change)).map(drop)
    }
}

impl Consolidator<'_> {
    pub fn is_nightly(&mut self) -> Result<bool> {
        Ok(self.vault.preferences()?.consolidate_nightly)
    }

    pub fn endpoint(&mut self) -> Result<Option<ModelEndpoint>> {
        self.vault.read(|tx| Ok(tx.local().get(ENDPOINT)?))
    }

    pub fn set_endpoint(&mut self, endpoint: Option<&ModelEndpoint>) -> Result<()> {
        self.vault.write(|tx| {
            // The next night has new work, and the last problem was another model's.
            if let Some(run) = tx.local().get::<LastRun>(LAST_RUN)? {
                let run = LastRun { is_finished: false, problem: None, ..run };
                tx.local().set(LAST_RUN, &run)?;
            }
            tx.mark_changed();
            Ok(match endpoint {
                Some(endpoint) => tx.local().set(ENDPOINT, endpoint),
                None => tx.local().clear(ENDPOINT),
            }?)
        })
    }
}
