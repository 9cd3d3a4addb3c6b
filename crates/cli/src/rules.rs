//! The `rules` commands.

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Result, single_spaced};
use vouchsafe_mirror::{self as files, RuleFile, RulesPreview, RulesWritten};

use crate::output::Output;
use crate::prompt::{confirms, is_interactive};
use crate::words::{counted, lines};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write a block of facts into a rule file, and keep it up to date
    Write {
        /// The rule file. What is outside the block stays as it is
        file: PathBuf,
        /// An id, a git remote or a folder [default: the project that the file is in, else personal facts]
        #[arg(long, value_name = "PROJECT")]
        project_id: Option<String>,
        /// Do not show the facts and ask first, as is done at a terminal
        #[arg(long)]
        yes: bool,
    },
    /// List the files that are kept up to date
    List,
    /// Take the block out of a file
    Stop {
        /// The rule file, as `rules list` shows it
        file: PathBuf,
    },
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    match command {
        Command::Write { file, project_id, yes } => {
            let preview = files::preview_rules(owner, &file, project_id.as_deref())?;
            if !yes && is_interactive() && !confirms(&question(&preview)) {
                return Err(ExportRefusal::WriteDeclined.into());
            }
            let written = files::write_rules(owner, &file, project_id.as_deref())?;
            Output::new(&written, |written| rules_written(written, &whose(&preview)))
        }
        Command::List => {
            let kept = files::rule_files(owner)?;
            let row = |RuleFile { path, project_id, problem }: &RuleFile| {
                let problem = problem.as_ref().map(ToString::to_string);
                json!({"path": path, "project_id": project_id, "problem": problem})
            };
            Output::new(&Vec::from_iter(kept.iter().map(row)), |_| rule_files(&kept))
        }
        Command::Stop { file } => {
            files::stop_rules(owner, &file)?;
            Output::new(&json!({"stopped": file.to_string_lossy()}), |_| {
                format!("Took the block out of {}.", file.display())
            })
        }
    }
}

fn whose(preview: &RulesPreview) -> String {
    match &preview.project_id {
        Some(id) => format!("of {id}"),
        None if preview.is_shared => "for every project".into(),
        None => "about you, so do not share it".into(),
    }
}

fn question(preview: &RulesPreview) -> String {
    let count = counted(preview.facts.len(), "fact", "facts");
    let heading = format!("{} would get {count} {}:", preview.path.display(), whose(preview));
    let facts = preview.facts.iter().map(|fact| format!("  - {}", single_spaced(fact)));
    let shared = "Everyone who gets the file sees them, and those that you approve later. Private facts stay out.";
    let ending = preview.is_shared.then_some(shared).into_iter().chain(["Write them?"]);
    lines([heading].into_iter().chain(facts).chain(ending.map(String::from)))
}

fn rules_written(RulesWritten { path, facts, left_out, .. }: &RulesWritten, whose: &str) -> String {
    let facts = counted(*facts as usize, "fact", "facts");
    let left_out = (*left_out > 0).then(|| format!("It leaves out {left_out} more."));
    let kept = "It is kept up to date until `vouchsafe rules stop`.".into();
    lines(
        [format!("The block in {} holds {facts} {whose}.", path.display())]
            .into_iter()
            .chain(left_out)
            .chain([kept]),
    )
}

fn rule_files(kept: &[RuleFile]) -> String {
    if kept.is_empty() {
        return "No rule file is kept. Begin with `vouchsafe rules write AGENTS.md`.".into();
    }
    lines(kept.iter().flat_map(|RuleFile { path, project_id, problem }| {
        let whose = project_id.as_ref().map_or("personal", |id| id.as_str());
        [format!("{}  ({whose})", path.display())]
            .into_iter()
            .chain(problem.iter().map(|problem| format!("  {problem}")))
    }))
}
