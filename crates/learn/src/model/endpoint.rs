//! The client of an OpenAI-compatible endpoint.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};
use url::{Host, Url};
use vouchsafe_platform::Cause;

use super::dialect::Dialect;
use super::reply::{self, Completion, blames_the_length};
use super::{LanguageModel, ModelError};

const CONNECT_PATIENCE: Duration = Duration::from_secs(15);
const RETRIES: u32 = 2;
/// A server that asks for a longer wait is left for the next run.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const MOST_ANSWER_BYTES: u64 = 1 << 20;
const CHAT: &str = "/chat/completions";

/// Why an address cannot be an endpoint's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AddressError {
    NotHttp,
    /// It has a password or a query, either of which may be a key.
    HasCredentials,
}

pub struct Endpoint {
    url: String,
    model: String,
    key: Option<String>,
    agent: Agent,
    /// What the server has not yet refused.
    dialect: Cell<Dialect>,
}

impl Endpoint {
    /// The base address as it is kept, or what is wrong with it.
    pub fn address(typed: &str) -> Result<String, AddressError> {
        let url =
            Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(AddressError::NotHttp)?;
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
            return Err(AddressError::HasCredentials);
        }
        let path = url.path().trim_end_matches('/');
        let path = path.strip_suffix(CHAT).unwrap_or(if path.is_empty() { "/v1" } else { path });
        Ok(format!("{}{path}", url.origin().ascii_serialization()))
    }

    pub fn is_on_this_device(address: &str) -> bool {
        Url::parse(address).is_ok_and(|url| match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            None => false,
        })
    }

    /// Ollama passes a request for a model that is tagged so on to its own servers.
    pub fn is_cloud_model(model: &str) -> bool {
        model
            .trim()
            .to_lowercase()
            .split(':')
            .enumerate()
            .any(|(at, part)| part.ends_with("-cloud") || at > 0 && part == "cloud")
    }

    /// It follows no redirect, so the journal goes only where the owner said.
    #[allow(deprecated, reason = "sync links ring already")]
    pub fn new(address: &str, model: &str, key: Option<String>, patience: Duration) -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("vouchsafe/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(CONNECT_PATIENCE))
            .timeout_global(Some(patience));
        if Self::is_on_this_device(address) {
            config = config.proxy(None);
        }
        let (url, agent) = (format!("{address}{CHAT}"), config.build().new_agent());
        Self { url, model: model.into(), key, agent, dialect: Cell::new(Dialect::FULL) }
    }

    /// Asks for a word, with nothing from the journal.
    pub fn check(&self) -> Result<(), ModelError> {
        let schema = json!({
            "type": "object", "properties": {}, "required": [], "additionalProperties": false,
        });
        let answer =
            self.complete("Answer with an empty JSON object.", "Are you there?", &schema)?;
        let said = answer.rsplit("</think>").next().unwrap_or_default();
        if said.trim().is_empty() { Err(ModelError::Garbled) } else { Ok(()) }
    }

    /// The status, the wait that the server asks for, and the body.
    fn post(&self, body: &Value) -> Result<(u16, Option<Duration>, String), ModelError> {
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.send(body.to_string()).map_err(failure)?;
        let wait = reply::wait_asked_for(response.headers());
        let reader = response.body_mut().with_config().limit(MOST_ANSWER_BYTES).lossy_utf8(true);
        let text = reader.read_to_string().map_err(failure)?;
        Ok((response.status().as_u16(), wait, text))
    }

    fn tells_the_key(&self, text: &str) -> bool {
        self.key.as_ref().is_some_and(|key| key.len() >= 12 && text.contains(key))
    }
}

impl LanguageModel for Endpoint {
    fn complete(
        &self,
        instructions: &str,
        notes: &str,
        schema: &Value,
    ) -> Result<String, ModelError> {
        let mut retries = 0;
        loop {
            let messages = [("system", instructions), ("user", notes)]
                .map(|(role, content)| json!({"role": role, "content": content}));
            let mut body = json!({"model": self.model, "messages": messages});
            let dialect = self.dialect.get();
            dialect.add_to(&mut body, schema);
            let (status, wait, text) = self.post(&body)?;
            let wait = wait.unwrap_or(Duration::from_millis(500 << retries));
            match status {
                200 => match reply::completion(&text)? {
                    Completion::Answer(text) if self.tells_the_key(&text) => {
                        return Err(ModelError::Garbled);
                    }
                    Completion::Answer(text) => return Ok(text),
                    Completion::OnlyThoughts => {
                        self.dialect.set(dialect.with_room_to_think().ok_or(ModelError::TooLong)?);
                    }
                },
                401 | 403 => return Err(ModelError::Unauthorised),
                402 => return Err(ModelError::OutOfCredit),
                429 if text.contains("insufficient_quota") => return Err(ModelError::OutOfCredit),
                413 => return Err(ModelError::TooLong),
                400 | 422 | 500 if blames_the_length(&text) => return Err(ModelError::TooLong),
                400 if text.contains("content_filter") => return Err(ModelError::Declined),
                // Older versions of llama.cpp answer a format that they lack with 500.
                400 | 422 | 500 if status != 500 || text.contains("response_format") => {
                    self.dialect
                        .set(dialect.after_refusal(&text).ok_or(ModelError::Refused(status))?);
                }
                408 | 429 | 500..=599 if retries < RETRIES && wait <= LONGEST_WAIT => {
                    std::thread::sleep(wait);
                    retries += 1;
                }
                429 => return Err(ModelError::RateLimited),
                _ => return Err(ModelError::Refused(status)),
            }
        }
    }
}

fn failure(error: ureq::Error) -> ModelError {
    match error {
        ureq::Error::Timeout(_) => ModelError::TimedOut,
        ureq::Error::BodyExceedsLimit(_) => ModelError::Garbled,
        ureq::Error::Io(cause) => ModelError::Unreachable(cause.into()),
        other => ModelError::Unreachable(Cause::other(other)),
    }
}
