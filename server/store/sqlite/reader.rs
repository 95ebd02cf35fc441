//! A connection that only reads, one query at a time.

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use tokio::sync::Mutex;

use super::{connect, schema};
use crate::store::{Result, StoreError};

/// Every commit empties a reader's cache, so a large one would only hold memory.
const CACHE_PAGES: i32 = 64;

pub(super) struct Reader(Arc<Mutex<Connection>>);

impl Reader {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let db = connect(path)?;
        db.pragma_update(None, "query_only", true)?;
        db.pragma_update(None, "cache_size", CACHE_PAGES)?;
        // The first read opens the journal, which must not wait until descriptors are scarce.
        schema::pending_migrations(&db)?;
        Ok(Self(Arc::new(Mutex::new(db))))
    }

    pub(super) async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        // Waiting here, not on a blocking thread, keeps a crowd of readers to one thread.
        let mut db = self.0.clone().lock_owned().await;
        let answer = tokio::task::spawn_blocking(move || query(&mut db)).await;
        Ok(answer.map_err(|_| StoreError::new("the read was cut short"))??)
    }
}
