//! The rule files of one root as they are now, beside the facts that follow them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::path::Path;

use vouchsafe_crdt::{Digest, MemoryId, SourceLine};
use vouchsafe_store::{FileMarks, Memory};

use super::pairing::replacements;
use crate::Result;
use crate::freshness::lines::{Depth, List, Probe, Root, lists_in, marks_of};
use crate::owner::import::ImportRow;
use crate::tx::Transaction;

const MAX_HOPS: usize = 4;

pub(in crate::owner::import) struct Survey {
    pub root: Root,
    pub(super) key: String,
    pub(super) files: BTreeMap<String, File>,
    /// Each with a line that this root judges.
    pub(super) facts: Vec<Memory>,
    /// The files whose own text those came from.
    pub(super) followed: BTreeSet<String>,
    /// The files whose block this device keeps.
    pub(super) kept: BTreeSet<String>,
    /// Each file that has a mark, and which of its rows that is.
    pub(super) said: HashMap<Digest, Vec<(String, usize)>>,
    /// Which of `facts` has each mark. One that is open comes before one that has ended.
    pub(super) holders: HashMap<Digest, usize>,
    replaces: HashMap<Digest, MemoryId>,
}

pub(super) struct File {
    pub probe: Probe,
    pub included_by: Option<String>,
    pub is_local: bool,
    pub rows: Vec<ImportRow>,
    pub lists: Vec<List>,
    pub said: FileMarks,
    /// What it said when changes were last noticed.
    pub before: Option<FileMarks>,
}

/// Where a row stands in a file that is followed.
#[derive(Clone)]
pub(in crate::owner::import) struct Placed {
    pub root: Root,
    pub line: SourceLine,
    /// The memory that follows these words, whatever it says itself by now.
    pub holder: Option<MemoryId>,
    /// The fact whose line it takes the place of.
    pub replaces: Option<MemoryId>,
}

impl Survey {
    /// With `finds_all`, it reads every rule file even if no fact follows any.
    pub fn of(tx: &Transaction, root: Root, key: String, finds_all: bool) -> Result<Self> {
        let mut survey = Self {
            kept: tx.kept_in(&root)?,
            facts: tx.followers_of(&root, &key)?,
            root,
            key,
            files: BTreeMap::new(),
            followed: BTreeSet::new(),
            said: HashMap::new(),
            holders: HashMap::new(),
            replaces: HashMap::new(),
        };
        let mut entries = survey.kept.clone();
        for (at, fact) in survey.facts.iter().enumerate() {
            for line in &fact.verdict.lines {
                if !tx.is_judged_in(line, &survey.root)? {
                    continue;
                }
                entries.insert(line.entry().into());
                if !line.in_block {
                    survey.followed.extend([line.entry().into(), line.path.clone()]);
                }
                let holder = survey.holders.entry(line.mark).or_insert(at);
                if survey.facts[*holder].verdict.standing.has_ended() {
                    *holder = at;
                }
            }
        }
        if finds_all || !survey.followed.is_empty() {
            entries.extend(survey.root.find(Depth::Whole));
            let seen = tx.local().files_seen(&survey.root.name())?.into_iter();
            entries.extend(seen.filter(|seen| seen.is_entry).map(|seen| seen.path));
        }
        survey.read(tx, entries)?;
        survey.replaces = replacements(tx, &survey)?;
        Ok(survey)
    }

    /// Breadth first, so that an included file is reached by its fewest hops.
    fn read(&mut self, tx: &Transaction, entries: impl IntoIterator<Item = String>) -> Result<()> {
        let baseline = tx.baseline_of(&self.root)?;
        let mut queue = VecDeque::from_iter(entries.into_iter().map(|path| (path, Vec::new())));
        while let Some((path, led_by)) = queue.pop_front() {
            if self.files.contains_key(&path) || led_by.len() > MAX_HOPS {
                continue;
            }
            let last = baseline.as_ref().map(|folder| tx.local().last_reading(folder, &path));
            let before = last.transpose()?.flatten().map(|(_, said)| said);
            let file = self.read_file(&path, &led_by, before);
            let led_by = [led_by, vec![path.clone()]].concat();
            queue.extend(file.said.includes.iter().map(|next| (next.clone(), led_by.clone())));
            let mut met = HashSet::new();
            for (at, mark) in file.said.marks.iter().enumerate().filter(|(_, it)| met.insert(**it))
            {
                self.said.entry(*mark).or_default().push((path.clone(), at));
            }
            self.files.insert(path, file);
        }
        Ok(())
    }

