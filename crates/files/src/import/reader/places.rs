//! Whose a file is: a project's, or the user's own.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use vouchsafe_core::owner::import::{FollowedFile, Origin};
use vouchsafe_markdown::Dialect;
use vouchsafe_platform::{children, slug_of, spelt_below};

use super::{Format, Source};
use crate::import::markdown::FrontMatter;
use crate::import::names::{
    USER_LEVEL, extension, file_name, folder_of, is_among, is_loaded_by_agents,
};

/// In a tool's folder, each of these has a folder for every project.
const PER_PROJECT: &str = "projects repos workspaces tmp history";
/// A session names its working folder in its first lines.
const SESSION_BYTES: u64 = 1 << 20;
/// Claude Code cuts a longer slug off, and adds a hash.
const MAX_SLUG_BYTES: usize = 200;

/// What the place of a file shows of its project.
pub(super) fn origin_of(path: &Path) -> Origin {
    // As it was named too, since a tool's folder is often a link into a repository of dotfiles.
    let named = std::path::absolute(path).unwrap_or_default();
    let real = vouchsafe_platform::real_path(folder_of(&named)).unwrap_or_default();
    let home = std::env::home_dir().filter(|home| home.has_root());
    let real_home = home.as_ref().and_then(|home| vouchsafe_platform::real_path(home).ok());
    let top = |folder: &Path| {
        let below =
            [&home, &real_home].into_iter().find_map(|it| folder.strip_prefix(it.as_ref()?).ok());
        Some(below?.iter().next()?.to_string_lossy().into_owned())
    };
    let mut around = folder_of(&named).ancestors().chain(real.ancestors());
    let is_a_tools = |folder: &Path| top(folder).is_some_and(|top| top.starts_with('.'));
    let is_kept = |folder: &&Path| is_kept_for_a_project(folder, is_a_tools(folder_of(folder)));
    if let Some(kept) = around.clone().find(is_kept) {
        let named = Vec::from_iter(project_kept_in(kept).map(|it| it.display().to_string()));
        return Origin { named, unknown: Some(kept.display().to_string()), ..Origin::default() };
    }
    let top = top(folder_of(&named)).or_else(|| top(&real));
    let is_user_level =
        top.is_some_and(|top| is_among(&top, USER_LEVEL)) && !around.any(is_checkout_of_a_tool);
    Origin { folder: (!is_user_level).then_some(real.clone()), ..Origin::default() }
}

/// The file in its real folder, under the name that it was given.
pub(super) fn real_place(path: &Path) -> PathBuf {
    vouchsafe_platform::real_path(folder_of(path)).unwrap_or_default().join(file_name(path))
}

/// Where a file's facts are to follow it, if agents load it. Our own exports and pages are copies.
pub(super) fn followed(source: &Source, format: &Format, head: &str) -> Option<FollowedFile> {
    if source.is_pasted() || format.is_personal || Dialect::of(head).is_some() {
        return None;
    }
    let path = std::path::absolute(&source.path).ok()?;
    let is_loaded = is_loaded_by_agents(&path)
        || (format.collects)(&path)
        || FrontMatter::of(head).is_for_rules();
    Some(FollowedFile { entry: source.entry.clone().or(is_loaded.then(|| path.clone()))?, path })
}

/// Whether a tool keeps its memory of one project in `folder`. Some show it wherever they lie, as
/// in a copy from another laptop.
fn is_kept_for_a_project(folder: &Path, is_in_a_tools_folder: bool) -> bool {
    let store = folder_of(folder);
    let is_store = match file_name(store).as_str() {
        "workspaceStorage" => true,
        "projects" if root_of_slug(&file_name(folder)).is_some() => true,
        name => {
            let is_copy = is_among(&file_name(folder_of(store)), ".claude .gemini");
            is_among(name, PER_PROJECT)
                && (is_in_a_tools_folder || is_copy || folder.join(".project_root").is_file())
        }
    };
    is_store && !folder.join(".git").exists()
}

/// Tools make worktrees of a project below their own folder.
fn is_checkout_of_a_tool(folder: &Path) -> bool {
    let is_store =
        |above: &Path| is_among(&file_name(above), "worktrees projects repos workspaces");
    folder.join(".git").exists() && folder.ancestors().skip(1).take(2).any(is_store)
}

/// The folder of the project that a tool keeps `kept` for, which may be gone. Nothing, if that is
/// unknown, or could be several.
pub fn project_kept_in(kept: &Path) -> Option<PathBuf> {
    let stated = lines_of(&kept.join(".project_root")).next();
    if let Some(stated) = stated.filter(|it| !it.trim().is_empty()) {
        return Some(stated.trim().into());
    }
    let slug = file_name(kept);
    let spells = |folder: &&Path| {
        let spelt = slug_of(&folder.to_string_lossy());
        spelt == slug || spelt.len() > MAX_SLUG_BYTES && slug.starts_with(&spelt[..MAX_SLUG_BYTES])
    };
    let sessions = children(kept).filter(|file| extension(file) == "jsonl");
    let worked_in = sessions.filter_map(|session| working_folder(&session));
    let mut folders: BTreeSet<PathBuf> =
        worked_in.filter_map(|it| it.ancestors().find(spells).map(Path::to_owned)).collect();
    if folders.is_empty() {
        let (root, rest) = root_of_slug(&slug)?;
        // Any other letters would have left the same dashes.
        let home = std::env::home_dir().unwrap_or_default();
        let is_spelt_out =
            |it: &PathBuf| it.strip_prefix(&home).unwrap_or(it).as_os_str().is_ascii();
        folders.extend(spelt_below(&root, rest));
        folders.first().filter(|it| is_spelt_out(it))?;
    }
    folders.pop_first().filter(|_| folders.is_empty())
}

fn working_folder(session: &Path) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Line {
        cwd: PathBuf,
    }
    lines_of(session).find_map(|line| Some(serde_json::from_str::<Line>(&line).ok()?.cwd))
}

fn lines_of(path: &Path) -> impl Iterator<Item = String> + use<> {
    // Opening a pipe would wait for a writer.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    file.into_iter()
        .flat_map(|it| BufReader::new(it.take(SESSION_BYTES)).lines().map_while(Result::ok))
}

fn root_of_slug(slug: &str) -> Option<(PathBuf, &str)> {
    match slug.split_once("--").filter(|(drive, _)| drive.len() == 1) {
        Some((drive, rest)) => Some((format!("{drive}:\\").into(), rest)),
        None => Some(("/".into(), slug.strip_prefix('-')?)),
    }
}
