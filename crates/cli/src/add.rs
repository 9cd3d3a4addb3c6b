//! The `add` command.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{AppliesTo, Freshness, MemoryType, Named, Provenance, ScopeKind};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::refusal::DraftRefusal;

use crate::args::identity;
use crate::output::Output;
use crate::words;

#[derive(Args)]
pub struct NewFact {
    /// Its words, in quotes. Put `--` before one that begins with a dash
    fact: String,
    /// Where it applies [default: the project that you are in, else personal]
    #[arg(long, value_parser = scope(), ignore_case = true)]
    scope: Option<ScopeKind>,
    /// The project that it is for: an id, a git remote, or a folder
    #[arg(long, value_name = "PROJECT", value_parser = identity)]
    project_id: Option<String>,
    /// The workflow of that project that it is for
    #[arg(long, value_name = "WORKFLOW", value_parser = identity)]
    workflow_id: Option<String>,
    /// The one agent that it is for
    #[arg(long, value_name = "AGENT", value_parser = identity)]
    agent_id: Option<String>,
    /// What kind of fact it is. The first two are personal [default: the usual one for its scope]
    #[arg(long = "type", value_name = "TYPE", value_parser = memory_type(), ignore_case = true)]
    memory_type: Option<MemoryType>,
    /// The one thing that it settles. It supersedes a fact with the same subject
    #[arg(long)]
    subject: Option<String>,
    /// Keep it out of every file that may be committed or shared
    #[arg(long)]
    private: bool,
    /// What you might type when it matters. Up to six
    #[arg(long = "cue", value_name = "TEXT")]
    cues: Vec<String>,
    /// Give it when an agent touches such a file, named from the project's root
    #[arg(long = "path", value_name = "GLOB")]
    paths: Vec<String>,
    /// Give it when an agent runs a command that begins with these words
    #[arg(long = "command", value_name = "PREFIX")]
    commands: Vec<String>,
    /// Have the client ask you before such a command or edit
    #[arg(long)]
    ask_first: bool,
    /// Where it is from
    #[arg(long, value_name = "REF")]
    source: Option<String>,
    /// How long it holds before it must be confirmed, such as 90s, 45m, 12h, 30d or 6w
    #[arg(long, value_name = "TIME")]
    ttl: Option<String>,
    /// It holds until this file changes, or some lines or one value of it: FILE#L5-L9, FILE#/json/pointer
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "ttl")]
    watch: Option<String>,
}

pub fn run(owner: &mut Owner, new: NewFact) -> Result<Output> {
    let source = |source_ref| Provenance { source_ref: Some(source_ref), ..Provenance::default() };
    let ttl = new.ttl.as_deref().map(time_to_live).transpose()?;
    let applies_to = AppliesTo { paths: new.paths, commands: new.commands };
    let draft = Draft {
        scope: new.scope,
        project_id: new.project_id,
        workflow_id: new.workflow_id,
        agent_id: new.agent_id,
        memory_type: new.memory_type,
        subject: new.subject,
        private: new.private.then_some(true),
        cues: Some(new.cues).filter(|cues| !cues.is_empty()),
        applies_to: Some(applies_to).filter(|applies_to| !applies_to.is_empty()),
        ask_first: new.ask_first.then_some(true),
        source_provenance: new.source.map(source),
        freshness_policy: ttl.or(new.watch.as_deref().map(watching)),
        ..Draft::of(new.fact)
    };
    Output::new(&owner.add(&draft)?, words::record)
}

pub fn scope() -> impl TypedValueParser<Value = ScopeKind> {
    in_the_windows_words(|scope| match scope {
        ScopeKind::GlobalUser => &["personal"],
        ScopeKind::Project => &["project"],
        ScopeKind::Workflow => &["workflow"],
        ScopeKind::ToolEnvironment => &["one-agent", "one agent"],
        ScopeKind::CrossProjectWorkflow => &["every-project", "every project"],
    })
}

fn memory_type() -> impl TypedValueParser<Value = MemoryType> {
    in_the_windows_words(|memory_type| match memory_type {
        MemoryType::UserFact => &["about-you", "about you"],
        MemoryType::Preference => &["preference"],
        MemoryType::WorkflowRule => &["rule"],
        MemoryType::ProjectLearnedFact => &["project-fact", "project fact"],
        MemoryType::DecisionRationale => &["decision"],
        MemoryType::ToolEnvironmentFact => &["tool-set-up", "tool set-up"],
    })
}

/// Takes the window's word for a value, with hyphens or spaces, and also its name in JSON.
fn in_the_windows_words<T: Named + Send + Sync>(
    words: fn(T) -> &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    let spellings = |value: &T| {
        let words = words(*value);
        PossibleValue::new(words[0]).aliases(&words[1..]).alias(value.name())
    };
    let values = Vec::from_iter(T::ALL.iter().map(spellings));
    PossibleValuesParser::new(values.clone()).try_map(move |typed| {
        let at = values.iter().position(|value| value.matches(&typed, true));
        at.map(|at| T::ALL[at]).ok_or("unknown name")
    })
}

/// A file is looked for in the working folder, as in any command, and else from the project's root.
pub fn watching(typed: &str) -> Freshness {
    let is_here = |file: &&str| Path::new(file).exists();
    let files = typed.match_indices('#').map(|(at, _)| &typed[..at]).chain([typed]);
    // What follows the file is no path, and Windows would turn its slashes.
    let here = files.rev().find(is_here).and_then(|file| {
        Some(std::path::absolute(file).ok()?.to_string_lossy().into_owned() + &typed[file.len()..])
    });
    let recheck_ref = here.unwrap_or_else(|| typed.into());
    Freshness::OnChange { recheck_ref }
}

pub fn time_to_live(text: &str) -> Result<Freshness> {
    let text = text.trim().to_ascii_lowercase();
    let units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400), ('w', 604_800)];
    let seconds = units.into_iter().find_map(|(unit, seconds)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * f64::from(seconds))
    });
    vouchsafe_core::memory::ttl(seconds.ok_or(DraftRefusal::TimeWithoutUnit)?.round())
}
