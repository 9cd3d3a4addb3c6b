//! The folders that a client works in, and the projects that they are.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use vouchsafe_core::crdt::ProjectId;
use vouchsafe_core::project::Naming;
use vouchsafe_core::{Result, Vault};

/// Set by Claude Code to the folder that it was started in.
pub(crate) const PROJECT_VARIABLE: &str = "CLAUDE_PROJECT_DIR";
/// Often enough for a person, without reading git's files for each call of a burst.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);

pub struct Place {
    checkouts: Vec<(PathBuf, ProjectId)>,
    naming: Naming,
    looked_at: Instant,
}

/// The project variable's folder and the working folder, where there are such.
pub(crate) fn surroundings(working: Option<PathBuf>) -> [Vec<PathBuf>; 2] {
    [std::env::var_os(PROJECT_VARIABLE).map(PathBuf::from), working].map(Vec::from_iter)
}

impl Place {
    /// The first of these that has any project: the roots, the project variable, the working
    /// folder. Among the roots, repositories come before plain folders.
    pub fn of_client(
        vault: &mut Vault,
        roots: &[PathBuf],
        working: Option<PathBuf>,
    ) -> Result<Option<Self>> {
        let [variable, working] = surroundings(working);
        for (folders, naming) in [
            (roots, Naming::InRepository),
            (roots, Naming::Named),
            (&variable, Naming::Named),
            (&working, Naming::Incidental),
        ] {
            let mut checkouts = Vec::new();
            for folder in folders {
                checkouts.extend(vault.project_at(folder, naming)?.map(|id| (folder.clone(), id)));
            }
            if !checkouts.is_empty() {
                return Ok(Some(Self { checkouts, naming, looked_at: Instant::now() }));
            }
        }
        Ok(None)
    }

    /// A checkout may gain a remote while the bridge runs. Under its old id, what the agent stored
    /// from then on would be lost to every later bridge.
    pub fn projects(&mut self, vault: &mut Vault) -> Vec<ProjectId> {
        if self.looked_at.elapsed() >= LOOK_AGAIN_AFTER {
            // A folder that has gone keeps its project, rather than take that of one around it.
            for (folder, project) in self.checkouts.iter_mut().filter(|(at, _)| at.exists()) {
                if let Ok(Some(present)) = vault.project_at(folder, self.naming) {
                    *project = present;
                }
            }
            self.looked_at = Instant::now();
        }
        self.checkouts.iter().map(|(_, project)| project.clone()).collect()
    }
}
