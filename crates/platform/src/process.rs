//! Starts other programs.

use std::io;
use std::process::{Command, Stdio};

/// Keeps a command from flashing a console window on Windows.
pub fn unseen(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command
}

/// For a program that may outlive this one, and that nobody who waits for this one is to wait for.
pub fn apart(command: &mut Command) -> &mut Command {
    // A client may kill its hook's whole group.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    crate::windows::keep_standard_streams_from_children();
    unseen(command).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null())
}

/// Starts a program [`apart`], and leaves it to itself.
pub fn start_apart(command: &mut Command) -> io::Result<()> {
    let mut child = apart(command).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
