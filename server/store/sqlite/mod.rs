//! The embedded store: one SQLite file, with one connection that writes and one that reads.

mod queries;
mod schema;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use rusqlite::Connection;
use tokio::sync::Mutex;

use self::writer::Writer;
use super::{Appended, Entry, Pulse, Reading, Store, StoreError};
use crate::ids::WatchId;
use crate::time::Uptime;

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
        self.writer
            .write(move |db| queries::append(db, room, version, &entry))
            .await
    }

    async fn version(&self, room: WatchId) -> Result<u64, StoreError> {
        self.query(move |db| queries::version(db, room)).await
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Reading, StoreError> {
        self.query(move |db| queries::read(&*db.transaction()?, room, version))
            .await
    }

    async fn delete(&self, room: WatchId) -> Result<(), StoreError> {
        self.writer.write(move |db| queries::delete(db, room)).await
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
    Ok(db)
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
