//! Rooms in memory. Each is one task, started on demand and ended when idle.
//!
//! Memory is only a cache of the store, so ending a task, or the process, loses nothing.

mod audience;
mod handle;
mod herald;
mod host;
mod log;
mod opponent;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::mpsc;

pub(crate) use self::audience::{Feed, Outgoing};
use self::handle::Request;
pub(crate) use self::handle::{MemberId, RoomHandle};
pub(crate) use self::stopwatch::Stopwatch;
use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::ids::{Link, RoomId, WatchId};
use crate::room::Founding;
use crate::store::Store;

/// Requests that may wait for one room. Further senders wait for a place.
const INBOX: usize = 32;

pub(crate) struct Rooms {
    live: DashMap<WatchId, mpsc::Sender<Request>>,
    store: Arc<dyn Store>,
    computer: Arc<Computer>,
    stopwatch: Arc<Stopwatch>,
    /// The page's build, which each welcome names.
    build: String,
}

impl Rooms {
    pub(crate) fn new(
        store: Arc<dyn Store>,
        computer: Arc<Computer>,
        stopwatch: Arc<Stopwatch>,
        build: String,
    ) -> Arc<Self> {
        let live = DashMap::new();
        Arc::new(Self {
            live,
            store,
            computer,
            stopwatch,
            build,
        })
    }

    /// Stores a new room. It enters memory only when someone opens it.
    pub(crate) async fn create(&self, founding: &Founding) -> Result<RoomId> {
        let id = RoomId::random();
        log::begin(&*self.store, id.watch_id(), founding).await?;
        tracing::debug!(room = ?id.watch_id(), "made");
        Ok(id)
    }

    /// Finds the room that `link` leads to. It stays in memory while the handle lives.
    pub(crate) async fn open(self: &Arc<Self>, link: Link) -> Result<RoomHandle> {
        let readings = link.readings();
        for (id, access) in readings {
            if let Some(inbox) = self.live.get(&id) {
                return Ok(RoomHandle::new(inbox.clone(), access));
            }
        }
        for (id, access) in readings {
            if self.store.version(id).await? > 0 {
                return Ok(RoomHandle::new(self.start(id), access));
            }
        }
        Err(Error::RoomNotFound)
    }

    /// The task loads the room itself, so a crowd that arrives together causes one load.
    fn start(self: &Arc<Self>, id: WatchId) -> mpsc::Sender<Request> {
        let inbox = self.live.entry(id).or_insert_with(|| {
            let (inbox, requests) = mpsc::channel(INBOX);
            tokio::spawn(host::run(self.clone(), id, requests));
            inbox
        });
        inbox.clone()
    }

    /// Forgets a room unless someone has a handle to it or a request waiting. Handles are made
    /// under the same lock, so none can appear in between.
    fn retire(&self, id: WatchId, requests: &mpsc::Receiver<Request>) -> bool {
        let unused = |_: &_, _: &_| requests.sender_strong_count() == 1 && requests.is_empty();
        self.live.remove_if(&id, unused).is_some()
    }

    /// Has every room finish what it was asked before now, and then end its members' feeds.
    pub(crate) async fn close(&self) {
        let inboxes: Vec<_> = self.live.iter().map(|inbox| inbox.clone()).collect();
        for inbox in &inboxes {
            let _ = inbox.send(Request::Close).await;
        }
        for inbox in &inboxes {
            inbox.closed().await;
        }
    }
}
