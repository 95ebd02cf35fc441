//! Moves as the API writes them: in a list, with their steps, and scored.

use serde::Serialize;
use siembra_core::{Action, Board, Grade, HeadStart, Outcome, Position, Rules, Score, Side};

use crate::room::{Move, Movement};

/// A game, and every one of its options.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NamedRules {
    game: &'static str,
    #[serde(serialize_with = "write_options")]
    #[cfg_attr(feature = "schemars", schemars(with = "super::schema::Options"))]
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
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct MoveList {
    #[serde(flatten)]
    rules: NamedRules,
    /// The first board.
    position: Board,
    /// Only if that board is a start with one.
    #[serde(skip_serializing_if = "Option::is_none")]
    head_start: Option<HeadStart>,
    moves: Vec<ListedMove>,
    result: Option<Outcome>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ListedMove {
    #[serde(flatten)]
    made: Move,
    /// The move as a record writes it, such as `61X`. Only in games whose records give more than its pit.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    /// Only in a game with rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u16>,
}

impl MoveList {
    pub fn new(start: &Position, result: Option<Outcome>) -> Self {
        Self {
            rules: start.rules().into(),
            position: *start.board(),
            head_start: start.head_start(),
            moves: Vec::new(),
            result,
        }
    }

    pub fn push(&mut self, side: Side, action: Action, before: &Position) {
        let (made, round) = (Move::new(side, action), before.board().round);
        // Only a game that needs it pays for playing the move again.
        let played = before.has_written_moves().then(|| before.play(action).ok());
        let written = (played.flatten()).and_then(|played| before.written(action, &played));
        self.moves.push(ListedMove {
            made,
            written,
            round,
        });
    }
}

/// Some moves in a row, with all that it takes to show them.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct HistoryPage {
    /// The moves in the whole game.
    pub total: usize,
    /// The board before the first of `plies`.
    pub board: Board,
    /// What may be done on that board. Only `/api/play` gives it, if asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Move>>,
    pub plies: Vec<PlayedMove>,
}

impl HistoryPage {
    /// The plies in one answer, when `count` are asked for.
    pub fn size(count: Option<usize>) -> usize {
        count.unwrap_or(usize::MAX).min(100)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PlayedMove {
    #[serde(flatten)]
    pub movement: Movement,
    /// The board after it.
    pub board: Board,
    /// What may be done on that board. Only `/api/play` gives it, if asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Move>>,
}

impl PlayedMove {
    pub fn new(movement: Movement, after: &Position) -> Self {
        Self {
            movement,
            board: *after.board(),
            actions: None,
        }
    }
}

/// A move, and what it is worth.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ScoredMove {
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
    pub fn new(side: Side, score: Score, grade: Grade) -> Self {
        Self {
            action: Move::new(side, score.action),
            margin: score.margin,
            proven: score.proven,
            grade,
        }
    }
}
