//! The desktop notification. These calls block on D-Bus.

use notify_rust::Notification;
use notify_rust::error::Result;
use vouchsafe_core::Record;

const MAX_FACT_CHARACTERS: usize = 200;
const FACTS_IN_A_SUMMARY: usize = 3;
/// Where notifications follow the freedesktop specification, whose bodies are markup.
const IS_FREEDESKTOP: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) struct Notice {
    summary: String,
    body: String,
}

impl Notice {
    pub fn of_stale(records: &[Record]) -> Option<Self> {
        let (summary, each) = match records.len() {
            0 => return None,
            1 => ("A memory has gone stale".to_owned(), "it"),
            count => (format!("{count} memories have gone stale"), "them"),
        };
        let shown = records.len().min(FACTS_IN_A_SUMMARY);
        let facts =
            records[..shown].iter().map(|r| shortened(&r.fact, MAX_FACT_CHARACTERS / shown));
        let advice =
            format!("Agents no longer get {each}. Confirm, correct or retire {each} in Review.");
        Some(Self { summary, body: facts.chain([advice]).collect::<Vec<_>>().join("\n") })
    }

    pub fn show(&self) -> Result<()> {
        let body = if IS_FREEDESKTOP { escaped(&self.body) } else { self.body.clone() };
        Notification::new().appname("Vouchsafe").summary(&self.summary).body(&body).show().map(drop)
    }
}

/// Fails if a notification could not be shown now.
pub(crate) fn probe() -> Result<()> {
    #[cfg(all(unix, not(target_os = "macos")))]
    notify_rust::get_server_information()?;
    Ok(())
}

fn shortened(fact: &str, limit: usize) -> String {
    let line = fact.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line,
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
