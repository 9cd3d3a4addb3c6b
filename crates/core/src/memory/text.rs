//! The checks that all text passes before it is stored. Messages never quote it.

use vouchsafe_screening::{find_hidden, find_secret};

use crate::Result;
use crate::refusal::TextRefusal;

/// How the line that opens our block in a rule file begins.
pub const RULES_BEGIN: &str = "<!-- vouchsafe:begin";
/// The line that closes it.
pub const RULES_END: &str = "<!-- vouchsafe:end -->";

pub(crate) const MAX_LABEL_BYTES: usize = 200;

/// The text without outer whitespace and with Unix line ends, or nothing if that leaves it blank.
pub(crate) fn prose(field: &str, text: &str, limit: usize) -> Result<Option<String>> {
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    if text.len() > limit {
        return Err(TextRefusal::TooLong { field: field.into(), size: text.len(), limit }.into());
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
    let label = prose(field, text, MAX_LABEL_BYTES)?.filter(|label| !label.contains(['\n', '\t']));
    label.ok_or_else(|| TextRefusal::NotOneLine { field: field.into() }.into())
}

pub(crate) fn screen(field: &str, text: &str) -> Result<()> {
    let secret =
        find_secret(text).map(|kind| TextRefusal::HoldsSecret { field: field.into(), kind });
    let hidden =
        || find_hidden(text).map(|kind| TextRefusal::HoldsHidden { field: field.into(), kind });
    secret.or_else(hidden).map_or(Ok(()), |refusal| Err(refusal.into()))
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
