//! The log of what went wrong where nobody was looking: one bounded file in the vault's folder.
//!
//! It takes only `&'static str` and codes, so a memory's words cannot reach it. An error's message
//! and a panic's formatted message are left out, since either may quote them.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::panic::{Location, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::refusal::VaultRefusal;
use crate::{Error, Vault};

const FILE: &str = "vouchsafe.log";
const MAX_BYTES: u64 = 256 << 10;
/// A fault that is met again and again must not push everything else out.
const REPEAT_AFTER: Duration = Duration::from_secs(600);
/// A process that was stopped while it held the lock costs the others a line, not their work.
const LOCK_ATTEMPTS: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

static LOG: OnceLock<Log> = OnceLock::new();

struct Log {
    home: PathBuf,
    program: &'static str,
    written_at: Mutex<BTreeMap<String, Instant>>,
}

/// Where the vault in `home` has its log.
pub fn path_in(home: &Path) -> PathBuf {
    home.join(FILE)
}

/// Sends this process's notes, faults and panics to the log of the vault in `home`. It touches no
/// file until there is something to write.
pub fn start(home: PathBuf, program: &'static str) {
    if LOG.set(Log { home, program, written_at: Mutex::default() }).is_ok() {
        let in_full = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let line = describe(panic);
            write(&line);
            // Clients and the system keep logs of stderr too.
            match std::env::var_os("RUST_BACKTRACE").is_some_and(|wish| wish != "0") {
                true => in_full(panic),
                false => drop(writeln!(io::stderr(), "{line}")),
            }
        }));
    }
}

/// Logs something that was mended or passed over.
pub fn note(what: &'static str) {
    write(what);
}

/// Logs a refusal's code, and the place in the source that met it.
#[track_caller]
pub fn fault(what: &'static str, error: &Error) {
    let kind = match error.of_the_vault() {
        Some(VaultRefusal::Newer) => " (Newer)",
        Some(VaultRefusal::Corrupt { .. }) => " (Corrupt)",
        Some(VaultRefusal::DiskFull) => " (DiskFull)",
        Some(VaultRefusal::ReadOnly) => " (ReadOnly)",
        _ => "",
    };
    write(&format!("{what}: {}{kind} at {}", error.error_code, Location::caller()));
}

fn describe(panic: &PanicHookInfo) -> String {
    let place = panic.location().map(|place| format!(" at {place}"));
    let literal = panic.payload().downcast_ref::<&'static str>();
    let why = literal.map(|literal| format!(": {}", literal.escape_debug()));
    format!("Panicked{}{}", place.unwrap_or_default(), why.unwrap_or_default())
}

fn write(text: &str) {
    // A folder without a vault may be a mistyped path, and is not known to be private.
    let Some(log) = LOG.get().filter(|log| Vault::exists(&log.home)) else { return };
    if log.is_news(text) {
        let (now, process) = (jiff::Timestamp::now(), std::process::id());
        let (program, version) = (log.program, env!("CARGO_PKG_VERSION"));
        // There is nowhere left to report a log that cannot be written.
        append(&path_in(&log.home), &format!("{now:.0} {program}[{process}] {version} {text}\n"))
            .ok();
    }
}

impl Log {
    fn is_news(&self, text: &str) -> bool {
        let mut written_at = self.written_at.lock().unwrap_or_else(PoisonError::into_inner);
        let is_news = written_at.get(text).is_none_or(|at| at.elapsed() >= REPEAT_AFTER);
        if is_news {
            written_at.insert(text.to_owned(), Instant::now());
        }
        is_news
    }
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    lock(&file)?;
    if file.seek(SeekFrom::End(0))? + line.len() as u64 > MAX_BYTES {
        keep_newer_half(&mut file)?;
    }
    file.write_all(line.as_bytes())
}

fn lock(file: &File) -> io::Result<()> {
    for _ in 1..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            outcome => return Ok(outcome?),
        }
    }
    Ok(file.try_lock()?)
}

/// In place, since after a rename another process could be waiting for the lock of the old file.
fn keep_newer_half(file: &mut File) -> io::Result<()> {
    let mut newer = Vec::new();
    file.seek(SeekFrom::End(-((MAX_BYTES / 2) as i64)))?;
    file.read_to_end(&mut newer)?;
    let whole_lines = newer.splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default();
    file.rewind()?;
    file.write_all(whole_lines)?;
    file.set_len(whole_lines.len() as u64)
}
