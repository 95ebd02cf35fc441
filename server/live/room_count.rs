//! How many rooms the store has: counted at each sweep, and kept up in between.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::RwLock;

use crate::error::{Error, Result};
use crate::store::{Store, StoreError};

#[derive(Default)]
pub(super) struct RoomCount {
    rooms: AtomicUsize,
    /// Whether there has been a count. A count writes it, and so waits for the rooms being made.
    is_counted: RwLock<bool>,
}

impl RoomCount {
    pub(super) fn get(&self) -> usize {
        self.rooms.load(Relaxed)
    }

    pub(super) async fn recount(&self, store: &dyn Store) -> Result<(), StoreError> {
        let mut is_counted = self.is_counted.write().await;
        // A store that cannot be counted must still take new rooms.
        *is_counted = true;
        self.rooms.store(store.count().await?, Relaxed);
        Ok(())
    }

    /// Takes the place first, so that rooms which are made at once cannot all have the last one.
    pub(super) async fn admit<T>(
        &self,
        store: &dyn Store,
        max: usize,
        make: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if !*self.is_counted.read().await {
            self.recount(store).await?;
        }
        let _no_count = self.is_counted.read().await;
        let taken = self
            .rooms
            .fetch_update(Relaxed, Relaxed, |rooms| (rooms < max).then_some(rooms + 1));
        taken.map_err(|_| Error::ServerFull("rooms"))?;
        make.await.inspect_err(|_| self.release())
    }

    pub(super) fn release(&self) {
        let _ = self
            .rooms
            .fetch_update(Relaxed, Relaxed, |rooms| rooms.checked_sub(1));
    }
}
