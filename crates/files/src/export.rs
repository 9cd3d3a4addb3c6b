//! Writes memories out: as JSONL with every field, as CSV for a spreadsheet, or as Markdown to read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use vouchsafe_core::crdt::{ProjectId, Scope, Tier};
use vouchsafe_core::memory::{Record, State};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::export::Selection;
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_markdown::{Bullet, Details, EXPORT_STAMP, StateMark, details_comment, heading};
use vouchsafe_platform::{as_typed, replace_file_with};

use crate::import::guard_formula;

/// Each is a field of the record, or of its scope or provenance.
const COLUMNS: &str = "fact topic subject tags memory_type scope project_id workflow_id agent_id \
    lifecycle_state tier journal_kind confidence freshness_policy source_ref author created_at \
    last_verified_at memory_id outcome episodes private cues applies_to ask_first";

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Jsonl,
    Md,
    Csv,
}

/// Returns how many memories it wrote. A file that was there stays as it was if this fails.
pub fn export_to(
    owner: &mut Owner,
    path: &Path,
    format: ExportFormat,
    selection: Selection,
) -> Result<u32> {
    let path = as_typed(path);
    let shown = || path.display().to_string();
    let real = vouchsafe_platform::real_path(&path).ok().filter(|real| real.is_file());
    if real.is_some_and(|real| real.starts_with(owner.home())) {
        return Err(ExportRefusal::IntoTheVault { path: shown() }.into());
    }
    owner.note_export(&path);
    let mut outcome = Ok(0);
    let mut write = |file: &mut File| {
        let mut out = BufWriter::new(file);
        outcome = write_all(owner, &mut out, format, selection.clone());
        outcome.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        out.flush()
    };
    // A pipe or a device, such as /dev/stdout, is written to and not replaced.
    let written = match path.metadata().is_ok_and(|present| !present.is_file()) {
        true => File::create(&path).and_then(|mut file| write(&mut file)),
        false => replace_file_with(&path, write),
    };
    let unwritable =
        |error: io::Error| ExportRefusal::Unwritable { path: shown(), cause: error.into() };
    outcome.and_then(|count| written.map(|()| count).map_err(|error| unwritable(error).into()))
}

fn write_all(
    owner: &mut Owner,
    out: &mut dyn Write,
    format: ExportFormat,
    selection: Selection,
) -> Result<u32> {
    match format {
        ExportFormat::Jsonl => owner.export(selection, as_one_group, |record| {
            serde_json::to_writer(&mut *out, record).map_err(failed)?;
            writeln!(out).map_err(failed)
        }),
        ExportFormat::Csv => {
            // Without the mark, Excel reads UTF-8 in the local code page.
            write!(out, "\u{feff}").map_err(failed)?;
            let mut table = csv::WriterBuilder::new()
                .terminator(csv::Terminator::CRLF)
                // Where the list separator is a semicolon, an unquoted one would start a cell.
                .quote_style(csv::QuoteStyle::Always)
                .from_writer(out);
            table.write_record(COLUMNS.split_whitespace()).map_err(failed)?;
            let write = |record: &Record| table.write_record(cells(record)?).map_err(failed);
            let count = owner.export(selection, as_one_group, write)?;
            table.flush().map(|()| count).map_err(failed)
        }
        ExportFormat::Md => {
            let projects = owner.overview()?.projects.into_iter();
            let names = projects.map(|project| (project.project_id, project.name)).collect();
            let headings = |record: &Record| headings(record, &names);
            writeln!(out, "# Memories\n\n{EXPORT_STAMP}").map_err(failed)?;
            let mut above = Headings::default();
            owner.export(selection, headings, |record| {
                let own = headings(record);
                write_bullet(out, record, &own, &above).map_err(failed)?;
                above = own;
                Ok(())
            })
        }
    }
}

fn as_one_group(_: &Record) {}

fn failed(error: impl Into<io::Error>) -> Error {
    ExportRefusal::Interrupted { cause: error.into().into() }.into()
}

