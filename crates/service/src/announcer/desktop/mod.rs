//! Hands a notice to the platform's notifications, hears what was clicked, and takes it back.

#[cfg_attr(all(unix, not(target_os = "macos")), path = "freedesktop.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

#[cfg(any(windows, target_os = "macos"))]
pub(crate) use platform::take_back_leftovers;
pub(crate) use platform::{Shown, can_show, show};

/// The app's identifier, as its installers register it.
#[cfg(any(windows, target_os = "macos"))]
const APP_ID: &str = "org.vouchsafe.desktop";
