//! Moves as the API writes them: alone, scored, in a list, and with their steps.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use siembra_core::{Action, Board, Outcome, Pit, Rules, Score, Side, Step};

use crate::room::{Event, Ply};

/// Who did what to the board.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Move {
    side: Side,
    pit: Option<Pit>,
    kind: &'static str,
    /// Only in a [`MoveList`] of a game with rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u16>,
}

impl Move {
    pub(crate) fn new(side: Side, action: Action) -> Self {
        Self {
            side,
            pit: action.pit(),
            kind: match action {
                Action::Swap => "swap",
                Action::Claim(_) => "claim",
                _ => "sow",
            },
            round: None,
        }
    }

    /// The move that an event records, if it records one.
    pub(crate) fn causing(event: &Event) -> Option<Self> {
        match event {
            Event::Moved { ply, .. } => Some(ply.into()),
            _ => None,
        }
    }

    /// The move, marked with the round of the board on which it was made.
    pub(crate) fn on(self, board: &Board) -> Self {
        let round = board.round;
        Self { round, ..self }
    }
}

impl From<&Ply> for Move {
    fn from(ply: &Ply) -> Self {
        Self::new(ply.side, ply.action)
    }
}

/// The fields `game` and `options`.
pub(crate) struct NamedRules(Rules);

impl From<Rules> for NamedRules {
    fn from(rules: Rules) -> Self {
        Self(rules)
    }
}

impl Serialize for NamedRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("NamedRules", 2)?;
        fields.serialize_field("game", self.0.game().name)?;
        fields.serialize_field("options", &self.0.options())?;
        fields.end()
    }
}

/// A whole game, with no steps and only its first board.
#[derive(Serialize)]
pub(crate) struct MoveList {
    #[serde(flatten)]
    pub(crate) rules: NamedRules,
    pub(crate) position: Board,
    pub(crate) moves: Vec<Move>,
    pub(crate) result: Option<Outcome>,
}

/// A stretch of a game that can be shown away from the live board.
#[derive(Serialize)]
pub(crate) struct Scenes {
    /// The moves in the whole game.
    pub(crate) total: usize,
    /// The board before the first of `plies`.
    pub(crate) board: Board,
    pub(crate) plies: Vec<Scene>,
}

impl Scenes {
    /// The most plies in one answer.
    pub(crate) const PAGE: usize = 100;
}

#[derive(Serialize)]
pub(crate) struct Scene {
    #[serde(rename = "move")]
    pub(crate) cause: Move,
    pub(crate) steps: Vec<Step>,
    /// The board after it.
    pub(crate) board: Board,
}

/// A move, and the lead that it gives the mover.
#[derive(Serialize)]
pub(crate) struct ScoredMove {
    #[serde(flatten)]
    action: Move,
    margin: i16,
    proven: bool,
}

impl ScoredMove {
    pub(crate) fn new(side: Side, score: Score) -> Self {
        Self {
            action: Move::new(side, score.action),
            margin: score.margin,
            proven: score.proven,
        }
    }
}
