//! The routes by which a player asks for a room's alerts, and stops them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use siembra_table::ids::TokenHash;
use siembra_table::room::Refusal;

use super::tournaments::holder;
use crate::alerts::Subscription;
use crate::error::Result;
use crate::live::{RoomHandle, TournamentHandle};
use crate::store::Subscribed;
use crate::web::extract::Body;
use crate::web::origin::BaseUrl;
use crate::web::{App, AppState};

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

async fn seat_of(room: &RoomHandle, token: &str) -> Result<(Subscribed, TokenHash)> {
    room.may_play()?;
    let token = TokenHash::of(token);
    room.read(move |snapshot| {
        let side = snapshot.room.seats_of(Some(token)).sides().next();
        let side = side.ok_or(Refusal::BadToken)?;
        Ok((Subscribed::Seat(snapshot.watch_id, side), token))
    })
    .await
}

impl NewAlerts {
    async fn keep(
        self,
        app: &App,
        site: &str,
        place: (Subscribed, TokenHash),
    ) -> Result<(StatusCode, Json<Value>)> {
        let language = self.language.unwrap_or_default();
        app.alerts
            .subscribe(place, self.subscription, &language, site)
            .await?;
        Ok((StatusCode::CREATED, Json(json!({}))))
    }
}

pub(super) async fn subscribe(
    app: AppState,
    BaseUrl(site): BaseUrl,
    room: RoomHandle,
    Body(request): Body<NewAlerts>,
) -> Result<impl IntoResponse> {
    let seat = seat_of(&room, &request.token).await?;
    request.keep(&app, &site, seat).await
}

pub(super) async fn subscribe_player(
    app: AppState,
    BaseUrl(site): BaseUrl,
    tournament: TournamentHandle,
    Body(request): Body<NewAlerts>,
) -> Result<impl IntoResponse> {
    tournament.may_play()?;
    let token = TokenHash::of(&request.token);
    let player = tournament.read(move |it| Ok(holder(it, token)?.id));
    let place = (
        Subscribed::Player(tournament.log_id(), player.await?),
        token,
    );
    request.keep(&app, &site, place).await
}

pub(super) async fn unsubscribe(
    app: AppState,
    room: RoomHandle,
    Body(request): Body<OldAlerts>,
) -> Result<impl IntoResponse> {
    let (seat, _) = seat_of(&room, &request.token).await?;
    // PostgreSQL refuses some text that no stored endpoint has.
    if !request.endpoint.contains('\0') {
        app.store
            .side_tables()
            .unsubscribe(seat, request.endpoint)
            .await?;
    }
    Ok(Json(json!({})))
}
