//! The JSON routes. The comments on their types go into the `OpenAPI` document.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use siembra_core::{Board, GAMES, GameInfo, Level, PositionError, Rules, Side, Strength};

use super::App;
use super::extract::Body;
use super::origin::BaseUrl;
use super::setup::{RequestedMove, Setup, play_all};
use crate::assets;
use crate::error::{Error, Result};
use crate::ids::{RoomId, Token, TokenHash, WatchId, chance};
use crate::json::to_json;
use crate::limits::{Address, Rate};
use crate::live::RoomHandle;
use crate::machine::Machine;
use crate::protocol;
use crate::room::{Command, Founding, Mode, Name, Room, SeatRequest, Seats, TimeControl};
use crate::time::Timestamp;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct GameList {
    games: Vec<Game>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Game {
    #[serde(flatten)]
    info: GameInfo,
    /// The start, under the default options.
    board: Board,
}

pub(super) async fn games() -> Result<Json<GameList>> {
    let game = |&info: &GameInfo| {
        let start = Rules::new(info.name, &Map::new())?.start(Side::South);
        let board = *start.board();
        Ok(Game { info, board })
    };
    let games = GAMES.iter().map(game).collect::<Result<_>>()?;
    Ok(Json(GameList { games }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewRoom {
    #[serde(flatten)]
    setup: Setup,
    /// Up to 1,000 moves that the game begins with. They keep what a board does not show.
    moves: Option<Vec<RequestedMove>>,
    mode: Option<Mode>,
    /// The maker's. By default it is `south`.
    side: Option<Side>,
    /// The computer's. By default it is `medium`.
    level: Option<Level>,
    /// The computer's step, in place of `level`.
    strength: Option<Strength>,
    /// Who opens, unless `position` says. By default it is `random`, or with `moves` it is `south`.
    /// Against the computer, in a game that has `opener_wins`, it is the maker.
    first: Option<First>,
    /// The maker's: one line of up to 30 characters.
    name: Option<String>,
    /// The maker's, such as `es`. The link's preview is in it.
    language: Option<String>,
    clock: Option<ClockSetting>,
    /// The server's `--create-password`, if it has one.
    password: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct MadeRoom {
    id: RoomId,
    url: String,
    /// It works in place of `id` in every `GET`, takes no seat, and never reveals `id`.
    watch_id: WatchId,
    watch_url: String,
    #[serde(flatten)]
    seat: HeldSeat,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct HeldSeat {
    seats: Seats,
    token: Token,
}

/// 0.05 to 180 minutes, and 0 to 180 seconds a turn.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ClockSetting {
    minutes: f64,
    #[serde(default)]
    increment: f64,
}

impl ClockSetting {
    pub(super) fn control(self) -> Result<TimeControl> {
        TimeControl::new(self.minutes, self.increment).map_err(Error::InvalidClock)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum First {
    South,
    North,
    Random,
}

impl NewRoom {
    /// Each is stored with its board, and all in one entry.
    const MAX_MOVES: usize = 1000;

    async fn founding(self, address: Address, maker: TokenHash) -> Result<Founding> {
        let moves = self.moves.unwrap_or_default();
        if moves.len() > Self::MAX_MOVES {
            let most = Self::MAX_MOVES;
            return Err(Error::BadRequest(format!(
                "a room begins with at most {most} moves"
            )));
        }
        let mode = self.mode.unwrap_or_default();
        let first = match self.first {
            Some(First::South) => Side::South,
            Some(First::North) => Side::North,
            None if !moves.is_empty() => Side::South,
            None if mode == Mode::Computer && self.setup.rules()?.game().opener_wins => {
                self.side.unwrap_or(Side::South)
            }
            Some(First::Random) | None => Side::BOTH[fastrand::usize(..2)],
        };
        let position = if moves.is_empty() {
            self.setup.deal(first)?
        } else {
            self.setup.position(first)?
        };
        let given = play_all(address, &position, moves).await?;
        if given
            .last()
            .is_some_and(|ply| ply.position.board().turn.is_none())
        {
            return Err(Error::InvalidPosition(PositionError::NobodyToMove));
        }
        let named = self.level.unwrap_or(Level::Medium).strength();
        let strength = (mode == Mode::Computer).then(|| self.strength.unwrap_or(named));
        Ok(Founding {
            time_control: self.clock.map(ClockSetting::control).transpose()?,
            mode,
            level: strength.map(Strength::level),
            strength: strength.filter(|&step| step != step.level().strength()),
            maker,
            name: Name::new(self.name.as_deref().unwrap_or_default())?,
            language: self
                .language
                .as_deref()
                .map(|tag| assets::language(tag).into()),
            side: self.side.filter(|&side| side != Side::South),
            position,
            given,
            fixture: None,
        })
    }
}

pub(super) async fn create_room(
    State(app): State<Arc<App>>,
    BaseUrl(base): BaseUrl,
    address: Address,
    Body(request): Body<NewRoom>,
) -> Result<impl IntoResponse> {
    let token = Token::random();
    let password = request.password.clone();
    let founding = request.founding(address, token.hash()).await?;
    app.check_password(password.as_deref())?;
    app.limits.admit(Rate::StoredRoom, address)?;
    let id = app.rooms.create(&founding).await?;

    let watch_id = id.watch_id();
    let seats = Room::new(founding, Timestamp::now()).seats_of(Some(token.hash()));
    let answer = MadeRoom {
        id,
        url: format!("{base}/r/{id}"),
        watch_id,
        watch_url: format!("{base}/r/{watch_id}"),
        seat: HeldSeat { seats, token },
    };
    Ok((StatusCode::CREATED, Json(answer)))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewSeat {
    /// With a token of your own, a retry after a lost answer gets the same answer.
    token: Option<Token>,
    name: Option<String>,
}

pub(super) async fn take_seat(
    room: RoomHandle,
    Body(request): Body<NewSeat>,
) -> Result<impl IntoResponse> {
    let token = request.token.unwrap_or_else(Token::random);
    let name = Name::new(&request.name.unwrap_or_default())?;
    let hash = token.hash();
    room.act_without_socket(Command::Sit { token: hash, name })
        .await?;
    let seats = room
        .read(move |snapshot| Ok(snapshot.room.seats_of(Some(hash))))
        .await?;
    Ok((StatusCode::CREATED, Json(HeldSeat { seats, token })))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LostSeat {
    side: Side,
    token: Token,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RequestCode {
    /// The other player sees the same four digits.
    code: String,
}

pub(super) async fn ask_for_seat(
    room: RoomHandle,
    Body(request): Body<LostSeat>,
) -> Result<impl IntoResponse> {
    let asked = SeatRequest::new(request.side, request.token.hash(), chance());
    room.act_without_socket(Command::AskForSeat(asked)).await?;
    // A retry keeps the code that the first try drew.
    let standing = room
        .read(|snapshot| Ok(snapshot.room.seat_request()))
        .await?;
    let code = standing
        .filter(|it| it.token == asked.token)
        .unwrap_or(asked)
        .code();
    Ok((StatusCode::ACCEPTED, Json(RequestCode { code })))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Asker {
    token: Token,
}

pub(super) async fn withdraw_request(
    room: RoomHandle,
    Body(Asker { token }): Body<Asker>,
) -> Result<impl IntoResponse> {
    room.act_without_socket(Command::Withdraw(token.hash()))
        .await?;
    Ok(Json(Map::new()))
}

pub(super) async fn state(room: RoomHandle) -> Result<impl IntoResponse> {
    let state = room.read(|snapshot| Ok(to_json(&protocol::State::from(snapshot))));
    Ok(([(header::CONTENT_TYPE, "application/json")], state.await?))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Expiry {
    /// Rounded up. Only time for which the server runs counts, and a tournament's game goes with its tournament.
    days_left: u32,
}

pub(super) async fn expiry(State(app): State<Arc<App>>, room: RoomHandle) -> Result<Json<Expiry>> {
    let days_left = app.rooms.days_left(&room).await?;
    Ok(Json(Expiry { days_left }))
}

pub(super) async fn openapi(BaseUrl(base): BaseUrl) -> impl IntoResponse {
    let document = include_str!("openapi.json").replacen("\"{site}\"", &to_json(&base), 1);
    ([(header::CONTENT_TYPE, "application/json")], document)
}

pub(super) async fn health(State(app): State<Arc<App>>) -> Result<&'static str> {
    app.store.check().await?;
    Ok("ok\n")
}
