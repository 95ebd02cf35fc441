//! Stores a room that was played on a device.
//!
//! A log grows by one entry at a time, so this can be cut short. The device then plays on, and its
//! next try adds whatever is missing.

use siembra_table::Machine;
use siembra_table::answers::Replayed;
use siembra_table::ids::WatchId;
use siembra_table::room::{Refusal, Room};
use siembra_table::time::Uptime;

use super::Live;
use super::log::Log;
use crate::error::{Error, Result};
use crate::store::Appended;

impl Live {
    /// The time that game clocks run on, as the store has it now.
    pub(crate) async fn fresh_uptime(&self) -> Result<Uptime> {
        self.uptime.stamp().await?;
        Ok(self.uptime.now())
    }

    pub(crate) async fn take_over(&self, id: WatchId, replayed: Replayed) -> Result<()> {
        let (made_at, founding) = replayed.founding;
        let mut log = match Log::<Room>::load(&self.store, id).await {
            Err(Error::RoomNotFound) => {
                self.found::<Room>(id, (made_at, &founding), self.policy.max_rooms)
                    .await?;
                tracing::info!(room = ?id, mode = ?founding.mode, "took over a room");
                Log::load(&self.store, id).await?
            }
            loaded => loaded?,
        };

        let (mut expected, mut events) =
            (Room::new(founding, made_at), replayed.events.into_iter());
        while expected.version() < log.state().version() {
            // It came before, and has been played on here.
            let Some((at, event)) = events.next() else {
                return Ok(());
            };
            expected.apply(event, at);
        }
        let standing = |room: &Room| (room.turn_id(), room.game().board());
        if standing(&expected) != standing(log.state()) {
            return Err(Refusal::NotAllowed("this room has gone another way on the server").into());
        }
        for (at, event) in events {
            // Another tab is sending it too.
            if log.record(at, event).await? == Appended::Overtaken {
                return Err(Error::Busy);
            }
        }
        self.refresh(id);
        Ok(())
    }
}
