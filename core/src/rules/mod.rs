//! What every game is made of, and [`Rules`]: one game together with its options.

pub(crate) mod action;
pub(crate) mod board;
pub(crate) mod game;
pub(crate) mod head_start;
pub(crate) mod mark;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod position;
pub(crate) mod row;
pub(crate) mod side;
pub(crate) mod step;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::games::{AnyOptions, with_game};
use crate::rules::game::Game;
use crate::small::map_of;
use crate::{
    Board, GAMES, GameInfo, OptionKind, OptionSpec, Pit, Position, PositionError, Row, Side, Sides,
};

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

        let default = |spec: &OptionSpec| (spec.name.to_owned(), spec.kind.default_value());
        let mut values: Map<_, _> = map_of(info.options.iter().map(default));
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
        let options = options.ok_or_else(unknown_game)?;
        options.check().map(|()| Self(options))
    }

    /// Which game this is.
    pub fn game(self) -> GameInfo {
        self.0.info()
    }

    /// Every option and its value, as an object that [`Rules::new`] takes back.
    pub fn options(self) -> impl Serialize {
        self.0
    }

    /// The same as a map.
    pub fn option_values(self) -> Map<String, Value> {
        match serde_json::to_value(self.options()) {
            Ok(Value::Object(values)) => values,
            _ => Map::new(),
        }
    }

    /// The names of the options that are not at their defaults, in the order of [`GameInfo::options`].
    pub fn changed_options(self) -> Vec<&'static str> {
        let values = Value::Object(self.option_values());
        let specs = self.game().options.iter();
        let changed = specs.filter(|spec| values[spec.name] != spec.kind.default_value());
        changed.map(|spec| spec.name).collect()
    }

    /// The even start, with `first` to open.
    pub fn start(self, first: Side) -> Position {
        Position(self.0.start(first))
    }

    /// The start of a new game: the even one or, if the options ask for it, one drawn from `seed`.
    /// Then every pit has a seed, and the two rows are alike.
    pub fn deal(self, first: Side, seed: u64) -> Position {
        let mut start = self.start(first);
        if self.is_dealt() {
            let (pits, mut rng) = (self.game().pits, fastrand::Rng::with_seed(seed));
            let mut row = Row::filled(pits, 1);
            for _ in row.total()..start.board().pits.south.total() {
                *row.seeds_mut(Pit(rng.u8(..pits))) += 1;
            }
            with_game!(&mut start.0, game => game.board.pits = Sides::from_fn(|_| row));
        }
        start
    }

    /// Whether [`Rules::deal`] could have given this board.
    pub fn could_deal(self, board: &Board) -> bool {
        let Some(first) = board.turn else {
            return false;
        };
        let (mut usual, row) = (*self.start(first).board(), board.pits.south);
        if self.is_dealt() && row.total() == usual.pits.south.total() && !row.contains(&0) {
            usual.pits = Sides::from_fn(|_| row);
        }
        *board == usual
    }

    pub(crate) fn is_dealt(self) -> bool {
        with_game!(self.0.start(Side::South), game => game.is_dealt())
    }

    /// A game that starts from `board`, whether or not play could reach it. The side to move
    /// opens the round.
    pub fn set_up(self, board: Board) -> Result<Position, PositionError> {
        board.check_shape(self.game().pits)?;
        let mover = board.turn.ok_or(PositionError::NobodyToMove)?;
        let (game, start) = (self.game().name, *self.start(mover).board());
        let board = Board {
            open: field(game, "open", board.open, start.open)?,
            burnt: field(game, "burnt", board.burnt, start.burnt)?,
            tuzdyk: field(game, "tuzdyk", board.tuzdyk, start.tuzdyk)?,
            round: field(game, "round", board.round, start.round)?,
            ..board
        };
        self.0.set_up(board, mover).map(Position)
    }
}

/// An optional field of a board may be left out, but only a game that starts with it may have it.
fn field<T>(
    game: &'static str,
    field: &'static str,
    given: Option<T>,
    at_start: Option<T>,
) -> Result<Option<T>, PositionError> {
    match (given, at_start) {
        (Some(_), None) => Err(PositionError::NoSuchField { game, field }),
        (given, at_start) => Ok(given.or(at_start)),
    }
}

/// Why a name and options are not [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("{option} must be left at its default with this value of {other}")]
    Conflict {
        option: &'static str,
        other: &'static str,
    },
}

fn game_names() -> String {
    let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
    names.join(" or ")
}
