//! The JSON routes. `docs/api.md` describes each.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use siembra_core::{GAMES, Level, Rules, Side};

use super::App;
use super::extract::Body;
use super::origin::{BaseUrl, ClientIp};
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::ids::{Token, TokenHash};
use crate::live::RoomHandle;
use crate::protocol::{self, to_json};
use crate::room::{Command, Founding, Mode, Name, Room, TimeControl};

pub(super) async fn games() -> Result<Json<Value>> {
    let mut games = Vec::new();
    for info in GAMES {
        let mut game = json!(info);
        game["board"] = json!(
            Rules::new(info.name, &Map::new())?
                .start(Side::South)
                .board()
        );
        games.push(game);
    }
    Ok(Json(json!({ "games": games })))
}

#[derive(Deserialize)]
pub(super) struct NewRoom {
    #[serde(flatten)]
    setup: Setup,
    mode: Option<Mode>,
    level: Option<Level>,
    first: Option<First>,
    name: Option<String>,
    clock: Option<ClockSetting>,
    password: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct ClockSetting {
    minutes: f64,
    #[serde(default)]
    increment: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum First {
    South,
    North,
    Random,
}

impl NewRoom {
    fn founding(&self, maker: TokenHash) -> Result<Founding> {
        let mode = self.mode.unwrap_or_default();
        let first = match self.first {
            Some(First::South) => Side::South,
            Some(First::North) => Side::North,
            Some(First::Random) | None => Side::BOTH[fastrand::usize(..2)],
        };
        let time_control = self
            .clock
            .map(|clock| TimeControl::new(clock.minutes, clock.increment));
        Ok(Founding {
            time_control: time_control.transpose().map_err(Error::InvalidClock)?,
            mode,
            level: (mode == Mode::Computer).then(|| self.level.unwrap_or(Level::Medium)),
            maker,
            name: Name::new(self.name.as_deref().unwrap_or_default())?,
            position: self.setup.position(first)?,
        })
    }
}

pub(super) async fn create_room(
    State(app): State<Arc<App>>,
    ClientIp(ip): ClientIp,
    BaseUrl(base): BaseUrl,
    Body(request): Body<NewRoom>,
) -> Result<impl IntoResponse> {
    let token = Token::random();
    let founding = request.founding(token.hash())?;
    // First, so that guesses at the password are limited too.
    app.limits.admit_new_room(ip)?;
    let needed = app.config.create_password;
    if needed.is_some() && needed != request.password.as_deref().map(TokenHash::of) {
        return Err(Error::BadPassword);
    }
    let id = app.rooms.create(&founding).await?;

    let watch_id = id.watch_id();
    let answer = json!({
        "id": id,
        "url": format!("{base}/r/{id}"),
        "watch_id": watch_id,
        "watch_url": format!("{base}/r/{watch_id}"),
        "seats": Room::new(founding).seats_of(Some(token.hash())),
        "token": token,
    });
    Ok((StatusCode::CREATED, Json(answer)))
}

#[derive(Deserialize)]
pub(super) struct NewSeat {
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
    room.knock(Command::Sit { token: hash, name }).await?;
    let seats = room
        .read(move |snapshot| Ok(snapshot.room.seats_of(Some(hash))))
        .await?;
    let answer = json!({ "seats": seats, "token": token });
    Ok((StatusCode::CREATED, Json(answer)))
}

#[derive(Deserialize)]
pub(super) struct LostSeat {
    side: Side,
    token: Token,
}

pub(super) async fn ask_for_seat(
    room: RoomHandle,
    Body(request): Body<LostSeat>,
) -> Result<impl IntoResponse> {
    let (side, token) = (request.side, request.token.hash());
    room.knock(Command::AskForSeat { side, token }).await?;
    Ok((StatusCode::ACCEPTED, Json(json!({ "code": token.code() }))))
}

pub(super) async fn state(room: RoomHandle) -> Result<impl IntoResponse> {
    let state = room.read(|snapshot| Ok(to_json(&protocol::State::from(snapshot))));
    Ok(([(header::CONTENT_TYPE, "application/json")], state.await?))
}

pub(super) async fn health(State(app): State<Arc<App>>) -> Result<&'static str> {
    app.stopwatch.stamp().await?;
    Ok("ok\n")
}
