//! The files that agents load as their rules, and any Markdown that is nothing else.

use vouchsafe_core::crdt::MemoryType;

use super::notes::NOTE_WORDS;
use crate::import::names::{RULE_STEMS, has_rule_name};
use crate::import::prose::note::Note;
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format =
    Format { collects: has_rule_name, holds_rules: true, ..Format::new("rules", claim, read) };

const RULE_WORDS: &str = "rules instructions guidelines conventions";

fn claim(sample: &Sample) -> Option<Claim> {
    let is_said = sample.says(RULE_WORDS) || sample.says(RULE_STEMS) && !sample.says(NOTE_WORDS);
    Claim::first_of([
        (Claim::Content, sample.front.is_for_rules()),
        (Claim::Name, has_rule_name(sample.path)),
        (Claim::Wording, sample.is_included || is_said),
        (Claim::Fallback, true),
    ])
}

fn read(reader: &Reader) -> Reading {
    let mut note = Note::of(reader)?;
    note.memory_type = Some(MemoryType::WorkflowRule);
    note.style.is_terse = false;
    note.read()
}
