//! Splits a command line into its simple commands. It runs nothing and expands nothing, and unlike
//! a shell's parser it refuses nothing: a line that is cut short, or PowerShell's, still has commands.

/// Substitutions nested deeper than this are read as if they stood side by side.
const MAX_DEPTH: usize = 16;
/// Those after so many are not read. Each takes hundreds of times the memory of a short one's text.
pub(super) const MAX_COMMANDS: usize = 1 << 15;

/// One command of a pipeline or list, without its quotes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Simple {
    pub words: Vec<String>,
    /// The files of its `<` redirections.
    pub reads: Vec<String>,
    /// The files of its `>` redirections.
    pub writes: Vec<String>,
    /// Its here-documents and here-strings.
    pub input: String,
}

/// In the order in which they would run, those of substitutions included.
pub(super) fn split(line: &str) -> Vec<Simple> {
    let mut reader = Reader { rest: line, found: Vec::new(), depth: 0 };
    reader.list(None);
    reader.found
}

struct Reader<'a> {
    rest: &'a str,
    found: Vec<Simple>,
    depth: usize,
}

/// A here-document whose text begins on the next line.
struct Awaited {
    delimiter: String,
    is_quoted: bool,
    /// Its command's place in `found`, once that has ended.
    command: Option<usize>,
}

impl Reader<'_> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r']);
            if !self.skip("\\\n") && !self.skip("\\\r\n") {
                return;
            }
        }
    }

    /// Reads commands up to `closer`, or to the end.
    fn list(&mut self, closer: Option<char>) {
        let (mut command, mut awaited, mut open) = (Simple::default(), Vec::new(), 0_usize);
        loop {
            self.skip_blanks();
            let Some(next) = self.peek() else { break };
            if Some(next) == closer && (open == 0 || next == '`') {
                self.take();
                break;
            }
            if next == '#' {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            } else if self.skip("<(") || self.skip(">(") {
                self.nested(')');
            } else if self.redirection(&mut command, &mut awaited, closer) {
                // It has been added to the command.
            } else if matches!(next, ';' | '&' | '|' | '\n' | '(' | ')') {
                self.take();
                self.end(&mut command, &mut awaited);
                match next {
                    '(' => open += 1,
                    ')' => open = open.saturating_sub(1),
                    '\n' => awaited.drain(..).for_each(|document| self.here_document(&document)),
                    _ => {}
                }
            } else {
                command.words.push(self.word(closer));
            }
        }
        self.end(&mut command, &mut awaited);
    }

    fn end(&mut self, command: &mut Simple, awaited: &mut [Awaited]) {
        let command = std::mem::take(command);
        if command != Simple::default() && self.found.len() < MAX_COMMANDS {
            let unplaced = awaited.iter_mut().rev().take_while(|it| it.command.is_none());
            unplaced.for_each(|it| it.command = Some(self.found.len()));
            self.found.push(command);
        }
    }

    fn nested(&mut self, closer: char) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            self.list(Some(closer));
            self.depth -= 1;
        }
    }

    fn redirection(
        &mut self,
        command: &mut Simple,
        awaited: &mut Vec<Awaited>,
        closer: Option<char>,
    ) -> bool {
        const OPERATORS: [&str; 11] =
            ["<<<", "<<-", "<<", "<&", "<", "&>>", "&>", ">>", ">|", ">&", ">"];
        let after_number = self.rest.strip_prefix(|c: char| c.is_ascii_digit());
        let rest = after_number.filter(|rest| rest.starts_with(['<', '>'])).unwrap_or(self.rest);
        let Some(operator) = OPERATORS.into_iter().find(|it| rest.starts_with(it)) else {
            return false;
        };
        self.rest = &rest[operator.len()..];
        self.skip_blanks();
        let is_quoted = self.rest.starts_with(['\'', '"', '\\']);
        let target = self.word(closer);
        match operator {
            _ if target.is_empty() => {}
            "<<<" => command.input.push_str(&target),
            "<<" | "<<-" => {
                let delimiter = target.trim_start_matches('\\').to_owned();
                awaited.push(Awaited { delimiter, is_quoted, command: None });
            }
            "<&" | ">&" => {}
            "<" => command.reads.push(target),
            _ => command.writes.push(target),
        }
        true
    }

    fn here_document(&mut self, document: &Awaited) {
        let (mut length, mut skipped) = (0, 0);
        for line in self.rest.split_inclusive('\n') {
            // `EOF)"` closes a substitution too, which shells put up with.
            let after = line.trim_start().strip_prefix(document.delimiter.as_str());
            if let Some(after) = after.filter(|it| it.trim().is_empty() || it.starts_with(')')) {
                skipped = line.len() - after.len();
                break;
            }
            length += line.len();
        }
        let (text, after) = (&self.rest[..length], &self.rest[length + skipped..]);
        if let Some(command) = document.command {
            self.found[command].input.push_str(text);
        }
        if !document.is_quoted {
            self.rest = text;
            while !self.rest.is_empty() {
                self.double_quoted(&mut String::new());
            }
        }
        self.rest = after;
    }

    fn word(&mut self, closer: Option<char>) -> String {
        let mut word = String::new();
        while let Some(next) = self.peek() {
            if " \t\r\n;&|()<>".contains(next) || Some(next) == closer {
                break;
            }
            if self.skip("$'") {
                self.with_escapes(&mut word);
            } else if !self.expansion(&mut word) {
                self.take();
                match next {
                    '\'' => {
                        let (quoted, rest) = self.rest.split_once('\'').unwrap_or((self.rest, ""));
                        word.push_str(quoted);
                        self.rest = rest;
                    }
                    '"' => self.double_quoted(&mut word),
                    // Before a letter it escapes nothing, and on Windows it is part of a path.
                    '\\' if self.peek().is_some_and(char::is_alphanumeric) => word.push('\\'),
                    '\\' => word.extend(self.take().filter(|escaped| *escaped != '\n')),
                    plain => word.push(plain),
                }
            }
        }
        word
    }

    fn double_quoted(&mut self, word: &mut String) {
        loop {
            if self.expansion(word) {
                continue;
            }
            match self.take() {
                None | Some('"') => return,
                Some('\\') if self.rest.starts_with(['"', '\\', '$', '`', '\n']) => {
                    word.extend(self.take().filter(|escaped| *escaped != '\n'));
                }
                Some(plain) => word.push(plain),
            }
        }
    }

    /// The inside of `$'…'`.
    fn with_escapes(&mut self, word: &mut String) {
        while let Some(next) = self.take().filter(|next| *next != '\'') {
            match next {
                '\\' => word.extend(self.take().map(|c| if c == 'n' { '\n' } else { c })),
                plain => word.push(plain),
            }
        }
    }

    /// Reads a substitution or a sum, if one begins here. What it would give is unknown.
    fn expansion(&mut self, word: &mut String) -> bool {
        if self.skip("$((") {
            self.rest = self.rest.split_once("))").map_or("", |(_, rest)| rest);
        } else if self.skip("$(") {
            self.nested(')');
        } else if self.skip("`") {
            self.nested('`');
        } else {
            return false;
        }
        word.push('$');
        true
    }
}
