//! What a store keeps besides the logs: secrets, tournaments' codes and copies on their way to
//! another device, and in files of their own, push subscriptions, the age of rooms and when to wake them.

pub(super) mod expiry;
pub(super) mod subscribers;
pub(super) mod waking;

use std::time::Duration;

use siembra_table::ids::{JoinCode, WatchId};
use siembra_table::time::{Timestamp, millis};

use super::sql::Purpose::{LightWrite, Read, Write};
use super::sql::{Sql, log_id};
use crate::store::Result;
use crate::system::WallClock;

const MAX_TRANSFERS: i64 = 10_000;
const MAX_TRANSFERS_BYTES: i64 = 160 << 20;
const TRANSFER_LIFE: Duration = Duration::from_hours(1);

#[derive(Clone, Copy)]
pub(crate) struct SideTables<'a>(pub(super) &'a dyn Sql);

impl SideTables<'_> {
    pub(crate) async fn secret(self, name: String) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT value FROM secrets WHERE name = $1";
        self.0.value(Read, sql, &[name.into()]).await
    }

    pub(crate) async fn put_secret(self, name: String, value: Vec<u8>) -> Result<()> {
        let sql = "INSERT INTO secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2";
        self.0.write(Write, sql, &[name.into(), value.into()]).await
    }

    /// Puts `new` only in place of `old`, and says whether it did. Of several nodes, one wins.
    pub(crate) async fn swap_secret(
        self,
        name: String,
        old: Option<Vec<u8>>,
        new: Vec<u8>,
    ) -> Result<bool> {
        let sql = "
            INSERT INTO secrets VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET value = $2 WHERE secrets.value = $3
            RETURNING name";
        let values = [name.into(), new.into(), old.into()];
        Ok(!self.0.run(Write, sql, &values).await?.is_empty())
    }

    /// It goes with its tournament, and is safe to repeat.
    pub(crate) async fn put_code(self, code: JoinCode, log: WatchId) -> Result<()> {
        let sql = "INSERT INTO codes (code, watch_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.0
            .write(Write, sql, &[code.0.into(), log_id(log)])
            .await
    }

    pub(crate) async fn holder_of_code(self, code: JoinCode) -> Result<Option<WatchId>> {
        let sql = "SELECT watch_id FROM codes WHERE code = $1";
        let holder = self.0.value(Read, sql, &[code.0.into()]).await?;
        Ok(holder.map(WatchId::from_bytes))
    }

    /// Keeps an encrypted copy of someone's games. Says whether there was space, and the id was new.
    pub(crate) async fn put_transfer(self, id: [u8; 32], sealed: String) -> Result<bool> {
        let sql = format!(
            "INSERT INTO transfers SELECT $1, $2, $3 WHERE (
                SELECT count(*) < {MAX_TRANSFERS} AND coalesce(sum(octet_length(sealed)), 0) < {MAX_TRANSFERS_BYTES}
                FROM transfers)
            ON CONFLICT DO NOTHING RETURNING at"
        );
        let values = [id.to_vec().into(), Timestamp::now().0.into(), sealed.into()];
        Ok(!self.0.run(LightWrite, &sql, &values).await?.is_empty())
    }

    pub(crate) async fn transfer(self, id: [u8; 32]) -> Result<Option<String>> {
        let sql = "SELECT sealed FROM transfers WHERE id = $1 AND at > $2";
        let values = [id.to_vec().into(), Timestamp::ago(TRANSFER_LIFE).0.into()];
        self.0.value(Read, sql, &values).await
    }

    /// It also deletes those that were made while the date was ahead.
    pub(crate) async fn expire_transfers(self) -> Result<()> {
        let sql = "DELETE FROM transfers WHERE at <= $1 - $2 OR at > $1 + $2";
        let values = [Timestamp::now().0.into(), millis(TRANSFER_LIFE).into()];
        self.0.write(LightWrite, sql, &values).await
    }
}
