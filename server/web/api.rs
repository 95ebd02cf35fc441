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
use super::extract::{BaseUrl, Body, ClientIp};
use super::setup::Setup;
use crate::error::Result;
use crate::ids::{Token, TokenHash};
use crate::live::RoomHandle;
use crate::protocol::{self, to_json};
use crate::room::{Founding, Mode, Name, Room};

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
        Ok(Founding {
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
    app.limits.admit_new_room(ip)?;
    let id = app.rooms.create(&founding).await?;

    let watch_id = id.watch_id();
    let answer = json!({
        "id": id,
        "url": format!("{base}/r/{id}"),
        "watch_id": watch_id,
        "watch_url": format!("{base}/r/{watch_id}"),
        "seats": Room::new(founding).seats_of(token.hash()),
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
    let seats = room.sit(token.hash(), name).await?;
    let answer = json!({ "seats": seats, "token": token });
    Ok((StatusCode::CREATED, Json(answer)))
}

pub(super) async fn state(room: RoomHandle) -> Result<impl IntoResponse> {
    let state = room.read(|room, id| to_json(&protocol::State::of(room, id)));
    Ok(([(header::CONTENT_TYPE, "application/json")], state.await?))
}

pub(super) async fn health(State(app): State<Arc<App>>) -> Result<&'static str> {
    app.store.probe().await?;
    Ok("ok\n")
}
