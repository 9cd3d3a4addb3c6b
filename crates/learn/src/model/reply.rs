//! Reads what a chat endpoint sends back.

use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;
use ureq::http::HeaderMap;

use super::ModelError;

pub enum Completion {
    Answer(String),
    /// It was cut off before it had done thinking.
    OnlyThoughts,
}

/// What the body of a successful reply says.
pub fn completion(body: &str) -> Result<Completion, ModelError> {
    let body: Value = serde_json::from_str(body).map_err(|_| ModelError::Garbled)?;
    let choice = &body["choices"][0];
    let message = &choice["message"];
    let is_said = |field: &str| message[field].as_str().is_some_and(|text| !text.is_empty());
    let text = match &message["content"] {
        Value::Array(parts) => Some(parts.iter().filter_map(|it| it["text"].as_str()).collect()),
        content => content.as_str().map(String::from),
    };
    let has_thought = is_said("reasoning")
        || is_said("reasoning_content")
        || text.as_ref().is_none_or(|text| text.trim().is_empty() || text.contains("<think>"));
    match choice["finish_reason"].as_str() {
        Some("content_filter") => Err(ModelError::Declined),
        _ if is_said("refusal") => Err(ModelError::Declined),
        Some("length") if has_thought => Ok(Completion::OnlyThoughts),
        Some("length") => Err(ModelError::TooLong),
        _ => text.map(Completion::Answer).ok_or(ModelError::Garbled),
    }
}

/// How long the server asks to be left alone: in milliseconds, in seconds, or until a date.
pub(super) fn wait_asked_for(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let number = |name| header(name)?.parse::<f64>().ok();
    let until_a_date = || {
        let date = DateTimeParser::new().parse_timestamp(header("retry-after")?).ok()?;
        Some(date.duration_since(Timestamp::now()).as_secs_f64())
    };
    let seconds = number("retry-after-ms").map(|millis| millis / 1000.0);
    let seconds = seconds.or_else(|| number("retry-after")).or_else(until_a_date)?;
    Some(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
}

pub(super) fn blames_the_length(error: &str) -> bool {
    let error = error.to_lowercase().replace('_', " ");
    ["context length", "context size", "context window", "too long", "too large", "many tokens"]
        .iter()
        .any(|words| error.contains(words))
}
