//! Rooms in memory. Each is one task, started on demand and ended when idle.
//!
//! Memory is only a cache of the store, so ending a task, or the process, loses nothing.

mod announce;
mod audience;
mod census;
mod expiry;
mod feed;
mod grace;
mod handle;
pub(crate) mod log;
mod opponent;
mod peers;
mod retention;
#[cfg(test)]
mod simulation;
mod task;
#[cfg(test)]
mod tests;
mod tournaments;
mod unseen;
mod uptime;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashmap::DashMap;
use siembra_table::ids::{LinkId, RoomId, WatchId};
use siembra_table::protocol::Snapshot;
use siembra_table::room::{Founding, Room};
use siembra_table::time::Timestamp;
use siembra_table::{LogKind, Machine};
use tokio::sync::{Notify, mpsc};
use tokio::time::sleep;

pub(crate) use self::audience::Hello;
use self::census::Census;
pub(crate) use self::feed::{Feed, Outgoing};
use self::grace::Grace;
use self::handle::{Inbox, Request, Requests};
pub(crate) use self::handle::{MemberId, RoomHandle};
use self::peers::RoomSummary;
pub(crate) use self::retention::Retention;
use self::tournaments::LiveTournament;
pub(crate) use self::tournaments::TournamentHandle;
pub(crate) use self::uptime::UptimeClock;
use crate::alerts;
use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::limits::{Address, Limits, Permit};
use crate::live::log::Log;
use crate::metrics::METRICS;
use crate::store::{Appended, PresenceByRoom, Store};
use crate::system::{WallClock, random};

/// Requests that may wait for one room. Further senders wait for a place.
const INBOX: usize = 32;

/// The changes that a log counts as at the least while it is loaded, since their size is not known.
const LOADING: usize = 5000;

/// How often a node looks for alerts that another was trying when it stopped.
const LAPSED_CLAIMS: Duration = Duration::from_secs(5);

/// What the operator and the binary decide for every room.
pub(crate) struct Policy {
    pub(crate) retention: Retention,
    pub(crate) max_rooms: usize,
    /// The page's build, which each welcome names.
    pub(crate) build: String,
    pub(crate) alerts: alerts::Queue,
    pub(crate) limits: Arc<Limits>,
}

struct LiveRoom {
    inbox: Inbox,
    summary: Arc<Mutex<RoomSummary>>,
}

pub(crate) struct Rooms {
    live: DashMap<WatchId, LiveRoom>,
    /// By their keys in the store.
    tournaments: DashMap<WatchId, LiveTournament>,
    /// Who was on the other nodes at the last exchange.
    elsewhere: Mutex<PresenceByRoom>,
    /// Told when the other nodes must hear of a change in presence before the next exchange.
    urgent_presence: Notify,
    store: Arc<dyn Store>,
    computer: Arc<Computer>,
    uptime: Arc<UptimeClock>,
    policy: Policy,
    stored: Census,
}

impl Rooms {
    pub(crate) fn new(
        store: Arc<dyn Store>,
        computer: Arc<Computer>,
        uptime: Arc<UptimeClock>,
        policy: Policy,
    ) -> Arc<Self> {
        let live = DashMap::new();
        Arc::new(Self {
            live,
            tournaments: DashMap::new(),
            elsewhere: Mutex::default(),
            urgent_presence: Notify::new(),
            store,
            computer,
            uptime,
            policy,
            stored: Census::default(),
        })
    }

    /// Stores a new room. It enters memory only when someone opens it.
    pub(crate) async fn create(&self, founding: &Founding) -> Result<RoomId> {
        let id = random::room_id();
        self.found::<Room>(id.watch_id(), founding, self.policy.max_rooms)
            .await?;
        tracing::info!(room = ?id.watch_id(), mode = ?founding.mode, "made a room");
        Ok(id)
    }

    /// Begins a log, if the store has fewer than `max`. One that is there already is left as it is.
    async fn found<M: Machine>(&self, id: WatchId, first: &M::Founding, max: usize) -> Result<()> {
        let make = Log::<M>::begin(&*self.store, id, first);
        match self.stored.admit(&*self.store, max, make).await? {
            Appended::Stored => _ = METRICS.rooms_made.inc(),
            Appended::Overtaken => self.stored.release(),
        }
        Ok(())
    }

