//! What nodes that share a store tell each other through it.

use std::collections::HashMap;
use std::time::Duration;

use async_trait::async_trait;
use siembra_core::Side;
use siembra_table::ids::WatchId;
use siembra_table::protocol::Presence;

use super::{Entry, Result};

/// A node that has not been heard from for this long is taken for dead.
pub(crate) const SILENCE: Duration = Duration::from_secs(3);

/// Who is connected, for each room that has anyone.
pub(crate) type PresenceByRoom = HashMap<WatchId, Presence>;

/// Word that a node has brought a log to a version.
#[derive(Debug, PartialEq)]
pub(crate) struct Notice {
    pub(crate) room: WatchId,
    pub(crate) version: u64,
    /// Unless it is too long to send.
    pub(crate) entry: Option<Entry>,
}

#[async_trait]
pub(crate) trait Cluster: Send + Sync {
    /// Waits for word of other nodes' appends. Any of it may be lost.
    async fn notices(&self) -> Vec<Notice>;

    /// The versions of those of `rooms` that exist.
    async fn versions(&self, rooms: &[WatchId]) -> Result<HashMap<WatchId, u64>>;

    /// Publishes who is on this node, and returns who is on the others. A node that stops calling
    /// this soon counts for nothing, but that its players were cut off.
    async fn exchange(&self, here: &PresenceByRoom) -> Result<PresenceByRoom>;

    /// Of the other nodes that last said that this seat had a socket on them, how long the most
    /// silent has not been heard from.
    async fn silence(&self, room: WatchId, side: Side) -> Result<Option<Duration>>;
}
