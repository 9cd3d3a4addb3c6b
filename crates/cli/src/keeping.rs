//! `projects keep-on`, and the questions that pairing asks at a terminal.

use clap::Args;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::Area;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::device::DeviceRow;
use vouchsafe_core::owner::keeping::{KeepOn, KeepPreview, KeepingGrid, KeptArea, KeptState};
use vouchsafe_core::refusal::UpkeepRefusal;
use vouchsafe_core::replica::{GrantShift, Meeting, Sharing};

use crate::output::{Output, printable};
use crate::prompt::{answer_unless_ended, can_ask, confirms};
use crate::words::{lines, memories};

#[derive(Args)]
pub struct Choice {
    /// A project, `about-me` or `history` (imported conversations) [default: show all]
    #[arg(requires = "laptops")]
    what: Option<String>,
    /// `here`, `everywhere`, or the ids or names of laptops, as `devices list` shows them
    laptops: Vec<String>,
    /// Do not ask, even if a laptop will erase its copy
    #[arg(long)]
    yes: bool,
}

pub fn keep_on(owner: &mut Owner, Choice { what, laptops, yes }: Choice) -> Result<Output> {
    let Some(what) = what else {
        return Output::new(&owner.keeping_grid()?, |grid| {
            lines(grid.areas.iter().map(|row| line(grid, row)))
        });
    };
    let area = owner.area_named(&what)?;
    let on = match laptops.as_slice() {
        [word] if word == "here" => KeepOn::Here,
        [word] if word == "everywhere" => KeepOn::Everywhere,
        names => {
            let own = owner.devices()?.into_iter().next().and_then(|row| row.device_id);
            let id = |name: &String| match own {
                Some(own) if name == "here" => Ok(own),
                _ => owner.laptop_named(name),
            };
            KeepOn::Laptops { devices: names.iter().map(id).collect::<Result<_>>()? }
        }
    };
    let effects = effects(&owner.preview_keep_on(&area, &on)?);
    let is_asked = !yes && can_ask() && !effects.is_empty();
    if is_asked && !confirms(&format!("{effects}\nGo ahead?")) {
        return Err(UpkeepRefusal::Declined.into());
    }
    if !is_asked && !effects.is_empty() {
        eprintln!("{}", printable(&effects));
    }
    owner.keep_on(&area, &on, yes || is_asked)?;
    let mut grid = owner.keeping_grid()?;
    grid.areas.retain(|row| row.area == area);
    Output::new(&grid, |grid| lines(grid.areas.iter().map(|row| line(grid, row))))
}

fn effects(KeepPreview { gaining, losing, leaves_recovery }: &KeepPreview) -> String {
    let names = |rows: &[DeviceRow]| Vec::from_iter(rows.iter().map(|it| &*it.name)).join(", ");
    let sent = (!gaining.is_empty()).then(|| format!("It will be sent to {}.", names(gaining)));
    let erased = (!losing.is_empty()).then(|| {
        format!(
            "It will be erased from {} at the next sync, and from the automatic backups there, once \
             a laptop that keeps it has taken in the last changes.",
            names(losing)
        )
    });
    let recovery =
        leaves_recovery.then(|| "The recovery phrase will no longer bring it back.".into());
    lines([sent, erased, recovery].into_iter().flatten())
}

fn title(row: &KeptArea) -> &str {
    match &row.area {
        Area::AboutMe => "About me",
        Area::History => "Imported history",
        Area::Project { project_id } => row.name.as_deref().unwrap_or(project_id.as_str()),
    }
}

fn line(grid: &KeepingGrid, row: &KeptArea) -> String {
    let places = grid.laptops.iter().zip(&row.on).filter_map(|(laptop, state)| {
        let note = match state {
            KeptState::Kept => "",
            KeptState::Offered => " (not received yet)",
            KeptState::Erasing => " (yet to erase it)",
            KeptState::Own => " (only its own)",
            KeptState::Absent => return None,
        };
        Some(format!("{}{note}", laptop.name))
    });
    let places = match row.is_restricted || row.on.contains(&KeptState::Absent) {
        true => Vec::from_iter(places).join(", "),
        false => "everywhere".into(),
    };
    let alone = if row.is_only_here && row.memories > 0 { " No other laptop has it." } else { "" };
    let phrase = match (grid.can_recover, row.is_recoverable) {
        (true, false) => " The recovery phrase would not bring it back.",
        _ => "",
    };
    format!("{} ({}): {places}.{alone}{phrase}", title(row), memories(row.memories))
}

/// Asks what the other laptop may have. Nothing, if the owner would rather not pair.
pub fn ask_sharing(grid: &KeepingGrid, Meeting { name, grants, .. }: &Meeting) -> Option<Sharing> {
    let rows = Vec::from_iter(grid.areas.iter().filter(|row| row.can_change));
    let restricted = Vec::from_iter(rows.iter().filter(|it| it.is_restricted).map(|it| title(it)));
    let except = match restricted.is_empty() {
        true => String::new(),
        false => format!(", except {}", restricted.join(", ")),
    };
    let question = format!(
        "Pair with {name}? Nothing is sent until you have answered on both laptops.\n{}\
         What may it have?\n  1  Everything{except}\n  \
         2  Only preferences, and the projects that I tick\n  n  Do not pair\nYour choice:",
        grant_changes(grants).map(|changes| changes + "\n").unwrap_or_default()
    );
    let everything = loop {
        match answer_unless_ended(&question)?.as_str() {
            "1" => break true,
            "2" => break false,
            "n" | "no" => return None,
            _ => {}
        }
    };
    if everything {
        return Some(Sharing::Everything);
    }
    let list = (1..)
        .zip(&rows)
        .map(|(n, row)| format!("  {n}  {} ({})", title(row), memories(row.memories)));
    let phrase =
        grid.can_recover.then(|| "The recovery phrase will not bring back the rest.".into());
    let list = lines(list.chain(phrase));
    let question = format!("{list}\nWhich of these? Type their numbers, or nothing:");
    let areas = loop {
        let typed = answer_unless_ended(&question)?;
        let numbers = typed.split([' ', ',']).filter(|number| !number.is_empty());
        let row = |number: &str| rows.get(number.parse::<usize>().ok()?.checked_sub(1)?);
        if let Some(areas) = numbers.map(|it| Some(row(it)?.area.clone())).collect() {
            break areas;
        }
    };
    let new_projects = confirms(&format!("Should projects that you begin later go to {name} too?"));
    Some(Sharing::Only { areas, new_projects })
}

/// What pairing does to the agents' rights on this laptop, if anything.
pub fn grant_changes(shifts: &[GrantShift]) -> Option<String> {
    let line = |GrantShift { agent_id, before, after, is_limited_there }: &GrantShift| {
        let level = format!("{} becomes {}", before.level.title(), after.level.title());
        let changes = [
            (before.level != after.level, level.as_str()),
            (*is_limited_there && !before.is_limited, "limited to some projects"),
            (*is_limited_there && before.is_limited, "limited to the projects that both allow"),
            (after.hide_personal && !before.hide_personal, "loses personal memories"),
            (before.journal && !after.journal, "loses the journal"),
            (after.journal && !before.journal, "gets the journal"),
        ];
        let changes = Vec::from_iter(changes.iter().filter(|it| it.0).map(|it| it.1)).join("; ");
        let agent = agent_id.as_ref().map_or("Agents without a grant", |id| id.as_str());
        format!("  {agent}: {changes}")
    };
    let heading = "Paired laptops share their grants, so pairing changes these here:".to_owned();
    (!shifts.is_empty()).then(|| lines([heading].into_iter().chain(shifts.iter().map(line))))
}
