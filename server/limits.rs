//! How much one client may ask for.

use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::error::{Error, Result};

/// The largest request body, and the largest socket message, in bytes.
pub(crate) const MAX_BODY: usize = 16 * 1024;

/// A school behind one address may all make rooms in the same minute.
const NEW_ROOMS: Quota = per_second(2, 600);

/// A review is some twenty requests, and a class may ask for hints all at once.
const ANALYSES: Quota = per_second(10, 400);

/// Far above any hand, and enough for a program to play a long match at full speed.
const MESSAGES: Quota = per_second(50, 1000);

/// Above this many addresses, those whose allowance has refilled are forgotten.
const REMEMBERED_ADDRESSES: usize = 10_000;

const fn per_second(rate: u32, burst: u32) -> Quota {
    let (Some(rate), Some(burst)) = (NonZeroU32::new(rate), NonZeroU32::new(burst)) else {
        panic!("a quota cannot be zero");
    };
    Quota::per_second(rate).allow_burst(burst)
}

pub(crate) struct Limits {
    enforced: bool,
    new_rooms: DefaultKeyedRateLimiter<IpAddr>,
    analyses: DefaultKeyedRateLimiter<IpAddr>,
}

impl Limits {
    pub(crate) fn new(enforced: bool) -> Self {
        Self {
            enforced,
            new_rooms: RateLimiter::keyed(NEW_ROOMS),
            analyses: RateLimiter::keyed(ANALYSES),
        }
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
        if limiter.len() > REMEMBERED_ADDRESSES {
            limiter.retain_recent();
        }
        if self.enforced && limiter.check_key(&address).is_err() {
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
