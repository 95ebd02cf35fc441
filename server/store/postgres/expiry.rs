//! The SQL for how old rooms are, and for deleting those that have expired.

use async_trait::async_trait;
use siembra_table::ids::WatchId;
use tokio_postgres::types::Type;

use super::link::Params;
use super::{Postgres, as_bytes, only, signed, unsigned, watch_id};
use crate::store::expiry::{EXPIRED_A_STEP, TOURNAMENTS_A_STEP, has_expired};
use crate::store::{Cutoffs, Expiry, RunningTime, StoreError, StoredRetention};

#[async_trait]
impl Expiry for Postgres {
    async fn retention(&self) -> Result<StoredRetention, StoreError> {
        let sql = "SELECT keep_days, running_time FROM retention";
        let rows = self.reader.query(sql, &[]).await?;
        let keep_days: Option<i64> = only(&rows)?.try_get(0)?;
        Ok(StoredRetention {
            keep_days: keep_days.map(|days| days.try_into().unwrap_or(u32::MAX)),
            now: RunningTime(only(&rows)?.try_get(1)?),
        })
    }

    async fn set_keep_days(&self, days: u32) -> Result<(), StoreError> {
        let (sql, days) = ("UPDATE retention SET keep_days = $1", i64::from(days));
        let params: &Params = &[(&days, Type::INT8)];
        self.writer.query(sql, params).await.map(drop)
    }

    async fn advance(&self, from: RunningTime, to: RunningTime) -> Result<(), StoreError> {
        let sql = "UPDATE retention SET running_time = $2 WHERE running_time BETWEEN $1 AND $2";
        let params: &Params = &[(&from.0, Type::INT8), (&to.0, Type::INT8)];
        self.writer.query(sql, params).await.map(drop)
    }

    async fn last_used(&self, logs: [WatchId; 2]) -> Result<Option<RunningTime>, StoreError> {
        let sql = "
            SELECT max(used_at) FROM rooms
            WHERE watch_id = ANY ($1 || ARRAY(SELECT watch_id FROM games WHERE tournament = ANY ($1)))";
        let params: &Params = &[(&as_bytes(&logs), Type::BYTEA_ARRAY)];
        let rows = self.sweeper.query(sql, params).await?;
        Ok(only(&rows)?.try_get::<_, Option<_>>(0)?.map(RunningTime))
    }

    async fn tournaments_to_list(&self) -> Result<Vec<(WatchId, u64)>, StoreError> {
        let sql = "SELECT watch_id, version FROM codes JOIN rooms USING (watch_id) WHERE listed <> version LIMIT $1";
        let params: &Params = &[(&TOURNAMENTS_A_STEP, Type::INT8)];
        let rows = self.sweeper.query(sql, params).await?;
        rows.iter()
            .map(|row| Ok((watch_id(row)?, unsigned(row.try_get(1)?))))
            .collect()
    }

    async fn list_games(&self, tournament: WatchId, games: Vec<WatchId>) -> Result<(), StoreError> {
        let sql = "
            INSERT INTO games SELECT unnest($2), watch_id FROM rooms WHERE watch_id = $1
            ON CONFLICT DO NOTHING";
        let (key, games) = (&tournament.as_bytes()[..], as_bytes(&games));
        let params: &Params = &[(&key, Type::BYTEA), (&games, Type::BYTEA_ARRAY)];
        self.sweeper.query(sql, params).await.map(drop)
    }

    async fn mark_listed(&self, tournament: WatchId, version: u64) -> Result<(), StoreError> {
        let sql = "UPDATE codes SET listed = $2 WHERE watch_id = $1";
        let (key, version) = (&tournament.as_bytes()[..], signed(version));
        let params: &Params = &[(&key, Type::BYTEA), (&version, Type::INT8)];
        self.sweeper.query(sql, params).await.map(drop)
    }

    /// Nodes that sweep at once take different rooms, and a room that is being played is skipped.
    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError> {
        let sql = format!(
            "DELETE FROM rooms WHERE watch_id = ANY (ARRAY(
                SELECT watch_id FROM rooms WHERE {} LIMIT {EXPIRED_A_STEP} FOR UPDATE SKIP LOCKED
            ))
            RETURNING watch_id",
            has_expired("has_begun")
        );
        let (started, unstarted) = (cutoffs.started.0, cutoffs.unstarted.0);
        let params: &Params = &[(&started, Type::INT8), (&unstarted, Type::INT8)];
        let rows = self.sweeper.query(&sql, params).await?;
        rows.iter().map(watch_id).collect()
    }
}
