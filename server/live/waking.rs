//! Opens the rooms and tournaments that have something to do while nobody is in them: a flag to
//! fall, a player to warn, a result to pass on, or a round to start.
//!
//! It only opens them. They then do what is due, as they would for any visitor, so it is harmless
//! for several nodes to wake the same one.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use siembra_table::ids::{Access, WatchId};
use siembra_table::room::Status;
use siembra_table::tournament::Game;
use siembra_table::{LogKind, Machine};
use tokio::time::sleep;

use super::{Live, RoomHandle, TournamentHandle};
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::store::Sleeper;

const INTERVAL: Duration = Duration::from_secs(1);

/// The pause between two batches, which leaves the store to the players.
const BATCH_PAUSE: Duration = Duration::from_millis(100);

/// How long until one is woken again that could not yet do what was due, or that cannot be read.
const RETRY: Duration = Duration::from_secs(5);
const RETRY_UNREADABLE: Duration = Duration::from_hours(1);

/// While the next to wake is further off than `NEAR`, the uptime is stored only this often.
const SLOW_STAMPS: Duration = Duration::from_mins(1);
const NEAR: Duration = Duration::from_secs(90);

impl Live {
    /// Runs until it is dropped.
    pub(crate) async fn keep_waking(self: &Arc<Self>) {
        loop {
            // The store has logged any failure.
            let woken = self.wake_what_is_due().await.unwrap_or(0);
            sleep(if woken > 0 { BATCH_PAUSE } else { INTERVAL }).await;
        }
    }

    /// Wakes one batch, and says how many it had.
    pub(super) async fn wake_what_is_due(self: &Arc<Self>) -> Result<usize> {
        let tables = self.store.side_tables();
        let mut sleepers = tables.next_to_wake().await?;
        let Some(first) = sleepers.first() else {
            return Ok(0);
        };
        let is_near = first.wake_at.since(self.uptime.now()) < NEAR;
        if self.uptime.stamp_age() >= if is_near { INTERVAL } else { SLOW_STAMPS } {
            self.uptime.stamp().await?;
        }
        sleepers.retain(|it| it.wake_at <= self.uptime.now());
        let wake = async |&sleeper: &Sleeper| {
            let retry = match self.wake(sleeper).await {
                Ok(true) | Err(Error::RoomNotFound) => None,
                Err(Error::RoomDamaged | Error::RoomTooNew(_)) => Some(RETRY_UNREADABLE),
                Ok(false) | Err(_) => Some(RETRY),
            };
            let at = retry.map(|retry| self.uptime.now() + retry);
            tables.wake_again(sleeper, at).await
        };
        for outcome in join_all(sleepers.iter().map(wake)).await {
            outcome?;
        }
        Ok(sleepers.len())
    }

    /// Says whether it has nothing more to do.
    async fn wake(self: &Arc<Self>, sleeper: Sleeper) -> Result<bool> {
        let ids = |log: WatchId| [(log, Access::Watch)];
        let (log, nobody) = (sleeper.log, Address::UNKNOWN);
        if sleeper.kind == LogKind::Tournament {
            let tournament: TournamentHandle = self.open_first(&ids(log), nobody).await?;
            return tournament.read(|it| Ok(it.wake_at().is_none())).await;
        }
        let room: RoomHandle = self.open_first(&ids(log), nobody).await?;
        let read = room.read(|now| {
            let ended = (now.room.fixture()).filter(|_| now.room.status() == Status::Finished);
            let ended = ended.map(|it| (it.tournament.watch_id(), it.round, it.game));
            Ok((ended, now.room.wake_at()))
        });
        let (ended, wake_at) = read.await?;
        let Some((tournament, round, game)) = ended else {
            return Ok(wake_at.is_none());
        };
        let log = tournament.of_tournament();
        let tournament: TournamentHandle = self.open_first(&ids(log), nobody).await?;
        let has_heard =
            tournament.read(move |it| Ok(it.game(round, game).is_none_or(Game::is_decided)));
        has_heard.await
    }
}
