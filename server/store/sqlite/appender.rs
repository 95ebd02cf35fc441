//! Adds entries to logs. A busy server does little else, so the statements are looked up once for a whole commit.

use rusqlite::{CachedStatement, Connection, OptionalExtension, Result, params};

use crate::store::{Append, Appended};

/// It lives within one transaction.
pub(super) struct Appender<'db> {
    db: &'db Connection,
    running_time: i64,
    find_head: CachedStatement<'db>,
    add_event: CachedStatement<'db>,
    move_head: CachedStatement<'db>,
}

/// A log's row, which points at its newest event.
struct Head {
    row: i64,
    version: u32,
    event: i64,
    wake_at: Option<i64>,
}

impl<'db> Appender<'db> {
    pub(super) fn new(db: &'db Connection) -> Result<Self> {
        let prepare = |sql| db.prepare_cached(sql);
        Ok(Self {
            db,
            running_time: prepare("SELECT running_time FROM retention")?
                .query_row([], |row| row.get(0))?,
            find_head: prepare("SELECT id, version, head, wake_at FROM rooms WHERE watch_id = ?")?,
            add_event: prepare("INSERT INTO events (previous, at, json) VALUES (?, ?, ?)")?,
            move_head: prepare(
                "UPDATE rooms SET version = version + 1, head = ?, active_at = ?, started = ?, used_at = ? WHERE id = ?",
            )?,
        })
    }

    pub(super) fn append(&mut self, append: &Append) -> Result<Appended> {
        let head = self.find_head.query_row([append.log.as_bytes()], |row| {
            Ok(Head {
                row: row.get(0)?,
                version: row.get(1)?,
                event: row.get(2)?,
                wake_at: row.get(3)?,
            })
        });
        let head = head.optional()?;
        if head.as_ref().map_or(0, |head| head.version.into()) != append.version {
            return Ok(Appended::Overtaken);
        }

        let (at, started, used_at) = (append.entry.at.0, append.has_started, self.running_time);
        let previous = head.as_ref().map(|head| head.event);
        let event = (self.add_event).insert(params![previous, at, append.entry.json])?;
        let wake_at = append.wake_at.map(|at| at.0);
        let Some(head) = head else {
            let sql = "
                INSERT INTO rooms (watch_id, kind, version, head, active_at, started, used_at, wake_at)
                VALUES (?, ?, 1, ?, ?, ?, ?, ?)";
            let (log, kind) = (append.log.as_bytes(), append.kind.name());
            let values = params![log, kind, event, at, started, used_at, wake_at];
            self.db.prepare_cached(sql)?.execute(values)?;
            return Ok(Appended::Stored);
        };
        (self.move_head).execute(params![event, at, started, used_at, head.row])?;
        // Apart, because a statement that names it opens its index, and few logs ever have one.
        if wake_at != head.wake_at {
            let sql = "UPDATE rooms SET wake_at = ? WHERE id = ?";
            (self.db.prepare_cached(sql)?).execute(params![wake_at, head.row])?;
        }
        Ok(Appended::Stored)
    }
}
