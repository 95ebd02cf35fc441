//! The routes that serve the page.

mod assets;
mod document;
mod files;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use siembra_core::GAMES;

pub(super) use self::assets::asset;
use self::document::{Document, HOME, LEARN, Preview, ROOM, STUDY};
pub(super) use self::files::BUILD;
use super::origin::BaseUrl;
use crate::error::Result;
use crate::ids::Access;
use crate::live::RoomHandle;
use crate::protocol::Snapshot;
use crate::room::Status;

/// A malformed `Host` costs a page only its preview's picture.
fn respond(document: &Document, base: Result<BaseUrl>, kind: &str, game: &str) -> Response {
    let base = base.ok().map(|BaseUrl(base)| base);
    let base = base.as_deref();
    document.respond(&Preview { kind, game, base })
}

pub(super) async fn home(base: Result<BaseUrl>) -> Response {
    respond(&HOME, base, "home", "")
}

pub(super) async fn study(base: Result<BaseUrl>) -> Response {
    respond(&STUDY, base, "home", "")
}

/// The page is sent even when the room is not there, so that it can say so in the reader's words.
pub(super) async fn room(base: Result<BaseUrl>, room: Result<RoomHandle>) -> impl IntoResponse {
    let robots = [(header::HeaderName::from_static("x-robots-tag"), "noindex")];
    match describe(room).await {
        Ok((kind, game)) => (StatusCode::OK, robots, respond(&ROOM, base, kind, game)),
        Err(error) => (error.status(), robots, respond(&ROOM, base, "home", "")),
    }
}

/// What the link offers, and at which game.
async fn describe(room: Result<RoomHandle>) -> Result<(&'static str, &'static str)> {
    let room = room?;
    let may_play = room.access() == Access::Play;
    room.read(move |Snapshot { room, .. }| {
        let invites = may_play && room.status() == Status::Waiting;
        let game = room.game().position().rules().game();
        Ok((if invites { "play" } else { "watch" }, game.name))
    })
    .await
}

/// A game's rules or its strategy. The page reads which from its own address.
pub(super) async fn learn(
    base: Result<BaseUrl>,
    game: Result<Path<String>, PathRejection>,
) -> impl IntoResponse {
    match game {
        Ok(Path(game)) if GAMES.iter().any(|known| known.name == game) => {
            (StatusCode::OK, respond(&LEARN, base, "learn", &game))
        }
        _ => (StatusCode::NOT_FOUND, respond(&LEARN, base, "home", "")),
    }
}
