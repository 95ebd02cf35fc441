//! What a store knows of how old its rooms are.

use async_trait::async_trait;
use siembra_table::ids::WatchId;

use super::StoreError;

/// The most rooms that one step of a sweep deletes.
pub(super) const EXPIRED_A_STEP: u32 = 16;

/// The most tournaments that one step of a sweep is given.
pub(super) const TOURNAMENTS_A_STEP: i64 = 100;

/// Milliseconds for which some server has been running on this database, as measured by timers and
/// never by the date. Rooms grow old by it, so a wrong date, a long stop or an old backup ages none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RunningTime(pub(crate) i64);

/// The database's one row about expiry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StoredRetention {
    /// `None` until a server has been told.
    pub(crate) keep_days: Option<u32>,
    pub(crate) now: RunningTime,
}

/// A room has expired if its last entry is older than its cutoff. A tournament counts as started,
/// and has expired only if its games have too. They never go before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutoffs {
    pub(crate) started: RunningTime,
    pub(crate) unstarted: RunningTime,
}

#[async_trait]
pub(crate) trait Expiry: Send + Sync {
    async fn retention(&self) -> Result<StoredRetention, StoreError>;

    async fn set_keep_days(&self, days: u32) -> Result<(), StoreError>;

    /// Moves the running time on to `to`, if it lies between the two. Nodes that run side by side
    /// so count each hour once, and a node does not age a backup that was restored under it.
    async fn advance(&self, from: RunningTime, to: RunningTime) -> Result<(), StoreError>;

    /// When the last of these logs changed, and any listed game of theirs.
    async fn last_used(&self, logs: [WatchId; 2]) -> Result<Option<RunningTime>, StoreError>;

    /// A few of the tournaments that have changed since their games were listed, with their versions.
    async fn tournaments_to_list(&self) -> Result<Vec<(WatchId, u64)>, StoreError>;

    /// Adds to a tournament's games. Their rooms need not exist yet.
    async fn list_games(&self, tournament: WatchId, games: Vec<WatchId>) -> Result<(), StoreError>;

    /// Notes that all the games of this version are listed.
    async fn mark_listed(&self, tournament: WatchId, version: u64) -> Result<(), StoreError>;

    /// Deletes a small batch of expired rooms, and returns them. It is empty when none is left,
    /// though a tournament's games may be found only by going through the rooms again.
    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError>;
}

/// The condition that the row `rooms` has expired, in SQL that both stores take. The cutoffs are
/// `$1` and `$2`, and `started` names the column that chooses between them.
pub(super) fn has_expired(started: &str) -> String {
    format!(
        "rooms.used_at < CASE WHEN rooms.{started} THEN $1 ELSE $2 END
        AND NOT EXISTS (SELECT 1 FROM games WHERE games.watch_id = rooms.watch_id)
        AND NOT EXISTS (
            SELECT 1 FROM codes WHERE codes.watch_id = rooms.watch_id
            AND (rooms.used_at >= $1 OR codes.listed <> rooms.version)
        )
        AND NOT EXISTS (
            SELECT 1 FROM games JOIN rooms AS game ON game.watch_id = games.watch_id
            WHERE games.tournament = rooms.watch_id AND game.used_at >= $1
        )"
    )
}
