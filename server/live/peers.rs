//! Keeping this node's rooms in step with the other nodes and programs that share its store.

use std::time::Duration;

use siembra_table::protocol::Presence;
use tokio::time::{Instant, sleep, timeout_at};

use super::Live;
use super::room::RoomNotice;
use crate::store::{Cluster, Notice, PresenceByRoom, StoreError};
use crate::system::lock;

/// How often versions are checked and presence is exchanged.
const ROUND: Duration = Duration::from_secs(1);

/// The least time between two exchanges that could not wait for a round.
const URGENT_PAUSE: Duration = Duration::from_millis(100);

impl Live {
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

    fn pass_on(&self, notice: Notice) {
        let Notice {
            room,
            version,
            entry,
        } = notice;
        if let Some(room) = self.rooms.0.get(&room)
            && lock(&room.shared).version < version
        {
            let appended = entry.map(|entry| RoomNotice::Appended(version, entry));
            room.notify(appended.unwrap_or(RoomNotice::Refresh));
        }
    }

    /// With no cluster, only an operator's command can change the store behind this server's back.
    async fn follow_commands(&self) {
        self.store.was_changed_outside().await;
        loop {
            sleep(ROUND).await;
            if self.store.was_changed_outside().await {
                let ids: Vec<_> = self.rooms.0.iter().map(|room| *room.key()).collect();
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
        let (ids, known): (Vec<_>, Vec<_>) = (self.rooms.0.iter())
            .map(|room| (*room.key(), lock(&room.shared).version))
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
        let here: PresenceByRoom = (self.rooms.0.iter())
            .map(|room| (*room.key(), lock(&room.shared).here))
            .filter(|(_, here)| *here != Presence::default())
            .chain(self.attendance())
            .collect();
        let elsewhere = cluster.exchange(&here).await?;
        for room in &self.rooms.0 {
            let presence = elsewhere.get(room.key()).copied().unwrap_or_default();
            if lock(&room.shared).elsewhere != presence {
                room.notify(RoomNotice::Elsewhere(presence));
            }
        }
        *lock(&self.elsewhere) = elsewhere;
        Ok(())
    }
}
