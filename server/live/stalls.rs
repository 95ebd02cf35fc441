//! Stops the clocks on the pages while the store is failing. The uptime stands still then, but a
//! page counts down by itself, and its player would think that they had lost.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use siembra_table::ids::WatchId;
use siembra_table::room::Clock;
use tokio::time::sleep;

use super::Live;
use super::room::RoomNotice;

const INTERVAL: Duration = Duration::from_secs(1);

/// How long a page is told that a clock will wait. It is told again when the clock runs.
const HOLD: Duration = Duration::from_hours(24);

impl Live {
    /// Runs until it is dropped.
    pub(crate) async fn follow_stalls(&self) {
        let mut untold = Vec::new();
        loop {
            sleep(INTERVAL).await;
            self.tell_of_stall(self.uptime.is_stalled(), &mut untold);
        }
    }

    /// `untold` keeps the rooms that were too busy to hear it, for the next time.
    pub(super) fn tell_of_stall(&self, is_stalled: bool, untold: &mut Vec<WatchId>) {
        // All through a stall, since it may outlast the hold.
        if self.is_stalled.swap(is_stalled, Relaxed) || is_stalled {
            *untold = self.rooms.0.iter().map(|room| *room.key()).collect();
        }
        untold.retain(|id| {
            (self.rooms.0.get(id)).is_some_and(|room| !room.notify(RoomNotice::TellClocks))
        });
    }

    /// It is only for showing, and gives nobody any time.
    pub(super) fn clock_to_show(&self, clock: Clock) -> Clock {
        if !self.is_stalled.load(Relaxed) {
            return clock;
        }
        let now = self.uptime.now();
        let mut clock = clock.at(now);
        clock.since = clock.since.max(now + HOLD);
        clock
    }
}
