//! Records what players have seen, so that no other node and no restart alerts them to it.
//!
//! Nearly every move is seen, so the records are gathered and then stored together. A stop loses
//! those of its last second, which costs each player one needless alert at the most.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use siembra_core::Side;
use siembra_table::ids::WatchId;
use tokio::sync::Notify;
use tokio::time::sleep;

use crate::store::{Store, Subscribed};
use crate::system::lock;

/// Far less than a room waits before it alerts.
const GATHER: Duration = Duration::from_secs(1);

/// Each needs a socket and a change in its room, so one address can add a few thousand at the most.
/// A seat that is left out may only be alerted needlessly.
const MAX_SEATS: usize = 100_000;

/// How many are being stored at a time. A move waits for no more than these.
const AT_ONCE: usize = 64;

#[derive(Default)]
pub(super) struct Seen {
    versions: Mutex<HashMap<(WatchId, Side), u64>>,
    has_some: Notify,
}

impl Seen {
    pub(super) fn note(&self, room: WatchId, side: Side, version: u64) {
        let mut versions = lock(&self.versions);
        if versions.is_empty() {
            self.has_some.notify_one();
        }
        if versions.len() < MAX_SEATS {
            let latest = versions.entry((room, side)).or_default();
            *latest = version.max(*latest);
        }
    }

    /// Runs until it is dropped.
    pub(super) async fn keep_storing(&self, store: &dyn Store) {
        loop {
            self.has_some.notified().await;
            sleep(GATHER).await;
            let versions = take(&mut *lock(&self.versions));
            let mark = |((room, side), version)| async move {
                let seat = Subscribed::Seat(room, side);
                // The store has logged any failure.
                let _ = store.side_tables().mark_told(seat, None, version).await;
            };
            (stream::iter(versions).for_each_concurrent(AT_ONCE, mark)).await;
        }
    }
}
