//! Agents, their rights, and connecting their clients.

use vouchsafe_clients::{ClientId, ClientRow, Clients, Outcome, Probe, Terms};
use vouchsafe_core::Result;
use vouchsafe_core::agent::{AgentView, ContextPack, Trial, TrialOutcome, Viewpoint};
use vouchsafe_core::crdt::{Level, ProjectId};
use vouchsafe_core::owner::agents::{AgentRow, GrantChange};
use vouchsafe_core::owner::this_laptop::LaptopLimits;

use crate::app::App;

calls! {
    app;

    agents() -> Vec<AgentRow> { app.owner(|owner| owner.agents()) }
    grant(change: GrantChange) -> AgentRow { app.owner(|owner| owner.grant(&change)) }
    add_agent(name: String, level: Level) -> AgentRow {
        app.owner(|owner| owner.add_agent(&name, level, &ClientId::titles()))
    }
    limit_on_this_laptop(agent: String, limits: LaptopLimits) -> AgentRow {
        app.owner(|owner| owner.limit_on_this_laptop(&agent, limits))
    }
    remove_agent(agent: String) -> () { app.owner(|owner| owner.remove_agent(&agent)) }
    set_default_level(level: Level) -> () { app.owner(|owner| owner.set_default_level(level)) }
    view_as(viewpoint: Viewpoint) -> AgentView { app.owner(|owner| owner.view_as(&viewpoint)) }
    try_out(trial: Trial) -> TrialOutcome { app.owner(|owner| owner.try_out(&trial)) }
    context_as(agent: String, project_id: Option<ProjectId>, query: Option<String>, max_tokens: Option<u32>) -> ContextPack {
        app.owner(|owner| owner.context_as(&agent, project_id.as_ref(), query.as_deref(), max_tokens))
    }

    clients() -> Vec<ClientRow> { Ok(clients(app)?.list()) }
    connect(client: ClientId, terms: Terms) -> Outcome {
        let clients = clients(app)?;
        app.owner(|owner| clients.connect(owner, client, terms))
    }
    disconnect(client: ClientId) -> Outcome { clients(app)?.disconnect(client) }
    test_client(client: ClientId) -> Probe { clients(app)?.test(client) }
    snippet(client: Option<ClientId>) -> String { clients(app)?.snippet(client) }
}

fn clients(app: &App) -> Result<Clients> {
    app.owner(|owner| Clients::here(owner.home()))
}
