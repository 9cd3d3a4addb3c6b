//! The mirror's folder, and a page while one pass has it open.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use vouchsafe_core::crdt::{MemoryId, Millis};
use vouchsafe_core::owner::mirror::{BulletNote, PageNote, PageProblem, PageWritten};
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_markdown::{Bullet, Page, Position, Unreadable};

use super::layout::{FOLDERS, is_always_there, is_page, title};
use crate::disk::{self, Readers, StampHash};
use crate::hash;

/// The pages that are there, by name.
pub type Listing = BTreeMap<String, StampHash>;

pub fn list(root: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for folder in FOLDERS.into_iter().filter(|folder| root.join(folder).is_dir()) {
        vouchsafe_platform::remove_unfinished(&root.join(folder));
        for entry in fs::read_dir(root.join(folder))? {
            let entry = entry?;
            let name = format!("{folder}/{}", entry.file_name().display());
            if is_page(&name) {
                listing.extend(entry.metadata().map(|metadata| (name, StampHash::of(&metadata))));
            }
        }
    }
    Ok(listing)
}

/// Whether a page, or a folder of the mirror that it is in, is a link.
pub fn is_link(root: &Path, name: &str) -> bool {
    root.join(name).ancestors().take(name.split('/').count()).any(Path::is_symlink)
}

pub struct PageFile {
    pub name: String,
    pub note: PageNote,
    bytes: Option<Vec<u8>>,
    has_windows_line_ends: bool,
    pub page: Page,
    /// The bullet that stands for each memory.
    pub places: BTreeMap<MemoryId, usize>,
    /// Why each bullet that could not be taken in stays as it is.
    pub held: BTreeMap<usize, Error>,
    pub is_dirty: bool,
    pub next_edition: Millis,
    pub news: BTreeMap<Position, Vec<Bullet>>,
    /// What to note once it is written.
    pub removed: Vec<MemoryId>,
    pub noted: Vec<BulletNote>,
}

pub enum Saving {
    Unchanged,
    Written,
    /// Someone else saved it first.
    Overtaken,
}

