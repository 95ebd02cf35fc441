//! A game, its options, a board and moves from it, as a request names them.

use serde::Deserialize;
use serde_json::{Map, Value};
use siembra_core::{Action, ActionKind, IllegalAction, Pit, Played, Position, Rules, Side};

use crate::room::Ply;
use crate::{Error, Result};

// A field that is null counts as left out. The fields are checked here, because serde cannot
// name the one at fault once they are flattened into a request.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Setup {
    #[cfg_attr(
        feature = "schemars",
        schemars(schema_with = "crate::protocol::schema::game_name")
    )]
    game: Value,
    /// Those that are left out take their defaults.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::protocol::schema::Options>")
    )]
    options: Option<Value>,
    /// A board to start from, of up to 200 seeds. Play need not be able to reach it.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<siembra_core::Board>"))]
    position: Option<Value>,
}

impl Setup {
    pub(super) fn rules(&self) -> Result<Rules> {
        let not_a_name = || Error::BadRequest("game must be a string".into());
        let game = self.game.as_str().ok_or_else(not_a_name)?;
        match &self.options {
            None => Ok(Rules::new(game, &Map::new())?),
            Some(Value::Object(options)) => Ok(Rules::new(game, options)?),
            Some(_) => Err(Error::InvalidOptions("options must be an object".into())),
        }
    }

    pub(super) fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// As [`Setup::position`], but with no board given, a start is drawn from `seed`.
    pub(super) fn deal(&self, first: Side, seed: u64) -> Result<Position> {
        match self.position {
            Some(_) => self.position(first),
            None => Ok(self.rules()?.deal(first, seed)),
        }
    }

    /// The board that is given, or else the even start with `first` to open.
    pub(super) fn position(&self, first: Side) -> Result<Position> {
        let rules = self.rules()?;
        let Some(board) = &self.position else {
            return Ok(rules.start(first));
        };
        let board = serde_path_to_error::deserialize(board)
            .map_err(|cause| Error::MalformedPosition(cause.to_string()))?;
        rules.set_up(board).map_err(Error::InvalidPosition)
    }
}

/// A pit for the side to move to sow, or a move as the API writes it.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a pit, or a move's side, pit and kind")]
pub(super) enum RequestedMove {
    Pit(i64),
    Move {
        side: Option<Side>,
        pit: Option<i64>,
        kind: Option<ActionKind>,
    },
}

impl RequestedMove {
    /// Plays the move that stands at `index` in a request's `moves`.
    pub(super) fn play_at(self, index: usize, position: &Position) -> Result<(Ply, Played)> {
        let illegal = |cause| Error::BadRequest(format!("moves[{index}]: {cause}"));
        self.play(position).map_err(illegal)
    }

    fn play(self, position: &Position) -> Result<(Ply, Played), Box<dyn std::error::Error>> {
        let mover = position.board().turn.ok_or(IllegalAction::GameOver)?;
        let (side, pit, kind) = match self {
            Self::Pit(pit) => (None, Some(pit), None),
            Self::Move { side, pit, kind } => (side, pit, kind),
        };
        if side == Some(mover.other()) {
            return Err(format!("it is {mover}'s turn").into());
        }
        let pit = pit.map(Pit::try_from).transpose()?;
        let action = Action::new(kind.unwrap_or_default(), pit)
            .ok_or(pit.map_or("the pit is missing", |_| "a swap has no pit"))?;
        let played = position.play(action)?;
        let ply = Ply {
            side: mover,
            action,
            position: played.position.clone(),
        };
        Ok((ply, played))
    }
}

/// Checks a request's moves by playing them.
pub(super) fn play_all(start: &Position, moves: &[RequestedMove]) -> Result<Vec<Ply>> {
    let mut position = start.clone();
    let play = |(index, it): (_, &RequestedMove)| {
        let (ply, _) = it.play_at(index, &position)?;
        position = ply.position.clone();
        Ok(ply)
    };
    moves.iter().enumerate().map(play).collect()
}
