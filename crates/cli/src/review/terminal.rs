//! The terminal for as long as Review has it. It is given back on an error, a panic or a signal too.

use std::io::{self, stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};

use super::keys::Key;

/// A terminal does not say that a key is held. It repeats it faster than this, and no finger does.
const REPEAT_WITHIN: Duration = Duration::from_millis(90);

/// What a panic printed would vanish with the alternate screen.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub enum Input {
    Key(Key),
    Paste(String),
    Redraw,
    Nothing,
    End,
}

pub struct Terminal {
    /// Its own drop would panic on a terminal that has been closed.
    screen: ManuallyDrop<DefaultTerminal>,
    events: Receiver<(Instant, Event)>,
    peeked: Option<(Instant, Event)>,
    last: Option<(Instant, Key)>,
    has_ended: Arc<AtomicBool>,
}

impl Terminal {
    pub fn take_over() -> io::Result<Self> {
        let has_ended = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&has_ended))?;
        for signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(*signal, Arc::clone(&has_ended))?;
        }
        std::panic::set_hook(Box::new(|panic| {
            LAST_PANIC.lock().iter_mut().for_each(|last| **last = panic.to_string());
        }));

        let screen = ManuallyDrop::new(DefaultTerminal::new(CrosstermBackend::new(stdout()))?);
        let (sender, events) = channel();
        let has_stopped = Arc::clone(&has_ended);
        let terminal = Self { screen, events, peeked: None, last: None, has_ended };
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen)?;
        // Pasted text must not be taken for keys. Old Windows consoles cannot tell.
        execute!(stdout(), EnableBracketedPaste).ok();

        // On a thread, so that each key has its own time, and a closed terminal blocks no exit.
        std::thread::spawn(move || -> io::Result<()> {
            while !has_stopped.load(Ordering::Relaxed) {
                if event::poll(REPEAT_WITHIN)? {
                    sender.send((Instant::now(), event::read()?)).ok();
                }
            }
            Ok(())
        });
        Ok(terminal)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(draw).map(drop)
    }

    /// Waits for what happens next. A key that `decides` counts once, however long it is held.
    pub fn next(&mut self, patience: Duration, decides: impl Fn(Key) -> bool) -> Input {
        let received = self.peeked.take().map_or_else(|| self.events.recv_timeout(patience), Ok);
        let (at, event) = match received {
            _ if self.has_ended.load(Ordering::Relaxed) => return Input::End,
            Err(RecvTimeoutError::Disconnected) => return Input::End,
            Err(RecvTimeoutError::Timeout) => return Input::Nothing,
            Ok((_, Event::Paste(text))) => return Input::Paste(text),
            Ok(received) => received,
        };
        let Some(key) = Key::of(&event) else { return Input::Redraw };
        let before = self.last.replace((at, key)).filter(|(_, last)| *last == key);
        if key == Key::Control('l') {
            self.repaint().ok();
            return Input::Redraw;
        }
        match before {
            Some((before, _)) if decides(key) && self.is_held(key, before, at) => Input::Redraw,
            _ => Input::Key(key),
        }
    }

    /// The first repeat comes after a pause, so only the one after it gives it away.
    fn is_held(&mut self, key: Key, before: Instant, at: Instant) -> bool {
        if at - before < REPEAT_WITHIN {
            return true;
        }
        self.peeked = self.events.recv_timeout(REPEAT_WITHIN).ok();
        let is_repeat = |(then, next): &(Instant, Event)| {
            *then - at < REPEAT_WITHIN && Key::of(next) == Some(key)
        };
        self.peeked.as_ref().is_some_and(is_repeat)
    }

    fn repaint(&mut self) -> io::Result<()> {
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.has_ended.store(true, Ordering::Relaxed);
        execute!(stdout(), DisableBracketedPaste).ok();
        execute!(stdout(), LeaveAlternateScreen, cursor::Show).ok();
        disable_raw_mode().ok();
        if std::thread::panicking() {
            LAST_PANIC.lock().iter().for_each(|panic| eprintln!("{panic}"));
        } else {
            drop(std::panic::take_hook());
        }
    }
}