    fn read_file(&self, path: &str, led_by: &[String], before: Option<FileMarks>) -> File {
        let name = |path: &String| path.rsplit('/').next().unwrap_or_default().to_owned();
        let mut probe = Probe::of(&self.root, path, led_by.is_empty(), (None, None));
        let names = Vec::from_iter(led_by.iter().map(name));
        let parsed = probe.hash().map(|_| probe.parse(&self.root, path, &names));
        if matches!(parsed, Some(None)) {
            probe = Probe::Unreadable;
        }
        let mut parsed = parsed.flatten().unwrap_or_default();
        let leaders = || led_by.iter().filter_map(|path| self.files.get(path));
        if leaders().any(|file| file.rows.iter().any(|row| row.is_auto_memory)) {
            parsed.rows.iter_mut().for_each(|row| row.is_auto_memory = true);
        }
        File {
            said: match probe {
                Probe::Unreadable => before.clone().unwrap_or_default(),
                _ => marks_of(&self.root, &parsed),
            },
            is_local: leaders().any(|file| file.is_local)
                || probe != Probe::Absent && self.root.is_local(path),
            included_by: led_by.first().cloned(),
            lists: lists_in(&parsed.rows),
            rows: parsed.rows,
            probe,
            before,
        }
    }

    pub fn has_read(&self, entry: &Path) -> bool {
        self.root.path_of(entry).is_none_or(|path| self.files.contains_key(&path))
    }

    /// Reads a file that is not where it would have been found.
    pub fn read_too(&mut self, tx: &Transaction, entry: &Path) -> Result<()> {
        self.read(tx, self.root.path_of(entry))
    }

    /// Where a row of `file` stands. Nothing, if the file reads otherwise by itself, as when the
    /// import was told its code page.
    pub fn place(&self, file: &Path, row: &ImportRow) -> Option<Placed> {
        let path = self.root.path_of(file)?;
        let mark = SourceLine::mark_of(&row.draft.fact, row.in_block);
        let found = self.said.get(&mark).into_iter().flatten().find(|(it, _)| *it == path);
        found.and_then(|(path, at)| self.placed(path, *at))
    }

    pub(super) fn placed(&self, path: &str, at: usize) -> Option<Placed> {
        let line = self.line(path, at)?;
        Some(Placed {
            root: self.root.clone(),
            holder: self.holders.get(&line.mark).map(|at| self.facts[*at].heads.id()),
            replaces: self.replaces.get(&line.mark).copied(),
            line,
        })
    }

    pub(super) fn line(&self, path: &str, at: usize) -> Option<SourceLine> {
        let file = self.files.get(path)?;
        let row = file.rows.get(at)?;
        Some(SourceLine {
            mark: file.said.marks[at],
            globs: row.draft.applies_to.iter().flat_map(|it| it.paths.clone()).collect(),
            in_block: row.in_block,
            ..self.line_in(path, file)
        })
    }

    /// A line of this file, whose words are yet to be filled in.
    pub(super) fn line_in(&self, path: &str, file: &File) -> SourceLine {
        SourceLine {
            project: self.root.project().cloned(),
            path: path.into(),
            included_by: file.included_by.clone(),
            mark: Digest([0; 16]),
            globs: Vec::new(),
            only_in: file.is_local.then(|| self.key.clone()),
            dropped: false,
            in_block: false,
            noticed: false,
        }
    }

    /// The list that a line stands for, if its file has all of that among more bullets.
    pub(super) fn outgrown(
        &self,
        tx: &Transaction,
        fact: &Memory,
        line: &SourceLine,
    ) -> Result<Option<List>> {
        let Some(file) = self.files.get(&line.path) else { return Ok(None) };
        let is_kept = |earlier: &List| file.lists.iter().any(|list| list.has_all_of(earlier));
        Ok(tx.list_behind(fact, line)?.filter(is_kept))
    }

    /// Whether any file here says this fact, or might if it could be read.
    pub(super) fn says(&self, fact: &Memory) -> bool {
        fact.verdict.lines.iter().any(|line| {
            let file = self.files.get(&line.path);
            self.said.contains_key(&line.mark)
                || file.is_some_and(|it| it.probe == Probe::Unreadable && it.said.marks.is_empty())
        })
    }
}
