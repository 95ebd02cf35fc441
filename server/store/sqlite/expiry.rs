//! Deletes the rooms that have expired, and steps over damage to do so.

use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::join_all;
use rusqlite::{Connection, params};
use siembra_table::ids::WatchId;

use super::Sqlite;
use super::queries::{self, unless_damaged};
use crate::store::side_tables::expiry::{EXPIRED_A_STEP, has_expired};
use crate::store::{Cutoffs, Result};

impl Sqlite {
    /// A room that damage keeps from being deleted is left out, or the sweep would go round for it again.
    pub(super) async fn delete_expired(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>> {
        // It is left at 0 by a failure, and at the end of the table.
        let mut after = self.swept_to.swap(0, Relaxed);
        loop {
            let scan =
                move |db: &mut Connection| Ok((some_expired(db, cutoffs, &mut after)?, after));
            let expired;
            (expired, after) = self.scanner.query(scan).await?;
            let deleted = self.delete_each(&expired, cutoffs).await?;
            self.delete_leftovers().await?;
            if expired.is_empty() {
                return Ok(deleted);
            }
            if !deleted.is_empty() {
                self.swept_to.store(after, Relaxed);
                return Ok(deleted);
            }
        }
    }

    async fn delete_each(&self, expired: &[WatchId], cutoffs: Cutoffs) -> Result<Vec<WatchId>> {
        let delete = |&room: &WatchId| {
            self.writer
                .write(move |db| delete_if_expired(db, room, cutoffs))
        };
        let mut deleted = Vec::new();
        for outcome in join_all(expired.iter().map(delete)).await {
            match outcome {
                Ok(room) => deleted.extend(room),
                Err(error) => error.unless_damage()?,
            }
        }
        Ok(deleted)
    }
}

/// A few expired rooms from the rows after `after`, which it moves on. It steps over damaged rows.
/// `used_at` has no index, which every move would pay for.
fn some_expired(
    db: &Connection,
    cutoffs: Cutoffs,
    after: &mut i64,
) -> rusqlite::Result<Vec<WatchId>> {
    /// Many pages' worth. After so many in a row, nothing readable is taken to be left.
    const MAX_DAMAGED: usize = 10_000;

    let condition = has_expired("started");
    let sql = format!("SELECT id, iif({condition}, watch_id, NULL) FROM rooms WHERE id > $3");
    let mut select = db.prepare_cached(&sql)?;
    let (mut expired, mut damaged) = (Vec::new(), 0);
    while damaged < MAX_DAMAGED {
        let mut rows = select.query([cutoffs.started.0, cutoffs.unstarted.0, *after])?;
        while let Some(row) = unless_damaged(rows.next())? {
            let Some(row) = row else { return Ok(expired) };
            (*after, damaged) = (row.get(0)?, 0);
            expired.extend(row.get::<_, Option<_>>(1)?.map(WatchId::from_bytes));
            if expired.len() == EXPIRED_A_STEP as usize {
                return Ok(expired);
            }
        }
        (*after, damaged) = (*after + 1, damaged + 1);
    }
    Ok(expired)
}

/// Looks again first, since someone may have played in the meantime.
fn delete_if_expired(
    db: &Connection,
    room: WatchId,
    cutoffs: Cutoffs,
) -> rusqlite::Result<Option<WatchId>> {
    let condition = has_expired("started");
    let sql = format!("SELECT 1 FROM rooms WHERE {condition} AND watch_id = $3");
    let values = params![cutoffs.started.0, cutoffs.unstarted.0, room.as_bytes()];
    if !db.prepare_cached(&sql)?.exists(values)? {
        return Ok(None);
    }
    queries::delete(db, room)?;
    Ok(Some(room))
}
