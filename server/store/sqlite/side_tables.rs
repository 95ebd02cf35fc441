//! The SQL for what is kept besides the logs.

use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension, params};
use siembra_table::ids::{JoinCode, TokenHash, WatchId};
use siembra_table::time::{Timestamp, millis};

use super::Sqlite;
use crate::store::side_tables::{MAX_SUBSCRIBERS, MAX_TRANSFERS, MAX_UNTOLD, TRANSFER_LIFE};
use crate::store::{Claim, Claimed, SideTables, StoreError, Subscribed, Subscriber, signed};
use crate::system::WallClock;

#[async_trait]
impl SideTables for Sqlite {
    async fn secret(&self, name: String) -> Result<Option<Vec<u8>>, StoreError> {
        let sql = "SELECT value FROM secrets WHERE name = ?";
        let read =
            move |db: &mut Connection| db.query_one(sql, [name], |row| row.get(0)).optional();
        self.reader.query(read).await
    }

    async fn put_secret(&self, name: String, value: Vec<u8>) -> Result<(), StoreError> {
        let sql = "INSERT OR REPLACE INTO secrets VALUES (?, ?)";
        let write = move |db: &Connection| db.execute(sql, params![name, value]);
        self.writer.write(write).await.map(drop)
    }

    async fn swap_secret(
        &self,
        name: String,
        old: Option<Vec<u8>>,
        new: Vec<u8>,
    ) -> Result<bool, StoreError> {
        let sql = "INSERT INTO secrets VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value = ?3";
        let write = move |db: &Connection| db.execute(sql, params![name, new, old]);
        Ok(self.writer.write(write).await? > 0)
    }

