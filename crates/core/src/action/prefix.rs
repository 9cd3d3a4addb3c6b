//! An entry of `applies_to.commands`, and the commands that it matches.

use super::command::{
    Command, follow, is_assignment, is_option, next_operands, plain, program_name,
};
use super::shell::split;

/// Longer words with one dash are names, such as `find`'s `-delete`.
const MAX_JOINED_SWITCHES: usize = 4;

/// One command, or several that a line must all have, as in `curl | sh`.
pub(super) struct Prefix(Vec<Wanted>);

struct Wanted {
    program: String,
    /// They must come first, with nothing but options between them.
    operands: Vec<String>,
    /// Each option with the words after it. It may stand anywhere among the arguments.
    options: Vec<Vec<String>>,
    /// Such as `ENV=prod`, which may also stand before the program.
    assignments: Vec<String>,
}

impl Prefix {
    /// It also reads the clients' own spellings, `git push *` and `git push:*`.
    pub fn read(text: &str) -> Self {
        let text = [":*", " *"].iter().find_map(|it| text.strip_suffix(it)).unwrap_or(text);
        Self(split(text).into_iter().filter_map(|it| Wanted::of(it.words)).collect())
    }

    /// What it is filed under. It is among the [`keys_of`] each command that it matches.
    pub fn key(&self) -> Option<String> {
        let Wanted { program, operands, .. } = self.0.first()?;
        Some(key(program, operands.first().map_or("", |first| plain(first))))
    }

    pub fn matches(&self, commands: &[Command]) -> bool {
        let is_run = |wanted: &Wanted| commands.iter().any(|command| wanted.matches(command));
        !self.0.is_empty() && self.0.iter().all(is_run)
    }
}

pub(super) fn keys_of(command: &Command) -> impl Iterator<Item = String> {
    command.programs().flat_map(|(program, arguments)| {
        let firsts = next_operands(arguments, 0).into_iter().map(|at| plain(&arguments[at]));
        firsts.chain([""]).map(move |first| key(&program, first))
    })
}

fn key(program: &str, first_operand: &str) -> String {
    format!("${program} {first_operand}")
}

impl Wanted {
    fn of(words: Vec<String>) -> Option<Self> {
        let (assignments, words): (_, Vec<_>) = words.into_iter().partition(|it| is_assignment(it));
        let (program, arguments) = words.split_first()?;
        let arguments = spread(arguments);
        let operands = arguments.iter().take_while(|word| !is_option(word)).count();
        let (operands, rest) = arguments.split_at(operands);
        Some(Self {
            program: program_name(program),
            operands: operands.to_vec(),
            options: rest.chunk_by(|_, next| !is_option(next)).map(<[String]>::to_vec).collect(),
            assignments,
        })
    }

    fn matches(&self, command: &Command) -> bool {
        let is_it = |(program, arguments): (String, &[String])| {
            let operands = self.operands.iter().map(|operand| Some(operand.as_str()));
            program == self.program && !follow(arguments, 0, operands).is_empty() && {
                let arguments = spread(arguments);
                self.options.iter().all(|option| has_option(&arguments, option))
            }
        };
        self.assignments.iter().all(|it| command.simple.words.contains(it))
            && command.programs().any(is_it)
    }
}

/// With `--env=prod` as `--env prod`.
fn spread(words: &[String]) -> Vec<String> {
    let parts = words.iter().flat_map(|word| word.splitn(if is_option(word) { 2 } else { 1 }, '='));
    parts.map(str::to_owned).collect()
}

fn has_option(arguments: &[String], wanted: &[String]) -> bool {
    let Some((option, values)) = wanted.split_first() else { return true };
    // `-rf` is also `-fr`, `-r -f` and `-rfv`.
    let has_switch = |letter| arguments.iter().any(|it| switches(it).contains(letter));
    let has_all = !switches(option).is_empty() && switches(option).chars().all(has_switch);
    let is_it = |word: &String| {
        word == option || has_all && switches(word).chars().any(|c| option.contains(c))
    };
    arguments.windows(wanted.len()).any(|run| {
        is_it(&run[0]) && run[1..].iter().zip(values).all(|(word, it)| plain(word) == plain(it))
    })
}

fn switches(word: &str) -> &str {
    let are_switches =
        |it: &&str| it.len() <= MAX_JOINED_SWITCHES && it.chars().all(|c| c.is_ascii_alphabetic());
    word.strip_prefix('-').filter(are_switches).unwrap_or_default()
}
