//! What a store keeps besides the logs.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use siembra_core::Side;
use siembra_table::ids::{JoinCode, TokenHash, WatchId};
use siembra_table::time::Timestamp;

use super::StoreError;

/// For each seat. A new one then takes the place of the oldest.
pub(super) const MAX_SUBSCRIBERS: i64 = 8;

/// The most rooms that a start loads for their alerts, the latest first.
pub(super) const MAX_UNTOLD: i64 = 500;

pub(super) const MAX_TRANSFERS: i64 = 10_000;
pub(super) const TRANSFER_LIFE: Duration = Duration::from_hours(1);

/// Whose alerts a browser wants. As text it is the stored `side`.
#[derive(Clone, Copy)]
pub(crate) enum Subscribed {
    Seat(Side),
    /// In a tournament. The subscription is copied to each of their seats.
    Player(u16),
}

impl fmt::Display for Subscribed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seat(side) => side.fmt(f),
            Self::Player(player) => player.fmt(f),
        }
    }
}

/// One browser that wants a seat's alerts.
#[derive(Clone)]
pub(crate) struct Subscriber {
    pub(crate) token: TokenHash,
    pub(crate) endpoint: String,
    /// All else that it takes to send one.
    pub(crate) json: String,
}

/// The sole right, for a while, to send one subscriber the alert of one version.
pub(crate) struct Claim {
    pub(crate) room: WatchId,
    pub(crate) seat: Subscribed,
    pub(crate) endpoint: String,
    pub(crate) version: u64,
    /// A number that the claimant has drawn.
    pub(crate) by: i64,
    pub(crate) lasts: Duration,
    /// A claim that seems to last longer was made while the date was ahead, and counts for nothing.
    pub(crate) longest: Duration,
}

pub(crate) enum Claimed {
    Here,
    /// For this much longer.
    Elsewhere(Duration),
    /// The subscriber has been told, is being told of something later, or is gone.
    Needless,
}

impl Claimed {
    /// From the milliseconds that are left of another's claim, if the alert is still owed.
    pub(super) fn refused(left: Option<i64>) -> Self {
        left.map_or(Self::Needless, |left| {
            Self::Elsewhere(Duration::from_millis(left.max(0).unsigned_abs() + 1))
        })
    }
}

#[async_trait]
pub(crate) trait SideTables: Send + Sync {
    async fn secret(&self, name: String) -> Result<Option<Vec<u8>>, StoreError>;

    async fn put_secret(&self, name: String, value: Vec<u8>) -> Result<(), StoreError>;

    /// Puts `new` only in place of `old`, and says whether it did. Of several nodes, one wins.
    async fn swap_secret(
        &self,
        name: String,
        old: Option<Vec<u8>>,
        new: Vec<u8>,
    ) -> Result<bool, StoreError>;

    /// Adds or replaces a subscriber. A new one counts as told of all that is stored. It goes with its room.
    async fn subscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        who: Subscriber,
    ) -> Result<(), StoreError>;

    async fn unsubscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: String,
    ) -> Result<(), StoreError>;

    async fn unsubscribe_all_but(
        &self,
        room: WatchId,
        tokens: Vec<TokenHash>,
    ) -> Result<(), StoreError>;

    /// The copies count as told of nothing.
    async fn copy_subscribers(
        &self,
        from: (WatchId, Subscribed),
        to: (WatchId, Subscribed),
    ) -> Result<(), StoreError>;

    /// A seat's subscribers who have not been told of `version`.
    async fn untold(
        &self,
        room: WatchId,
        side: Subscribed,
        version: u64,
    ) -> Result<Vec<Subscriber>, StoreError>;

    /// Makes or renews a claim. One for a later version takes the place of any for an earlier one.
    async fn claim(&self, claim: Claim) -> Result<Claimed, StoreError>;

    /// Marks one of a seat's subscribers as told of `version`, or with no endpoint all of them.
    async fn mark_told(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: Option<String>,
        version: u64,
    ) -> Result<(), StoreError>;

    /// Rooms that changed after `since`, and of whose last change some subscriber has not been told.
    async fn rooms_with_untold(&self, since: Timestamp) -> Result<Vec<WatchId>, StoreError>;

    /// It goes with its tournament.
    async fn put_code(&self, code: JoinCode, tournament: WatchId) -> Result<(), StoreError>;

    async fn holder_of_code(&self, code: JoinCode) -> Result<Option<WatchId>, StoreError>;

    /// Keeps an encrypted copy of someone's games. Says whether there was space, and the id was new.
    async fn put_transfer(&self, id: [u8; 32], sealed: String) -> Result<bool, StoreError>;

    async fn transfer(&self, id: [u8; 32]) -> Result<Option<String>, StoreError>;

    /// It also deletes those that were made while the date was ahead.
    async fn expire_transfers(&self) -> Result<(), StoreError>;
}
