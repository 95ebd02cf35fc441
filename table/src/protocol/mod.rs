//! What clients send and are sent. The comments on these types are also their descriptions in the
//! `OpenAPI` document.

mod error;
mod messages;
mod moves;
mod offer;
mod presence;
#[cfg(feature = "schemars")]
pub mod schema;
mod state;
mod tournament;

pub use self::error::ErrorBody;
pub(crate) use self::error::Mistake;
pub use self::messages::{ClientMessage, ServerMessage};
pub use self::moves::HistoryPage;
pub(crate) use self::moves::{MoveList, NamedRules, PlayedMove, ScoredMove};
pub use self::presence::Presence;
pub(crate) use self::state::TimeSetting;
pub use self::state::{Clock, Play, RoomDetails, Snapshot, State};
pub use self::tournament::{TournamentMessage, TournamentState, WallBoard};
