//! The computer's ladder of eight steps, and the three that have names.

use std::fmt;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::engine::ladder::{Method, STEPS};
use crate::games::with_game;
use crate::rules::game::Game;
use crate::{Action, Engine, Position, Progress};

/// A step on the computer's ladder, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "i64")]
pub struct Strength(#[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 8)))] u8);

/// A number that is no step of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("strength must be 1 to {steps}, not {0}", steps = STEPS)]
pub struct NoSuchStrength(i64);

impl TryFrom<i64> for Strength {
    type Error = NoSuchStrength;

    fn try_from(step: i64) -> Result<Self, NoSuchStrength> {
        let is_it = |strength: &Self| i64::from(strength.0) == step;
        Self::all().find(is_it).ok_or(NoSuchStrength(step))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Strength {
    /// Every step, the weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..).take(STEPS).map(Self)
    }

    /// The nearest step that has a name.
    pub const fn level(self) -> Level {
        match self.0 {
            ..=3 => Level::Easy,
            4..=6 => Level::Medium,
            7.. => Level::Hard,
        }
    }

    /// Picks an action for the side to move, or `None` if the game is over.
    ///
    /// Every step claims the fours that it spots before it thinks of sowing. `seed` decides among
    /// equal actions, and what a weak step overlooks. A search ends early once `stop` returns true.
    pub fn choose(
        self,
        engine: &mut Engine,
        position: &Position,
        seed: u64,
        stop: impl FnMut(&Progress) -> bool,
    ) -> Option<Action> {
        let (mut rng, index) = (Rng::with_seed(seed), usize::from(self.0 - 1));
        let claim = position.actions().into_iter().find(|it| it.is_claim());
        let method = with_game!(&position.0, game => game.ladder()[index]);
        // The full search weighs such a win for itself.
        if self.level() == Level::Hard
            && !matches!(method, Method::Best)
            && let Some((win, _)) = position.win_at_once()
        {
            return Some(win);
        }
        match method {
            Method::Count(foresight) => foresight.choose(position, &mut rng),
            Method::Search { depth, doubt } => claim.or_else(|| {
                let scores = engine.analyse(position, depth, stop).scores.into_iter();
                let judged = scores.map(|it| (f32::from(it.margin) + doubt * rng.f32(), it.action));
                judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
            }),
            Method::Best => claim.or_else(|| engine.best(position, seed, stop)),
        }
    }
}

/// The three steps of the ladder that have names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Plays as a beginner does: it takes a gain when it notices one, loses count of long sowings,
    /// and never asks what the reply will be.
    Easy,
    /// Looks a few moves ahead, and loses count only of long sowings.
    Medium,
    /// Plays the best that it can find before it is stopped. In Congkak it looks three moves ahead.
    Hard,
}

impl Level {
    /// Its step on the ladder.
    pub const fn strength(self) -> Strength {
        Strength(match self {
            Self::Easy => 2,
            Self::Medium => 5,
            Self::Hard => 8,
        })
    }
}
