//! Asks Hugging Face, or a mirror of it, for the model's files.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::http::{HeaderMap, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use crate::ModelError;
use crate::release::{MODEL_NAME, Part, REVISION};

pub(crate) const HUGGING_FACE: &str = "https://huggingface.co";
const PATIENCE: Duration = Duration::from_secs(30);

/// The hub wants to be asked later.
#[derive(Debug, thiserror::Error)]
#[error("it answered {status}")]
pub(crate) struct Busy {
    status: StatusCode,
    pub wait: Option<Duration>,
}

#[derive(Clone)]
pub(crate) struct Hub {
    endpoint: String,
    agent: Agent,
}

impl Hub {
    /// It trusts the system's certificates, and takes its proxy from the environment.
    #[allow(deprecated, reason = "sync links ring already, and the files are public and pinned")]
    pub fn at(endpoint: &str) -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .user_agent(concat!("vouchsafe/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        Self { endpoint: endpoint.trim_end_matches('/').into(), agent: config.build().new_agent() }
    }

    /// A file from the byte `from` on, or whole if the hub cannot resume. Says which byte is first.
    pub fn open(&self, part: &Part, from: u64) -> io::Result<(u64, impl Read + use<>)> {
        let url = format!("{}/{MODEL_NAME}/resolve/{REVISION}/{}", self.endpoint, part.name);
        let mut request = self.agent.get(url);
        if from > 0 {
            request = request.header("Range", format!("bytes={from}-"));
        }
        let response = request.call().map_err(ureq::Error::into_io)?;
        let wait = wait_asked_for(response.headers());
        let first = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT => from,
            status if status == StatusCode::TOO_MANY_REQUESTS || wait.is_some() => {
                return Err(io::Error::other(Busy { status, wait }));
            }
            status => return Err(io::Error::other(format!("it answered {status}"))),
        };
        Ok((first, response.into_body().into_reader()))
    }

    /// It names the host alone, since a mirror's address may hold a password.
    pub fn failure(&self, cause: impl ToString) -> ModelError {
        let address = self.endpoint.parse::<Uri>().ok();
        let host = address.as_ref().and_then(Uri::host).unwrap_or("HF_ENDPOINT");
        ModelError::Download { host: host.into(), cause: cause.to_string() }
    }
}

/// In `Retry-After`, or as Hugging Face says it: `RateLimit: "resolvers";r=0;t=SECONDS`.
fn wait_asked_for(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let of_limit = || {
        let parts = Vec::from_iter(header("ratelimit")?.split(';').map(str::trim));
        parts.iter().find_map(|part| part.strip_prefix("t=")).filter(|_| parts.contains(&"r=0"))
    };
    header("retry-after").or_else(of_limit)?.trim().parse().ok().map(Duration::from_secs)
}
