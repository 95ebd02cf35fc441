//! The computer's three strengths.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Action, Actions, Engine, Note, Played, Position, Progress, Side, Step};

/// How far Medium looks: its move, the reply, and its next move.
const MEDIUM_DEPTH: u8 = 3;

/// The chance that Easy follows a sowing of one seed to its end. Longer ones are harder...
const ATTENTION: f32 = 0.42;

/// ...and at this many seeds the chance is about half of that.
const ATTENTION_SPAN: f32 = 60.0;

/// As [`ATTENTION`], for Medium in a game that a search of any depth plays as no person could.
const MEDIUM_ATTENTION: f32 = 1.5;

/// The chance that Easy spots a four that it could claim, each time that it looks.
const EYE_FOR_FOURS: f32 = 0.6;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Plays as a beginner does: it takes a gain when it notices one, loses count of long sowings,
    /// and never asks what the reply will be.
    Easy,
    /// Takes what it sees, and looks a few moves ahead. Where [the opener
    /// wins](crate::GameInfo::opener_wins) it only counts better than Easy.
    Medium,
    /// Plays the best that it can find before it is stopped.
    Hard,
}

impl Level {
    /// Picks an action for the side to move, or `None` if the game is over.
    ///
    /// Every level claims the fours that it spots before it thinks of sowing, and only Easy misses
    /// any. `seed` decides among equal actions, and what Easy overlooks. The search ends early once
    /// `stop` returns true.
    pub fn choose(
        self,
        engine: &mut Engine,
        position: &Position,
        seed: u64,
        stop: impl FnMut(&Progress) -> bool,
    ) -> Option<Action> {
        let mut rng = Rng::with_seed(seed);
        let mover = position.board().turn?;
        let (claims, others): (Actions, Actions) =
            (position.actions().into_iter()).partition(|action| matches!(action, Action::Claim(_)));
        let is_spotted = |_: &Action| self != Self::Easy || rng.f32() < EYE_FOR_FOURS;
        if let Some(claim) = claims.into_iter().find(is_spotted) {
            return Some(claim);
        }
        let mut by_counting = |attention: f32, gain: fn(Side, &Played) -> i16| {
            let noticed = |&action: &Action| {
                let played = position.play(action).ok()?;
                let is_followed = rng.f32() < attention * ease_of_counting(&played);
                Some((action, i16::from(is_followed) * gain(mover, &played)))
            };
            others.iter().filter_map(noticed).collect()
        };
        let mut scores: Vec<_> = match self {
            Self::Easy => by_counting(ATTENTION, plain_gain),
            Self::Medium if position.rules().game().opener_wins => {
                by_counting(MEDIUM_ATTENTION, counted_gain)
            }
            Self::Medium => (engine.analyse(position, MEDIUM_DEPTH, stop).scores.iter())
                .map(|score| (score.action, score.margin))
                .collect(),
            Self::Hard => return engine.best(position, seed, stop),
        };
        rng.shuffle(&mut scores);
        let best = scores.into_iter().max_by_key(|&(_, score)| score);
        best.map(|(action, _)| action)
    }
}

/// From 1 down towards 0, as an action sows more seeds.
fn ease_of_counting(played: &Played) -> f32 {
    let sown = (played.steps.iter()).filter(|step| matches!(step, Step::Sow { .. }));
    ATTENTION_SPAN / sown.fold(ATTENTION_SPAN, |span, _| span + 1.0)
}

/// As [`plain_gain`], with the seeds that are sown into the store and a higher price on the move.
fn counted_gain(mover: Side, played: &Played) -> i16 {
    let more = played.steps.iter().map(|step| match step {
        Step::Sow { pit: None, .. } => 1,
        Step::Note { kind, .. } if *kind == Note::ExtraTurn => 4,
        _ => 0,
    });
    plain_gain(mover, played) + more.sum::<i16>()
}

/// What a beginner would see an action win: its captures, fours, extra turn or swapped store.
fn plain_gain(mover: Side, played: &Played) -> i16 {
    let mut gain = 0;
    for step in &played.steps {
        match *step {
            Step::Capture { seeds, by, .. } if by == mover => gain += i16::from(seeds),
            Step::Four { side, seeds, .. } if side == mover => gain += i16::from(seeds),
            Step::Four { seeds, .. } => gain -= i16::from(seeds),
            Step::Swap => gain += played.position.board().lead(mover),
            Step::Note {
                kind: Note::ExtraTurn,
                ..
            } => gain += 2,
            _ => {}
        }
    }
    gain
}
