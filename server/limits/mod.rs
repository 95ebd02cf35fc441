//! How much clients may ask for. `docs/limits.md` lists every limit.
//!
//! Whatever everyone needs has a [`Capacity`], which gives each [`Address`] only a share. What is
//! held for a while is a [`Pool`], what is waited for is a [`FairQueue`], and what is stored has a
//! [`Rate`].

mod address;
pub(crate) mod background;
mod capacity;
mod pool;
mod queue;
mod rates;

use std::net::IpAddr;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use siembra_table::ids::{TokenHash, WatchId};

pub(crate) use self::address::Address;
pub(crate) use self::capacity::{Capacity, Full};
pub(crate) use self::pool::{Permit, Pool};
pub(crate) use self::queue::FairQueue;
pub(crate) use self::rates::Rate;
use self::rates::{Limiter, one_in_seconds, per_second};
use crate::config::Config;
use crate::error::{Error, Result};

pub(crate) const MAX_HEADERS: usize = 64 * 1024;

/// The largest request body, and the largest socket message, in bytes.
pub(crate) const MAX_BODY: usize = 16 * 1024;

/// A school of 300 with five tabs each, and more.
const SOCKETS_AN_ADDRESS: usize = 2000;

/// The bytes that HTTP connections hold, until they close or become sockets.
const CONNECTIONS: Capacity = Capacity {
    in_all: 512 << 20,
    share: 24 << 20,
};

/// The bytes of requests, from their headers until their answers have been taken.
const REQUESTS: Capacity = Capacity {
    in_all: 256 << 20,
    share: 12 << 20,
};

/// The bytes of bodies over [`MAX_BODY`], from before they arrive until they have been worked on.
const UPLOADS: Capacity = Capacity {
    in_all: 12 << 20,
    share: 1 << 20,
};

/// The bytes of answers that grow with a game or a tournament, until they have been taken.
const DOWNLOADS: Capacity = Capacity {
    in_all: 64 << 20,
    share: 4 << 20,
};

/// The bytes of welcomes that sockets have yet to take. A socket has at most one, so the limit on
/// sockets is their limit in all.
const WELCOMES: Capacity = Capacity {
    in_all: usize::MAX,
    share: 4 << 20,
};

/// The changes in logs, while they are loaded and, if they are many, while they stay in memory.
const LOGS: Capacity = Capacity {
    in_all: 10_000_000,
    share: 100_000,
};

/// No move is longer, and hardly any line of chat.
pub(crate) const SHORT_MESSAGE: usize = 256;

/// How long a client gets to send a body, or to take an answer or a message: 30 s, and a second more for each 16 KiB.
pub(crate) fn time_to_take(bytes: usize) -> Duration {
    Duration::from_secs(30 + (bytes >> 14) as u64)
}

/// Far above any hand, and enough for a program to play a long match at full speed.
fn messages() -> Quota {
    per_second(50, 1000)
}

/// One seat, or the watchers, of one room. A new socket does not make a new one.
type Speaker = (WatchId, Option<TokenHash>);

pub(crate) struct Limits {
    is_enforced: bool,
    proxies: Vec<IpNet>,
    rates: [Limiter<()>; Rate::ALL.len()],
    messages: Limiter<Speaker>,
    /// By tournament.
    joins: Limiter<WatchId>,
    sockets: Pool,
    pub(crate) logs: Pool,
    pub(crate) connections: Pool,
    pub(crate) requests: Pool,
    pub(crate) uploads: Pool,
    pub(crate) downloads: Pool,
    /// Apart, so that a wall that is not being read keeps nobody from their game.
    pub(crate) room_welcomes: Pool,
    pub(crate) wall_welcomes: Pool,
}

impl Limits {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            is_enforced: !config.no_rate_limit,
            proxies: config.trusted_proxy.clone(),
            rates: Rate::ALL.map(Rate::limiter),
            messages: Limiter::new(messages(), "messages"),
            // A full tournament can come from one school, and half of it can join again.
            joins: Limiter::new(
                one_in_seconds(600, 400),
                "players have joined this tournament from this address",
            ),
            sockets: Pool::new(Capacity {
                in_all: config.max_sockets,
                share: SOCKETS_AN_ADDRESS,
            }),
            logs: Pool::new(LOGS),
            connections: Pool::new(CONNECTIONS),
            requests: Pool::new(REQUESTS),
            uploads: Pool::new(UPLOADS),
            downloads: Pool::new(DOWNLOADS),
            room_welcomes: Pool::new(WELCOMES),
            wall_welcomes: Pool::new(WELCOMES),
        }
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|proxy| proxy.contains(&address.to_canonical()))
    }

    /// Whose share a client's requests and sockets are taken from.
    pub(crate) fn client(&self, address: IpAddr) -> Address {
        if self.is_enforced {
            address.into()
        } else {
            Address::EXEMPT
        }
    }

    /// Whose share a connection is taken from. A proxy's connections are everyone's.
    pub(crate) fn peer(&self, address: IpAddr) -> Address {
        if self.is_proxy(address) {
            Address::EXEMPT
        } else {
            self.client(address)
        }
    }

    pub(crate) fn admit_socket(&self, address: Address) -> Result<Permit> {
        self.sockets
            .try_take(address, 1)
            .map_err(|full| match full {
                Full::InAll => Error::ServerFull("sockets"),
                Full::Share => Error::RateLimited("sockets from this address"),
            })
    }

    pub(crate) fn open_sockets(&self) -> usize {
        self.sockets.held()
    }

    pub(crate) fn admit(&self, rate: Rate, address: Address) -> Result<()> {
        self.admit_many(rate, address, 1)
    }

    pub(crate) fn admit_many(&self, rate: Rate, address: Address, count: usize) -> Result<()> {
        self.rates[rate as usize].admit(address, (), count)
    }

    pub(crate) fn admit_message(
        &self,
        address: Address,
        speaker: Speaker,
        bytes: usize,
    ) -> Result<()> {
        self.messages.admit(address, speaker, 1)?;
        self.admit(Rate::Message, address)?;
        let long = bytes.saturating_sub(SHORT_MESSAGE);
        self.admit_many(Rate::StoredText, address, long)
    }

    pub(crate) fn admit_join(&self, address: Address, tournament: WatchId) -> Result<()> {
        self.joins.admit(address, tournament, 1)
    }

    pub(crate) fn for_socket(&self) -> MessageLimit {
        MessageLimit(self.is_enforced.then(|| RateLimiter::direct(messages())))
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
