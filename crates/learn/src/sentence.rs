//! A sentence as a row of phrases, each with its cues and its place in the text.

use std::collections::BTreeSet;
use std::ops::Range;

use vouchsafe_search::plain_words;

use crate::lexicon::*;
use crate::prose::closing_quote;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub cues: Cues,
    pub term: Option<Term>,
    /// Its first word, folded.
    pub word: String,
    /// Whether a comma or the like, or the sentence's end, comes after it.
    pub ends_clause: bool,
    span: Range<usize>,
}

impl Token {
    pub fn is(&self, cues: Cues) -> bool {
        self.cues & cues != 0
    }

    /// Whether it looks like an English verb in the past tense.
    pub fn is_past(&self) -> bool {
        self.word.ends_with("ed") && !self.word.ends_with("eed")
            || matches!(&*self.word, "had" | "did" | "got" | "saw" | "made" | "ran" | "said")
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence<'a> {
    source: &'a str,
    pub language: Language,
    pub tokens: Vec<Token>,
    /// The cues of what was trimmed from it.
    pub asides: Cues,
}

impl<'a> Sentence<'a> {
    pub fn read(source: &'a str) -> Self {
        let mut sentence =
            Self { source, language: Language::of(source), tokens: Vec::new(), asides: 0 };
        let (mut words, mut spans) = (Vec::new(), Vec::new());
        let (mut at, mut closer) = (0, None);
        for spaced in source.split_inclusive(char::is_whitespace) {
            let piece = spaced.trim_end();
            let mut inside = piece.chars();
            if closer.is_none() {
                closer = inside.next().and_then(closing_quote);
                if closer.is_some() {
                    sentence.add(&mut words, &mut spans, false);
                }
            }
            words.extend(plain_words(piece));
            spans.resize(words.len(), at..at + piece.len());
            at += spaced.len();
            let is_quoted = closer.is_some();
            closer = closer.filter(|closer| !inside.as_str().contains(*closer));
            let ends_clause = piece.ends_with([',', ';', ':', '،', '؛', '—', '–', '.', '!'])
                || matches!(piece, "-" | "--");
            if closer.is_none() && (is_quoted || ends_clause) {
                sentence.add(&mut words, &mut spans, is_quoted);
                sentence.end_clause(ends_clause);
            }
        }
        sentence.add(&mut words, &mut spans, false);
        sentence.end_clause(true);
        sentence
    }

    /// Quoted words are mentioned, not meant, so they give no cues.
    fn add(&mut self, words: &mut Vec<String>, spans: &mut Vec<Range<usize>>, is_quoted: bool) {
        let mut at = 0;
        while at < words.len() {
            let (length, cues, term) = self.language.phrase(&words[at..]);
            self.tokens.push(Token {
                cues: if is_quoted { 0 } else { cues },
                term: term.or_else(|| (is_quoted && words.len() == 1).then(|| term_of(words))),
                word: words[at].clone(),
                ends_clause: false,
                span: spans[at].start..spans[at + length - 1].end,
            });
            at += length;
        }
        words.clear();
        spans.clear();
    }

    fn end_clause(&mut self, ends: bool) {
        if let Some(last) = self.tokens.last_mut() {
            last.ends_clause |= ends;
        }
    }

    pub fn has(&self, cues: Cues) -> bool {
        self.tokens.iter().any(|token| token.is(cues))
    }

    pub fn starts_with(&self, cues: Cues) -> bool {
        self.tokens.first().is_some_and(|first| first.is(cues))
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.tokens.iter().filter_map(|token| token.term)
    }

    /// How many words say something that everyday commands do not.
    pub fn substance(&self) -> usize {
        self.tokens.iter().filter(|token| token.term.is_some() && !token.is(ROUTINE)).count()
    }

    /// The terms of those words, sorted, each once.
    pub fn substantial_terms(&self) -> Vec<Term> {
        let tokens = self.tokens.iter().filter(|token| !token.is(ROUTINE | PERSONAL));
        Vec::from_iter(BTreeSet::from_iter(tokens.filter_map(|token| token.term)))
    }

    /// Whether it is an order with such a verb, which Persian puts last.
    pub fn commands(&self, cues: Cues) -> bool {
        match self.language {
            Language::Persian => self.tokens.iter().any(|t| t.ends_clause && t.is(cues)),
            _ => self.starts_with(cues),
        }
    }

    pub fn is_question(&self) -> bool {
        self.source.ends_with(['?', '؟', '？']) || self.starts_with(ASKS)
    }

    /// Cuts the greetings and asides from both ends.
    pub fn trim(&mut self) {
        const ASIDE: Cues = LEAD | TOLD | REMEMBER | REMINDER | HENCEFORTH;
        let (mut cut, mut start) = (0, 0);
        while let Some(token) = self.tokens.get(start) {
            let is_link = cut & (TOLD | REMEMBER) != 0
                && matches!(token.word.as_str(), "that" | "to" | "ان" | "كه");
            let is_interjection = token.ends_clause && token.is(NOT | CHAT);
            // "Good tests are short" keeps its first word.
            let is_adjective = !token.ends_clause
                && matches!(token.word.as_str(), "good" | "great" | "right" | "update" | "look");
            if is_adjective || !(token.is(ASIDE) || is_link || is_interjection) {
                break;
            }
            cut |= token.cues & (ASIDE | CHANGE | POLITE | APROPOS);
            start += 1;
        }
        self.tokens.drain(..start);
        while let [.., before, last] = self.tokens.as_slice()
            && (last.is(LEAD | TOLD | REMEMBER) && before.ends_clause || last.word == "please")
        {
            cut |= last.cues & (TOLD | REMEMBER);
            self.tokens.pop();
        }
        self.end_clause(true);
        self.asides |= cut;
    }

    /// Where clauses start, apart from the first.
    pub fn later_clauses(&self) -> impl Iterator<Item = usize> {
        let starts = |at: &usize| self.tokens[at - 1].ends_clause || self.tokens[*at].is(AND | BUT);
        (1..self.tokens.len()).filter(starts)
    }

    /// A token as it was typed, with the marks around it.
    pub fn written(&self, token: &Token) -> &str {
        &self.source[token.span.clone()]
    }

    /// Whether the token at this place is inside round brackets.
    pub fn is_bracketed(&self, at: usize) -> bool {
        let before = &self.source[..self.tokens[at].span.start];
        before.rfind('(') > before.rfind(')')
    }

    pub fn first_clause(&self) -> Self {
        self.part(0..self.later_clauses().next().unwrap_or(self.tokens.len()))
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self { tokens: self.tokens[range].to_vec(), ..*self };
        part.end_clause(true);
        part
    }

    /// Its words as they were written, with a capital and a full stop.
    pub fn text(&self) -> String {
        let (Some(first), Some(last)) = (self.tokens.first(), self.tokens.last()) else {
            return String::new();
        };
        let marks = [',', ';', ':', '،', '؛', '.', '!', '?', '؟', '—', '–', '。'];
        let mut text =
            self.source[first.span.start..last.span.end].trim_end_matches(marks).to_owned();
        // A name such as `pnpm` stays as it is spelled.
        if first.cues != 0 && text.starts_with(|c: char| c.is_ascii_lowercase()) {
            text[..1].make_ascii_uppercase();
        }
        text + "."
    }
}
