//! The reading of one file: what the reader of a format gets its text from, and gives its facts to.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::path::PathBuf;

use jiff::Timestamp;
use serde_json::{Map, Value, json};
use vouchsafe_core::crdt::{Content, MemoryType, Named};
use vouchsafe_core::owner::import::Origin;
use vouchsafe_core::owner::rule_files::{PRIVATE_IMPORT, is_private_file_name};

use super::dates::{self, DateError, DateOrder};
use super::decode::Survey;
use super::long_lines::{TOO_LONG, WithoutLongLines};
use super::markdown::{self, shorten};
use super::{
    Entry, FileRead, Format, Include, Input, Item, LeftOut, Progress, Refusal, Source, file_name,
    format, lists, places, prose,
};

pub type Reading = Result<(), Refusal>;

pub struct Reader<'a> {
    pub source: &'a Source<'a>,
    /// See [`Source::telling_path`].
    pub path: PathBuf,
    pub format: Format,
    survey: Survey,
    origin: Origin,
    input: &'a Input,
    progress: &'a Progress,
    sink: &'a dyn Fn(Item) -> ControlFlow<()>,
    included: RefCell<Vec<Source<'static>>>,
    date_order: OnceCell<Option<DateOrder>>,
    has_ambiguous_dates: Cell<bool>,
    has_found: Cell<bool>,
    pub lines: Cell<usize>,
}

/// A fact, with what its file says about it.
#[derive(Default)]
pub struct Found {
    pub line: usize,
    /// Repeated before each part, if the text must be split.
    pub prefix: String,
    pub text: String,
    pub topic: Option<String>,
    pub memory_type: Option<MemoryType>,
    pub tags: Vec<String>,
    pub date: Option<Timestamp>,
    /// Where the file says that it got the fact.
    pub source: Option<String>,
    /// Further arguments, which overrule the above.
    pub fields: Map<String, Value>,
    /// What the text shows of its project. The reader adds what the file's place does.
    pub origin: Origin,
    /// Whether a checkout that its file lies in says nothing of its project.
    pub is_unplaced: bool,
}

impl<'a> Reader<'a> {
    pub fn new(
        source: &'a Source<'a>,
        input: &'a Input,
        progress: &'a Progress,
        sink: &'a dyn Fn(Item) -> ControlFlow<()>,
    ) -> Result<Self, Refusal> {
        let survey = source.with_bytes(|bytes| Survey::of(bytes, input.encoding()))?;
        let path = source.telling_path();
        let format = format::recognise(&path, source.hops > 0, &survey.head)?;
        let mut origin = Origin::default();
        if !source.is_pasted() {
            origin = places::origin_of(&source.path);
            origin.folder.take_if(|_| format.is_personal());
        }
        Ok(Self {
            source,
            origin,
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
        })
    }

