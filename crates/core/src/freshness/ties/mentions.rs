//! What a fact may be naming in its project. Only the checkout can say which of these are so.

use vouchsafe_crdt::TieKind;

use super::clauses::{Token, asserted};

/// A package manager's own commands, which run no script of that name.
const BUILT_IN: &str = "add audit ci create dlx exec i init install link list outdated pack patch \
    publish remove update upgrade version why workspace workspaces x";
/// What follows one of these in a command is a file that the command needs, and no mere argument.
const TAKE_A_FILE: &str =
    "bash bun node python python3 ruby run sh source ts-node tsx -c -f -r --config";
/// Outside backticks, "make" and "just" are commands only after one of these.
const BEFORE_A_COMMAND: &str = "run runs running with use via through by";
const BEFORE_A_DEPENDENCY: &str = "use uses using with via through";
const DEPENDENCY_NOUNS: &str = "crate dependency gem library module package";
/// Packages whose names are everyday words, or everyday names in code.
const EVERYDAY: &str = "address api app apps assert async attrs auth base black buffer build bytes cache \
    canvas cargo classes cli click client code color colors commander common config configuration \
    console constants content context cookie core cors coverage cron crypto css csv data database date \
    db debug diff dirs docker docs either email env error errors events file files form format fs futures \
    git github glob hex history hooks html http https i18n icons ignore image index install jobs json \
    jwt lib lint local log logger logging logs main make markdown metrics mime mock mocks model models \
    moment motion net next node notify npm num once open os packaging parser path paths pattern pip png \
    pnpm process protocol proxy python query queue random regex request requests resolve retry rich \
    router run runtime schema sdk search semver server service services shared sharp shell source sql \
    state storage store stream string sync sys tar temp term test testing tests text theme time timeout \
    tokens toml tools tracing types ui url util utils uuid validator version web which worker xml yaml \
    yarn zip";
/// Services and languages. A fact about one outlasts the package of that name, which is one client of it.
const PRODUCTS: &str = "algolia anthropic apollo auth0 aws aws-sdk azure cloudflare datadog elasticsearch \
    firebase google grafana graphql grpc kafka kubernetes meilisearch mongodb mysql netlify nextcloud \
    openai paypal postgres postgresql prometheus rabbitmq redis resend sentry shopify slack snowflake \
    sqlite stripe supabase twilio typescript vercel";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub kind: TieKind,
    pub name: String,
    /// The folder that a command is run in, if it says so.
    pub folder: Option<String>,
}

pub(super) fn of(fact: &str, topic: Option<&str>) -> Vec<Mention> {
    let mut found = Mentions::default();
    for clause in asserted(fact, topic) {
        let words = Vec::from_iter(clause.iter().map(|token| match token {
            Token::Word(word) => bare(word),
            Token::Code(_) | Token::Fenced(_) => "",
        }));
        for (at, token) in clause.iter().enumerate() {
            let before = at.checked_sub(1).map_or("", |at| words[at]);
            let after = words.get(at + 1).copied().unwrap_or_default();
            match *token {
                Token::Fenced(line) => found.in_command(line, false),
                Token::Code(code) if code.contains(' ') => found.in_command(code, true),
                Token::Code(code) => found.in_code(code, [before, after]),
                Token::Word(word) => {
                    // A first word has a capital anyway, and "React Native" is not React.
                    let goes_on = word.ends_with(char::is_alphanumeric)
                        && after.starts_with(char::is_uppercase);
                    found.in_prose(&words[at..], before, at > 0 && !goes_on);
                }
            }
        }
    }
    found.0
}

#[derive(Default)]
struct Mentions(Vec<Mention>);

impl Mentions {
    fn add(&mut self, kind: TieKind, name: &str, folder: Option<&str>) {
        let mention = Mention { kind, name: name.into(), folder: folder.map(Into::into) };
        if !name.is_empty() && !self.0.contains(&mention) {
            self.0.push(mention);
        }
    }

    fn in_code(&mut self, code: &str, around: [&str; 2]) {
        let is_called = |nouns| around.iter().any(|word| is_among(word, nouns));
        // `docs` or `test` alone may be anything, but `Makefile` is a file.
        if code.contains(['/', '.']) || code.ends_with("file") || is_called("folder directory") {
            self.add_path(code, None);
        }
        for (kind, noun) in [
            (TieKind::Script, "script"),
            (TieKind::MakeTarget, "target"),
            (TieKind::JustRecipe, "recipe"),
        ] {
            if is_called(noun) {
                self.add(kind, code, None);
            }
        }
        if !is_among(code, EVERYDAY) || is_called(DEPENDENCY_NOUNS) {
            self.add_dependency(code);
        }
    }

