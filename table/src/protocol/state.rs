//! A room as everyone in it may see it. Chat and tokens are never here.

use serde::Serialize;
use siembra_core::{Action, Board, HeadStart, Landing, Level, Outcome, Pit, Side, Sides, Strength};

use super::moves::NamedRules;
use super::offer::Offer;
use crate::Machine;
use crate::ids::WatchId;
use crate::room::{
    self, BoardChange, EndedOffer, KeyId, KeyUseCount, Mode, Move, Name, OfferKind, Room, Status,
    Tally, TimeControl,
};
use crate::time::{Timestamp, Uptime, millis};

/// A room at one moment.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub room: &'a Room,
    pub watch_id: WatchId,
    pub now: Uptime,
    /// The room's, with any time that an outage has given back.
    pub clock: Option<room::Clock>,
    pub keep_days: u32,
    pub build: &'a str,
}

/// A room as everyone in it may see it.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct State {
    #[serde(flatten)]
    pub play: Play,
    #[serde(flatten)]
    pub details: RoomDetails,
}

/// The part of the state that every move changes.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Play {
    /// It rises by one with every stored change.
    version: u64,
    /// It rises when the board changes, and never repeats in a room.
    turn_id: u64,
    /// When the board or the status last changed, in milliseconds since 1970.
    moved_at: Timestamp,
    board: Board,
    /// The pits that the side to move may sow. It is empty unless a game is being played.
    legal: Vec<Pit>,
    /// For each of `legal`, where the last seed of its first lap falls.
    landings: Vec<Landing>,
    /// How many moves this game has had.
    ply: usize,
    last_move: Option<Move>,
    clock: Option<Clock>,
}

/// The rest of the state, which most moves leave as it was.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct RoomDetails {
    /// What last raised `turn_id`.
    board_change: Option<BoardChange>,
    status: Status,
    watch_id: WatchId,
    /// The days after its last change at which the room is deleted. Only time for which the server runs counts.
    keep_days: u32,
    mode: Mode,
    /// The side of whoever made the room.
    maker: Side,
    /// Null unless the computer plays. It faces the maker, and thinks only while they are connected.
    level: Option<Level>,
    /// The computer's step. `level` is the nearest that has a name.
    strength: Option<Strength>,
    #[serde(flatten)]
    rules: NamedRules,
    /// The names of the options that are not at the game's defaults.
    changed_options: Vec<&'static str>,
    /// It stays through rematches until it is changed.
    head_start: Option<HeadStart>,
    /// Whether this game began from a chosen position or line, and not from the usual start.
    set_up: bool,
    /// Whether these rules ever leave something to claim.
    has_claims: bool,
    /// The round after which the options end the match, if they set one.
    round_limit: Option<u8>,

    claimable: Vec<Pit>,
    swappable: bool,
    result: Option<Outcome>,

    /// The game's number in the room, from 1.
    game_number: usize,
    score: Tally,
    offer: Option<Offer>,
    last_offer: Option<EndedOffer>,
    may: Sides<Vec<Permission>>,

    /// Show them as text.
    names: Sides<Option<Name>>,
    /// For each side, whether it has turned chat off.
    muted: Sides<bool>,
    /// For each side, the ids of the tokens that were added to its seat.
    keys: Sides<Vec<KeyId>>,
    /// For each side, what those tokens have done in its name, even if they are revoked since.
    #[serde(rename = "key_deeds")]
    key_uses: Sides<Vec<KeyUseCount>>,
    seat_request: Option<SeatRequest>,
    /// Only in a tournament's room.
    #[serde(skip_serializing_if = "Option::is_none")]
    tournament: Option<RoomInTournament>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct RoomInTournament {
    watch_id: WatchId,
    /// The tournament's. It is null if it has none, and in a room that 0.1.0 made.
    name: Option<Name>,
    round: u16,
    /// Which of a pair's two games this is. It is null if pairs play one, and in a room that 0.1.0 made.
    #[cfg_attr(feature = "schemars", schemars(extend("enum" = [1, 2, null])))]
    game: Option<u8>,
    /// Whether its rooms have chat.
    chat: bool,
    /// Whether the organiser has stopped this game's clocks. Moves can still be made.
    paused: bool,
}

/// What a side may do besides moving, so that a page can offer just that without knowing why.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Permission {
    Resign,
    Takeback,
    Draw,
    Count,
    Rematch,
    Chat,
    FreeSeat,
}

