//! Shorthand for tests of which laptops keep what.

use vouchsafe_core::agent::Connection;
use vouchsafe_core::agent::store::{Holder, StoreRequest};
use vouchsafe_core::crdt::{Area, Level, MemoryId, MemoryType, ProjectId, ScopeKind};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::keeping::{KeepOn, KeptState};
use vouchsafe_core::replica::Sharing;
use vouchsafe_sync::Frame;

use crate::common::Laptop;

pub const CLIENT: &str = "zqclient";
pub const SECRET: &str = "The codename is zqsecret.";

pub fn project(id: &str) -> Area {
    Area::Project { project_id: ProjectId::new(id) }
}

pub fn in_project(id: &str, fact: &str) -> Draft {
    Draft { scope: Some(ScopeKind::Project), project_id: Some(id.into()), ..Draft::of(fact) }
}

pub fn preference(fact: &str) -> Draft {
    Draft { memory_type: Some(MemoryType::Preference), ..Draft::of(fact) }
}

pub fn on(laptops: &[&Laptop]) -> KeepOn {
    KeepOn::Laptops { devices: laptops.iter().map(|laptop| laptop.id).collect() }
}

pub fn only(areas: &[&str], new_projects: bool) -> Sharing {
    Sharing::Only { areas: areas.iter().map(|id| project(id)).collect(), new_projects }
}

impl Laptop {
    pub fn put(&mut self, draft: &Draft) -> MemoryId {
        self.owner().add(draft).unwrap().memory_id
    }

    pub fn keep(&mut self, id: &str, on: &KeepOn) {
        self.owner().keep_on(&project(id), on, true).unwrap();
    }

    /// A preference that an agent proposes while it works in a project.
    pub fn propose_in(&mut self, project: &str, fact: &str) -> MemoryId {
        self.propose(project, preference(fact))
    }

    pub fn propose(&mut self, project: &str, draft: Draft) -> MemoryId {
        self.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
        let mut connection = Connection::new("coder");
        connection.bind_projects(vec![ProjectId::new(project)]);
        let request = StoreRequest { draft, ..StoreRequest::default() };
        let stored = self.vault().agent(&mut connection).store(&request).unwrap();
        let Holder::Memory(record) = stored.holder else { panic!("not stored") };
        record.memory_id
    }

    pub fn meet(&mut self, peer: &mut Self) -> Vec<Frame> {
        self.exchange(peer, true).unwrap()
    }

    pub fn states_of(&mut self, area: &Area) -> Vec<KeptState> {
        self.owner()
            .keeping_grid()
            .unwrap()
            .areas
            .into_iter()
            .find(|it| it.area == *area)
            .unwrap()
            .on
    }

    pub fn holds(&self, text: &str) -> bool {
        // In the files they are compressed.
        let mut vault = self.connect();
        let entries = vault.replica().changes_since(0).unwrap().0;
        let ids = Vec::from_iter(entries.iter().map(|entry| entry.id));
        let documents = vault.replica().documents(&ids, usize::MAX).unwrap().0;
        documents.iter().any(|it| String::from_utf8_lossy(&it.bytes).contains(text))
            || holds(self.folder.path(), text)
    }

    pub fn limit(&mut self, agent: &str) -> Option<Vec<String>> {
        let projects = self.owner().agent_named(agent).unwrap().projects?;
        Some(projects.iter().map(ToString::to_string).collect())
    }
}

fn holds(path: &std::path::Path, text: &str) -> bool {
    match path.read_dir() {
        Ok(mut entries) => entries.any(|entry| holds(&entry.unwrap().path(), text)),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(text),
    }
}
