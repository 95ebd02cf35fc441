//! How each step of the computer's ladder chooses its move.

use crate::engine::foresight::Foresight;

pub(crate) const STEPS: usize = 8;

/// A game tunes its own with `examples/ladder`, so that each step scores 60 to 90% against the one
/// below.
pub(crate) type Ladder = [Method; STEPS];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    /// It counts seeds as a person does.
    Count(Foresight),
    /// It takes the engine's best at this depth, but misjudges each move by up to `doubt` seeds.
    /// So it mistakes a good move for a better one, and never a bad move for a good one.
    Search { depth: u8, doubt: f32 },
    /// It takes the engine's best in all the time that there is.
    Best,
}

pub(crate) const fn count(moves: u8, attention: f32) -> Method {
    Method::Count(Foresight { moves, attention })
}

pub(crate) const fn search(depth: u8, doubt: f32) -> Method {
    Method::Search { depth, doubt }
}

pub(crate) const USUAL: Ladder = [
    count(1, 0.05),
    count(1, 0.55),
    count(2, 0.75),
    count(2, 0.98),
    count(3, 1.3),
    search(4, 5.0),
    search(4, 1.0),
    Method::Best,
];

/// For a game that a perfect opener wins in one long turn. Even a shallow search finds that turn,
/// so only the last step searches.
pub(crate) const FOR_LONG_TURNS: Ladder = [
    count(1, 0.05),
    count(1, 0.4),
    count(1, 0.8),
    count(2, 0.8),
    count(2, 1.05),
    count(3, 1.15),
    count(3, 2.0),
    Method::Best,
];

/// For a game whose turns can be longer still. There a search plans one turn of some 25 moves that
/// leaves its opponent nothing to play for, so even the last step only counts.
pub(crate) const WITHOUT_A_SEARCH: Ladder = [
    count(1, 0.05),
    count(1, 0.4),
    count(1, 0.8),
    count(2, 0.8),
    count(2, 1.05),
    count(2, 1.6),
    count(3, 1.3),
    count(3, 2.0),
];
