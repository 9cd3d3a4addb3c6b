//! Gives each passage the heading that it needs to make sense alone, and a length that fits.

use std::collections::{HashMap, HashSet};

use super::passage::Passage;
use super::{Fact, wording};

const MAX_FACT_BYTES: usize = 4000;

pub struct Draft {
    pub passage: Passage,
    pub headings: Vec<String>,
    /// The label that opens the passage. If other sections use it too, it is ambiguous.
    pub label: Option<String>,
    /// The headings to put before the passage.
    pub context: Option<String>,
    pub context_if_ambiguous: Option<String>,
}

pub fn finish(drafts: Vec<Draft>) -> Vec<Fact> {
    let mut sections_by_label: HashMap<&str, HashSet<&[String]>> = HashMap::new();
    for draft in &drafts {
        if let Some(label) = &draft.label {
            sections_by_label.entry(label).or_default().insert(&draft.headings);
        }
    }
    let mut facts = Vec::new();
    for draft in &drafts {
        let sections = draft.label.as_deref().and_then(|label| sections_by_label.get(label));
        let is_ambiguous = sections.is_some_and(|sections| sections.len() > 1);
        let context = if is_ambiguous { &draft.context_if_ambiguous } else { &draft.context };
        let prefix = context.as_deref().map(|it| prefix(it, &draft.passage)).unwrap_or_default();
        for (line, text) in draft.passage.parts(MAX_FACT_BYTES - prefix.len()) {
            if !text.trim().is_empty() {
                let text = format!("{prefix}{}", text.trim());
                facts.push(Fact { line, text, headings: draft.headings.clone() });
            }
        }
    }
    facts
}

fn prefix(context: &str, passage: &Passage) -> String {
    let has_own_colon = passage.text.contains(": ")
        || passage.text.contains(":** ")
        || wording::ends_with_colon(&passage.text);
    match (passage.is_code, has_own_colon) {
        (true, _) => format!("{context}:\n"),
        (false, true) => format!("{context} — "),
        (false, false) => format!("{context}: "),
    }
}
