//! Reads a whole file, unless it is larger than such a file has any reason to be.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Over the limit, it fails with a cause that can follow the file's name.
pub fn read_at_most(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let (limit, metadata) = (megabytes << 20, path.metadata()?);
    // Checked before opening, because opening a pipe waits for a writer.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    if metadata.len() <= limit {
        bytes.reserve(metadata.len() as usize);
        // It may still be growing.
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if metadata.len().max(bytes.len() as u64) > limit {
        let cause = format!("it is larger than {megabytes} MB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}
