//! The programs that a command line runs, whatever it wraps them in.

use std::collections::BTreeSet;

use super::shell::{MAX_COMMANDS, Simple, split};

/// How often a script may be quoted inside another.
const MAX_SCRIPT_DEPTH: usize = 4;
/// How many of a command's words are tried as the start of what it runs.
const MAX_STARTS: usize = 32;
const KEYWORDS: [&str; 9] = ["if", "then", "else", "elif", "do", "while", "until", "!", "{"];

/// What runs another command, each with the number of its own operands that come before that.
const WRAPPERS: [(usize, &str); 2] = [
    (
        0,
        "sudo, doas, env, cross-env, dotenv, time, nice, ionice, nohup, setsid, stdbuf, exec, \
         command, builtin, xargs, caffeinate, xvfb-run, source, ., npx, pnpx, bunx, uvx, pnpm, yarn, \
         bun, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bun x, uv run, poetry run, \
         pipenv run, pdm run, hatch run, pipx run, conda run, bundle exec, doppler run, op run, \
         python, py, node, tsx, ruby, php",
    ),
    (
        1,
        "timeout, gtimeout, flock, direnv exec, aws-vault exec, docker exec, docker run, \
         docker compose exec, docker compose run, docker-compose exec, docker-compose run, \
         podman exec, podman run, kubectl exec",
    ),
];
/// The same, but what they run may be a whole script in one word, or their input.
const SHELLS: [(usize, &str); 2] =
    [(0, "sh, bash, zsh, dash, ksh, fish, pwsh, powershell, cmd, eval, watch"), (1, "ssh")];

/// A simple command, and where in it programs are named.
#[derive(Clone, Debug)]
pub(super) struct Command {
    pub simple: Simple,
    /// `sudo make install` runs `sudo`, and also `make`.
    starts: BTreeSet<usize>,
}

impl Command {
    /// Each program that it runs, by its plain name, with its arguments.
    pub fn programs(&self) -> impl Iterator<Item = (String, &[String])> {
        let words = &self.simple.words;
        self.starts.iter().map(|&at| (program_name(&words[at]), &words[at + 1..]))
    }
}

/// Every command of a line, and of the scripts that it hands to shells.
pub(super) fn commands_in(line: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    gather(line, MAX_SCRIPT_DEPTH, &mut commands);
    commands
}

fn gather(line: &str, depth: usize, commands: &mut Vec<Command>) {
    for simple in split(line) {
        if commands.len() >= MAX_COMMANDS {
            return;
        }
        let words = &simple.words;
        let is_before = |word: &String| KEYWORDS.contains(&word.as_str()) || is_assignment(word);
        let mut due = Vec::from_iter(words.iter().position(|word| !is_before(word)));
        let (mut starts, mut scripts) = (BTreeSet::new(), BTreeSet::new());
        while let Some(at) = due.pop().filter(|_| starts.len() < MAX_STARTS) {
            if !starts.insert(at) {
                continue;
            }
            let in_shell = wrapped(&SHELLS, words, at);
            for &inner in in_shell.iter().flatten() {
                match words[inner].contains([' ', '\n', ';', '|']) {
                    true => drop(scripts.insert(words[inner].as_str())),
                    false => due.push(inner),
                }
            }
            scripts.extend(in_shell.map(|_| simple.input.as_str()));
            due.extend(wrapped(&WRAPPERS, words, at).into_iter().flatten());
            due.extend(run_by_find(words, at));
        }
        let mut inner = Vec::new();
        if let Some(depth) = depth.checked_sub(1) {
            scripts.into_iter().for_each(|script| gather(script, depth, &mut inner));
        }
        commands.push(Command { simple, starts });
        commands.append(&mut inner);
    }
}

/// If the program at `at` is one of `wrappers`, where the command that it runs may start.
fn wrapped(wrappers: &[(usize, &str)], words: &[String], at: usize) -> Option<Vec<usize>> {
    let program = program_name(&words[at]);
    // It only asks where the program is.
    if program == "command" && words.get(at + 1).is_some_and(|it| it.eq_ignore_ascii_case("-v")) {
        return None;
    }
    let mut found: Option<Vec<usize>> = None;
    for (own_operands, names) in wrappers {
        for name in names.split(", ") {
            let mut parts = name.split(' ');
            if parts.next() == Some(&program) {
                let own = parts.map(Some).chain(std::iter::repeat_n(None, *own_operands));
                let ends = follow(words, at + 1, own);
                let starts = ends.into_iter().flat_map(|end| next_operands(words, end));
                found.get_or_insert_default().extend(starts);
            }
        }
    }
    found
}

fn run_by_find(words: &[String], at: usize) -> Vec<usize> {
    let follows_exec = |inner: &usize| matches!(words[inner - 1].as_str(), "-exec" | "-execdir");
    match program_name(&words[at]) == "find" {
        true => (at + 1..words.len()).filter(follows_exec).take(MAX_STARTS).collect(),
        false => Vec::new(),
    }
}

/// The places just after these operands, if `words` go on with them at `from`. Nothing stands for
/// any operand.
pub(super) fn follow<'a>(
    words: &[String],
    from: usize,
    operands: impl Iterator<Item = Option<&'a str>>,
) -> BTreeSet<usize> {
    operands.fold(BTreeSet::from([from]), |ends, wanted| {
        let next = ends.into_iter().flat_map(|end| next_operands(words, end));
        let is_wanted = |at: &usize| wanted.is_none_or(|it| plain(it) == plain(&words[*at]));
        next.filter(is_wanted).map(|at| at + 1).take(MAX_STARTS).collect()
    })
}

/// Where the next operand may be. Only a program knows which of its options take a value, so the
/// word after one counts as either: `git -C api push` goes on with `api`, or with `push`.
pub(super) fn next_operands(words: &[String], from: usize) -> Vec<usize> {
    let (mut found, mut may_be_value) = (Vec::new(), false);
    for (at, word) in words.iter().enumerate().skip(from).take(MAX_STARTS * 2) {
        if is_option(word) || is_assignment(word) {
            may_be_value = may_take_value(word);
        } else {
            found.push(at);
            if !std::mem::take(&mut may_be_value) {
                break;
            }
        }
    }
    found
}

/// `+nightly` is cargo's, and `/c` is cmd's.
pub(super) fn is_option(word: &str) -> bool {
    word.len() > 1 && word.starts_with(['-', '+']) || word.eq_ignore_ascii_case("/c")
}

fn may_take_value(word: &str) -> bool {
    let is_switch = matches!(word, "--" | "-m") || word.starts_with("--no-");
    let has_value = word.contains('=') || word.ends_with(|c: char| c.is_ascii_digit());
    word.starts_with('-') && !is_switch && !has_value
}

pub(super) fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

/// An operand as it is compared.
pub(super) fn plain(word: &str) -> &str {
    let word = word.strip_prefix("./").filter(|rest| !rest.is_empty()).unwrap_or(word);
    word.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(word)
}

/// Without its folder, Windows' ending or a version: `/usr/bin/python3.12` is `python`.
pub(super) fn program_name(word: &str) -> String {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word).to_lowercase();
    let name = name.split_once('@').map_or(name.as_str(), |(name, _)| name);
    let name = [".exe", ".cmd", ".bat"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(name);
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        unversioned @ ("python" | "pip") => unversioned.to_owned(),
        _ => name.to_owned(),
    }
}
