//! Refusals that concern an import, and the reasons for which it leaves a file or a row out. None
//! quotes the file, which may hold a secret.

use std::io;

use vouchsafe_crdt::named_enum;
use vouchsafe_platform::Cause;

use super::Error;
use crate::owner::import::Skipped;

refusals! {
    /// Why an import was refused, or left something out.
    pub enum ImportRefusal {
        NoSuchImport => NotFound, "There is no such import to undo on this device.";
        UndoDeclined => Cancelled, "Nothing was taken back.";
        Cancelled => Cancelled, "The import was cancelled. Nothing was added.";
        StoppedWhileBusy { cause: Error } => BackendBusy, "{cause} {}", PART_OF_THE_WAY;
        Stopped { cause: Error } => BackendUnavailable, "{cause} {}", PART_OF_THE_WAY;
        UnknownCodePage => InvalidEnvelope,
            "That code page is unknown. Name one such as windows-1252 or gbk.";
        UnreadableInput { cause: Error } => UnreadableFile,
            "Standard input could not be read. {cause}.";
        NothingRead { place: String, cause: Error, others: Vec<Skipped> } => UnreadableFile,
            "No file could be read.\n{place}: {cause}{}",
            String::from_iter(others.iter().map(|it| format!("\n{}: {}", it.place, it.why)));

        // A whole file or folder.
        OtherFormat { kind: ForeignFormat } => UnreadableFile,
            "{} is not a format that Vouchsafe reads: save it as Markdown, text, CSV or JSON",
            kind.in_english();
        NotText => UnreadableFile,
            "A binary file is not a format that Vouchsafe reads. If it is text, such as UTF-16 \
             without a byte-order mark, save it as UTF-8, or pass --encoding utf-16le or utf-16be";
        Office => UnreadableFile, "It is an Office document: save it as CSV or plain text";
        OtherArchive => UnreadableFile,
            "It is a zip archive, but no OpenMemory export: unpack it and import the folder";
        BrokenArchive => UnreadableFile, "It is a damaged or encrypted zip archive";
        Missing => UnreadableFile, "There is no such file or folder";
        Unreadable { cause: Cause } => UnreadableFile, "It could not be read: {cause}";
        NotRegular => UnreadableFile,
            "It is a pipe, socket or device: save it to a file, or give it to `import -`";
        TooLarge => UnreadableFile,
            "It is over 200 MB, or unpacks to that: split it into smaller files";
        LargeRecord => UnreadableFile,
            "One of its records takes over 16 MB to read: split that record";
        TooDeep => UnreadableFile, "It is nested more than {} levels deep", Self::MAX_DEPTH;
        Expands => UnreadableFile,
            "Its YAML aliases expand to many times its size: write the values out";
        Syntax { language: String, line: usize, cause: Cause } => UnreadableFile,
            "It is not valid {language}: {cause}";
        NoHeader => UnreadableFile,
            "No header names a column of facts: add a first row with `fact` above the text";
        NoFacts => UnreadableFile, "It holds no facts";
        NoTexts => UnreadableFile,
            "It holds no list of texts, and no field named fact, memory, content or text";
        NoFiles => UnreadableFile,
            "The folder holds no rule files, memory files or lists of facts";
        Conversation => UnreadableFile,
            "It holds conversations, which are not facts: `vouchsafe history import` reads them \
             into the journal";
        SavedChat => UnreadableFile,
            "It reads as a chat, whose lines are not facts: import only what should be remembered";
        NoConversations => UnreadableFile,
            "It holds no conversations of a client that Vouchsafe knows";
        LinkLeavesFolder => UnreadableFile,
            "It is a link that leaves the imported folder: import it by its own name";

        // An `@path`.
        IncludeInPasted => UnreadableFile, "Pasted text cannot include a file: import that by name";
        IncludeOutside => UnreadableFile,
            "The file that it includes is outside the imported folder: import it by name";
        IncludeMissing => UnreadableFile, "The file that it includes does not exist";
        IncludeIsFolder => UnreadableFile, "It includes a folder: import that by name";
        IncludeTooFar => UnreadableFile,
            "The file that it includes is more than four includes away";

        // A line or row.
        LongLine => InvalidEnvelope, "The line is over 2 MB";
        NoText => InvalidEnvelope,
            "It has no text: `fact`, `memory`, `content` or `text` is missing or empty";
        ChatLine => InvalidEnvelope, "It is a line of a chat, which is no fact";
        NoObservations => InvalidEnvelope, "It is an entity with no observations";
        BareRow => InvalidEnvelope,
            "It is a row without column names, so its text cannot be told from the rest";
        StrayValue => InvalidEnvelope,
            "It is the value of a key. Only list items, and records with a text, are read";
        Misquoted => InvalidEnvelope,
            "A quote is opened and not closed, or one inside a cell is not doubled";
        CellCount { found: usize, wanted: usize, delimiter: char } => InvalidEnvelope,
            "It has {found} cells and the header has {wanted}: put quotes around text that holds {}",
            in_english(*delimiter);
        Withdrawn { state: WithdrawnAs } => InvalidState, "The file marks it as {state}";
        BadDate { problem: DateProblem } => InvalidEnvelope, "Its date {}", problem.in_english();
        BadFrontMatterDate { key: String, problem: DateProblem } => InvalidEnvelope,
            "The front matter's `{key}` was not used, as it {}", problem.in_english();
        DateOutOfRange => InvalidEnvelope, "Its date is out of range.";
        Undated => InvalidEnvelope, "A journal entry needs a date.";
        TagsDropped { kept: usize } => InvalidEnvelope, "Only its first {kept} tags were kept";
        EmptyHeading => InvalidEnvelope, "It is a heading with no text under it";
        EmptyLabel => InvalidEnvelope, "It is a label with no text under it";
        UnclosedComment => InvalidEnvelope,
            "Its comment is never closed, and was taken to end with the line";
        UnclosedBlock => InvalidEnvelope,
            "The block that Vouchsafe wrote here has no end, so the rest was not read";
        NotABullet => InvalidEnvelope, "Only bullets are facts in this file";
        Forgotten => InvalidState,
            "These words were forgotten. Add them by hand to bring them back.";
        SummaryMadeHere => InvalidState,
            "This vault makes that week's summary itself, from its episodes.";
    }
}

