//! The socket's messages, and the state that they carry. `docs/api.md` describes each.

use axum::extract::ws::Utf8Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use siembra_core::{Action, Board, Landing, Level, Pit, Rules, Score, Side, Sides, Step};

use crate::error::{Error, ErrorBody};
use crate::ids::WatchId;
use crate::room::{Mode, Name, Outcome, Ply, Room, Seats, Status};

/// What a client sends.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ClientMessage {
    Hello { token: Option<String> },
    Ping,
    Name { name: String },
    Move { turn_id: u64, pit: i64 },
}

/// What the server sends.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ServerMessage<'a> {
    Welcome {
        seats: Seats,
        state: State<'a>,
        presence: Presence,
        build: &'a str,
    },
    Update {
        state: State<'a>,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        cause: Option<Move>,
        steps: &'a [Step],
    },
    Presence(Presence),
    Heartbeat {
        version: u64,
    },
    Error(ErrorBody),
}

impl ServerMessage<'_> {
    /// The message as text that any number of sockets can share.
    pub(crate) fn encode(&self) -> Utf8Bytes {
        to_json(self).into()
    }
}

impl From<&Error> for ServerMessage<'_> {
    fn from(error: &Error) -> Self {
        Self::Error(error.into())
    }
}

/// A room as everyone in it may see it.
#[derive(Serialize)]
pub(crate) struct State<'a> {
    version: u64,
    turn_id: u64,
    status: Status,
    watch_id: WatchId,
    mode: Mode,
    level: Option<Level>,
    names: Sides<Option<&'a Name>>,
    game: &'static str,
    #[serde(serialize_with = "options_of")]
    options: Rules,
    board: &'a Board,
    legal: Vec<Pit>,
    landings: Vec<Landing>,
    last_move: Option<Move>,
    result: Option<Outcome>,
}

impl<'a> State<'a> {
    pub(crate) fn of(room: &'a Room, watch_id: WatchId) -> Self {
        let game = room.game();
        let rules = game.position().rules();
        let (legal, landings) = (room.actions().into_iter())
            .filter_map(|action| action.pit().zip(game.position().landing(action)))
            .unzip();
        Self {
            version: room.version(),
            turn_id: room.turn_id(),
            status: room.status(),
            watch_id,
            mode: room.mode(),
            level: room.level(),
            names: room.names(),
            game: rules.game().name,
            options: rules,
            board: game.position().board(),
            legal,
            landings,
            last_move: game.plies().last().map(Move::from),
            result: game.outcome(),
        }
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn options_of<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    rules.options().serialize(serializer)
}

/// Who did what to the board.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Move {
    side: Side,
    pit: Option<Pit>,
}

impl Move {
    pub(crate) fn new(side: Side, action: Action) -> Self {
        let pit = action.pit();
        Self { side, pit }
    }
}

impl From<&Ply> for Move {
    fn from(ply: &Ply) -> Self {
        Self::new(ply.side, ply.action)
    }
}

/// A move that can be shown away from the live board.
#[derive(Serialize)]
pub(crate) struct Scene {
    #[serde(rename = "move")]
    pub(crate) cause: Move,
    pub(crate) steps: Vec<Step>,
    /// The board after it.
    pub(crate) board: Board,
}

/// A move, and the lead that it gives the mover.
#[derive(Serialize)]
pub(crate) struct ScoredMove {
    #[serde(flatten)]
    action: Move,
    margin: i16,
    proven: bool,
}

impl ScoredMove {
    pub(crate) fn new(side: Side, score: Score) -> Self {
        Self {
            action: Move::new(side, score.action),
            margin: score.margin,
            proven: score.proven,
        }
    }
}

/// Who has a socket in the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Presence {
    pub(crate) connected: Sides<bool>,
    pub(crate) watchers: usize,
}

/// Writes one of the server's own types.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no type here has a map key or a value that JSON lacks")
}

/// Reads a client's JSON object. The error names the field at fault.
pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    // Serde would also take an array for a struct.
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err("expected a JSON object".into());
    }
    serde_json::from_slice(json).map_err(|error| {
        // Tracking the path is slower, so only input that has failed pays for it.
        let again = &mut serde_json::Deserializer::from_slice(json);
        match serde_path_to_error::deserialize::<_, T>(again) {
            Err(located) => located.to_string(),
            Ok(_) => error.to_string(),
        }
    })
}
