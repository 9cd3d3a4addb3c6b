//! Reads a git checkout. It runs `git` only for a repository without a remote and to find a rename,
//! since clients start the bridge often, and sometimes with no `git` on the path.

mod checkouts;
mod config;
mod ignore;
pub mod remote;
mod ssh;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use self::config::Config;
pub use self::ignore::Ignored;
use crate::read_at_most;

/// How many clones of clones on this machine are followed to a real remote.
const MAX_LOCAL_HOPS: usize = 4;
const MAX_FILE_MEGABYTES: u64 = 4;
/// Lines and sections. Each takes a hundred times the memory of a short one's text.
const MAX_ENTRIES: usize = 150_000;
/// For one configuration, with all that it includes. Files that include each other multiply.
const MAX_INCLUDES: usize = 256;
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

/// Where a repository is fetched from, [normalised](remote::normalise).
#[derive(Debug, PartialEq)]
pub struct Remote {
    /// Where git would go, after any `insteadOf` and SSH host alias.
    pub id: String,
    /// What the configuration calls it, if that is something else.
    pub alias: Option<String>,
    /// False if it is that of the folder which this repository was cloned from.
    pub is_its_own: bool,
}

/// A git repository, as one of its checkouts leads to it.
pub struct Repository {
    /// The main checkout, which all of its worktrees share.
    pub root: PathBuf,
    /// The checkout that was asked about.
    pub worktree: PathBuf,
    git_dir: PathBuf,
    common_dir: PathBuf,
}

impl Repository {
    /// The nearest one at or above `path`.
    pub fn containing(path: &Path) -> Option<Self> {
        path.ancestors().find_map(Self::at)
    }

    fn at(folder: &Path) -> Option<Self> {
        let dot_git = folder.join(".git");
        let git_dir = match read_line(&dot_git) {
            Some(pointer) => folder.join(pointer.strip_prefix("gitdir:")?.trim()),
            None => dot_git,
        };
        if !git_dir.join("HEAD").is_file() {
            return None;
        }
        let common_dir = git_dir.join(read_line(&git_dir.join("commondir")).unwrap_or_default());
        let common_dir = crate::real_path(common_dir).ok()?;
        let root = match common_dir.parent() {
            Some(parent) if common_dir.ends_with(".git") => parent.to_owned(),
            _ => common_dir.clone(),
        };
        Some(Self { root, worktree: folder.to_owned(), git_dir, common_dir })
    }

    /// The file that says what its remotes are.
    pub fn config_file(&self) -> PathBuf {
        self.common_dir.join("config")
    }

    /// `origin`, or else the first remote. A clone of a folder has that folder's.
    pub fn remote(&self) -> Option<Remote> {
        self.remote_of_user(std::env::home_dir().as_deref())
    }

    /// The same, for a user with this home folder.
    pub fn remote_of_user(&self, home: Option<&Path>) -> Option<Remote> {
        self.remote_for(home, MAX_LOCAL_HOPS)
    }

    fn remote_for(&self, home: Option<&Path>, hops: usize) -> Option<Remote> {
        let config = Config::read(Some(&self.common_dir), home);
        let url = config.remote_url()?;
        let written = remote::normalise(&url);
        if let Some(id) = resolve(&url, &config, home).or_else(|| written.clone()) {
            let alias = written.filter(|written| *written != id);
            return Some(Remote { id, alias, is_its_own: hops == MAX_LOCAL_HOPS });
        }
        let folder = self.folder_at(&url);
        let source = Self::at(&folder)
            .or_else(|| Self::at(folder.parent().filter(|_| folder.ends_with(".git"))?))?;
        source.remote_for(home, hops.checked_sub(1)?)
    }

    /// Whether it surely has no remote, or only a bare repository on this machine. A configuration
    /// that cannot be read, or a source folder that has gone, leaves that open.
    pub fn is_without_remote(&self) -> bool {
        let config = Config::read(Some(&self.common_dir), std::env::home_dir().as_deref());
        let is_bare = |folder: PathBuf| folder.join("HEAD").is_file() && !folder.ends_with(".git");
        config.local().is_some()
            && config.remote_url().is_none_or(|url| is_bare(self.folder_at(&url)))
    }

    fn folder_at(&self, url: &str) -> PathBuf {
        self.root.join(crate::as_typed(Path::new(url.trim_start_matches("file://"))))
    }

    /// The folder in which git keeps it.
    pub fn git_folder(&self) -> &Path {
        &self.common_dir
    }

    /// The root of the present branch, which every clone shares.
    pub fn first_commit(&self) -> Option<String> {
        self.run(&["rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"])
    }

    /// What git prints, if it succeeds and prints anything.
    fn run(&self, arguments: &[&str]) -> Option<String> {
        let mut git = crate::unseen(&mut Command::new("git"))
            .arg("--git-dir")
            .arg(&self.git_dir)
            .args(["--literal-pathspecs", "--no-optional-locks", "-c", "core.fsmonitor=false"])
            .args(arguments)
            .current_dir(&self.worktree)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        // Past the limit its pipe closes, which ends it.
        let mut printed = String::new();
        let read = git.stdout.take()?.take(MAX_OUTPUT_BYTES).read_to_string(&mut printed);
        let is_whole = read.is_ok_and(|length| (length as u64) < MAX_OUTPUT_BYTES);
        let printed = printed.trim();
        (git.wait().ok()?.success() && is_whole && !printed.is_empty()).then(|| printed.into())
    }
}

