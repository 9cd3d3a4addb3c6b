//! One thing that the doctor found.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_clients::ClientId;
use vouchsafe_core::Error;
use vouchsafe_core::crdt::{Named, named_enum};

use super::Code;

named_enum! {
    #[ts(rename = "DoctorCheck")]
    pub enum Check {
        Vault = "vault",
        Index = "index",
        Keyring = "keyring",
        Notifications = "notifications",
        Model = "model",
        Service = "service",
        Sync = "sync",
        Clients = "clients",
    }
}

named_enum! {
    #[ts(rename = "FindingStatus")]
    pub enum Status {
        Ok = "ok",
        /// Nothing to mend: an optional feature that is not in use, for one.
        Note = "note",
        Warning = "warning",
        Fault = "fault",
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    pub check: Check,
    pub client: Option<ClientId>,
    /// What it is about: the check, or the client, by name.
    pub title: &'static str,
    pub status: Status,
    pub code: Code,
    pub message: String,
    pub remedy: Option<String>,
    /// The number in `message`, if it has one.
    pub count: Option<u32>,
    pub detail: Option<Detail>,
}

/// What a finding is about, or why it is so.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "FindingDetail")]
pub enum Detail {
    /// What the failing part gave as its reason.
    Refusal(Error),
    /// Ids, paths or a library's own report, which no language words.
    Verbatim(String),
}

impl std::fmt::Display for Detail {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Refusal(refusal) => refusal.fmt(f),
            Self::Verbatim(text) => text.fmt(f),
        }
    }
}

impl Check {
    pub(super) fn found(self, code: Code) -> Finding {
        let (status, message, remedy) = code.meaning();
        Finding {
            check: self,
            client: None,
            title: self.title(),
            status,
            code,
            message: message.into(),
            remedy: remedy.map(Into::into),
            count: None,
            detail: None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Vault => "Vault",
            Self::Index => "Search index",
            Self::Keyring => "Keyring",
            Self::Notifications => "Notifications",
            Self::Model => "Model",
            Self::Service => "Service",
            Self::Sync => "Sync",
            Self::Clients => "AI tools",
        }
    }
}

impl Finding {
    pub(super) fn caused_by(self, refusal: Error) -> Self {
        Self { detail: Some(Detail::Refusal(refusal)), ..self }
    }

    pub(super) fn naming(self, text: impl ToString) -> Self {
        Self { detail: Some(Detail::Verbatim(text.to_string())), ..self }
    }

    pub(super) fn counting(self, count: u32) -> Self {
        let message = self.message.replace("{count}", &count.to_string());
        Self { message, count: Some(count), ..self }
    }

    pub(super) fn about(self, client: ClientId) -> Self {
        let remedy = self.remedy.map(|remedy| remedy.replace("{client}", client.name()));
        Self { client: Some(client), title: client.title(), remedy, ..self }
    }
}

/// The findings that are there, or else the finding that says that there are none.
pub(super) fn any_or(
    findings: impl IntoIterator<Item = Option<Finding>>,
    otherwise: Finding,
) -> Vec<Finding> {
    let found: Vec<_> = findings.into_iter().flatten().collect();
    if found.is_empty() { vec![otherwise] } else { found }
}
