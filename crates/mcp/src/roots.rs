//! The folders that the client has open.

#![expect(deprecated, reason = "many clients still tell their project only through roots")]

use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use rmcp::model::{
    InputRequest, InputRequiredResult, InputResponses, ListRootsRequest, ListRootsResult,
};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};
use tokio::sync::watch;
use tokio::time::Instant;

/// Some clients never answer. Calls wait this long, and an answer that comes later still counts.
const PATIENCE: Duration = Duration::from_millis(1500);
/// Names the question to a stateless client, and marks the call that comes back.
const ROOTS: &str = "roots";

#[derive(Clone, Default)]
struct State {
    asked_at: Option<Instant>,
    is_answered: bool,
    folders: Vec<PathBuf>,
}

#[derive(Default)]
pub(crate) struct Roots(watch::Sender<State>);

impl Roots {
    pub fn ask(&self, peer: &Peer<RoleServer>) {
        if peer.peer_info().is_none_or(|client| client.capabilities.roots.is_none()) {
            return;
        }
        let asked_at = Some(Instant::now());
        self.0.send_modify(|state| (state.asked_at, state.is_answered) = (asked_at, false));
        let (peer, state) = (peer.clone(), self.0.clone());
        tokio::spawn(async move {
            let answer = peer.list_roots().await;
            state.send_modify(|state| {
                if state.asked_at == asked_at {
                    state.is_answered = true;
                    if let Ok(answer) = answer {
                        state.folders = folders_in(&answer);
                    }
                }
            });
        });
    }

    pub fn ask_once(&self, peer: &Peer<RoleServer>) {
        if self.0.borrow().asked_at.is_none() {
            self.ask(peer);
        }
    }

    pub async fn folders(&self) -> Vec<PathBuf> {
        let mut state = self.0.subscribe();
        let asked_at = state.borrow().asked_at;
        if let Some(asked_at) = asked_at {
            let answered = state.wait_for(|state| state.is_answered);
            tokio::time::timeout_at(asked_at + PATIENCE, answered).await.ok();
        }
        state.borrow().folders.clone()
    }

    /// The roots of a stateless client, which tells of no change and so is asked at each call.
    /// Nothing, if this call must first be sent back with the [`question`].
    pub fn carried_by(
        &self,
        (state, answers): (&Option<String>, &Option<InputResponses>),
        context: &RequestContext<RoleServer>,
    ) -> Option<Vec<PathBuf>> {
        if state.is_some() || answers.is_some() {
            self.0.send_modify(|state| state.is_answered = true);
            let answer = answers.as_ref().and_then(|answers| answers.get(ROOTS));
            let answer = answer.and_then(|answer| serde_json::from_value(answer.clone()).ok());
            return Some(answer.as_ref().map(folders_in).unwrap_or_default());
        }
        let State { asked_at, is_answered, .. } = *self.0.borrow();
        // One that cannot list them loses its first call, but not every call.
        let never_answers = !is_answered && asked_at.is_some_and(|at| at.elapsed() > PATIENCE);
        if never_answers || context.client_capabilities().is_none_or(|can| can.roots.is_none()) {
            return Some(Vec::new());
        }
        self.0.send_modify(|state| state.asked_at = asked_at.or_else(|| Some(Instant::now())));
        None
    }
}

/// Has a stateless client make its call again, with its roots.
pub(crate) fn question() -> InputRequiredResult {
    let request = InputRequest::ListRoots(ListRootsRequest::default());
    InputRequiredResult::new(Some([(ROOTS.into(), request)].into()), Some(ROOTS.into()))
}

fn folders_in(answer: &ListRootsResult) -> Vec<PathBuf> {
    answer.roots.iter().filter_map(|root| folder(&root.uri)).collect()
}

/// The folder of a `file:` URI, or of the bare path that some clients send in its place.
fn folder(uri: &str) -> Option<PathBuf> {
    let Some(rest) = uri.strip_prefix("file:") else {
        return Some(PathBuf::from(uri)).filter(|path| path.is_absolute());
    };
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(located) => located.split_at(located.find('/')?),
        None => ("", rest.as_ref()),
    };
    let has_drive = path.as_bytes().get(2) == Some(&b':');
    match (host, cfg!(windows)) {
        ("" | "localhost", true) if has_drive => path.get(1..).map(PathBuf::from),
        ("" | "localhost", _) => Some(path.into()),
        (host, true) => Some(format!("//{host}{path}").into()),
        (_, false) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn roots_are_read_as_clients_write_them() {
        for (uri, path) in [
            ("file:///w/my%20app/", Some("/w/my app")),
            ("file://localhost/w/app", Some("/w/app")),
            ("file:/w/app", Some("/w/app")),
            ("file:///d%3A/app", Some("/d:/app")),
            ("/w/100%25", Some("/w/100%25")),
            ("file://server/share", None),
            ("vscode-remote://ssh/w/app", None),
        ] {
            assert_eq!(folder(uri), path.map(PathBuf::from), "{uri}");
        }
    }

    #[test]
    #[cfg(windows)]
    fn a_drive_letter_may_be_escaped() {
        assert_eq!(folder("file:///d%3A/app"), Some(PathBuf::from("d:/app")));
    }
}
