//! What a store knows of how old its rooms are.

use siembra_table::ids::WatchId;

use super::SideTables;
use crate::store::Result;
use crate::store::sql::Purpose::{LightWrite, Read, Scan, Write};
use crate::store::sql::{log_id, signed, unsigned};

/// The most rooms that one step of a sweep deletes.
pub(crate) const EXPIRED_A_STEP: u32 = 16;

/// However few days rooms are kept for, one is not deleted while its clock of days runs.
const LONGEST_TURN_MS: i64 = 14 * 24 * 60 * 60 * 1000;

/// The most tournaments that one step of a sweep is given.
const TOURNAMENTS_A_STEP: i64 = 100;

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
/// and has expired only if its games have too. They never go before it. The tournament that led to
/// it is listed among its games, so a season lasts for as long as its latest does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutoffs {
    pub(crate) started: RunningTime,
    pub(crate) unstarted: RunningTime,
}

impl SideTables<'_> {
    pub(crate) async fn retention(self) -> Result<StoredRetention> {
        let sql = "SELECT keep_days, running_time FROM retention";
        let row = self.0.row(Read, sql, &[]).await?;
        let (keep_days, now) = (row.get(0)?, RunningTime(row.get(1)?));
        Ok(StoredRetention { keep_days, now })
    }

    pub(crate) async fn set_keep_days(self, days: u32) -> Result<()> {
        let sql = "UPDATE retention SET keep_days = $1";
        self.0.write(Write, sql, &[days.into()]).await
    }

    /// Moves the running time on to `to`, if it lies between the two. Nodes that run side by side
    /// so count each hour once, and a node does not age a backup that was restored under it.
    pub(crate) async fn advance(self, from: RunningTime, to: RunningTime) -> Result<()> {
        let sql = "UPDATE retention SET running_time = $2 WHERE running_time BETWEEN $1 AND $2";
        self.0
            .write(Write, sql, &[from.0.into(), to.0.into()])
            .await
    }

    /// When the last of these logs changed, of the later tournaments of their season, and of any listed game of theirs.
    pub(crate) async fn last_used(self, logs: [WatchId; 2]) -> Result<Option<RunningTime>> {
        let sql = "
            WITH RECURSIVE kept (id) AS (
                SELECT watch_id FROM rooms WHERE watch_id IN ($1, $2)
                UNION SELECT tournament FROM games JOIN kept ON games.watch_id = kept.id
            )
            SELECT max(used_at) FROM rooms WHERE watch_id IN (
                SELECT id FROM kept UNION SELECT watch_id FROM games JOIN kept ON tournament = kept.id
            )";
        let row = self.0.row(Scan, sql, &logs.map(log_id)).await?;
        Ok(row.get::<Option<_>>(0)?.map(RunningTime))
    }

    /// A few of the tournaments that have changed since their games were listed, with their versions.
    pub(crate) async fn tournaments_to_list(self) -> Result<Vec<(WatchId, u64)>> {
        // SQLite goes through a cross join's tables in the order given, and `rooms` is far the longer.
        let sql = "
            SELECT codes.watch_id, version FROM codes CROSS JOIN rooms
            WHERE rooms.watch_id = codes.watch_id AND listed <> version LIMIT $1";
        let rows = self.0.run(Scan, sql, &[TOURNAMENTS_A_STEP.into()]).await?;
        rows.iter()
            .map(|row| Ok((row.log()?, unsigned(row.get(1)?))))
            .collect()
    }

    /// Adds to a tournament's games. There must be some, but their rooms need not exist yet.
    pub(crate) async fn list_games(self, tournament: WatchId, games: &[WatchId]) -> Result<()> {
        let rows: Vec<_> = (2..).zip(games).map(|(at, _)| format!("(${at})")).collect();
        let sql = format!(
            "INSERT INTO games SELECT column1, watch_id FROM (VALUES {}) AS listed, rooms
            WHERE watch_id = $1 ON CONFLICT DO NOTHING",
            rows.join(", ")
        );
        let values: Vec<_> = [&tournament]
            .into_iter()
            .chain(games)
            .copied()
            .map(log_id)
            .collect();
        self.0.write(LightWrite, &sql, &values).await
    }

    /// Notes that all the games of this version are listed.
    pub(crate) async fn mark_listed(self, tournament: WatchId, version: u64) -> Result<()> {
        let sql = "UPDATE codes SET listed = $2 WHERE watch_id = $1";
        let values = [log_id(tournament), signed(version).into()];
        self.0.write(LightWrite, sql, &values).await
    }
}

/// The condition that the row `rooms` has expired, in SQL that both stores take. The cutoffs are
/// `$1` and `$2`, and `started` names the column that chooses between them.
pub(crate) fn has_expired(started: &str) -> String {
    // One that cannot be read is to be woken for ever, so the wait has a limit.
    let waits =
        |log| format!("({log}.wake_at IS NOT NULL AND {log}.used_at >= $1 - {LONGEST_TURN_MS})");
    let (room_waits, game_waits) = (waits("rooms"), waits("game"));
    format!(
        "rooms.used_at < CASE WHEN rooms.{started} THEN $1 ELSE $2 END
        AND NOT {room_waits}
        AND NOT EXISTS (SELECT 1 FROM games WHERE games.watch_id = rooms.watch_id)
        AND NOT EXISTS (
            SELECT 1 FROM codes WHERE codes.watch_id = rooms.watch_id
            AND (rooms.used_at >= $1 OR codes.listed <> rooms.version)
        )
        AND NOT EXISTS (
            SELECT 1 FROM games JOIN rooms AS game ON game.watch_id = games.watch_id
            WHERE games.tournament = rooms.watch_id AND (game.used_at >= $1 OR {game_waits})
        )"
    )
}
