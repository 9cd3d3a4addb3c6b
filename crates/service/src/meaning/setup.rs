//! Installing and removing the model, for the window and the command. Neither needs a service.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::background::vectors::Coverage;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::{Error, Result};
use vouchsafe_embed::{DOWNLOAD_BYTES, MODEL_NAME, ModelFolder, Source, VECTOR_KIND};
use vouchsafe_ipc::Client;
use vouchsafe_platform::as_typed;

use super::refusal;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelStatus {
    pub name: String,
    pub folder: PathBuf,
    pub installed: bool,
    pub installing: bool,
    /// With what an unfinished installation has fetched.
    pub bytes_present: u32,
    pub bytes_total: u32,
    /// Whether the service runs.
    pub running: bool,
    /// Whether the service has the model loaded.
    pub ready: bool,
    pub embedded: u32,
    pub pending: u32,
    pub problem: Option<Error>,
}

pub struct ModelSetup<'a> {
    folder: ModelFolder,
    service: &'a Client,
}

impl<'a> ModelSetup<'a> {
    pub fn new(service: &'a Client) -> Result<Self> {
        Ok(Self { folder: ModelFolder::of_user().map_err(refusal)?, service })
    }

    /// From a folder, or else from the hub. `progress` is told the bytes so far and in all.
    pub fn install(
        &self,
        name_or_folder: Option<&Path>,
        mut progress: impl FnMut(u64, u64) -> ControlFlow<()>,
    ) -> Result<()> {
        let source =
            name_or_folder.map_or(Ok(Source::hub()), |name| Source::named(&as_typed(name)));
        source
            .and_then(|source| self.folder.install(&source, |done| progress(done, DOWNLOAD_BYTES)))
            .map_err(refusal)?;
        self.service.wake_model();
        Ok(())
    }

    /// Deletes the model, and this vault's vectors.
    pub fn remove(&self, owner: &mut Owner) -> Result<()> {
        self.folder.remove().map_err(refusal)?;
        owner.drop_vectors()
    }

    pub fn status(&self, owner: &mut Owner) -> Result<ModelStatus> {
        let Coverage { embedded, pending } = owner.coverage(VECTOR_KIND)?;
        let (installed, state) = (self.folder.is_installed(), self.service.model_state());
        let damage = self.folder.check_sizes().err().map(refusal);
        let reported = state.as_ref().and_then(|state| state.problem.clone());
        Ok(ModelStatus {
            name: MODEL_NAME.into(),
            folder: self.folder.path().into(),
            installed,
            installing: self.folder.is_installing(),
            bytes_present: self.folder.bytes_present().min(DOWNLOAD_BYTES) as u32,
            bytes_total: DOWNLOAD_BYTES as u32,
            running: state.is_some(),
            ready: damage.is_none() && state.is_some_and(|state| state.is_loaded),
            embedded,
            pending,
            problem: damage.or(reported).filter(|_| installed),
        })
    }
}
