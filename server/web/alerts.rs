//! The routes by which a player asks for a room's alerts, and stops them.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::json;
use siembra_core::Side;

use super::App;
use super::extract::Body;
use super::origin::BaseUrl;
use crate::alerts::Subscription;
use crate::error::Result;
use crate::ids::{TokenHash, WatchId};
use crate::live::RoomHandle;
use crate::room::Refusal;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewAlerts {
    token: String,
    /// Sending the same endpoint again replaces it.
    subscription: Subscription,
    /// The one to word the alerts in. By default it is English.
    language: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct OldAlerts {
    token: String,
    endpoint: String,
}

async fn seat_of(room: &RoomHandle, token: &str) -> Result<(WatchId, Side, TokenHash)> {
    room.may_play()?;
    let token = TokenHash::of(token);
    room.read(move |snapshot| {
        let side = snapshot.room.seats_of(Some(token)).sides().next();
        Ok((snapshot.watch_id, side.ok_or(Refusal::BadToken)?, token))
    })
    .await
}

pub(super) async fn subscribe(
    State(app): State<Arc<App>>,
    BaseUrl(site): BaseUrl,
    room: RoomHandle,
    Body(request): Body<NewAlerts>,
) -> Result<impl IntoResponse> {
    let seat = seat_of(&room, &request.token).await?;
    let language = request.language.unwrap_or_default();
    app.alerts
        .subscribe(seat, request.subscription, &language, &site)
        .await?;
    Ok((StatusCode::CREATED, Json(json!({}))))
}

pub(super) async fn unsubscribe(
    State(app): State<Arc<App>>,
    room: RoomHandle,
    Body(request): Body<OldAlerts>,
) -> Result<impl IntoResponse> {
    let (room, side, _) = seat_of(&room, &request.token).await?;
    // PostgreSQL refuses some text that no stored endpoint has.
    if !request.endpoint.contains('\0') {
        app.store
            .side_tables()
            .unsubscribe(room, side, request.endpoint)
            .await?;
    }
    Ok(Json(json!({})))
}
