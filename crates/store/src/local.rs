//! What stays on this device. None of it holds a memory's text.

use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;
use vouchsafe_crdt::{AgentId, Millis, ProjectId};

use crate::Result;
use crate::database::text;
use crate::views::Local;

/// The project that a folder was last known as.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkout {
    /// Tells the folder from a later one at the same path.
    pub birth: String,
    pub project: ProjectId,
}

/// How a call with an idempotency key was answered.
#[derive(Debug)]
pub struct Receipt<T> {
    pub arguments: [u8; 32],
    pub outcome: T,
}

impl Local<'_> {
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let query = "SELECT value FROM local WHERE key = ?";
        self.first(query, [key], |row| Ok(serde_json::from_str(text(row, 0)?)?))
    }

    pub fn set(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.execute("REPLACE INTO local VALUES (?, ?)", [key, &serde_json::to_string(value)?])
    }

    pub fn clear(&self, key: &str) -> Result<()> {
        self.execute("DELETE FROM local WHERE key = ?", [key])
    }

    pub fn agents_seen(&self) -> Result<Vec<(AgentId, Millis)>> {
        let query = "SELECT agent, last_seen FROM agents_seen";
        self.all(query, [], |row| Ok((AgentId::new(text(row, 0)?), row.get(1)?)))
    }

    pub fn set_agent_seen(&self, agent: &AgentId, now: Millis) -> Result<()> {
        self.execute("REPLACE INTO agents_seen VALUES (?, ?)", params![agent.as_str(), now])
    }

    pub fn clear_agent_seen(&self, agent: &AgentId) -> Result<()> {
        self.execute("DELETE FROM agents_seen WHERE agent = ?", [agent.as_str()])
    }

    pub fn checkout(&self, path: &str) -> Result<Option<Checkout>> {
        self.first("SELECT birth, project FROM checkouts WHERE path = ?", [path], |row| {
            Ok(Checkout { birth: row.get(0)?, project: ProjectId::new(text(row, 1)?) })
        })
    }

    pub fn checkouts_of(&self, project: &ProjectId) -> Result<Vec<String>> {
        let query = "SELECT path FROM checkouts WHERE project = ? ORDER BY path";
        self.all(query, [project.as_str()], |row| Ok(row.get(0)?))
    }

    /// Each path that the folder of this birth has been seen at, and its project.
    pub fn checkouts_born(&self, birth: &str) -> Result<Vec<(String, ProjectId)>> {
        self.all("SELECT path, project FROM checkouts WHERE birth = ?", [birth], |row| {
            Ok((row.get(0)?, ProjectId::new(text(row, 1)?)))
        })
    }

    /// Every project that has had a folder on this device.
    pub fn projects_with_folders(&self) -> Result<Vec<ProjectId>> {
        self.all("SELECT DISTINCT project FROM checkouts", [], |row| {
            Ok(ProjectId::new(text(row, 0)?))
        })
    }

    /// Every folder on this device that was known as a project.
    pub fn project_folders(&self) -> Result<Vec<String>> {
        self.all("SELECT path FROM checkouts", [], |row| Ok(row.get(0)?))
    }

    pub fn set_checkout(&self, path: &str, checkout: &Checkout) -> Result<()> {
        let values = [path, &checkout.birth, checkout.project.as_str()];
        self.execute("REPLACE INTO checkouts VALUES (?, ?, ?)", values)
    }

    pub fn receipt<T: DeserializeOwned>(&self, key: [u8; 32]) -> Result<Option<Receipt<T>>> {
        self.first("SELECT arguments, outcome FROM receipts WHERE key = ?", [key], |row| {
            Ok(Receipt { arguments: row.get(0)?, outcome: serde_json::from_str(text(row, 1)?)? })
        })
    }

    pub fn put_receipt<T: Serialize>(&self, key: [u8; 32], receipt: &Receipt<T>) -> Result<()> {
        let outcome = serde_json::to_string(&receipt.outcome)?;
        let values = params![key, receipt.arguments, outcome];
        self.execute("INSERT INTO receipts VALUES (?, ?, ?)", values)
    }

    /// What sync remembers of each file in the sync folder.
    pub fn folder_files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.all("SELECT hash, summary FROM folder_files", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub fn set_folder_file(&self, hash: &str, summary: Option<&[u8]>) -> Result<()> {
        match summary {
            Some(summary) => {
                self.execute("REPLACE INTO folder_files VALUES (?, ?)", params![hash, summary])
            }
            None => self.execute("DELETE FROM folder_files WHERE hash = ?", [hash]),
        }
    }

    pub fn clear_folder_files(&self) -> Result<()> {
        self.execute("DELETE FROM folder_files", [])
    }
}
