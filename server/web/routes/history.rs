//! A room's games, past and present: their moves, their boards and their records.

use axum::Json;
use axum::response::IntoResponse;
use siembra_table::answers::{GameQuery, NumberedList, Recent};
use siembra_table::protocol::HistoryPage;

use crate::error::Result;
use crate::web::RoomHandle;
use crate::web::extract::Params;

pub(super) async fn moves(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<NumberedList>> {
    room.read(move |now| Ok(Json(query.moves(now.room)?))).await
}

pub(super) async fn page(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<HistoryPage>> {
    let work_out = room.read(move |now| Ok(query.history(now.room)?)).await?;
    Ok(Json(work_out()))
}

pub(super) async fn record(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<impl IntoResponse> {
    let (name, text) = room.read(move |now| Ok(query.record(now.room)?)).await?();
    Ok((super::attachment(&name), text))
}

pub(super) async fn recent(room: RoomHandle) -> Result<Json<Recent>> {
    room.read(|now| Ok(Json(now.room.into()))).await
}
