//! Waits to learn whether each player sees what they are called for, and otherwise asks for an alert.
//!
//! Every node that has the room does this. The store lets only one of them send.

use std::time::Duration;

use siembra_core::{Side, Sides};
use siembra_table::ids::WatchId;
use siembra_table::room::{Call, Room, Seats};
use tokio::time::Instant;

use crate::alerts::{Alert, Queue};
use crate::limits::Address;
use crate::system::WallClock;

/// How long a page gets to say `seen`. A locked phone's socket looks open, so presence proves nothing.
const WAIT: Duration = Duration::from_secs(10);

/// A call that is older than this when its room is loaded is left alone.
pub(crate) const OLDEST_CALL: Duration = Duration::from_hours(24);

#[derive(Clone, Copy)]
struct Waiting {
    call: Call,
    /// `None` once it has been passed on, or seen.
    due: Option<Instant>,
    is_seen: bool,
}

#[derive(Default)]
pub(super) struct PendingAlerts(Sides<Option<Waiting>>);

impl PendingAlerts {
    pub(super) fn follow(&mut self, room: &Room) {
        for side in Side::BOTH {
            let call = room.call(side);
            if call != self.0[side].map(|waiting| waiting.call) {
                self.0[side] = call.map(|call| {
                    let age = call.at.age();
                    let due =
                        (age < OLDEST_CALL).then(|| Instant::now() + WAIT.saturating_sub(age));
                    let is_seen = false;
                    Waiting { call, due, is_seen }
                });
            }
        }
    }

    pub(super) fn see(&mut self, queue: &Queue, id: WatchId, seats: Seats, version: u64) {
        for side in seats.sides() {
            if let Some(waiting) = &mut self.0[side]
                && waiting.call.version <= version
                && !waiting.is_seen
            {
                (waiting.is_seen, waiting.due) = (true, None);
                // Even after its alert has been passed on, since that may still be being tried.
                queue.note_seen(id, side, waiting.call.version);
            }
        }
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        let sides = Side::BOTH.into_iter();
        sides.filter_map(|side| self.0[side]?.due).min()
    }

    pub(super) fn pass_on_what_is_due(
        &mut self,
        queue: &Queue,
        payer: Address,
        id: WatchId,
        room: &Room,
    ) {
        self.follow(room);
        for side in Side::BOTH {
            if let Some(waiting) = &mut self.0[side]
                && waiting.due.take_if(|due| *due <= Instant::now()).is_some()
            {
                queue.alert(payer, Alert::new(id, room, side, waiting.call));
            }
        }
    }
}
