//! Making a room, its state, and taking a seat in it.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use siembra_core::Side;
use siembra_table::answers::NewRoom;
use siembra_table::ids::{RoomId, Token, WatchId};
use siembra_table::json::to_json;
use siembra_table::room::{Command, Founding, Name, Room, SeatRequest, Seats};
use siembra_table::time::Timestamp;
use siembra_table::{Machine, protocol};

use crate::assets;
use crate::error::Result;
use crate::limits::{Address, Rate, background};
use crate::live::RoomHandle;
use crate::system::{WallClock, random};
use crate::web::AppState;
use crate::web::extract::Body;
use crate::web::origin::BaseUrl;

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

impl MadeRoom {
    pub(super) fn new(base: &str, id: RoomId, founding: Founding, token: Token) -> Self {
        let watch_id = id.watch_id();
        let seats = Room::new(founding, Timestamp::now()).seats_of(Some(token.hash()));
        Self {
            id,
            url: format!("{base}/r/{id}"),
            watch_id,
            watch_url: format!("{base}/r/{watch_id}"),
            seat: HeldSeat { seats, token },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct HeldSeat {
    seats: Seats,
    token: Token,
}

pub(super) async fn create_room(
    app: AppState,
    BaseUrl(base): BaseUrl,
    address: Address,
    Body(mut request): Body<NewRoom>,
) -> Result<impl IntoResponse> {
    let (token, password) = (random::token(), request.password.take());
    request.language = request.language.map(|tag| assets::language(&tag).into());
    let (has_moves, maker) = (request.has_moves(), token.hash());
    let check = move || request.founding(maker, fastrand::u64(..));
    let founding = background::run_if(has_moves, address, check).await?;
    app.check_password(password.as_deref())?;
    app.limits.admit(Rate::StoredRoom, address)?;
    let id = app.live.create(&founding).await?;
    let made = MadeRoom::new(&base, id, founding, token);
    Ok((StatusCode::CREATED, Json(made)))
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
    let token = request.token.unwrap_or_else(random::token);
    let name = Name::new(&request.name.unwrap_or_default())?;
    let hash = token.hash();
    room.act(Command::Sit { token: hash, name }).await?;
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
    let asked = SeatRequest::new(request.side, request.token.hash(), random::number());
    room.act(Command::AskForSeat(asked)).await?;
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
    room.act(Command::Withdraw(token.hash())).await?;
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

pub(super) async fn expiry(app: AppState, room: RoomHandle) -> Result<Json<Expiry>> {
    let days_left = app.live.days_left(&room).await?;
    Ok(Json(Expiry { days_left }))
}
