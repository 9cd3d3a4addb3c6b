//! The `export` command.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;
use vouchsafe_core::Result;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::export::Selection;
use vouchsafe_files::{ExportFormat, export_to};

use crate::args::Filter;
use crate::output::Output;
use crate::words::memories;

#[derive(Args)]
pub struct Options {
    /// JSONL keeps every field; CSV is for a spreadsheet, Markdown for reading [default: by the file's name, else jsonl]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The file to write
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    filter: Filter,
    /// Add the journal's entries
    #[arg(long)]
    journal: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Jsonl,
    #[value(alias = "markdown")]
    Md,
    Csv,
}

pub fn run(owner: &mut Owner, Options { format, out, filter, journal }: Options) -> Result<Output> {
    let named = || Format::from_str(out.extension()?.to_str()?, true).ok();
    let format = match format.or_else(named).unwrap_or(Format::Jsonl) {
        Format::Jsonl => ExportFormat::Jsonl,
        Format::Md => ExportFormat::Md,
        Format::Csv => ExportFormat::Csv,
    };
    let project_id = filter.project(owner)?;
    let selection = Selection { state: filter.state(), with_journal: journal, project_id };
    let count = export_to(owner, &out, format, selection)?;
    let out = out.display().to_string();
    Output::new(&json!({"exported": count, "path": out}), |_| {
        format!("Wrote {} to {out}.", memories(count))
    })
}
