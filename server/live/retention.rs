//! How long rooms are kept, and the running time that they grow old by. Both belong to the
//! database, so every node agrees on them.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use siembra_table::time::millis;
use tokio::time::Instant;

use crate::store::{Cutoffs, RunningTime, Store, StoreError};
use crate::system::lock;

/// How often the running time is moved on. A room's last change may be stamped this much too early.
pub(super) const INTERVAL: Duration = Duration::from_hours(1);

const DAY: Duration = Duration::from_hours(24);

const DEFAULT_DAYS: u32 = 90;

/// The most days for a room in which nothing has happened.
const UNSTARTED_DAYS: u32 = 7;

pub(crate) struct Retention {
    store: Arc<dyn Store>,
    /// As last read from the store.
    days: AtomicU32,
    /// The running time that this node last read, and when. It is `None` while the store is away.
    mark: Mutex<Option<(RunningTime, Instant)>>,
}

impl Retention {
    /// `keep_days` is the operator's setting. Without one, the database keeps what it was last told.
    pub(crate) async fn open(
        store: Arc<dyn Store>,
        keep_days: Option<u32>,
    ) -> Result<Self, StoreError> {
        let stored = store.side_tables().retention().await?.keep_days;
        match (keep_days, stored) {
            (Some(days), _) if keep_days != stored => {
                store.side_tables().set_keep_days(days).await?;
                let before = stored.unwrap_or(DEFAULT_DAYS);
                tracing::info!(
                    days,
                    before,
                    "stored how long rooms are kept, for every node"
                );
            }
            (None, Some(days)) if days != DEFAULT_DAYS => {
                tracing::info!(
                    days,
                    "rooms are kept as long as an earlier --keep-days said"
                );
            }
            _ => {}
        }
        Ok(Self {
            store,
            days: keep_days.or(stored).unwrap_or(DEFAULT_DAYS).into(),
            mark: Mutex::default(),
        })
    }

    pub(crate) fn days(&self, has_started: bool) -> u32 {
        let days = self.days.load(Relaxed);
        if has_started {
            days
        } else {
            days.min(UNSTARTED_DAYS)
        }
    }

    /// Learns of another node's setting, and returns the running time.
    pub(super) async fn read(&self) -> Result<RunningTime, StoreError> {
        let stored = self.store.side_tables().retention().await?;
        (self.days).store(stored.keep_days.unwrap_or(DEFAULT_DAYS), Relaxed);
        Ok(stored.now)
    }

    /// Adds the time since this was last called, and returns the running time.
    pub(super) async fn advance(&self) -> Result<RunningTime, StoreError> {
        let mark = lock(&self.mark).take();
        if let Some((from, at)) = mark {
            // Any longer, and the process was frozen or its machine asleep.
            let ran = at.elapsed().min(2 * INTERVAL);
            self.store
                .side_tables()
                .advance(from, RunningTime(from.0 + millis(ran)))
                .await?;
        }
        let now = self.read().await?;
        *lock(&self.mark) = Some((now, Instant::now()));
        Ok(now)
    }

    pub(super) fn cutoffs(&self, now: RunningTime) -> Cutoffs {
        let cutoff =
            |has_started| RunningTime(now.0 - millis(DAY * self.days(has_started) + INTERVAL));
        Cutoffs {
            started: cutoff(true),
            unstarted: cutoff(false),
        }
    }

    /// Rounded up, and at least 1.
    pub(super) fn days_left(
        &self,
        has_started: bool,
        used_at: RunningTime,
        now: RunningTime,
    ) -> u32 {
        let days_used = now.0.saturating_sub(used_at.0) / millis(DAY);
        let days_used = days_used.max(0).try_into().unwrap_or(u32::MAX);
        self.days(has_started).saturating_sub(days_used).max(1)
    }
}