fn cells(record: &Record) -> Result<Vec<String>> {
    let record = serde_json::to_value(record).map_err(failed)?;
    let cell = |column: &str| {
        let value = [&record["scope"], &record["source_provenance"], &record];
        let text = match value.into_iter().find_map(|fields| fields.get(column)) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            // Their ids could overflow a spreadsheet's cell.
            Some(Value::Array(ids)) if column == "episodes" => ids.len().to_string(),
            Some(Value::Array(tags)) => tag_cell(tags),
            Some(Value::Object(policy)) if policy.len() == 1 => {
                policy.values().filter_map(Value::as_str).collect()
            }
            Some(other) => other.to_string(),
        };
        guard_formula(&text).into_owned()
    };
    Ok(COLUMNS.split_whitespace().map(cell).collect())
}

/// With commas between, unless that would not read back as the same tags.
fn tag_cell(tags: &[Value]) -> String {
    let texts: Vec<_> = tags.iter().filter_map(Value::as_str).collect();
    match texts.iter().any(|tag| tag.contains([',', ';', '،', '[', ']', '"', '\''])) {
        true => Value::from(texts).to_string(),
        false => texts.join(", "),
    }
}

/// In the order of the document.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Headings {
    rank: (usize, String),
    section: String,
    /// A project's name may be shared, or unknown to the vault that reads it.
    exact_scope: Option<String>,
    topic: Option<String>,
}

fn headings(record: &Record, names: &BTreeMap<ProjectId, String>) -> Headings {
    let section = match record.tier {
        Tier::Journal => heading::JOURNAL.to_owned(),
        Tier::Knowledge => heading::of(&record.scope, |id| names.get(id).cloned()),
    };
    let topic = match record.tier {
        Tier::Journal => Some(record.day()),
        Tier::Knowledge => record.topic.as_ref().map(|topic| topic.replace('\n', " ")),
    };
    let is_of_project = record.tier == Tier::Knowledge && record.scope.project().is_some();
    let exact_scope = is_of_project.then(|| details_comment(&json!(record.scope)));
    Headings { rank: heading::order(&section), section, exact_scope, topic }
}

/// What a bullet's headings leave unsaid.
fn details(record: &Record) -> Details {
    let mut details = Details::new();
    // What is personal is read back as a fact about the owner, which is private.
    if record.private != (record.scope == Scope::GlobalUser) {
        details.insert("private".into(), record.private.into());
    }
    if record.tier == Tier::Knowledge {
        let triggers = [
            (!record.cues.is_empty()).then(|| ("cues", json!(record.cues))),
            (!record.applies_to.is_empty()).then(|| ("applies_to", json!(record.applies_to))),
            record.ask_first.then_some(("ask_first", Value::Bool(true))),
        ];
        details.extend(triggers.into_iter().flatten().map(|(name, value)| (name.into(), value)));
        return details;
    }
    details.extend(json!(record.scope).as_object().cloned().unwrap_or_default());
    let fields = [
        ("created_at", json!(record.created_at)),
        ("journal_kind", json!(record.journal_kind)),
        ("topic", json!(record.topic)),
        ("outcome", json!(record.outcome)),
        ("made_from", json!(record.episodes.first().map(|_| "episodes"))),
    ];
    for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        details.insert(name.into(), value);
    }
    details
}

fn write_bullet(
    out: &mut dyn Write,
    record: &Record,
    own: &Headings,
    above: &Headings,
) -> io::Result<()> {
    if own.section != above.section || own.exact_scope != above.exact_scope {
        writeln!(out, "\n## {}", own.section)?;
        own.exact_scope.iter().try_for_each(|scope| writeln!(out, "{scope}"))?;
    }
    if own != above {
        own.topic.iter().try_for_each(|topic| writeln!(out, "\n### {topic}"))?;
        writeln!(out)?;
    }
    let state = match record.state() {
        State::Candidate => Some(StateMark::Waiting),
        State::Stale => Some(StateMark::Stale),
        State::Conflict => Some(StateMark::Conflict),
        State::History if record.tier == Tier::Knowledge => Some(StateMark::Ended),
        State::History | State::Current => None,
    };
    writeln!(out, "{}", Bullet::exported(&record.fact, state, details(record)).source)
}