    fn snapshot<'a>(&'a self, log: &'a Log<'_, Room>, grace: &Grace) -> Snapshot<'a> {
        self.snapshot_of(log.id(), log.state(), grace)
    }

    fn snapshot_of<'a>(&'a self, watch_id: WatchId, room: &'a Room, grace: &Grace) -> Snapshot<'a> {
        Snapshot {
            room,
            watch_id,
            now: self.uptime.now(),
            clock: grace.clock(room),
            keep_days: self.policy.retention.days(room.is_kept_in_full()),
            build: &self.policy.build,
        }
    }

    pub(crate) fn keep_days(&self) -> u32 {
        self.policy.retention.days(true)
    }

    pub(crate) fn stored(&self) -> usize {
        self.stored.get()
    }

    pub(crate) fn in_memory(&self) -> usize {
        self.live.len()
    }

    /// Has a room that is in memory catch up with the store.
    fn refresh(&self, id: WatchId) {
        if let Some(room) = self.live.get(&id) {
            // A room too busy to take this finds out with its next append, or the next check.
            let _ = room.inbox.try_send(Request::Refresh.into());
        }
    }

    /// Finds the room that `link` leads to. It stays in memory while the handle lives.
    pub(crate) async fn open(
        self: &Arc<Self>,
        link: LinkId,
        address: Address,
    ) -> Result<RoomHandle> {
        let readings = link.readings();
        for (id, access) in readings {
            if let Some(room) = self.live.get(&id) {
                return Ok(RoomHandle::new(id, room.inbox.clone(), access, address));
            }
        }
        for (id, access) in readings {
            let changes = self.store.version(id, LogKind::Room).await?;
            if changes > 0 {
                let changes = changes.try_into().unwrap_or(usize::MAX).max(LOADING);
                let place = self.policy.limits.logs.take(address, changes).await?;
                let inbox = self.start(id, address, Some(place));
                return Ok(RoomHandle::new(id, inbox, access, address));
            }
        }
        Err(Error::RoomNotFound)
    }

    /// Loads the rooms that may owe an alert from just before the last stop, and from then on those
    /// whose alerts another node has left undone.
    pub(crate) async fn resume_alerts(self: &Arc<Self>) {
        let since = Timestamp::ago(unseen::OLDEST_CALL);
        let mut rooms = self.store.side_tables().rooms_with_untold(since).await;
        loop {
            // The store has logged any failure.
            for id in rooms.unwrap_or_default() {
                self.start(id, Address::UNKNOWN, None);
            }
            if self.store.cluster().is_none() {
                return;
            }
            sleep(LAPSED_CLAIMS).await;
            rooms = self.store.side_tables().rooms_with_lapsed_claims().await;
        }
    }

    /// The task loads the room itself, so a crowd that arrives together causes one load.
    fn start(self: &Arc<Self>, id: WatchId, opener: Address, place: Option<Permit>) -> Inbox {
        let room = self.live.entry(id).or_insert_with(|| {
            let (inbox, requests) = mpsc::channel(INBOX);
            let summary = Arc::<Mutex<RoomSummary>>::default();
            let opening = (opener, place.map(Box::new));
            tokio::spawn(task::run(
                self.clone(),
                id,
                opening,
                requests,
                summary.clone(),
            ));
            LiveRoom { inbox, summary }
        });
        room.inbox.clone()
    }

    /// Forgets a room unless someone has a handle to it or a request waiting. Handles are made
    /// under the same lock, so none can appear in between.
    fn retire(&self, id: WatchId, requests: &Requests) -> bool {
        let unused = |_: &_, _: &_| requests.sender_strong_count() == 1 && requests.is_empty();
        self.live.remove_if(&id, unused).is_some()
    }

    /// Has every room finish what it was asked before now, and then end its members' feeds.
    pub(crate) async fn close(&self) {
        self.close_tournaments().await;
        let inboxes: Vec<_> = self.live.iter().map(|room| room.inbox.clone()).collect();
        for inbox in &inboxes {
            let _ = inbox.send(Request::Close.into()).await;
        }
        for inbox in &inboxes {
            inbox.closed().await;
        }
        // A server that never runs for a whole hour must still age its rooms.
        let _ = self.policy.retention.advance().await;
    }
}
