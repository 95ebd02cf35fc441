//! A log's row, which points at its newest event.

use rusqlite::{CachedStatement, OptionalExtension, Result};
use siembra_table::ids::WatchId;

pub(super) struct Head {
    pub(super) row: i64,
    pub(super) version: u64,
    pub(super) event: i64,
    pub(super) wake_at: Option<i64>,
}

impl Head {
    pub(super) const SELECT: &str =
        "SELECT id, version, head, wake_at FROM rooms WHERE watch_id = ?";

    /// `select` is [`Self::SELECT`].
    pub(super) fn find(select: &mut CachedStatement, log: WatchId) -> Result<Option<Self>> {
        let head = select.query_row([log.as_bytes()], |row| {
            Ok(Self {
                row: row.get(0)?,
                version: row.get::<_, u32>(1)?.into(),
                event: row.get(2)?,
                wake_at: row.get(3)?,
            })
        });
        head.optional()
    }
}
