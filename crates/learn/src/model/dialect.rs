//! The optional parts of a chat request. Servers and models differ in which they take, and say so
//! only by refusing one.

use serde_json::{Value, json};

const MOST_ANSWER_TOKENS: u32 = 1500;
/// A reasoning model's thoughts count against the limit too.
const MOST_TOKENS_WITH_THOUGHTS: u32 = 16_000;
/// Lower, since a local model's window may be small.
const MOST_TOKENS_RAISED: u32 = 6000;

#[derive(Clone, Copy, PartialEq)]
enum Limit {
    /// `max_tokens`, the only one that Ollama and older versions of llama.cpp heed.
    OnAnswer,
    /// `max_completion_tokens`, the only one that OpenAI's reasoning models take.
    WithThoughts,
    /// `max_tokens`, raised for a local model that thinks first.
    Raised,
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Dialect {
    has_schema: bool,
    has_temperature: bool,
    limit: Limit,
}

impl Dialect {
    pub const FULL: Self = Self { has_schema: true, has_temperature: true, limit: Limit::OnAnswer };
    const PLAIN: Self = Self { has_schema: false, has_temperature: false, limit: Limit::None };

    pub fn add_to(self, request: &mut Value, schema: &Value) {
        if self.has_schema {
            let format = json!({"name": "week", "strict": true, "schema": schema});
            request["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        if self.has_temperature {
            request["temperature"] = json!(0);
        }
        match self.limit {
            Limit::OnAnswer => request["max_tokens"] = json!(MOST_ANSWER_TOKENS),
            Limit::WithThoughts => {
                request["max_completion_tokens"] = json!(MOST_TOKENS_WITH_THOUGHTS);
            }
            Limit::Raised => request["max_tokens"] = json!(MOST_TOKENS_RAISED),
            Limit::None => {}
        }
    }

    /// Without the part that `error` names. The limit goes last. Nothing, if none is left.
    pub fn after_refusal(self, error: &str) -> Option<Self> {
        let next = if self.limit == Limit::OnAnswer && error.contains("max_completion_tokens") {
            Self { limit: Limit::WithThoughts, ..self }
        } else if self.has_schema && error.contains("response_format") {
            Self { has_schema: false, ..self }
        } else if self.has_temperature && error.contains("temperature") {
            Self { has_temperature: false, ..self }
        } else if (self.has_schema || self.has_temperature) && !error.contains("_tokens") {
            Self { limit: self.limit, ..Self::PLAIN }
        } else {
            Self::PLAIN
        };
        (next != self).then_some(next)
    }

    /// For a model that spent the limit on thinking.
    pub fn with_room_to_think(self) -> Option<Self> {
        (self.limit == Limit::OnAnswer).then_some(Self { limit: Limit::Raised, ..self })
    }
}