impl PageFile {
    /// Fails with the reason why the page has to be left alone for now.
    pub fn open(root: &Path, name: &str, note: PageNote, now: Millis) -> Result<Self> {
        let path = root.join(name);
        if is_link(root, name) {
            return Err(ExportRefusal::PageIsLink.into());
        }
        let bytes = disk::read(&path)
            .map_err(|error| ExportRefusal::PageUnreadable { cause: error.into() })?;
        let unreadable = |why| match why {
            Unreadable::MergeConflict(line) => ExportRefusal::PageInMergeConflict { line },
            Unreadable::Newer => ExportRefusal::PageNewer,
        };
        let page = match &bytes {
            Some(bytes) => Page::read(&text_of(bytes).ok_or(ExportRefusal::PageNotText)?)
                .map_err(unreadable)?,
            None => match note.digest.and_then(|digest| moved_to(&path, digest)) {
                Some(name) => return Err(ExportRefusal::PageRenamed { name }.into()),
                None => Page::titled(title(name)),
            },
        };
        let first_line =
            bytes.iter().flat_map(|bytes| bytes.iter().take_while(|byte| **byte != b'\n'));
        Ok(Self {
            name: name.into(),
            has_windows_line_ends: first_line.into_iter().any(|byte| *byte == b'\r'),
            is_dirty: page.edition.is_some_and(|edition| edition != note.edition),
            next_edition: now.max(note.edition + 1),
            note,
            bytes,
            page,
            places: BTreeMap::new(),
            held: BTreeMap::new(),
            news: BTreeMap::new(),
            removed: Vec::new(),
            noted: Vec::new(),
        })
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// The edition that whoever saved this file had before them.
    pub fn edition(&self) -> Millis {
        self.page.edition.unwrap_or(self.note.edition)
    }

    /// Whether it was saved from a copy other than the last that the mirror is known to have written.
    fn is_old_copy(&self) -> bool {
        self.edition() != self.note.edition
    }

    /// If it may be an old copy, the oldest edition that it can be of. Without a stamp, that is any.
    pub fn edition_if_old(&self) -> Option<Millis> {
        match self.page.edition {
            None => Some(Millis::MIN),
            edition => edition.filter(|_| self.is_old_copy()),
        }
    }

    /// Whether whoever saved this file can have seen that bullet as it was noted.
    pub fn has_seen(&self, note: &BulletNote) -> bool {
        !self.is_old_copy() || self.edition() < self.note.edition && note.since <= self.edition()
    }

    pub fn set(&mut self, at: usize, bullet: Option<Bullet>) {
        self.held.remove(&at);
        (self.page.bullets[at], self.is_dirty) = (bullet, true);
    }

    /// Writes the page if it has changed. Without `is_new_edition`, it keeps its stamp. A page of
    /// the journal or of a project with nothing left on it goes.
    pub fn save(&mut self, root: &Path, is_new_edition: bool) -> io::Result<Saving> {
        if !self.is_dirty && self.news.is_empty() {
            return Ok(Saving::Unchanged);
        }
        self.page.add(std::mem::take(&mut self.news));
        self.page.prune(false);
        if is_new_edition {
            self.page.stamp(self.next_edition);
        }
        let (text, _) = self.page.print();
        let text = if self.has_windows_line_ends { text.replace('\n', "\r\n") } else { text };
        let path = root.join(&self.name);
        if !is_always_there(&self.name) && self.page.is_bare() {
            let is_gone =
                self.bytes.as_ref().map_or(Ok(true), |bytes| disk::remove(&path, bytes))?;
            self.bytes = None;
            return Ok(if is_gone { Saving::Written } else { Saving::Overtaken });
        }
        if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir(folder)?;
        }
        if !disk::replace(&path, self.bytes.as_deref(), text.as_bytes(), Readers::Owner)? {
            return Ok(Saving::Overtaken);
        }
        self.bytes = Some(text.into_bytes());
        Ok(Saving::Written)
    }

    /// What to record of it, if that differs from its note. It has a `stamp` unless it was written.
    pub fn outcome(self, saving: &Saving, stamp: Option<StampHash>) -> Option<PageWritten> {
        let is_written = matches!(saving, Saving::Written);
        let lines = if self.held.is_empty() { Vec::new() } else { self.page.print().1 };
        let problem = |(at, why): (usize, Error)| PageProblem {
            place: format!("{}:{}", self.name, lines[at]),
            why,
        };
        let note = PageNote {
            edition: if is_written { self.next_edition } else { self.note.edition },
            digest: self.bytes.map(|bytes| hash([bytes])),
            stamp: stamp.filter(|_| !is_written).and_then(StampHash::settled),
            problems: self.held.into_iter().map(problem).collect(),
        };
        let is_news = is_written || note.problems != self.note.problems;
        (note != self.note || !self.removed.is_empty() || !self.noted.is_empty()).then_some(
            PageWritten {
                name: self.name,
                note,
                is_news,
                removed: self.removed,
                bullets: self.noted,
            },
        )
    }
}

/// What the mirror wrote itself must read back exactly, so it skips the decoder's repairs.
fn text_of(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_plain =
        |text: &&str| text.starts_with(['#', '-']) && !text.contains('\r') && !text.contains('\0');
    let plain = str::from_utf8(bytes).ok().filter(is_plain);
    plain.map(Cow::from).or_else(|| vouchsafe_files::decode(bytes).ok().map(Cow::from))
}

/// The file beside `path` that holds just what it did. Editors move a file away to save it.
fn moved_to(path: &Path, digest: i64) -> Option<String> {
    let siblings = fs::read_dir(path.parent()?).ok()?.flatten();
    let is_it = |sibling: &fs::DirEntry| {
        disk::read(&sibling.path()).ok().flatten().map(|bytes| hash([bytes])) == Some(digest)
    };
    siblings.into_iter().find(is_it).map(|sibling| sibling.file_name().to_string_lossy().into())
}
