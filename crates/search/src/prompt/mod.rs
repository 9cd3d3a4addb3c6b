//! Which facts to volunteer for a prompt. A search was asked for, and may answer with a hint; here
//! nobody asked, so silence is the default and a fact has to earn its place.
//!
//! The index nominates a few facts (`nominees.rs`). Each is then compared with the prompt word by
//! word (`overlap.rs`), and given odds of being needed (`odds.rs`).

mod associations;
mod form;
mod nominees;
mod odds;
mod overlap;

use self::associations::associates;
use self::form::{Form, is_pasted};
pub use self::odds::{Chosen, Fact, Ground, Nearness};
use crate::keyword::Keyword;
use crate::query::keywords_of;

/// What is asked stands before or after whatever was pasted, so both ends are read.
const BYTES_FOR_WORDS: [usize; 2] = [1200, 800];
/// Fewer, since the model's time grows with the text, and a long text's meaning blurs.
const BYTES_FOR_MEANING: [usize; 2] = [300, 150];
const MAX_KEYWORDS: usize = 32;
const MAX_WORDS_THAT_CALL_UP_OTHERS: usize = 10;
/// What a word counts for that is only in pasted code or output.
const PASTED: f32 = 0.5;

/// What someone typed to an agent.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// Heaviest first.
    words: Vec<Asked>,
    /// The weight of the words beyond [`MAX_KEYWORDS`].
    unread: f32,
    form: Form,
    has_pasted_lines: bool,
    gist: String,
}

#[derive(Clone, Debug)]
struct Asked {
    keyword: Keyword,
    /// From 0 to 1. [`Prompt::nominate`] lowers it for a word that many facts hold.
    weight: f32,
    /// Whether it is in the first, and in the last, of several typed sentences.
    at_ends: [bool; 2],
    /// The terms that it calls up, and what each counts for beside the word itself.
    associates: Vec<String>,
    association: f32,
}

impl Prompt {
    /// Nothing for a prompt that has no subject, such as "yes, try again".
    pub fn read(text: &str) -> Option<Self> {
        let read = ends(text.trim(), BYTES_FOR_WORDS);
        let lines = Vec::from_iter(read.lines().filter(|line| !line.trim().is_empty()));
        let typed = lines.iter().copied().filter(|line| lines.len() == 1 || !is_pasted(line));
        let typed = Vec::from_iter(typed);
        let prose = typed.join("\n");
        let sentences = Vec::from_iter(sentences(&prose));
        let in_prose = keywords_of(&prose);
        let at_ends = [sentences.first(), sentences.last()]
            .map(|end| end.filter(|end| **end != read).map_or(Vec::new(), |end| keywords_of(end)));

        let asked = keywords_of(&read).into_iter().map(|keyword| {
            let is_in = |part: &Vec<Keyword>| part.iter().any(|other| other.term == keyword.term);
            let weight = keyword.weight() * if is_in(&in_prose) { 1.0 } else { PASTED };
            let at_ends = at_ends.each_ref().map(is_in);
            Asked { keyword, weight, at_ends, associates: Vec::new(), association: 0.0 }
        });
        let mut words = Vec::from_iter(asked.filter(|asked| asked.weight > 0.0));
        let rank = |asked: &Asked| asked.weight + f32::from(asked.at_ends.contains(&true));
        words.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
        let unread = words.drain(MAX_KEYWORDS.min(words.len())..).map(|asked| asked.weight).sum();
        let whole_words = words.iter_mut().filter(|asked| !asked.keyword.is_part);
        for asked in whole_words.take(MAX_WORDS_THAT_CALL_UP_OTHERS) {
            asked.associates = associates(&asked.keyword);
        }
        (!words.is_empty()).then(|| Self {
            words,
            unread,
            form: Form::of(&prose),
            has_pasted_lines: typed.len() < lines.len(),
            gist: ends(text.trim(), BYTES_FOR_MEANING),
        })
    }

    /// What the model should read of it.
    pub fn gist(&self) -> &str {
        &self.gist
    }
}

/// The text, or if it is longer, this many bytes of its start and of its end.
fn ends(text: &str, [first, last]: [usize; 2]) -> String {
    if text.len() <= first + last {
        return text.into();
    }
    let start = &text[..text.floor_char_boundary(first)];
    format!("{start}\n{}", &text[text.ceil_char_boundary(text.len() - last)..])
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split_inclusive(['\n', '?', '!', '؟', '。', '？']);
    parts.flat_map(|part| part.split_inclusive(". ")).map(str::trim).filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_acknowledgement_has_no_subject() {
        for text in ["", "?!", "yes", "No, try again.", "ok go ahead", "sí, dale", "باشه ادامه بده"]
        {
            assert!(Prompt::read(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_huge_prompt_is_read_at_its_ends() {
        let log = String::from_iter((0..100_000).map(|line| format!("  état{line} = 0;\n")));
        let prompt =
            Prompt::read(&format!("Deploy fails.\n{log}Is the invoice to blame?")).unwrap();
        let first = Vec::from_iter(prompt.words[..3].iter().map(|asked| &*asked.keyword.word));
        assert_eq!(first, ["deploy", "invoice", "blame"]);
        assert!(prompt.words.len() == MAX_KEYWORDS && prompt.gist().len() < 500);
    }
}
