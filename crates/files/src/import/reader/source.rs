//! Where bytes come from: a file, what a gzip or zip file packs, or pasted text.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;

use flate2::read::MultiGzDecoder;
use vouchsafe_core::refusal::ImportRefusal;
use zip::ZipArchive;

use crate::import::markdown::Include;
use crate::import::names::{extension, file_name, folder_of};

pub const MAX_IMPORT_BYTES: u64 = 200_000_000;
const MAX_HOPS: usize = 4;
pub const PASTED: &str = "pasted text";
/// What an OpenMemory export holds. The second repeats the first.
const ZIPPED: [&str; 2] = ["memories.json", "memories.jsonl.gz"];

pub struct Source<'a> {
    pub path: PathBuf,
    /// The imported folder, canonical. No include leaves it.
    pub root: PathBuf,
    /// The names of the files whose includes led here.
    pub included_by: Vec<String>,
    /// The first of those, if an agent loads it by itself.
    pub entry: Option<PathBuf>,
    /// Whether one of those is a tool's own memory.
    pub is_auto_memory: bool,
    pasted: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub fn file(path: PathBuf, root: PathBuf) -> Self {
        Self {
            path,
            root,
            included_by: Vec::new(),
            entry: None,
            is_auto_memory: false,
            pasted: None,
        }
    }

    pub fn pasted(text: &'a str) -> Self {
        Self { pasted: Some(text), ..Self::file(PASTED.into(), PathBuf::new()) }
    }

    /// The file that `include` means, `None` for a mere mention, or why it is not followed.
    pub fn included(&self, include: &Include) -> Result<Option<Source<'static>>, ImportRefusal> {
        let not_followed = |why| if include.is_clearly_a_file() { Err(why) } else { Ok(None) };
        if self.is_pasted() {
            return not_followed(ImportRefusal::IncludeInPasted);
        }
        let Some(path) = self.target_of(include) else {
            return not_followed(ImportRefusal::IncludeOutside);
        };
        match vouchsafe_platform::real_path(&path) {
            Err(_) => not_followed(ImportRefusal::IncludeMissing),
            Ok(real) if real.is_dir() => not_followed(ImportRefusal::IncludeIsFolder),
            Ok(real) if !real.starts_with(&self.root) => Err(ImportRefusal::IncludeOutside),
            Ok(_) if self.included_by.len() == MAX_HOPS => Err(ImportRefusal::IncludeTooFar),
            Ok(_) => Ok(Some(Source::file(path, self.root.clone()))),
        }
    }

    /// Where `include` points, if that can be in the imported folder.
    pub fn target_of(&self, include: &Include) -> Option<PathBuf> {
        // On Windows, even looking up `//host/share` would contact that host.
        let is_outside = include.target.starts_with("~/") || include.target.starts_with("//");
        (!is_outside).then(|| self.path.with_file_name(include.target.trim_start_matches("./")))
    }

    pub fn is_pasted(&self) -> bool {
        self.pasted.is_some()
    }

    /// The full path, without the ending of a packed file or a backup. It hints at the format.
    pub fn telling_path(&self) -> PathBuf {
        if self.is_pasted() {
            return self.path.clone();
        }
        let folder = vouchsafe_platform::real_path(folder_of(&self.path)).unwrap_or_default();
        let path = folder.join(file_name(&self.path));
        match extension(&path).as_str() {
            "gz" | "bak" | "orig" | "old" => path.with_extension(""),
            _ => path,
        }
    }

    pub fn stored_len(&self) -> u64 {
        let of_file = || self.path.metadata().map_or(0, |metadata| metadata.len());
        self.pasted.map_or_else(of_file, |text| text.len() as u64)
    }

    /// Gives `read` the unpacked bytes, from their start. They end one byte after the limit.
    pub fn with_bytes<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ImportRefusal>,
    ) -> Result<T, ImportRefusal> {
        let limited = |bytes: &mut dyn Read| read(&mut bytes.take(MAX_IMPORT_BYTES + 1));
        if self.stored_len() > MAX_IMPORT_BYTES {
            return Err(ImportRefusal::TooLarge);
        }
        if let Some(text) = self.pasted {
            return limited(&mut text.as_bytes());
        }
        // Checked before opening, because opening a pipe waits for a writer.
        if !self.path.metadata()?.is_file() {
            return Err(ImportRefusal::NotRegular);
        }
        let mut file = File::open(&self.path)?;
        let mut signature = Vec::new();
        file.by_ref().take(4).read_to_end(&mut signature)?;
        file.rewind()?;
        match signature[..] {
            [0x1f, 0x8b, ..] => limited(&mut MultiGzDecoder::new(file)),
            [b'P', b'K', 3, 4] => with_zipped(file, limited),
            _ => limited(&mut file),
        }
    }
}

fn with_zipped<T>(
    file: File,
    read: impl FnOnce(&mut dyn Read) -> Result<T, ImportRefusal>,
) -> Result<T, ImportRefusal> {
    let mut archive = ZipArchive::new(file).map_err(|_| ImportRefusal::BrokenArchive)?;
    let find = |wanted: &str| {
        let mut names = archive.file_names().flatten();
        names.find(|name| name.rsplit('/').next() == Some(wanted)).map(|name| name.into_owned())
    };
    let Some(name) = ZIPPED.into_iter().find_map(find) else {
        if find("conversations.json").or_else(|| find("conversations-000.json")).is_some() {
            return Err(ImportRefusal::Conversation);
        }
        let is_office = find("[Content_Types].xml").or_else(|| find("mimetype")).is_some();
        return Err(if is_office { ImportRefusal::Office } else { ImportRefusal::OtherArchive });
    };
    let mut member = archive.by_name(&name).map_err(|_| ImportRefusal::BrokenArchive)?;
    if member.size() > MAX_IMPORT_BYTES {
        return Err(ImportRefusal::TooLarge);
    }
    match name.ends_with(".gz") {
        true => read(&mut MultiGzDecoder::new(member)),
        false => read(&mut member),
    }
}