    async fn subscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        who: Subscriber,
    ) -> Result<(), StoreError> {
        let add = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT watch_id, ?2, ?3, ?4, ?5, version FROM rooms WHERE watch_id = ?1
            ON CONFLICT DO UPDATE SET token = ?4, json = ?5 WHERE (token, json) <> (?4, ?5)";
        let trim = "
            DELETE FROM subscribers WHERE id IN (
                SELECT id FROM subscribers WHERE watch_id = ? AND side = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            )";
        let write = move |db: &Connection| {
            let (room, side) = (room.as_bytes(), side.to_string());
            db.execute(
                add,
                params![room, side, who.endpoint, who.token.0, who.json],
            )?;
            db.execute(trim, params![room, side, MAX_SUBSCRIBERS])
                .map(drop)
        };
        self.writer.write(write).await
    }

    async fn unsubscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: String,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscribers WHERE watch_id = ? AND side = ? AND endpoint = ?";
        let write = move |db: &Connection| {
            db.execute(sql, params![room.as_bytes(), side.to_string(), endpoint])
        };
        self.writer.write(write).await.map(drop)
    }

    async fn unsubscribe_all_but(
        &self,
        room: WatchId,
        tokens: Vec<TokenHash>,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscribers WHERE watch_id = ? AND lower(hex(token)) NOT IN (SELECT value FROM json_each(?))";
        let tokens = siembra_table::json::to_json(&tokens);
        let write = move |db: &Connection| db.execute(sql, params![room.as_bytes(), tokens]);
        self.writer.write(write).await.map(drop)
    }

    async fn copy_subscribers(
        &self,
        from: (WatchId, Subscribed),
        to: (WatchId, Subscribed),
    ) -> Result<(), StoreError> {
        let sql = "
            INSERT OR IGNORE INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT ?3, ?4, endpoint, token, json, 0 FROM subscribers WHERE watch_id = ?1 AND side = ?2";
        let write = move |db: &Connection| {
            let values = params![
                from.0.as_bytes(),
                from.1.to_string(),
                to.0.as_bytes(),
                to.1.to_string()
            ];
            db.prepare_cached(sql)?.execute(values)
        };
        self.writer.write(write).await.map(drop)
    }

    async fn put_code(&self, code: JoinCode, tournament: WatchId) -> Result<(), StoreError> {
        let sql = "INSERT INTO codes (code, watch_id) VALUES (?, ?)";
        let write = move |db: &Connection| db.execute(sql, params![code.0, tournament.as_bytes()]);
        self.writer.write(write).await.map(drop)
    }

    async fn holder_of_code(&self, code: JoinCode) -> Result<Option<WatchId>, StoreError> {
        let sql = "SELECT watch_id FROM codes WHERE code = ?";
        let read =
            move |db: &mut Connection| db.query_one(sql, [code.0], |row| row.get(0)).optional();
        Ok(self.reader.query(read).await?.map(WatchId::from_bytes))
    }

    async fn untold(
        &self,
        room: WatchId,
        side: Subscribed,
        version: u64,
    ) -> Result<Vec<Subscriber>, StoreError> {
        let sql = "SELECT token, endpoint, json FROM subscribers WHERE watch_id = ? AND side = ? AND told < ?";
        let read = move |db: &mut Connection| {
            let mut select = db.prepare_cached(sql)?;
            let values = params![room.as_bytes(), side.to_string(), signed(version)];
            let rows = select.query_map(values, |row| {
                Ok(Subscriber {
                    token: TokenHash(row.get(0)?),
                    endpoint: row.get(1)?,
                    json: row.get(2)?,
                })
            });
            rows?.collect()
        };
        self.reader.query(read).await
    }

    async fn claim(&self, claim: Claim) -> Result<Claimed, StoreError> {
        let take = "
            UPDATE subscribers SET claimed = ?4, claimed_by = ?6, claimed_until = ?5 + ?7
            WHERE watch_id = ?1 AND side = ?2 AND endpoint = ?3 AND told < ?4 AND claimed <= ?4
                AND (claimed < ?4 OR claimed_by = ?6 OR claimed_until NOT BETWEEN ?5 AND ?5 + ?8)";
        let ask = "
            SELECT claimed_until - ?5 FROM subscribers
            WHERE watch_id = ?1 AND side = ?2 AND endpoint = ?3 AND told < ?4 AND claimed <= ?4";
        let write = move |db: &Connection| {
            let (seat, now) = (claim.seat.to_string(), Timestamp::now().0);
            let values = params![
                claim.room.as_bytes(),
                seat,
                claim.endpoint,
                signed(claim.version),
                now,
                claim.by,
                millis(claim.lasts),
                millis(claim.longest)
            ];
            if db.prepare_cached(take)?.execute(values)? > 0 {
                return Ok(Claimed::Here);
            }
            let left = db.query_one(ask, &values[..5], |row| row.get(0));
            left.optional().map(Claimed::refused)
        };
        self.writer.write(write).await
    }

    async fn mark_told(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: Option<String>,
        version: u64,
    ) -> Result<(), StoreError> {
        let sql = "
            UPDATE subscribers SET told = ?4
            WHERE watch_id = ?1 AND side = ?2 AND endpoint = coalesce(?3, endpoint) AND told < ?4";
        let write = move |db: &Connection| {
            let values = params![room.as_bytes(), side.to_string(), endpoint, signed(version)];
            db.prepare_cached(sql)?.execute(values)
        };
        self.writer.write(write).await.map(drop)
    }

    async fn rooms_with_untold(&self, since: Timestamp) -> Result<Vec<WatchId>, StoreError> {
        let sql = "
            SELECT watch_id FROM subscribers JOIN rooms USING (watch_id)
            WHERE active_at > ? AND side IN ('south', 'north')
            GROUP BY watch_id HAVING min(told) < max(version) ORDER BY max(active_at) DESC LIMIT ?";
        let read = move |db: &mut Connection| {
            let mut select = db.prepare(sql)?;
            let rows = select.query_map([since.0, MAX_UNTOLD], |row| {
                row.get(0).map(WatchId::from_bytes)
            });
            rows?.collect()
        };
        self.scanner.query(read).await
    }

    async fn put_transfer(&self, id: [u8; 32], sealed: String) -> Result<bool, StoreError> {
        let sql = "INSERT OR IGNORE INTO transfers SELECT ?, ?, ? WHERE (SELECT count(*) FROM transfers) < ?";
        let write = move |db: &Connection| {
            db.execute(sql, params![id, Timestamp::now().0, sealed, MAX_TRANSFERS])
        };
        Ok(self.writer.write(write).await? > 0)
    }

    async fn transfer(&self, id: [u8; 32]) -> Result<Option<String>, StoreError> {
        let (sql, since) = (
            "SELECT sealed FROM transfers WHERE id = ? AND at > ?",
            Timestamp::ago(TRANSFER_LIFE),
        );
        let read = move |db: &mut Connection| {
            db.query_one(sql, params![id, since.0], |row| row.get(0))
                .optional()
        };
        self.reader.query(read).await
    }

    async fn expire_transfers(&self) -> Result<(), StoreError> {
        let sql = "DELETE FROM transfers WHERE at <= ?1 - ?2 OR at > ?1 + ?2";
        let values = [Timestamp::now().0, millis(TRANSFER_LIFE)];
        self.writer
            .write(move |db| db.execute(sql, values))
            .await
            .map(drop)
    }
}
