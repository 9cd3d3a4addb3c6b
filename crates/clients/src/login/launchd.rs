//! A launch agent on macOS.

use std::path::PathBuf;

use super::{Launch, NAME};
use crate::Machine;

/// By this, Login Items shows the app's name and icon, and the app's leave to use the local
/// network counts for the agent.
const OF_THE_APP: &str =
    "<key>AssociatedBundleIdentifiers</key><array><string>org.vouchsafe.desktop</string></array>";
/// A service that was stopped, or that found the app running, is not started again.
const OF_THE_SERVICE: &str = "<key>KeepAlive</key><dict><key>Crashed</key><true/></dict>";

pub fn file(machine: &Machine) -> PathBuf {
    machine.home.join("Library").join("LaunchAgents").join(format!("{NAME}.plist"))
}

pub(super) fn agent(Launch { program, arguments, is_the_app }: &Launch) -> String {
    let string = |word: &String| {
        let text = word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!("<string>{text}</string>")
    };
    let words: String = [program].into_iter().chain(arguments).map(string).collect();
    let more = if *is_the_app { OF_THE_APP } else { OF_THE_SERVICE };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>{NAME}</string>
  <key>ProgramArguments</key><array>{words}</array>
  <key>RunAtLoad</key><true/>
  {more}
</dict>
</plist>
"#
    )
}
