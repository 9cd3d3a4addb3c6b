//! What the owner asks to import.

use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Deserialize;
use ts_rs::TS;
use vouchsafe_core::Result;
use vouchsafe_core::refusal::ImportRefusal;

use super::decode::decode_as;
use super::source;
use crate::import::dates::DateOrder;

const NAMES_SHOWN: usize = 3;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields, rename = "ImportInput")]
pub struct Input {
    /// Files and folders.
    pub paths: Vec<PathBuf>,
    pub text: Option<String>,
    /// For dates such as 01/02/2024, in a file that does not show its order.
    pub date_order: Option<DateOrder>,
    /// For files that are not in Unicode, in place of a guess: `windows-1256`, `shift_jis`…
    pub code_page: Option<String>,
}

impl Input {
    pub(crate) fn check(&self) -> Result<()> {
        match self.code_page.is_some() && self.encoding().is_none() {
            true => Err(ImportRefusal::UnknownCodePage.into()),
            false => Ok(()),
        }
    }

    /// Bytes from elsewhere than a file, as `text` takes them.
    pub fn decode(&self, bytes: &[u8]) -> std::result::Result<String, ImportRefusal> {
        decode_as(bytes, self.encoding())
    }

    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_label_no_replacement(self.code_page.as_deref()?.as_bytes())
    }

    pub(crate) fn name(&self) -> String {
        let full = |path: PathBuf| std::path::absolute(&path).unwrap_or(path);
        let paths = self.paths.iter().map(|path| full(vouchsafe_platform::as_typed(path)));
        let mut names: Vec<_> = paths.map(|path| path.display().to_string()).collect();
        names.extend(self.text.as_ref().map(|_| source::PASTED.to_owned()));
        if names.len() > NAMES_SHOWN {
            names.splice(NAMES_SHOWN.., ["…".to_owned()]);
        }
        names.join(", ")
    }
}
