//! The project that a folder is: by its remote, else its first commit, else the folder itself.

use std::path::Path;
use std::time::UNIX_EPOCH;

use vouchsafe_crdt::{Kinship, Millis, ProjectId, ProjectPair};
pub(crate) use vouchsafe_platform::birth;
use vouchsafe_platform::git::Repository;
use vouchsafe_platform::has_birth;
use vouchsafe_store::Checkout;

use crate::memory::text::tamed_label;
use crate::tx::Transaction;
use crate::{Result, Vault};

const BY_COMMIT: &str = "git:";
/// For a folder with neither a remote nor a commit. It holds on this device only.
const BY_FOLDER: &str = "folder:";
/// For a checkout that has cut its tie to a project. Its first commit may be that of every other
/// copy of one starter, so it keeps this id until it has a remote.
const BY_CHECKOUT: &str = "checkout:";
/// A file's time comes from a clock that may be this far behind.
const FILE_CLOCK_LAG: Millis = 10;

/// When a folder outside git counts as a project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// Always, since a client or the owner named it.
    Named,
    /// If it lies in a folder that was named before.
    Incidental,
    /// Never.
    InRepository,
}

/// What one look at a folder found.
struct Sighting<'a> {
    root: &'a Path,
    birth: String,
    project: ProjectId,
    /// The remote as its configuration spells it, before an SSH host alias or `insteadOf`.
    spelling: Option<ProjectId>,
    /// The latest time at which it can have got this remote.
    changed_at: Option<Millis>,
    /// The birth of git's folder, if the project is a first commit.
    git_birth: Option<String>,
}

impl Vault {
    /// The project that `path` is in, by its own id even if that was merged into another.
    pub fn project_at(&mut self, path: &Path, naming: Naming) -> Result<Option<ProjectId>> {
        let Some(real) = path.ancestors().find_map(|part| vouchsafe_platform::real_path(part).ok())
        else {
            return Ok(None);
        };
        match repository_at(&real) {
            Some(repository) => self.identify(&repository.root, Some(&repository)).map(Some),
            None if naming == Naming::Named && path.is_dir() && can_be_project(&real) => {
                self.identify(&real, None).map(Some)
            }
            None if naming != Naming::Incidental => Ok(None),
            None => match self.read(|tx| tx.named_folder_around(&real))? {
                Some((folder, _)) if is_outside_git(&folder) => {
                    self.identify(&folder, None).map(Some)
                }
                found => Ok(found.map(|(_, id)| id)),
            },
        }
    }

    fn identify(&mut self, root: &Path, repository: Option<&Repository>) -> Result<ProjectId> {
        let birth = birth(root);
        let (known, is_at_its_path) = self.read(|tx| match tx.known_as(root)? {
            Some(known) => Ok((Some(known), true)),
            None => Ok((tx.known_before_a_move(&birth)?, false)),
        })?;
        let remote = repository.and_then(Repository::remote);
        let by_commit =
            || Some(ProjectId::new(format!("{BY_COMMIT}{}", repository?.first_commit()?)));
        let mut history = self.read(|tx| tx.history(&birth))?;
        let git_birth = repository.map(|it| self::birth(it.git_folder()));
        let has_left = |known: &ProjectId| match repository {
            _ if is_of_one_folder(known) => false,
            None => is_outside_git(root),
            Some(repository) if is_remote(known) => repository.is_without_remote(),
            Some(_) => {
                let is_new = history.git_birth.is_some() && history.git_birth != git_birth;
                is_new && by_commit().as_ref() != Some(known)
            }
        };
        let has_left = remote.is_none() && known.as_ref().is_some_and(has_left);
        let project = (remote.as_ref().and_then(|remote| id_of(&remote.id)))
            .or_else(|| has_left.then(|| folder_id(BY_CHECKOUT, root)))
            .or_else(|| known.clone().filter(|id| !id.as_str().starts_with(BY_FOLDER)))
            .or_else(by_commit)
            .or_else(|| known.clone())
            .unwrap_or_else(|| folder_id(BY_FOLDER, root));
        let is_its_own = has_left || remote.as_ref().is_some_and(|remote| remote.is_its_own);
        let changed_at = repository.filter(|_| is_its_own).and_then(configured_at);
        let spelling = remote.and_then(|remote| id_of(&remote.alias?));
        let git_birth = git_birth.filter(|_| project.as_str().starts_with(BY_COMMIT));
        let seen = Sighting { root, birth, project, spelling, changed_at, git_birth };

        let is_due_an_alias = self.read(|tx| tx.due_alias(&seen))?.is_some();
        if known.as_ref().is_some_and(|known| *known != seen.project) {
            history = self.write(|tx| tx.remember(&seen).and_then(|()| tx.history(&seen.birth)))?;
        } else if is_due_an_alias || !is_at_its_path || history.git_birth != seen.git_birth {
            // A busy vault must not fail a read; the folder is noted at the next start.
            let noted = self.note(|tx| tx.remember(&seen).and_then(|()| tx.history(&seen.birth)));
            history = noted.unwrap_or(history);
        }
        self.sources.histories.insert(seen.project.clone(), history);
        Ok(seen.project)
    }
}

