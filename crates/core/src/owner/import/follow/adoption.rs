//! Ties to their files the facts that only cite one: those that version 0.1.0 imported, which gave
//! a file's name and no folder, and those that came through an export.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use vouchsafe_crdt::{MemoryId, ProjectId, SourceLine};
use vouchsafe_store::{Memory, UNTIED};

use super::{Survey, with_line};
use crate::freshness::lines::{Root, reader};
use crate::owner::Owner;
use crate::tx::Transaction;
use crate::vault::batches::Batches;
use crate::{Result, Vault};

/// The last untied fact and the number of checkouts, when files were last looked for.
const LOOKED_FOR: &str = "rule-files-looked-for";
/// A file that says one in so many of the facts that cite its name is theirs, and has dropped the rest.
const LEAST_SHARE: usize = 3;

/// The facts that cite one name in one project.
type Citing = BTreeMap<(Option<ProjectId>, String), Vec<Memory>>;

impl Transaction<'_> {
    fn untied_basis(&self) -> Result<Option<(i64, usize)>> {
        let Some(last) = self.index().last_untied()?.filter(|_| reader().is_some()) else {
            return Ok(None);
        };
        let basis = (last, self.local().project_folders()?.len());
        let looked_for: Option<(i64, usize)> = self.local().get(LOOKED_FOR)?;
        Ok(looked_for.is_none_or(|was| was.0 < basis.0 || was.1 != basis.1).then_some(basis))
    }

    fn citing(&self) -> Result<Citing> {
        let mut citing = Citing::new();
        for fact in self.index().followers(UNTIED)? {
            let content = &fact.heads.principal().content;
            let project = content.scope.project().map(|id| self.projects().canonical(id));
            if let Some(name) = content.imported_from().filter(|_| !fact.verdict.in_conflict()) {
                citing.entry((project, name.to_owned())).or_default().push(fact);
            }
        }
        Ok(citing)
    }

    /// The paths that the imports which are still listed were given.
    fn imported_paths(&self) -> Result<Vec<PathBuf>> {
        let imports = self.local().imports()?;
        let paths = imports.iter().flat_map(|import| import.source.split(", ")).map(PathBuf::from);
        Ok(paths.filter(|path| path.is_absolute()).collect())
    }

    /// Where the files may be: what was imported, the projects' checkouts, and tools' folders.
    fn likely_roots(&self, citing: &Citing) -> Result<Vec<Root>> {
        let of_tools =
            reader().zip(std::env::home_dir()).map(|(it, home)| (it.tool_folders)(&home));
        let mut roots = Vec::new();
        for path in self.imported_paths()?.into_iter().chain(of_tools.into_iter().flatten()) {
            let file = if path.is_dir() { path.join("any") } else { path };
            roots.extend(self.root_around(&file)?.map(|(root, _)| root));
        }
        for project in
            BTreeSet::from_iter(citing.keys().filter_map(|(project, _)| project.as_ref()))
        {
            roots.extend(self.checkout_roots(project)?);
        }
        let mut met = BTreeSet::new();
        roots.retain(|root| met.insert(root.folder().to_owned()));
        Ok(roots)
    }

    /// A fact that the owner reworded before approving it still stands for the words it came with.
    fn words_as_imported(&self, fact: &Memory) -> Result<String> {
        let first = (fact.heads.next_number() > 2).then(|| self.revisions(fact)).transpose()?;
        let first = first.and_then(|mut revisions| revisions.pop()).map(|first| first.fact);
        Ok(first.unwrap_or_else(|| fact.heads.principal().content.fact.clone()))
    }
}

impl Vault {
    /// Whether facts that cite a file have come, or checkouts, since those files were looked for.
    pub fn has_facts_to_tie(&mut self) -> Result<bool> {
        self.read(|tx| Ok(tx.untied_basis()?.is_some()))
    }
}

impl Owner<'_> {
    pub(super) fn tie_imported_facts(&mut self) -> Result<()> {
        let Some(basis) = self.vault.read(|tx| tx.untied_basis())? else { return Ok(()) };
        let (surveys, ties) = self.vault.read(|tx| {
            let (citing, mut surveys, mut ties) = (tx.citing()?, Vec::new(), Vec::new());
            for root in tx.likely_roots(&citing)? {
                surveys.push(Survey::of(tx, root, String::new(), true)?);
            }
            for ((project, name), facts) in &citing {
                ties.extend(ties_of(tx, &surveys, project.as_ref(), name, facts)?);
            }
            Ok((surveys, ties))
        })?;
        self.vault.write_each(Batches::of(&ties), |tx, (id, survey, line)| {
            let root = &surveys[*survey].root;
            let untied = tx.index().memory(*id)?.filter(|it| it.verdict.lines.is_empty());
            let Some(fact) = untied else { return Ok(()) };
            let key = tx.follow(root)?;
            let only_in = line.only_in.as_ref().map(|_| key);
            with_line(tx, &fact, &SourceLine { only_in, ..line.clone() })?;
            Ok(tx.local().set_watched_in(*id, &root.name())?)
        })?;
        self.vault.write(|tx| Ok(tx.local().set(LOOKED_FOR, &basis)?))
    }
}

/// Each fact, with the survey and the line that it is to follow.
fn ties_of(
    tx: &Transaction,
    surveys: &[Survey],
    project: Option<&ProjectId>,
    name: &str,
    facts: &[Memory],
) -> Result<Vec<(MemoryId, usize, SourceLine)>> {
    let mut marks = Vec::new();
    for fact in facts {
        marks.push(SourceLine::mark_of(&tx.words_as_imported(fact)?, false));
    }
    let imported = tx.imported_paths()?;
    let mut files = Vec::new();
    for (at, survey) in surveys.iter().enumerate() {
        let is_checkout = project.is_some_and(|project| tx.is_root_of(&survey.root, project));
        for (path, file) in survey.files.iter().filter(|(path, _)| Path::new(path).ends_with(name))
        {
            let said = BTreeSet::from_iter(&file.said.marks);
            let hits = marks.iter().filter(|mark| said.contains(mark)).count();
            let full = survey.root.file(path).unwrap_or_default();
            let is_listed = imported.iter().any(|it| {
                full.starts_with(it)
                    || vouchsafe_platform::real_path(it).is_ok_and(|it| full.starts_with(it))
            });
            let is_personal =
                project.is_none() && file.rows.iter().all(|it| it.origin.unknown.is_none());
            let is_in_scope = is_checkout || is_personal && survey.root.project().is_none();
            let is_theirs = hits * LEAST_SHARE >= marks.len()
                && (is_in_scope || survey.root.project().is_none())
                || is_listed && (is_in_scope || hits > 0);
            if file.probe.hash().is_some() && (is_theirs || is_in_scope && hits > 0) {
                files.push((is_theirs, hits, at, survey.line_in(path, file), said));
            }
        }
    }
    files.sort_by_key(|(is_theirs, hits, ..)| std::cmp::Reverse((*is_theirs, *hits)));
    let tie = |(fact, mark): (&Memory, _)| {
        let says_it = files.iter().find(|(.., said)| said.contains(&mark));
        let (_, _, at, line, _) = says_it.or(files.first().filter(|(is_theirs, ..)| *is_theirs))?;
        Some((fact.heads.id(), *at, SourceLine { mark, ..line.clone() }))
    };
    Ok(facts.iter().zip(marks).filter_map(tie).collect())
}
