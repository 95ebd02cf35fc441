//! The computer, as an opponent and as a teacher.

mod threads;

use siembra_core::{Action, Engine, Position, Strength};
use siembra_table::answers::{MovesToReview, PositionToScore, Review, Scores};
use tokio::time::Instant;

use self::threads::{Lane, Threads};
use crate::error::Result;
use crate::limits::Address;

pub(crate) struct Computer(Threads);

impl Computer {
    /// `memory` is in bytes, for all threads together. None is taken until the first search.
    pub(crate) fn new(threads: usize, memory: usize) -> Self {
        Self(Threads::new(threads, memory))
    }

    /// What it would play. `None` if the game is over.
    pub(crate) async fn choose(
        &self,
        address: Address,
        position: Position,
        strength: Strength,
    ) -> Result<Option<Action>> {
        let seed = fastrand::u64(..);
        let choice = self.0.run(address, Lane::Move, move |engine, stop| {
            strength.choose(engine, &position, seed, |_| stop())
        });
        choice.await
    }

    /// Gives `work` an engine for up to a second, once no game is waiting for a move.
    pub(crate) async fn study<T: Send + 'static>(
        &self,
        address: Address,
        work: impl FnOnce(&mut Engine, &dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T> {
        self.0.run(address, Lane::Study, work).await
    }

    pub(crate) async fn score(
        &self,
        address: Address,
        position: PositionToScore,
    ) -> Result<Scores> {
        self.study(address, move |engine, stop| position.score(engine, stop))
            .await
    }

    pub(crate) async fn review(&self, address: Address, moves: MovesToReview) -> Result<Review> {
        let began = Instant::now();
        let clock = move || began.elapsed();
        self.study(address, move |engine, stop| {
            moves.review(engine, stop, clock)
        })
        .await
    }
}
