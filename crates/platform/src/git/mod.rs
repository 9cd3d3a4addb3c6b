//! Reads a git checkout. It runs `git` only for a repository without a remote, since clients start
//! the bridge often, and sometimes with no `git` on the path.

pub mod remote;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::read_at_most;

/// How many clones of clones on this machine are followed to a real remote.
const MAX_LOCAL_HOPS: usize = 4;
const MAX_FILE_MEGABYTES: u64 = 4;

pub struct Repository {
    /// The main checkout, which all of its worktrees share.
    pub root: PathBuf,
    /// The checkout that was asked about.
    pub worktree: PathBuf,
    git_dir: PathBuf,
    common_dir: PathBuf,
}

impl Repository {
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
        let common_dir = dunce::canonicalize(common_dir).ok()?;
        let root = match common_dir.parent() {
            Some(parent) if common_dir.ends_with(".git") => parent.to_owned(),
            _ => common_dir.clone(),
        };
        Some(Self { root, worktree: folder.to_owned(), git_dir, common_dir })
    }

    /// The normalised URL of `origin`, or else of the first remote.
    pub fn remote(&self) -> Option<String> {
        let (mut url, mut root) = (self.remote_url()?, self.root.clone());
        for _ in 0..MAX_LOCAL_HOPS {
            if let Some(remote) = remote::normalise(&url) {
                return Some(remote);
            }
            let folder = root.join(url.trim_start_matches("file://"));
            let source = Self::at(&folder)
                .or_else(|| Self::at(folder.parent().filter(|_| folder.ends_with(".git"))?))?;
            (url, root) = (source.remote_url()?, source.root);
        }
        None
    }

    fn remote_url(&self) -> Option<String> {
        let bytes = read_at_most(&self.common_dir.join("config"), MAX_FILE_MEGABYTES).ok()?;
        let source = gix_config::file::Metadata::from(gix_config::Source::Local);
        let config =
            gix_config::File::from_bytes_no_includes(&bytes, source, Default::default()).ok()?;
        let remotes = config.sections_by_name("remote")?.filter_map(|section| {
            let is_origin = section.header().subsection_name().is_some_and(|name| name == "origin");
            Some((!is_origin, section.value("url")?.to_string()))
        });
        remotes.min_by_key(|(is_other, _)| *is_other).map(|(_, url)| url)
    }

    pub fn first_commit(&self) -> Option<String> {
        let mut git = Command::new("git");
        // Started by the app, it would flash a console window.
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
        }
        let output = git
            .arg("--git-dir")
            .arg(&self.git_dir)
            .args(["rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"])
            .stdin(Stdio::null())
            .output()
            .ok()?;
        let commit = String::from_utf8(output.stdout).ok()?.trim().to_owned();
        (output.status.success() && !commit.is_empty()).then_some(commit)
    }
}

fn read_line(path: &Path) -> Option<String> {
    let text = String::from_utf8(read_at_most(path, MAX_FILE_MEGABYTES).ok()?).ok()?;
    Some(text.lines().next()?.to_owned())
}
