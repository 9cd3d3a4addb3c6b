//! `consolidate use-client`: what will be sent, how far it is, and Ctrl+C.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use clap::Args;
use tokio::sync::oneshot;
use vouchsafe_clients::ClientId;
use vouchsafe_core::Result;
use vouchsafe_core::background::consolidation::{Consolidated, Learnt, PlannedScope};
use vouchsafe_service::{Consolidation, Learning, LearningOffer};

use crate::output::printable;
use crate::prompt::unless_declined;
use crate::words;

const REDRAW_EVERY: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct UseClient {
    /// claude-code, codex, gemini or opencode
    #[arg(value_parser = crate::args::named::<ClientId>(), hide_possible_values = true)]
    pub client: ClientId,
    /// The most turns and facts to send in one run, the newest [default: 2000]
    #[arg(long, value_name = "COUNT")]
    pub limit: Option<u32>,
    /// Run it now, but not each night
    #[arg(long)]
    once: bool,
    /// Only say what would be sent
    #[arg(long)]
    pub dry_run: bool,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

impl UseClient {
    pub fn run(
        &self,
        consolidation: &mut Consolidation,
        offer: &LearningOffer,
    ) -> Result<Consolidated> {
        eprintln!("{}", printable(&self.terms(offer)));
        if !self.yes {
            unless_declined("Send it?")?;
        }
        shown_while(|learning| {
            consolidation.learn(self.client, offer.plan.limit, !self.once, learning)
        })
    }

    pub fn terms(&self, LearningOffer { client, provider, plan }: &LearningOffer) -> String {
        let tool = client.title();
        let provider = match provider {
            Some(provider) => format!("{provider}, unless you have set up another provider"),
            None => "the provider that you have set up in it".into(),
        };
        let row = |PlannedScope { scope, turns, facts }: &PlannedScope| {
            format!("  {}: turns: {turns}, facts that need cues: {facts}", words::scope(scope))
        };
        let mut lines = vec![format!(
            "{tool} will be given what you typed, the end of each reply before it, and the facts \
             that are known there. It sends them to {provider}, and that counts against your plan."
        )];
        lines.extend(plan.sent.iter().map(row));
        lines.extend(plan.sent.is_empty().then(|| "  Nothing is unread now.".into()));
        if !plan.withheld.is_empty() {
            lines.push("Not sent, since its grant does not cover it:".into());
            lines.extend(plan.withheld.iter().map(row));
        }
        if plan.left > 0 {
            lines.push(format!(
                "Past the limit of {}, and left for later: {}.",
                plan.limit, plan.left
            ));
        }
        if !self.once {
            lines.push(format!(
                "From then on it reads up to {} more each night, until `vouchsafe consolidate \
                 no-model`.",
                plan.limit
            ));
        }
        lines.join("\n")
    }
}

pub fn shown_while<T>(run: impl FnOnce(&Learning) -> T) -> T {
    let learning = Learning::default();
    std::thread::scope(|scope| {
        let (_is_running, ended) = oneshot::channel();
        scope.spawn(|| attend(&learning, ended));
        crate::progress::hidden_during(|| run(&learning))
    })
}

/// The client is in a process group of its own, so Ctrl+C reaches it only through here.
fn attend(learning: &Learning, mut ended: oneshot::Receiver<()>) {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return;
    };
    let (since, mut has_drawn, mut is_stopping) = (Instant::now(), false, false);
    runtime.block_on(async {
        loop {
            tokio::select! {
                _ = &mut ended => break,
                Ok(()) = tokio::signal::ctrl_c() => match is_stopping || learning.progress().is_none() {
                    true => std::process::exit(130),
                    false => {
                        is_stopping = true;
                        learning.stop();
                    }
                },
                () = tokio::time::sleep(REDRAW_EVERY), if std::io::stderr().is_terminal() => {
                    if let Some(Learnt { read, planned, proposed, .. }) = learning.progress() {
                        let seconds = since.elapsed().as_secs();
                        has_drawn = true;
                        eprint!("\rRead {read} of {planned}. Lessons: {proposed}. {seconds} s. Ctrl+C stops.");
                    }
                }
            }
        }
    });
    if has_drawn {
        eprint!("\r{:72}\r", "");
    }
}
