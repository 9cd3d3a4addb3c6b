//! Chooses among the formats.

use std::path::Path;

use vouchsafe_core::refusal::import::{ForeignFormat, ImportRefusal};

use super::conversations::is_saved_chat;
use super::formats::FORMATS;
use super::names::{extension, is_among};
use super::reader::{Claim, Format, Sample};

/// How files open that would otherwise pass for text, in lower case.
const FOREIGN: [(&str, ForeignFormat); 6] = [
    ("%pdf-", ForeignFormat::Pdf),
    ("{\\rtf", ForeignFormat::RichText),
    ("sqlite format 3\0", ForeignFormat::Sqlite),
    ("<?xml", ForeignFormat::Markup),
    ("<!doctype", ForeignFormat::Markup),
    ("<html", ForeignFormat::Markup),
];

/// The format with the strongest claim.
pub fn format_of(sample: &Sample) -> Result<&'static Format, ImportRefusal> {
    let opening = sample.head.trim_start().chars().take(16).collect::<String>().to_lowercase();
    if let Some((_, kind)) = FOREIGN.into_iter().find(|(start, _)| opening.starts_with(start)) {
        return Err(ImportRefusal::OtherFormat { kind });
    }
    if sample.is_binary() {
        return Err(ImportRefusal::NotText);
    }
    if vouchsafe_history::is_conversation(sample.path, sample.head) {
        return Err(ImportRefusal::Conversation);
    }
    let claims = FORMATS.iter().filter_map(|format| Some(((format.claim)(sample)?, *format)));
    let claims = claims.filter(|(claim, _)| *claim <= Claim::Name || sample.is_prose());
    let (claim, format) = claims
        .min_by_key(|(claim, _)| *claim)
        .ok_or(ImportRefusal::OtherFormat { kind: ForeignFormat::Unknown })?;
    // A rule file may give examples of dialogue, and a log goes to the journal.
    if claim > Claim::Place && !sample.is_included && is_saved_chat(sample.front.body) {
        return Err(ImportRefusal::SavedChat);
    }
    Ok(format)
}

pub fn has_known_extension(path: &Path) -> bool {
    let extension = extension(path);
    is_among(&extension, "gz zip") || FORMATS.iter().any(|it| is_among(&extension, it.extensions))
}

/// Whether some format knows the file for its own, even among a checkout's other files.
pub fn is_collected(path: &Path) -> bool {
    FORMATS.iter().any(|format| (format.collects)(path))
}
