//! A score for each move: in any position, or as a room's hint.

use serde::{Deserialize, Serialize};
use siembra_core::{Engine, Graded, Position, Side};

use super::setup::{RequestedMove, Setup, play_all};
use crate::protocol::{PlayedMove, ScoredMove};
use crate::room::{Mode, Movement, Room, Status};
use crate::{Error, Result};

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Scores {
    /// Only in a room's hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_id: Option<u64>,
    side: Side,
    /// How many moves ahead it looked.
    depth: u8,
    /// Every legal move, best first. A certain win comes before any estimate, and a certain loss after.
    moves: Vec<ScoredMove>,
}

/// A position, and any moves that lead on from it. A board alone cannot show what went before.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct AnalysisRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Option<Vec<RequestedMove>>,
}

impl AnalysisRequest {
    pub fn has_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| !moves.is_empty())
    }

    pub fn position(self) -> Result<PositionToScore> {
        let start = self.setup.position(Side::South)?;
        let last = play_all(&start, &self.moves.unwrap_or_default())?.pop();
        PositionToScore::new(last.map_or(start, |ply| ply.position), None)
    }
}

#[derive(Serialize, Deserialize)]
pub struct PositionToScore {
    position: Position,
    side: Side,
    turn_id: Option<u64>,
}

impl PositionToScore {
    fn new(position: Position, turn_id: Option<u64>) -> Result<Self> {
        let side = (position.board().turn).ok_or(Error::NoAnalysis("the game is over"))?;
        Ok(Self {
            position,
            side,
            turn_id,
        })
    }

    pub fn for_a_hint(room: &Room) -> Result<Self> {
        match (room.mode(), room.status()) {
            (Mode::Online, _) => Err(Error::NoAnalysis("a game between two people has no hints")),
            (_, Status::Playing) => Self::new(room.game().position().clone(), Some(room.turn_id())),
            _ => Err(Error::NoAnalysis("no game is being played")),
        }
    }

    /// Every legal move, with its steps and the board after it.
    pub fn outcomes(&self) -> Vec<PlayedMove> {
        let play = |action| {
            let played = self.position.play(action).ok()?;
            let after = played.position.clone();
            let movement = Movement::of(&self.position, self.side, action, played);
            Some(PlayedMove::new(movement, &after))
        };
        let actions = self.position.actions().into_iter();
        actions.filter_map(play).collect()
    }

    pub fn score(&self, engine: &mut Engine, stop: &dyn Fn() -> bool) -> Scores {
        let analysis = engine.analyse(&self.position, u8::MAX, |_| stop());
        let graded = Graded::all(&self.position, &analysis.scores).into_iter();
        Scores {
            turn_id: self.turn_id,
            side: self.side,
            depth: analysis.depth,
            moves: graded
                .map(|it| ScoredMove::new(self.side, it.score, it.grade))
                .collect(),
        }
    }
}
