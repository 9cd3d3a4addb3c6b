//! What each key does.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use vouchsafe_core::Result;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::review::Grouping;
use vouchsafe_core::owner::undo::Undo;

use super::change::{Change, with_refusals};
use super::dialog::{Answer, Dialog, Step};
use super::inbox::{Inbox, MOST_SELECTED, Place, View};
use super::keys::Key;
use super::pane::Pane;
use super::text::{DANGER, PLAIN, Text, WARNING};

const MOST_UNDOS: usize = 100;
/// Longer than it takes to stop a key that is already on its way.
const SETTLING: Duration = Duration::from_millis(600);
/// A file, or the clock, can make a fact stale without a write.
const RELOAD_EVERY: Duration = Duration::from_secs(30);

pub struct Session<'a, 'v> {
    owner: &'a mut Owner<'v>,
    pub inbox: Inbox,
    pub pane: Pane,
    pub dialog: Option<Dialog>,
    /// What came of the last key.
    pub message: Option<Text>,
    /// The first line on show of the details or a dialog, and of the list.
    pub scroll: usize,
    pub list_top: usize,
    /// How many lines of details fit. With none, the terminal is too small to decide in.
    pub room: usize,
    pub has_ended: bool,
    undos: Vec<(Undo, View, Option<Place>)>,
    /// The vault's last change when the inbox was loaded, and when that was.
    loaded: (i64, Instant),
    /// When what is under the cursor last changed by itself.
    unsettled: Option<Instant>,
    /// Whether Esc has been pressed once on an edited text.
    is_leaving: bool,
}

impl<'a, 'v> Session<'a, 'v> {
    pub fn new(owner: &'a mut Owner<'v>) -> Result<Self> {
        let loaded = (owner.last_change()?, Instant::now());
        let inbox = Inbox::load(owner)?;
        Ok(Self {
            pane: Pane::of(&inbox, owner)?,
            owner,
            inbox,
            dialog: None,
            message: None,
            scroll: 0,
            list_top: 0,
            room: 0,
            has_ended: false,
            undos: Vec::new(),
            loaded,
            unsettled: None,
            is_leaving: false,
        })
    }

    pub fn decides_on(&self, key: Key) -> bool {
        let is_its = |letter| key.by_place() == Key::Char(letter);
        self.dialog.is_none()
            && (is_its('u')
                || key == Key::Control('z')
                || self.pane.choices.iter().any(|it| is_its(it.key)))
    }

    pub fn press(&mut self, key: Key) {
        self.message = None;
        let outcome = match self.dialog.take() {
            _ if matches!(key, Key::Control('c' | 'q')) => {
                self.has_ended = true;
                Ok(())
            }
            Some(dialog) if self.room == 0 => {
                self.dialog = Some(dialog);
                Ok(())
            }
            Some(dialog) => self.answer(dialog, key),
            None => self.command(key.by_place()),
        };
        self.report(outcome);
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(Dialog { answer: Answer::Typed(editor, _), .. }) = &mut self.dialog {
            editor.insert(text);
        }
    }

    /// Takes in what others have written. An open dialog keeps to the revision that it was opened on.
    pub fn look_for_changes(&mut self) {
        self.owner.notice_lines().ok();
        let is_changed = self.owner.last_change().is_ok_and(|change| change != self.loaded.0);
        if self.dialog.is_none() && (is_changed || self.loaded.1.elapsed() > RELOAD_EVERY) {
            let outcome = self.catch_up();
            self.report(outcome);
        }
    }

    fn catch_up(&mut self) -> Result<()> {
        let before = (self.inbox.cursor.clone(), std::mem::take(&mut self.pane.shown));
        let scroll = self.scroll;
        self.reload()?;
        match (&self.inbox.cursor, &self.pane.shown) == (&before.0, &before.1) {
            true => self.scroll = scroll,
            false => self.unsettled = Some(Instant::now()),
        }
        Ok(())
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Err(refusal) = outcome {
            self.message = Some(Text::new(refusal.to_string(), DANGER));
        }
    }

    fn reload(&mut self) -> Result<()> {
        self.loaded = (self.owner.last_change()?, Instant::now());
        self.inbox.reload(self.owner)?;
        self.show()
    }

    fn show(&mut self) -> Result<()> {
        // If this fails, no key may be left that decides on what was here before.
        (self.pane, self.scroll) = (Pane::default(), 0);
        self.inbox.load_current(self.owner)?;
        self.pane = Pane::of(&self.inbox, self.owner)?;
        Ok(())
    }

    fn command(&mut self, key: Key) -> Result<()> {
        use Key::{Char, Control, Plain, Shifted};
        if key == Char('q') || self.room == 0 {
            self.has_ended = key == Char('q');
            return Ok(());
        }
        if let Some(choice) = self.pane.choices.iter().find(|choice| Char(choice.key) == key) {
            if self.unsettled.is_some_and(|since| since.elapsed() < SETTLING) {
                self.message = Some(Text::new("This has just changed. Look again.", WARNING));
                return Ok(());
            }
            return self.take(choice.step.clone());
        }
        let inbox = &mut self.inbox;
        match key {
            Plain(KeyCode::Down) | Char('j') => inbox.step(1),
            Plain(KeyCode::Up) | Char('k') => inbox.step(-1),
            Plain(KeyCode::PageDown) => inbox.step(10),
            Plain(KeyCode::PageUp) => inbox.step(-10),
            Plain(KeyCode::Home) => inbox.step(isize::MIN),
            Plain(KeyCode::End) => inbox.step(isize::MAX),
            Shifted(KeyCode::Down | KeyCode::Up) | Char('J' | 'K') => {
                inbox.tick_current(Some(true));
                inbox.step(if matches!(key, Shifted(KeyCode::Up) | Char('K')) { -1 } else { 1 });
                inbox.tick_current(Some(true));
            }
            Char('x') => inbox.tick_current(None),
            Plain(KeyCode::Esc) => inbox.untick_all(),
            Char('g') | Control('a') => {
                if !inbox.tick_groups(self.owner, key == Char('g'))? {
                    let only = format!("Only the first {MOST_SELECTED} are selected.");
                    self.message = Some(Text::new(only, WARNING));
                }
            }
            Char('f') => inbox.set_open(false),
            Char('F') => inbox.open_all(),
            Char('v') => inbox.switch(self.owner, next_view(inbox))?,
            Char('G') => {
                inbox.grouping = match inbox.grouping {
                    Grouping::Origin => Grouping::Source,
                    Grouping::Source => Grouping::Scope,
                    Grouping::Scope => Grouping::Origin,
                };
                inbox.reload(self.owner)?;
            }
            Char('u') | Control('z') => return self.undo(),
            Char('?') => return self.take(Step::help()),
            _ => {
                self.scroll_by(key);
                return Ok(());
            }
        }
        self.show()
    }

