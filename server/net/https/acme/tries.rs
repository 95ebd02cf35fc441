//! How long to wait after one try for a certificate before the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_table::time::Timestamp;
use tokio::time::Instant;

use super::authority::{Cause, ONE_TRY};
use crate::system::WallClock;

/// The minutes after each refusal in a row. Let's Encrypt allows five failures an hour, and asks
/// that a name which keeps failing be tried once a day.
const AFTER_REFUSALS: [u64; 8] = [1, 4, 15, 45, 120, 360, 720, 1440];
const LONGEST_AFTER_SILENCE: Duration = Duration::from_mins(15);
const AFTER_SUCCESS: Duration = Duration::from_secs(2);

/// Whoever restarts the server has probably mended something, and should not wait a day.
pub(super) const LONGEST_AT_START: Duration = Duration::from_mins(1);

/// As it is stored, for every node to see.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LastTry {
    at: Timestamp,
    pub(super) pause: Duration,
    /// As much of the pause as the authority itself asked for, which a restart does not shorten.
    #[serde(default)]
    asked: Duration,
    refusals: usize,
    silences: u32,
}

impl LastTry {
    fn then(self, pause: Duration, asked: Duration) -> Self {
        Self {
            at: Timestamp::now(),
            pause: pause.max(asked),
            asked,
            ..self
        }
    }

    /// Keeps other nodes from beginning one meanwhile.
    pub(super) fn under_way(self) -> Self {
        self.then(ONE_TRY, Duration::ZERO)
    }

    pub(super) fn succeeded() -> Self {
        Self::default().then(AFTER_SUCCESS, Duration::ZERO)
    }

    pub(super) fn failed(mut self, cause: Cause, retry_after: Option<Duration>) -> Self {
        let says_when = cause == Cause::Limited && retry_after.is_some();
        let pause = if cause == Cause::Away || says_when {
            self.silences += 1;
            Duration::from_secs(1 << self.silences.min(10)).min(LONGEST_AFTER_SILENCE)
        } else {
            let minutes = AFTER_REFUSALS[self.refusals.min(AFTER_REFUSALS.len() - 1)];
            self.refusals += 1;
            Duration::from_mins(minutes)
        };
        self.then(pause, retry_after.unwrap_or_default())
    }

    /// What is left of the pause for a server that has just started.
    fn left_at_start(self) -> Duration {
        let short = self.pause.min(LONGEST_AT_START);
        // A date that is still to come was wrong, and does not tell how much has passed.
        if self.at.time_left() > LONGEST_AT_START {
            return short;
        }
        short.max(self.asked).saturating_sub(self.at.age())
    }
}

/// Times the pause from when this node learns of a try, on a clock that no change of date moves.
#[derive(Default)]
pub(super) struct Wait(Option<(LastTry, Instant)>);

impl Wait {
    pub(super) fn follow(&mut self, stored: Option<&[u8]>) -> LastTry {
        let last = stored.and_then(|json| serde_json::from_slice(json).ok());
        let last: LastTry = last.unwrap_or_default();
        let left = match self.0 {
            Some((known, _)) if known == last => return last,
            Some(_) => last.pause,
            None => {
                let left = last.left_at_start();
                if left > LONGEST_AT_START {
                    tracing::warn!(
                        "the authority's rate limit or Retry-After lasts {} s more, and no certificate is asked for until then",
                        left.as_secs()
                    );
                }
                left
            }
        };
        self.0 = Some((last, Instant::now() + left));
        last
    }

    pub(super) fn is_over(&self) -> bool {
        self.0.is_some_and(|(_, ends)| ends <= Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use siembra_table::json::to_json;
    use tokio::time::advance;

    use super::*;

    const DAY: Duration = Duration::from_hours(24);
    const YEAR: i64 = 365 * 86_400_000;

    fn pauses(cause: Cause) -> Vec<Duration> {
        let mut last = LastTry::default();
        let next = |_| {
            last = last.failed(cause, None);
            last.pause
        };
        (0..100).map(next).collect()
    }

    /// The whole minutes until the wait is over.
    async fn minutes(wait: &mut Wait, stored: &str) -> u64 {
        for passed in 0..10_000 {
            wait.follow(Some(stored.as_bytes()));
            if wait.is_over() {
                return passed;
            }
            advance(Duration::from_mins(1)).await;
        }
        panic!("{stored} holds up every try");
    }

    #[test]
    fn refusals_stay_within_five_an_hour_and_slow_to_one_a_day() {
        for cause in [Cause::Refused, Cause::Unfinished, Cause::Limited] {
            let pauses = pauses(cause);
            assert!(pauses[..4].iter().sum::<Duration>() > Duration::from_hours(1));
            assert_eq!(pauses[7..], [DAY; 93]);
        }
        assert_eq!(pauses(Cause::Away)[99], Duration::from_mins(15));
    }

    #[tokio::test(start_paused = true)]
    async fn a_restart_shortens_a_pause_once_but_not_a_rate_limit() {
        let refused = LastTry::default().then(DAY, Duration::ZERO);
        let mut wait = Wait::default();
        assert_eq!(minutes(&mut wait, &to_json(&refused)).await, 1);
        let again = refused
            .failed(Cause::Refused, None)
            .then(DAY, Duration::ZERO);
        assert_eq!(minutes(&mut wait, &to_json(&again)).await, 1440);

        let mut limited = refused.failed(Cause::Limited, Some(DAY));
        limited.at = Timestamp::ago(DAY / 2);
        assert_eq!(minutes(&mut Wait::default(), &to_json(&limited)).await, 720);
    }

    #[tokio::test(start_paused = true)]
    async fn a_wrong_date_neither_blocks_nor_hurries_a_try() {
        let dated = |error| {
            let mut last = LastTry::default().failed(Cause::Limited, Some(DAY));
            last.at.0 += error;
            to_json(&last)
        };
        let mut wait = Wait::default();
        assert_eq!(minutes(&mut wait, &dated(YEAR)).await, 1);
        for error in [-YEAR, YEAR] {
            assert_eq!(minutes(&mut wait, &dated(error)).await, 1440);
        }
    }

    #[test]
    fn a_try_that_an_older_release_stored_is_read() {
        let stored = br#"{"at":1,"pause":{"secs":3600,"nanos":0},"refusals":30,"silences":0}"#;
        let last = Wait::default().follow(Some(stored));
        assert_eq!(last.failed(Cause::Refused, None).pause, DAY);
    }
}
