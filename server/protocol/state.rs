//! A room as everyone in it may see it. Chat and tokens are never here.

use serde::Serialize;
use siembra_core::{Action, Board, Landing, Level, Outcome, Pit, Side, Sides};

use super::moves::{Move, NamedRules};
use crate::ids::WatchId;
use crate::room::{self, KeyId, MAKER, Mode, Name, Offer, OfferKind, Room, Status, Tally};
use crate::time::{Uptime, millis};

/// A room at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub(crate) room: &'a Room,
    pub(crate) watch_id: WatchId,
    pub(crate) now: Uptime,
    pub(crate) keep_days: u32,
}

#[derive(Serialize)]
pub(crate) struct State<'a> {
    version: u64,
    turn_id: u64,
    status: Status,
    watch_id: WatchId,
    keep_days: u32,
    mode: Mode,
    level: Option<Level>,
    #[serde(flatten)]
    rules: NamedRules,

    board: Board,
    legal: Vec<Pit>,
    landings: Vec<Landing>,
    claimable: Vec<Pit>,
    swappable: bool,
    ply: usize,
    last_move: Option<Move>,
    result: Option<Outcome>,
    clock: Option<Clock>,

    game_number: usize,
    score: Tally,
    offer: Option<Offer>,
    may: Sides<Vec<&'static str>>,

    names: Sides<Option<&'a Name>>,
    muted: Sides<bool>,
    keys: Sides<Vec<KeyId>>,
    seat_request: Option<SeatRequest>,
}

#[derive(Serialize)]
struct Clock {
    minutes: f64,
    increment: f64,
    left_ms: Sides<u32>,
    running: Option<Side>,
    starts_in_ms: i64,
}

#[derive(Serialize)]
struct SeatRequest {
    side: Side,
    code: String,
}

impl<'a> From<Snapshot<'a>> for State<'a> {
    fn from(
        Snapshot {
            room,
            watch_id,
            now,
            keep_days,
        }: Snapshot<'a>,
    ) -> Self {
        let (game, actions) = (room.game(), room.actions());
        let (legal, landings) = (actions.iter())
            .filter_map(|&action| action.pit().zip(game.position().landing(action)))
            .unzip();
        let claims = actions
            .iter()
            .filter(|action| matches!(action, Action::Claim(_)));
        Self {
            version: room.version(),
            turn_id: room.turn_id(),
            status: room.status(),
            watch_id,
            keep_days,
            mode: room.mode(),
            level: room.level(),
            rules: game.position().rules().into(),
            board: game.board(),
            legal,
            landings,
            claimable: claims.filter_map(|claim| claim.pit()).collect(),
            swappable: actions.contains(&Action::Swap),
            ply: game.plies().len(),
            last_move: game.plies().last().map(Move::from),
            result: game.outcome(),
            clock: room
                .clock()
                .map(|(control, clock)| Clock::new(control, clock.at(now), now)),
            game_number: room.game_number(),
            score: room.tally(),
            offer: room.pending_offer(),
            may: Sides::from_fn(|side| may(room, side)),
            names: room.names(),
            muted: room.muted(),
            keys: room.added_keys(),
            seat_request: room.seat_request().map(|request| SeatRequest {
                side: request.side,
                code: request.token.code(),
            }),
        }
    }
}

impl Clock {
    fn new(control: room::TimeControl, clock: room::Clock, now: Uptime) -> Self {
        Self {
            minutes: f64::from(control.initial_ms) / 60_000.0,
            increment: f64::from(control.increment_ms) / 1000.0,
            left_ms: clock.left_ms,
            running: clock.running,
            starts_in_ms: clock.running.map_or(0, |_| millis(clock.since.since(now))),
        }
    }
}

/// What `side` may do besides moving, so that a page can offer just that without knowing why.
fn may(room: &Room, side: Side) -> Vec<&'static str> {
    let all = [
        ("resign", room.status() == Status::Playing),
        ("takeback", room.may_offer(side, OfferKind::Takeback)),
        ("draw", room.may_offer(side, OfferKind::Draw)),
        ("count", room.may_offer(side, OfferKind::Count)),
        ("rematch", room.may_offer(side, OfferKind::Rematch)),
        ("chat", room.may_chat()),
        ("free_seat", side == MAKER && room.may_free_seat()),
    ];
    all.into_iter()
        .filter_map(|(name, allowed)| allowed.then_some(name))
        .collect()
}
