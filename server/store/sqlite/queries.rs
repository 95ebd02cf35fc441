//! The SQL for all but appending. Each function runs inside a transaction that its caller holds.

use std::ops::ControlFlow;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, params_from_iter};
use siembra_table::LogKind;
use siembra_table::ids::WatchId;
use siembra_table::time::{Timestamp, Uptime, millis};

use super::appender::Appender;
use super::is_damage;
use crate::store::sql::{Purpose, Row, Value};
use crate::store::{Append, Entry, OUTAGE, Pulse, Reading, STEP};
use crate::system::{WallClock, random};

/// A room's row, which points at its newest event.
struct Head {
    version: u64,
    event: i64,
}

/// Unlike the [`Appender`]'s, it names only columns that every format has, since commands read files that are not migrated.
fn head(db: &Connection, room: WatchId) -> Result<Option<Head>> {
    db.prepare_cached("SELECT version, head FROM rooms WHERE watch_id = ?")?
        .query_row([room.as_bytes()], |row| {
            Ok(Head {
                version: row.get::<_, u32>(0)?.into(),
                event: row.get(1)?,
            })
        })
        .optional()
}

pub(super) fn version(db: &Connection, room: WatchId) -> Result<u64> {
    Ok(head(db, room)?.map_or(0, |head| head.version))
}

/// Reads a room's events back from the newest, a step at a time.
pub(super) struct Walk {
    next: Option<i64>,
    left: u64,
    entries: Vec<Entry>,
}

impl Walk {
    /// `None` if there is no such room.
    pub(super) fn begin(db: &Connection, room: WatchId, after: u64) -> Result<Option<Self>> {
        Ok(head(db, room)?.map(|head| Self {
            next: Some(head.event),
            left: head.version.saturating_sub(after),
            entries: Vec::new(),
        }))
    }

    pub(super) fn step(mut self, db: &Connection) -> Result<ControlFlow<Reading, Self>> {
        // Ids fall along a sound chain, so a damaged one cannot loop.
        let mut select = db.prepare_cached(
            "SELECT previous, at, json FROM events WHERE id = ? AND coalesce(previous, 0) < id",
        )?;
        for _ in 0..self.left.min(STEP.into()) {
            let row = select.query_row([self.next], |row| {
                Ok((row.get(0)?, row.get(1)?, row.get(2)?))
            });
            let Some((previous, at, json)) = unless_damaged(row.optional())?.flatten() else {
                return Ok(ControlFlow::Break(Reading::Gap));
            };
            let at = Timestamp(at);
            self.entries.push(Entry { at, json });
            (self.next, self.left) = (previous, self.left - 1);
        }
        if self.left > 0 {
            return Ok(ControlFlow::Continue(self));
        }
        self.entries.reverse();
        Ok(ControlFlow::Break(Reading::Entries(self.entries)))
    }
}

pub(super) fn read_whole(db: &Connection, room: WatchId) -> Result<Reading> {
    let mut walk = Walk::begin(db, room, 0)?;
    while let Some(before) = walk {
        match before.step(db)? {
            ControlFlow::Break(reading) => return Ok(reading),
            ControlFlow::Continue(after) => walk = Some(after),
        }
    }
    Ok(Reading::NoLog)
}

pub(super) fn try_append(db: &Connection) -> Result<()> {
    let (at, json) = (Timestamp::now(), String::new());
    let trial = Append {
        log: random::room_id().watch_id(),
        kind: LogKind::Room,
        version: 0,
        entry: Entry { at, json },
        has_started: false,
        wake_at: None,
    };
    db.execute_batch("SAVEPOINT trial")?;
    let _ = Appender::new(db)?.append(&trial)?;
    db.execute_batch("ROLLBACK TO trial; RELEASE trial")
}

/// Its events are left over for [`delete_leftovers`].
pub(super) fn delete(db: &Connection, room: WatchId) -> Result<()> {
    for sql in [
        "INSERT OR IGNORE INTO leftovers SELECT head FROM rooms WHERE watch_id = ?",
        "DELETE FROM subscribers WHERE watch_id = ?",
        "DELETE FROM codes WHERE watch_id = ?",
        "DELETE FROM games WHERE tournament = ?",
        "DELETE FROM rooms WHERE watch_id = ?",
    ] {
        db.prepare_cached(sql)?.execute([room.as_bytes()])?;
    }
    Ok(())
}

/// Deletes up to a step of the events that a deleted room left. Says whether any room had left some.
pub(super) fn delete_leftovers(db: &Connection) -> Result<bool> {
    let Some(mut next) = take_leftover(db)? else {
        return Ok(false);
    };
    let mut delete = db.prepare_cached(
        "DELETE FROM events WHERE id = ? RETURNING iif(previous < id, previous, NULL)",
    )?;
    for _ in 0..STEP {
        match delete
            .query_one([next], |row| row.get(0))
            .optional()?
            .flatten()
        {
            Some(previous) => next = previous,
            None => return Ok(true),
        }
    }
    db.execute("INSERT OR IGNORE INTO leftovers VALUES (?)", [next])?;
    Ok(true)
}

/// Takes one deleted room off the list, and gives the newest event that it left.
pub(super) fn take_leftover(db: &Connection) -> Result<Option<i64>> {
    let sql = "DELETE FROM leftovers WHERE head = (SELECT max(head) FROM leftovers) RETURNING head";
    db.prepare_cached(sql)?
        .query_one([], |row| row.get(0))
        .optional()
}

pub(super) fn run(
    db: &Connection,
    purpose: Purpose,
    sql: &str,
    values: &[Value],
) -> Result<Vec<Row>> {
    let mut statement = db.prepare_cached(sql)?;
    let columns = statement.column_count();
    let read = |row: &rusqlite::Row| (0..columns).map(|at| row.get(at)).collect::<Result<_>>();
    let rows = statement.query_map(params_from_iter(values), |row| read(row).map(Row))?;
    match purpose {
        Purpose::Scan => rows
            .map_while(|row| unless_damaged(row).transpose())
            .collect(),
        _ => rows.collect(),
    }
}

pub(super) fn unless_damaged<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if is_damage(&error) => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn count(db: &Connection) -> Result<usize> {
    let count = |sql| db.query_one(sql, [], |row| row.get::<_, u32>(0));
    // The first goes through the index, and the second through the table.
    let rooms = count("SELECT count(*) FROM rooms")
        .or_else(|_| count("SELECT count(*) FROM rooms NOT INDEXED"))?;
    Ok(rooms as usize)
}

pub(super) fn pulse(db: &Connection, needed_until: Uptime, ran: Duration) -> Result<Pulse> {
    let sql = "
        UPDATE pulse SET
            uptime = uptime + CASE
                WHEN ?1 - at BETWEEN 0 AND ?2 THEN ?1 - at
                WHEN ?1 > at AND uptime >= needed_until THEN min(?1 - at, ?4)
                ELSE 0
            END,
            at = ?1,
            needed_until = max(needed_until, ?3)
        RETURNING uptime, needed_until";
    let values = [
        Timestamp::now().0,
        millis(OUTAGE),
        needed_until.0,
        millis(ran),
    ];
    db.prepare_cached(sql)?.query_one(values, |row| {
        Ok(Pulse {
            uptime: Uptime(row.get(0)?),
            needed_until: Uptime(row.get(1)?),
        })
    })
}
