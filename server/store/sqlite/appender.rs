//! Adds entries to logs. A busy server does little else, so the statements are looked up once for a whole commit.

use rusqlite::{CachedStatement, Connection, Result, params};

use super::head::Head;
use crate::store::{Append, Appended};

/// It lives within one transaction.
pub(super) struct Appender<'db> {
    db: &'db Connection,
    running_time: i64,
    find_head: CachedStatement<'db>,
    add_event: CachedStatement<'db>,
    move_head: CachedStatement<'db>,
}

impl<'db> Appender<'db> {
    pub(super) fn new(db: &'db Connection) -> Result<Self> {
        let prepare = |sql| db.prepare_cached(sql);
        Ok(Self {
            db,
            running_time: prepare("SELECT running_time FROM retention")?
                .query_row([], |row| row.get(0))?,
            find_head: prepare(Head::SELECT)?,
            add_event: prepare("INSERT INTO events (previous, at, json) VALUES (?, ?, ?)")?,
            move_head: prepare(
                "UPDATE rooms SET version = version + 1, head = ?, active_at = ?, started = ?, used_at = ? WHERE id = ?",
            )?,
        })
    }

    pub(super) fn append(&mut self, append: &Append) -> Result<Appended> {
        let head = Head::find(&mut self.find_head, append.log)?;
        if head.as_ref().map_or(0, |head| head.version) != append.version {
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
