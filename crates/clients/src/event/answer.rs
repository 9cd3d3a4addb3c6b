//! A hook's answer, in the form that its client takes.

use serde_json::{Map, Value, json};
use vouchsafe_core::agent::{HookAnswer, Moment};

use super::HookEvent;
use crate::descriptor::Protocol;

/// For a client that can only refuse a call, and tell its model why.
const ASK_AND_WAIT: &str = "Nothing was run. Put this to the user, ask for a plain yes or no, and \
    end your turn. Only if their next message is a yes, make exactly the same call again. Do not \
    reach the same end in another way.";

impl HookEvent {
    /// The line to print, if any.
    pub fn answer(&self, answer: &HookAnswer) -> Option<String> {
        let context = answer.context.as_deref().filter(|_| self.call.takes_context);
        if self.protocol == Protocol::Cursor {
            return self.for_cursor(context).map(|answer| in_ascii(&answer.to_string()));
        }
        let (mut top, mut nested) = (Map::new(), Map::new());
        let put = |map: &mut Map<_, _>, key: &str, text: &str| map.insert(key.into(), json!(text));
        match (context, &self.task) {
            // These take the place of all the arguments.
            (Some(context), Some(task)) => {
                let (mut changed, prompt) = (task.clone(), task["prompt"].as_str()?);
                changed["prompt"] = format!("{prompt}\n\n{context}").into();
                nested.insert("tool_input".into(), changed)
            }
            (Some(context), None) => put(&mut nested, "additionalContext", context),
            (None, _) => None,
        };
        if let Some(notice) = &answer.notice {
            put(&mut top, "systemMessage", notice);
        }
        match (answer.ask.as_deref().filter(|_| self.call.takes_question), self.protocol) {
            (Some(reason), Protocol::Gemini) => {
                put(&mut top, "decision", "deny");
                put(&mut top, "reason", &format!("{reason}\n{ASK_AND_WAIT}"));
            }
            (Some(reason), Protocol::Codex) => {
                put(&mut nested, "permissionDecision", "deny");
                put(&mut nested, "permissionDecisionReason", &format!("{reason}\n{ASK_AND_WAIT}"));
            }
            (Some(reason), _) => {
                put(&mut nested, "permissionDecision", "ask");
                put(&mut nested, "permissionDecisionReason", reason);
            }
            (None, _) => {}
        }
        if !nested.is_empty() {
            put(&mut nested, "hookEventName", &self.name);
            top.insert("hookSpecificOutput".into(), nested.into());
        }
        (!top.is_empty()).then(|| Value::from(top).to_string())
    }

    fn for_cursor(&self, context: Option<&str>) -> Option<Value> {
        match self.call.moment {
            Moment::Prompt | Moment::Delegation => Some(json!({"continue": true})),
            _ => Some(json!({"additional_context": context?})),
        }
    }
}

/// On Windows, Cursor takes the answer through PowerShell, which garbles all else.
fn in_ascii(json: &str) -> String {
    let escaped = json.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    escaped.collect()
}
