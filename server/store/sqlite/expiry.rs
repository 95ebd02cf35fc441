//! The SQL for how old rooms are, and for deleting those that have expired.

use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use futures_util::future::join_all;
use rusqlite::{Connection, params};
use siembra_table::ids::WatchId;

use super::Sqlite;
use super::queries::{
    unless_damaged, {self},
};
use crate::store::expiry::{EXPIRED_A_STEP, TOURNAMENTS_A_STEP, has_expired};
use crate::store::{Cutoffs, Expiry, RunningTime, StoreError, StoredRetention, signed};

#[async_trait]
impl Expiry for Sqlite {
    async fn retention(&self) -> Result<StoredRetention, StoreError> {
        self.reader.query(|db| retention(db)).await
    }

    async fn set_keep_days(&self, days: u32) -> Result<(), StoreError> {
        let write = move |db: &Connection| db.execute("UPDATE retention SET keep_days = ?", [days]);
        self.writer.write(write).await.map(drop)
    }

    async fn advance(&self, from: RunningTime, to: RunningTime) -> Result<(), StoreError> {
        let sql = "UPDATE retention SET running_time = ?2 WHERE running_time BETWEEN ?1 AND ?2";
        let write = move |db: &Connection| db.execute(sql, [from.0, to.0]);
        self.writer.write(write).await.map(drop)
    }

    async fn last_used(&self, logs: [WatchId; 2]) -> Result<Option<RunningTime>, StoreError> {
        let sql = "
            SELECT max(used_at) FROM rooms WHERE watch_id IN (
                VALUES (?1), (?2) UNION SELECT watch_id FROM games WHERE tournament IN (?1, ?2)
            )";
        let logs = logs.map(|log| *log.as_bytes());
        let read = move |db: &mut Connection| db.query_one(sql, logs, |row| row.get(0));
        let used_at: Option<i64> = self.scanner.query(read).await?;
        Ok(used_at.map(RunningTime))
    }

    async fn tournaments_to_list(&self) -> Result<Vec<(WatchId, u64)>, StoreError> {
        let sql = "SELECT watch_id, version FROM codes CROSS JOIN rooms USING (watch_id) WHERE listed <> version LIMIT ?";
        let read = move |db: &mut Connection| {
            let mut select = db.prepare(sql)?;
            let rows = select.query_map([TOURNAMENTS_A_STEP], |row| {
                Ok((
                    WatchId::from_bytes(row.get(0)?),
                    row.get::<_, u32>(1)?.into(),
                ))
            });
            // Damage must not stop the rest from expiring.
            rows?
                .map_while(|row| unless_damaged(row).transpose())
                .collect()
        };
        self.scanner.query(read).await
    }

    async fn list_games(&self, tournament: WatchId, games: Vec<WatchId>) -> Result<(), StoreError> {
        let sql = "INSERT OR IGNORE INTO games SELECT ?, watch_id FROM rooms WHERE watch_id = ?";
        let write = move |db: &Connection| {
            let mut insert = db.prepare_cached(sql)?;
            let list = |game: &WatchId| insert.execute([game.as_bytes(), tournament.as_bytes()]);
            games
                .iter()
                .map(list)
                .try_for_each(|listed| listed.map(drop))
        };
        self.writer.write(write).await
    }

    async fn mark_listed(&self, tournament: WatchId, version: u64) -> Result<(), StoreError> {
        let sql = "UPDATE codes SET listed = ? WHERE watch_id = ?";
        let version = signed(version);
        let write = move |db: &Connection| db.execute(sql, params![version, tournament.as_bytes()]);
        self.writer.write(write).await.map(drop)
    }

    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError> {
        // It is left at 0 by a failure, and at the end of the table.
        let mut after = self.swept_to.swap(0, Relaxed);
        let scan = move |db: &mut Connection| Ok((some_expired(db, cutoffs, &mut after)?, after));
        let (expired, after) = self.scanner.query(scan).await?;
        let delete = |&room: &WatchId| {
            self.writer
                .write(move |db| delete_if_expired(db, room, cutoffs))
        };
        let deleted = join_all(expired.iter().map(delete)).await;
        for outcome in deleted {
            outcome.or_else(StoreError::unless_damage)?;
        }
        self.clear_remains().await?;
        self.swept_to
            .store(if expired.is_empty() { 0 } else { after }, Relaxed);
        Ok(expired)
    }
}

pub(super) fn retention(db: &Connection) -> rusqlite::Result<StoredRetention> {
    db.query_one("SELECT keep_days, running_time FROM retention", [], |row| {
        let (keep_days, now) = (row.get(0)?, RunningTime(row.get(1)?));
        Ok(StoredRetention { keep_days, now })
    })
}

/// A few expired rooms from the rows after `after`, which it moves on. It steps over damaged rows.
/// `used_at` has no index, which every move would pay for.
fn some_expired(
    db: &Connection,
    cutoffs: Cutoffs,
    after: &mut i64,
) -> rusqlite::Result<Vec<WatchId>> {
    /// Many pages' worth. After so many in a row, nothing readable is taken to be left.
    const MAX_DAMAGED: usize = 10_000;

    let condition = has_expired("started");
    let sql = format!("SELECT id, iif({condition}, watch_id, NULL) FROM rooms WHERE id > $3");
    let mut select = db.prepare_cached(&sql)?;
    let (mut expired, mut damaged) = (Vec::new(), 0);
    while damaged < MAX_DAMAGED {
        let mut rows = select.query([cutoffs.started.0, cutoffs.unstarted.0, *after])?;
        while let Some(row) = unless_damaged(rows.next())? {
            let Some(row) = row else { return Ok(expired) };
            (*after, damaged) = (row.get(0)?, 0);
            expired.extend(row.get::<_, Option<_>>(1)?.map(WatchId::from_bytes));
            if expired.len() == EXPIRED_A_STEP as usize {
                return Ok(expired);
            }
        }
        (*after, damaged) = (*after + 1, damaged + 1);
    }
    Ok(expired)
}

/// Looks again first, since someone may have played in the meantime.
fn delete_if_expired(db: &Connection, room: WatchId, cutoffs: Cutoffs) -> rusqlite::Result<()> {
    let condition = has_expired("started");
    let sql = format!("SELECT 1 FROM rooms WHERE {condition} AND watch_id = $3");
    let values = params![cutoffs.started.0, cutoffs.unstarted.0, room.as_bytes()];
    if db.prepare_cached(&sql)?.exists(values)? {
        queries::delete(db, room)?;
    }
    Ok(())
}
