//! The embedded store: one SQLite file, with one connection that writes and two that read.

mod backup;
mod export;
mod queries;
mod reader;
mod schema;
mod side_tables;
mod writer;

use std::path::Path;
use std::time::Duration;

use async_trait::async_trait;
use rusqlite::{Connection, ErrorCode};

pub(super) use self::backup::backup;
pub(super) use self::export::{Export, ExportedRoom};
use self::reader::Reader;
use self::writer::Writer;
use super::{Appended, Cutoffs, Entry, Pulse, Reading, SideTables, Store, StoreError};
use crate::ids::WatchId;
use crate::time::Uptime;

/// How long to wait for another process's lock before refusing a move.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Sqlite {
    writer: Writer,
    reader: Reader,
    /// For queries that go through every room, so that no player waits behind one.
    scanner: Reader,
}

impl Sqlite {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            let mut writer = connect(path)?;
            schema::prepare(&mut writer)?;
            Ok(Self {
                reader: Reader::open(path)?,
                scanner: Reader::open(path)?,
                writer: Writer::spawn(writer)?,
            })
        };
        open().map_err(|error| explain(path, &error))
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn append(
        &self,
        room: WatchId,
        version: u64,
        entry: Entry,
        has_started: bool,
    ) -> Result<Appended, StoreError> {
        self.writer
            .write(move |db| queries::append(db, room, version, &entry, has_started))
            .await
    }

    async fn version(&self, room: WatchId) -> Result<u64, StoreError> {
        self.reader
            .query(move |db| queries::version(db, room))
            .await
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Reading, StoreError> {
        self.reader
            .query(move |db| queries::read(&*db.transaction()?, room, version))
            .await
    }

    async fn delete(&self, room: WatchId) -> Result<(), StoreError> {
        self.writer.write(move |db| queries::delete(db, room)).await
    }

    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError> {
        let expired = self
            .scanner
            .query(move |db| queries::some_expired(db, cutoffs))
            .await?;
        if !expired.is_empty() {
            let rooms = expired.clone();
            let delete = move |db: &Connection| {
                rooms
                    .iter()
                    .try_for_each(|&room| queries::delete_if_expired(db, room, cutoffs))
            };
            self.writer.write(delete).await?;
        }
        Ok(expired)
    }

    async fn count(&self) -> Result<usize, StoreError> {
        self.scanner.query(|db| queries::count(db)).await
    }

    fn side_tables(&self) -> &dyn SideTables {
        self
    }

    /// Folds the journal into the main file, so that a copy of that file alone is whole.
    async fn close(&self) {
        let _ = self
            .reader
            .query(|db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"))
            .await;
    }

    async fn pulse(&self, needed_until: Uptime) -> Result<Pulse, StoreError> {
        self.writer
            .write(move |db| queries::pulse(db, needed_until))
            .await
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // In a container the root, and so the folder for temporary files, may be read-only.
    db.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(db)
}

/// Adds the path and, where permissions are the likely cause, the cure.
fn explain(path: &Path, error: &anyhow::Error) -> anyhow::Error {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    // rusqlite's error and its source say the same, so only the first is kept.
    let cause = anyhow::anyhow!("{error}");
    let code = error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code);
    let (file, folder) = (path.display(), path.parent().unwrap_or(&path).display());
    if !matches!(code, Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly)) {
        return cause.context(format!("cannot open the database {file}"));
    }
    #[cfg(unix)]
    let user = rustix::process::geteuid().as_raw();
    #[cfg(not(unix))]
    let user = "unknown";
    cause.context(format!(
        "cannot write the database {file} as user id {user}. The folder must exist, and it and the \
         file must be writable by that user: try `chown -R {user} {folder}`, mount it read-write, \
         or choose another --database"
    ))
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
