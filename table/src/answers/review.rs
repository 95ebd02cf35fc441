//! The review of a game, a page at a time: each move against the best that there was.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use siembra_core::{Action, Board, Engine, Grade, Graded, Position, Side};

use super::setup::{RequestedMove, Setup, play_all};
use crate::Result;
use crate::protocol::ScoredMove;
use crate::room::Ply;

/// The thought that a whole game gets, within the next two limits for each move.
const TIME_A_GAME: Duration = Duration::from_secs(15);
const LEAST_A_MOVE: Duration = Duration::from_millis(5);
const MOST_A_MOVE: Duration = Duration::from_millis(300);

/// As many moves as fit in a second at the least time for each.
const PAGE: usize = 200;

/// Any game's moves, to be judged from `from` on.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ReviewRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<RequestedMove>,
    from: Option<usize>,
    /// The thought for each move, which is kept within 5 to 300 ms. By default the moves share 15 s.
    move_ms: Option<u64>,
}

impl ReviewRequest {
    pub fn moves(self) -> Result<MovesToReview> {
        let start = self.setup.position(Side::South)?;
        let (plies, from) = (play_all(&start, &self.moves)?, self.from.unwrap_or(0));
        let time = self.move_ms.map(Duration::from_millis);
        Ok(MovesToReview::new(&start, &plies, from, time))
    }
}

/// Some of a game's moves, copied so that their room need not wait for the engine.
pub struct MovesToReview {
    total: usize,
    from: usize,
    time_a_move: Duration,
    moves: Vec<(Position, Action)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Review {
    total: usize,
    /// Where to ask from next, or null at the end.
    next: Option<usize>,
    plies: Vec<Verdict>,
}

/// A move, the board before it, and the best that there was: `played` again if none was better.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Verdict {
    ply: usize,
    board: Board,
    played: ScoredMove,
    best: ScoredMove,
}

impl MovesToReview {
    pub(super) fn new(
        start: &Position,
        plies: &[Ply],
        from: usize,
        time_a_move: Option<Duration>,
    ) -> Self {
        let total = plies.len();
        let share = TIME_A_GAME / u32::try_from(total).unwrap_or(u32::MAX).max(1);
        let befores = [start]
            .into_iter()
            .chain(plies.iter().map(|ply| &ply.position));
        let moves = befores.zip(plies).skip(from).take(PAGE);
        Self {
            total,
            from: from.min(total),
            time_a_move: time_a_move
                .unwrap_or(share)
                .clamp(LEAST_A_MOVE, MOST_A_MOVE),
            moves: moves
                .map(|(before, ply)| (before.clone(), ply.action))
                .collect(),
        }
    }

    /// Judges moves until it is told to stop. `clock` gives the time since any one moment.
    pub fn review(
        self,
        engine: &mut Engine,
        stop: &dyn Fn() -> bool,
        clock: impl Fn() -> Duration,
    ) -> Review {
        let mut plies = Vec::new();
        let mut next = self.from;
        for (position, action) in &self.moves {
            let deadline = clock() + self.time_a_move;
            let out_of_time = || stop() || clock() >= deadline;
            let verdict = judge(engine, next, position, *action, &out_of_time);
            // A move that was cut short is left for the next page, unless it is this page's first.
            if stop() && next > self.from {
                break;
            }
            plies.extend(verdict);
            next += 1;
        }
        Review {
            total: self.total,
            next: (next < self.total).then_some(next),
            plies,
        }
    }
}

/// `None` if a fix to the rules has since made the move illegal.
fn judge(
    engine: &mut Engine,
    ply: usize,
    position: &Position,
    action: Action,
    stop: &dyn Fn() -> bool,
) -> Option<Verdict> {
    let side = position.board().turn?;
    let scores = engine.analyse(position, u8::MAX, |_| stop()).scores;
    let graded = Graded::all(position, &scores);
    let played = graded.iter().find(|it| it.score.action == action)?;
    Some(Verdict {
        ply,
        board: *position.board(),
        played: ScoredMove::new(side, played.score, played.grade),
        best: ScoredMove::new(side, played.better.unwrap_or(played.score), Grade::Best),
    })
}
