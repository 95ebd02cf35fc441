//! Moves as the API writes them: in a list, with their steps, and scored.

use serde::Serialize;
use siembra_core::{Action, Board, Grade, Outcome, Position, Rules, Score, Side};

use crate::room::{Move, Movement};

/// A game, and every one of its options.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NamedRules {
    game: &'static str,
    #[serde(serialize_with = "write_options")]
    #[cfg_attr(test, schemars(with = "crate::web::openapi::Options"))]
    options: Rules,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it so")]
fn write_options<S: serde::Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    rules.options().serialize(serializer)
}

impl From<Rules> for NamedRules {
    fn from(options: Rules) -> Self {
        let game = options.game().name;
        Self { game, options }
    }
}

/// A whole game, with no steps and only its first board.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MoveList {
    #[serde(flatten)]
    rules: NamedRules,
    /// The first board.
    position: Board,
    moves: Vec<ListedMove>,
    result: Option<Outcome>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedMove {
    #[serde(flatten)]
    made: Move,
    /// Only in a game with rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u16>,
}

impl MoveList {
    pub(crate) fn new(start: &Position, result: Option<Outcome>) -> Self {
        Self {
            rules: start.rules().into(),
            position: *start.board(),
            moves: Vec::new(),
            result,
        }
    }

    pub(crate) fn push(&mut self, side: Side, action: Action, before: &Position) {
        let (made, round) = (Move::new(side, action), before.board().round);
        self.moves.push(ListedMove { made, round });
    }
}

/// Some moves in a row, with all that it takes to show them.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct HistoryPage {
    /// The moves in the whole game.
    pub(crate) total: usize,
    /// The board before the first of `plies`.
    pub(crate) board: Board,
    /// What may be done on that board. Only `/api/play` gives it, if asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actions: Option<Vec<Move>>,
    pub(crate) plies: Vec<PlayedMove>,
}

impl HistoryPage {
    /// The most plies in one answer.
    pub(crate) const PAGE: usize = 100;
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlayedMove {
    #[serde(flatten)]
    pub(crate) movement: Movement,
    /// The board after it.
    pub(crate) board: Board,
    /// What may be done on that board. Only `/api/play` gives it, if asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actions: Option<Vec<Move>>,
}

/// A move, and what it is worth.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ScoredMove {
    #[serde(flatten)]
    action: Move,
    /// The mover's lead at the end of the game, or of the present round, if both play their best.
    margin: i16,
    /// Whether the margin is exact, rather than an estimate.
    proven: bool,
    /// How it compares with the other moves: first by the result, and then by seeds.
    grade: Grade,
}

impl ScoredMove {
    pub(crate) fn new(side: Side, score: Score, grade: Grade) -> Self {
        Self {
            action: Move::new(side, score.action),
            margin: score.margin,
            proven: score.proven,
            grade,
        }
    }
}
