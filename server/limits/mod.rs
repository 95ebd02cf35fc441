//! How much clients may ask for. `docs/limits.md` lists every limit.

mod occupancy;

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

pub(crate) use self::occupancy::Permit;
use self::occupancy::{Full, Occupancy};
use crate::Config;
use crate::error::{Error, Result};
use crate::ids::{TokenHash, WatchId};

pub(crate) const MAX_HEADERS: usize = 64 * 1024;

/// The largest request body, and the largest socket message, in bytes.
pub(crate) const MAX_BODY: usize = 16 * 1024;

/// What a route may be asked from one address. A school is one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    /// The page and its files, a room's state, and all else that costs next to nothing.
    Light,
    /// What stores a little. Everyone may take a seat and ask for alerts in the same minute.
    Write,
    /// Everyone may make a room in the same minute.
    NewRoom,
    /// A review is some twenty requests, and a class may ask for hints all at once.
    Analysis,
    /// A class may all step through a game, at twenty moves a request.
    History,
}

impl Rate {
    const ALL: [Self; 5] = [
        Self::Light,
        Self::Write,
        Self::NewRoom,
        Self::Analysis,
        Self::History,
    ];

    const fn quota(self) -> (Quota, &'static str) {
        match self {
            Self::Light => (per_second(500, 10_000), "requests from this address"),
            Self::Write => (per_second(20, 2000), "changes from this address"),
            Self::NewRoom => (
                per_second(2, 600),
                "new rooms, guesses or downloads from this address",
            ),
            Self::Analysis => (per_second(10, 400), "analyses from this address"),
            Self::History => (per_second(20, 600), "requests for moves from this address"),
        }
    }
}

/// Far above any hand, and enough for a program to play a long match at full speed.
const MESSAGES: Quota = per_second(50, 1000);

/// All the sockets of one address, in whatever rooms.
const MESSAGES_AN_ADDRESS: Quota = per_second(2000, 20_000);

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

/// One seat, or the watchers, of one room at one address. A new socket does not make a new one.
type Speaker = (IpAddr, WatchId, Option<TokenHash>);

pub(crate) struct Limits {
    enforced: bool,
    proxies: Vec<IpNet>,
    routes: [DefaultKeyedRateLimiter<IpAddr>; Rate::ALL.len()],
    messages: DefaultKeyedRateLimiter<Speaker>,
    all_messages: DefaultKeyedRateLimiter<IpAddr>,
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
            routes: Rate::ALL.map(|rate| RateLimiter::keyed(rate.quota().0)),
            messages: RateLimiter::keyed(MESSAGES),
            all_messages: RateLimiter::keyed(MESSAGES_AN_ADDRESS),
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

    pub(crate) fn admit(&self, rate: Rate, address: IpAddr) -> Result<()> {
        self.check(
            &self.routes[rate as usize],
            &subscriber(address),
            rate.quota().1,
        )
    }

    pub(crate) fn admit_message(&self, (address, room, token): Speaker) -> Result<()> {
        let address = subscriber(address);
        self.check(&self.messages, &(address, room, token), "messages")?;
        self.check(&self.all_messages, &address, "messages from this address")
    }

    fn check<K: Hash + Eq + Clone>(
        &self,
        limiter: &DefaultKeyedRateLimiter<K>,
        key: &K,
        what: &'static str,
    ) -> Result<()> {
        if !self.enforced {
            return Ok(());
        }
        if limiter.len() >= REMEMBERED_ADDRESSES {
            limiter.retain_recent();
        }
        if limiter.len() >= REMEMBERED_ADDRESSES || limiter.check_key(key).is_err() {
            return Err(Error::RateLimited(what));
        }
        Ok(())
    }

    pub(crate) fn for_socket(&self) -> MessageLimit {
        MessageLimit(self.enforced.then(|| RateLimiter::direct(MESSAGES)))
    }
}

/// The allowance of one socket, which also covers its pings and its first `hello`.
pub(crate) struct MessageLimit(Option<DefaultDirectRateLimiter>);

impl MessageLimit {
    pub(crate) fn admit(&self) -> Result<()> {
        match &self.0 {
            Some(limiter) if limiter.check().is_err() => Err(Error::RateLimited("messages")),
            _ => Ok(()),
        }
    }
}
