//! Durable storage for rooms' logs. A store keeps text in order, and knows nothing of games.

mod sqlite;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use crate::ids::WatchId;
use crate::time::{Timestamp, Uptime};

/// A longer gap between two pulses is an outage, and adds nothing to [`Uptime`].
pub(crate) const OUTAGE: Duration = Duration::from_secs(3);

/// One version of a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) at: Timestamp,
    pub(crate) json: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) enum Appended {
    /// The entry is durable.
    Stored,
    /// The log is no longer at the expected version, and nothing was written.
    Overtaken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Oldest first.
    Entries(Vec<Entry>),
    NoRoom,
    /// Some of the entries are missing.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pulse {
    pub(crate) uptime: Uptime,
    /// When the last game clock will have run out, so that a restart keeps time for it too.
    pub(crate) needed_until: Uptime,
}

/// The database's reason, in words that are fit to show a player.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(Arc<str>);

impl StoreError {
    pub(crate) fn new(reason: &str) -> Self {
        Self(reason.into())
    }
}

/// A log's version is the number of its entries, so a room that does not exist is at version 0.
#[async_trait]
pub(crate) trait Store: Send + Sync {
    /// Adds `entry` if the log is still at `version`. This is the only way to change a room.
    async fn append(
        &self,
        room: WatchId,
        version: u64,
        entry: Entry,
    ) -> Result<Appended, StoreError>;

    async fn version(&self, room: WatchId) -> Result<u64, StoreError>;

    /// The entries after `version`.
    async fn read(&self, room: WatchId, version: u64) -> Result<Reading, StoreError>;

    async fn delete(&self, room: WatchId) -> Result<(), StoreError>;

    /// Adds the time since the last pulse to the uptime, unless it was an [`OUTAGE`].
    async fn pulse(&self, needed_until: Uptime) -> Result<Pulse, StoreError>;
}

/// Opens the store that `--database` names.
pub(crate) async fn open(database: &str) -> anyhow::Result<Arc<dyn Store>> {
    anyhow::ensure!(
        !database.contains("://"),
        "--database must be the path of a SQLite file, not a URL"
    );
    let path = database.to_owned();
    let store = tokio::task::spawn_blocking(move || sqlite::Sqlite::open(path.as_ref())).await??;
    Ok(Arc::new(store))
}
