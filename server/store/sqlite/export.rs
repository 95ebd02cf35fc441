//! Reads every room out of a database, as of one moment.

use std::path::Path;

use rusqlite::{Connection, Result};

use super::backup::open_to_read;
use super::queries;
use crate::ids::WatchId;
use crate::store::{Entry, Pulse, Reading};
use crate::time::{Timestamp, Uptime};

pub(in crate::store) struct Export {
    db: Connection,
    last_row: i64,
}

pub(in crate::store) struct ExportedRoom {
    pub(in crate::store) id: WatchId,
    pub(in crate::store) active_at: Timestamp,
    pub(in crate::store) has_started: bool,
    pub(in crate::store) entries: Vec<Entry>,
}

impl Export {
    pub(in crate::store) fn open(database: &Path) -> anyhow::Result<Self> {
        let db = open_to_read(database)?;
        db.execute_batch("BEGIN")?;
        Ok(Self { db, last_row: 0 })
    }

    pub(in crate::store) fn total(&self) -> Result<u64> {
        Ok(queries::count(&self.db)? as u64)
    }

    pub(in crate::store) fn pulse(&self) -> Result<Pulse> {
        self.db
            .query_one("SELECT uptime, needed_until FROM pulse", [], |row| {
                Ok(Pulse {
                    uptime: Uptime(row.get(0)?),
                    needed_until: Uptime(row.get(1)?),
                })
            })
    }

    /// The next few rooms, and how many among them were left out for a gap in their log.
    pub(in crate::store) fn next_rooms(&mut self) -> Result<Option<(Vec<ExportedRoom>, u64)>> {
        let sql =
            "SELECT id, watch_id, active_at, started FROM rooms WHERE id > ? ORDER BY id LIMIT 200";
        let mut select = self.db.prepare_cached(sql)?;
        let mut rows = select.query([self.last_row])?;
        let (mut rooms, mut damaged) = (Vec::new(), 0);
        while let Some(row) = rows.next()? {
            self.last_row = row.get(0)?;
            let id = WatchId::from_bytes(row.get(1)?);
            if let Reading::Entries(entries) = queries::read(&self.db, id, 0)? {
                let (active_at, has_started) = (Timestamp(row.get(2)?), row.get(3)?);
                rooms.push(ExportedRoom {
                    id,
                    active_at,
                    has_started,
                    entries,
                });
            } else {
                damaged += 1;
            }
        }
        Ok((!rooms.is_empty() || damaged > 0).then_some((rooms, damaged)))
    }
}
