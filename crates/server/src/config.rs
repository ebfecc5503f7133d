//! Command-line options, and the origin and trusted-proxy checks that they configure.

use axum::http::{HeaderMap, Uri};
use clap::Parser;
use ipnet::IpNet;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

#[derive(Parser)]
#[command(version, about)]
pub struct Config {
    /// The address to listen on; 0.0.0.0:8080 accepts connections from other machines
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub listen: String,
    /// The directory that contains the built game
    #[arg(long, value_name = "DIR", default_value = "dist")]
    pub assets: PathBuf,
    /// Another origin whose embeds may use rooms, such as https://example.com, or * for any
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = parse_origin)]
    pub allow_origin: Vec<String>,
    /// The IP address or CIDR range of a reverse proxy whose X-Forwarded-For header is trusted
    #[arg(long, value_name = "ADDR", value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxy: Vec<IpNet>,
    /// The maximum number of rooms
    #[arg(long, value_name = "N", default_value_t = 5000)]
    pub max_rooms: usize,
    /// The maximum number of connections
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub max_connections: usize,
    /// The maximum number of connections per client address; loopback and trusted proxies are exempt
    #[arg(long, value_name = "N", default_value_t = 256)]
    pub max_per_address: usize,
    /// The maximum number of bots in all rooms together
    #[arg(long, value_name = "N", default_value_t = 24)]
    pub max_bots: usize,
    /// The idle timeout: a connection that sends nothing, not even a pong, is closed after it
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = 1..=3600)]
    pub silence_seconds: i64,
    /// The shutdown timeout: how long running rounds may continue after SIGTERM or Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    pub shutdown_seconds: u64,
    /// The log level: error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
}

#[derive(Debug, thiserror::Error)]
enum OptionError {
    #[error("write it with its scheme, as in https://example.com")]
    OriginWithoutScheme,
    #[error("expected an IP address or a CIDR range, as in 127.0.0.1 or 10.0.0.0/8")]
    InvalidNetwork,
}

/// Returns the `Origin` header that a browser would send from a page at the URL `text`.
fn parse_origin(text: &str) -> Result<String, OptionError> {
    let text = text.trim().to_ascii_lowercase();
    if text == "*" {
        return Ok(text);
    }
    let uri = text.parse::<Uri>().unwrap_or_default();
    match (uri.scheme_str(), uri.host(), uri.port_u16()) {
        (Some(scheme @ "http"), Some(host), None | Some(80))
        | (Some(scheme @ "https"), Some(host), None | Some(443)) => {
            Ok(format!("{scheme}://{host}"))
        }
        (Some(scheme), Some(host), Some(port)) => Ok(format!("{scheme}://{host}:{port}")),
        _ => Err(OptionError::OriginWithoutScheme),
    }
}

fn parse_network(text: &str) -> Result<IpNet, OptionError> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| OptionError::InvalidNetwork)
}

/// Parses one element of `X-Forwarded-For`. Some proxies append the client's port.
fn parse_forwarded_address(text: &str) -> Option<IpAddr> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse::<SocketAddr>().map(|address| address.ip())).ok()
}

impl Config {
    /// Whether a page at `origin` may join a room on `host`. Only browsers send an origin.
    pub fn is_origin_allowed(&self, origin: Option<&str>, host: &str) -> bool {
        origin.is_none_or(|origin| {
            origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host))
                || self.allow_origin.iter().any(|allowed| allowed == "*" || allowed == origin)
        })
    }

    pub fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxy.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Returns the client's address if `peer` is a trusted proxy that reports one: the last element
    /// of `X-Forwarded-For` that is not a trusted proxy itself. The client controls all before it.
    pub fn find_forwarded_address(&self, peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
        let lists = headers.get_all("x-forwarded-for").into_iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut client = None;
        while self.is_trusted_proxy(client.unwrap_or(peer))
            && let Some(hop) = hops.next().and_then(|hop| str::from_utf8(hop).ok())
            && let Some(address) = parse_forwarded_address(hop)
        {
            client = Some(address.to_canonical());
        }
        client
    }
}
