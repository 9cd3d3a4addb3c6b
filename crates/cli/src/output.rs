//! Prints a command's result, for a person or as JSON.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;
use vouchsafe_core::{Error, ErrorCode, Result};

pub struct Output {
    json: String,
    text: String,
    failure: Option<Error>,
}

impl Output {
    pub fn new<T: Serialize>(value: &T, text: impl FnOnce(&T) -> String) -> Result<Self> {
        Ok(Self {
            json: serde_json::to_string(value).map_err(Error::unavailable)?,
            text: text(value),
            failure: None,
        })
    }

    /// Puts a sentence in the JSON in place of each of these typed parts of the value.
    pub fn wording<'a, T: Serialize + 'a>(
        mut self,
        parts: impl IntoIterator<Item = &'a T>,
        sentence: impl Fn(&T) -> String,
    ) -> Self {
        use serde_json::to_string as json;
        for part in parts {
            if let (Ok(typed), Ok(worded)) = (json(part), json(&sentence(part))) {
                self.json = self.json.replace(&typed, &worded);
            }
        }
        self
    }

    /// For a result that is printed although the command failed. Its JSON must hold the error.
    pub fn failing_with(self, failure: Option<Error>) -> Self {
        Self { failure, ..self }
    }
}

/// A refusal as `--json` shows it.
#[derive(Serialize)]
pub struct Failure {
    error_code: ErrorCode,
    message: String,
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        Self { error_code: error.error_code, message: error.to_string() }
    }
}

pub fn finish(outcome: Result<Output>, json: bool) -> ExitCode {
    // A closed pipe, as after `| head`, is no failure.
    let print = |text: &str| writeln!(std::io::stdout(), "{text}").ok();
    match &outcome {
        Ok(output) if json => print(&output.json),
        Ok(output) => print(&printable(&output.text)),
        Err(error) if json => {
            print(&serde_json::to_string(&Failure::from(error)).unwrap_or_default())
        }
        Err(_) => None,
    };
    let Some(error) = outcome.map_or_else(Some, |output| output.failure) else {
        return ExitCode::SUCCESS;
    };
    if !json {
        writeln!(std::io::stderr(), "Error: {}", printable(&error.to_string())).ok();
    }
    ExitCode::FAILURE
}

/// File names, and text from other devices, must not be able to drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
