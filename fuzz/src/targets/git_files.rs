//! The files that say what a checkout's remote is and what it ignores, each a part of the input.

use std::fs;

use tempfile::TempDir;
use vouchsafe_platform::git::{Remote, Repository};

use crate::{Target, parts};

pub const TARGET: Target = Target { name: "git_files", check, made_seeds: Vec::new };

const FILES: [&str; 9] = [
    "app/.git/config",
    "app/.gitignore",
    "app/.git/more",
    ".ssh/config",
    ".gitconfig",
    "app/web/.gitignore",
    "app/.git/worktrees/linked/commondir",
    "app/.git/worktrees/linked/gitdir",
    "linked/.git",
];
const EMPTY: [&str; 3] =
    ["app/.git/HEAD", "app/.git/worktrees/linked/HEAD", "app/.git/info/sparse-checkout"];
const PATHS: [&str; 5] = ["a.log", "web/a.log", "web/dist/app.js", "dist", "a/b/c/d/e/f/.env"];

fn check(input: &[u8]) -> bool {
    let files = parts(input);
    let found = read(&files);
    // A carriage return of its own, or an escaped line end, is part of a value.
    if !input.iter().any(|byte| b"\r\\".contains(byte)) {
        let lines = files.iter().map(|file| Vec::from_iter(file.split(|byte| *byte == b'\n')));
        let on_windows = Vec::from_iter(lines.map(|lines| lines.join(&b"\r\n"[..])));
        assert_eq!(read(&on_windows), found);
    }
    found.0.is_some()
}

fn read(files: &[impl AsRef<[u8]>]) -> (Option<Remote>, [bool; 5]) {
    let home = TempDir::new().unwrap();
    let given = FILES.into_iter().zip(files.iter().map(AsRef::as_ref));
    for (name, bytes) in given.chain(EMPTY.map(|name| (name, &b""[..]))) {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    if let Some(linked) = Repository::containing(&home.path().join("linked")) {
        linked.remote_of_user(Some(home.path()));
    }
    let repository = Repository::containing(&home.path().join("app")).unwrap();
    assert!(repository.worktrees().contains(&repository.root));
    repository.is_sparse();
    repository.is_without_remote();
    let mut ignored = repository.ignored();
    (repository.remote_of_user(Some(home.path())), PATHS.map(|path| ignored.holds(path, false)))
}
