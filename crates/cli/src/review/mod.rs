//! The `review` command: the window's Review, in a terminal.
//!
//! The `inbox` holds what the core lists and a cursor on it. A `pane` shows the row under the cursor,
//! with the `choices` that it has. The `session` turns keys into those, and each into a `change`.

mod change;
mod choices;
mod details;
mod dialog;
mod editor;
mod inbox;
mod keys;
mod pane;
mod questions;
mod screen;
mod session;
mod terminal;
mod text;

use std::time::Duration;

use serde_json::json;
use session::Session;
use terminal::{Input, Terminal};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::refusal::UpkeepRefusal;
use vouchsafe_core::{Error, Result};

use crate::output::Output;

/// How often the vault is asked whether anything has arrived.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub fn run(owner: &mut Owner) -> Result<Output> {
    if !crate::prompt::is_interactive() || std::env::var_os("TERM").is_some_and(|it| it == "dumb") {
        return Err(UpkeepRefusal::ReviewNeedsTerminal.into());
    }
    let mut session = Session::new(owner)?;
    converse(&mut session)?;
    let waiting = owner.overview()?.waiting;
    Output::new(&json!({"waiting": waiting}), |_| match waiting {
        0 => "Nothing waits for review.".into(),
        1 => "1 item still waits for review.".into(),
        _ => format!("{waiting} items still wait for review."),
    })
}

fn converse(session: &mut Session) -> Result<()> {
    let mut terminal = Terminal::take_over().map_err(Error::unavailable)?;
    // A terminal that cannot be drawn on has been closed.
    while !session.has_ended && terminal.draw(|frame| screen::draw(frame, session)).is_ok() {
        match terminal.next(LOOK_EVERY, |key| session.decides_on(key)) {
            Input::Key(key) => session.press(key),
            Input::Paste(text) => session.paste(&text),
            Input::Nothing => session.look_for_changes(),
            Input::Redraw => {}
            Input::End => break,
        }
    }
    Ok(())
}
