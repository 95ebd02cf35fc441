//! Game clocks: minutes plus an increment, or days for each turn.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_core::{Side, Sides};

use crate::time::{Uptime, millis};

const DAY_MS: u32 = 24 * 60 * 60 * 1000;

/// The time that each side starts with, and gains with each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub(crate) initial_ms: u32,
    pub(crate) increment_ms: u32,
    /// Whether each turn has `initial_ms` afresh. That is then whole days.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_per_turn: bool,
}

impl TimeControl {
    pub fn new(minutes: f64, increment: f64) -> Result<Self, String> {
        let in_ms =
            |seconds| u32::try_from(millis(Duration::from_secs_f64(seconds))).unwrap_or(u32::MAX);
        if !(0.05..=180.0).contains(&minutes) {
            return Err(format!("minutes must be 0.05 to 180, not {minutes}"));
        }
        if !(0.0..=180.0).contains(&increment) {
            return Err(format!(
                "increment must be 0 to 180 seconds, not {increment}"
            ));
        }
        Ok(Self {
            initial_ms: in_ms(minutes * 60.0),
            increment_ms: in_ms(increment.abs()),
            is_per_turn: false,
        })
    }

    pub fn of_days(days: f64) -> Result<Self, String> {
        match (1..=14).find(|&whole| f64::from(whole).total_cmp(&days).is_eq()) {
            Some(days) => Ok(Self {
                initial_ms: days * DAY_MS,
                increment_ms: 0,
                is_per_turn: true,
            }),
            None => Err(format!(
                "days must be a whole number from 1 to 14, not {days}"
            )),
        }
    }

    pub(crate) fn days(self) -> Option<u32> {
        self.is_per_turn.then_some(self.initial_ms / DAY_MS)
    }

    /// A mover who has days is warned once, when a quarter of them is left, or one if that is less.
    pub(super) fn warning_at(self, clock: Clock) -> Option<Uptime> {
        let notice = Duration::from_millis((self.initial_ms / 4).min(DAY_MS).into());
        let (_, flag) = clock.flag()?;
        (self.is_per_turn && !clock.is_warned).then(|| flag - notice)
    }

    /// The clocks as a new turn finds them.
    pub(super) fn for_a_new_turn(self, clock: Clock) -> Clock {
        if !self.is_per_turn {
            return clock;
        }
        Clock {
            running: clock.running,
            since: clock.since,
            ..self.start()
        }
    }

    pub(super) fn start(self) -> Clock {
        Clock {
            left_ms: Sides::from_fn(|_| self.initial_ms),
            running: None,
            since: Uptime::default(),
            is_warned: false,
        }
    }
}

/// Both clocks. An event that moves them stores them whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// As of `since`.
    pub left_ms: Sides<u32>,
    pub running: Option<Side>,
    /// When the running side's time begins to fall. It may lie ahead, past an animation.
    pub since: Uptime,
    /// Whether the mover has been warned that this turn's days are running out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_warned: bool,
}

impl Clock {
    /// The same clock, with the time used up to `now` taken off.
    pub fn at(mut self, now: Uptime) -> Self {
        if let Some(side) = self.running {
            let used = u32::try_from(now.since(self.since).as_millis()).unwrap_or(u32::MAX);
            self.left_ms[side] = self.left_ms[side].saturating_sub(used);
        }
        self.since = self.since.max(now);
        self
    }

    /// Charges the running side up to `now`, and lets `next`'s time run from then.
    pub(super) fn switch(self, now: Uptime, next: Option<Side>) -> Self {
        Self {
            running: next,
            since: now,
            ..self.at(now)
        }
    }

    /// Whose flag will fall, and when.
    pub fn flag(self) -> Option<(Side, Uptime)> {
        let side = self.running?;
        Some((
            side,
            self.since + Duration::from_millis(self.left_ms[side].into()),
        ))
    }
}

/// The moment of a decision.
#[derive(Clone, Copy)]
pub(super) struct Now {
    pub(super) uptime: Uptime,
    /// The clocks as they hold then.
    pub(super) clock: Option<Clock>,
}

impl Now {
    /// The clocks with the time used so far taken off, and running for `next`.
    pub(super) fn switch(self, next: Option<Side>) -> Option<Clock> {
        self.clock.map(|clock| clock.switch(self.uptime, next))
    }

    /// The side whose time has run out.
    pub(super) fn flagged(self) -> Option<Side> {
        let (side, at) = self.clock?.flag()?;
        (at <= self.uptime).then_some(side)
    }
}
