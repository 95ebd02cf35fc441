//! How good a move is: first by what it does to the result, and only then by the seeds that it loses.

use std::cmp::{Ordering, Reverse};

use serde::Serialize;

use crate::engine::Forced;
use crate::small::sorted;
use crate::{Position, Score};

/// The seeds that a move must lose to be a mistake, and to be a blunder.
const MISTAKE: i16 = 3;
const BLUNDER: i16 = 8;

/// How a move compares with the others that could have been made. The worse is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// No move is better.
    Best,
    /// Another gains a few more seeds, or wins by more.
    Good,
    /// It is written `?`.
    Mistake,
    /// It is written `??`.
    Blunder,
}

/// An action's score, and how it compares with the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graded {
    /// What it is worth.
    pub score: Score,
    /// How it compares with `better`.
    pub grade: Grade,
    /// The best of the actions that are better, which may gain fewer seeds. `None` if its grade is best.
    pub better: Option<Score>,
}

#[derive(Clone, Copy)]
struct Prospect {
    score: Score,
    /// The result of the whole game for the mover, if that is certain. A win is `Greater`.
    result: Option<Ordering>,
    forced: Forced,
}

impl Prospect {
    fn of(position: &Position, score: Score) -> Self {
        let forced = Forced::after(position, score.action);
        let result = match forced {
            Forced::Win(_) => Some(Ordering::Greater),
            Forced::Loss => Some(Ordering::Less),
            Forced::Nothing => {
                (score.proven && position.is_last_round()).then(|| score.margin.cmp(&0))
            }
        };
        Self {
            score,
            result,
            forced,
        }
    }

    /// An open game lies between a certain win and a certain loss.
    fn safety(self) -> Ordering {
        self.result.unwrap_or(Ordering::Equal)
    }

    fn expected(self) -> Ordering {
        self.result.unwrap_or(self.score.margin.cmp(&0))
    }

    /// A game that ends early ends with few seeds, so they say nothing against a forced end.
    fn is_better_than(self, other: Self) -> bool {
        let is_forced = matches!(self.forced, Forced::Win(_)) || other.forced == Forced::Loss;
        match self.safety().cmp(&other.safety()) {
            Ordering::Greater if is_forced => true,
            Ordering::Less => false,
            _ => self.score.margin > other.score.margin && other.forced != Forced::WIN_AT_ONCE,
        }
    }

    fn grade_beside(self, better: Self) -> Grade {
        let by_seeds = match better.score.margin - self.score.margin {
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            _ => Grade::Good,
        };
        let has_changed = self.expected() < better.expected()
            || self.forced == Forced::Loss && better.result.is_none();
        match (self.result, better.result) {
            (Some(Ordering::Greater), _) => Grade::Good,
            (Some(_), Some(_)) if has_changed => Grade::Blunder,
            (Some(_), _) | (_, Some(_)) if has_changed => by_seeds.max(Grade::Mistake),
            // The game was lost already.
            (_, Some(Ordering::Less)) => by_seeds.min(Grade::Mistake),
            _ => by_seeds,
        }
    }
}

impl Graded {
    /// Grades the `scores` of all the actions in `position`, and gives the best first. A certain win
    /// comes before any estimate, and a certain loss after.
    pub fn all(position: &Position, scores: &[Score]) -> Vec<Self> {
        let all = scores.iter().map(|&score| Prospect::of(position, score));
        let all = sorted(all, |it| Reverse((it.safety(), it.score.margin)));
        let graded = |&one: &Prospect| {
            let better = all.iter().find(|other| other.is_better_than(one));
            Self {
                score: one.score,
                grade: better.map_or(Grade::Best, |&better| one.grade_beside(better)),
                better: better.map(|better| better.score),
            }
        };
        all.iter().map(graded).collect()
    }
}
