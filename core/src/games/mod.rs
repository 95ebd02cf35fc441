//! The list of games, and the enums that hold any one of them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::game::Game;
use crate::{Board, GameInfo, PositionError, RulesError, Side};

mod avalanche;
mod bestemshe;
mod congkak;
mod kalah;
mod kumalak;
mod mangala;
mod oware;
mod pallankuzhi;
mod rounds;
mod sowing;
mod toguz;

/// Declares the enums over every game, and `with_game!`, which runs generic code on any of them.
/// `$d` is a `$` for the inner macro's own variables.
macro_rules! games {
    ($d:tt $($module:ident::$game:ident),+ $(,)?) => {
        /// Every game that can be played.
        pub const GAMES: &[GameInfo] = &[$($module::$game::INFO),+];

        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum AnyGame {
            $($game($module::$game)),+
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[serde(untagged)]
        pub(crate) enum AnyOptions {
            $($game(<$module::$game as Game>::Options)),+
        }

        impl AnyGame {
            pub(crate) fn options(&self) -> AnyOptions {
                match self {
                    $(Self::$game(game) => AnyOptions::$game(game.options())),+
                }
            }
        }

        impl AnyOptions {
            pub(crate) fn parse(name: &str, options: &Value) -> Option<Self> {
                $(if name == $module::$game::INFO.name {
                    return Deserialize::deserialize(options).ok().map(Self::$game);
                })+
                None
            }

            pub(crate) fn check(self) -> Result<(), RulesError> {
                match self {
                    $(Self::$game(options) => $module::$game::check(options)),+
                }
            }

            pub(crate) fn has_swap(self) -> bool {
                match self {
                    $(Self::$game(options) => $module::$game::has_swap(options)),+
                }
            }

            pub(crate) fn info(self) -> GameInfo {
                match self {
                    $(Self::$game(_) => $module::$game::INFO),+
                }
            }

            pub(crate) fn start(self, first: Side) -> AnyGame {
                match self {
                    $(Self::$game(options) => AnyGame::$game(Game::start(options, first))),+
                }
            }

            pub(crate) fn set_up(self, board: Board, mover: Side) -> Result<AnyGame, PositionError> {
                match self {
                    $(Self::$game(options) => Game::set_up(options, board, mover).map(AnyGame::$game)),+
                }
            }
        }

        macro_rules! with_game {
            ($d any:expr, $d game:ident => $d body:expr) => {
                match $d any {
                    $($crate::games::AnyGame::$game($d game) => $d body),+
                }
            };
        }
        pub(crate) use with_game;
    };
}

games! { $
    kalah::Kalah,
    pallankuzhi::Pallankuzhi,
    oware::Oware,
    avalanche::Avalanche,
    toguz::Toguz,
    bestemshe::Bestemshe,
    mangala::Mangala,
    congkak::Congkak,
}
