//! The checks that all text passes before it is stored. Messages never quote it.

use vouchsafe_screening::{find_hidden, find_secret};

use crate::{ErrorCode, Result};

/// How the lines around our block in a rule file begin.
pub const RULES_BEGIN: &str = "<!-- vouchsafe:begin";
pub const RULES_END: &str = "<!-- vouchsafe:end -->";

pub(crate) const MAX_LABEL_BYTES: usize = 200;

/// The text without outer whitespace and with Unix line ends, or nothing if that leaves it blank.
pub(crate) fn prose(field: &str, text: &str, limit: usize) -> Result<Option<String>> {
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    if text.len() > limit {
        let size = text.len();
        let message = format!("The {field} is {size} bytes long, and the limit is {limit}.");
        return Err(ErrorCode::InvalidEnvelope.because(message + " Shorten it."));
    }
    screen(field, &text)?;
    Ok(text.chars().any(leaves_a_mark).then_some(text))
}

pub(crate) fn optional_prose(
    field: &str,
    text: Option<&str>,
    limit: usize,
) -> Result<Option<String>> {
    text.map_or(Ok(None), |text| prose(field, text, limit))
}

/// A name on one line, such as a project's id.
pub(crate) fn label(field: &str, text: &str) -> Result<String> {
    prose(field, text, MAX_LABEL_BYTES)?.filter(|label| !label.contains(['\n', '\t'])).ok_or_else(
        || {
            ErrorCode::InvalidEnvelope
                .because(format!("The {field} must be one line, and not empty."))
        },
    )
}

pub(crate) fn screen(field: &str, text: &str) -> Result<()> {
    let advice = if let Some(secret) = find_secret(text) {
        format!("seems to hold {secret}. Secrets are never stored: say where it is kept instead")
    } else if let Some(hidden) = find_hidden(text) {
        format!("holds {hidden}, which a reviewer could not see. Remove it")
    } else {
        return Ok(());
    };
    Err(ErrorCode::RawOrSensitiveContent.because(format!("The {field} {advice}.")))
}

/// The nearest acceptable label, for a name that cannot be refused, such as a client's own.
pub(crate) fn tamed_label(text: &str) -> Option<String> {
    let is_plain = |c: &char| !c.is_control() && find_hidden(c.encode_utf8(&mut [0; 4])).is_none();
    let mut name: String = text.chars().filter(is_plain).collect();
    name.truncate(name.floor_char_boundary(MAX_LABEL_BYTES));
    label("name", &name).ok()
}

fn leaves_a_mark(c: char) -> bool {
    !c.is_whitespace()
        && !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}
