//! The paths and commands that a fact's own words name. They are only offered: a fact that is tied
//! to them leaves the starting pack, which is the owner's to decide.

use vouchsafe_crdt::{AppliesTo, Content};

use super::shell::split;

const MAX_OF_EACH: usize = 5;
const MAX_WORDS: usize = 4;

/// Programs whose names are no ordinary words.
const PROGRAMS: &str = "npm pnpm yarn npx pip pip3 uv pytest ruff mypy cargo rustup git gh kubectl \
    terraform tofu pulumi ansible-playbook psql pg_dump mysql sqlite3 redis-cli alembic gradle mvn \
    dotnet xcodebuild eslint tsc vitest jest flyctl gcloud rsync sudo rspec rubocop bazel cmake";
/// Programs that prose also names for other reasons, so they count only before an action.
const AMBIGUOUS: &str = "make go fly just bun deno docker helm aws az brew apt poetry bundle rails \
    rake mix composer flutter swift prisma playwright vercel wrangler heroku supabase systemctl";
const ACTIONS: &str = "add apply bench build check checkout ci clean clippy commit compose delete \
    deploy destroy dev down exec fmt format generate init install lint merge migrate plan pr publish \
    pull push rebase release remove reset restart run seed stash sync tag test tidy up update upgrade vet";
/// Code that starts so is no command.
const KEYWORDS: &str = "async await class const def else export fn for from function if import in \
    let new not pub return select static struct type use var while with as any is no";
const ENDINGS: &str = "c cc cfg conf cpp cs css csv env ex exs go gradle graphql h hcl html ini \
    ipynb java js json jsonc jsx kt lock md mdx mjs mod php plist prisma proto py rb rs scss sh sql \
    svelte swift tf tfvars toml ts tsx txt vue xml yaml yml";
const FILES: &str = "Dockerfile Makefile Gemfile Justfile Procfile Jenkinsfile CODEOWNERS .env \
    .gitignore .npmrc .nvmrc .editorconfig";
const FOLDERS: &str = "src lib app apps packages crates cmd internal pkg test tests docs scripts db \
    config infra migrations services components public vendor .github";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// In the order in which the fact names them.
pub fn suggested_applies_to(fact: &str) -> AppliesTo {
    let mut found = AppliesTo::default();
    let fact = &fact[..fact.floor_char_boundary(Content::MAX_FACT_BYTES)];
    for (at, part) in fact.replace("```", "`").split('`').enumerate() {
        let is_code = at % 2 == 1;
        let commands = if is_code { commands_in_code(part) } else { commands_in_prose(part) };
        // A command's arguments are not what the fact is about.
        if !is_code || commands.is_empty() {
            found.paths.extend(part.split_whitespace().filter_map(|word| path(word, is_code)));
        }
        found.commands.extend(commands);
    }
    for list in [&mut found.paths, &mut found.commands] {
        let mut seen = std::collections::BTreeSet::new();
        list.retain(|it| it.len() <= AppliesTo::MAX_ENTRY_BYTES && seen.insert(it.clone()));
        list.truncate(MAX_OF_EACH);
    }
    found
}

fn commands_in_code(code: &str) -> Vec<String> {
    let is_source = code.contains(['(', '{', '[']) || code.contains(" = ") || code.contains(": ");
    let command = |words: &[String]| {
        let at = words.iter().position(|word| !word.contains('=') && word != "$")?;
        let (program, arguments) = words[at..].split_first()?;
        let is_known = is_among(PROGRAMS, program) || is_among(AMBIGUOUS, program);
        let is_script = program.starts_with("./") && path(program, true).is_none_or(is_run)
            || !arguments.is_empty() && path(program, true).is_some_and(is_run);
        let is_likely = !is_source
            && is_name(program)
            && !is_among(KEYWORDS, program)
            && arguments.first().is_some_and(|it| is_name(it) || it.starts_with('-'));
        let kept = arguments.iter().take_while(|word| is_name(word.trim_start_matches('-')));
        let mut words = Vec::from_iter([program].into_iter().chain(kept).take(MAX_WORDS).cloned());
        // An option whose value was a placeholder.
        let is_cut = words.len() <= arguments.len() || code.contains('<');
        words.pop_if(|last| is_cut && last.len() == 2 && last.starts_with('-'));
        (is_known || is_script || is_likely).then(|| words.join(" "))
    };
    let all = split(code).into_iter().filter_map(|simple| command(&simple.words));
    all.filter(|it| !it.starts_with("cd ")).collect()
}

