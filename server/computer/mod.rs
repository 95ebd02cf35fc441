//! The computer, as an opponent and as a teacher.

mod pool;
mod review;

use siembra_core::{Action, Analysis, Level, Position};

use self::pool::{Lane, Pool};
pub(crate) use self::review::{MovesToReview, Review};
use crate::error::Result;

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
    pub(crate) async fn choose(&self, position: Position, level: Level) -> Result<Option<Action>> {
        let seed = fastrand::u64(..);
        let choice = self.pool.run(Lane::Move, move |engine, stop| {
            level.choose(engine, &position, seed, |_| stop())
        });
        choice.await
    }

    pub(crate) async fn analyse(&self, position: Position) -> Result<Analysis> {
        let analysis = self.pool.run(Lane::Study, move |engine, stop| {
            engine.analyse(&position, u8::MAX, |_| stop())
        });
        analysis.await
    }

    /// Judges as much of `moves` as one turn in the pool allows.
    pub(crate) async fn review(&self, moves: MovesToReview) -> Result<Review> {
        let review = self
            .pool
            .run(Lane::Study, |engine, stop| moves.review(engine, stop));
        review.await
    }
}
