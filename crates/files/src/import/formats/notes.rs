//! Free Markdown that holds no rules, such as the knowledge of OpenClaw and Wolffish.

use std::path::Path;

use vouchsafe_core::crdt::MemoryType;

use crate::import::markdown::{self, Fact};
use crate::import::names::{folder_of, stem};
use crate::import::prose::note::{Note, is_mirrored};
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format = Format::new("notes", claim, read);

pub const NOTE_WORDS: &str =
    "note notes memory memories facts about preferences people user profile";

fn claim(sample @ Sample { path, front, .. }: &Sample) -> Option<Claim> {
    let is_kept =
        folder_of(path).ends_with("memory") || type_by_name(path, front.heading()).is_some();
    Claim::first_of([(Claim::Place, is_kept), (Claim::Wording, sample.says(NOTE_WORDS))])
}

fn read(reader: &Reader) -> Reading {
    let mut note = Note::of(reader)?;
    note.memory_type = type_by_name(&reader.path, note.front.heading());
    let is_of_projects = note.memory_type == Some(MemoryType::ProjectLearnedFact);
    if !(is_of_projects || note.memory_type == Some(MemoryType::UserFact)) || is_mirrored(reader) {
        return note.read();
    }
    // Only the heading says which person or project is meant.
    let with_entity = |fact: Fact| {
        let entity = fact.headings.iter().find(|it| *it != note.front.heading()).cloned();
        let mut found = note.found(fact);
        let Some(entity) = entity else { return found };
        if !found.prefix.contains(&entity) && !found.text.contains(&entity) {
            found.prefix = markdown::prefix(&entity, &found.text) + &found.prefix;
        }
        found.origin.mentioned = found.origin.mentioned.or(is_of_projects.then_some(entity));
        found
    };
    note.read_with(|_, line| line, with_entity)
}

/// The type of one of the five knowledge files that Wolffish keeps, and the mirror too.
pub fn type_by_name(path: &Path, title: &str) -> Option<MemoryType> {
    let (stem, title) = (stem(path), title.trim().to_lowercase());
    let name =
        if folder_of(path).ends_with("knowledge") || stem == "people" { stem } else { title };
    Some(match name.as_str() {
        "people" => MemoryType::UserFact,
        "projects" => MemoryType::ProjectLearnedFact,
        "preferences" => MemoryType::Preference,
        "technical" => MemoryType::ToolEnvironmentFact,
        "decisions" => MemoryType::DecisionRationale,
        _ => return None,
    })
}
