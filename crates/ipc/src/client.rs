use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::recall::Similarities;
use vouchsafe_core::refusal::{ServiceRefusal, VaultRefusal};
use vouchsafe_core::replica::{Meeting, Sharing};
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, ErrorCode, Result, Vault};
use vouchsafe_platform::as_typed;

use crate::connection::{BRIEFLY, Stream, connect, exchange};
use crate::meaning::{self, Lateness};
use crate::{
    Address, Destination, FolderChoice, FolderInUse, Invitation, ModelState, Request,
    ServiceStatus, Unpaired, agent_lock,
};

const MODEL_PATIENCE: Duration = Duration::from_secs(2);
const STATUS_PATIENCE: Duration = Duration::from_secs(20);
pub const MAX_REQUEST_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug)]
pub struct Client {
    address: Address,
    stand_in: Option<StandIn>,
    lateness: Arc<Lateness>,
    _agent_lock: Option<Arc<File>>,
}

/// Answers a request for the vault in a folder, in this process, as its service would.
pub type StandIn = fn(&Path, Request) -> Result<String>;

impl Client {
    /// Opens a vault that tells its service of each change, and gives the client of that service.
    pub fn open_vault(home: &Path) -> Result<(Vault, Self)> {
        let vault = Vault::open(home)?;
        let client = Self::of(&vault);
        Ok((vault.with_service(client.clone()), client))
    }

    /// Opens a vault for a bridge. While it is open, the service keeps the model loaded.
    pub fn open_vault_for_agent(home: &Path) -> Result<Vault> {
        let vault = Vault::open(home)?;
        let client =
            Self { _agent_lock: agent_lock::hold(vault.home()).map(Arc::new), ..Self::of(&vault) };
        client.wake_model();
        Ok(vault.with_service(client))
    }

    pub fn of(vault: &Vault) -> Self {
        Self {
            address: Address::of(vault.home()),
            stand_in: None,
            lateness: Arc::default(),
            _agent_lock: None,
        }
    }

    /// Lets what needs no network work while no service runs.
    pub fn with_stand_in(self, stand_in: StandIn) -> Self {
        Self { stand_in: Some(stand_in), ..self }
    }

    /// The service's status, or what the vault knows if none runs.
    pub fn status(&self, owner: &mut Owner) -> Result<ServiceStatus> {
        match self.own_status() {
            Err(error) if error.error_code == ErrorCode::ServiceNotRunning => Ok(ServiceStatus {
                running: false,
                listening: Vec::new(),
                sync: owner.sync_state()?,
                problems: Vec::new(),
            }),
            status => status,
        }
    }

    /// What the service itself says.
    pub fn own_status(&self) -> Result<ServiceStatus> {
        self.ask(&Request::Status, Some(STATUS_PATIENCE))
    }

    pub fn ask_to_stop(&self) -> Result<()> {
        self.ask(&Request::Stop, Some(STATUS_PATIENCE))
    }

    pub fn invite(&self, asks_owner: bool) -> Result<Invitation> {
        self.ask(&Request::Invite { asks_owner }, None)
    }

    pub fn cancel_invitation(&self, ticket: Option<String>) -> Result<bool> {
        self.ask(&Request::CancelInvitation { ticket }, Some(STATUS_PATIENCE))
    }

    pub fn is_code_cancelled(&self) -> Result<bool> {
        self.ask(&Request::IsCodeCancelled, Some(STATUS_PATIENCE))
    }

    pub fn join(&self, ticket: &str) -> Result<Meeting> {
        self.ask(&Request::Join { ticket: ticket.to_owned() }, None)
    }

    pub fn knock(&self, ticket: &str) -> Result<Meeting> {
        self.ask(&Request::Knock { ticket: ticket.to_owned() }, None)
    }

    pub fn meeting(&self) -> Result<Option<Meeting>> {
        self.ask(&Request::Meeting, Some(STATUS_PATIENCE))
    }

    pub fn answer_pairing(&self, sharing: Sharing) -> Result<Meeting> {
        self.ask(&Request::AnswerPairing { sharing }, None)
    }

    pub fn decline_pairing(&self) -> Result<bool> {
        self.ask(&Request::DeclinePairing, Some(STATUS_PATIENCE))
    }

