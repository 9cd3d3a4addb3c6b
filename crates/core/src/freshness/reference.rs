//! A `recheck_ref`: a file, and perhaps some of its lines or one of its values.

use std::ops::Range;

use crate::Result;
use crate::memory::text::prose;
use crate::refusal::MemoryRefusal;

const MAX_BYTES: usize = 1000;

#[derive(Debug, PartialEq)]
pub(crate) struct Reference<'a> {
    pub path: &'a str,
    /// `#L5-L9` or `#/a/b` as it was written, or empty.
    pub anchor: &'a str,
    /// Counted from zero.
    pub lines: Option<Range<usize>>,
    /// A JSON pointer, as RFC 6901 has it.
    pub pointer: Option<&'a str>,
}

impl<'a> Reference<'a> {
    /// Any other `#` is part of the path, as in the folders `C#` and `App.F#`.
    pub fn of(text: &'a str) -> Self {
        let has_extension = |path: &&str| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            name.rsplit_once('.').is_some_and(|(_, extension)| extension.len() > 1)
        };
        if let Some(path) = text.match_indices("#/").map(|(at, _)| &text[..at]).find(has_extension)
        {
            let anchor = &text[path.len()..];
            return Self { path, anchor, lines: None, pointer: Some(&anchor[1..]) };
        }
        let number = |part: &str| part.strip_prefix(['L', 'l']).unwrap_or(part).parse::<usize>();
        let anchored = text.rsplit_once('#').and_then(|(path, lines)| {
            let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
            let first = number(Some(first).filter(|first| first.starts_with(['L', 'l']))?).ok()?;
            let lines = Some(first.wrapping_sub(1)..number(last).ok()?);
            Some(Self { path, anchor: &text[path.len()..], lines, pointer: None })
        });
        anchored.unwrap_or(Self { path: text, anchor: "", lines: None, pointer: None })
    }

    /// The text of a reference that can be stored.
    pub fn checked(text: &str) -> Result<String> {
        let text = prose("watched file's path", text, MAX_BYTES)
            .map_err(|refusal| MemoryRefusal::WatchPathRefused { refusal })?
            .unwrap_or_default();
        match Reference::of(&text) {
            Reference { path: "", .. } => Err(MemoryRefusal::WatchWithoutFile.into()),
            Reference { lines: Some(lines), .. } if lines.is_empty() => {
                Err(MemoryRefusal::WatchLinesReversed.into())
            }
            _ => Ok(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorCode;

    #[test]
    fn lines_are_read_as_code_hosts_write_them() {
        let lines = |text| Reference::of(text).lines;
        assert_eq!(lines("a.json#L5-L9"), Some(4..9));
        assert_eq!(lines("a.json#L5-9"), Some(4..9));
        assert_eq!(lines("C#/a.cs#L5"), Some(4..5));
        assert_eq!(Reference::of("notes#2").path, "notes#2");
        assert_eq!(Reference::of("C#/Lib.cs").path, "C#/Lib.cs");
    }

    #[test]
    fn a_pointer_follows_a_files_name() {
        let Reference { path, pointer, .. } = Reference::of("C#/app.json#/a#L1/b");
        assert_eq!((path, pointer), ("C#/app.json", Some("/a#L1/b")));
        assert_eq!(Reference::of("v1.2/App.F#/a.fs").pointer, None);
    }

    #[test]
    fn lines_that_cannot_be_are_refused() {
        for text in ["a#L0", "a#L9-L5", "#L1", " "] {
            assert_eq!(
                Reference::checked(text).unwrap_err().error_code,
                ErrorCode::InvalidFreshness
            );
        }
    }
}