const PART_OF_THE_WAY: &str =
    "The import stopped part of the way. Run it again for the rest, or undo it.";

impl ImportRefusal {
    /// The deepest nesting of lists, quotes, JSON values or folders that is read.
    pub const MAX_DEPTH: usize = 100;
}

impl From<io::Error> for ImportRefusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable { cause: error.into() },
        }
    }
}

named_enum! {
    /// A kind of file that is recognised, but not read.
    #[expect(missing_docs, reason = "they name themselves")]
    pub enum ForeignFormat {
        Pdf = "pdf",
        RichText = "rich_text",
        Sqlite = "sqlite",
        Markup = "markup",
        Unknown = "unknown",
    }
}

impl ForeignFormat {
    fn in_english(self) -> &'static str {
        match self {
            Self::Pdf => "PDF",
            Self::RichText => "Rich text",
            Self::Sqlite => "An SQLite database",
            Self::Markup => "HTML or XML",
            Self::Unknown => "This kind of file",
        }
    }
}

named_enum! {
    /// How a file says that a row no longer holds.
    #[expect(missing_docs, reason = "they name themselves")]
    pub enum WithdrawnAs {
        Retired = "retired",
        Superseded = "superseded",
        Rejected = "rejected",
        Deleted = "deleted",
        Archived = "archived",
    }
}

named_enum! {
    /// Why a text gives no date.
    pub enum DateProblem {
        /// As `01/02/2024` is.
        Ambiguous = "ambiguous",
        /// It is in no known form, or names a day that there is not.
        Unreadable = "unreadable",
    }
}

impl DateProblem {
    fn in_english(self) -> &'static str {
        match self {
            Self::Ambiguous => {
                "could be day first or month first: choose the date order, or write it as YYYY-MM-DD"
            }
            Self::Unreadable => "is not a date that Vouchsafe can read: write it as YYYY-MM-DD",
        }
    }
}

fn in_english(delimiter: char) -> &'static str {
    match delimiter {
        ',' => "a comma",
        ';' => "a semicolon",
        '\t' => "a tab",
        _ => "the delimiter",
    }
}