    pub fn sync_now(&self) -> Result<ServiceStatus> {
        self.ask(&Request::SyncNow, None)
    }

    pub fn remove_device(&self, device: &str) -> Result<Unpaired> {
        self.ask(&Request::RemoveDevice { device: device.to_owned() }, None)
    }

    pub fn reset_device(&self) -> Result<()> {
        self.ask(&Request::ResetDevice, None)
    }

    pub fn use_folder(&self, choice: FolderChoice) -> Result<FolderInUse> {
        // The service has a working folder of its own.
        let path = std::path::absolute(as_typed(&choice.path)).unwrap_or(choice.path);
        self.ask(&Request::UseFolder { folder: FolderChoice { path, ..choice } }, None)
    }

    /// Has the service load the model, if one is installed, or let go of one that no longer is.
    pub fn wake_model(&self) {
        self.send(&Request::WakeModel, BRIEFLY).ok();
    }

    /// Nothing, unless a service runs and answers.
    pub fn model_state(&self) -> Option<ModelState> {
        let service_only = Self { stand_in: None, ..self.clone() };
        service_only.ask(&Request::ModelState, Some(MODEL_PATIENCE)).ok()
    }

    /// Calls `changed` whenever something may have changed, until the service stops. It is given
    /// a destination when the window is asked for.
    pub fn watch(&self, mut changed: impl FnMut(Option<Destination>)) -> io::Result<()> {
        BufReader::new(self.send(&Request::Watch, STATUS_PATIENCE)?)
            .lines()
            .try_for_each(|line| line.map(|line| changed(serde_json::from_str(&line).ok())))
    }

    pub(crate) fn home(&self) -> &Path {
        self.address.home()
    }

    /// For a request so short that writing it cannot block.
    fn send(&self, request: &Request, patience: Duration) -> io::Result<Stream> {
        let mut stream = connect(&self.address, patience)?;
        stream.write_all(line_of(request)?.as_bytes())?;
        Ok(stream)
    }

    pub(crate) fn ask<T: DeserializeOwned>(
        &self,
        request: &Request,
        patience: Option<Duration>,
    ) -> Result<T> {
        let asked = line_of(request).map_err(Error::unavailable)?;
        if asked.len() as u64 > MAX_REQUEST_BYTES {
            let kilobytes = (MAX_REQUEST_BYTES >> 10) as u32;
            return Err(ServiceRefusal::RequestTooLarge { kilobytes }.into());
        }
        let stand_in = self.stand_in.filter(|_| !matches!(request, Request::Status));
        let line = match (connect(&self.address, patience.unwrap_or(STATUS_PATIENCE)), stand_in) {
            (Ok(stream), _) => exchange(stream, asked, patience, first_line).unwrap_or_default(),
            (Err(error), _) if error.kind() == io::ErrorKind::TimedOut => String::new(),
            (Err(_), Some(stand_in)) => stand_in(self.address.home(), request.clone())?,
            (Err(_), None) => return Err(VaultRefusal::ServiceNotRunning.into()),
        };
        serde_json::from_str(&line).unwrap_or_else(|_| Err(ServiceRefusal::NoAnswer.into()))
    }
}

fn line_of(request: &Request) -> io::Result<String> {
    Ok(serde_json::to_string(request)? + "\n")
}

fn first_line(stream: Stream) -> io::Result<String> {
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).map(|_| line)
}

impl ServiceLink for Client {
    fn changed(&self) {
        // With no service there is nobody to tell, and one that starts later reads the vault.
        self.send(&Request::Changed, BRIEFLY).ok();
    }

    fn is_running(&self) -> bool {
        connect(&self.address, BRIEFLY)
            .err()
            .is_none_or(|error| error.kind() == io::ErrorKind::TimedOut)
    }

    fn similarities(&self, query: &str) -> Option<Similarities> {
        let asked = line_of(&Request::Similarities { query: query.into() }).ok()?;
        self.lateness.ask(|patience| match connect(&self.address, patience) {
            Ok(stream) => exchange(stream, asked, Some(patience), meaning::decode),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => Err(error),
            Err(_) => Ok(None),
        })
    }
}
