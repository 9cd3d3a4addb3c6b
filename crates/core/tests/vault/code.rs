//! A checkout whose files a test writes, and a laptop that works in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::Freshness;
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::project::Workspace;

use crate::laptop::Laptop;

pub struct Code(TempDir);

impl Code {
    /// Each is a clone of the same project.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let code = Self(TempDir::new().unwrap());
        code.git("init -q");
        code.git("remote add origin git@example.org:team/app.git");
        files.iter().for_each(|(path, text)| code.write(path, text));
        code
    }

    pub fn at(&self, path: &str) -> PathBuf {
        vouchsafe_platform::real_path(&self.0).unwrap().join(path).components().collect()
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.at(path)).or_else(|_| fs::remove_dir_all(self.at(path))).unwrap();
    }

    pub fn git(&self, arguments: &str) {
        let author = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
        ];
        let mut git = Command::new("git");
        let done =
            git.current_dir(self.at("")).args(author).args(arguments.split(' ')).output().unwrap();
        assert!(done.status.success(), "{done:?}");
    }

    pub fn add(&self, laptop: &mut Laptop, fact: &str) -> Record {
        self.add_draft(laptop, Draft::of(fact)).unwrap()
    }

    pub fn watch(
        &self,
        laptop: &mut Laptop,
        fact: &str,
        part: &str,
    ) -> vouchsafe_core::Result<Record> {
        let freshness_policy = Some(Freshness::OnChange { recheck_ref: part.into() });
        self.add_draft(laptop, Draft { freshness_policy, ..Draft::of(fact) })
    }

    pub fn add_draft(&self, laptop: &mut Laptop, draft: Draft) -> vouchsafe_core::Result<Record> {
        self.inside(laptop, |laptop| laptop.owner().add(&draft))
    }

    pub fn inside<T>(&self, laptop: &mut Laptop, work: impl FnOnce(&mut Laptop) -> T) -> T {
        laptop.vault.work_in(vec![self.at("")]);
        let outcome = work(laptop);
        laptop.vault.work_in(Vec::new());
        outcome
    }

    pub fn call(
        &self,
        laptop: &mut Laptop,
        tool: &str,
        arguments: serde_json::Value,
    ) -> serde_json::Value {
        self.inside(laptop, |laptop| {
            let folder = self.at("");
            let mut workspace =
                Workspace::named(&mut laptop.vault, folder.to_str().unwrap()).unwrap();
            let mut connection = Connection::new("editor");
            connection.bind_projects(workspace.projects(&mut laptop.vault).unwrap());
            laptop.call(connection, tool, arguments)
        })
    }

    /// How many facts an agent that works here is given.
    pub fn served(&self, laptop: &mut Laptop) -> usize {
        self.call(laptop, "search", json!({"query": ""}))["results"].as_array().unwrap().len()
    }
}
