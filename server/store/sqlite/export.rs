//! Reads every room out of a database, as of one moment.

use std::path::Path;

use rusqlite::Result;
use siembra_table::ids::WatchId;
use siembra_table::time::{Timestamp, Uptime};

use super::backup::Source;
use super::{expiry, queries};
use crate::store::{Entry, Pulse, Reading, StoredRetention};

pub(in crate::store) struct Export {
    source: Source,
    last_row: i64,
}

pub(in crate::store) struct ExportedRoom {
    pub(in crate::store) id: WatchId,
    pub(in crate::store) active_at: Timestamp,
    pub(in crate::store) has_started: bool,
    /// The running time since its last change, in milliseconds.
    pub(in crate::store) age: i64,
    pub(in crate::store) entries: Vec<Entry>,
}

impl Export {
    pub(in crate::store) fn open(database: &Path) -> anyhow::Result<Self> {
        let source = Source::open(database)?;
        source.db.execute_batch("BEGIN")?;
        Ok(Self {
            source,
            last_row: 0,
        })
    }

    pub(in crate::store) fn total(&self) -> Result<u64> {
        Ok(queries::count(&self.source.db)? as u64)
    }

    pub(in crate::store) fn rooms_after(&self, last: &[u8]) -> Result<Vec<WatchId>> {
        let sql = "SELECT watch_id FROM rooms WHERE watch_id > ? ORDER BY watch_id LIMIT 500";
        let mut select = self.source.db.prepare_cached(sql)?;
        let ids = select.query_map([last], |row| row.get(0).map(WatchId::from_bytes));
        ids?.collect()
    }

    pub(in crate::store) fn read(&self, room: WatchId) -> Result<Reading> {
        queries::read_whole(&self.source.db, room)
    }

    pub(in crate::store) fn pulse(&self) -> Result<Pulse> {
        self.source
            .db
            .query_one("SELECT uptime, needed_until FROM pulse", [], |row| {
                Ok(Pulse {
                    uptime: Uptime(row.get(0)?),
                    needed_until: Uptime(row.get(1)?),
                })
            })
    }

    /// An older format has none, and all its rooms count as new.
    pub(in crate::store) fn retention(&self) -> Result<Option<StoredRetention>> {
        let db = &self.source.db;
        let has_one = db.table_exists(None, "retention")?;
        has_one.then(|| expiry::retention(db)).transpose()
    }

    /// The rows of a side table, each as a JSON object with its blobs as PostgreSQL reads them. An
    /// older format has no such table, and so no rows.
    pub(in crate::store) fn side_table(
        &self,
        table: &str,
        after: i64,
    ) -> Result<Vec<(i64, String)>> {
        let mut columns = self
            .source
            .db
            .prepare("SELECT name, type FROM pragma_table_info(?)")?;
        let fields = columns.query_map([table], |row| {
            let (name, kind): (String, String) = (row.get(0)?, row.get(1)?);
            Ok(match kind.as_str() {
                "BLOB" => format!("'{name}', '\\x' || hex(\"{name}\")"),
                _ => format!("'{name}', \"{name}\""),
            })
        });
        let fields = fields?.collect::<Result<Vec<_>>>()?.join(", ");
        if fields.is_empty() {
            return Ok(Vec::new());
        }
        let sql = format!(
            "SELECT rowid, json_object({fields}) FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 500"
        );
        let mut select = self.source.db.prepare(&sql)?;
        let rows = select.query_map([after], |row| Ok((row.get(0)?, row.get(1)?)));
        rows?.collect()
    }

    /// The next few rooms, and how many among them were left out for a gap in their log.
    pub(in crate::store) fn next_rooms(&mut self) -> Result<Option<(Vec<ExportedRoom>, u64)>> {
        let age =
            (self.retention()?).map_or("0", |_| "(SELECT running_time FROM retention) - used_at");
        let sql = format!(
            "SELECT id, watch_id, active_at, started, {age} FROM rooms WHERE id > ? ORDER BY id LIMIT 200"
        );
        let mut select = self.source.db.prepare_cached(&sql)?;
        let mut rows = select.query([self.last_row])?;
        let (mut rooms, mut damaged) = (Vec::new(), 0);
        while let Some(row) = rows.next()? {
            self.last_row = row.get(0)?;
            let id = WatchId::from_bytes(row.get(1)?);
            if let Reading::Entries(entries) = queries::read_whole(&self.source.db, id)? {
                let (active_at, has_started) = (Timestamp(row.get(2)?), row.get(3)?);
                rooms.push(ExportedRoom {
                    id,
                    active_at,
                    has_started,
                    age: row.get(4)?,
                    entries,
                });
            } else {
                damaged += 1;
            }
        }
        Ok((!rooms.is_empty() || damaged > 0).then_some((rooms, damaged)))
    }
}
