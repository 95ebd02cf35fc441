//! The time that a room gives back to a mover who was cut off through no fault of their own.
//!
//! It is held in memory beside the stored clocks, and is stored with them by the next move.

use std::time::Duration;

use siembra_table::protocol::Presence;
use siembra_table::room::{Clock, Room};
use siembra_table::time::Uptime;

use crate::live::uptime::{Outage, UptimeClock};

/// How long after an outage the clocks wait for the mover. A page tries again every 5 s.
const AFTER_OUTAGE: Duration = Duration::from_secs(15);

/// How long another node has been silent by the time this one hears of it.
const SILENT_FOR: Duration = Duration::from_secs(4);

/// How long the clocks then wait for a mover who was on that node.
const AFTER_SILENCE: Duration = Duration::from_secs(25);

/// How long they wait after a move that the store refused.
const AFTER_REFUSAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Grace {
    /// The clocks that it is for.
    stored: Option<Clock>,
    kinder: Option<Clock>,
    /// While they wait for the mover, the earliest from which their time may run.
    waits_from: Option<Uptime>,
    /// The last outage that befell this game, and whether these clocks have been given its grace.
    outage: Option<Outage>,
    is_forgiven: bool,
    was_cut_off: bool,
    /// When these clocks were last given back the silence of the mover's node.
    silence_forgiven_at: Option<Uptime>,
    /// Whether the presence of the other nodes has yet to show a silence that has been forgiven.
    is_presence_stale: bool,
}

impl Grace {
    pub(super) fn clock(&self, room: &Room) -> Option<Clock> {
        if room.clock() == self.stored {
            self.kinder
        } else {
            room.clock()
        }
    }

    /// Says whether that changed the clocks.
    pub(super) fn follow(
        &mut self,
        room: &Room,
        uptime: &UptimeClock,
        [here, elsewhere]: [Presence; 2],
    ) -> bool {
        let (stored, outage, now) = (room.clock(), uptime.outage(), uptime.now());
        if stored != self.stored {
            *self = Self {
                stored,
                kinder: stored,
                outage: self.outage,
                ..Self::default()
            };
        }
        let Some(mover) = stored.and_then(|clock| clock.running) else {
            return false;
        };
        self.is_presence_stale &= !elsewhere.cut_off[mover];
        let is_elsewhere = elsewhere.connected[mover] && !self.is_presence_stale;
        let (before, is_back) = (self.kinder, here.connected[mover] || is_elsewhere);
        let befell = |outage: &Outage| room.moved_at() <= outage.ended_at;
        if outage != self.outage && outage.as_ref().is_some_and(befell) {
            (self.outage, self.is_forgiven) = (outage, false);
        }
        // What befell this node was no harm to a mover on another.
        if !std::mem::replace(&mut self.is_forgiven, true)
            && let Some(Outage { from, until, .. }) =
                self.outage.filter(|_| !elsewhere.connected[mover])
        {
            // When the mover came back from those is not known, so each is forgiven in full.
            for earlier in uptime.earlier_restarts().iter().filter(|it| befell(it)) {
                self.wait(earlier.from, earlier.until, AFTER_OUTAGE);
            }
            self.wait(from, until, AFTER_OUTAGE);
        }
        let is_cut_off = elsewhere.cut_off[mover] && !is_back;
        if !std::mem::replace(&mut self.was_cut_off, is_cut_off) && is_cut_off {
            self.forgive_silence(now - SILENT_FOR, now, false);
        }
        if let (Some(earliest), Some(clock)) =
            (self.waits_from.take_if(|_| is_back), &mut self.kinder)
        {
            clock.since = clock.since.min(now).max(earliest);
        }
        self.kinder != before
    }

    /// For a silence that a flag has brought to light, before the exchange of presence has.
    pub(super) fn forgive_early(&mut self, heard_at: Uptime, now: Uptime, is_back: bool) {
        self.is_presence_stale = true;
        self.forgive_silence(heard_at, now, is_back);
    }

    /// Gives back the time since the mover's node was last heard from, unless that has been done.
    fn forgive_silence(&mut self, heard_at: Uptime, now: Uptime, is_back: bool) {
        if self.silence_forgiven_at >= Some(heard_at) {
            return;
        }
        let before = self.kinder;
        if is_back {
            // They came back before the silence was noticed, or they would have been given more.
            self.wait(heard_at, now.min(heard_at + SILENT_FOR), Duration::ZERO);
        } else {
            self.wait(heard_at, now, AFTER_SILENCE);
        }
        if self.kinder != before {
            self.silence_forgiven_at = Some(now);
        }
    }

    pub(super) fn forgive_refusal(&mut self, asked_at: Uptime, now: Uptime) {
        self.wait(asked_at, now + AFTER_REFUSAL, Duration::ZERO);
    }

    /// Charges nothing between `from` and `until`, nor for `grace` more unless the mover is back.
    fn wait(&mut self, from: Uptime, until: Uptime, grace: Duration) {
        let has_time = |clock: &&mut Clock| clock.flag().is_some_and(|(_, at)| at > from);
        if let Some(clock) = self.kinder.as_mut().filter(has_time) {
            *clock = clock.at(from);
            self.waits_from = Some(self.waits_from.unwrap_or(clock.since).max(until));
            clock.since = clock.since.max(until + grace);
        }
    }
}
