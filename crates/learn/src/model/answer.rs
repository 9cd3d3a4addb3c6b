//! Keeps of a model's answer only what the episodes bear out.

use std::collections::HashSet;

use serde_json::Value;
use vouchsafe_search::{one_line, single_spaced};

use super::{ModelError, Reading};
use crate::lexicon::Term;
use crate::prose::sentences;
use crate::sentence::Sentence;
use crate::statement::{Force, force, statement, statements};
use crate::{Episode, Ground, Lesson, Occasion, Relation, Topic, Voice};

const MOST_FACTS: usize = 10;
/// No memory is longer.
const FACT_BYTES: usize = 4000;
const SUMMARY_CHARACTERS: usize = 1200;

pub(super) fn read(answer: &str, part: &[(Episode, Occasion)]) -> Result<Reading, ModelError> {
    let object = object_in(answer, |it| it["summary"].is_string()).ok_or(ModelError::Garbled)?;
    let summary = one_line(object["summary"].as_str().unwrap_or_default(), SUMMARY_CHARACTERS);
    let source = Source::of(part.iter().map(|(episode, _)| episode.text));
    // A summary has words of its own, so it is held to less than a fact is.
    let mut kept: Vec<&str> = Vec::new();
    for sentence in sentences(&summary) {
        // A small model may loop until it is cut off.
        let is_repeat =
            kept.iter().any(|earlier| earlier.starts_with(sentence.trim_end_matches('…')));
        if !is_repeat && source.bears_out(sentence, 0.3) {
            kept.push(sentence);
        }
    }
    let facts = object["facts"].as_array().into_iter().flatten().take(MOST_FACTS);
    Ok(Reading {
        summary: if kept.is_empty() { Err(ModelError::Unfounded) } else { Ok(kept.join(" ")) },
        lessons: facts.filter_map(|fact| lesson(fact, part)).collect(),
    })
}

/// Adds the highlights that a summary passes over, if that is most of them.
pub(super) fn completed(
    mut summary: String,
    highlights: &[(usize, String)],
    room: usize,
) -> String {
    let said = Source::of([summary.as_str()]);
    let is_missed = |(_, line): &&(usize, String)| said.share_of(&Sentence::read(line)) < 0.3;
    let missed: Vec<_> = highlights.iter().filter(is_missed).collect();
    for (_, line) in missed.iter().filter(|_| missed.len() * 2 > highlights.len()) {
        let line = format!("\n- {line}");
        if summary.len() + line.len() <= room {
            summary += &line;
        }
    }
    summary
}

/// Models wrap their JSON in fences, chatter or thoughts.
pub(super) fn object_in(answer: &str, is_meant: impl Fn(&Value) -> bool) -> Option<Value> {
    let answer = answer.rsplit("</think>").next()?;
    answer.match_indices('{').take(8).find_map(|(start, _)| {
        let mut values = serde_json::Deserializer::from_str(&answer[start..]).into_iter::<Value>();
        values.next()?.ok().filter(&is_meant)
    })
}

fn lesson(fact: &Value, part: &[(Episode, Occasion)]) -> Option<Lesson> {
    let text = single_spaced(fact["fact"].as_str().filter(|it| it.len() <= FACT_BYTES)?);
    let mut sentence = Sentence::read(&text);
    sentence.trim();
    if sentences(&text).len() > 1 || sentence.is_question() || sentence.substance() == 0 {
        return None;
    }
    let numbered = |number: &Value| {
        let number = number.as_u64().or_else(|| number.as_str()?.parse().ok())?;
        part.get(usize::try_from(number).ok()?.checked_sub(1)?)
    };
    let mut cited: Vec<_> = fact["episodes"].as_array()?.iter().filter_map(numbered).collect();
    cited.sort_by_key(|(_, occasion)| occasion.episode);
    cited.dedup_by_key(|(_, occasion)| occasion.episode);
    cited.retain(|(episode, _)| Source::of([episode.text]).share_of(&sentence) >= 0.25);
    if !Source::of(cited.iter().map(|(episode, _)| episode.text)).bears_out(&text, 0.5) {
        return None;
    }
    let as_noted = Episode { text: &text, voice: Voice::Note, succeeded: None };
    let force =
        statements(&as_noted).first().map(|event| event.force).or_else(|| force(&sentence))?;
    let said = statement(&sentence, force)?;
    let mut wordings = vec![(said.text.clone(), said.gist.clone())];
    for original in cited.iter().flat_map(|(episode, _)| statements(episode)) {
        match original.gist.relation(&said.gist) {
            Relation::Opposed => return None,
            Relation::Same => wordings.push((original.text, original.gist)),
            Relation::Unrelated => {}
        }
    }
    let topic = match fact["type"].as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("rule" | "workflow_rule") => Topic::Rule,
        Some("preference") => Topic::Preference,
        Some("decision" | "decision_rationale") => Topic::Decision,
        _ => Topic::Fact,
    };
    Some(Lesson {
        text: said.text,
        ground: Ground::Model,
        topic,
        project: cited.first()?.1.project,
        quoted: cited.first()?.1.episode,
        merit: if force > Force::Remark { 2.3 } else { 1.5 } + (cited.len() as f64).ln(),
        occasions: cited.iter().map(|(_, occasion)| *occasion).collect(),
        wordings,
    })
}

/// The text that a model was given.
pub(super) struct Source {
    terms: HashSet<Term>,
    text: String,
}

impl Source {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts = Vec::from_iter(texts);
        // A path or a name with hyphens also bears out each of its parts.
        let terms = |text: &&str| {
            let parted = text.replace(['/', '-', '_', '.', ':'], " ");
            Vec::from_iter(Sentence::read(text).terms().chain(Sentence::read(&parted).terms()))
        };
        Self { terms: texts.iter().flat_map(terms).collect(), text: texts.join("\n") }
    }

    pub fn share_of(&self, sentence: &Sentence) -> f64 {
        let found = sentence.terms().filter(|term| self.terms.contains(term)).count();
        found as f64 / sentence.terms().count().max(1) as f64
    }

    /// Whether it has this share of the text's words, and each of its numbers and addresses.
    pub fn bears_out(&self, text: &str, share: f64) -> bool {
        let sentence = Sentence::read(text);
        let numbers =
            sentence.tokens.iter().filter(|t| t.word.contains(|c: char| c.is_ascii_digit()));
        let mut addresses =
            text.split(' ').filter(|word| word.contains("://") || word.contains('@'));
        self.share_of(&sentence) >= share
            && numbers.filter_map(|token| token.term).all(|term| self.terms.contains(&term))
            && addresses
                .all(|word| self.text.contains(word.trim_matches(|c: char| !c.is_alphanumeric())))
    }
}
