//! A request for a room, and the founding that it leads to.

use serde::Deserialize;
use siembra_core::{
    HeadStart, HeadStartError, Level, Position, PositionError, Side, Sides, Strength,
};

use super::setup::{RequestedMove, Setup, play_all};
use crate::ids::TokenHash;
use crate::room::{First, Founding, Mode, Name, TimeControl};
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
    /// A `position` can go with it only if that is a start which has it already.
    head_start: Option<HeadStart>,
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

/// Either 0.05 to 180 `minutes` for the game, with an `increment` of 0 to 180 seconds a turn, or 1
/// to 14 whole `days` for each turn.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ClockSetting {
    minutes: Option<f64>,
    increment: Option<f64>,
    days: Option<f64>,
}

impl ClockSetting {
    pub(super) fn control(self) -> Result<TimeControl> {
        let control = match (self.minutes, self.increment, self.days) {
            (Some(minutes), increment, None) => TimeControl::new(minutes, increment.unwrap_or(0.0)),
            (None, None, Some(days)) => TimeControl::of_days(days),
            _ => Err("clock takes either days, or minutes and an increment".into()),
        };
        control.map_err(Error::InvalidClock)
    }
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
            Some(first) => first.side(&mut rng),
            None if !moves.is_empty() => Side::South,
            None if mode == Mode::Computer && self.setup.rules()?.game().opener_wins => {
                self.side.unwrap_or(Side::South)
            }
            None => First::Random.side(&mut rng),
        };
        let position = if moves.is_empty() {
            self.setup.deal(first, rng.u64(..))?
        } else {
            self.setup.position(first)?
        };
        let position = match self.head_start {
            Some(head_start) => with_head_start(position, head_start, self.setup.has_position())?,
            None => position,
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
            head_start: self.head_start,
            given,
            fixture: None,
        })
    }
}

/// A board that was chosen is never changed, so it must show the head start itself.
fn with_head_start(start: Position, head_start: HeadStart, was_chosen: bool) -> Result<Position> {
    if !was_chosen {
        Ok(start.with_head_start(head_start)?)
    } else if start.head_start() == Some(head_start) {
        Ok(start)
    } else {
        Err(HeadStartError::NotTheStart.into())
    }
}
