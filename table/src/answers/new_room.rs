//! A request for a room, and the founding that it leads to.

use serde::Deserialize;
use siembra_core::{Level, PositionError, Side, Sides, Strength};

use super::setup::{RequestedMove, Setup, play_all};
use crate::ids::TokenHash;
use crate::room::{Founding, Mode, Name, TimeControl};
use crate::{Error, Result};

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NewRoom {
    #[serde(flatten)]
    setup: Setup,
    /// Up to 1,000 moves that the game begins with. They keep what a board does not show.
    moves: Option<Vec<RequestedMove>>,
    mode: Option<Mode>,
    /// The maker's. By default it is `south`.
    side: Option<Side>,
    /// The computer's. By default it is `medium`.
    level: Option<Level>,
    /// The computer's step, in place of `level`.
    strength: Option<Strength>,
    /// Who opens, unless `position` says. By default it is `random`, or with `moves` it is `south`.
    /// Against the computer, in a game that has `opener_wins`, it is the maker.
    first: Option<First>,
    /// The maker's: one line of up to 30 characters.
    name: Option<String>,
    /// Both players', in place of `name`. Only for the mode `local`.
    names: Option<Names>,
    /// The maker's, such as `es`. The link's preview is in it.
    pub language: Option<String>,
    clock: Option<ClockSetting>,
    /// The server's `--create-password`, if it has one.
    pub password: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Names {
    south: Option<String>,
    north: Option<String>,
}

impl Names {
    fn check(self, mode: Mode) -> Result<Sides<Option<Name>>> {
        if mode != Mode::Local {
            let why = "names is only for the mode local; give the maker's as name";
            return Err(Error::BadRequest(why.into()));
        }
        Ok(Sides {
            south: Name::new(&self.south.unwrap_or_default())?,
            north: Name::new(&self.north.unwrap_or_default())?,
        })
    }
}

/// 0.05 to 180 minutes, and 0 to 180 seconds a turn.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ClockSetting {
    minutes: f64,
    #[serde(default)]
    increment: f64,
}

impl ClockSetting {
    pub(super) fn control(self) -> Result<TimeControl> {
        TimeControl::new(self.minutes, self.increment).map_err(Error::InvalidClock)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum First {
    South,
    North,
    Random,
}

impl NewRoom {
    /// Each is stored with its board, and all in one entry.
    const MAX_MOVES: usize = 1000;

    pub fn has_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| !moves.is_empty())
    }

    /// `seed` decides whatever the request leaves to chance.
    pub fn founding(self, maker: TokenHash, seed: u64) -> Result<Founding> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let moves = self.moves.unwrap_or_default();
        if moves.len() > Self::MAX_MOVES {
            let most = Self::MAX_MOVES;
            return Err(Error::BadRequest(format!(
                "a room begins with at most {most} moves"
            )));
        }
        let mode = self.mode.unwrap_or_default();
        let first = match self.first {
            Some(First::South) => Side::South,
            Some(First::North) => Side::North,
            None if !moves.is_empty() => Side::South,
            None if mode == Mode::Computer && self.setup.rules()?.game().opener_wins => {
                self.side.unwrap_or(Side::South)
            }
            Some(First::Random) | None => Side::BOTH[rng.usize(..2)],
        };
        let position = if moves.is_empty() {
            self.setup.deal(first, rng.u64(..))?
        } else {
            self.setup.position(first)?
        };
        let given = play_all(&position, &moves)?;
        if given
            .last()
            .is_some_and(|ply| ply.position.board().turn.is_none())
        {
            return Err(Error::InvalidPosition(PositionError::NobodyToMove));
        }
        let named = self.level.unwrap_or(Level::Medium).strength();
        let strength = (mode == Mode::Computer).then(|| self.strength.unwrap_or(named));
        Ok(Founding {
            time_control: self.clock.map(ClockSetting::control).transpose()?,
            mode,
            level: strength.map(Strength::level),
            strength: strength.filter(|&step| step != step.level().strength()),
            maker,
            name: Name::new(self.name.as_deref().unwrap_or_default())?,
            names: self.names.map(|names| names.check(mode)).transpose()?,
            language: self.language.map(Into::into),
            side: self.side.filter(|&side| side != Side::South),
            position,
            given,
            fixture: None,
        })
    }
}
