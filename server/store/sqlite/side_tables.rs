//! The SQL for what is kept besides the logs.

use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension, params};

use super::Sqlite;
use crate::ids::{JoinCode, TokenHash, WatchId};
use crate::store::side_tables::{MAX_SUBSCRIBERS, MAX_TRANSFERS, MAX_UNTOLD, TRANSFER_LIFE};
use crate::store::{SideTables, StoreError, Subscribed, Subscriber};
use crate::time::{Timestamp, millis};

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
        let tokens = crate::json::to_json(&tokens);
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

    async fn mark_told(
        &self,
        room: WatchId,
        side: Subscribed,
        version: u64,
    ) -> Result<Vec<Subscriber>, StoreError> {
        let sql = "
            UPDATE subscribers SET told = ?3 WHERE watch_id = ?1 AND side = ?2 AND told < ?3
            RETURNING token, endpoint, json";
        let version = i64::try_from(version).unwrap_or(i64::MAX);
        let write = move |db: &Connection| {
            let mut update = db.prepare_cached(sql)?;
            let rows =
                update.query_map(params![room.as_bytes(), side.to_string(), version], |row| {
                    let (token, endpoint, json) =
                        (TokenHash(row.get(0)?), row.get(1)?, row.get(2)?);
                    Ok(Subscriber {
                        token,
                        endpoint,
                        json,
                    })
                });
            rows?.collect()
        };
        self.writer.write(write).await
    }

    async fn rooms_with_untold(&self, since: Timestamp) -> Result<Vec<WatchId>, StoreError> {
        let sql = "
            SELECT watch_id FROM subscribers JOIN rooms USING (watch_id) WHERE active_at > ?
            GROUP BY watch_id HAVING max(told) < max(version) ORDER BY max(active_at) DESC LIMIT ?";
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
