//! Keeping this node's rooms in step with the other nodes and programs that share its store.

use std::time::Duration;

use siembra_table::protocol::Presence;
use tokio::time::{Instant, sleep, timeout_at};

use super::Rooms;
use super::handle::Request;
use crate::store::{Cluster, Notice, PresenceByRoom, StoreError};
use crate::system::lock;

/// How often versions are checked and presence is exchanged.
const ROUND: Duration = Duration::from_secs(1);

/// The least time between two exchanges that could not wait for a round.
const URGENT_PAUSE: Duration = Duration::from_millis(100);

/// What a room's task last said of itself, so that a round need not wake every room to ask.
#[derive(Clone, Copy, Default)]
pub(super) struct RoomSummary {
    pub(super) version: u64,
    pub(super) here: Presence,
    pub(super) elsewhere: Presence,
}

impl Rooms {
    /// Runs until it is dropped.
    pub(crate) async fn follow_peers(&self) {
        let Some(cluster) = self.store.cluster() else {
            return self.follow_commands().await;
        };
        let notices = async {
            loop {
                for notice in cluster.notices().await {
                    self.pass_on(notice);
                }
            }
        };
        let rounds = async {
            loop {
                // The store has logged any failure, and the next round repairs whatever it missed.
                let _ = self.check_versions(cluster).await;
                let _ = self.exchange_presence(cluster).await;
                let _ = self.policy.retention.read().await;
                let next = Instant::now() + ROUND;
                while Instant::now() < next
                    && (timeout_at(next, self.urgent_presence.notified()).await).is_ok()
                {
                    let _ = self.exchange_presence(cluster).await;
                    sleep(URGENT_PAUSE).await;
                }
            }
        };
        tokio::select! {
            () = notices => {}
            () = rounds => {}
        }
    }

    fn pass_on(
        &self,
        Notice {
            room,
            version,
            entry,
        }: Notice,
    ) {
        if let Some(room) = self.live.get(&room)
            && lock(&room.summary).version < version
        {
            let request = entry.map_or(Request::Refresh, |entry| Request::Appended(version, entry));
            let _ = room.inbox.try_send(request.into());
        }
    }

    /// With no cluster, only an operator's command can change the store behind this server's back.
    async fn follow_commands(&self) {
        self.store.was_changed_outside().await;
        loop {
            sleep(ROUND).await;
            if self.store.was_changed_outside().await {
                let ids: Vec<_> = self.live.iter().map(|room| *room.key()).collect();
                for id in ids {
                    self.refresh(id);
                }
                // The store has logged any failure.
                let _ = self.stored.recount(&*self.store).await;
            }
        }
    }

    /// Finds the rooms whose notice was lost, and those that another node has deleted.
    async fn check_versions(&self, cluster: &dyn Cluster) -> Result<(), StoreError> {
        let (ids, known): (Vec<_>, Vec<_>) = (self.live.iter())
            .map(|room| (*room.key(), lock(&room.summary).version))
            .unzip();
        if ids.is_empty() {
            return Ok(());
        }
        let stored = cluster.versions(&ids).await?;
        for (id, known) in ids.into_iter().zip(known) {
            if stored.get(&id) != Some(&known) {
                self.refresh(id);
            }
        }
        Ok(())
    }

    async fn exchange_presence(&self, cluster: &dyn Cluster) -> Result<(), StoreError> {
        let here: PresenceByRoom = (self.live.iter())
            .map(|room| (*room.key(), lock(&room.summary).here))
            .filter(|(_, here)| *here != Presence::default())
            .collect();
        let elsewhere = cluster.exchange(&here).await?;
        for room in &self.live {
            let presence = elsewhere.get(room.key()).copied().unwrap_or_default();
            if lock(&room.summary).elsewhere != presence {
                let _ = room.inbox.try_send(Request::Elsewhere(presence).into());
            }
        }
        *lock(&self.elsewhere) = elsewhere;
        Ok(())
    }
}
