//! Cline's memory bank.

use std::path::Path;

use vouchsafe_core::crdt::MemoryType;

use crate::import::names::{file_name, has_markdown_extension, is_among, squashed, stem};
use crate::import::prose::note::Note;
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format = Format {
    collects: |path| has_markdown_extension(path) && is_in_bank(path),
    ..Format::new("memory_bank", claim, read)
};

const FILES: &str = "projectbrief productcontext systempatterns techcontext activecontext progress";

fn claim(Sample { path, front, .. }: &Sample) -> Option<Claim> {
    let title = front.heading().split([':', '-']).next().unwrap_or_default();
    Claim::first_of([
        (Claim::Place, is_in_bank(path) || is_among(&squashed(&stem(path)), FILES)),
        (Claim::Wording, is_among(&squashed(title), FILES)),
    ])
}

fn is_in_bank(path: &Path) -> bool {
    let is_bank = |folder| is_among(&squashed(&file_name(folder)), "memorybank clinedocs");
    path.ancestors().skip(1).any(is_bank)
}

fn read(reader: &Reader) -> Reading {
    let mut note = Note::of(reader)?;
    (note.title, note.memory_type) = (note.file_stem(), Some(MemoryType::ProjectLearnedFact));
    note.read()
}
