//! A room's games, past and present: their moves, their boards and their records.

use axum::Json;
use axum::response::IntoResponse;
use serde::Serialize;
use siembra_table::answers::{GameQuery, NumberedList, record_of};
use siembra_table::protocol::{HistoryPage, Snapshot};
use siembra_table::room::Happening;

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
    let read = room.read(move |Snapshot { room, .. }| {
        Ok((record_of(room, query.game(room)?), query.number(room)))
    });
    let (record, number) = read.await?;
    let (game, extension) = (record.start.rules().game().name, record.extension());
    Ok((
        super::attachment(&format!("{game}-{number}.{extension}")),
        record.to_string(),
    ))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Recent {
    /// The last 16, oldest first.
    happenings: Vec<Happening>,
}

pub(super) async fn recent(room: RoomHandle) -> Result<Json<Recent>> {
    let happenings = room.read(|snapshot| Ok(snapshot.room.recent())).await?;
    Ok(Json(Recent { happenings }))
}
