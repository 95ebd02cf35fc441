//! How much clients may ask for. `docs/limits.md` lists every limit.

mod occupancy;

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

pub(crate) use self::occupancy::Permit;
use self::occupancy::{Full, Occupancy};
use crate::Config;
use crate::error::{Error, Result};

/// The largest request body, and the largest socket message, in bytes.
pub(crate) const MAX_BODY: usize = 16 * 1024;

/// A school behind one address may all make rooms in the same minute.
const NEW_ROOMS: Quota = per_second(2, 600);

/// A review is some twenty requests, and a class may ask for hints all at once.
const ANALYSES: Quota = per_second(10, 400);

/// Far above any hand, and enough for a program to play a long match at full speed.
const MESSAGES: Quota = per_second(50, 1000);

/// A school of 300 with five tabs each, and more.
const SOCKETS_AN_ADDRESS: usize = 2000;

/// Connections that are not sockets. A browser opens up to six.
const CONNECTIONS_AN_ADDRESS: usize = 4000;
const CONNECTIONS: usize = 20_000;

/// At this many addresses, those whose allowance has refilled are forgotten. If none has, the
/// server is under a flood, and refuses until some do.
const REMEMBERED_ADDRESSES: usize = 50_000;

const fn per_second(rate: u32, burst: u32) -> Quota {
    let (Some(rate), Some(burst)) = (NonZeroU32::new(rate), NonZeroU32::new(burst)) else {
        panic!("a quota cannot be zero");
    };
    Quota::per_second(rate).allow_burst(burst)
}

pub(crate) struct Limits {
    enforced: bool,
    proxies: Vec<IpNet>,
    new_rooms: DefaultKeyedRateLimiter<IpAddr>,
    analyses: DefaultKeyedRateLimiter<IpAddr>,
    connections: Arc<Occupancy>,
    sockets: Arc<Occupancy>,
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address @ IpAddr::V4(_) => address,
    }
}

impl Limits {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            enforced: !config.no_rate_limit,
            proxies: config.trusted_proxy.clone(),
            new_rooms: RateLimiter::keyed(NEW_ROOMS),
            analyses: RateLimiter::keyed(ANALYSES),
            connections: Occupancy::new(CONNECTIONS, CONNECTIONS_AN_ADDRESS),
            sockets: Occupancy::new(config.max_sockets, SOCKETS_AN_ADDRESS),
        }
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|proxy| proxy.contains(&address.to_canonical()))
    }

    pub(crate) fn admit_connection(&self, peer: IpAddr) -> Option<Permit> {
        let is_counted = self.enforced && !self.is_proxy(peer);
        self.connections
            .enter(is_counted.then(|| subscriber(peer)))
            .ok()
    }

    pub(crate) fn admit_socket(&self, address: IpAddr) -> Result<Permit> {
        let entered = self
            .sockets
            .enter(self.enforced.then(|| subscriber(address)));
        entered.map_err(|full| match full {
            Full::InAll => Error::ServerFull("sockets"),
            Full::ForAddress => Error::RateLimited("sockets from this address"),
        })
    }

    pub(crate) fn open_sockets(&self) -> usize {
        self.sockets.held()
    }

    pub(crate) fn admit_new_room(&self, address: IpAddr) -> Result<()> {
        self.admit(&self.new_rooms, address, "new rooms from this address")
    }

    pub(crate) fn admit_analysis(&self, address: IpAddr) -> Result<()> {
        self.admit(&self.analyses, address, "analyses from this address")
    }

    fn admit(
        &self,
        limiter: &DefaultKeyedRateLimiter<IpAddr>,
        address: IpAddr,
        what: &'static str,
    ) -> Result<()> {
        if limiter.len() >= REMEMBERED_ADDRESSES {
            limiter.retain_recent();
        }
        let is_flood = limiter.len() >= REMEMBERED_ADDRESSES;
        if self.enforced && (is_flood || limiter.check_key(&subscriber(address)).is_err()) {
            return Err(Error::RateLimited(what));
        }
        Ok(())
    }

    pub(crate) fn for_socket(&self) -> MessageLimit {
        MessageLimit(self.enforced.then(|| RateLimiter::direct(MESSAGES)))
    }
}

/// The allowance of one socket.
pub(crate) struct MessageLimit(Option<DefaultDirectRateLimiter>);

impl MessageLimit {
    pub(crate) fn admit(&self) -> Result<()> {
        match &self.0 {
            Some(limiter) if limiter.check().is_err() => Err(Error::RateLimited("messages")),
            _ => Ok(()),
        }
    }
}
