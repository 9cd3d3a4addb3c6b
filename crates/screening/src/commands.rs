//! Passwords that a command takes after a one-letter option, as in `mysql -p…`.

use super::passwords::{first_value, is_made_up, is_stand_in};

/// How many words after its command an option may come. This keeps the scan linear.
const REACH: usize = 16;
/// More words than this in a row without an option are prose, not a command line.
const MOST_OPERANDS: usize = 2;

/// Each command, and what comes right before its password. MySQL reads `-p NAME` as a database.
const PASSWORD_OPTIONS: &[(&str, &str)] = &[
    ("mysql", " -p"),
    ("mysqladmin", " -p"),
    ("mysqldump", " -p"),
    ("mysqlimport", " -p"),
    ("mariadb", " -p"),
    ("mariadb-admin", " -p"),
    ("mariadb-dump", " -p"),
    ("docker login", " -p "),
    ("mongodump", " -p "),
    ("mongorestore", " -p "),
    ("mongosh", " -p "),
    ("redis-cli", " -a "),
    ("sqlcmd", " -P "),
    ("sshpass", " -p "),
];
/// Options of `find` and `docker`, which may follow a folder or a container named `mysql`.
const OTHER_OPTIONS: &[&str] = &["rint", "rint0", "rintf", "rune", "ath", "erm", "ort", "assword"];

pub fn has_password_option(text: &str) -> bool {
    text.contains(" -")
        && PASSWORD_OPTIONS.iter().any(|(command, option)| {
            text.match_indices(command).any(|(at, _)| {
                let rest = &text[at + command.len()..];
                let arguments = &rest[..length_of_arguments(rest)];
                let value = arguments.find(option).map(|at| &rest[at + option.len()..]);
                value.is_some_and(|value| is_password(value, option.ends_with(' ')))
            })
        })
}

/// How much of `rest`, which follows a command's name, is on its command line.
fn length_of_arguments(rest: &str) -> usize {
    let (mut length, mut operands) = (0, 0);
    for word in rest.split_inclusive(' ').take(REACH) {
        let is_in_a_longer_name = length == 0 && word != " ";
        operands = if word.starts_with('-') { 0 } else { operands + usize::from(word != " ") };
        if is_in_a_longer_name || operands > MOST_OPERANDS || word.starts_with(['|', '&', ';']) {
            break;
        }
        length += word.len();
        if word.replace("\\\n", "").contains(['\n', ';', '`']) {
            break;
        }
    }
    length
}

/// A plain word that stands apart may be prose: "sshpass -p shows in the process list".
fn is_password(text: &str, stands_apart: bool) -> bool {
    let (value, quote) = first_value(text);
    let is_prose = stands_apart && quote.is_none() && !is_made_up(value);
    let is_port = value.contains(':') && !value.contains(char::is_alphabetic);
    // The mark that closes a quoted command opens no password.
    let is_outside = quote == Some('`') || value.starts_with([' ', '.', ',', ':', ')']);
    let is_option = value.starts_with('-') || OTHER_OPTIONS.contains(&value);
    let is_placeholder = is_stand_in(value) || value.to_ascii_lowercase().contains("password");
    !(value.len() < 4 || is_outside || is_prose || is_port || is_option || is_placeholder)
}