fn is_run(file: String) -> bool {
    [".sh", ".py", ".rb"].iter().any(|it| file.ends_with(it))
        || file.starts_with("bin/")
        || !file.contains(['.', '*'])
}

/// A program, a subcommand or a script's name, and no placeholder.
fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_:.".contains(c))
}

fn commands_in_prose(prose: &str) -> Vec<String> {
    let words = Vec::from_iter(prose.split_whitespace());
    let mut found = Vec::new();
    for (at, first) in words.iter().enumerate() {
        let program = bare(first);
        let is_plain = is_among(PROGRAMS, program);
        if !is_plain && !is_among(AMBIGUOUS, program) {
            continue;
        }
        let mut command = vec![program];
        for pair in words[at..].windows(2).take(MAX_WORDS - 1) {
            let (last, next) = (command[command.len() - 1], bare(pair[1]));
            let goes_on = next.starts_with("--")
                || command.len() == 1 && is_name(next) && next.contains(':')
                || last == "run"
                    && is_name(next)
                    && (is_among(ACTIONS, next) || next.contains(':'))
                || (command.len() == 1 || last == "compose") && is_among(ACTIONS, next);
            if !goes_on || !pair[0].ends_with(last) {
                break;
            }
            command.push(next);
        }
        if is_plain || command.len() > 1 {
            found.push(command.join(" "));
        }
    }
    found
}

/// Without the punctuation of the sentence around it.
fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(['(', '"', '\'', '“', '‘', '«']);
    word.trim_end_matches([
        '.', ',', ';', ':', '!', '?', ')', '"', '\'', '”', '’', '»', '،', '؛', '؟',
    ])
}

fn path(word: &str, is_code: bool) -> Option<String> {
    let word = bare(word);
    // Markdown's bold, which a slash tells from a glob.
    let word = word.strip_prefix("**").filter(|it| !it.starts_with('/')).unwrap_or(word);
    let word = bare(word.strip_suffix("**").filter(|it| !it.ends_with('/')).unwrap_or(word));
    // Without a line number.
    let path = word.split(['#', ':']).next()?.trim_start_matches("./");
    let is_allowed = |c: char| c.is_alphanumeric() || "/._-*[]{},".contains(c);
    let first = path.split('/').next()?;
    let is_host = path.contains('/') && !first.starts_with(['.', '*']) && first.contains('.');
    if word.contains("://")
        || is_host
        || !path.chars().all(is_allowed)
        || matches!(first, "" | "..")
    {
        return None;
    }
    // A placeholder, as in `[name].test.ts`.
    if let Some((_, ending)) = path.split_once("].").filter(|_| path == first) {
        return Some(format!("*.{ending}"));
    }
    let name = path.rsplit('/').next()?;
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_product = !is_code && name == path && ending == "js" && !stem.contains(['.', '-', '*']);
    let is_file = is_among(FILES, name)
        || name.starts_with(".env.")
        || is_among(ENDINGS, ending) && stem.len() > 1 && !is_product && stem != "process"
        || stem.contains('*') && !ending.is_empty();
    let is_folder = path.contains('/') && (name.is_empty() || is_among(FOLDERS, first));
    if is_file || path.contains('/') && name.contains('*') || is_folder && name.contains('.') {
        Some(path.to_owned())
    } else {
        is_folder.then(|| format!("{}/**", path.trim_end_matches('/')))
    }
}
