//! Checks the vault and all around it, and says how to mend each fault.
//!
//! Agents can run it too, so a finding holds no memory, and names no project, laptop or sync
//! folder. It asks for no password, shows no notification, and makes neither a vault nor a key.

mod clients;
mod codes;
mod finding;
mod keyring;
mod model;
mod notifications;
mod pending;
mod report;
mod service;
mod sync;
mod usage;
mod vault;

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::sync::Arc;

pub use codes::Code;
pub use finding::{Check, Detail, Finding, Status};
use pending::{LONG_PATIENCE, Pending};
pub use report::Report;
use usage::Usage;
use vouchsafe_core::crdt::Named;
use vouchsafe_core::log;
use vouchsafe_core::refusal::ServiceRefusal;

pub fn examine(home: &Path) -> Report {
    let home = std::path::absolute(home).unwrap_or_else(|_| home.to_owned());
    let folder = home.clone();
    let examined = Pending::start(LONG_PATIENCE, move || vault::check(&folder)).finish();
    let stuck = || ServiceRefusal::VaultSilent.into();
    let (findings, failure) = match examined.unwrap_or_else(|| Err(stuck())) {
        Ok(Some((of_vault, usage))) => ([of_vault, check_around(usage)].concat(), None),
        Ok(None) => (and_no_more(Check::Vault.found(Code::VaultNotMade)), None),
        Err(error) => (and_no_more(vault::unusable(&error)), Some(error)),
    };
    Report {
        version: env!("CARGO_PKG_VERSION"),
        system: format!("{OS} {ARCH}"),
        home: home.to_string_lossy().into_owned(),
        log: log::path_in(&home).to_string_lossy().into_owned(),
        findings,
        failure,
    }
}

/// Only the vault says which features are in use, and a bridge that was started would make one.
fn and_no_more(of_vault: Finding) -> Vec<Finding> {
    let others = Check::ALL.iter().filter(|check| **check != Check::Vault);
    [of_vault].into_iter().chain(others.map(|check| check.found(Code::NotChecked))).collect()
}

/// The checks run side by side, so that those which have to wait do so together.
fn check_around(usage: Usage) -> Vec<Finding> {
    let (service, usage) = (Arc::new(service::ask(&usage)), Arc::new(usage));
    let start = |check: Check, look: fn(&Usage, &service::Answer) -> Vec<Finding>| {
        let (usage, service) = (Arc::clone(&usage), Arc::clone(&service));
        (check, Pending::start(LONG_PATIENCE, move || look(&usage, &service)))
    };
    let checks = [
        start(Check::Keyring, |usage, _| keyring::check(usage)),
        start(Check::Notifications, notifications::check),
        start(Check::Model, model::check),
        start(Check::Service, service::check),
        start(Check::Sync, sync::check),
        start(Check::Clients, |usage, _| clients::check(&usage.home)),
    ];
    let findings = checks.into_iter().map(|(check, pending)| {
        pending.finish().unwrap_or_else(|| vec![check.found(Code::CheckUnfinished)])
    });
    findings.flatten().collect()
}
