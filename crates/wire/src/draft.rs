//! A fact from the fields that `memory_store` and native JSONL share.

use vouchsafe_core::crdt::{AppliesTo, Freshness, Provenance};
use vouchsafe_core::memory::{Draft, ttl};
use vouchsafe_core::refusal::ArgumentRefusal;
use vouchsafe_core::{Error, Result};

use crate::Arguments;

/// Only the fields' types are checked here. The core checks their values.
pub fn draft_from(arguments: &Arguments) -> Result<Draft> {
    Ok(Draft {
        fact: arguments.required_text("fact")?.to_owned(),
        scope: arguments.name("scope")?,
        project_id: arguments.string("project_id")?,
        workflow_id: arguments.string("workflow_id")?,
        agent_id: arguments.string("agent_id")?,
        memory_type: arguments.name("memory_type")?,
        subject: arguments.string("subject")?,
        topic: arguments.string("topic")?,
        tags: arguments.list("tags")?,
        confidence: arguments.number("confidence")?,
        freshness_policy: freshness_from(arguments)?,
        source_provenance: provenance_from(arguments)?,
        private: arguments.flag("private")?,
        cues: arguments.list("cues")?,
        applies_to: applies_to_from(arguments)?,
        ask_first: arguments.flag("ask_first")?,
        basis: None,
    })
}

fn applies_to_from(arguments: &Arguments) -> Result<Option<AppliesTo>> {
    let Some(lists) = arguments.object("applies_to")? else { return Ok(None) };
    // A comma is part of a glob such as `*.{ts,js}`, so one text is one entry.
    let list = |key| match lists.text(key) {
        Ok(Some(one)) if !one.trim_start().starts_with('[') => Ok(vec![one.to_owned()]),
        _ => lists.list(key).map(Option::unwrap_or_default),
    };
    Ok(Some(AppliesTo { paths: list("paths")?, commands: list("commands")? }))
}

pub(crate) fn freshness_from(arguments: &Arguments) -> Result<Option<Freshness>> {
    const KEY: &str = "freshness_policy";
    let unreadable = || Error::from(ArgumentRefusal::NotShelfLife);
    let (policy, kind) = match (arguments.object(KEY), arguments.text(KEY)) {
        (Ok(Some(policy)), _) => {
            let kind = policy.string("kind").map_err(|_| unreadable())?;
            (Some(policy), kind)
        }
        (Ok(None), _) => (None, None),
        (Err(_), Ok(Some(kind))) if !kind.contains(['{', '[']) => (None, Some(kind.to_owned())),
        (Err(error), _) => return Err(error),
    };
    // Models often put these a level too high. Ignored, they would leave the fact Current for ever.
    let terms = policy.as_ref().unwrap_or(arguments);
    // Models that fill in every field send 0 for "none".
    let seconds = terms.number("ttl_seconds").map_err(|_| unreadable())?.filter(|it| *it != 0.0);
    let file = terms.string("recheck_ref").map_err(|_| unreadable())?;
    if policy.is_none() && kind.is_none() && seconds.is_none() && file.is_none() {
        return Ok(None);
    }
    let kind = kind.map(|kind| kind.trim().to_ascii_lowercase().replace(['-', ' '], "_"));
    match (kind.as_deref(), seconds, file) {
        (Some("ttl"), Some(seconds), _) | (None, Some(seconds), None) => ttl(seconds).map(Some),
        (Some("on_change"), None, file) | (None, None, file @ Some(_)) => {
            Ok(Some(Freshness::OnChange { recheck_ref: file.unwrap_or_default() }))
        }
        (Some("manual"), None, _) => Ok(Some(Freshness::Manual)),
        (Some("never"), None, _) => Ok(Some(Freshness::Never)),
        _ => Err(unreadable()),
    }
}

pub(crate) fn provenance_from(arguments: &Arguments) -> Result<Option<Provenance>> {
    let Some(source) = arguments.object("source_provenance")? else { return Ok(None) };
    Ok(Some(Provenance {
        source_class: source.string("source_class")?,
        source_ref: source.string("source_ref")?,
        source_hash: source.string("source_hash")?,
        review_ref: source.string("review_ref")?,
        extraction_method: source.string("extraction_method")?,
    }))
}
