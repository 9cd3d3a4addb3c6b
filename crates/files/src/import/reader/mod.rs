//! The reading of one file: what a format gets its text from, and gives its facts to.

mod decode;
mod format;
mod input;
mod places;
mod source;
mod text;

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use decode::Survey;
pub use decode::decode;
pub use format::{Claim, Format, Sample};
pub use input::Input;
use jiff::Timestamp;
pub use places::project_kept_in;
use places::{followed, real_place};
use serde::Serialize;
pub use source::{MAX_IMPORT_BYTES, Source};
use ts_rs::TS;
use vouchsafe_core::Error;
use vouchsafe_core::crdt::{Content, MemoryType};
use vouchsafe_core::owner::import::{FollowedFile, ImportRow, Origin, Skipped};
use vouchsafe_core::refusal::import::{DateProblem, ImportRefusal};
pub use vouchsafe_platform::Progress;

use super::dates::{self, DateOrder};
use super::markdown::{self, FrontMatter, Include, shorten};
use super::names::{cited_path, file_name};

/// An error ends the reading of the file.
pub type Reading = Result<(), ImportRefusal>;

#[derive(Debug)]
pub enum Item {
    Row(Box<ImportRow>),
    LeftOut(Skipped),
    /// Follows the rows of each file that was not refused.
    File(FileRead),
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FileRead {
    pub path: String,
    /// The name of its format.
    pub format: String,
    /// The code page that was guessed, for a file that is not in Unicode.
    pub code_page: Option<String>,
    #[serde(skip)]
    pub lines_of_rules: Option<usize>,
    #[serde(skip)]
    pub has_ambiguous_dates: bool,
    /// What it includes, whether or not that is there.
    #[serde(skip)]
    pub includes: Vec<PathBuf>,
}

pub struct Reader<'a> {
    pub source: &'a Source<'a>,
    /// See [`Source::telling_path`].
    pub path: PathBuf,
    format: &'static Format,
    survey: Survey,
    origin: Origin,
    input: &'a Input,
    progress: &'a Progress,
    sink: &'a dyn Fn(Item) -> ControlFlow<()>,
    included: RefCell<Vec<Source<'static>>>,
    targets: RefCell<Vec<PathBuf>>,
    /// The file as its facts cite it.
    cited: String,
    /// Where its facts are to follow it.
    followed: Option<FollowedFile>,
    date_order: OnceCell<Option<DateOrder>>,
    has_ambiguous_dates: Cell<bool>,
    has_found: Cell<bool>,
    pub lines: Cell<usize>,
}

/// A fact, with what its file says about it. The reader cuts what is too long, and cites the file.
#[derive(Default)]
pub struct Found {
    pub line: usize,
    /// Repeated before each part, if the text must be split.
    pub prefix: String,
    pub text: String,
    /// Whether a text that is too long is refused, and not split.
    pub is_whole: bool,
    pub topic: Option<String>,
    pub memory_type: Option<MemoryType>,
    pub tags: Vec<String>,
    pub date: Option<Timestamp>,
    /// Where the file says that it got the fact.
    pub source: Option<String>,
    /// What the text shows of its project. The reader adds what the file's place does.
    pub origin: Origin,
    /// Whether a checkout that its file lies in says nothing of its project.
    pub is_unplaced: bool,
    /// Whatever else the file states, such as a scope, or that it is a journal entry.
    pub row: ImportRow,
}

/// A whole file or folder that is left out.
pub fn skipped(path: &Path, why: ImportRefusal) -> Skipped {
    let place = match why {
        ImportRefusal::Syntax { line, .. } => format!("{}:{line}", path.display()),
        _ => path.display().to_string(),
    };
    Skipped { place, why: why.into() }
}

