//! Rooms and tournaments in memory. Each is one task, started on demand and ended when idle.
//!
//! Memory is only a cache of the store, so ending a task, or the process, loses nothing.

mod actor;
mod expiry;
mod handover;
pub(crate) mod log;
mod peers;
mod retention;
mod room;
mod room_count;
#[cfg(test)]
mod simulation;
mod stalls;
#[cfg(test)]
mod tests;
mod tournament;
mod uptime;
mod waking;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashmap::DashMap;
use siembra_table::Machine;
use siembra_table::ids::{Access, RoomId, WatchId};
use siembra_table::room::{Founding, Room};
use siembra_table::time::{Timestamp, Uptime};
use tokio::sync::Notify;
use tokio::time::sleep;

pub(crate) use self::actor::{Actor, Feed, Handle, Hello, MemberId, Outgoing};
use self::actor::{Registry, Visitor};
pub(crate) use self::retention::Retention;
use self::room::RoomNotice;
pub(crate) use self::room::{RoomActor, RoomHandle};
use self::room_count::RoomCount;
pub(crate) use self::tournament::{TournamentActor, TournamentHandle};
pub(crate) use self::uptime::UptimeClock;
use crate::alerts;
use crate::computer::Computer;
use crate::error::Result;
use crate::limits::{Address, Limits};
use crate::live::log::Log;
use crate::metrics::METRICS;
use crate::store::{Appended, PresenceByRoom, Store};
use crate::system::{WallClock, random};

/// How often a node looks for alerts that another was trying when it stopped.
const LAPSED_CLAIMS: Duration = Duration::from_secs(5);

/// What the operator and the binary decide for every room.
pub(crate) struct Policy {
    pub(crate) retention: Retention,
    pub(crate) max_rooms: usize,
    pub(crate) has_typed_chat: bool,
    /// The page's build, which each welcome names.
    pub(crate) build: String,
    pub(crate) alerts: alerts::Queue,
    pub(crate) limits: Arc<Limits>,
}

pub(crate) struct Live {
    rooms: Registry<RoomActor>,
    tournaments: Registry<TournamentActor>,
    /// Who was on the other nodes at the last exchange.
    elsewhere: Mutex<PresenceByRoom>,
    /// Told when the other nodes must hear of a change in presence before the next exchange.
    urgent_presence: Notify,
    store: Arc<dyn Store>,
    computer: Arc<Computer>,
    uptime: Arc<UptimeClock>,
    /// Whether the pages have been told that the uptime stands still.
    is_stalled: AtomicBool,
    policy: Policy,
    stored: RoomCount,
}

impl Live {
    pub(crate) fn new(
        store: Arc<dyn Store>,
        computer: Arc<Computer>,
        uptime: Arc<UptimeClock>,
        policy: Policy,
    ) -> Arc<Self> {
        Arc::new(Self {
            rooms: Registry(DashMap::new()),
            tournaments: Registry(DashMap::new()),
            elsewhere: Mutex::default(),
            urgent_presence: Notify::new(),
            store,
            computer,
            uptime,
            is_stalled: AtomicBool::new(false),
            policy,
            stored: RoomCount::default(),
        })
    }

    /// Stores a new room. It enters memory only when someone opens it.
    pub(crate) async fn create(&self, founding: &Founding) -> Result<RoomId> {
        let id = random::room_id();
        let first = (Timestamp::now(), founding);
        self.found::<Room>(id.watch_id(), first, self.policy.max_rooms)
            .await?;
        tracing::info!(room = ?id.watch_id(), mode = ?founding.mode, "made a room");
        Ok(id)
    }

    /// Begins a log, if the store has fewer than `max`. One that is there already is left as it is.
    async fn found<M: Machine>(
        &self,
        id: WatchId,
        first: (Timestamp, &M::Founding),
        max: usize,
    ) -> Result<()> {
        let make = Log::<M>::begin(&*self.store, id, first);
        match self.stored.admit(&*self.store, max, make).await? {
            Appended::Stored => _ = METRICS.rooms_made.inc(),
            Appended::Overtaken => self.stored.release(),
        }
        Ok(())
    }

    /// The time that clocks and breaks run on.
    pub(crate) fn uptime(&self) -> Uptime {
        self.uptime.now()
    }

    pub(crate) fn keep_days(&self) -> u32 {
        self.policy.retention.days(true)
    }

    pub(crate) fn stored(&self) -> usize {
        self.stored.get()
    }

    pub(crate) fn in_memory(&self) -> usize {
        self.rooms.0.len()
    }

    /// Has a room that is in memory catch up with the store.
    fn refresh(&self, id: WatchId) {
        if let Some(room) = self.rooms.0.get(&id) {
            // A room too busy to take this finds out with its next append, or the next check.
            room.notify(RoomNotice::Refresh);
        }
    }

    /// Loads the rooms that may owe an alert from just before the last stop, and from then on those
    /// whose alerts another node has left undone.
    pub(crate) async fn resume_alerts(self: &Arc<Self>) {
        let nobody = Visitor {
            access: Access::Watch,
            address: Address::UNKNOWN,
        };
        let since = Timestamp::ago(room::OLDEST_CALL);
        let mut owing = self.store.side_tables().rooms_with_untold(since).await;
        loop {
            // The store has logged any failure.
            for id in owing.unwrap_or_default() {
                self.start::<RoomActor>(id, nobody, None);
            }
            if self.store.cluster().is_none() {
                return;
            }
            sleep(LAPSED_CLAIMS).await;
            owing = self.store.side_tables().rooms_with_lapsed_claims().await;
        }
    }

    /// Has every room and tournament finish what it was asked before now, and then end its members' feeds.
    pub(crate) async fn close(&self) {
        // First, since a tournament may have to ask its rooms.
        self.tournaments.close().await;
        self.rooms.close().await;
        // A server that never runs for a whole hour must still age its rooms.
        let _ = self.policy.retention.advance().await;
    }
}
