//! Reads a call's arguments as clients and models really send them: numbers, lists and objects as
//! strings, enums in any case, and null, `""` or `[]` for an absent option.

use serde_json::{Map, Value};
use vouchsafe_core::crdt::Named;
use vouchsafe_core::refusal::{ArgumentRefusal, CallRefusal};
use vouchsafe_core::{Error, Result};

const CLAIMS_OF_AUTHORITY: [&str; 3] = ["author", "host_id", "write_profile"];

/// The fields of a tool call, or of an imported row.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    fields: Map<String, Value>,
    is_wrapped: bool,
}

impl Arguments {
    /// Lifts a `request` or `scope` that holds the fields.
    pub fn new(fields: Map<String, Value>) -> Self {
        let mut arguments = Self { fields, is_wrapped: false };
        arguments.is_wrapped = arguments.lift("request");
        // As a record shows it: `{"scope": "PROJECT", "project_id": …}`.
        arguments.lift("scope");
        arguments
    }

    /// If `key` holds an object, puts its fields in its place.
    fn lift(&mut self, key: &str) -> bool {
        let Ok(Some(inner)) = self.object(key) else { return false };
        self.fields.remove(key);
        for (key, value) in inner.fields {
            if !is_absent(&value) || !self.fields.contains_key(&key) {
                self.fields.insert(key, value);
            }
        }
        true
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.is_wrapped
    }

