//! The `import` command.

pub mod progress;
mod report;

use std::io::Read;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_files::{DateOrder, Input, MAX_IMPORT_BYTES};

pub use self::report::advice;
use crate::output::Output;
use crate::prompt::{confirms, is_interactive};

#[derive(Args)]
pub struct Options {
    /// Files or folders, or `-` for text on standard input
    #[arg(required_unless_present_any = ["undo", "history"], value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make the facts Current at once
    #[arg(long)]
    approve: bool,
    /// Only show what would happen
    #[arg(long)]
    dry_run: bool,
    /// An id, a git remote or a folder [default: the project that each row or file belongs to]
    #[arg(long, value_name = "PROJECT")]
    project_id: Option<String>,
    /// How to read a date such as 01/02/2024 [default: as the file's other dates]
    #[arg(long, value_name = "ORDER")]
    dates: Option<Dates>,
    /// The encoding of files that are not UTF-8 and have no byte-order mark, such as windows-1256
    /// or utf-16le [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Take an import back, but for what you approved singly or edited [default: the latest]
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["paths", "history"])]
    undo: Option<Option<u32>>,
    /// Undo without asking
    #[arg(long, requires = "undo")]
    yes: bool,
    /// List the imports that can be undone
    #[arg(long, conflicts_with = "paths")]
    history: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dates {
    DayFirst,
    MonthFirst,
}

pub fn run(owner: &mut Owner, options: Options) -> Result<Output> {
    match options {
        Options { history: true, .. } => {
            Output::new(&owner.imports()?, |imports| report::history(imports))
        }
        Options { undo: Some(id), dry_run: true, .. } => {
            Output::new(&owner.preview_undo_import(id)?, |it| report::undo_preview(it, usize::MAX))
        }
        Options { undo: Some(id), yes, .. } => undo(owner, id, yes),
        options => import(owner, options),
    }
}

fn undo(owner: &mut Owner, mut id: Option<u32>, yes: bool) -> Result<Output> {
    if !yes && is_interactive() {
        let preview = owner.preview_undo_import(id)?;
        if !preview.memories.is_empty() && !confirms(&report::undo_question(&preview)) {
            return Err(ImportRefusal::UndoDeclined.into());
        }
        id = preview.import_id;
    }
    Output::new(&owner.undo_import(id)?, report::undone)
}

fn import(owner: &mut Owner, args: Options) -> Result<Output> {
    let (stdin, paths): (Vec<_>, _) = args.paths.into_iter().partition(|it| it.as_os_str() == "-");
    let mut input = Input {
        paths,
        text: None,
        date_order: args.dates.map(|dates| match dates {
            Dates::DayFirst => DateOrder::DayFirst,
            Dates::MonthFirst => DateOrder::MonthFirst,
        }),
        code_page: args.encoding,
    };
    if !stdin.is_empty() {
        let text = standard_input(&input);
        input.text =
            Some(text.map_err(|why| ImportRefusal::UnreadableInput { cause: why.into() })?);
    }
    let options =
        ImportOptions { approve: args.approve, dry_run: args.dry_run, project_id: args.project_id };
    let outcome = progress::shown_while("Taking back what was added…", |progress| {
        vouchsafe_files::import_input(owner, &input, &options, progress)
    })?;
    let mut json = serde_json::to_value(&outcome).map_err(Error::unavailable)?;
    for (at, skipped) in outcome.report.skipped.iter().enumerate() {
        json["skipped"][at]["why"] = skipped.why.to_string().into();
    }
    Output::new(&json, |_| report::imported(&outcome, &options))
}

fn standard_input(input: &Input) -> std::result::Result<String, ImportRefusal> {
    let mut bytes = Vec::new();
    // One more than the limit, so that the reader refuses it.
    std::io::stdin().take(MAX_IMPORT_BYTES + 1).read_to_end(&mut bytes)?;
    input.decode(&bytes)
}
