//! The `projects` commands.

use clap::{Args, Subcommand};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Kinship, ProjectId};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::projects::{MergePreview, ProjectDetail, ProjectQuestion};
use vouchsafe_core::refusal::ProjectRefusal;

use crate::output::{Output, printable};
use crate::prompt::{can_ask, confirms};
use crate::words;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the projects that hold memories
    List,
    /// Give a project a name
    Name {
        /// Its id, as `projects list` shows it
        project_id: String,
        /// What to call it
        name: String,
    },
    /// Make one project part of another, as when a repository has moved
    Merge {
        /// The id of the project that moves
        project_id: String,
        /// The id of the project that takes it in
        into: String,
    },
    /// Undo a merge
    Split {
        /// The id of the project that was merged into another
        project_id: String,
    },
    /// Stop a fork's checkouts reading what they knew before their remote changed
    Detach {
        /// The fork's id
        project_id: String,
    },
    /// Erase a project for good, on every paired laptop: its facts, its journal and its blocks in rule files
    Forget {
        /// An id, a name, a git remote or a folder
        project: String,
        /// Do not ask
        #[arg(long)]
        yes: bool,
    },
    /// Show or choose the laptops that keep each project, and About me
    KeepOn(crate::keeping::Choice),
    /// List the repositories whose remote has changed, and that wait for your answer
    Review,
    /// Answer that a repository has moved: its old and new remotes are one project
    Moved(Answer),
    /// Answer that a repository is a fork or a copy: its old and new remotes stay two projects
    Forked(Answer),
}

#[derive(Args)]
pub struct Answer {
    /// Its new id, as `projects review` shows it
    project_id: String,
    /// Its old id, if it has had several [default: each of them]
    from: Option<String>,
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    let id = ProjectId::new;
    match command {
        Command::List => {}
        Command::Name { project_id, name } => owner.name_project(&id(project_id), &name)?,
        Command::Merge { project_id, into } => {
            let (from, into) = (id(project_id), id(into));
            announce(&owner.preview_merge(&from, &into)?)?;
            owner.merge_projects(&from, &into)?;
        }
        Command::Split { project_id } => owner.split_project(&id(project_id))?,
        Command::Detach { project_id } => owner.stop_inheriting(&id(project_id))?,
        Command::Forget { project, yes } => return crate::forget::project(owner, &project, yes),
        Command::KeepOn(choice) => return crate::keeping::keep_on(owner, choice),
        Command::Review => return review(owner),
        Command::Moved(which) => return answer(owner, &which, Kinship::Moved),
        Command::Forked(which) => return answer(owner, &which, Kinship::Forked),
    }
    let questions = owner.project_questions()?;
    Output::new(&owner.projects()?, |projects| match projects.is_empty() {
        true => "No project holds a memory yet.".into(),
        false => words::lines(projects.iter().map(line).chain(questions.iter().map(question))),
    })
}

fn review(owner: &mut Owner) -> Result<Output> {
    Output::new(&owner.project_questions()?, |questions| {
        let none = "No change of remote waits for an answer.";
        words::lines_or(questions.iter().map(question), none).trim_start().into()
    })
}

fn answer(owner: &mut Owner, which: &Answer, kinship: Kinship) -> Result<Output> {
    let mut questions = owner.project_questions()?;
    questions.retain(|ProjectQuestion { from, to, .. }| {
        to.as_str() == which.project_id && which.from.as_ref().is_none_or(|id| id == from.as_str())
    });
    if questions.is_empty() {
        return Err(ProjectRefusal::NothingToAnswer.into());
    }
    for asked in questions {
        // The answer before may have settled this one too.
        if owner
            .project_questions()?
            .iter()
            .any(|it| (&it.from, &it.to) == (&asked.from, &asked.to))
        {
            if kinship == Kinship::Moved {
                announce(&owner.preview_merge(&asked.to, &asked.from)?)?;
            }
            owner.answer_project_question(&asked.from, &asked.to, kinship)?;
        }
    }
    review(owner)
}

/// What a merge does besides.
pub fn effects(MergePreview { conflicts, widened }: &MergePreview) -> Vec<String> {
    let conflicts = conflicts.iter().map(|[one, other]| {
        format!("These have one subject, and are withheld until you choose:\n  {one}\n  {other}")
    });
    let widened = widened.iter().map(|agent| format!("{agent} is limited to one, and gets both."));
    conflicts.chain(widened).collect()
}

/// A person at a terminal is asked, and a script only told.
fn announce(preview: &MergePreview) -> Result<()> {
    let effects = words::lines(effects(preview));
    if effects.is_empty() {
        return Ok(());
    }
    if !can_ask() {
        eprintln!("{}", printable(&effects));
    } else if !confirms(&format!("{effects}\nMerge them?")) {
        return Err(ProjectRefusal::MergeUnconfirmed.into());
    }
    Ok(())
}

fn line(ProjectDetail { project, memories, merged, inherits_from, .. }: &ProjectDetail) -> String {
    let memories = words::memories(*memories);
    let merged = merged.iter().map(|id| format!("\n  also {id}"));
    let earlier = inherits_from.iter().map(|id| format!("\n  reads what it knew as {id}"));
    let notes: String = merged.chain(earlier).collect();
    format!("{}  {}  {memories}{notes}", project.project_id, project.name)
}

pub fn meanwhile(question: &ProjectQuestion) -> &'static str {
    match question.is_merged {
        true => "An earlier version merged the two, and they share every memory.",
        false => "Until you answer, nothing new passes between the two.",
    }
}

fn question(question @ ProjectQuestion { from, to, name, .. }: &ProjectQuestion) -> String {
    let meanwhile = meanwhile(question);
    format!(
        "\n{name}: moved, or forked? It was {from}, and is {to}.\n{meanwhile}\n  \
         One project:   vouchsafe projects moved {to}\n  \
         Two projects:  vouchsafe projects forked {to}"
    )
}
