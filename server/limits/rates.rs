//! How often one address may do something. What is stored outlasts any request, so its rate is
//! also an address's share of it.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Address;
use crate::error::{Error, Result};

/// At this many keys, those whose allowance has refilled are forgotten. If none has, the server is
/// under a flood, and refuses until some do.
const REMEMBERED: usize = 50_000;

/// What may be asked from one address. A school is one address.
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
    /// Each may cost a TLS handshake.
    Connection,
    /// The messages on all of its sockets, in whatever rooms.
    Message,
    /// New rooms over the 90 days that they are kept. It comes to under half of the default most.
    StoredRoom,
    /// Copies of games over the hour that they are kept. It comes to an eighth of the most.
    StoredTransfer,
    /// The bytes of long messages, since one line of chat can take the disk of forty moves.
    StoredText,
    /// Tournaments' codes. A class that has typed one has its new rooms still to come.
    Code,
    /// The same over days. Every tournament that is kept has a code, so there are many to hit on.
    CodeOverTime,
}

impl Rate {
    pub(super) const ALL: [Self; 12] = [
        Self::Light,
        Self::Write,
        Self::NewRoom,
        Self::Analysis,
        Self::History,
        Self::Connection,
        Self::Message,
        Self::StoredRoom,
        Self::StoredTransfer,
        Self::StoredText,
        Self::Code,
        Self::CodeOverTime,
    ];

    pub(super) fn limiter(self) -> Limiter<()> {
        let (quota, what) = match self {
            Self::Light => (per_second(500, 10_000), "requests from this address"),
            Self::Write => (per_second(20, 2000), "changes from this address"),
            Self::NewRoom => (
                per_second(2, 600),
                "new rooms, guesses or downloads from this address",
            ),
            Self::Analysis => (per_second(10, 400), "analyses from this address"),
            Self::History => (per_second(20, 600), "requests for moves from this address"),
            Self::Connection => (per_second(500, 10_000), "connections from this address"),
            Self::Message => (per_second(2000, 20_000), "messages from this address"),
            Self::StoredRoom => (one_in_seconds(20, 100_000), "rooms from this address"),
            Self::StoredTransfer => (one_in_seconds(6, 600), "copies of games from this address"),
            Self::StoredText => (per_second(1024, 4 << 20), "long messages from this address"),
            Self::Code => (per_second(2, 600), "codes from this address"),
            Self::CodeOverTime => (one_in_seconds(20, 5000), "codes from this address"),
        };
        Limiter::new(quota, what)
    }
}

pub(super) fn per_second(rate: u32, burst: u32) -> Quota {
    one_in(Duration::from_secs(1) / rate, burst)
}

pub(super) fn one_in_seconds(seconds: u64, burst: u32) -> Quota {
    one_in(Duration::from_secs(seconds), burst)
}

fn one_in(period: Duration, burst: u32) -> Quota {
    let (quota, burst) = (Quota::with_period(period).zip(NonZeroU32::new(burst)))
        .expect("no quota in this module is zero");
    quota.allow_burst(burst)
}

/// A rate for each address, and within that for each `K`.
pub(super) struct Limiter<K: Hash + Eq + Clone> {
    by_key: DefaultKeyedRateLimiter<(Address, K)>,
    /// What there are too many of, for the error.
    what: &'static str,
}

impl<K: Hash + Eq + Clone> Limiter<K> {
    pub(super) fn new(quota: Quota, what: &'static str) -> Self {
        let by_key = RateLimiter::keyed(quota);
        Self { by_key, what }
    }

    /// Admits all of `count`, or none.
    pub(super) fn admit(&self, address: Address, key: K, count: usize) -> Result<()> {
        let count = NonZeroU32::new(count.try_into().unwrap_or(u32::MAX));
        let Some(count) = count.filter(|_| !address.is_exempt()) else {
            return Ok(());
        };
        if self.by_key.len() >= REMEMBERED {
            self.by_key.retain_recent();
        }
        let is_admitted = self.by_key.len() < REMEMBERED
            && matches!(self.by_key.check_key_n(&(address, key), count), Ok(Ok(())));
        (is_admitted.then_some(())).ok_or(Error::RateLimited(self.what))
    }
}
