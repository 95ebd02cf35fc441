//! The JSON routes. `docs/api.md` describes each.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use siembra_core::{GAMES, Position, Rules, Side};

use super::App;
use super::extract::{BaseUrl, Body};
use crate::error::{Error, Result};
use crate::ids::Token;
use crate::live::RoomHandle;
use crate::protocol::{self, to_json};
use crate::room::{Founding, Mode, Room};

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

/// A field that is null counts as left out.
#[derive(Deserialize)]
pub(super) struct NewRoom {
    game: String,
    options: Option<Value>,
    mode: Option<Mode>,
    first: Option<First>,
    position: Option<Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum First {
    South,
    North,
    Random,
}

impl NewRoom {
    fn position(&self) -> Result<Position> {
        let rules = match &self.options {
            None => Rules::new(&self.game, &Map::new())?,
            Some(Value::Object(options)) => Rules::new(&self.game, options)?,
            Some(_) => return Err(Error::InvalidOptions("options must be an object".into())),
        };
        if let Some(board) = &self.position {
            let board = serde_path_to_error::deserialize(board)
                .map_err(|error| Error::InvalidPosition(error.to_string()))?;
            return (rules.set_up(board))
                .map_err(|error| Error::InvalidPosition(error.to_string()));
        }
        Ok(rules.start(match self.first {
            Some(First::South) => Side::South,
            Some(First::North) => Side::North,
            Some(First::Random) | None => Side::BOTH[fastrand::usize(..2)],
        }))
    }
}

pub(super) async fn create_room(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    BaseUrl(base): BaseUrl,
    Body(request): Body<NewRoom>,
) -> Result<impl IntoResponse> {
    let token = Token::random();
    let founding = Founding {
        mode: request.mode.unwrap_or_default(),
        maker: token.hash(),
        position: request.position()?,
    };
    app.limits.admit_new_room(peer.ip())?;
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
}

pub(super) async fn take_seat(
    room: RoomHandle,
    Body(request): Body<NewSeat>,
) -> Result<impl IntoResponse> {
    let token = request.token.unwrap_or_else(Token::random);
    let seats = room.sit(token.hash()).await?;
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
