//! Installs the model. A file takes its real name only once it has passed its checksum.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::folder::is_intact;
use crate::hub::{Busy, HUGGING_FACE, Hub};
use crate::release::{MODEL_NAME, PARTS, Part, short_name};
use crate::transfer::{Arrival, Transfer};
use crate::{ModelError, ModelFolder, Result};

/// How often a download that broke off is taken up again, as long as each try got further.
const RESUMPTIONS: u32 = 5;
/// How often in a row a hub that is busy is waited for.
const WAITS: u32 = 6;
/// Hugging Face counts requests over five minutes.
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Hub { endpoint: String },
    Folder(PathBuf),
}

impl Source {
    /// Hugging Face, or the mirror that `HF_ENDPOINT` names.
    pub fn hub() -> Self {
        let mirror = std::env::var("HF_ENDPOINT").ok().filter(|set| !set.is_empty());
        Self::Hub { endpoint: mirror.unwrap_or_else(|| HUGGING_FACE.into()) }
    }

    /// What a person means by a folder, by one of the model's files, or by the model's name.
    pub fn named(name: &Path) -> Result<Self> {
        let is_model = |known: &str| name.as_os_str().eq_ignore_ascii_case(known);
        match name.parent() {
            _ if name.is_dir() => Ok(Self::Folder(name.into())),
            Some(folder) if name.is_file() => Ok(Self::Folder(Path::new(".").join(folder))),
            _ if is_model(MODEL_NAME) || is_model(short_name()) => Ok(Self::hub()),
            _ => Err(ModelError::Unknown(name.display().to_string())),
        }
    }
}

/// Is told how many bytes are there so far, and may break off.
type Progress<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

impl ModelFolder {
    /// Fetches whatever is missing or damaged. A download that stops is resumed by the next call.
    pub fn install(
        &self,
        source: &Source,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<()> {
        if let Source::Folder(folder) = source {
            check_offer(folder)?;
        }
        let _lock = self.lock()?;
        let mut done = 0;
        for part in &PARTS {
            let (file, partial) = (self.file(part), self.partial(part));
            if !is_intact(&file, part).unwrap_or(false) {
                let progress = &mut |bytes| progress(done + bytes);
                match source {
                    Source::Hub { endpoint } => {
                        download(&Hub::at(endpoint), part, &partial, progress)
                    }
                    Source::Folder(folder) => copy(folder, part, &partial, progress),
                }?;
                fs::rename(&partial, &file).map_err(ModelError::at(&file))?;
            }
            done += part.bytes;
        }
        Ok(())
    }
}

/// Refuses a folder with another model in it, even where the right one is installed already.
fn check_offer(folder: &Path) -> Result<()> {
    PARTS.iter().try_for_each(|part| {
        let path = folder.join(part.name);
        if !path.is_file() {
            return Err(ModelError::Incomplete { folder: folder.into(), missing: part.name });
        }
        match is_intact(&path, part).map_err(ModelError::at(&path))? {
            true => Ok(()),
            false => Err(ModelError::Mismatch(path.display().to_string())),
        }
    })
}

fn copy(folder: &Path, part: &Part, partial: &Path, progress: Progress) -> Result<()> {
    let path = folder.join(part.name);
    let source = File::open(&path).map_err(ModelError::at(&path))?;
    let transfer = Transfer::start(part.bytes, || Ok((0, source)));
    receive(&transfer, 0, partial, progress)?.map_err(ModelError::at(&path))?;
    keep_if_intact(partial, part, || path.display().to_string())
}

fn download(hub: &Hub, part: &'static Part, partial: &Path, progress: Progress) -> Result<()> {
    let is_resumed = size_of(partial) > 0;
    fetch_rest(hub, part, partial, progress)?;
    match keep_if_intact(partial, part, || format!("The download of {}", part.name)) {
        // The fault may lie in what an earlier try left, which is now gone.
        Err(ModelError::Mismatch(_)) if is_resumed => download(hub, part, partial, progress),
        outcome => outcome,
    }
}

fn fetch_rest(hub: &Hub, part: &'static Part, partial: &Path, progress: Progress) -> Result<()> {
    let (mut resumptions, mut waits) = (0, 0);
    while let from = size_of(partial)
        && from < part.bytes
    {
        let asking = hub.clone();
        let transfer = Transfer::start(part.bytes, move || asking.open(part, from));
        if let Err(cause) = receive(&transfer, from, partial, progress)? {
            let busy = cause.get_ref().and_then(|inner| inner.downcast_ref::<Busy>());
            let wait = busy.map(|busy| busy.wait.unwrap_or(Duration::from_secs(1 << waits)));
            if let Some(wait) = wait.filter(|wait| waits < WAITS && *wait <= LONGEST_WAIT) {
                waits += 1;
                pause(wait, || progress(from))?;
                continue;
            }
            (resumptions, waits) = (resumptions + 1, 0);
            if size_of(partial) <= from || resumptions > RESUMPTIONS {
                return Err(hub.failure(cause));
            }
        }
    }
    Ok(())
}

fn pause(wait: Duration, mut goes_on: impl FnMut() -> ControlFlow<()>) -> Result<()> {
    let since = Instant::now();
    while since.elapsed() < wait {
        if goes_on().is_break() {
            return Err(ModelError::Cancelled);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

/// Writes what arrives to a file that holds `written` bytes. The inner error is the source's.
fn receive(
    transfer: &Transfer,
    mut written: u64,
    partial: &Path,
    progress: Progress,
) -> Result<io::Result<()>> {
    let unwritable = ModelError::at(partial);
    let opened = OpenOptions::new().create(true).write(true).truncate(false).open(partial);
    let mut file = opened.map_err(&unwritable)?;
    while progress(written).is_continue() {
        match transfer.next() {
            Arrival::NothingYet => {}
            Arrival::Bytes { at, bytes } => {
                let writing = file.seek(SeekFrom::Start(at)).and_then(|_| file.write_all(&bytes));
                writing.map_err(&unwritable)?;
                written = at + bytes.len() as u64;
            }
            Arrival::Failure(cause) => return Ok(Err(cause)),
            Arrival::End => {
                return file
                    .set_len(written)
                    .and_then(|()| file.sync_all())
                    .map_err(&unwritable)
                    .map(Ok);
            }
        }
    }
    Err(ModelError::Cancelled)
}

fn keep_if_intact(partial: &Path, part: &Part, origin: impl Fn() -> String) -> Result<()> {
    if is_intact(partial, part).map_err(ModelError::at(partial))? {
        return Ok(());
    }
    fs::remove_file(partial).map_err(ModelError::at(partial))?;
    Err(ModelError::Mismatch(origin()))
}

fn size_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
