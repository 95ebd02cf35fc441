//! The rules of the mancala games that Siembra plays.
//!
//! The library is pure: it has no I/O, no clock and no hidden randomness. Choose [`Rules`], get a
//! [`Position`] from them, and play [`Action`]s on it. Each yields the next position and the
//! [`Step`]s that the seeds took.
//!
//! ```
//! use siembra_core::{Action, Pit, Rules, Side};
//!
//! let start = Rules::new("kalah", &serde_json::Map::new())?.start(Side::South);
//! let played = start.play(Action::Sow(Pit::try_from(2)?))?;
//!
//! let board = played.position.board();
//! assert_eq!(*board.pits.south, [4, 4, 0, 5, 5, 5]);
//! assert_eq!(board.turn, Some(Side::South), "the last seed fell in the store");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod games;
mod puzzle;
mod record;
mod rules;
mod small;

pub use engine::grade::{Grade, Graded};
pub use engine::level::{Level, NoSuchStrength, Strength};
pub use engine::{Analysis, Engine, Progress, Score};
pub use games::GAMES;
pub use puzzle::{Aim, AttemptError, Puzzle, Standing, Verdict};
pub use record::{Fault, Record, RecordError};
pub use rules::action::{Action, ActionKind, Actions};
pub use rules::board::{Board, MAX_SEEDS, PositionError};
pub use rules::game::GameInfo;
pub use rules::head_start::{HeadStart, HeadStartError};
pub use rules::mark::Mark;
pub use rules::options::{OptionKind, OptionSpec};
pub use rules::outcome::{Outcome, Reason};
pub use rules::position::{IllegalAction, Played, Position};
pub use rules::row::{NoSuchPit, Pit, Row};
pub use rules::side::{Side, Sides};
pub use rules::step::{Landing, Note, Step};
pub use rules::{Rules, RulesError};
