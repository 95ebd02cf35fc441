//! The embedded store: one SQLite file, with one connection that writes and two that read.

mod appender;
mod backup;
mod expiry;
mod export;
mod file;
mod queries;
mod reader;
mod schema;
mod writer;

use std::fs::File;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::ensure;
use async_trait::async_trait;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use siembra_table::ids::WatchId;
use siembra_table::time::Uptime;

pub(super) use self::backup::{backup, backup_while_serving, restore};
pub(super) use self::export::{Export, ExportedRoom};
pub(super) use self::file::lock_out_servers;
use self::queries::Walk;
use self::reader::Reader;
use self::writer::Writer;
use super::sql::{Purpose, Row, Value};
use super::{Append, Appended, Cutoffs, Pulse, Reading, Result, Sql, Store, StoreError};

/// How long to wait for another process's lock before refusing a move.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Sqlite {
    writer: Writer,
    reader: Reader,
    /// For queries that go through every room, so that no player waits behind one.
    scanner: Reader,
    /// The last row of `rooms` that the present sweep has looked at.
    swept_to: AtomicI64,
    /// What SQLite last counted of other programs' commits.
    data_version: AtomicI64,
    path: PathBuf,
    lock: File,
}

impl Sqlite {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || -> anyhow::Result<Self> {
            ensure!(
                !path.is_dir(),
                "it is a folder, as Docker makes when it mounts a file that does not exist. \
                 Remove it, and mount the folder that the database is in"
            );
            file::create(path);
            // Connecting takes none of SQLite's locks yet.
            let mut writer = connect(path)?;
            let lock = file::lock(path)?;
            file::check_journal(path)?;
            schema::prepare(&mut writer)?;
            Ok(Self {
                reader: Reader::open(path)?,
                scanner: Reader::open(path)?,
                writer: Writer::spawn(writer, path.into())?,
                swept_to: AtomicI64::new(0),
                data_version: AtomicI64::new(0),
                path: path.into(),
                lock,
            })
        };
        open().map_err(|error| explain(path, &error))
    }

    /// A commit for each step, so that moves go on in between.
    async fn delete_leftovers(&self) -> Result<()> {
        loop {
            match self.writer.write(queries::delete_leftovers).await {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                // What lies under damage cannot be deleted, and must not stop the rest.
                Err(error) => {
                    error.unless_damage()?;
                    self.writer.write(queries::take_leftover).await?;
                }
            }
        }
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn append(&self, append: Append) -> Result<Appended> {
        self.writer.append(append).await
    }

    async fn check(&self) -> Result<()> {
        // Only a real write shows whether the disk takes one.
        if self.writer.has_failed() || file::is_disk_nearly_full(&self.path) {
            self.pulse(Uptime::default(), Duration::ZERO).await?;
        }
        self.writer.try_out(queries::try_append).await
    }

    async fn was_changed_outside(&self) -> bool {
        let ask = |db: &Connection| db.pragma_query_value(None, "data_version", |row| row.get(0));
        let now = self.writer.try_out(ask).await;
        now.is_ok_and(|now| self.data_version.swap(now, Relaxed) != now)
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Reading> {
        let first = move |db: &mut Connection| {
            let db = db.transaction()?;
            Walk::begin(&db, room, version)?
                .map_or(Ok(Break(Reading::NoLog)), |walk| walk.step(&db))
        };
        let mut progress = self.reader.query(first).await?;
        loop {
            progress = match progress {
                Break(reading) => return Ok(reading),
                Continue(walk) => {
                    // Once the room is deleted, its events' ids may be another's.
                    let next = move |db: &mut Connection| {
                        let db = db.transaction()?;
                        match queries::version(&db, room)? {
                            0 => Ok(Break(Reading::NoLog)),
                            _ => walk.step(&db),
                        }
                    };
                    self.reader.query(next).await?
                }
            };
        }
    }

    async fn delete(&self, room: WatchId) -> Result<()> {
        self.writer
            .write(move |db| queries::delete(db, room))
            .await?;
        // The room is gone either way, and the next sweep clears what is left.
        let _ = self.delete_leftovers().await;
        Ok(())
    }

    async fn count(&self) -> Result<usize> {
        self.scanner.query(|db| queries::count(db)).await
    }

    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>> {
        self.delete_expired(cutoffs).await
    }

    fn sql(&self) -> &dyn Sql {
        self
    }

    /// Folds the journal into the main file, so that a copy of that file alone is whole.
    async fn close(&self) {
        let _ = self
            .reader
            .query(|db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"))
            .await;
        let _ = self.lock.unlock();
    }

    async fn pulse(&self, needed_until: Uptime, ran: Duration) -> Result<Pulse> {
        self.writer
            .write(move |db| queries::pulse(db, needed_until, ran))
            .await
    }
}

#[async_trait]
impl Sql for Sqlite {
    async fn run(&self, purpose: Purpose, sql: &str, values: &[Value]) -> Result<Vec<Row>> {
        // It would number `$` parameters in the order in which they come.
        let (sql, values) = (sql.replace('$', "?"), values.to_vec());
        let run = move |db: &Connection| queries::run(db, purpose, &sql, &values);
        match purpose {
            Purpose::Read => self.reader.query(move |db| run(db)).await,
            Purpose::Scan => self.scanner.query(move |db| run(db)).await,
            Purpose::Write | Purpose::LightWrite => self.writer.write(run).await,
        }
    }

    fn now_ms(&self) -> &'static str {
        "CAST(1000 * unixepoch('subsec') AS INTEGER)"
    }
}

/// For a program other than the server, which may be running.
pub(super) fn delete_room(path: &Path, room: WatchId) -> anyhow::Result<()> {
    let delete = || -> anyhow::Result<()> {
        let mut db = connect(path)?;
        let is_current = schema::pending_migrations(&db)?.is_empty();
        ensure!(
            is_current,
            "an older Siembra wrote it, so start this release's server on it first"
        );
        schema::make_durable(&db)?;
        let mut step = |write: &dyn Fn(&Connection) -> rusqlite::Result<bool>| {
            let step = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            write(&step).and_then(|more| step.commit().map(|()| more))
        };
        step(&|db| queries::delete(db, room).map(|()| true))?;
        // The server's next sweep clears whatever this leaves. The pause lets its moves in.
        while step(&queries::delete_leftovers).unwrap_or(false) {
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    };
    delete().map_err(|error| explain(path, &error))
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // Enough that the side tables' statements do not push out those of a move.
    db.set_prepared_statement_cache_capacity(32);
    // In a container the root, and so the folder for temporary files, may be read-only.
    db.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(db)
}

fn is_damage(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt)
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
        return cause.context(format!("cannot open the database {file} (--database)"));
    }
    #[cfg(unix)]
    let user = rustix::process::geteuid().as_raw();
    #[cfg(not(unix))]
    let user = "unknown";
    cause.context(format!(
        "cannot write the database {file} as user id {user}. The folder must exist, and it and the \
         file must be writable by that user. If the server runs as another, run this as that one. \
         If not, try `chown -R {user} {folder}`, mount it read-write, or choose another --database"
    ))
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        tracing::error!(%error, "SQLite failed");
        // The full text may hold a path, so players get only SQLite's fixed phrase for the code.
        let phrase = error
            .sqlite_error()
            .map(|code| rusqlite::ffi::code_to_str(code.extended_code.get()));
        Self {
            is_damage: is_damage(&error),
            ..Self::new(phrase.unwrap_or("a stored value has the wrong type"))
        }
    }
}
