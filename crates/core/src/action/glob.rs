//! An entry of `applies_to.paths`, and the files that it matches. It reads as a line of
//! `.gitignore` does, and takes `{a,b}` as rule files write it.

use glob::{MatchOptions, Pattern};

const MAX_ALTERNATIVES: usize = 64;
const ANY_DEPTH: &str = "**";
const WILDCARDS: [char; 4] = ['*', '?', '[', ']'];
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: !cfg!(any(windows, target_os = "macos")),
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// Each alternative, as the names between its slashes.
pub(super) struct Glob(Vec<Vec<String>>);

impl Glob {
    pub fn read(text: &str) -> Self {
        let names_of = |glob: String| {
            let anywhere = (!glob.trim_end_matches('/').contains('/')).then_some(ANY_DEPTH);
            let names = glob.split('/').filter(|name| !matches!(*name, "" | "."));
            anywhere.into_iter().chain(names).map(str::to_owned).collect()
        };
        Self(alternatives(text).into_iter().map(names_of).collect())
    }

    /// What it is filed under. One is among the [`keys_of`] each path that it matches.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|names| {
            let is_literal = |name: &String| !name.contains(WILDCARDS);
            // The last names that are spelt out tell it best from the other globs of its project.
            let spelt_out = names.split(|name| !is_literal(name)).rfind(|run| !run.is_empty());
            let ending = || names.last()?.rsplit(WILDCARDS).next()?.rsplit_once('.');
            match spelt_out {
                Some(run) => key(&run[run.len().saturating_sub(2)..].join("/")),
                None => key(&ending().map(|(_, it)| format!("*.{it}")).unwrap_or_default()),
            }
        })
    }

    /// Whether it names this file, or a folder that the file is in. `path` is from the root.
    pub fn matches(&self, path: &[String]) -> bool {
        self.0.iter().any(|names| leads_to(names, path))
    }

    /// The same for a file that is in no project, and so has no root.
    pub fn matches_anywhere(&self, path: &[String]) -> bool {
        let is_anywhere = |names: &&Vec<String>| names.first().is_some_and(|it| it == ANY_DEPTH);
        self.0.iter().filter(is_anywhere).any(|names| leads_to(names, path))
    }
}

pub(super) fn keys_of(path: &[String]) -> impl Iterator<Item = String> {
    let endings = path.iter().filter_map(|name| Some(format!("*.{}", name.rsplit_once('.')?.1)));
    let runs = path.windows(1).chain(path.windows(2)).map(|run| run.join("/"));
    runs.chain(endings).chain([String::new()]).map(|it| key(&it))
}

fn key(text: &str) -> String {
    format!("/{}", text.to_lowercase())
}

fn leads_to(glob: &[String], path: &[String]) -> bool {
    // How many of the path's names the glob so far can have taken, in order.
    let mut taken = vec![0];
    for name in glob {
        let Some(&fewest) = taken.first() else { return false };
        if name == ANY_DEPTH {
            taken = (fewest..=path.len()).collect();
        } else {
            // Brackets may be part of a name, as in Next.js's `[id]`.
            let pattern = Pattern::new(&name.replace(ANY_DEPTH, "*")).ok();
            let fits = |it: &String| {
                it == name || pattern.as_ref().is_some_and(|glob| glob.matches_with(it, OPTIONS))
            };
            taken.retain(|&at| path.get(at).is_some_and(fits));
            taken.iter_mut().for_each(|at| *at += 1);
        }
    }
    !taken.is_empty()
}

fn alternatives(glob: &str) -> Vec<String> {
    let (mut done, mut due) = (Vec::new(), vec![glob.to_owned()]);
    while let Some(glob) = due.pop().filter(|_| done.len() < MAX_ALTERNATIVES) {
        let innermost = glob.split_once('}').and_then(|(start, after)| {
            let (before, choices) = start.rsplit_once('{')?;
            Some(choices.split(',').map(move |it| format!("{before}{}{after}", it.trim())))
        });
        match innermost {
            Some(choices) => due.extend(choices),
            None => done.push(glob.clone()),
        }
    }
    done
}
