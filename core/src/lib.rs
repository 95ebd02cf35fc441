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

mod action;
mod board;
mod foresight;
mod game;
mod games;
mod grade;
mod ladder;
mod level;
mod mark;
mod network;
mod node;
mod options;
mod outcome;
mod position;
mod puzzle;
mod record;
mod row;
mod rules;
mod search;
mod side;
mod step;

pub use action::{Action, ActionKind, Actions};
pub use board::{Board, MAX_SEEDS, PositionError};
pub use game::GameInfo;
pub use games::GAMES;
pub use grade::{Grade, Graded};
pub use level::{Level, NoSuchStrength, Strength};
pub use mark::Mark;
pub use options::{OptionKind, OptionSpec};
pub use outcome::{Outcome, Reason};
pub use position::{IllegalAction, Played, Position};
pub use puzzle::{Aim, AttemptError, Puzzle, Standing, Verdict};
pub use record::{Fault, Record, RecordError};
pub use row::{NoSuchPit, Pit, Row};
pub use rules::{Rules, RulesError};
pub use search::{Analysis, Engine, Progress, Score};
pub use side::{Side, Sides};
pub use step::{CaptureReason, Landing, Note, Step};
