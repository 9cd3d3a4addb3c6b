//! Episodes that wait in the vault's folder, a file each, because the vault was busy when they
//! were said. Whoever can next write takes them into the journal.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{AgentId, Millis, ProjectId, Speaker};
use vouchsafe_platform::{create_folder, replace_file, sync_folder};

use crate::project::ClientFolders;
use crate::tx::Transaction;
use crate::{Error, Result, Vault};

const FOLDER: &str = "spool";
const EXTENSION: &str = "json";
/// The files whose episodes are in the journal, in case a crash keeps them from being deleted.
const TAKEN: &str = "spool-taken";
/// No hook is still writing a temporary file of this age.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

/// A turn on its way into the journal. Its text is already redacted.
#[derive(Serialize, Deserialize)]
pub(super) struct PendingEpisode {
    pub agent: AgentId,
    /// The agents in whose terminal it was said.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<AgentId>,
    pub project: Option<ProjectId>,
    /// In place of the project, if the hook ran out of time.
    pub folders: Option<ClientFolders>,
    pub source: Option<String>,
    pub speaker: Speaker,
    pub at: Millis,
    pub text: String,
}

impl Vault {
    /// The file is private to the user.
    pub(super) fn spool(&self, episode: &PendingEpisode) -> Result<()> {
        let json = serde_json::to_vec(episode).map_err(Error::unavailable)?;
        let id = getrandom::u64().map_err(Error::unavailable)?;
        let name = format!("{}-{id:016x}.{EXTENSION}", episode.at);
        let folder = self.home().join(FOLDER);
        let saved = create_folder(&folder).and_then(|()| replace_file(&folder.join(name), &json));
        saved.map_err(Error::of_the_folder)
    }

    /// Moves spooled episodes into the journal. While the vault is still busy, they stay.
    pub(crate) fn drain_spool(&mut self) {
        let folder = self.home().join(FOLDER);
        let files = || {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let mut files =
                Vec::from_iter(entries.map(|entry| entry.path()).filter(|it| is_settled(it)));
            files.sort();
            files
        };
        if self.is_draining || files().is_empty() {
            return;
        }
        let projects = self.look_up_projects(files());
        // They are listed again under the lock, as another process may have been quicker.
        if let Ok(taken) =
            projects.and_then(|found| self.write_unless_busy(|tx| take(tx, files(), &found)))
        {
            taken.iter().for_each(|file| drop(fs::remove_file(file)));
            // One that came back after a power cut could bring back a forgotten episode.
            sync_folder(&folder);
        }
    }

    /// For the files that name folders. A changed remote is noted before its first episode is.
    fn look_up_projects(&mut self, files: Vec<PathBuf>) -> Result<ProjectsByFile> {
        let folders_in = |file: PathBuf| {
            let episode: PendingEpisode = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
            Some((file, episode.folders?))
        };
        let unplaced = Vec::from_iter(files.into_iter().filter_map(folders_in));
        if !unplaced.is_empty() {
            // Noting a remote waits long for a busy vault, and this does not.
            self.note(|_| Ok(()))?;
        }
        // What those checkouts inherit is not for this process's own.
        let histories = std::mem::take(&mut self.sources.histories);
        self.is_draining = true;
        let found = unplaced
            .into_iter()
            .map(|(file, folders)| folders.first_project(self).map(|project| (file, project)))
            .collect();
        self.is_draining = false;
        self.sources.histories = histories;
        found
    }
}

type ProjectsByFile = BTreeMap<PathBuf, Option<ProjectId>>;

fn is_settled(file: &Path) -> bool {
    let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
    file.extension().is_some_and(|it| it == EXTENSION)
        || age().is_some_and(|it| it > ABANDONED_AFTER)
}

/// Returns the files that are done with. That includes those whose agent has since lost the journal.
fn take(
    tx: &mut Transaction,
    files: Vec<PathBuf>,
    projects: &ProjectsByFile,
) -> Result<Vec<PathBuf>> {
    let before: Vec<String> = tx.local().get(TAKEN)?.unwrap_or_default();
    let (mut names, mut done) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !before.contains(&name) {
            let Ok(json) = fs::read(&file) else { continue };
            if let Ok(mut episode) = serde_json::from_slice::<PendingEpisode>(&json) {
                if episode.folders.is_some() {
                    let Some(project) = projects.get(&file) else { continue };
                    episode.project.clone_from(project);
                }
                if let Err(error) = episode.record_late(tx)
                    && error.is_of_the_vault()
                {
                    return Err(error);
                }
            }
        }
        names.push(name);
        done.push(file);
    }
    tx.local().set(TAKEN, &names)?;
    Ok(done)
}
