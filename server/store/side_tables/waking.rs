//! When each log must be looked at although nobody has it open. An append stores that time.

use siembra_table::LogKind;
use siembra_table::ids::WatchId;
use siembra_table::time::Uptime;

use super::SideTables;
use crate::store::Result;
use crate::store::sql::Purpose::{LightWrite, Read};
use crate::store::sql::{Row, log_id, signed, unsigned};

/// The most logs that are woken together.
const AT_ONCE: i64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct Sleeper {
    pub(crate) log: WatchId,
    pub(crate) kind: LogKind,
    pub(crate) version: u64,
    pub(crate) wake_at: Uptime,
}

impl SideTables<'_> {
    /// The first few that are to be woken, due or not.
    pub(crate) async fn next_to_wake(self) -> Result<Vec<Sleeper>> {
        let sql = "
            SELECT watch_id, kind, version, wake_at FROM rooms
            WHERE wake_at IS NOT NULL ORDER BY wake_at LIMIT $1";
        let sleeper = |row: &Row| {
            Ok(Sleeper {
                log: row.log()?,
                kind: row.kind()?,
                version: unsigned(row.get(2)?),
                wake_at: Uptime(row.get(3)?),
            })
        };
        let rows = self.0.run(Read, sql, &[AT_ONCE.into()]).await?;
        rows.iter().map(sleeper).collect()
    }

    /// A log that has changed meanwhile keeps the time that its newest entry gave it.
    pub(crate) async fn wake_again(self, sleeper: Sleeper, at: Option<Uptime>) -> Result<()> {
        let sql = "UPDATE rooms SET wake_at = nullif($3, -1) WHERE watch_id = $1 AND version = $2";
        let values = [
            log_id(sleeper.log),
            signed(sleeper.version).into(),
            at.map_or(-1, |at| at.0).into(),
        ];
        self.0.write(LightWrite, sql, &values).await
    }
}
