//! The paths that a rule file limits its rules to.

use vouchsafe_core::crdt::AppliesTo;

/// From the root of the checkout. `folder` is that of a nested file, as `web/**`, and `list` the
/// file's own globs, which are relative to that folder.
pub fn applies_to(folder: Option<&str>, list: Option<&str>) -> Option<AppliesTo> {
    let base = folder.and_then(|folder| folder.strip_suffix("**")).unwrap_or_default();
    let in_folder = |glob: &str| {
        let glob = glob.replace('\\', "/");
        let glob = glob.trim_start_matches("./");
        match glob.contains('/') {
            _ if glob.starts_with(base) => glob.to_owned(),
            true => format!("{base}{}", glob.trim_start_matches('/')),
            false => format!("{base}**/{glob}"),
        }
    };
    let mut paths: Vec<String> = Vec::new();
    for glob in split(list.unwrap_or_default()).map(in_folder) {
        if !paths.contains(&glob) {
            paths.push(glob);
        }
    }
    // A rule is worth more than its limit.
    if paths.is_empty() || paths.len() > AppliesTo::MAX_ENTRIES || !paths.iter().all(|it| fits(it))
    {
        paths = Vec::from_iter(folder.filter(|folder| fits(folder)).map(String::from));
    }
    (!paths.is_empty()).then(|| AppliesTo { paths, commands: Vec::new() })
}

fn fits(glob: &str) -> bool {
    let leaves_project =
        glob.starts_with("~/") || glob.contains(':') || glob.split('/').any(|it| it == "..");
    !glob.is_empty() && glob.len() <= AppliesTo::MAX_ENTRY_BYTES && !leaves_project
}

/// At each comma that is not in braces. What a glob leaves out, by `!`, is not kept.
fn split(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let parts = list.split(move |c| {
        depth = match c {
            '{' => depth + 1,
            '}' => depth.saturating_sub(1),
            _ => depth,
        };
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|glob| !glob.is_empty() && !glob.starts_with('!'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(folder: Option<&str>, list: Option<&str>) -> Vec<String> {
        applies_to(folder, list).unwrap_or_default().paths
    }

    #[test]
    fn globs_are_kept_whole_and_within_their_folder() {
        assert_eq!(
            paths(None, Some("src/**/*.{ts,tsx}, ./*.md,!x")),
            ["src/**/*.{ts,tsx}", "*.md"]
        );
        let nested = paths(Some("web/**"), Some("*.css, app/*.ts, web/a.ts"));
        assert_eq!(nested, ["web/**/*.css", "web/app/*.ts", "web/a.ts"]);
        assert_eq!(paths(Some("web/**"), None), ["web/**"]);
    }

    #[test]
    fn a_glob_that_cannot_be_kept_costs_no_rule() {
        assert_eq!(paths(Some("web/**"), Some("../api/**")), ["web/**"]);
        assert_eq!(applies_to(None, Some("C:\\code\\**")), None);
    }
}
