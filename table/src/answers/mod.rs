//! The API's answers that need no store. Each request is a type, with a method that answers it.
//!
//! Those that search take an engine, and a function that says when to stop.

mod analysis;
mod games;
mod handover;
mod history;
mod new_room;
mod new_tournament;
mod next_tournament;
mod play;
mod puzzles;
mod records;
mod rematch;
mod review;
mod setup;

pub use self::analysis::{AnalysisRequest, PositionToScore, Scores};
pub use self::games::GameList;
pub use self::handover::{Handover, Replayed};
pub use self::history::{GameQuery, NumberedList, Recent, record_of};
pub use self::new_room::NewRoom;
pub use self::new_tournament::NewTournament;
pub use self::next_tournament::NextTournament;
pub use self::play::PlayRequest;
pub use self::puzzles::{
    Attempt, ListedPuzzle, NamedPuzzle, PuzzleAnswer, PuzzleList, PuzzleQuery,
};
pub use self::records::NamedList;
pub(crate) use self::rematch::RematchSetup;
pub use self::review::{MovesToReview, Review, ReviewRequest};
