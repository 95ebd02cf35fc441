//! When the certificate is due for renewal: in the authority's window, and by the authority's clock,
//! so that a wrong date on this machine neither hurries it nor holds it up.

use std::ops::Range;
use std::time::Duration;

use siembra_table::time::{Timestamp, millis};
use time::UtcDateTime;
use tokio::time::Instant;

use super::authority::Authority;
use super::client::USUAL_RETRY_AFTER;
use crate::net::https::certificate::Certificate;
use crate::store::SideTables;
use crate::system::WallClock;

/// Clocks that differ by fewer milliseconds than this agree.
const TOLERANCE: i64 = 60_000;

const LONGEST_PAUSE: Duration = Duration::from_hours(24);

#[derive(Default)]
pub(super) struct Schedule {
    certificate: Option<Certificate>,
    window: Option<Range<Timestamp>>,
    /// How many milliseconds the authority's clock is ahead of this machine's.
    lead: i64,
    last_check: Option<Check>,
}

/// One request for the window.
#[derive(Clone, Copy)]
struct Check {
    at: Instant,
    date: Timestamp,
    was_answered: bool,
    /// How many in a row have given no window.
    failures: u32,
    pause: Duration,
}

impl Check {
    fn time_left(self) -> Duration {
        let passed = self.at.elapsed();
        let has_date_jumped = (Timestamp::now().0 - self.date.0 - millis(passed)).abs() > TOLERANCE;
        if has_date_jumped {
            return Duration::ZERO;
        }
        self.pause.saturating_sub(passed)
    }
}

impl Schedule {
    pub(super) fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    pub(super) fn replace(&mut self, certificate: Certificate) {
        (self.certificate, self.window, self.last_check) = (Some(certificate), None, None);
    }

    pub(super) fn is_due(&self) -> bool {
        self.until_renewal().is_zero()
    }

    pub(super) fn is_stale(&self) -> bool {
        self.until_check().is_zero()
    }

    pub(super) fn is_a_guess(&self) -> bool {
        self.last_check.is_some_and(|check| !check.was_answered)
    }

    /// The time until it is due or stale.
    pub(super) fn next_event(&self) -> Duration {
        self.until_renewal().min(self.until_check())
    }

    fn renews(&self) -> Option<Timestamp> {
        Some(self.certificate()?.renews(self.window.as_ref()))
    }

    fn until_renewal(&self) -> Duration {
        let by_own_clock = self.renews().map(|at| Timestamp(at.0 - self.lead));
        by_own_clock.map_or(Duration::ZERO, Timestamp::time_left)
    }

    fn until_check(&self) -> Duration {
        self.last_check.map_or(Duration::ZERO, Check::time_left)
    }

    /// The authority's date and time after `delay`, for the log.
    pub(super) fn time_in(&self, delay: Duration) -> String {
        in_words(Timestamp(Timestamp::now().0 + self.lead + millis(delay)))
    }

    /// Asks the authority. If it gives no window, the last one that it gave stands.
    pub(super) async fn consult(&mut self, authority: &Authority, secrets: SideTables<'_>) {
        let Some(certificate) = self.certificate() else {
            return;
        };
        // A private authority's certificates may last only minutes.
        let shortest =
            (certificate.life() / 100).clamp(Duration::from_secs(1), Duration::from_mins(1));
        let advice = authority.advice(certificate, secrets).await;
        let (was_answered, announced) = (advice.is_ok(), self.last_check.and(self.renews()));
        if let Ok(advice) = &advice {
            self.set_lead(advice.lead);
        }
        let (failures, pause) = match advice.and_then(|advice| advice.window) {
            Ok((window, pause)) => {
                self.window = Some(window);
                (0, pause.clamp(shortest, LONGEST_PAUSE))
            }
            Err(error) => {
                tracing::debug!("the authority gave no renewal window: {error:#}");
                let before = self.last_check.map_or(0, |check| check.failures);
                let pause = shortest.saturating_mul(4_u32.saturating_pow(before));
                (before + 1, pause.min(USUAL_RETRY_AFTER))
            }
        };
        self.last_check = Some(Check {
            at: Instant::now(),
            date: Timestamp::now(),
            was_answered,
            failures,
            pause,
        });
        if let Some(at) = self.renews().filter(|&at| Some(at) != announced) {
            let reason = match self.window {
                Some(_) => "in the window that the authority asks for",
                None => "with a third of its life left",
            };
            let at = in_words(at);
            tracing::info!("the certificate is due for renewal at {at}, {reason}");
        }
    }

    fn set_lead(&mut self, lead: i64) {
        let is_wrong = lead.abs() > TOLERANCE;
        if is_wrong && (lead - self.lead).abs() > TOLERANCE {
            let side = if lead > 0 { "behind" } else { "ahead of" };
            tracing::warn!(
                "this machine's date is {} s {side} the authority's. Renewal goes by the authority's",
                lead.abs() / 1000
            );
        }
        self.lead = if is_wrong { lead } else { 0 };
    }
}

fn in_words(moment: Timestamp) -> String {
    let moment = UtcDateTime::from_unix_timestamp(moment.0 / 1000).unwrap_or(UtcDateTime::MAX);
    let (hour, minute, second) = moment.as_hms();
    format!("{} {hour:02}:{minute:02}:{second:02} UTC", moment.date())
}

#[test]
fn the_authority_is_asked_again_when_the_date_jumps() {
    let hour = Duration::from_hours(1);
    let made = |date| Check {
        at: Instant::now(),
        date,
        was_answered: true,
        failures: 0,
        pause: hour,
    };
    let now = Timestamp::now().0;
    assert!(made(Timestamp(now)).time_left() > hour / 2);
    for jump in [-millis(hour), millis(hour)] {
        assert!(made(Timestamp(now + jump)).time_left().is_zero());
    }
}
