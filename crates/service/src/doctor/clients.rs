//! Each connected AI tool: its settings, the program that they name, and a real start of it.

use std::path::Path;

use vouchsafe_clients::{ClientRow, Clients, ConnectionState};
use vouchsafe_core::crdt::Level;

use super::finding::any_or;
use super::{Check, Code, Finding};

pub(super) fn check(home: &Path) -> Vec<Finding> {
    let clients = match Clients::here(home) {
        Ok(clients) => clients,
        Err(error) => return vec![Check::Clients.found(Code::CheckUnfinished).caused_by(error)],
    };
    let (clients, rows) = (&clients, clients.list());
    let findings: Vec<_> = std::thread::scope(|scope| {
        let looks: Vec<_> =
            rows.iter().map(|row| scope.spawn(move || look_at(clients, row))).collect();
        let unfinished = |_| Some(Check::Clients.found(Code::CheckUnfinished));
        looks.into_iter().map(|look| look.join().unwrap_or_else(unfinished)).collect()
    });
    any_or(findings, Check::Clients.found(Code::NoClients))
}

fn look_at(clients: &Clients, row: &ClientRow) -> Option<Finding> {
    let found = |code| Check::Clients.found(code).about(row.client);
    Some(match &row.standing {
        ConnectionState::NotConnected => return None,
        ConnectionState::Broken(_) if !clients.may_be_connected(row.client) => return None,
        ConnectionState::Broken(error) => found(Code::ClientUnreadable).caused_by(error.clone()),
        // It is not started: it may lead to another vault, which the bridge would make.
        ConnectionState::Outdated => match clients.missing_program(row.client) {
            Some(program) => found(Code::ClientProgramMissing).naming(program),
            None => found(Code::ClientOutdated),
        },
        ConnectionState::Connected => match clients.test(row.client) {
            Ok(probe) if probe.write_profile == Level::None => found(Code::ClientShutOut),
            Ok(_) if row.hooks != Some(true) || row.hooks_have_run => found(Code::ClientWorks),
            Ok(_) if row.hooks_need_trust => found(Code::HooksUntrusted),
            Ok(_) => found(Code::HooksNeverRan),
            Err(error) => found(Code::ClientFailing).caused_by(error),
        },
    })
}