/// Where git would go for `url` outside any repository, [normalised](remote::normalise).
pub fn resolve_url(url: &str) -> Option<String> {
    let home = std::env::home_dir();
    resolve(url, &Config::read(None, home.as_deref()), home.as_deref())
}

fn resolve(url: &str, config: &Config, home: Option<&Path>) -> Option<String> {
    remote::normalise_with(&config.rewrite(url), |alias| ssh::host_name(alias, home?))
}

/// Nothing, if it is over a limit.
fn read_file(path: &Path) -> Option<Vec<u8>> {
    read_at_most(path, MAX_FILE_MEGABYTES).ok().filter(|bytes| entries_in(bytes) <= MAX_ENTRIES)
}

fn entries_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| b"\n[".contains(byte)).count()
}

fn read_line(path: &Path) -> Option<String> {
    let text = String::from_utf8(read_file(path)?).ok()?;
    Some(text.lines().next()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The remote of a repository at `url`, for a user who has `files` in their home folder.
    fn remote_of(url: &str, files: &[(&str, &str)]) -> Remote {
        let folder = tempfile::tempdir().unwrap();
        let home = crate::real_path(folder.path()).unwrap();
        let config = format!("[remote \"origin\"]\nurl = {url}\n[include]\npath = more\n");
        let own = [("work/app/.git/HEAD", ""), ("work/app/.git/config", &config)];
        for (path, text) in own.iter().chain(files) {
            std::fs::create_dir_all(home.join(path).parent().unwrap()).unwrap();
            std::fs::write(home.join(path), text).unwrap();
        }
        let repository = Repository::at(&home.join("work/app")).unwrap();
        repository.remote_of_user(Some(&home)).unwrap()
    }

    #[test]
    fn an_ssh_alias_is_its_host() {
        let more = (".ssh/conf.d/10 work", "Host work\n HostName example.org\n");
        for config in [
            "Host work\n  HostName example.org\n",
            "\u{feff}host=other WORK\r\n\thostname = \"Example.org\" # mine\r\n",
            "Host * !work\n HostName wrong.org\nHost w?r*\n HostName example.org\nHost *\n HostName late.org",
            "Match exec true\n HostName wrong.org\nMatch host a,work\n HostName example.org",
            "Include config conf.d/*\n",
            "Include \"~/.ssh/conf.d/10 work\"\n",
        ] {
            for url in ["git@work:team/app.git", "ssh://git@work:22/team/app"] {
                let Remote { id, alias, .. } = remote_of(url, &[(".ssh/config", config), more]);
                assert_eq!(id, "example.org/team/app", "{config}");
                assert_eq!(alias.as_deref(), Some("work/team/app"));
            }
        }
        let suffixed = [(".ssh/config", "Host example\n HostName %h.org")];
        assert_eq!(remote_of("example:team/app", &suffixed).id, "example.org/team/app");
    }

    #[test]
    fn neither_https_nor_a_tunnel_nor_another_hosts_block_is_an_alias() {
        for (url, config) in [
            ("https://work/team/app", "Host work\n HostName example.org"),
            ("work:team/app", "Host work\n HostName localhost\n Port 2222"),
            ("work:team/app", "Host other\n Include more\n#Host work\n HostName example.org"),
        ] {
            let files = [(".ssh/config", config), (".ssh/more", "HostName example.org")];
            let Remote { id, alias, .. } = remote_of(url, &files);
            assert_eq!((id.as_str(), alias), ("work/team/app", None), "{config}");
        }
    }

    #[test]
    fn includes_that_multiply_are_given_up() {
        let level = |n: usize| format!("[include]\n{}", format!("path = {}\n", n + 1).repeat(50));
        let mut files = Vec::from_iter((1..8).map(|n| (format!("work/app/.git/{n}"), level(n))));
        files.push(("work/app/.git/more".into(), level(0)));
        files.push((".ssh/config".into(), format!("Include {}", "config ".repeat(500))));
        let files = Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text)));
        assert_eq!(remote_of("example.org:team/app", &files).id, "example.org/team/app");
    }

    #[test]
    fn the_longest_instead_of_holds_wherever_it_is_written() {
        let rules = "[url \"https://wrong.org/\"]\ninsteadOf = g\n\
                     [url \"git@work:team/\"]\ninsteadOf = other:\ninsteadof = gh:\n";
        let ssh = (".ssh/config", "Host work\nHostName example.org");
        for files in [
            [(".gitconfig", rules), ssh, ssh],
            [(".gitconfig", "[broken"), ("work/app/.git/more", rules), ssh],
            [(".gitconfig", "[include]\npath = ~/rules"), ("rules", rules), ssh],
            [(".gitconfig", "[includeIf \"gitdir:~/work/\"]\npath = rules"), ("rules", rules), ssh],
        ] {
            assert_eq!(remote_of("gh:app", &files).id, "example.org/team/app", "{files:?}");
        }
    }
}
