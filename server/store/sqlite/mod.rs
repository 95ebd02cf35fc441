//! The embedded store: one SQLite file, with one connection that writes and one that reads.

mod schema;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension};
use tokio::sync::Mutex;

use self::writer::{Write, Writer};
use super::{Appended, Entry, Store, StoreError};
use crate::ids::WatchId;
use crate::time::Timestamp;

/// How long to wait for another process's lock before refusing a move.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Sqlite {
    writer: Writer,
    reader: Arc<Mutex<Connection>>,
}

impl Sqlite {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            let mut writer = connect(path)?;
            schema::prepare(&mut writer)?;
            let reader = connect(path)?;
            reader.pragma_update(None, "query_only", true)?;
            Ok(Self {
                writer: Writer::spawn(writer)?,
                reader: Arc::new(Mutex::new(reader)),
            })
        };
        open().with_context(|| format!("cannot open the database {}", path.display()))
    }

    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        // Waiting here, not on a blocking thread, keeps a crowd of readers to one thread.
        let mut reader = self.reader.clone().lock_owned().await;
        let answer = tokio::task::spawn_blocking(move || query(&mut reader)).await;
        Ok(answer.map_err(|_| StoreError::new("the read was cut short"))??)
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn append(
        &self,
        room: WatchId,
        version: u64,
        entry: Entry,
    ) -> Result<Appended, StoreError> {
        let append = Write::Append {
            room,
            version,
            entry,
        };
        self.writer.write(append).await
    }

    async fn version(&self, room: WatchId) -> Result<u64, StoreError> {
        let head = self.query(move |db| Head::of(db, room)).await?;
        Ok(head.map_or(0, |head| head.version))
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Option<Vec<Entry>>, StoreError> {
        self.query(move |db| read_log(&*db.transaction()?, room, version))
            .await
    }

    async fn probe(&self) -> Result<(), StoreError> {
        let stamp = Write::Stamp(Timestamp::now());
        self.writer.write(stamp).await.map(drop)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    Ok(db)
}

/// A room's row, which points at its newest event.
struct Head {
    row: i64,
    version: u64,
    event: i64,
}

impl Head {
    fn of(db: &Connection, room: WatchId) -> rusqlite::Result<Option<Self>> {
        db.prepare_cached("SELECT id, version, head FROM rooms WHERE watch_id = ?")?
            .query_row([room.as_bytes()], |row| {
                Ok(Self {
                    row: row.get(0)?,
                    version: row.get::<_, u32>(1)?.into(),
                    event: row.get(2)?,
                })
            })
            .optional()
    }
}

/// Follows a room's events back from the newest.
fn read_log(db: &Connection, room: WatchId, after: u64) -> rusqlite::Result<Option<Vec<Entry>>> {
    let Some(head) = Head::of(db, room)? else {
        return Ok(Some(Vec::new()));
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
            return Ok(None);
        };
        let at = Timestamp(at);
        entries.push(Entry { at, json });
        id = previous;
    }
    entries.reverse();
    Ok(Some(entries))
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        tracing::error!(%error, "SQLite failed");
        // The full text may hold a path, so players get only SQLite's fixed phrase for the code.
        match error.sqlite_error() {
            Some(code) => Self::new(rusqlite::ffi::code_to_str(code.extended_code.get())),
            None => Self::new("a stored value has the wrong type"),
        }
    }
}