impl<'a> Reader<'a> {
    /// Reads a file as the format that `choose` takes it for. Returns the files that it includes.
    pub fn read(
        source: &'a Source<'a>,
        choose: fn(&Sample) -> Result<&'static Format, ImportRefusal>,
        input: &'a Input,
        progress: &'a Progress,
        sink: &'a dyn Fn(Item) -> ControlFlow<()>,
    ) -> Result<Vec<Source<'static>>, ImportRefusal> {
        let named = input.encoding().filter(|_| !source.is_pasted());
        let survey = source.with_bytes(|bytes| Survey::of(bytes, named))?;
        let (path, head) = (source.telling_path(), &survey.head);
        let is_included = !source.included_by.is_empty();
        let format =
            choose(&Sample { path: &path, head, front: FrontMatter::of(head), is_included })?;
        let reader = Self {
            cited: if source.is_pasted() {
                file_name(&source.path)
            } else {
                cited_path(&real_place(&source.path))
            },
            followed: followed(source, format, head),
            targets: RefCell::default(),
            source,
            origin: if source.is_pasted() {
                Origin::default()
            } else {
                places::origin_of(&source.path)
            },
            path,
            format,
            survey,
            input,
            progress,
            sink,
            included: RefCell::default(),
            date_order: OnceCell::new(),
            has_ambiguous_dates: Cell::default(),
            has_found: Cell::default(),
            lines: Cell::default(),
        };
        (format.read)(&reader)?;
        reader.leave_out_if_empty(ImportRefusal::NoFacts)?;
        reader.give(Item::File(FileRead {
            path: source.path.display().to_string(),
            format: format.name.into(),
            code_page: reader.survey.code_page().map(str::to_owned),
            lines_of_rules: format.holds_rules.then(|| reader.lines.get()),
            has_ambiguous_dates: reader.has_ambiguous_dates.get(),
            includes: reader.targets.take(),
        }))?;
        Ok(reader.included.into_inner())
    }

    /// The start of the text.
    pub fn head(&self) -> &str {
        &self.survey.head
    }

    /// The pass over the text that gives its facts, and so counts as progress.
    pub fn stream(&self, read: impl FnOnce(&mut dyn BufRead) -> Reading) -> Reading {
        let (start, stored) = (self.progress.done(), self.source.stored_len());
        let advance =
            |read: u64| self.progress.reach(start + stored * read / self.survey.len.max(1));
        let dropped =
            self.source.with_bytes(|bytes| self.pass(Counted { bytes, read: 0, advance }, read))?;
        dropped.into_iter().try_for_each(|line| self.leave_out(line, ImportRefusal::LongLine))
    }

    /// Any other pass over the text.
    pub fn look_over(&self, read: impl FnOnce(&mut dyn BufRead) -> Reading) -> Reading {
        self.source.with_bytes(|bytes| self.pass(bytes, read)).map(drop)
    }

    /// Returns the lines that were too long to read.
    fn pass(
        &self,
        bytes: impl Read,
        read: impl FnOnce(&mut dyn BufRead) -> Reading,
    ) -> Result<Vec<usize>, ImportRefusal> {
        let mut text = self.survey.text(bytes);
        text.long_lines = (!self.format.has_long_lines).then(Vec::new);
        read(&mut text).map(|()| text.long_lines.unwrap_or_default())
    }

    pub fn fact(&self, found: Found) -> Reading {
        let Found { line, prefix, text, origin, mut row, .. } = found;
        let short = |text: String| shorten(&text, Content::MAX_TOPIC_BYTES);
        let mut reference = format!("{}#L{line}", self.cited);
        reference.extend(found.source.map(|source| format!(" ({})", short(source))));
        let provenance = row.draft.source_provenance.get_or_insert_default();
        provenance.source_ref.get_or_insert(reference);
        provenance.extraction_method.get_or_insert(self.format.method.into());
        row.draft.topic = row.draft.topic.or(found.topic.map(short));
        row.draft.memory_type = row.draft.memory_type.or(found.memory_type);
        row.draft.tags = Some(self.fitting_tags(line, found.tags)?).filter(|tags| !tags.is_empty());

        let is_placed = !(found.is_unplaced || self.format.is_personal);
        row.origin = Origin {
            named: [origin.named, self.origin.named.clone()].concat(),
            folder: self.origin.folder.clone().filter(|_| is_placed),
            mentioned: origin.mentioned.filter(|_| self.origin.unknown.is_none()),
            unknown: self.origin.unknown.clone().or(origin.unknown),
        };
        let date = found.date.or_else(|| dates::within(&file_name(&self.path)));
        (row.place, row.date) = (self.place(line), date.map(Timestamp::as_millisecond));
        (row.file_names, row.is_auto_memory) = (self.file_names(), self.is_auto_memory());
        row.file.clone_from(&self.followed);
        let parts =
            if found.is_whole { vec![text] } else { markdown::parts_that_fit(&prefix, &text) };
        parts.into_iter().try_for_each(|part| {
            let mut row = Box::new(row.clone());
            row.draft.fact = part;
            self.give(Item::Row(row))
        })
    }

    pub fn leave_out(&self, line: usize, why: impl Into<Error>) -> Reading {
        self.give(Item::LeftOut(Skipped { place: self.place(line), why: why.into() }))
    }

    /// Reports the file, if nothing has been found in it or said of it.
    pub fn leave_out_if_empty(&self, why: ImportRefusal) -> Reading {
        match self.has_found.get() {
            true => Ok(()),
            false => self.give(Item::LeftOut(skipped(&self.source.path, why))),
        }
    }

    /// Has the file read after this one, or reports why it is not.
    pub fn include(&self, include: &Include) -> Reading {
        self.targets.borrow_mut().extend(self.source.target_of(include));
        match self.source.included(include) {
            Ok(included) => {
                included.into_iter().for_each(|included| self.read_later(included));
                Ok(())
            }
            Err(why) => self.leave_out(include.line, why),
        }
    }

    /// Like [`Reader::include`] for a file that holds any text. Returns whether it does.
    pub fn include_if_readable(&self, include: &Include) -> bool {
        self.targets.borrow_mut().extend(self.source.target_of(include));
        let has_text = |source: &Source| {
            let survey = source.with_bytes(|bytes| Survey::of(bytes, self.input.encoding()));
            survey.is_ok_and(|it| !it.head.trim().is_empty() && !decode::is_binary(&it.head))
        };
        let readable = self.source.included(include).ok().flatten().filter(|it| has_text(it));
        readable.map(|source| self.read_later(source)).is_some()
    }

    fn read_later(&self, mut source: Source<'static>) {
        (source.included_by, source.is_auto_memory) = (self.file_names(), self.is_auto_memory());
        source.entry = self.followed.as_ref().map(|followed| followed.entry.clone());
        self.has_found.set(true);
        self.included.borrow_mut().push(source);
    }

    fn file_names(&self) -> Vec<String> {
        self.source.included_by.iter().cloned().chain([file_name(&self.path)]).collect()
    }

    fn is_auto_memory(&self) -> bool {
        self.format.is_auto_memory || self.source.is_auto_memory || self.origin.unknown.is_some()
    }

    /// A date that could be read in two ways takes the order of the file's other dates.
    pub fn date(&self, text: &str) -> Result<Timestamp, DateProblem> {
        let date = match dates::parse(text, None) {
            Err(DateProblem::Ambiguous) => {
                let find = || self.input.date_order.or_else(|| self.order_of_dates());
                dates::parse(text, self.date_order.get_or_init(find).or(dates::usual_order(text)))
            }
            date => date,
        };
        self.has_ambiguous_dates.update(|has| has || date == Err(DateProblem::Ambiguous));
        date
    }

    fn order_of_dates(&self) -> Option<DateOrder> {
        let mut orders = std::collections::BTreeSet::new();
        let scan = self.look_over(|text| {
            for line in text.lines() {
                orders.extend(dates::orders_shown_in(&line?));
            }
            Ok(())
        });
        orders.first().copied().filter(|_| scan.is_ok() && orders.len() == 1)
    }

    /// Too many tags are no reason to lose a fact.
    fn fitting_tags(&self, line: usize, tags: Vec<String>) -> Result<Vec<String>, ImportRefusal> {
        let mut kept: Vec<String> = Vec::new();
        for tag in tags.iter().map(|tag| shorten(tag, Content::MAX_TAG_BYTES)) {
            if kept.iter().any(|other| other.eq_ignore_ascii_case(&tag)) {
                continue;
            }
            if kept.len() == Content::MAX_TAGS {
                self.leave_out(line, ImportRefusal::TagsDropped { kept: kept.len() })?;
                break;
            }
            kept.push(tag);
        }
        Ok(kept)
    }

    fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.source.path.display())
    }

    fn give(&self, item: Item) -> Reading {
        self.has_found.set(true);
        let flow = (self.sink)(item);
        if flow.is_break() { Err(ImportRefusal::Cancelled) } else { Ok(()) }
    }
}

struct Counted<'a, F> {
    bytes: &'a mut dyn Read,
    read: u64,
    advance: F,
}

impl<F: Fn(u64)> Read for Counted<'_, F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        (self.advance)(self.read);
        let len = self.bytes.read(into)?;
        self.read += len as u64;
        Ok(len)
    }
}
