//! The real store, behind a switch that fails its next write.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use siembra_table::ids::WatchId;
use siembra_table::time::Uptime;

use crate::store::{self, Append, Appended, Cutoffs, Pulse, Reading, Sql, Store, StoreError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// Nothing is written.
    Before,
    /// The write is stored, but its answer is lost.
    After,
    /// The same, and reads fail too, so that nobody can find out.
    AfterAndUnreadable,
}

pub(super) struct Faulty {
    path: PathBuf,
    real: Arc<dyn Store>,
    fault: Mutex<Option<Fault>>,
    is_unreadable: AtomicBool,
    skipped_ms: AtomicI64,
    /// After so many more appends it takes none, as if the process had been killed.
    appends_left: AtomicI64,
}

impl Faulty {
    pub(super) async fn open(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            real: store::open(path.to_str().unwrap()).await.unwrap(),
            fault: Mutex::default(),
            is_unreadable: AtomicBool::default(),
            skipped_ms: AtomicI64::default(),
            appends_left: i64::MAX.into(),
        }
    }

    pub(super) async fn reopen(&self) -> Self {
        let skipped_ms = self.skipped_ms.load(SeqCst).into();
        Self {
            skipped_ms,
            ..Self::open(&self.path).await
        }
    }

    /// Sets the next write's fault, and returns the last one if it never struck.
    pub(super) fn arm(&self, fault: Option<Fault>) -> Option<Fault> {
        self.is_unreadable.store(false, SeqCst);
        std::mem::replace(&mut self.fault.lock().unwrap(), fault)
    }

    pub(super) fn die_after(&self, appends: i64) {
        self.appends_left.store(appends, SeqCst);
    }

    pub(super) fn skip_hours(&self, hours: i64) {
        self.skipped_ms.fetch_add(hours * 3_600_000, SeqCst);
    }
}

#[async_trait]
impl Store for Faulty {
    async fn append(&self, append: Append) -> Result<Appended, StoreError> {
        if self.appends_left.fetch_sub(1, SeqCst) <= 0 {
            return Err(StoreError::new("a simulated death"));
        }
        let Some(fault) = self.fault.lock().unwrap().take() else {
            return self.real.append(append).await;
        };
        if fault != Fault::Before {
            let _ = self.real.append(append).await.unwrap();
        }
        let is_unreadable = fault == Fault::AfterAndUnreadable;
        self.is_unreadable.store(is_unreadable, SeqCst);
        Err(StoreError::new("a simulated fault"))
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Reading, StoreError> {
        if self.is_unreadable.load(SeqCst) {
            return Err(StoreError::new("a simulated fault"));
        }
        self.real.read(room, version).await
    }

    async fn pulse(&self, needed_until: Uptime, ran: Duration) -> Result<Pulse, StoreError> {
        let mut pulse = self.real.pulse(needed_until, ran).await?;
        pulse.uptime.0 += self.skipped_ms.load(SeqCst);
        Ok(pulse)
    }

    async fn delete(&self, room: WatchId) -> Result<(), StoreError> {
        self.real.delete(room).await
    }

    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>, StoreError> {
        self.real.expire(cutoffs).await
    }

    async fn count(&self) -> Result<usize, StoreError> {
        self.real.count().await
    }

    fn sql(&self) -> &dyn Sql {
        self.real.sql()
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.real.check().await
    }

    async fn close(&self) {
        self.real.close().await;
    }
}
