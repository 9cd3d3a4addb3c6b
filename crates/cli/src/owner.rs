//! The commands that act as the owner.

use std::path::Path;

use serde_json::json;
use vouchsafe_core::Result;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::refusal::MemoryRefusal;
use vouchsafe_ipc::Client;
use vouchsafe_service::Service;

use crate::args::{Filter, Id, OwnerCommand};
use crate::output::Output;
use crate::prompt::unless_declined;
use crate::{
    agents, backup, connect, consolidate, export, import, journal, laptops, mirror, model,
    projects, rules, words,
};

pub fn run(home: &Path, presence: Presence, command: OwnerCommand, json: bool) -> Result<Output> {
    presence.may_open(home)?;
    if matches!(command, OwnerCommand::Review) {
        presence.refuse_agents()?;
    }
    crate::salvage::before(&command, home, presence)?;
    let (vault, service) = Client::open_vault(home)?;
    let mut vault = vault.with_progress(crate::progress::show);
    let service = service.with_stand_in(Service::stand_in);
    vault.work_in(Vec::from_iter(std::env::current_dir()));
    let owner = &mut vault.owner(presence)?;
    // An import finds what is new by itself, and reports it.
    if !matches!(command, OwnerCommand::Import(_) | OwnerCommand::Backup(_) | OwnerCommand::Reindex)
    {
        // What stops this stops the command too, which then says so.
        owner.notice_lines().ok();
    }
    let outcome = act(owner, &service, command, json);
    mirror::keep_up(owner, &service);
    crate::upkeep::after_command(&mut vault, outcome.is_ok());
    outcome
}

fn act(owner: &mut Owner, service: &Client, command: OwnerCommand, json: bool) -> Result<Output> {
    match command {
        OwnerCommand::Setup(options) => crate::setup::run(owner, service, &options, json),
        OwnerCommand::Add(fact) => crate::add::run(owner, fact),
        OwnerCommand::List { filter } => list(owner, &filter, Listing::default()),
        OwnerCommand::Search { query, top_k, filter } => {
            let (query, limit) = (Some(query), Some(top_k));
            list(owner, &filter, Listing { query, limit, ..Listing::default() })
        }
        OwnerCommand::Show(Id { id }) => {
            let id = owner.id_from(&id)?;
            let renamed = crate::ties::renamed(id, owner.renamed(id)?);
            Output::new(&owner.show(id)?, |detail| words::detail(detail) + &renamed)
        }
        OwnerCommand::Approve(options) => crate::approve::run(owner, &options),
        OwnerCommand::Review => crate::review::run(owner),
        OwnerCommand::Audit => crate::approve::audit(owner),
        OwnerCommand::Reject { id, reason } => decide(owner, &id, &Decision::Reject { reason }),
        OwnerCommand::Reverify(id) => decide(owner, &id, &Decision::Reverify),
        OwnerCommand::Untie { id: Id { id }, name } => crate::ties::untie(owner, &id, name),
        OwnerCommand::MarkStale(id) => decide(owner, &id, &Decision::MarkStale),
        OwnerCommand::Retire(id) => decide(owner, &id, &Decision::Retire),
        OwnerCommand::Restore { id, yes } => restore(owner, &id, yes),
        OwnerCommand::Replace { id: Id { id }, fact } => {
            let id = owner.id_from(&id)?;
            Output::new(&owner.replace(id.into(), &fact)?, words::record)
        }
        OwnerCommand::Resolve { id: Id { id }, keep, text } => {
            let id = owner.id_from(&id)?;
            let kept = match keep.map(|keep| keep.parse()) {
                Some(Ok(keep)) => owner.resolve(id, keep),
                Some(Err(_)) => Err(MemoryRefusal::NotRecordId.into()),
                None => owner.resolve_with(id, &text.unwrap_or_default()),
            };
            Output::new(&kept?, words::record)
        }
        OwnerCommand::Forget { id: Id { id }, yes, with_replaced } => {
            let id = owner.id_from(&id)?;
            crate::forget::run(owner, id, yes, with_replaced)
        }
        OwnerCommand::Import(options) => import::run(owner, options),
        OwnerCommand::History(command) => crate::history::run(owner, command),
        OwnerCommand::Export(options) => export::run(owner, options),
        OwnerCommand::Mirror(command) => mirror::run(owner, command),
        OwnerCommand::Rules(command) => rules::run(owner, command),
        OwnerCommand::Backup(command) => backup::run(owner, command),
        OwnerCommand::Connect(command) => connect::run(owner, command),
        OwnerCommand::Model(command) => model::run(owner, service, command),
        OwnerCommand::Consolidate(command) => consolidate::run(owner, command),
        OwnerCommand::Journal(command) => journal::run(owner, command),
        OwnerCommand::Projects(command) => projects::run(owner, command),
        OwnerCommand::Agents(command) => agents::run(owner, command),
        OwnerCommand::Devices(command) => laptops::devices(owner, service, command, json),
        OwnerCommand::Sync(command) => laptops::sync(owner, service, command),
        OwnerCommand::Reindex => {
            let unreadable = owner.reindex()?;
            Output::new(&json!({"unreadable": unreadable}), |_| words::reindexed(unreadable))
        }
    }
}

fn list(owner: &mut Owner, filter: &Filter, listing: Listing) -> Result<Output> {
    let listing = Listing { state: filter.state(), project_id: filter.project(owner)?, ..listing };
    Output::new(&owner.list(&listing)?.items, |records| words::records(records))
}

fn decide(owner: &mut Owner, Id { id }: &Id, decision: &Decision) -> Result<Output> {
    let id = owner.id_from(id)?;
    Output::new(&owner.decide(id.into(), decision)?, words::record)
}

fn restore(owner: &mut Owner, id: &Id, yes: bool) -> Result<Output> {
    let target = owner.id_from(&id.id)?.into();
    let rivals = owner.effects_of_decision(&[target], &Decision::Restore)?.withheld;
    if let Some(question) = words::restore_question(&rivals).filter(|_| !yes) {
        unless_declined(&question)?;
    }
    decide(owner, id, &Decision::Restore)
}
