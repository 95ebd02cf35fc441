//! The routes that serve the page.

mod document;
mod files;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use siembra_core::GAMES;

use self::document::{Document, HOME, LEARN, Preview, ROOM, STUDY};
pub(super) use self::files::BUILD;
use self::files::Files;
use super::extract::BaseUrl;
use crate::error::{Error, Result};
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
    match describe(room).await {
        Ok((kind, game)) => (StatusCode::OK, respond(&ROOM, base, kind, game)),
        Err(error) => (error.status(), respond(&ROOM, base, "home", "")),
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

pub(super) async fn asset(path: Result<Path<(String, String)>, PathRejection>) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    let file = Files::get(&name).ok_or(Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "public, max-age=31536000, immutable"
    } else {
        "no-store"
    };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
    ];
    Ok((headers, file.data).into_response())
}
