//! Durable storage for rooms' logs. A store keeps text in order, and knows nothing of games.

mod sqlite;

use std::path::Path;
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

/// A room has expired if its last entry is older than its cutoff.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutoffs {
    pub(crate) started: Timestamp,
    pub(crate) unstarted: Timestamp,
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
    /// `has_started` decides which of the [`Cutoffs`] applies to it from now on.
    async fn append(
        &self,
        room: WatchId,
        version: u64,
        entry: Entry,
        has_started: bool,
    ) -> Result<Appended, StoreError>;

    async fn version(&self, room: WatchId) -> Result<u64, StoreError>;

    /// The entries after `version`.
    async fn read(&self, room: WatchId, version: u64) -> Result<Reading, StoreError>;

    async fn delete(&self, room: WatchId) -> Result<(), StoreError>;

    /// Deletes a small batch of expired rooms, and returns them. It is empty when none is left.
    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError>;

    /// How many rooms there are.
    async fn count(&self) -> Result<usize, StoreError>;

    /// Tidies up before the process ends. Nothing depends on it.
    async fn close(&self) {}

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

/// Copies the database that `--database` names to a new file.
pub(crate) fn backup(database: &str, target: &Path) -> anyhow::Result<()> {
    sqlite::backup(database.as_ref(), target)
}
