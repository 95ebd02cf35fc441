//! The SQL. Each function runs inside a transaction that its caller holds.

use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::ids::WatchId;
use crate::store::{Appended, Cutoffs, Entry, OUTAGE, Pulse, Reading};
use crate::time::{Timestamp, Uptime, millis};

/// A room's row, which points at its newest event.
struct Head {
    row: i64,
    version: u64,
    event: i64,
}

fn head(db: &Connection, room: WatchId) -> Result<Option<Head>> {
    db.prepare_cached("SELECT id, version, head FROM rooms WHERE watch_id = ?")?
        .query_row([room.as_bytes()], |row| {
            Ok(Head {
                row: row.get(0)?,
                version: row.get::<_, u32>(1)?.into(),
                event: row.get(2)?,
            })
        })
        .optional()
}

pub(super) fn version(db: &Connection, room: WatchId) -> Result<u64> {
    Ok(head(db, room)?.map_or(0, |head| head.version))
}

pub(super) fn append(
    db: &Connection,
    room: WatchId,
    version: u64,
    entry: &Entry,
    has_started: bool,
) -> Result<Appended> {
    let head = head(db, room)?;
    if head.as_ref().map_or(0, |head| head.version) != version {
        return Ok(Appended::Overtaken);
    }

    let previous = head.as_ref().map(|head| head.event);
    let event = db
        .prepare_cached("INSERT INTO events (previous, at, json) VALUES (?, ?, ?)")?
        .insert(params![previous, entry.at.0, entry.json])?;
    if let Some(head) = head {
        let sql = "UPDATE rooms SET version = version + 1, head = ?, active_at = ?, started = ? WHERE id = ?";
        db.prepare_cached(sql)?
            .execute(params![event, entry.at.0, has_started, head.row])?;
    } else {
        let sql = "INSERT INTO rooms (watch_id, version, head, active_at, started) VALUES (?, 1, ?, ?, ?)";
        db.prepare_cached(sql)?.execute(params![
            room.as_bytes(),
            event,
            entry.at.0,
            has_started
        ])?;
    }
    Ok(Appended::Stored)
}

/// Follows a room's events back from the newest.
pub(super) fn read(db: &Connection, room: WatchId, after: u64) -> Result<Reading> {
    let Some(head) = head(db, room)? else {
        return Ok(Reading::NoRoom);
    };
    // Ids fall along a sound chain, so a damaged one cannot loop.
    let mut select = db.prepare_cached(
        "SELECT previous, at, json FROM events WHERE id = ? AND coalesce(previous, 0) < id",
    )?;
    let mut entries = Vec::new();
    let mut id = Some(head.event);
    for _ in after..head.version {
        let row = select.query_row([id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)));
        let Some((previous, at, json)) = row.optional()? else {
            return Ok(Reading::Gap);
        };
        let at = Timestamp(at);
        entries.push(Entry { at, json });
        id = previous;
    }
    entries.reverse();
    Ok(Reading::Entries(entries))
}

pub(super) fn delete(db: &Connection, room: WatchId) -> Result<()> {
    let events = "
        WITH RECURSIVE chain (id) AS (
            SELECT head FROM rooms WHERE watch_id = ?
            UNION ALL
            SELECT previous FROM events JOIN chain USING (id) WHERE previous < id
        )
        DELETE FROM events WHERE id IN chain";
    db.prepare_cached(events)?.execute([room.as_bytes()])?;
    db.prepare_cached("DELETE FROM subscribers WHERE watch_id = ?")?
        .execute([room.as_bytes()])?;
    db.prepare_cached("DELETE FROM rooms WHERE watch_id = ?")?
        .execute([room.as_bytes()])?;
    Ok(())
}

/// `active_at` has no index, which every move would pay for. The oldest rooms come first anyway.
pub(super) fn some_expired(db: &Connection, cutoffs: Cutoffs) -> Result<Vec<WatchId>> {
    db.prepare_cached("SELECT watch_id FROM rooms WHERE active_at < iif(started, ?, ?) LIMIT 16")?
        .query_map([cutoffs.started.0, cutoffs.unstarted.0], |row| {
            row.get(0).map(WatchId::from_bytes)
        })?
        .collect()
}

/// Looks again first, since someone may have played in the meantime.
pub(super) fn delete_if_expired(db: &Connection, room: WatchId, cutoffs: Cutoffs) -> Result<()> {
    let sql = "SELECT 1 FROM rooms WHERE watch_id = ? AND active_at < iif(started, ?, ?)";
    let values = params![room.as_bytes(), cutoffs.started.0, cutoffs.unstarted.0];
    if db.prepare_cached(sql)?.exists(values)? {
        delete(db, room)?;
    }
    Ok(())
}

pub(super) fn count(db: &Connection) -> Result<usize> {
    let rooms: u32 = db.query_one("SELECT count(*) FROM rooms", [], |row| row.get(0))?;
    Ok(rooms as usize)
}

pub(super) fn pulse(db: &Connection, needed_until: Uptime) -> Result<Pulse> {
    let sql = "
        UPDATE pulse SET
            uptime = uptime + iif(?1 - at BETWEEN 0 AND ?2, ?1 - at, 0),
            at = ?1,
            needed_until = max(needed_until, ?3)
        RETURNING uptime, needed_until";
    let values = [Timestamp::now().0, millis(OUTAGE), needed_until.0];
    db.prepare_cached(sql)?.query_one(values, |row| {
        Ok(Pulse {
            uptime: Uptime(row.get(0)?),
            needed_until: Uptime(row.get(1)?),
        })
    })
}
