//! A game, its options and a board, as a request names them.

use serde::Deserialize;
use serde_json::{Map, Value};
use siembra_core::{Position, Rules, Side};

use crate::error::{Error, Result};

/// A field that is null counts as left out.
#[derive(Deserialize)]
pub(super) struct Setup {
    game: String,
    options: Option<Value>,
    position: Option<Value>,
}

impl Setup {
    /// `first` opens unless a board is given.
    pub(super) fn position(&self, first: Side) -> Result<Position> {
        let rules = match &self.options {
            None => Rules::new(&self.game, &Map::new())?,
            Some(Value::Object(options)) => Rules::new(&self.game, options)?,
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
