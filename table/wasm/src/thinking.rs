//! The searches, and how long each may take on a device.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Map;
use siembra_core::{Engine, Progress, Rules, Side};
use siembra_table::answers::{
    Attempt, NamedPuzzle, PositionToScore, PuzzleAnswer, Review, ReviewRequest, Scores,
};

use crate::room::{Choice, ComputerTurn};
use crate::{Failure, Result, read};

/// What each of the server's threads has by default, on a machine with four cores.
const MEMORY: usize = 32 << 20;

/// As on the server.
const THINKING_TIME: Duration = Duration::from_secs(1);

/// About how many positions a server sees in that time. It is 3 to 7 million, depending on the game.
const SERVERS_NODES: u64 = 5_000_000;

/// A slow phone may think for longer about a move. With what follows the search, it stays under 3 s.
const LONGEST_MOVE: Duration = Duration::from_millis(2800);

/// A puzzle's answer is worth nothing until it is whole, and nobody else is waiting.
const LONGEST_PUZZLE: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
pub(crate) struct Thought {
    turn: ComputerTurn,
    seed: u64,
}

/// A fixed amount of work, for comparing the module with native code.
#[derive(Deserialize)]
pub(crate) struct Search {
    game: String,
    nodes: u64,
}

#[derive(Serialize)]
pub(crate) struct Searched {
    nodes: u64,
    depth: u8,
    margins: Vec<i16>,
}

pub(crate) struct Thinker {
    engine: Engine,
    clock: fn() -> Duration,
}

impl Thinker {
    pub(crate) fn new(clock: fn() -> Duration) -> Self {
        let engine = Engine::new(MEMORY);
        Self { engine, clock }
    }

    /// Says whether `time` has passed since now.
    fn timer(&self, time: Duration) -> impl Fn() -> bool + use<> {
        let (clock, deadline) = (self.clock, (self.clock)() + time);
        move || clock() >= deadline
    }

    /// It thinks until it has seen as many positions as a server does in its second.
    pub(crate) fn choose(&mut self, Thought { turn, seed }: &Thought) -> Option<Choice> {
        let (is_due, is_overdue) = (self.timer(THINKING_TIME), self.timer(LONGEST_MOVE));
        let stop = |done: &Progress| {
            if done.nodes < SERVERS_NODES {
                is_overdue()
            } else {
                is_due()
            }
        };
        let action = (turn.strength).choose(&mut self.engine, &turn.position, *seed, stop)?;
        let turn_id = turn.turn_id;
        Some(Choice { turn_id, action })
    }

    pub(crate) fn score(&mut self, position: &PositionToScore) -> Scores {
        let stop = self.timer(THINKING_TIME);
        position.score(&mut self.engine, &stop)
    }

    pub(crate) fn review(&mut self, request: ReviewRequest) -> Result<Review> {
        let (moves, stop) = (request.moves()?, self.timer(THINKING_TIME));
        Ok(moves.review(&mut self.engine, &stop, self.clock))
    }

    pub(crate) fn judge(&self, id: &str, body: &str) -> Result<PuzzleAnswer> {
        let (puzzle, attempt) = (NamedPuzzle::find(id)?, read::<Attempt>(body)?);
        let answer = attempt.judge(puzzle, &self.timer(LONGEST_PUZZLE))?;
        answer.ok_or_else(|| Failure::new("busy", "the puzzle took too long to judge"))
    }

    /// It has an engine of its own, so that it owes nothing to earlier searches.
    pub(crate) fn search(&self, Search { game, nodes }: &Search) -> Result<Searched> {
        let start = Rules::new(game, &Map::new())?.start(Side::South);
        let is_overdue = self.timer(LONGEST_PUZZLE);
        let stop = |done: &Progress| done.nodes >= *nodes || is_overdue();
        let found = Engine::new(MEMORY).analyse(&start, u8::MAX, stop);
        Ok(Searched {
            nodes: found.nodes,
            depth: found.depth,
            margins: found.scores.iter().map(|score| score.margin).collect(),
        })
    }
}
