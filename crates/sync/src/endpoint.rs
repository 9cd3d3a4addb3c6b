//! The iroh endpoint. Its defaults call public relays and DNS servers; this one calls only the
//! relay that the owner chose.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{BindOpts, Connection, NetReportConfig, PortmapperConfig, presets};
use iroh::{Endpoint, EndpointAddr, PublicKey, RelayMode, SecretKey, TransportAddr, Watcher};
use iroh_mdns_address_lookup::MdnsAddressLookup;
use vouchsafe_core::crdt::{DeviceId, Relay};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::Cause;

use crate::SharedVault;
use crate::relay_access::with_system_settings;

pub(crate) const SYNC_PROTOCOL: &[u8] = b"vouchsafe/sync/1";
pub(crate) const PAIR_PROTOCOL: &[u8] = b"vouchsafe/pair/2";
pub(crate) const CODE_PROTOCOL: &[u8] = b"vouchsafe/code/1";
pub(crate) const MDNS_SERVICE: &str = "vouchsafe";
const PORT_KEY: &str = "port";
const DIAL_PATIENCE: Duration = Duration::from_secs(8);
const INTERFACE_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug)]
pub struct Network {
    /// Without one, every interface on a port that is kept from one run to the next.
    pub listen: Option<SocketAddr>,
    /// Whether to look for devices with mDNS, and through the relay if one is chosen.
    pub discovery: bool,
}

impl Network {
    /// The flags that start the app, or `vouchsafe serve`, on this network.
    pub fn flags(&self) -> Vec<String> {
        let listen = self.listen.map(|address| ["--listen".into(), address.to_string()]);
        let discovery = (!self.discovery).then(|| "--no-discovery".into());
        listen.into_iter().flatten().chain(discovery).collect()
    }
}

/// The relays that a choice stands for.
pub(crate) fn relays(relay: &Relay) -> RelayMode {
    match relay {
        Relay::Off => RelayMode::Disabled,
        Relay::Public => RelayMode::Default,
        // An address that cannot be read must not stop the sync that would bring a better one.
        Relay::Own { url } => {
            url.parse().map_or(RelayMode::Disabled, |url| RelayMode::custom([url]))
        }
    }
}

pub(crate) async fn open(
    vault: &SharedVault,
    key: &SecretKey,
    network: Network,
    relays: &RelayMode,
) -> Result<Endpoint> {
    let endpoint = match network.listen {
        Some(address) => bind(key, relays, address, None).await?,
        None => bind_everywhere(vault, key, relays).await?,
    };
    // Without multicast, sync still works through the addresses that are known.
    if network.discovery
        && let Ok(mdns) =
            MdnsAddressLookup::builder().service_name(MDNS_SERVICE).build(key.public())
        && let Ok(lookup) = endpoint.address_lookup()
    {
        lookup.add(mdns);
    }
    Ok(endpoint)
}

/// Uses the same port as last time if it is free, so that paired devices still know the address.
async fn bind_everywhere(
    vault: &SharedVault,
    key: &SecretKey,
    relays: &RelayMode,
) -> Result<Endpoint> {
    let on_port = |port| {
        bind(
            key,
            relays,
            (Ipv4Addr::UNSPECIFIED, port).into(),
            Some((Ipv6Addr::UNSPECIFIED, port).into()),
        )
    };
    if let Some(port) = vault.with(|vault| vault.replica().recall(PORT_KEY)).await?
        && let Ok(endpoint) = on_port(port).await
    {
        return Ok(endpoint);
    }
    let endpoint = on_port(0).await?;
    if let Some(port) = endpoint.bound_sockets().first().map(SocketAddr::port) {
        vault.with(move |vault| vault.replica().keep(PORT_KEY, &port)).await?;
    }
    Ok(endpoint)
}

async fn bind(
    key: &SecretKey,
    relays: &RelayMode,
    address: SocketAddr,
    also: Option<SocketAddr>,
) -> Result<Endpoint> {
    let failed = |cause: String| {
        Error::from(SyncRefusal::CannotListen {
            address: address.to_string(),
            cause: Cause::other(cause),
        })
    };
    // Probes go only to the relays in use. Without these, one that speaks no QUIC is never picked.
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    let mut builder = with_system_settings(Endpoint::builder(presets::Minimal), relays)
        .secret_key(key.clone())
        .alpns(vec![SYNC_PROTOCOL.to_vec(), PAIR_PROTOCOL.to_vec(), CODE_PROTOCOL.to_vec()])
        .relay_mode(relays.clone())
        .portmapper_config(PortmapperConfig::Disabled)
        .net_report_config(probes)
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .clear_ip_transports();
    for (socket, is_required) in [(address, true)].into_iter().chain(also.map(|also| (also, false)))
    {
        let options = BindOpts::default().set_is_required(is_required);
        builder =
            builder.bind_addr_with_opts(socket, options).map_err(|e| failed(e.to_string()))?;
    }
    builder.bind().await.map_err(|error| failed(format!("{error:#}")))
}

/// Where others can reach this endpoint.
pub(crate) async fn own_addresses(endpoint: &Endpoint) -> Vec<SocketAddr> {
    let mut watcher = endpoint.watch_addr();
    let found = async {
        while watcher.get().ip_addrs().next().is_none() && watcher.updated().await.is_ok() {}
    };
    tokio::time::timeout(INTERFACE_PATIENCE, found).await.ok();
    endpoint.addr().ip_addrs().copied().collect()
}

/// Nothing, if the device cannot be reached. iroh proves that whoever answers holds its key.
pub(crate) async fn dial(
    endpoint: &Endpoint,
    device: DeviceId,
    addresses: impl IntoIterator<Item = TransportAddr>,
    protocol: &[u8],
) -> Option<Connection> {
    let target = EndpointAddr::from_parts(PublicKey::from_bytes(&device.0).ok()?, addresses);
    tokio::time::timeout(DIAL_PATIENCE, endpoint.connect(target, protocol)).await.ok()?.ok()
}

pub(crate) fn remote_device(connection: &Connection) -> DeviceId {
    DeviceId(*connection.remote_id().as_bytes())
}

pub(crate) fn remote_addresses(connection: &Connection) -> Vec<SocketAddr> {
    let of_path = |address: &TransportAddr| match address {
        TransportAddr::Ip(address) => Some(*address),
        _ => None,
    };
    connection.paths().iter().filter_map(|path| of_path(path.remote_addr())).collect()
}
