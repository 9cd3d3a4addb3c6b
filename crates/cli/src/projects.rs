//! The `projects` commands.

use clap::Subcommand;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::ProjectId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::projects::ProjectDetail;

use crate::output::Output;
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
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    let id = ProjectId::new;
    match command {
        Command::List => {}
        Command::Name { project_id, name } => owner.name_project(&id(project_id), &name)?,
        Command::Merge { project_id, into } => owner.merge_projects(&id(project_id), &id(into))?,
        Command::Split { project_id } => owner.split_project(&id(project_id))?,
    }
    Output::new(&owner.projects()?, |projects| match projects.is_empty() {
        true => "No project holds a memory yet.".into(),
        false => words::lines(projects.iter().map(line)),
    })
}

fn line(ProjectDetail { project, memories, merged, .. }: &ProjectDetail) -> String {
    let memories = words::memories(*memories);
    let merged: String = merged.iter().map(|id| format!("\n  also {id}")).collect();
    format!("{}  {}  {memories}{merged}", project.project_id, project.name)
}