    pub(crate) fn refuse_claims_of_authority(&self) -> Result<()> {
        match CLAIMS_OF_AUTHORITY.iter().find(|claim| self.get(claim).is_some()) {
            None => Ok(()),
            Some(claim) => Err(CallRefusal::ClaimsAuthority { field: (*claim).into() }.into()),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.fields.get(key).filter(|value| !is_absent(value))
    }

    /// The value, parsed first if it is JSON sent as a string.
    fn unquoted(&self, key: &str) -> Option<Value> {
        let value = self.get(key)?;
        let parsed = value.as_str().and_then(|text| serde_json::from_str(text).ok());
        Some(parsed.unwrap_or_else(|| value.clone())).filter(|value| !is_absent(value))
    }

    /// A field that must be text, if it is there.
    pub fn text(&self, key: &str) -> Result<Option<&str>> {
        self.get(key)
            .map(|value| {
                value.as_str().ok_or_else(|| ArgumentRefusal::NotText { field: key.into() }.into())
            })
            .transpose()
    }

    /// [`Arguments::text`], owned.
    pub fn string(&self, key: &str) -> Result<Option<String>> {
        Ok(self.text(key)?.map(str::to_owned))
    }

    /// Text that must be there, though it may be empty.
    pub(crate) fn required_text(&self, key: &str) -> Result<&str> {
        match self.fields.get(key) {
            None | Some(Value::Null) => Err(missing(key)),
            Some(value) => {
                value.as_str().ok_or_else(|| ArgumentRefusal::NotText { field: key.into() }.into())
            }
        }
    }

    pub(crate) fn number(&self, key: &str) -> Result<Option<f64>> {
        let number = |value: Value| {
            value.as_f64().ok_or_else(|| ArgumentRefusal::NotNumber { field: key.into() }.into())
        };
        self.unquoted(key).map(number).transpose()
    }

    /// True or false, also as a spreadsheet writes them.
    pub(crate) fn flag(&self, key: &str) -> Result<Option<bool>> {
        let flag = |value: &Value| {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match text.trim().to_ascii_lowercase().as_str() {
                "true" | "yes" | "1" => Ok(true),
                "false" | "no" | "0" => Ok(false),
                _ => {
                    let choices = vec!["true".into(), "false".into()];
                    Err(ArgumentRefusal::NotAmong { field: key.into(), choices }.into())
                }
            }
        };
        self.get(key).map(flag).transpose()
    }

    /// A whole number from 1 up.
    pub(crate) fn count(&self, key: &str) -> Result<Option<usize>> {
        match self.number(key)? {
            None => Ok(None),
            Some(number) if number >= 1.0 && number.fract() == 0.0 => Ok(Some(number as usize)),
            Some(_) => Err(ArgumentRefusal::NotCount { field: key.into() }.into()),
        }
    }

    /// A field that must name one of an enum's values, if it is there.
    pub fn name<T: Named>(&self, key: &str) -> Result<Option<T>> {
        let unknown = || {
            let choices = T::names().into_iter().map(str::to_owned).collect();
            ArgumentRefusal::NotAmong { field: key.into(), choices }.into()
        };
        self.text(key)?.map(|text| T::from_name(text).ok_or_else(unknown)).transpose()
    }

    pub(crate) fn list(&self, key: &str) -> Result<Option<Vec<String>>> {
        let items = match (self.unquoted(key), self.get(key)) {
            (None, _) => return Ok(None),
            (Some(Value::Array(items)), _) => {
                items.iter().map(|item| item.as_str().map(str::to_owned)).collect()
            }
            (_, Some(Value::String(text))) if !text.trim_start().starts_with(['[', '{']) => {
                Some(text.split(',').map(str::to_owned).collect())
            }
            _ => None,
        };
        items.map(Some).ok_or_else(|| ArgumentRefusal::NotList { field: key.into() }.into())
    }

    pub(crate) fn object(&self, key: &str) -> Result<Option<Self>> {
        match self.unquoted(key) {
            None => Ok(None),
            Some(Value::Object(fields)) => Ok(Some(Self::new(fields))),
            Some(_) => Err(ArgumentRefusal::NotObject { field: key.into() }.into()),
        }
    }
}

fn is_absent(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

pub(crate) fn missing(key: &str) -> Error {
    ArgumentRefusal::Missing { field: key.into() }.into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use vouchsafe_core::ErrorCode;
    use vouchsafe_core::crdt::ScopeKind;

    use super::*;

    fn of(fields: Value) -> Arguments {
        Arguments::new(serde_json::from_value(fields).unwrap())
    }

    #[test]
    fn values_are_read_as_models_send_them() {
        let sent = of(json!({"n": "3", "a": "[\"x\",\"y\"]", "b": "x,y", "scope": "global user"}));
        assert_eq!(sent.count("n").unwrap(), Some(3));
        for key in ["a", "b"] {
            assert_eq!(sent.list(key).unwrap().unwrap(), ["x", "y"]);
        }
        assert_eq!(sent.name("scope").unwrap(), Some(ScopeKind::GlobalUser));
    }

    #[test]
    fn an_empty_value_is_an_absent_one() {
        for empty in [json!(null), json!(" "), json!([]), json!({})] {
            let sent = of(json!({"key": empty}));
            assert_eq!((sent.text("key").unwrap(), sent.count("key").unwrap()), (None, None));
        }
    }

    #[test]
    fn a_wrapped_request_and_a_records_scope_are_lifted() {
        let scope = json!({"scope": "PROJECT", "project_id": "app"});
        let sent = of(json!({"query": "kept", "request": {"query": "", "scope": scope}}));
        let read = ["query", "scope", "project_id"].map(|key| sent.text(key).unwrap());
        assert_eq!(read, [Some("kept"), Some("PROJECT"), Some("app")]);
    }

    #[test]
    fn a_wrong_value_is_refused_by_its_fields_name() {
        for wrong in [json!(0), json!(1.5), json!("many"), json!(true)] {
            let refusal = of(json!({"top_k": wrong})).count("top_k").unwrap_err();
            assert!(refusal.to_string().starts_with("`top_k` must be"), "{refusal}");
        }
        let claim = of(json!({"author": "owner"})).refuse_claims_of_authority().unwrap_err();
        assert_eq!(claim.error_code, ErrorCode::HostIdentityClaimDenied);
    }
}
