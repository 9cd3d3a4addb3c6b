//! Keeps of the answer to a batch only what its turns bear out.

use serde_json::Value;
use vouchsafe_search::single_spaced;

use super::ModelError;
use super::answer::{Source, object_in};
use super::batch::{Batch, MOST_LESSONS, Turn};
use crate::Topic;
use crate::sentence::Sentence;

const LESSON_CHARACTERS: usize = 500;
const MOST_IN_A_LIST: usize = 6;
const ITEM_BYTES: usize = 120;
/// A lesson is worded to stand alone, so it has more words of its own than a quotation.
const SHARE_BORNE_OUT: f64 = 0.3;

/// A model's lesson. The numbers are places in its batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub text: String,
    pub topic: Topic,
    /// At least one, in their order.
    pub turns: Vec<usize>,
    pub cues: Vec<String>,
    pub paths: Vec<String>,
    pub commands: Vec<String>,
    pub same_as: Option<usize>,
    pub replaces: Option<usize>,
}

/// Checked against the turns, but not for secrets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Best first.
    pub lessons: Vec<Finding>,
    /// For the known facts that needed them.
    pub cues: Vec<(usize, Vec<String>)>,
}

impl Batch {
    /// An answer none of whose lessons is borne out is nonsense, and not a finding that there are none.
    pub fn findings(&self, answer: &str) -> Result<Findings, ModelError> {
        let is_answer = |it: &Value| match self.turns.is_empty() {
            true => it["cues"].is_array() && it.get("fact").is_none(),
            false => it["lessons"].is_array(),
        };
        let object = object_in(answer, is_answer).ok_or(ModelError::Garbled)?;
        let offered = || items(&object["lessons"]).take(MOST_LESSONS);
        let lessons = Vec::from_iter(offered().filter_map(|lesson| self.finding(lesson)));
        if lessons.is_empty() && offered().count() > 1 {
            return Err(ModelError::Unfounded);
        }
        let cues = items(&object["cues"]).take(self.known.len()).filter_map(|given| {
            let at = self.known_at(&given["fact"]).filter(|at| self.known[*at].needs_cues)?;
            Some((at, phrases(&given["cues"])))
        });
        Ok(Findings { lessons, cues: cues.collect() })
    }

    fn finding(&self, lesson: &Value) -> Option<Finding> {
        let same_as = self.known_at(&lesson["same_as"]);
        let text = same_as.map(|at| &*self.known[at].text).or(lesson["text"].as_str());
        let text = single_spaced(text?);
        let is_whole = !text.contains("[redacted]") && !text.contains("[…]");
        if !is_whole || text.chars().count() > LESSON_CHARACTERS || text.ends_with(['?', '؟']) {
            return None;
        }
        let sentence = Sentence::read(&text);
        let cited = items(&lesson["turns"]).take(self.turns.len());
        let mut turns = Vec::from_iter(
            cited.filter_map(|id| self.turns.iter().position(|turn| names(id, &turn.id))),
        );
        turns.sort_unstable();
        turns.dedup();
        turns.retain(|at| Source::of(words(&self.turns[*at])).share_of(&sentence) > 0.0);
        let source = Source::of(turns.iter().flat_map(|at| words(&self.turns[*at])));
        if turns.is_empty() || !source.bears_out(&text, SHARE_BORNE_OUT) {
            return None;
        }
        let topic = match lesson["type"].as_str().map(str::to_ascii_lowercase).as_deref() {
            Some("rule") => Topic::Rule,
            Some("decision") => Topic::Decision,
            Some("personal") => Topic::Person,
            _ => Topic::Fact,
        };
        Some(Finding {
            text,
            topic,
            turns,
            cues: phrases(&lesson["cues"]),
            paths: phrases(&lesson["paths"]),
            commands: phrases(&lesson["commands"]),
            same_as,
            replaces: self.known_at(&lesson["replaces"]),
        })
    }

    fn known_at(&self, id: &Value) -> Option<usize> {
        self.known.iter().position(|known| names(id, &known.id))
    }
}

/// Some models leave the letter out of `T4`.
fn names(given: &Value, id: &str) -> bool {
    let is_it = |given: &str| given.eq_ignore_ascii_case(id) || Some(given) == id.get(1..);
    given.as_str().is_some_and(is_it) || given.as_u64().is_some_and(|it| is_it(&it.to_string()))
}

fn words(turn: &Turn) -> impl Iterator<Item = &str> {
    [turn.text.as_str()].into_iter().chain(turn.reply.as_deref())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn phrases(list: &Value) -> Vec<String> {
    let all = items(list).filter_map(Value::as_str).map(single_spaced);
    all.filter(|it| (1..=ITEM_BYTES).contains(&it.len())).take(MOST_IN_A_LIST).collect()
}
