//! The `agents` commands.

use serde_json::json;
use vouchsafe_clients::ClientId;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::AgentId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::activity::{ActivityListing, ActivityRow};
use vouchsafe_core::owner::agents::{AgentRow, GrantChange};
use vouchsafe_core::owner::projects::ProjectMatch;
use vouchsafe_core::owner::this_laptop::LaptopLimits;

use crate::args::{AgentsCommand, switch};
use crate::output::Output;
use crate::words;

pub fn run(owner: &mut Owner, command: AgentsCommand) -> Result<Output> {
    match command {
        AgentsCommand::List => Output::new(&owner.agents()?, |rows| table(rows)),
        AgentsCommand::Grant {
            name,
            level,
            hide_personal,
            show_personal,
            this_laptop: true,
            ..
        } => {
            let agent = owner.agent_meant(&name, level, &ClientId::titles())?;
            let before = owner.agent_named(&agent)?.this_laptop.unwrap_or_default();
            let hide_personal =
                switch(hide_personal, show_personal).unwrap_or(before.hide_personal);
            limit_here(owner, &agent, LaptopLimits { level: Some(level), hide_personal })
        }
        AgentsCommand::Grant {
            name,
            level,
            project_id,
            all_projects,
            hide_personal,
            show_personal,
            journal,
            no_journal,
            this_laptop: false,
        } => {
            let change = GrantChange {
                projects: Some(project_id).filter(|projects| !projects.is_empty()),
                all_projects: Some(all_projects),
                hide_personal: switch(hide_personal, show_personal),
                journal: switch(journal, no_journal),
                ..GrantChange::to_level(
                    &owner.agent_meant(&name, level, &ClientId::titles())?,
                    level,
                )
            };
            let mut lines = Vec::new();
            for typed in change.projects.iter().flatten() {
                if let ProjectMatch::New { similar } = owner.match_project(typed)? {
                    let meant =
                        similar.first().map(|it| format!(" Did you mean {}?", it.project_id));
                    lines.push(format!("{typed} is a new project.{}", meant.unwrap_or_default()));
                }
            }
            Output::new(&owner.grant(&change)?, |row| {
                words::lines([table(std::slice::from_ref(row))].into_iter().chain(lines))
            })
        }
        AgentsCommand::Remove { name, this_laptop: true } => {
            limit_here(owner, &name, LaptopLimits::default())
        }
        AgentsCommand::Remove { name, this_laptop: false } => {
            owner.remove_agent(&name)?;
            Output::new(&owner.agents()?, |rows| table(rows))
        }
        AgentsCommand::Pause => pause(owner, true),
        AgentsCommand::Resume => pause(owner, false),
        AgentsCommand::Activity { clear: true, .. } => {
            owner.clear_activity()?;
            Output::new(&json!([]), |_| "The activity log is empty.".into())
        }
        AgentsCommand::Activity { name, limit, .. } => {
            let (agent_id, limit) = (name.map(AgentId::new), Some(limit));
            let calls =
                owner.activity(&ActivityListing { agent_id, limit, ..Default::default() })?;
            Output::new(&calls.items, |calls| {
                words::lines_or(calls.iter().map(call), "No agent has made a call yet.")
            })
        }
        AgentsCommand::Default { level } => {
            owner.set_default_level(level)?;
            Output::new(&json!({"write_profile": level}), |_| {
                format!("Agents without a grant now have \"{}\".", level.title())
            })
        }
    }
}

fn limit_here(owner: &mut Owner, agent: &str, limits: LaptopLimits) -> Result<Output> {
    Output::new(&owner.limit_on_this_laptop(agent, limits)?, |row| table(std::slice::from_ref(row)))
}

fn pause(owner: &mut Owner, paused: bool) -> Result<Output> {
    owner.set_paused(paused)?;
    Output::new(&json!({"paused": paused}), |_| match paused {
        true => "All agents are paused. Let them in again with `vouchsafe agents resume`.".into(),
        false => "Agents have their grants again.".into(),
    })
}

fn table(rows: &[AgentRow]) -> String {
    if rows.is_empty() {
        return "No agent has connected yet.".into();
    }
    let width = rows.iter().map(|row| row.agent_id.as_str().chars().count()).max().unwrap_or(0);
    words::lines(rows.iter().map(|row| {
        let projects = row.projects.as_ref().map(|projects| match projects.as_slice() {
            [] => "no projects".to_owned(),
            ids => {
                format!("only {}", ids.iter().map(|id| id.as_str()).collect::<Vec<_>>().join(", "))
            }
        });
        let personal = row.hide_personal.then(|| "personal memories hidden".to_owned());
        let seen = row.last_seen.as_ref().map(|at| format!("seen {}", words::moment(at)));
        let here = row.this_laptop.map(|LaptopLimits { level, hide_personal }| {
            let level = level.map(|level| format!("at most {}", level.title()));
            let limits =
                level.into_iter().chain(hide_personal.then(|| "personal memories hidden".into()));
            format!("on this laptop {}", Vec::from_iter(limits).join(" and "))
        });
        let notes: Vec<_> = [here, projects, personal, row.journal.then(|| "journal".into()), seen]
            .into_iter()
            .flatten()
            .collect();
        format!("{:<width$}  {:<11}  {}", row.agent_id, row.write_profile.title(), notes.join("; "))
            .trim_end()
            .to_owned()
    }))
}

fn call(row: &ActivityRow) -> String {
    let given = row.memories.iter().map(|memory| words::short(memory.memory_id));
    let outcome = match row.error_code {
        Some(code) if row.paused => format!("refused: {code}, as all agents were paused"),
        Some(code) => format!("refused: {code}"),
        None => given.collect::<Vec<_>>().join(" "),
    };
    let line = format!("{}  {}  {}  {outcome}", words::moment(&row.at), row.agent_id, row.kind);
    line.trim_end().to_owned()
}
