//! Keeps [`Uptime`] by stamping the store every second. A gap between stamps is an outage, be it
//! a `kill -9` or a full disk, and the store does not count it.
//!
//! A clock of days is not worth a write every second. While no other clock runs, stamps are rare,
//! and each says for how long this node has been running since the last.

use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_table::json::to_json;
use siembra_table::time::{Timestamp, Uptime};
use tokio::time::{Instant, sleep};

use crate::store::{OUTAGE, Pulse, Store, StoreError};
use crate::system::{WallClock, lock};

const INTERVAL: Duration = Duration::from_secs(1);

/// A clock that started on an older stamp could see the next tick come an [`OUTAGE`] after it, and
/// would then jump back.
const STALE: Duration = Duration::from_millis(1500);

/// The name under which the store keeps the last restarts, and how many.
const RESTARTS: &str = "restarts";
const MAX_RESTARTS: usize = 20;

/// A spell in which this node served nobody. If no other node did
/// either, uptime stood still, and the two ends are the same.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Outage {
    pub(super) from: Uptime,
    pub(super) until: Uptime,
    pub(super) ended_at: Timestamp,
}

impl Outage {
    fn ending_now(from: Uptime, until: Uptime) -> Self {
        let ended_at = Timestamp::now();
        Self {
            from,
            until,
            ended_at,
        }
    }
}

#[derive(Clone, Copy)]
struct Stamp {
    pulse: Pulse,
    at: Instant,
    /// Since when a running clock has needed the next stamp.
    needed_since: Option<Instant>,
    outage: Option<Outage>,
}

impl Stamp {
    fn new(pulse: Pulse, outage: Option<Outage>) -> Self {
        let at = Instant::now();
        let needed_since = (pulse.uptime < pulse.needed_until).then_some(at);
        Self {
            pulse,
            at,
            needed_since,
            outage,
        }
    }

    /// The outage that has ended, if the next stamp comes late.
    fn outage_until(&self, until: Uptime) -> Option<Outage> {
        let since = self.needed_since?;
        let mut gap = since.elapsed();
        // The process may have been frozen between this stamp's being written and its being read.
        if since == self.at {
            gap = gap.max(until.since(self.pulse.uptime));
        }
        let from = self.pulse.uptime.max(until - gap);
        (gap > OUTAGE).then(|| Outage::ending_now(from, until))
    }
}

/// For how long this node is known to have been serving since its last stamp.
struct Running {
    /// `None` while the store is failing.
    since: Option<Instant>,
    ticked_at: Instant,
}

impl Running {
    /// A tick that comes late shows that the process was frozen, and then none of the time counts.
    fn tick(&mut self) -> Duration {
        let now = Instant::now();
        if now - std::mem::replace(&mut self.ticked_at, now) > OUTAGE {
            self.since = self.since.map(|_| now);
        }
        self.since.map_or(Duration::ZERO, |since| now - since)
    }
}

pub(crate) struct UptimeClock {
    store: Arc<dyn Store>,
    last: Mutex<Stamp>,
    running: Mutex<Running>,
    /// Oldest first. The grace that they earned went with the memory of the process that gave it.
    earlier_restarts: Vec<Outage>,
    /// When the last stamp ended, and how. Callers queue on it, so that a crowd shares one write.
    stamping: tokio::sync::Mutex<(Instant, Result<(), StoreError>)>,
}

impl UptimeClock {
    pub(crate) async fn start(store: Arc<dyn Store>) -> Result<Arc<Self>, StoreError> {
        let pulse = store.pulse(Uptime::default(), Duration::ZERO).await?;
        let restart = Outage::ending_now(pulse.uptime, pulse.uptime);
        let earlier_restarts = note_restart(&*store, restart).await?;
        let last = Mutex::new(Stamp::new(pulse, Some(restart)));
        let stamping = (Instant::now(), Ok(())).into();
        let clock = Arc::new(Self {
            store,
            last,
            running: Mutex::new(Running {
                since: Some(Instant::now()),
                ticked_at: Instant::now(),
            }),
            earlier_restarts,
            stamping,
        });
        tokio::spawn(tick(Arc::downgrade(&clock)));
        Ok(clock)
    }

    pub(crate) fn now(&self) -> Uptime {
        let Stamp { pulse, at, .. } = *self.last();
        match at.elapsed() {
            elapsed if elapsed <= OUTAGE => pulse.uptime + elapsed,
            _ => pulse.uptime,
        }
    }

    pub(super) fn outage(&self) -> Option<Outage> {
        self.last().outage
    }

    pub(super) fn earlier_restarts(&self) -> &[Outage] {
        &self.earlier_restarts
    }

    pub(super) fn is_stale(&self) -> bool {
        self.stamp_age() > STALE
    }

    /// Whether a clock needs stamps, and has had none for so long that it is an outage.
    pub(super) fn is_stalled(&self) -> bool {
        (self.last().needed_since).is_some_and(|since| since.elapsed() > OUTAGE)
    }

    pub(super) fn stamp_age(&self) -> Duration {
        self.last().at.elapsed()
    }

    /// Asks for stamps until `deadline`. While no clock needs them, the disk is left in peace.
    pub(super) fn run_until(&self, deadline: Uptime) {
        let mut last = self.last();
        last.pulse.needed_until = last.pulse.needed_until.max(deadline);
        if last.pulse.uptime < deadline {
            last.needed_since.get_or_insert_with(Instant::now);
        }
    }

    /// It is a real write.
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
        let needed_until = self.last().pulse.needed_until;
        let ran = lock(&self.running).tick();
        let pulse = self.store.pulse(needed_until, ran).await;
        lock(&self.running).since = pulse.is_ok().then(Instant::now);
        let mut pulse = pulse?;
        let mut last = self.last();
        pulse.needed_until = pulse.needed_until.max(last.pulse.needed_until);
        *last = Stamp::new(pulse, last.outage_until(pulse.uptime).or(last.outage));
        Ok(())
    }

    fn last(&self) -> MutexGuard<'_, Stamp> {
        lock(&self.last)
    }
}

/// Stores a restart, and returns those before it.
async fn note_restart(store: &dyn Store, restart: Outage) -> Result<Vec<Outage>, StoreError> {
    let tables = store.side_tables();
    let stored = tables.secret(RESTARTS.into()).await?.unwrap_or_default();
    let earlier: Vec<Outage> = serde_json::from_slice(&stored).unwrap_or_default();
    let kept = [
        &earlier[earlier.len().saturating_sub(MAX_RESTARTS - 1)..],
        &[restart],
    ]
    .concat();
    tables
        .put_secret(RESTARTS.into(), to_json(&kept).into())
        .await?;
    Ok(earlier)
}

async fn tick(clock: Weak<UptimeClock>) {
    loop {
        sleep(INTERVAL).await;
        let Some(clock) = clock.upgrade() else {
            return;
        };
        lock(&clock.running).tick();
        let pulse = clock.last().pulse;
        if pulse.uptime < pulse.needed_until {
            // The store has logged any failure, and the gap that it leaves is the record of it.
            let _ = clock.stamp().await;
        }
    }
}
