//! Deleting the rooms that nobody has used for a long time.

use std::time::Duration;

use siembra_table::ids::WatchId;
use siembra_table::tournament::{LONGEST_SEASON, Tournament};
use tokio::time::sleep;

use super::retention::INTERVAL;
use super::{Live, RoomHandle};
use crate::error::{Error, Result};
use crate::live::log::Log;
use crate::store::Cutoffs;

/// The pause between two steps of a sweep, which leaves the store to the players.
const STEP_PAUSE: Duration = Duration::from_millis(20);

/// The games that one write lists.
const GAMES_A_STEP: usize = 250;

/// The steps in which a sweep lists tournaments' games. Each takes many tournaments.
const LISTING_STEPS: usize = 10_000;

impl Live {
    /// Sweeps now and every hour, until it is dropped.
    pub(crate) async fn sweep(&self) {
        loop {
            match self.sweep_once().await {
                Ok(0) => {}
                Ok(rooms) => tracing::info!(rooms, "deleted expired rooms"),
                Err(error) => tracing::warn!(%error, "the sweep of expired rooms stopped early"),
            }
            // The store has logged any failure.
            let _ = self.stored.recount(&*self.store).await;
            sleep(INTERVAL).await;
        }
    }

    async fn sweep_once(&self) -> Result<usize> {
        let retention = &self.policy.retention;
        let cutoffs = retention.cutoffs(retention.advance().await?);
        self.list_tournaments_games().await?;
        let mut deleted = 0;
        // A tournament that goes lets go of its games, and of the one before it in its season.
        for _ in 0..=LONGEST_SEASON {
            match self.expire(cutoffs).await? {
                0 => break,
                more => deleted += more,
            }
        }
        self.store.side_tables().expire_transfers().await?;
        Ok(deleted)
    }

    async fn expire(&self, cutoffs: Cutoffs) -> Result<usize> {
        let mut deleted = 0;
        while let batch = self.store.expire(cutoffs).await?
            && !batch.is_empty()
        {
            deleted += batch.len();
            for id in batch {
                self.refresh(id);
            }
            sleep(STEP_PAUSE).await;
        }
        Ok(deleted)
    }

    /// Tells the store which rooms are each tournament's, since it cannot read a log. A game that
    /// is made after this is too new to expire before the next sweep.
    async fn list_tournaments_games(&self) -> Result<()> {
        let tables = self.store.side_tables();
        for _ in 0..LISTING_STEPS {
            let tournaments = tables.tournaments_to_list().await?;
            if tournaments.is_empty() {
                break;
            }
            for (key, version) in tournaments {
                for games in self.games_of(key).await?.chunks(GAMES_A_STEP) {
                    tables.list_games(key, games).await?;
                }
                tables.mark_listed(key, version).await?;
            }
            sleep(STEP_PAUSE).await;
        }
        Ok(())
    }

    async fn games_of(&self, tournament: WatchId) -> Result<Vec<WatchId>> {
        match Log::<Tournament>::load(&self.store, tournament).await {
            Ok(log) => {
                let previous = log
                    .state()
                    .previous()
                    .map(|it| it.watch_id().of_tournament());
                let rooms = log.state().rooms().map(|(.., room)| room.watch_id());
                Ok(rooms.chain(previous).collect())
            }
            Err(error @ Error::Store(_)) => Err(error),
            // One that cannot be read keeps the games that were listed while it could be.
            Err(_) => Ok(Vec::new()),
        }
    }

    /// The days of running time after which a room will be deleted, unless it is used.
    pub(crate) async fn days_left(&self, room: &RoomHandle) -> Result<u32> {
        let read = room.read(|now| {
            let tournament = now.room.fixture().map(|it| it.tournament.watch_id());
            Ok((now.room.is_kept_in_full(), tournament))
        });
        let (is_kept_in_full, tournament) = read.await?;
        let logs = [
            room.log_id(),
            tournament.map_or(room.log_id(), WatchId::of_tournament),
        ];
        let used_at = self.store.side_tables().last_used(logs).await?;
        let retention = &self.policy.retention;
        let (used_at, now) = (used_at.ok_or(Error::RoomNotFound)?, retention.read().await?);
        Ok(retention.days_left(is_kept_in_full, used_at, now))
    }
}
