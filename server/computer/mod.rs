//! The computer, as an opponent and as a teacher.

mod pool;
mod review;

use siembra_core::{Action, AttemptError, Engine, Graded, Position, Puzzle, Strength, Verdict};

use self::pool::{Lane, Pool};
pub(crate) use self::review::{MovesToReview, Review};
use crate::error::{Error, Result};
use crate::limits::Address;

const PUZZLE_MEMORY: usize = 1 << 20;

pub(crate) struct Computer {
    pool: Pool,
}

impl Computer {
    /// `memory` is in bytes, for all threads together. None is taken until the first search.
    pub(crate) fn new(threads: usize, memory: usize) -> Self {
        let pool = Pool::new(threads, memory);
        Self { pool }
    }

    /// What it would play. `None` if the game is over.
    pub(crate) async fn choose(
        &self,
        address: Address,
        position: Position,
        strength: Strength,
    ) -> Result<Option<Action>> {
        let seed = fastrand::u64(..);
        let choice = self.pool.run(address, Lane::Move, move |engine, stop| {
            strength.choose(engine, &position, seed, |_| stop())
        });
        choice.await
    }

    /// How many moves ahead it looked, and every move, best first.
    pub(crate) async fn analyse(
        &self,
        address: Address,
        position: Position,
    ) -> Result<(u8, Vec<Graded>)> {
        let analysis = self.pool.run(address, Lane::Study, move |engine, stop| {
            let analysis = engine.analyse(&position, u8::MAX, |_| stop());
            (analysis.depth, Graded::all(&position, &analysis.scores))
        });
        analysis.await
    }

    /// Answers a try at a puzzle.
    pub(crate) async fn judge(
        &self,
        address: Address,
        puzzle: Puzzle,
        moves: Vec<Action>,
    ) -> Result<Verdict> {
        let verdict = self.pool.run(address, Lane::Study, move |_, stop| {
            // A puzzle is small, and to clear the thread's large tables would be most of the work.
            puzzle.judge(&mut Engine::new(PUZZLE_MEMORY), &moves, |_| stop())
        });
        verdict.await?.map_err(|error| match error {
            AttemptError::Stopped => Error::Busy,
            _ => Error::BadRequest(error.to_string()),
        })
    }

    /// Judges as much of `moves` as one turn in the pool allows.
    pub(crate) async fn review(&self, address: Address, moves: MovesToReview) -> Result<Review> {
        let review = self.pool.run(address, Lane::Study, |engine, stop| {
            moves.review(engine, stop)
        });
        review.await
    }
}