impl Transaction<'_> {
    pub(super) fn known_as(&self, folder: &Path) -> Result<Option<ProjectId>> {
        let checkout = self.local().checkout(&folder.to_string_lossy())?;
        Ok(checkout.filter(|known| has_birth(folder, &known.birth)).map(|known| known.project))
    }

    /// The paths that the folder of this birth has had, each with what it was known as there.
    fn paths_of(&self, birth: &str) -> Result<Vec<(String, ProjectId)>> {
        // Without a time of creation, a birth may be that of a later folder.
        let mut paths = self.local().checkouts_born(birth)?;
        paths.retain(|_| !birth.ends_with("-0"));
        Ok(paths)
    }

    fn known_before_a_move(&self, birth: &str) -> Result<Option<ProjectId>> {
        Ok(self.paths_of(birth)?.pop().map(|(_, project)| project))
    }

    fn remember(&mut self, seen: &Sighting) -> Result<()> {
        let Sighting { root, birth, project, spelling, changed_at, git_birth } = seen;
        if let Some((alias, target)) = self.due_alias(seen)? {
            let same = Some(ProjectPair::answered(Kinship::Moved));
            self.change_settings(|settings| {
                settings.add_alias(&alias, &target)?;
                settings.set_pair((&target, &alias), same)?;
                settings.set_pair((spelling.as_ref().unwrap_or(project), project), same)
            })?;
        }

        let was = self
            .known_as(root)?
            .map_or_else(|| self.known_before_a_move(birth), |it| Ok(Some(it)))?;
        if let Some(was) = was.or_else(|| spelling.clone()).filter(|was| was != project) {
            let is_respelt = Some(&was) == spelling.as_ref();
            let at = changed_at.filter(|_| !is_respelt).map_or(self.now, |at| at.min(self.now));
            self.note_new_project(birth, (&was, project), at, is_respelt)?;
        }
        self.note_git_birth(birth, git_birth)?;
        let checkout = Checkout { birth: birth.clone(), project: project.clone() };
        let earlier = self.paths_of(birth)?.into_iter().map(|(path, _)| path);
        for path in earlier.chain([root.to_string_lossy().into()]) {
            self.local().set_checkout(&path, &checkout)?;
        }

        let id = self.projects().canonical(project);
        let name = root.file_name().and_then(|name| tamed_label(&name.to_string_lossy()));
        match name.filter(|_| !is_remote(&id) && !self.projects().is_named(&id)) {
            Some(name) => self.change_settings(|settings| settings.name_project(&id, &name)),
            None => Ok(()),
        }
    }

    /// The alias, and its target, that would make a remote one project with its own spelling.
    ///
    /// Git's configuration can point any URL at any other, so the two must end alike, and if both
    /// are in use no grant may tell them apart. Otherwise it is a change of remote like any other.
    fn due_alias(&self, seen: &Sighting) -> Result<Option<(ProjectId, ProjectId)>> {
        let (Some(spelling), project) = (&seen.spelling, &seen.project) else { return Ok(None) };
        let [(host, written), (_, real)] =
            [spelling, project].map(|id| id.as_str().split_once('/').unwrap_or_default());
        // The same spelling may stand for another host on another laptop.
        let is_taken = self.settings.project_pairs.keys().any(|(from, _)| from == spelling);
        if is_taken
            || self.projects().are_one(spelling, project)
            || self.settings.pairs_between(spelling, project).count() > 0
            || !Path::new(real).ends_with(written)
        {
            return Ok(None);
        }
        let [spelling, project] = [spelling, project].map(|id| self.projects().canonical(id));
        Ok(match (self.is_known_project(&spelling)?, self.is_known_project(&project)?) {
            (true, false) => Some((project, spelling)),
            (true, true) if !self.settings.agents_widened_by(&spelling, &project).is_empty() => {
                None
            }
            // Without a dot it is no host that another clone could use as it is.
            (false, _) if !host.contains('.') => None,
            _ => Some((spelling, project)),
        })
    }
}

pub(crate) fn repository_at(real: &Path) -> Option<Repository> {
    Repository::containing(real).filter(|found| can_be_project(&found.root))
}

/// The root and home folders, where many clients start their servers, are never a project.
fn can_be_project(root: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| vouchsafe_platform::real_path(home).ok());
    root.parent().is_some() && Some(root) != home.as_deref()
}

pub(super) fn id_of(remote: &str) -> Option<ProjectId> {
    tamed_label(remote).map(ProjectId::new)
}

/// Whether an id is an address, and not a hash that says nothing to a person.
fn is_remote(id: &ProjectId) -> bool {
    !id.as_str().starts_with(BY_COMMIT) && !is_of_one_folder(id)
}

/// Whether no other folder can have this id.
pub(super) fn is_of_one_folder(id: &ProjectId) -> bool {
    [BY_FOLDER, BY_CHECKOUT].iter().any(|kind| id.as_str().starts_with(kind))
}

/// Whether it is neither a checkout, however broken, nor one of git's own folders.
fn is_outside_git(folder: &Path) -> bool {
    [".git", "HEAD"].iter().all(|name| matches!(folder.join(name).try_exists(), Ok(false)))
}

fn configured_at(repository: &Repository) -> Option<Millis> {
    let modified = repository.config_file().metadata().ok()?.modified().ok()?;
    Some(
        Millis::try_from(modified.duration_since(UNIX_EPOCH).ok()?.as_millis()).ok()?
            + FILE_CLOCK_LAG,
    )
}

pub(super) fn id_of_lost_folder(folder: &Path) -> ProjectId {
    folder_id(BY_FOLDER, folder)
}

fn folder_id(kind: &str, folder: &Path) -> ProjectId {
    let place = format!("{:?} {folder:?} {}", gethostname::gethostname(), birth(folder));
    ProjectId::new(format!("{kind}{}", &blake3::hash(place.as_bytes()).to_hex()[..16]))
}
