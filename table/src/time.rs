//! The date, and the time that game clocks run on. Neither is read here.

use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use time::{Date, OffsetDateTime};

/// Milliseconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// In UTC.
    pub fn date(self) -> Date {
        let moment = OffsetDateTime::from_unix_timestamp(self.0 / 1000);
        moment.unwrap_or(OffsetDateTime::UNIX_EPOCH).date()
    }
}

/// Milliseconds for which the server has been able to store moves. It stands still during an
/// outage, so game clocks that run on it charge nobody for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Uptime(pub i64);

impl Uptime {
    /// As a time at which something is due, it has always come.
    pub const AT_ONCE: Self = Self(0);

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}

impl Add<Duration> for Uptime {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(millis(duration)))
    }
}

impl Sub<Duration> for Uptime {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(millis(duration)))
    }
}

pub fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}
