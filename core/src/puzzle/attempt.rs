//! Judging a try at a puzzle, and answering it with the best defence.

use serde::Serialize;

use super::{Aim, Puzzle};
use crate::{Action, Engine, IllegalAction, Position, Progress, Side};

const SOLVER: Side = Side::South;

/// No refutation is shown further than this.
const LONGEST_ANSWER: usize = 24;

/// Where a try stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The aim can still be met.
    Right,
    /// It has been met.
    Solved,
    /// It can no longer be met.
    Wrong,
}

/// The answer to a try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Where it stands after `answer`.
    pub standing: Standing,
    /// The best defence, until the solver is to move. After a wrong move it begins with the best
    /// that is left of the solver's own turn.
    pub answer: Vec<Action>,
    /// After a wrong move, how best play by both goes on from `answer`.
    pub sequel: Vec<Action>,
    /// The best that the solver can now get: their final lead, or the seeds that they bank.
    pub reach: i16,
    /// A right next move.
    pub hint: Option<Action>,
    /// The solver's turns that are left after `answer`, if the aim limits them.
    pub turns_left: Option<u8>,
}

/// Why a try has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum AttemptError {
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
    #[error("the puzzle was over before the last of these moves")]
    Over,
    #[error("the search was stopped before it knew")]
    Stopped,
}

#[derive(Clone)]
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    turns_left: Option<u8>,
}

struct Thought<'a> {
    engine: &'a mut Engine,
    stop: &'a mut dyn FnMut(&Progress) -> bool,
    progress: Progress,
}

impl Puzzle {
    /// Judges `moves`, which are both sides' from the start, and answers them.
    pub fn judge(
        &self,
        engine: &mut Engine,
        moves: &[Action],
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Result<Verdict, AttemptError> {
        let mut attempt = Attempt {
            puzzle: self,
            position: self.position.clone(),
            turns_left: match self.aim {
                Aim::Win { .. } => None,
                Aim::Bank { turns, .. } => Some(turns),
            },
        };
        for &action in moves {
            if attempt.is_met() || attempt.mover().is_none() {
                return Err(AttemptError::Over);
            }
            attempt = attempt.after(action)?;
        }
        let mut thought = Thought {
            engine,
            stop: &mut stop,
            progress: Progress::default(),
        };
        let (reach, mut best) = attempt.outlook(&mut thought)?;
        let is_wrong = reach < attempt.needed();
        let (mut answer, mut is_answered) = (Vec::new(), !is_wrong);
        while let Some(action) = best.filter(|_| !attempt.is_met()) {
            let is_solvers = attempt.mover() == Some(SOLVER);
            if is_solvers && is_answered || is_wrong && answer.len() >= LONGEST_ANSWER {
                break;
            }
            is_answered |= !is_solvers;
            answer.push(action);
            attempt = attempt.after(action)?;
            best = attempt.outlook(&mut thought)?.1;
        }
        let standing = match (is_wrong, attempt.is_met()) {
            (true, _) => Standing::Wrong,
            (false, true) => Standing::Solved,
            (false, false) => Standing::Right,
        };
        let turns_left = attempt.turns_left;
        let mut sequel = Vec::new();
        while let Some(action) = best.filter(|_| is_wrong && sequel.len() < LONGEST_ANSWER) {
            sequel.push(action);
            attempt = attempt.after(action)?;
            best = attempt.outlook(&mut thought)?.1;
        }
        Ok(Verdict {
            standing,
            answer,
            sequel,
            reach,
            hint: best.filter(|_| standing == Standing::Right),
            turns_left,
        })
    }
}

impl Attempt<'_> {
    /// `None` once the game or the solver's turns have run out.
    fn mover(&self) -> Option<Side> {
        (self.position.board().turn).filter(|_| self.turns_left != Some(0))
    }

    fn after(&self, action: Action) -> Result<Self, IllegalAction> {
        let position = self.position.play(action)?.position;
        let ends_turn = self.mover() == Some(SOLVER) && position.board().turn != Some(SOLVER);
        Ok(Self {
            puzzle: self.puzzle,
            turns_left: self.turns_left.map(|turns| turns - u8::from(ends_turn)),
            position,
        })
    }

    fn needed(&self) -> i16 {
        match self.puzzle.aim {
            Aim::Win { .. } => 1,
            Aim::Bank { seeds, .. } => seeds.into(),
        }
    }

    /// What the aim counts, as it stands now.
    fn score(&self) -> i16 {
        let (board, start) = (self.position.board(), self.puzzle.position.board());
        match self.puzzle.aim {
            Aim::Win { .. } => board.lead(SOLVER),
            Aim::Bank { .. } => i16::from(board.stores[SOLVER]) - i16::from(start.stores[SOLVER]),
        }
    }

    /// Whoever has more than half of the seeds cannot be caught, and need not play on.
    fn is_met(&self) -> bool {
        let board = self.position.board();
        match self.puzzle.aim {
            Aim::Win { .. } => 2 * u16::from(board.stores[SOLVER]) > board.total(),
            Aim::Bank { .. } => self.score() >= self.needed(),
        }
    }

    /// The score that best play by both ends on, and the mover's action towards it.
    fn outlook(&self, thought: &mut Thought) -> Result<(i16, Option<Action>), AttemptError> {
        let Some(mover) = self.mover() else {
            return Ok((self.score(), None));
        };
        let sign = if mover == SOLVER { 1 } else { -1 };
        if self.turns_left.is_none() {
            let score = thought.engine.solve(&self.position, &mut *thought.stop);
            let score = score.filter(|it| it.proven).ok_or(AttemptError::Stopped)?;
            return Ok((sign * score.margin, Some(score.action)));
        }
        // The engine knows leads and not one store, and these few turns need no table.
        thought.progress.nodes += 1;
        if (thought.stop)(&thought.progress) {
            return Err(AttemptError::Stopped);
        }
        let mut best = (i16::MIN, None);
        for action in self.position.actions() {
            let worth = sign * self.after(action)?.outlook(thought)?.0;
            if worth > best.0 {
                best = (worth, Some(action));
            }
        }
        Ok((sign * best.0, best.1))
    }
}
