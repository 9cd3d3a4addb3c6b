//! The host that a name in `~/.ssh/config` stands for. It runs nothing, so of `Match` it knows only
//! the conditions on the host.

use std::net::IpAddr;
use std::ops::Range;
use std::path::Path;

use glob::Pattern;

use super::{MAX_INCLUDES, read_file};

/// Ends a file that includes itself.
const MAX_INCLUDE_DEPTH: usize = 4;

/// The `HostName` of `alias`, which must be in lower case. The near end of a tunnel is none, since
/// it could lead to any server.
pub(super) fn host_name(alias: &str, home: &Path) -> Option<String> {
    let named = first_in(
        &home.join(".ssh/config"),
        alias,
        home,
        MAX_INCLUDE_DEPTH,
        &mut (0..MAX_INCLUDES),
    )?;
    let host = named.replace("%h", alias).to_lowercase();
    let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    (!is_local).then_some(host)
}

fn first_in(
    file: &Path,
    alias: &str,
    home: &Path,
    depth: usize,
    reads: &mut Range<usize>,
) -> Option<String> {
    let bytes = reads.next().and_then(|_| read_file(file))?;
    let mut applies = true;
    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
        let Some((keyword, rest)) = line.trim().split_once([' ', '\t', '=']) else { continue };
        let words = || shlex::Shlex::new(rest.trim_start_matches([' ', '\t', '=']));
        match keyword.to_ascii_lowercase().as_str() {
            "host" => applies = is_among(alias, words()),
            "match" => {
                applies = match Vec::from_iter(words()).as_slice() {
                    [all] => all.eq_ignore_ascii_case("all"),
                    [on, hosts] if ["host", "originalhost"].contains(&&*on.to_lowercase()) => {
                        is_among(alias, hosts.split(',').map(str::to_owned))
                    }
                    _ => false,
                }
            }
            "hostname" if applies => return words().next(),
            "include" if applies && depth > 0 && !Range::is_empty(reads) => {
                let escaped = Pattern::escape(home.to_str()?);
                // To SSH, two stars go no deeper than one.
                let words = words().take(MAX_INCLUDES).map(|word| word.replace("**", "*"));
                let patterns = words.map(|word| match word.strip_prefix("~/") {
                    Some(in_home) => Path::new(&escaped).join(in_home),
                    None => Path::new(&escaped).join(".ssh").join(word),
                });
                let files = patterns.filter_map(|pattern| glob::glob(pattern.to_str()?).ok());
                let mut files = files.flatten().flatten();
                if let Some(host) =
                    files.find_map(|file| first_in(&file, alias, home, depth - 1, reads))
                {
                    return Some(host);
                }
            }
            _ => {}
        }
    }
    None
}

/// Whether some pattern matches, and none that begins with `!`.
fn is_among(host: &str, patterns: impl Iterator<Item = String>) -> bool {
    let matches =
        |pattern: &str| Pattern::new(&pattern.to_lowercase()).is_ok_and(|p| p.matches(host));
    let (barred, wanted): (Vec<_>, Vec<_>) = patterns.partition(|pattern| pattern.starts_with('!'));
    wanted.iter().any(|pattern| matches(pattern)) && !barred.iter().any(|it| matches(&it[1..]))
}
