//! The SQL for what is kept besides the logs.

use async_trait::async_trait;
use siembra_table::ids::{JoinCode, TokenHash, WatchId};
use siembra_table::time::{Timestamp, millis};
use tokio_postgres::Row;
use tokio_postgres::types::Type;

use super::link::Params;
use super::{NOW_MS, Postgres, signed, watch_id};
use crate::store::side_tables::{MAX_SUBSCRIBERS, MAX_TRANSFERS, MAX_UNTOLD, TRANSFER_LIFE};
use crate::store::{Claim, Claimed, SideTables, StoreError, Subscribed, Subscriber};
use crate::system::WallClock;

impl Postgres {
    /// Runs a statement whose first two parameters name a seat.
    async fn for_seat(
        &self,
        sql: &str,
        room: WatchId,
        side: Subscribed,
        more: &Params<'_>,
    ) -> Result<Vec<Row>, StoreError> {
        let (room, side) = (&room.as_bytes()[..], side.to_string());
        let seat: &Params = &[(&room, Type::BYTEA), (&side, Type::TEXT)];
        // Not on the writer, where moves would queue behind it.
        self.reader.query(sql, &[seat, more].concat()).await
    }
}

#[async_trait]
impl SideTables for Postgres {
    async fn secret(&self, name: String) -> Result<Option<Vec<u8>>, StoreError> {
        let sql = "SELECT value FROM secrets WHERE name = $1";
        let rows = self.reader.query(sql, &[(&name, Type::TEXT)]).await?;
        Ok(rows.first().map(|row| row.try_get(0)).transpose()?)
    }

    async fn put_secret(&self, name: String, value: Vec<u8>) -> Result<(), StoreError> {
        let sql = "INSERT INTO secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2";
        let params: &Params = &[(&name, Type::TEXT), (&value, Type::BYTEA)];
        self.writer.query(sql, params).await.map(drop)
    }

    async fn swap_secret(
        &self,
        name: String,
        old: Option<Vec<u8>>,
        new: Vec<u8>,
    ) -> Result<bool, StoreError> {
        let sql = "
            INSERT INTO secrets VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET value = $2 WHERE secrets.value = $3
            RETURNING 1";
        let params: &Params = &[
            (&name, Type::TEXT),
            (&new, Type::BYTEA),
            (&old, Type::BYTEA),
        ];
        Ok(!self.writer.query(sql, params).await?.is_empty())
    }

