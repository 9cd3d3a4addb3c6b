//! Gives each passage the heading that it needs to make sense alone, and a length that fits.

use std::collections::{HashMap, HashSet};

use vouchsafe_core::crdt::Content;

use super::passage::{Passage, shorten};
use super::{Fact, wording};

pub const MAX_FACT_BYTES: usize = Content::MAX_FACT_BYTES;
const MAX_PREFIX_BYTES: usize = 1000;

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
        let prefix = match context {
            Some(context) if draft.passage.is_code => format!("{context}:\n"),
            Some(context) => prefix(context, &draft.passage.text),
            None => String::new(),
        };
        for (line, text) in draft.passage.parts(MAX_FACT_BYTES - prefix.len()) {
            if !text.trim().is_empty() {
                let (prefix, text) = (prefix.clone(), text.trim().to_owned());
                facts.push(Fact { line, prefix, text, headings: draft.headings.clone() });
            }
        }
    }
    facts
}

/// What puts `context` before `text`.
pub fn prefix(context: &str, text: &str) -> String {
    let has_own_colon =
        text.contains(": ") || text.contains(":** ") || wording::ends_with_colon(text);
    format!("{context}{}", if has_own_colon { " — " } else { ": " })
}

/// Any text as facts that fit, each after `prefix`, and under its first line if that leads in.
pub fn parts_that_fit(prefix: &str, text: &str) -> Vec<String> {
    if prefix.len() + text.len() <= MAX_FACT_BYTES {
        return vec![format!("{prefix}{text}")];
    }
    let prefix = shorten(prefix, MAX_PREFIX_BYTES);
    let leads_in = |line: &str| wording::ends_with_colon(line) || wording::is_label(line);
    let passage = match text.split_once('\n').filter(|(first, _)| leads_in(first)) {
        Some((first, rest)) => Passage {
            children: vec![Passage::new(0, rest.into())],
            ..Passage::new(0, first.into())
        },
        None => Passage::new(0, text.into()),
    };
    let parts = passage.parts(MAX_FACT_BYTES - prefix.len()).into_iter();
    parts.map(|(_, part)| format!("{prefix}{}", part.trim())).collect()
}
