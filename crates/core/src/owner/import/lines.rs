//! Where an import's rows stand in the files that they are to follow.

use std::collections::BTreeMap;
use std::path::PathBuf;

use vouchsafe_crdt::Content;

use super::follow::{Placed, Survey};
use super::{Import, ImportRow};
use crate::Result;
use crate::freshness::lines::{Root, reader};
use crate::owner::teammates::{OurLines, spellings};
use crate::project::Naming;

/// A rule file or a tool's memory file, or one that such a file includes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FollowedFile {
    /// In full.
    pub path: PathBuf,
    /// The file that an agent loads: the same, or the one whose includes lead to it.
    pub entry: PathBuf,
}

#[derive(Default)]
pub(super) struct Lines {
    surveys: Vec<Survey>,
    /// Each file's survey, and the file as that spells it. Nothing, for one that cannot be followed.
    files: BTreeMap<FollowedFile, Option<(usize, FollowedFile)>>,
    ours: Option<OurLines>,
}

impl Import<'_, '_> {
    pub(super) fn place(&mut self, row: &ImportRow) -> Result<Option<Placed>> {
        let Some(file) = row.file.as_ref().filter(|_| row.journal.is_none() && reader().is_some())
        else {
            return Ok(None);
        };
        if !self.lines.files.contains_key(file) {
            let found = self.survey_of(file)?;
            self.lines.files.insert(file.clone(), found);
        }
        let Some((at, file)) = &self.lines.files[file] else { return Ok(None) };
        let survey = &mut self.lines.surveys[*at];
        if !survey.has_read(&file.entry) {
            self.owner.vault.read(|tx| survey.read_too(tx, &file.entry))?;
        }
        Ok(survey.place(&file.path, row))
    }

    fn survey_of(&mut self, file: &FollowedFile) -> Result<Option<(usize, FollowedFile)>> {
        let (vault, folder) = (&mut *self.owner.vault, file.entry.parent().unwrap_or(&file.entry));
        let around = |vault: &mut crate::Vault| vault.read(|tx| tx.root_around(&file.entry));
        // A checkout is known only once it has been met. A tool's folder is no project to meet.
        if !folder
            .ancestors()
            .any(|it| it.parent() == std::env::home_dir().as_deref() && is_hidden(it))
        {
            vault.project_at(folder, Naming::Incidental).ok();
        }
        let Some((root, entry)) = around(vault)? else { return Ok(None) };
        let Ok(below) = file.path.strip_prefix(folder) else { return Ok(None) };
        let file = FollowedFile { path: entry.with_file_name(below), entry };

        let surveys = &mut self.lines.surveys;
        if let Some(at) = surveys.iter().position(|it| it.root.folder() == root.folder()) {
            return Ok(Some((at, file)));
        }
        let key = match self.options.dry_run {
            true => vault.read(|tx| Ok(tx.key_of(&root)?.unwrap_or_default()))?,
            false => vault.write(|tx| tx.follow(&root))?,
        };
        surveys.push(vault.read(|tx| Survey::of(tx, root.clone(), key.clone(), true))?);
        Ok(Some((surveys.len() - 1, file)))
    }

    pub(super) fn is_our_line(&mut self, content: &Content) -> Result<bool> {
        let known = &mut self.lines.ours;
        self.owner.vault.read(|tx| {
            let ours = known.take().map_or_else(|| tx.our_lines(), Ok)?;
            known.insert(ours).include(tx, &spellings(&content.fact), &content.scope)
        })
    }

    /// Notes what the files say now, so that only later lines are taken for new.
    pub(super) fn follow_files(&mut self) -> Result<()> {
        let surveys = std::mem::take(&mut self.lines.surveys);
        let roots: Vec<Root> = surveys.into_iter().map(|survey| survey.root).collect();
        roots
            .into_iter()
            .filter(|_| !self.options.dry_run)
            .try_for_each(|root| self.owner.notice_in(root))
    }
}

fn is_hidden(folder: &std::path::Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}
