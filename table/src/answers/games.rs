//! The games that can be played.

use serde::Serialize;
use serde_json::Map;
use siembra_core::{Board, GAMES, GameInfo, Rules, Side};

use crate::Result;

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct GameList {
    games: Vec<Game>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Game {
    #[serde(flatten)]
    info: GameInfo,
    /// The start, under the default options.
    board: Board,
}

impl GameList {
    pub fn new() -> Result<Self> {
        let game = |&info: &GameInfo| {
            let board = *Rules::new(info.name, &Map::new())?
                .start(Side::South)
                .board();
            Ok(Game { info, board })
        };
        let games = GAMES.iter().map(game).collect::<Result<_>>()?;
        Ok(Self { games })
    }
}
