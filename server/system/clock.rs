//! This machine's date.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use siembra_table::time::{Timestamp, millis};

pub(crate) trait WallClock {
    fn now() -> Self;

    fn ago(age: Duration) -> Self;

    /// Zero if it has passed.
    fn time_left(self) -> Duration;

    /// Zero if it is still to come.
    fn age(self) -> Duration;
}

impl WallClock for Timestamp {
    fn now() -> Self {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
        Self(millis(since_epoch.unwrap_or_default()))
    }

    fn ago(age: Duration) -> Self {
        Self(Self::now().0.saturating_sub(millis(age)))
    }

    fn time_left(self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(Self::now().0).try_into().unwrap_or(0))
    }

    fn age(self) -> Duration {
        Duration::from_millis(Self::now().0.saturating_sub(self.0).try_into().unwrap_or(0))
    }
}
