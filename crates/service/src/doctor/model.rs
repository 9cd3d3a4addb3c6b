//! The model for search by meaning, and how the journal's language model last fared.

use vouchsafe_embed::ModelFolder;

use super::service::Answer;
use super::{Check, Code, Finding, Usage};
use crate::meaning::refusal;

pub(super) fn check(usage: &Usage, service: &Answer) -> Vec<Finding> {
    let endpoint = usage.has_endpoint_failed.then(|| Check::Model.found(Code::EndpointFailing));
    [for_search(usage, service)].into_iter().chain(endpoint).collect()
}

pub(super) fn installed() -> Option<ModelFolder> {
    ModelFolder::of_user().ok().filter(ModelFolder::is_installed)
}

fn for_search(usage: &Usage, service: &Answer) -> Finding {
    let found = |code| Check::Model.found(code);
    if ModelFolder::of_user().is_ok_and(|folder| folder.is_installing()) {
        return found(Code::ModelInstalling);
    }
    let has_failed = || {
        let state = service.status().and_then(|_| usage.service.model_state());
        state.is_some_and(|state| state.problem.is_some())
    };
    match installed().map(|folder| folder.verify()) {
        None => found(Code::ModelNotInstalled),
        Some(Err(damage)) => found(Code::ModelDamaged).caused_by(refusal(damage)),
        Some(Ok(())) if has_failed() => found(Code::ModelFailing),
        Some(Ok(())) => found(Code::ModelSound),
    }
}
