//! What nodes that share a store tell each other through it.

use std::collections::HashMap;

use async_trait::async_trait;

use super::StoreError;
use crate::ids::WatchId;
use crate::presence::Presence;

/// Who is connected, for each room that has anyone.
pub(crate) type PresenceByRoom = HashMap<WatchId, Presence>;

#[async_trait]
pub(crate) trait Cluster: Send + Sync {
    /// Waits for word that other nodes have brought some rooms to these versions. It is only a
    /// hint: any of it may be lost.
    async fn notice(&self) -> Vec<(WatchId, u64)>;

    /// The versions of those of `rooms` that exist.
    async fn versions(&self, rooms: &[WatchId]) -> Result<HashMap<WatchId, u64>, StoreError>;

    /// Publishes who is on this node, and returns who is on the others. A node that stops calling
    /// this soon counts for nothing, but that its players were cut off.
    async fn exchange(&self, here: &PresenceByRoom) -> Result<PresenceByRoom, StoreError>;
}