    /// Returns the files that this one includes.
    pub fn read(self) -> Result<Vec<Source<'static>>, Refusal> {
        let if_empty = match self.format {
            Format::Csv => lists::csv::read(&self).map(|()| Refusal::NoFacts),
            Format::Json => lists::json::read_document(&self).map(|()| Refusal::NoText),
            Format::Jsonl => lists::json::read_lines(&self).map(|()| Refusal::NoFacts),
            Format::Yaml => lists::yaml::read(&self).map(|()| Refusal::NoText),
            Format::PlainText => prose::plain::read(&self).map(|()| Refusal::NoFacts),
            Format::Mem0 => prose::mem0::read(&self).map(|()| Refusal::NoFacts),
            Format::Log => prose::logs::read(&self).map(|()| Refusal::NoFacts),
            Format::Notes if prose::own::is_stamped(self.head()) => {
                prose::own::read(&self).map(|()| Refusal::NoFacts)
            }
            Format::Rules
            | Format::Notes
            | Format::ClaudeMemory
            | Format::BasicMemory
            | Format::MemoryBank => prose::notes::read(&self).map(|()| Refusal::NoFacts),
        }?;
        if !self.has_found.get() {
            self.give(Item::LeftOut(if_empty.of(&self.source.path)))?;
        }
        self.give(Item::File(FileRead {
            path: self.source.path.display().to_string(),
            format: self.format,
            code_page: self.survey.code_page().map(str::to_owned),
            lines: self.lines.get(),
            has_ambiguous_dates: self.has_ambiguous_dates.get(),
        }))?;
        Ok(self.included.into_inner())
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
        dropped.into_iter().try_for_each(|line| self.leave_out(line, TOO_LONG))
    }

    /// Any other pass over the text.
    pub fn look_over(&self, read: impl FnOnce(&mut dyn BufRead) -> Reading) -> Reading {
        self.source.with_bytes(|bytes| self.pass(bytes, read)).map(drop)
    }

    /// Returns the lines that were too long to read. A JSON document is not read by lines.
    fn pass(
        &self,
        bytes: impl Read,
        read: impl FnOnce(&mut dyn BufRead) -> Reading,
    ) -> Result<Vec<usize>, Refusal> {
        let mut text = self.survey.text(bytes);
        if self.format == Format::Json {
            return read(&mut text).map(|()| Vec::new());
        }
        let mut text = WithoutLongLines::new(text);
        read(&mut text).map(|()| text.dropped)
    }

    pub fn fact(&self, found: Found) -> Reading {
        let Found { line, prefix, text, topic, memory_type, source, mut fields, .. } = found;
        let mut reference = format!("{}#L{line}", file_name(&self.source.path));
        reference.extend(source.map(|it| format!(" ({})", shorten(&it, Content::MAX_TOPIC_BYTES))));
        let provenance = fields.entry("source_provenance").or_insert(json!({}));
        if let Value::Object(provenance) = provenance {
            provenance.entry("source_ref").or_insert(reference.into());
            let class = if self.is_private() { PRIVATE_IMPORT } else { "IMPORT" };
            provenance.entry("source_class").or_insert(class.into());
            provenance.entry("extraction_method").or_insert(self.format.method().into());
        }
        let tags = self.fitting_tags(line, found.tags)?;
        let optional = [
            ("topic", topic.map(|topic| shorten(&topic, Content::MAX_TOPIC_BYTES).into())),
            ("memory_type", memory_type.map(|it| it.name().into())),
            ("tags", (!tags.is_empty()).then(|| tags.into())),
        ];
        for (name, value) in optional.into_iter().filter_map(|(name, it)| Some((name, it?))) {
            fields.entry(name).or_insert(value);
        }
        let origin = Origin {
            named: [found.origin.named, self.origin.named.clone()].concat(),
            folder: self.origin.folder.clone().filter(|_| !found.is_unplaced),
            mentioned: found.origin.mentioned.filter(|_| self.origin.unknown.is_none()),
            unknown: self.origin.unknown.clone().or(found.origin.unknown),
        };
        let entry = |fields| Entry {
            place: self.place(line),
            date: found.date.or_else(|| dates::within(&file_name(&self.path))),
            fields,
            origin: origin.clone(),
        };
        if fields.contains_key("fact") {
            return self.give(Item::Entry(entry(fields)));
        }
        for part in markdown::parts_that_fit(&prefix, &text) {
            let mut fields = fields.clone();
            fields.insert("fact".into(), part.into());
            self.give(Item::Entry(entry(fields)))?;
        }
        Ok(())
    }

    pub fn leave_out(&self, line: usize, why: impl Into<String>) -> Reading {
        self.give(Item::LeftOut(LeftOut { place: self.place(line), why: why.into() }))
    }

    pub fn include(&self, include: &Include) -> Reading {
        match include.resolve(self.source) {
            Ok(included) => {
                included.into_iter().for_each(|included| self.read_later(included));
                Ok(())
            }
            Err(why) => self.leave_out(include.line, why),
        }
    }

    /// Whether the file is one that people keep to themselves, even where it is about a project.
    fn is_private(&self) -> bool {
        self.source.is_private
            || self.format == Format::ClaudeMemory
            || is_private_file_name(&file_name(&self.path))
    }

    pub fn read_later(&self, mut source: Source<'static>) {
        source.is_private = self.is_private();
        self.has_found.set(true);
        self.included.borrow_mut().push(source);
    }

    /// A date that could be read in two ways takes the order of the file's other dates.
    pub fn date(&self, text: &str) -> Result<Timestamp, DateError> {
        let date = match dates::parse(text, None) {
            Err(DateError::Ambiguous) => {
                let find = || self.input.date_order.or_else(|| self.order_of_dates());
                dates::parse(text, self.date_order.get_or_init(find).or(dates::usual_order(text)))
            }
            date => date,
        };
        self.has_ambiguous_dates.update(|has| has || date == Err(DateError::Ambiguous));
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
    fn fitting_tags(&self, line: usize, tags: Vec<String>) -> Result<Vec<String>, Refusal> {
        let mut kept: Vec<String> = Vec::new();
        for tag in tags.iter().map(|tag| shorten(tag, Content::MAX_TAG_BYTES)) {
            if kept.iter().any(|other| other.eq_ignore_ascii_case(&tag)) {
                continue;
            }
            if kept.len() == Content::MAX_TAGS {
                self.leave_out(line, format!("Only its first {} tags were kept", kept.len()))?;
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
        if flow.is_break() { Err(Refusal::Stopped) } else { Ok(()) }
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
