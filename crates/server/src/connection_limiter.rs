//! Connection limits: in total, and per client address.

use crate::config::Config;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

/// Connections over the limit that are still accepted, so that they can receive a close code.
const OVERFLOW_CONNECTIONS: usize = 64;
/// File descriptors that are reserved for everything but connections.
const RESERVED_DESCRIPTORS: usize = 64;

#[derive(Default)]
struct ConnectionCounts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

pub struct ConnectionLimiter {
    max_connections: usize,
    max_per_address: usize,
    counts: Mutex<ConnectionCounts>,
}

/// Counts one connection against the total until it is dropped.
pub struct ConnectionPermit {
    limiter: Arc<ConnectionLimiter>,
    _address_permit: Option<AddressPermit>,
    pub peer_address: IpAddr,
    /// The server was at `max_connections`, so this connection may not join a room.
    pub is_overflow: bool,
}

/// Counts one connection against its client's address until it is dropped.
pub struct AddressPermit {
    limiter: Arc<ConnectionLimiter>,
    key: IpAddr,
}

/// Returns an IPv4 address as it is, and an IPv6 address's /64 prefix, which one subscriber owns.
fn to_limit_key(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl ConnectionLimiter {
    /// Raises the process's limit on open files as far as `config.max_connections` needs.
    pub fn new(config: &Config) -> Arc<Self> {
        let overhead = OVERFLOW_CONNECTIONS + RESERVED_DESCRIPTORS;
        let required = config.max_connections.saturating_add(overhead) as u64;
        let granted = rlimit::increase_nofile_limit(required).unwrap_or(required).min(required);
        let max_connections = (granted as usize).saturating_sub(overhead);
        if max_connections < config.max_connections {
            tracing::warn!(connections = max_connections, "the limit on open files allows no more");
        }
        let max_per_address = config.max_per_address;
        Arc::new(Self { max_connections, max_per_address, counts: Mutex::default() })
    }

    pub fn connection_count(&self) -> usize {
        self.counts.lock().unwrap().total
    }

    /// Returns `None` at a limit. Loopback and trusted proxies have no per-address limit.
    pub fn acquire_connection(
        self: &Arc<Self>,
        peer_address: IpAddr,
        is_trusted_proxy: bool,
    ) -> Option<ConnectionPermit> {
        let peer_address = peer_address.to_canonical();
        let is_exempt = is_trusted_proxy || peer_address.is_loopback();
        let _address_permit =
            if is_exempt { None } else { Some(self.acquire_address(peer_address)?) };
        let mut counts = self.counts.lock().unwrap();
        if counts.total >= self.max_connections + OVERFLOW_CONNECTIONS {
            return None;
        }
        counts.total += 1;
        let is_overflow = counts.total > self.max_connections;
        Some(ConnectionPermit { limiter: self.clone(), _address_permit, peer_address, is_overflow })
    }

    /// Returns `None` if `address` already has `max_per_address` connections.
    pub fn acquire_address(self: &Arc<Self>, address: IpAddr) -> Option<AddressPermit> {
        let (key, mut counts) = (to_limit_key(address), self.counts.lock().unwrap());
        let count = counts.by_address.get(&key).copied().unwrap_or(0);
        (count < self.max_per_address).then(|| {
            counts.by_address.insert(key, count + 1);
            AddressPermit { limiter: self.clone(), key }
        })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.limiter.counts.lock().unwrap().total -= 1;
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let mut counts = self.limiter.counts.lock().unwrap();
        if let Some(count @ 2..) = counts.by_address.remove(&self.key) {
            counts.by_address.insert(self.key, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn per_address_limit_applies_to_all_but_loopback_and_trusted_proxies() {
        let counts = Mutex::default();
        let limiter =
            Arc::new(ConnectionLimiter { max_connections: 100, max_per_address: 2, counts });
        let acquire = |address: &str| limiter.acquire_connection(address.parse().unwrap(), false);
        for [first, second, third] in [
            ["192.0.2.1", "192.0.2.1", "::ffff:192.0.2.1"],
            ["2001:db8::1", "2001:db8::2", "2001:db8::3"],
        ] {
            let (first, _second) = (acquire(first).unwrap(), acquire(second).unwrap());
            assert!(acquire(third).is_none());
            assert!(limiter.acquire_connection(third.parse().unwrap(), true).is_some());
            assert!(acquire("192.0.2.2").is_some());
            drop(first);
            assert!(acquire(third).is_some());
        }
        let permits: Vec<_> = (0..200).filter_map(|_| acquire("127.0.0.1")).collect();
        assert_eq!(permits.iter().filter(|permit| !permit.is_overflow).count(), 100);
        assert_eq!(permits.len(), 100 + OVERFLOW_CONNECTIONS);
        assert!(acquire("192.0.2.3").is_none());
        assert!(limiter.counts.lock().unwrap().by_address.is_empty());
    }
}
