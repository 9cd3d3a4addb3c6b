//! Keeps a block of the facts that matter most in rule files, which agents read unasked.

mod block;
pub(crate) mod ended;
mod former;
mod inert;
#[cfg(test)]
mod teammates;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use block::{Block, RuleText, is_among, key_of};
use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::crdt::ProjectId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::rule_files::{KeptRuleFile, Written, checkout_around, is_in_repository};
use vouchsafe_core::owner::teammates::spellings;
use vouchsafe_core::refusal::export::{ExportRefusal, RuleFileObstacle};
use vouchsafe_core::{Error, ErrorCode, Result};
use vouchsafe_files::BlockLine;
use vouchsafe_platform::{as_typed, end_of_links, remove_unfinished};

use crate::disk::{self, Readers, StampHash};
use crate::{hash, lock_files};

/// What a project's switch offers: the first of these that is there, else the first.
const USUAL_NAMES: [&str; 4] =
    ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"];
/// Cursor reads a rule unasked only with this.
const CURSOR_FRONT_MATTER: &str = "---\nalwaysApply: true\n---\n";
const SETTINGS_EXTENSIONS: [&str; 5] = ["json", "jsonc", "toml", "yaml", "yml"];
const MAX_ATTEMPTS: usize = 5;

#[derive(Clone, Debug, Serialize, TS)]
pub struct RuleFile {
    pub path: PathBuf,
    /// Without one, it holds what applies in every project.
    pub project_id: Option<ProjectId>,
    /// Why it is not up to date.
    pub problem: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RulesWritten {
    pub path: PathBuf,
    pub project_id: Option<ProjectId>,
    pub facts: u32,
    pub left_out: u32,
    pub changed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RulesPreview {
    pub path: PathBuf,
    pub project_id: Option<ProjectId>,
    /// Whether the file may be committed or shared, so that private facts stay out.
    pub is_shared: bool,
    pub facts: Vec<String>,
    pub left_out: u32,
}

pub fn rule_files(owner: &mut Owner) -> Result<Vec<RuleFile>> {
    let row = |KeptRuleFile { path, project, problem, .. }| RuleFile {
        path,
        project_id: project,
        problem,
    };
    Ok(owner.kept_rule_files()?.into_iter().map(row).collect())
}

/// The rule file in this device's checkout of a project, if it knows of one.
pub fn usual_rule_file(owner: &mut Owner, project: &ProjectId) -> Result<Option<PathBuf>> {
    let folders = owner.folders_of_project(project)?.into_iter().filter(|folder| folder.is_dir());
    let files: Vec<_> =
        folders.flat_map(|folder| USUAL_NAMES.map(|name| folder.join(name))).collect();
    Ok(files.iter().find(|file| file.is_file()).or(files.first()).cloned())
}

/// What [`write_rules`] would write. It changes no file.
pub fn preview_rules(
    owner: &mut Owner,
    path: &Path,
    project: Option<&str>,
) -> Result<RulesPreview> {
    let (path, project_id) = destination(owner, path, project)?;
    let present = disk::read(&path).map_err(|error| unwritable(&path, error))?.unwrap_or_default();
    let text = RuleText::read(&path, &present)?;
    let (block, left_out) = fill_block(owner, &path, project_id.as_ref(), &text)?;
    let is_shared = project_id.is_some() || is_in_repository(&path);
    Ok(RulesPreview { path, project_id, is_shared, facts: block.written, left_out })
}

/// Writes the block into a file, and keeps it up to date from now on.
pub fn write_rules(owner: &mut Owner, path: &Path, project: Option<&str>) -> Result<RulesWritten> {
    let _lock = lock_files(owner)?;
    let (named, _) = destination(owner, path, project)?;
    let former = former::former(&named);
    named.parent().map(fs::create_dir_all).transpose().map_err(|error| unwritable(path, error))?;
    // Only a folder that is there has a real path.
    let (path, project) = destination(owner, &named, project)?;
    let before = owner.kept_rule_files()?;
    let (same, mut kept): (Vec<_>, _) = before.iter().cloned().partition(|file| file.path == path);
    let same = same.into_iter().next().map(|file| (file.written, file.former));
    let (written, former) = same.unwrap_or((Written::default(), former));
    let (at, checkout) = (kept.partition_point(|file| file.path < path), checkout_around(&path));
    kept.insert(
        at,
        KeptRuleFile { path, project, checkout, basis: 0, written, former, problem: None },
    );
    // Kept first, so that Forget reaches whatever a killed write leaves there.
    owner.keep_rule_files(&kept)?;
    match write(owner, &mut kept[at], true) {
        Ok(written) => owner.keep_rule_files(&kept).map(|()| written),
        Err(error) => owner.keep_rule_files(&before).and(Err(error)),
    }
}

/// The real path of a rule file, and the project whose facts it gets.
fn destination(
    owner: &mut Owner,
    path: &Path,
    project: Option<&str>,
) -> Result<(PathBuf, Option<ProjectId>)> {
    let extension = path.extension().unwrap_or_default();
    if SETTINGS_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Err(left(path, RuleFileObstacle::Settings));
    }
    let path = real_path(path)?;
    let kept = owner.kept_rule_files()?.into_iter().find(|file| file.path == path);
    let project = owner.project_of_rule_file(&path, project, kept.as_ref())?;
    Ok((path, project))
}

/// Takes this vault's lines out of a file, since nothing would keep them true. The block stays for
/// those of teammates. A file that was made for the block goes.
pub fn stop_rules(owner: &mut Owner, path: &Path) -> Result<()> {
    let _lock = lock_files(owner)?;
    let mut kept = owner.kept_rule_files()?;
    let is_kept = kept.iter().any(|file| file.path == path);
    let path = if is_kept { path.to_owned() } else { real_path(path)? };
    let was = kept.iter().position(|file| file.path == path).map(|at| kept.remove(at));
    let outcome = remove_block(owner, &path, was.as_ref());
    owner.keep_rule_files(&kept).and(outcome)
}

fn remove_block(owner: &mut Owner, path: &Path, was: Option<&KeptRuleFile>) -> Result<()> {
    path.parent().into_iter().for_each(remove_unfinished);
    let bytes = disk::read(path).map_err(|error| unwritable(path, error))?.unwrap_or_default();
    let text = RuleText::read(path, &bytes)?;
    if !text.has_block() {
        let path = path.display().to_string();
        return if was.is_some() { Ok(()) } else { Err(ExportRefusal::NoBlock { path }.into()) };
    }
    let mut block = Block::default();
    let project = was.and_then(|file| file.project.as_ref());
    lines_of_others(owner, &text.lines(), project)?.iter().for_each(|line| block.keep(line));
    let rest = if block.has_teammates { text.with(&block.text(0)) } else { text.without() };
    let former = was.map(|file| file.former).unwrap_or_default();
    let removal = match former::given_back(rest, former) {
        None => disk::remove(path, &bytes).inspect(|_| former::remove_folders(path, former)),
        Some(rest) => disk::replace_under_every_name(path, Some(&bytes), &rest, Readers::Usual),
    };
    match removal.map_err(|error| unwritable(path, error))? {
        true => Ok(()),
        false => Err(left(path, RuleFileObstacle::SavedMeanwhile)),
    }
}

pub(crate) fn keep_up(owner: &mut Owner) -> Result<()> {
    if owner.kept_rule_files()?.is_empty() {
        return Ok(());
    }
    let _lock = lock_files(owner)?;
    let before = owner.kept_rule_files()?;
    let mut kept = before.clone();
    for file in &mut kept {
        file.path.parent().into_iter().for_each(remove_unfinished);
        // Its folder may have become a repository, or a tool may have been linked to it.
        file.project = owner.project_of_rule_file(&file.path, None, Some(file))?;
        file.checkout = checkout_around(&file.path).or(file.checkout.take());
        let facts = owner.state_of_facts(&file.path, file.project.as_ref())?;
        let stamp = file.path.metadata().ok().map(|metadata| StampHash::of(&metadata).hash);
        let basis = hash([format!("{facts} {stamp:?} {:?}", file.project)]);
        if basis != file.basis {
            file.problem = match write(owner, file, false) {
                Err(error) if error.error_code != ErrorCode::UnwritableFile => return Err(error),
                outcome => outcome.err(),
            };
            file.basis = basis;
        }
    }
    if kept != before {
        owner.keep_rule_files(&kept)?;
    }
    Ok(())
}

/// Unless it `is_asked` for, a file or block that has gone is not made again: a branch without it
/// may be checked out.
fn write(owner: &mut Owner, file: &mut KeptRuleFile, is_asked: bool) -> Result<RulesWritten> {
    let (path, project) = (file.path.as_path(), file.project.clone());
    for _ in 0..MAX_ATTEMPTS {
        let present = disk::read(path).map_err(|error| unwritable(path, error))?;
        let is_for_cursor = path.extension().is_some_and(|extension| extension == "mdc");
        let blank = if is_for_cursor { CURSOR_FRONT_MATTER } else { "" };
        let text = RuleText::read(path, present.as_deref().unwrap_or(blank.as_bytes()))?;
        if !is_asked && !text.has_block() {
            let gone = present.as_ref().map(|_| RuleFileObstacle::BlockRemoved);
            return Err(left(path, gone.unwrap_or(RuleFileObstacle::Missing)));
        }
        let (block, left_out) = fill_block(owner, path, project.as_ref(), &text)?;
        let facts = block.written.len() as u32;
        let written = block.written(left_out);
        // Another vault would order the same lines its own way, and give its own count.
        let has_nothing_new = written.whole == file.written.whole
            && (block.has_teammates || !is_asked && written.left_out == file.written.left_out);
        let is_true = has_nothing_new && text.has_one_block() && block.has_only(&text.lines());
        let contents = text.with(&block.text(left_out));
        let changed = !is_true && present.as_ref() != Some(&contents);
        let readers = if project.is_some() { Readers::Usual } else { Readers::Owner };
        if !changed
            || disk::replace_under_every_name(path, present.as_deref(), &contents, readers)
                .map_err(|error| unwritable(path, error))?
        {
            file.written = written;
            return Ok(RulesWritten {
                path: path.into(),
                project_id: project,
                facts,
                left_out,
                changed,
            });
        }
    }
    Err(left(path, RuleFileObstacle::SavedMeanwhile))
}

/// The block for a file that has this text, and how many Current facts it leaves out.
fn fill_block(
    owner: &mut Owner,
    path: &Path,
    project: Option<&ProjectId>,
    text: &RuleText,
) -> Result<(Block, u32)> {
    let mut block =
        Block::beside(path, &vouchsafe_files::decode(&text.without()).unwrap_or_default());
    let lines = text.lines();
    lines_of_others(owner, &lines, project)?.iter().for_each(|line| block.keep(line));
    // A teammate may have the same fact, and would put back a line that gave way to another.
    let mut there = HashSet::new();
    if block.has_teammates {
        there.extend(lines.iter().map(|line| key_of(&line.bullet)));
        owner.visit_rule_facts(path, project, |record| {
            if is_among(&record.fact, &there) {
                let _ = block.offer(record);
            }
            ControlFlow::Continue(())
        })?;
    }
    let current = owner.visit_rule_facts(path, project, |record| {
        match !there.is_empty() && is_among(&record.fact, &there) {
            true => ControlFlow::Continue(()),
            false => block.offer(record),
        }
    })?;
    let left_out = current.saturating_sub(block.written.len() as u32 + block.already_said);
    Ok((block, left_out))
}

/// Those that this vault cannot have written.
fn lines_of_others(
    owner: &mut Owner,
    lines: &[BlockLine],
    project: Option<&ProjectId>,
) -> Result<Vec<BlockLine>> {
    let readings = |line: &BlockLine| [spellings(&line.fact()), vec![line.written()]].concat();
    let are_ours = owner.are_ours(&Vec::from_iter(lines.iter().map(readings)), project)?;
    Ok(lines
        .iter()
        .zip(are_ours)
        .filter(|(_, is_ours)| !is_ours)
        .map(|(it, _)| it.clone())
        .collect())
}

/// Where a path leads: one rule file is often a link to another, which may not be there yet.
fn real_path(named: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(as_typed(named)).and_then(|path| end_of_links(&path));
    let path = path.map_err(|error| unwritable(named, error))?;
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), path.is_dir()) else {
        return Err(left(named, RuleFileObstacle::Folder));
    };
    let real = vouchsafe_platform::real_path(folder).unwrap_or(folder.into()).join(name);
    real.to_str()
        .ok_or_else(|| unwritable(named, io::Error::other("its path is not valid text")))?;
    Ok(real)
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    ExportRefusal::RuleFileFailed { path: path.display().to_string(), cause: error.into() }.into()
}

fn left(path: &Path, obstacle: RuleFileObstacle) -> Error {
    ExportRefusal::RuleFileLeft { path: path.display().to_string(), obstacle }.into()
}