    /// Returns whether it was a key that scrolls.
    fn scroll_by(&mut self, key: Key) -> bool {
        let page = self.room.saturating_sub(1).max(1);
        self.scroll = match key {
            Key::Plain(KeyCode::Right) | Key::Char(' ') => self.scroll + page,
            Key::Plain(KeyCode::Left) => self.scroll.saturating_sub(page),
            _ => return false,
        };
        true
    }

    /// A dialog whose answer is refused stays open, with what was typed.
    fn answer(&mut self, mut dialog: Dialog, key: Key) -> Result<()> {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        let step = match (&mut dialog.answer, key.by_place()) {
            (Answer::Typed(editor, _), Key::Plain(KeyCode::Esc))
                if editor.is_edited() && !was_leaving =>
            {
                self.message = Some(Text::new("Press Esc again to lose what you typed.", WARNING));
                self.is_leaving = true;
                Ok(None)
            }
            (_, Key::Plain(KeyCode::Esc)) | (Answer::Yes(_), Key::Char('n')) => return self.show(),
            (Answer::Typed(editor, purpose), Key::Plain(KeyCode::Enter)) => {
                purpose.change(&editor.text).map(|change| Some(Step::Make(change)))
            }
            (Answer::Typed(editor, _), _) => {
                editor.press(key);
                Ok(None)
            }
            (Answer::Picked(options, at), key) => Ok(pick(options, at, key)),
            (Answer::Yes(change), Key::Char('y')) => Ok(Some(Step::MakeAnyway(change.clone()))),
            (Answer::Yes(_) | Answer::Nothing, key) => {
                if !self.scroll_by(key) && matches!(dialog.answer, Answer::Nothing) {
                    return self.show();
                }
                Ok(None)
            }
        };
        let outcome = match step {
            Ok(Some(step)) => match self.take(step) {
                Ok(()) => return Ok(()),
                refused => refused,
            },
            unfinished => unfinished.map(drop),
        };
        self.dialog = Some(dialog);
        outcome
    }

    fn take(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Make(change) => match change.warning(self.owner)? {
                warning if warning.is_empty() => self.make(&change),
                warning => self.take(Step::confirm(change, warning)),
            },
            Step::MakeAnyway(change) => self.make(&change),
            Step::Ask(dialog) => {
                (self.dialog, self.scroll) = (Some(*dialog), 0);
                Ok(())
            }
            Step::Open => {
                self.inbox.set_open(true);
                self.show()
            }
        }
    }

    fn make(&mut self, change: &Change) -> Result<()> {
        let made = self.owner.undoably(|owner| change.make(owner))?;
        let mut message = Text::new(made.outcome, PLAIN);
        match made.undo {
            Some(undo) => {
                self.undos.drain(..(self.undos.len() + 1).saturating_sub(MOST_UNDOS));
                self.undos.push((undo, self.inbox.view, self.inbox.cursor.clone()));
                message = message.and(" Undo with u.", PLAIN);
            }
            // An undo would now take back some earlier, unrelated decision.
            None => self.undos.clear(),
        }
        self.message = Some(message);
        // It is made, so a failure from here on must not bring its dialog back.
        let outcome = self.reload();
        self.report(outcome);
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let Some((undo, view, place)) = self.undos.last().cloned() else {
            self.message = Some(Text::new("Nothing to undo.", WARNING));
            return Ok(());
        };
        let refusals = self.owner.undo(&undo)?;
        self.undos.pop();
        let undone = if refusals.is_empty() { "Undone." } else { "Not all was undone." };
        self.message = Some(Text::new(with_refusals(undone.into(), &refusals), PLAIN));
        self.inbox.view = view;
        self.reload()?;
        place.iter().for_each(|place| self.inbox.go_to(place));
        self.show()
    }
}

fn pick(options: &[(String, Step)], at: &mut usize, key: Key) -> Option<Step> {
    let picked = match key {
        Key::Plain(KeyCode::Enter) => *at,
        Key::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
        _ => {
            *at = match key {
                Key::Plain(KeyCode::Down) | Key::Char('j') => (*at + 1).min(options.len() - 1),
                Key::Plain(KeyCode::Up) | Key::Char('k') => at.saturating_sub(1),
                _ => *at,
            };
            return None;
        }
    };
    options.get(picked).map(|(_, step)| step.clone())
}

fn next_view(inbox: &Inbox) -> View {
    match inbox.view {
        View::Waiting if inbox.overview.pairs > 0 => View::Pairs,
        View::Waiting | View::Pairs => View::Expiring,
        View::Expiring => View::Waiting,
    }
}
