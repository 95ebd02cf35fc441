//! Keeps [`Uptime`] by stamping the store every second. A gap between stamps is an outage, be it
//! a `kill -9` or a full disk, and the store does not count it.

use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::lock;
use crate::store::{OUTAGE, Pulse, Store, StoreError};
use crate::time::Uptime;

const INTERVAL: Duration = Duration::from_secs(1);

/// A clock that started on an older stamp could see the next tick come an [`OUTAGE`] after it, and
/// would then jump back.
const STALE: Duration = Duration::from_millis(1500);

pub(crate) struct UptimeClock {
    store: Arc<dyn Store>,
    last: Mutex<(Pulse, Instant)>,
    /// When the last stamp ended, and how. Callers queue on it, so that a crowd shares one write.
    stamping: tokio::sync::Mutex<(Instant, Result<(), StoreError>)>,
}

impl UptimeClock {
    pub(crate) async fn start(store: Arc<dyn Store>) -> Result<Arc<Self>, StoreError> {
        let last = Mutex::new((store.pulse(Uptime::default()).await?, Instant::now()));
        let stamping = (Instant::now(), Ok(())).into();
        let clock = Arc::new(Self {
            store,
            last,
            stamping,
        });
        tokio::spawn(tick(Arc::downgrade(&clock)));
        Ok(clock)
    }

    pub(crate) fn now(&self) -> Uptime {
        let (pulse, at) = *self.last();
        match at.elapsed() {
            elapsed if elapsed <= OUTAGE => pulse.uptime + elapsed,
            _ => pulse.uptime,
        }
    }

    pub(super) fn is_stale(&self) -> bool {
        self.last().1.elapsed() > STALE
    }

    /// Asks for stamps until `deadline`. While no clock needs them, the disk is left in peace.
    pub(super) fn run_until(&self, deadline: Uptime) {
        let (pulse, _) = &mut *self.last();
        pulse.needed_until = pulse.needed_until.max(deadline);
    }

    /// It is a real write, so it also proves that moves can be stored.
    pub(crate) async fn stamp(&self) -> Result<(), StoreError> {
        let asked_at = Instant::now();
        let mut latest = self.stamping.lock().await;
        if latest.0 <= asked_at {
            let outcome = self.write_stamp().await;
            *latest = (Instant::now(), outcome);
        }
        latest.1.clone()
    }

    async fn write_stamp(&self) -> Result<(), StoreError> {
        let needed_until = self.last().0.needed_until;
        let mut pulse = self.store.pulse(needed_until).await?;
        let mut last = self.last();
        pulse.needed_until = pulse.needed_until.max(last.0.needed_until);
        *last = (pulse, Instant::now());
        Ok(())
    }

    fn last(&self) -> MutexGuard<'_, (Pulse, Instant)> {
        lock(&self.last)
    }
}

async fn tick(clock: Weak<UptimeClock>) {
    loop {
        sleep(INTERVAL).await;
        let Some(clock) = clock.upgrade() else {
            return;
        };
        let (pulse, _) = *clock.last();
        if pulse.uptime < pulse.needed_until {
            // The store has logged any failure, and the gap that it leaves is the record of it.
            let _ = clock.stamp().await;
        }
    }
}
