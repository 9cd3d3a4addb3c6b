//! Questions to a person at a terminal.

use std::io::{IsTerminal, stdin, stdout};

use vouchsafe_core::Result;
use vouchsafe_core::refusal::UpkeepRefusal;

use crate::output::printable;

pub fn can_ask() -> bool {
    stdin().is_terminal()
}

/// False for a script that reads the answer, even if it was started at a terminal.
pub fn is_interactive() -> bool {
    can_ask() && stdout().is_terminal()
}

/// Where nobody can be asked, the answer is no.
pub fn confirms(question: &str) -> bool {
    can_ask() && matches!(answer(&format!("{question} [y/N]")).as_str(), "y" | "yes")
}

/// The line that the person types, trimmed and in lower case.
pub fn answer(question: &str) -> String {
    answer_unless_ended(question).unwrap_or_default()
}

/// Nothing, once the input has ended, so that a question which is repeated can stop.
pub fn answer_unless_ended(question: &str) -> Option<String> {
    line_unless_ended(question).map(|line| line.to_lowercase())
}

/// The same, in the letter case in which it was typed.
pub fn line_unless_ended(question: &str) -> Option<String> {
    eprint!("{} ", printable(question));
    let mut answer = String::new();
    stdin().read_line(&mut answer).ok().filter(|bytes| *bytes > 0)?;
    Some(answer.trim().to_owned())
}

/// For what a script does without being asked: only a person at a terminal is.
pub fn unless_declined(question: &str) -> Result<()> {
    if !can_ask() || confirms(question) { Ok(()) } else { Err(UpkeepRefusal::Declined.into()) }
}