    async fn subscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        who: Subscriber,
    ) -> Result<(), StoreError> {
        let add = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT watch_id, $2, $3, $4, $5, version FROM rooms WHERE watch_id = $1
            ON CONFLICT (watch_id, side, endpoint) DO UPDATE SET token = $4, json = $5";
        let trim = "
            DELETE FROM subscribers WHERE watch_id = $1 AND id IN (
                SELECT id FROM subscribers WHERE watch_id = $1 AND side = $2 ORDER BY id DESC OFFSET $3
            )";
        let token = &who.token.0[..];
        let values: &Params = &[
            (&who.endpoint, Type::TEXT),
            (&token, Type::BYTEA),
            (&who.json, Type::TEXT),
        ];
        self.for_seat(add, room, side, values).await?;
        self.for_seat(trim, room, side, &[(&MAX_SUBSCRIBERS, Type::INT8)])
            .await
            .map(drop)
    }

    async fn unsubscribe(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: String,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscribers WHERE watch_id = $1 AND side = $2 AND endpoint = $3";
        self.for_seat(sql, room, side, &[(&endpoint, Type::TEXT)])
            .await
            .map(drop)
    }

    async fn unsubscribe_all_but(
        &self,
        room: WatchId,
        tokens: Vec<TokenHash>,
    ) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscribers WHERE watch_id = $1 AND token <> ALL ($2)";
        let (room, tokens): (_, Vec<_>) = (
            &room.as_bytes()[..],
            tokens.iter().map(|token| &token.0[..]).collect(),
        );
        self.reader
            .query(sql, &[(&room, Type::BYTEA), (&tokens, Type::BYTEA_ARRAY)])
            .await
            .map(drop)
    }

    async fn copy_subscribers(
        &self,
        from: (WatchId, Subscribed),
        to: (WatchId, Subscribed),
    ) -> Result<(), StoreError> {
        let sql = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT $3, $4, endpoint, token, json, 0 FROM subscribers WHERE watch_id = $1 AND side = $2
            ON CONFLICT DO NOTHING";
        let (room, side) = (&to.0.as_bytes()[..], to.1.to_string());
        let copied = self
            .for_seat(
                sql,
                from.0,
                from.1,
                &[(&room, Type::BYTEA), (&side, Type::TEXT)],
            )
            .await;
        copied.map(drop)
    }

    async fn put_code(&self, code: JoinCode, tournament: WatchId) -> Result<(), StoreError> {
        let key = &tournament.as_bytes()[..];
        let values: &Params = &[(&code.0, Type::TEXT), (&key, Type::BYTEA)];
        self.writer
            .query("INSERT INTO codes VALUES ($1, $2)", values)
            .await
            .map(drop)
    }

    async fn holder_of_code(&self, code: JoinCode) -> Result<Option<WatchId>, StoreError> {
        let sql = "SELECT watch_id FROM codes WHERE code = $1";
        let rows = self.reader.query(sql, &[(&code.0, Type::TEXT)]).await?;
        rows.first().map(watch_id).transpose()
    }

    async fn untold(
        &self,
        room: WatchId,
        side: Subscribed,
        version: u64,
    ) -> Result<Vec<Subscriber>, StoreError> {
        let sql = "SELECT token, endpoint, json FROM subscribers WHERE watch_id = $1 AND side = $2 AND told < $3";
        let rows = self
            .for_seat(sql, room, side, &[(&signed(version), Type::INT8)])
            .await?;
        let subscriber = |row: &Row| {
            // A hash of the wrong length holds no seat.
            let token = TokenHash(row.try_get::<_, &[u8]>(0)?.try_into().unwrap_or_default());
            let (endpoint, json) = (row.try_get(1)?, row.try_get(2)?);
            Ok(Subscriber {
                token,
                endpoint,
                json,
            })
        };
        rows.iter().map(subscriber).collect()
    }

    /// It goes by the database's clock, which all nodes share.
    async fn claim(&self, claim: Claim) -> Result<Claimed, StoreError> {
        let owed = "watch_id = $1 AND side = $2 AND endpoint = $3 AND told < $4 AND claimed <= $4";
        let take = format!(
            "UPDATE subscribers SET claimed = $4, claimed_by = $5, claimed_until = {NOW_MS} + $6
            WHERE {owed}
                AND (claimed < $4 OR claimed_by = $5 OR claimed_until NOT BETWEEN {NOW_MS} AND {NOW_MS} + $7)
            RETURNING 1"
        );
        let ask = format!("SELECT claimed_until - {NOW_MS} FROM subscribers WHERE {owed}");
        let (room, seat) = (claim.room, claim.seat);
        let values: &Params = &[
            (&claim.endpoint, Type::TEXT),
            (&signed(claim.version), Type::INT8),
            (&claim.by, Type::INT8),
            (&millis(claim.lasts), Type::INT8),
            (&millis(claim.longest), Type::INT8),
        ];
        if !self.for_seat(&take, room, seat, values).await?.is_empty() {
            return Ok(Claimed::Here);
        }
        let rows = self.for_seat(&ask, room, seat, &values[..2]).await?;
        let left = rows.first().map(|row| row.try_get(0)).transpose()?;
        Ok(Claimed::refused(left))
    }

    async fn mark_told(
        &self,
        room: WatchId,
        side: Subscribed,
        endpoint: Option<String>,
        version: u64,
    ) -> Result<(), StoreError> {
        let sql = "
            UPDATE subscribers SET told = $4
            WHERE watch_id = $1 AND side = $2 AND endpoint = coalesce($3, endpoint) AND told < $4";
        let values: &Params = &[(&endpoint, Type::TEXT), (&signed(version), Type::INT8)];
        self.for_seat(sql, room, side, values).await.map(drop)
    }

    async fn rooms_with_untold(&self, since: Timestamp) -> Result<Vec<WatchId>, StoreError> {
        let sql = "
            SELECT watch_id FROM subscribers JOIN rooms USING (watch_id)
            WHERE active_at > $1 AND side IN ('south', 'north')
            GROUP BY watch_id HAVING min(told) < max(version) ORDER BY max(active_at) DESC LIMIT $2";
        let rows = self
            .reader
            .query(sql, &[(&since.0, Type::INT8), (&MAX_UNTOLD, Type::INT8)])
            .await?;
        rows.iter().map(watch_id).collect()
    }

    async fn put_transfer(&self, id: [u8; 32], sealed: String) -> Result<bool, StoreError> {
        let sql = "
            INSERT INTO transfers SELECT $1, $2, $3 WHERE (SELECT count(*) FROM transfers) < $4
            ON CONFLICT DO NOTHING RETURNING at";
        let (id, now) = (&id[..], Timestamp::now().0);
        let values: &Params = &[
            (&id, Type::BYTEA),
            (&now, Type::INT8),
            (&sealed, Type::TEXT),
            (&MAX_TRANSFERS, Type::INT8),
        ];
        Ok(!self.reader.query(sql, values).await?.is_empty())
    }

    async fn transfer(&self, id: [u8; 32]) -> Result<Option<String>, StoreError> {
        let sql = "SELECT sealed FROM transfers WHERE id = $1 AND at > $2";
        let (id, since) = (&id[..], Timestamp::ago(TRANSFER_LIFE).0);
        let rows = self
            .reader
            .query(sql, &[(&id, Type::BYTEA), (&since, Type::INT8)])
            .await?;
        Ok(rows.first().map(|row| row.try_get(0)).transpose()?)
    }

    async fn expire_transfers(&self) -> Result<(), StoreError> {
        let sql = "DELETE FROM transfers WHERE at <= $1 - $2 OR at > $1 + $2";
        let (now, life) = (Timestamp::now().0, millis(TRANSFER_LIFE));
        self.reader
            .query(sql, &[(&now, Type::INT8), (&life, Type::INT8)])
            .await
            .map(drop)
    }
}
