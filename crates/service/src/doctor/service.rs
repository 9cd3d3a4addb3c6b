//! Whether the service runs and answers, and what it says of itself.

use std::path::Path;
use std::time::{Duration, Instant};

use vouchsafe_core::Error;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_ipc::{Client, ProblemKind, ServiceStatus};

use super::pending::{PATIENCE, Pending};
use super::{Check, Code, Finding, Usage, model};
use crate::Service;

const LOOK_EVERY: Duration = Duration::from_millis(50);

pub(super) enum Answer {
    Stopped,
    Stuck,
    Running(Box<ServiceStatus>),
}

impl Answer {
    pub fn status(&self) -> Option<&ServiceStatus> {
        match self {
            Self::Running(status) => Some(status),
            Self::Stopped | Self::Stuck => None,
        }
    }

    pub fn problem(&self, kind: ProblemKind) -> Option<Error> {
        let problem = self.status()?.problems.iter().find(|problem| problem.kind == kind);
        problem.map(|problem| problem.message.clone())
    }
}

pub(super) fn ask(usage: &Usage) -> Answer {
    let (home, service) = (usage.home.clone(), usage.service.clone());
    Pending::start(PATIENCE, move || await_answer(&home, &service))
        .finish()
        .unwrap_or(Answer::Stuck)
}

/// A service that is starting or stopping holds its lock for a moment without listening.
fn await_answer(home: &Path, service: &Client) -> Answer {
    let since = Instant::now();
    while since.elapsed() < PATIENCE {
        match service.own_status() {
            Ok(status) => return Answer::Running(Box::new(status)),
            Err(_) if !service.is_running() && !Service::is_claimed(home) => {
                return Answer::Stopped;
            }
            Err(_) => std::thread::sleep(LOOK_EVERY),
        }
    }
    Answer::Stuck
}

pub(super) fn check(usage: &Usage, answer: &Answer) -> Vec<Finding> {
    let code = match answer {
        Answer::Running(_) => Code::ServiceRunning,
        Answer::Stuck => Code::ServiceStuck,
        Answer::Stopped if usage.syncs() || model::installed().is_some() => Code::ServiceStopped,
        Answer::Stopped => Code::ServiceUnused,
    };
    let slow = answer.problem(ProblemKind::Watching).map(|_| Code::WatchingSlowly);
    vec![Check::Service.found(slow.unwrap_or(code))]
}
