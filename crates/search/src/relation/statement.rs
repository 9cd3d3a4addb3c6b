//! A fact's words, each with its role and whether it is denied.

use std::collections::BTreeSet;

use super::vocabulary::{Role, is_ban, is_imperative, role_of, tell_of_change};
use crate::stem::stem;
use crate::words::plain_words;

/// What follows this many words is a reason or a detail.
const MAX_WORDS: usize = 80;
const MAX_BYTES: usize = 1000;

#[derive(Debug)]
pub(super) struct Token {
    pub word: String,
    pub stem: String,
    pub role: Role,
    pub clause: usize,
    /// Whether a negation of its clause covers it.
    pub is_denied: bool,
    /// Whether it is written with a capital, other than at the start of its clause.
    pub is_name: bool,
}

impl Token {
    pub fn is_participle(&self) -> bool {
        self.word.len() > 4
            && !self.is_name
            && ["ed", "en", "ing"].iter().any(|end| self.word.ends_with(end))
    }
}

/// A fact, ready to be compared with others.
#[derive(Debug)]
pub struct Statement {
    pub(super) tokens: Vec<Token>,
    /// The stems of the words that say what it is about.
    pub(super) content: BTreeSet<String>,
    pub(super) values: BTreeSet<String>,
}

impl Statement {
    pub fn of(fact: &str) -> Self {
        let mut tokens = Vec::new();
        for (clause, text) in clauses(&fact[..fact.floor_char_boundary(MAX_BYTES)]).enumerate() {
            let words = plain_words(text);
            let capitalised =
                text.split_whitespace().skip(1).filter(|it| it.contains(char::is_uppercase));
            let names = Vec::from_iter(capitalised.flat_map(plain_words));
            let mut is_denied = words.iter().any(|word| is_ban(word));
            for word in words {
                let role = role_of(&word);
                is_denied &= !matches!(word.as_str(), "but" | "and" | "because" | "so");
                if role != Role::Article && tokens.len() < MAX_WORDS {
                    let is_name = role == Role::Content && names.contains(&word);
                    tokens.push(Token {
                        stem: stem(&word),
                        word,
                        role,
                        clause,
                        is_denied,
                        is_name,
                    });
                }
                is_denied |= role == Role::Negation;
            }
        }
        for at in 1..tokens.len() {
            if tell_of_change(&tokens[at - 1].word, &tokens[at].word) {
                tokens[at].role = Role::Change;
            }
        }
        let stems =
            |role| tokens.iter().filter(move |it| it.role == role).map(|it| it.stem.clone());
        let (content, values) = (stems(Role::Content).collect(), stems(Role::Value).collect());
        Self { tokens, content, values }
    }

    /// The index's terms for what it says, in its order, each once.
    pub fn terms(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let said = self.tokens.iter().filter(|it| matches!(it.role, Role::Content | Role::Value));
        said.map(|token| token.stem.as_str()).filter(|stem| seen.insert(*stem)).collect()
    }

    pub fn holds(&self, term: &str) -> bool {
        self.content.contains(term) || self.values.contains(term)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.tokens.iter().any(|token| token.role == role)
    }

    /// The words that open it and name what it is about. There are none if that is the speaker, or
    /// if it says what to use.
    pub(super) fn subject(&self) -> &[Token] {
        let start = self.tokens.iter().take_while(|it| it.role == Role::Grammar).count();
        let tokens = &self.tokens[start..];
        if tokens.first().is_some_and(|first| is_imperative(&first.word)) {
            return &[];
        }
        // A number near the start of a long statement is a name: "Server 2 is in Oslo, on rack 9".
        let names = |(at, token): &(usize, &Token)| {
            token.role == Role::Content
                || token.role == Role::Value
                    && *at == 1
                    && self.content.len() > 2
                    && !token.word.contains('.')
        };
        let run = &tokens[..tokens.iter().enumerate().take_while(names).count()];
        let is_before_a_verb = tokens.get(run.len()).is_some_and(|next| {
            ["is", "are", "was", "were", "has", "have", "must", "should", "use", "uses"]
                .contains(&next.word.as_str())
        });
        let is_verb = |it: &Token| it.word.ends_with('s') || it.word.ends_with("ed");
        match run.iter().skip(1).rposition(is_verb) {
            Some(at) if !is_before_a_verb => &run[..=at],
            // After a plural comes its verb.
            None if !is_before_a_verb && run.first().is_some_and(is_verb) => &run[..1],
            _ => run,
        }
    }

    /// The first word of content after each negation.
    pub(super) fn denied(&self) -> impl Iterator<Item = &str> {
        let negations = self.tokens.iter().enumerate().filter(|(_, it)| it.role == Role::Negation);
        negations.filter_map(|(at, _)| {
            let mut after = self.tokens[at + 1..].iter().take_while(|token| token.is_denied);
            Some(after.find(|token| token.role == Role::Content)?.stem.as_str())
        })
    }

    /// Whether it holds the stem, and denies it nowhere.
    pub(super) fn affirms(&self, stem: &str) -> bool {
        self.content.contains(stem) && !self.tokens.iter().any(|it| it.stem == stem && it.is_denied)
    }

    /// What stands before its first value, and what stands after.
    pub(super) fn around_value(&self) -> (&[Token], &[Token]) {
        self.tokens.split_at(self.tokens.iter().take_while(|it| it.role != Role::Value).count())
    }

    /// The names that its first clause says the subject is, uses or is in, each after its link.
    pub(super) fn linked_names(&self) -> impl Iterator<Item = &[Token; 2]> {
        let pairs = self.first_clause().array_windows();
        pairs.filter(|[link, name]| link.role == Role::Link && name.is_name && !name.is_denied)
    }

    /// The word after its first "for", which says when it applies.
    pub(super) fn purpose(&self) -> Option<&Token> {
        let mut after = self.tokens.iter().skip_while(|token| token.word != "for").skip(1);
        after.next().filter(|token| token.role == Role::Content)
    }

    /// The stem that follows each value, as "seconds" does.
    pub(super) fn units(&self) -> impl Iterator<Item = &str> {
        let counted = self.tokens.windows(2).filter(|two| two[0].role == Role::Value);
        counted.filter(|two| two[1].role == Role::Content).map(|two| two[1].stem.as_str())
    }

    pub(super) fn is_past(&self) -> bool {
        let is_past = |word: &str| ["was", "were", "came", "went", "had", "took"].contains(&word);
        self.first_clause().iter().any(|token| is_past(&token.word))
    }

    pub(super) fn says(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.word == word)
    }

    pub(super) fn first_clause(&self) -> &[Token] {
        self.tokens.chunk_by(|one, next| one.clause == next.clause).next().unwrap_or_default()
    }
}

/// A mark that has no space after it is part of a number or a name.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    text.split(move |c: char| {
        let ends = c.is_whitespace() && ",;:.!?،؛".contains(last)
            || matches!(c, '，' | '。' | '；' | '\n' | '(');
        last = c;
        ends
    })
}
