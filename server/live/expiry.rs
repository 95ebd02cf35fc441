//! Deleting the rooms that nobody has used for a long time.

use std::time::Duration;

use tokio::time::sleep;

use super::Rooms;
use crate::store::{Cutoffs, StoreError};
use crate::time::Timestamp;

const SWEEP_INTERVAL: Duration = Duration::from_hours(1);

/// The pause between two batches of deletions, which leaves the store to the players.
const BATCH_PAUSE: Duration = Duration::from_millis(20);

/// The most days for a room in which nothing has happened.
const UNSTARTED_DAYS: u32 = 7;

/// How long rooms are kept after their last change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Retention {
    pub(crate) days: u32,
}

impl Retention {
    pub(super) fn days(self, has_started: bool) -> u32 {
        if has_started {
            self.days
        } else {
            self.days.min(UNSTARTED_DAYS)
        }
    }

    fn cutoffs(self) -> Cutoffs {
        let cutoff =
            |has_started| Timestamp::ago(Duration::from_hours(24) * self.days(has_started));
        Cutoffs {
            started: cutoff(true),
            unstarted: cutoff(false),
        }
    }
}

impl Rooms {
    /// Sweeps now and every hour, until it is dropped.
    pub(crate) async fn sweep(&self) {
        loop {
            match self.sweep_once().await {
                Ok(0) => {}
                Ok(rooms) => tracing::info!(rooms, "deleted expired rooms"),
                Err(error) => tracing::warn!(%error, "the sweep of expired rooms stopped early"),
            }
            // The store has logged any failure.
            let _ = self.stored.recount(&*self.store).await;
            sleep(SWEEP_INTERVAL).await;
        }
    }

    async fn sweep_once(&self) -> Result<usize, StoreError> {
        let (cutoffs, mut deleted) = (self.policy.retention.cutoffs(), 0);
        loop {
            let batch = self.store.expire(cutoffs).await?;
            if batch.is_empty() {
                break;
            }
            deleted += batch.len();
            for id in batch {
                self.refresh(id);
            }
            sleep(BATCH_PAUSE).await;
        }
        self.store.side_tables().expire_transfers().await?;
        Ok(deleted)
    }
}