    /// `words` start at the one to look at.
    fn in_prose(&mut self, words: &[&str], before: &str, may_be_a_name: bool) {
        let (word, after) = (words[0], words.get(1).copied().unwrap_or_default());
        if word.contains(['/', '.']) {
            self.add_path(word, None);
        }
        if !matches!(word, "make" | "just") || is_among(before, BEFORE_A_COMMAND) {
            self.add_command(words, None);
        }
        let is_a_name = may_be_a_name && word.starts_with(char::is_uppercase)
            || word.contains(['-', '@', '.', '_'])
            || is_among(before, BEFORE_A_DEPENDENCY);
        if is_among(after, DEPENDENCY_NOUNS)
            || is_a_name && !is_among(word, EVERYDAY) && !is_among(word, PRODUCTS)
        {
            self.add_dependency(word);
        }
    }

    /// A fenced block is often an example, so only what it runs by name counts.
    fn in_command(&mut self, line: &str, with_files: bool) {
        let mut folder = None;
        if with_files && line.contains('/') {
            self.add_path(line, None);
        }
        for command in line.split(['&', '|', ';']) {
            let words =
                command.split_whitespace().skip_while(|word| word.contains('=') || *word == "$");
            let words = Vec::from_iter(words);
            if let ["cd", to] = words[..] {
                folder = Some(to);
            }
            self.add_command(&words, folder);
            for (at, word) in words.iter().enumerate().filter(|_| with_files) {
                let is_needed = at == 0 || is_among(words[at - 1], TAKE_A_FILE);
                if is_needed
                    && word.contains(['/', '.'])
                    && !word.contains("test")
                    && !word.contains("spec")
                {
                    self.add_path(word, folder);
                }
            }
        }
    }

    fn add_command<'a>(&mut self, words: &[&'a str], mut folder: Option<&'a str>) {
        let (kind, needs_run) = match words.first().copied().unwrap_or_default() {
            "npm" | "bun" => (TieKind::Script, true),
            "pnpm" | "yarn" | "composer" => (TieKind::Script, false),
            "make" => (TieKind::MakeTarget, false),
            "just" => (TieKind::JustRecipe, false),
            _ => return,
        };
        let (mut plain, mut rest) =
            (Vec::new(), words[1..].iter().take(8).take_while(|it| **it != "--"));
        while let Some(word) = rest.next() {
            let (option, value) = word.split_once('=').map_or((*word, None), |(a, b)| (a, Some(b)));
            match option {
                "-C" | "--prefix" | "--dir" | "--cwd" => {
                    folder = value.or_else(|| rest.next().copied())
                }
                // These choose among packages or files, by rules that are each tool's own.
                "--filter" | "-F" | "-w" | "--workspace" | "--workspaces" | "-r" | "-f" => return,
                _ if word.starts_with('-') || value.is_some() => {}
                _ => plain.push(*word),
            }
        }
        match plain[..] {
            ["run" | "run-script", name, ..] if kind == TieKind::Script => {
                self.add(kind, name, folder)
            }
            [name @ ("test" | "start"), ..] if words[0] == "npm" => self.add(kind, name, folder),
            [name, ..] if kind != TieKind::Script || !needs_run && !is_among(name, BUILT_IN) => {
                self.add(kind, name, folder);
            }
            _ => {}
        }
    }

    /// Of a pattern, only the folder before its first wildcard.
    fn add_path(&mut self, text: &str, folder: Option<&str>) {
        let text = text.replace('\\', "/");
        let path = text.split([':', '#']).next().unwrap_or_default().trim_start_matches('@');
        let path = match path.find(['*', '?', '{', '<', '$']) {
            Some(wildcard) => &path[..path[..wildcard].rfind('/').map_or(0, |at| at + 1)],
            None => path,
        };
        // `/docs` is more often a route than a folder.
        if !path.starts_with('/') || path.contains('.') || path.ends_with('/') {
            self.add(TieKind::Path, path.trim_start_matches("./").trim_matches('/'), folder);
        }
    }

    fn add_dependency(&mut self, word: &str) {
        let name = word.rfind('@').filter(|at| *at > 0).map_or(word, |version| &word[..version]);
        let name = name.to_lowercase();
        self.add(TieKind::Dependency, &name, None);
        // Next.js is the package `next`, but `config.js` is a file.
        if let Some(name) =
            name.strip_suffix(".js").filter(|_| word.starts_with(char::is_uppercase))
        {
            self.add(TieKind::Dependency, name, None);
        }
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Without the punctuation of the sentence around it.
fn bare(word: &str) -> &str {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric() && !"./@_-~".contains(c));
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/');
    word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word)
}
