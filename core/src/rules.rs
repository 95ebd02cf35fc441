//! A game together with its options.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::games::AnyOptions;
use crate::{Board, GAMES, GameInfo, OptionKind, Position, PositionError, Side};

/// One game with a checked value for each of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(pub(crate) AnyOptions);

impl Rules {
    /// Chooses one of [`GAMES`] by name. An option that is left out takes its default.
    ///
    /// ```
    /// # use siembra_core::Rules;
    /// let options = serde_json::from_str(r#"{"seeds": 9}"#)?;
    /// let refusal = Rules::new("kalah", &options).unwrap_err();
    /// assert_eq!(refusal.to_string(), "seeds must be 3 to 6, not 9");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn new(game: &str, options: &Map<String, Value>) -> Result<Self, RulesError> {
        let unknown_game = || RulesError::UnknownGame(game.to_owned());
        let info = GAMES.iter().find(|info| info.name == game);
        let info = info.ok_or_else(unknown_game)?;

        let mut values: Map<_, _> = (info.options.iter())
            .map(|spec| (spec.name.to_owned(), spec.kind.default_value()))
            .collect();
        for (name, value) in options {
            let Some(spec) = info.options.iter().find(|spec| spec.name == name) else {
                return Err(RulesError::UnknownOption {
                    game: info.name,
                    option: name.clone(),
                });
            };
            if !spec.kind.values().contains(value) {
                return Err(RulesError::BadValue {
                    option: spec.name,
                    allowed: spec.kind,
                    found: value.to_string(),
                });
            }
            values.insert(name.clone(), value.clone());
        }
        let options = AnyOptions::parse(game, &Value::Object(values));
        options.map(Self).ok_or_else(unknown_game)
    }

    /// Which game this is.
    pub fn game(self) -> GameInfo {
        self.0.info()
    }

    /// Every option and its value, as an object that [`Rules::new`] takes back.
    pub fn options(self) -> impl Serialize {
        self.0
    }

    /// The usual start, with `first` to open.
    pub fn start(self, first: Side) -> Position {
        Position(self.0.start(first))
    }

    /// A game that starts from `board`, whether or not play could reach it. The side to move
    /// opens the round.
    pub fn set_up(self, board: Board) -> Result<Position, PositionError> {
        board.check_shape(self.game().pits)?;
        let mover = board.turn.ok_or(PositionError::NobodyToMove)?;
        self.0.set_up(board, mover).map(Position)
    }
}

/// Why a name and options are not [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum RulesError {
    #[error("there is no game {0:?}; choose {names}", names = game_names())]
    UnknownGame(String),
    #[error("{game} has no option {option:?}")]
    UnknownOption { game: &'static str, option: String },
    #[error("{option} must be {allowed}, not {found}")]
    BadValue {
        option: &'static str,
        allowed: OptionKind,
        found: String,
    },
}

fn game_names() -> String {
    let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
    names.join(" or ")
}
