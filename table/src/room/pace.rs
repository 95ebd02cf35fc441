//! How long the page takes to show a move. A clock waits that long before it runs.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use siembra_core::{Note, Step};

/// The page hurries through moves that wait to be shown, so that even dozens take no longer.
pub(super) const LONGEST_BACKLOG: Duration = Duration::from_secs(40);

/// The page is built from the same file.
static PACE: LazyLock<Pace> = LazyLock::new(|| {
    // Through a `Value`, so that browsers need not download a parser for these types alone.
    let json = serde_json::from_str::<Value>(include_str!("pace.json"));
    json.and_then(|json| Pace::deserialize(&json))
        .expect("a test reads it")
});

/// In milliseconds, at normal speed.
#[derive(Deserialize)]
struct Pace {
    beats: Beats,
    /// The page hurries the sowing, and what it leads to, so that each takes at most this long.
    longest: u64,
    /// Time to read a round's score.
    round_break: u64,
}

/// For each kind of step, in a move's first lap. Later laps are quicker.
#[derive(Deserialize)]
struct Beats {
    lift: u64,
    sow: u64,
    capture: u64,
    four: u64,
    sweep: u64,
    refill: u64,
    note: u64,
    mark: u64,
    swap: u64,
}

/// No less than the page takes to show `steps` at normal speed.
pub(super) fn animation(steps: &[Step]) -> Duration {
    let (beats, mut sowing, mut rest, mut round_break) = (&PACE.beats, 0, 0, 0);
    for step in steps {
        match step {
            Step::Lift { .. } => sowing += beats.lift,
            Step::Sow { .. } => sowing += beats.sow,
            Step::Capture { .. } => rest += beats.capture,
            Step::Four { .. } => rest += beats.four,
            Step::Sweep { .. } => rest += beats.sweep,
            Step::Refill { .. } => rest += beats.refill,
            Step::Note { kind, .. } if *kind == Note::NewRound => round_break = PACE.round_break,
            Step::Note { .. } => rest += beats.note,
            Step::Mark { .. } => rest += beats.mark,
            Step::Swap => rest += beats.swap,
        }
    }
    Duration::from_millis(sowing.min(PACE.longest) + rest.min(PACE.longest) + round_break)
}
