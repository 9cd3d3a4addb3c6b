//! What the standard library does not offer of Windows.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::null_mut;

use winapi_util::Handle;
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, HANDLE_FLAG_INHERIT, SetHandleInformation,
};
use windows_sys::Win32::Storage::FileSystem::GetVolumeInformationByHandleW;

pub struct FileNumber {
    pub volume: u64,
    pub index: u64,
    pub is_never_reused: bool,
    pub names: u64,
}

pub fn file_number(path: &Path) -> Option<FileNumber> {
    let handle = Handle::from_path_any(path).ok()?;
    let known = winapi_util::file::information(&handle).ok()?;
    Some(FileNumber {
        volume: known.volume_serial_number(),
        index: known.file_index(),
        // Its numbers count how often each record has been used.
        is_never_reused: file_system_of(&handle) == "NTFS",
        names: known.number_of_links(),
    })
}

#[expect(unsafe_code, reason = "no safe wrapper gives this")]
fn file_system_of(handle: &Handle) -> String {
    let mut name = [0; 32];
    let (file, room) = (handle.as_raw_handle(), name.len() as u32);
    // SAFETY: the handle is open, `name` is as long as is said, and the other results are optional.
    unsafe {
        let none = null_mut();
        GetVolumeInformationByHandleW(
            file,
            null_mut(),
            0,
            none,
            none,
            none,
            name.as_mut_ptr(),
            room,
        );
    }
    String::from_utf16_lossy(&name).trim_end_matches('\0').to_owned()
}

/// Whether any program, this one among them, has the file open.
pub fn is_open(path: &Path) -> bool {
    let alone = File::options().read(true).share_mode(0).open(path);
    alone.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

/// Whether a rename may have failed only because a program has one of its files open.
pub fn may_be_in_use(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

/// A child inherits these even if it is given others, and whoever reads our output would then
/// wait for the child to end.
#[expect(unsafe_code, reason = "no safe wrapper gives this")]
pub fn keep_standard_streams_from_children() {
    let (input, output, errors) = (io::stdin(), io::stdout(), io::stderr());
    for stream in [input.as_raw_handle(), output.as_raw_handle(), errors.as_raw_handle()] {
        // SAFETY: it only clears a flag, and fails for a stream that is missing.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
}
