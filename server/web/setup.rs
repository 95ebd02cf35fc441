//! A game, its options and a board, as a request names them.

use serde::Deserialize;
use serde_json::{Map, Value};
use siembra_core::{Position, Rules, Side};

use crate::error::{Error, Result};

// A field that is null counts as left out. The fields are checked here, because serde cannot
// name the one at fault once they are flattened into a request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Setup {
    #[cfg_attr(test, schemars(schema_with = "super::openapi::game_name"))]
    game: Value,
    /// Those that are left out take their defaults.
    #[cfg_attr(test, schemars(with = "Option<super::openapi::Options>"))]
    options: Option<Value>,
    /// A board to start from, of up to 200 seeds. Play need not be able to reach it.
    #[cfg_attr(test, schemars(with = "Option<siembra_core::Board>"))]
    position: Option<Value>,
}

impl Setup {
    /// `first` opens unless a board is given.
    pub(super) fn position(&self, first: Side) -> Result<Position> {
        let not_a_name = || Error::BadRequest("game must be a string".into());
        let game = self.game.as_str().ok_or_else(not_a_name)?;
        let rules = match &self.options {
            None => Rules::new(game, &Map::new())?,
            Some(Value::Object(options)) => Rules::new(game, options)?,
            Some(_) => return Err(Error::InvalidOptions("options must be an object".into())),
        };
        let Some(board) = &self.position else {
            return Ok(rules.start(first));
        };
        let board = serde_path_to_error::deserialize(board).map_err(invalid)?;
        rules.set_up(board).map_err(invalid)
    }
}

fn invalid(cause: impl std::error::Error) -> Error {
    Error::InvalidPosition(cause.to_string())
}