/// Both clocks, as of sending.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Clock {
    #[serde(flatten)]
    setting: TimeSetting,
    left_ms: Sides<u32>,
    running: Option<Side>,
    /// The running side's time begins to fall after this long.
    starts_in_ms: i64,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SeatRequest {
    side: Side,
    code: String,
}

impl From<Snapshot<'_>> for State {
    fn from(snapshot: Snapshot) -> Self {
        let room = snapshot.room;
        let (game, actions) = (room.game(), room.actions());
        let landing = |&action: &Action| action.pit().zip(game.position().landing(action));
        let (legal, landings) = actions.iter().filter_map(landing).unzip();
        let claims = actions
            .iter()
            .filter(|action| matches!(action, Action::Claim(_)));
        let play = Play {
            version: room.version(),
            turn_id: room.turn_id(),
            moved_at: room.moved_at(),
            board: game.board(),
            legal,
            landings,
            ply: game.plies().len(),
            last_move: (game.plies().last()).map(|ply| Move::new(ply.side, ply.action)),
            clock: Clock::of(snapshot),
        };
        let (names, key_uses) = (room.names(), room.key_uses());
        let details = RoomDetails {
            status: room.status(),
            board_change: room.board_change(),
            watch_id: snapshot.watch_id,
            keep_days: snapshot.keep_days,
            mode: room.mode(),
            maker: room.maker(),
            level: room.strength().map(Strength::level),
            strength: room.strength(),
            rules: game.position().rules().into(),
            changed_options: room.changed_options().to_vec(),
            head_start: room.head_start(),
            set_up: game.is_set_up(),
            has_claims: game.position().has_claims(),
            round_limit: game.position().round_limit(),
            claimable: claims.filter_map(|claim| claim.pit()).collect(),
            swappable: actions.contains(&Action::Swap),
            result: game.outcome(),
            game_number: room.game_number(),
            score: room.tally(),
            offer: Offer::standing_in(room),
            last_offer: room.last_offer(),
            may: Sides::from_fn(|side| may(room, side)),
            names: Sides::from_fn(|side| names[side].cloned()),
            muted: room.muted(),
            keys: room.added_keys(),
            key_uses: Sides::from_fn(|side| key_uses[side].to_vec()),
            seat_request: room.seat_request().map(|request| SeatRequest {
                side: request.side,
                code: request.code(),
            }),
            tournament: room.fixture().map(|fixture| RoomInTournament {
                watch_id: fixture.tournament.watch_id(),
                name: fixture.name.clone(),
                round: fixture.round,
                game: fixture.game_of_pair,
                chat: fixture.has_chat,
                paused: room.is_paused(),
            }),
        };
        Self { play, details }
    }
}

impl Clock {
    pub fn of(now: Snapshot) -> Option<Self> {
        Some(Self::new(now.room.time_control()?, now.clock?, now.now))
    }

    pub fn new(control: TimeControl, clock: room::Clock, now: Uptime) -> Self {
        let clock = clock.at(now);
        Self {
            setting: control.into(),
            left_ms: clock.left_ms,
            running: clock.running,
            starts_in_ms: clock.running.map_or(0, |_| millis(clock.since.since(now))),
        }
    }
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum TimeSetting {
    /// For the whole game, and the seconds that each turn adds.
    Minutes { minutes: f64, increment: f64 },
    /// For each turn.
    Days { days: u32 },
}

impl From<TimeControl> for TimeSetting {
    fn from(control: TimeControl) -> Self {
        match control.days() {
            Some(days) => Self::Days { days },
            None => Self::Minutes {
                minutes: f64::from(control.initial_ms) / 60_000.0,
                increment: f64::from(control.increment_ms) / 1000.0,
            },
        }
    }
}

fn may(room: &Room, side: Side) -> Vec<Permission> {
    let all = [
        (Permission::Resign, room.status() == Status::Playing),
        (
            Permission::Takeback,
            room.may_offer(side, OfferKind::Takeback),
        ),
        (Permission::Draw, room.may_offer(side, OfferKind::Draw)),
        (Permission::Count, room.may_offer(side, OfferKind::Count)),
        (
            Permission::Rematch,
            room.may_offer(side, OfferKind::Rematch),
        ),
        (Permission::Chat, room.may_chat()),
        (
            Permission::FreeSeat,
            side == room.maker() && room.may_free_seat(),
        ),
    ];
    all.into_iter()
        .filter_map(|(name, allowed)| allowed.then_some(name))
        .collect()
}
