//! Reaching a relay from a managed network: through its proxy, and trusting its certificates.

use std::net::IpAddr;
use std::sync::Arc;

use iroh::RelayMode;
use iroh::endpoint::Builder;
use iroh::tls::CaTlsConfig;
use rustls_platform_verifier::Verifier;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

pub(crate) fn with_system_settings(builder: Builder, relays: &RelayMode) -> Builder {
    let urls: Vec<_> = relays.relay_map().urls();
    let Some(relay) = urls.first() else { return builder };
    // A system without certificates, such as a container, still reaches the public relays.
    let roots =
        CaTlsConfig::custom_server_cert_verifier(Arc::new(|provider| {
            match Verifier::new(Arc::clone(&provider)) {
                Ok(system) => Ok(Arc::new(system)),
                Err(_) => CaTlsConfig::embedded().server_cert_verifier(provider),
            }
        }));
    let builder = builder.ca_tls_config(roots);
    match proxy_for(relay.as_str()).and_then(|proxy| proxy.uri().to_string().parse().ok()) {
        Some(proxy) => builder.proxy_url(proxy),
        None => builder,
    }
}

/// The one that the model's download would take. iroh's own choice knows nothing of `NO_PROXY`.
fn proxy_for(relay: &str) -> Option<Proxy> {
    let relay: Uri = relay.parse().ok()?;
    let host = relay.host()?.trim_matches(['[', ']']);
    let is_here = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let usual = Proxy::try_from_env().filter(|proxy| !is_here && !proxy.is_no_proxy(&relay))?;
    // iroh speaks no SOCKS, which `ALL_PROXY` often names beside an HTTP proxy.
    let for_https = ["HTTPS_PROXY", "https_proxy"].into_iter().flat_map(std::env::var);
    let mut all = std::iter::once(usual).chain(for_https.flat_map(|url| Proxy::new(&url)));
    all.find(|proxy| matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https))
}
