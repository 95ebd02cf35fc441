//! The routes that serve the page.

mod document;
mod files;

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use siembra_core::GAMES;

use self::document::{Document, HOME, LEARN, Preview, ROOM, STUDY};
pub(super) use self::files::{BUILD, asset};
use super::App;
use super::origin::{BaseUrl, host};
use crate::error::Result;
use crate::ids::Access;
use crate::live::RoomHandle;
use crate::protocol::Snapshot;
use crate::room::Status;

/// Where a page was asked for. A malformed `Host` costs a page only its preview's picture.
pub(super) struct Site {
    base: Option<String>,
    /// The request's host and the public one, where a content security policy can spell them.
    hosts: Vec<String>,
}

impl FromRequestParts<Arc<App>> for Site {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let base = BaseUrl::from_request_parts(parts, app).await.ok();
        let base = base.map(|BaseUrl(base)| base);
        let public = base.as_deref().and_then(|base| base.split('/').nth(2));
        let is_spelt = |c: char| c.is_ascii_alphanumeric() || ".-:".contains(c);
        let mut hosts: Vec<_> = (host(parts).into_iter().chain(public))
            .filter(|host| host.chars().all(is_spelt))
            .map(String::from)
            .collect();
        hosts.dedup();
        Ok(Self { base, hosts })
    }
}

impl Site {
    fn respond(&self, document: &Document, kind: &str, game: &str) -> Response {
        let base = self.base.as_deref();
        document.respond(&Preview { kind, game, base }, &self.hosts)
    }
}

pub(super) async fn home(site: Site) -> Response {
    site.respond(&HOME, "home", "")
}

pub(super) async fn study(site: Site) -> Response {
    site.respond(&STUDY, "home", "")
}

/// The page is sent even when the room is not there, so that it can say so in the reader's words.
pub(super) async fn room(site: Site, room: Result<RoomHandle>) -> impl IntoResponse {
    let robots = [(header::HeaderName::from_static("x-robots-tag"), "noindex")];
    match describe(room).await {
        Ok((kind, game)) => (StatusCode::OK, robots, site.respond(&ROOM, kind, game)),
        Err(error) => (error.status(), robots, site.respond(&ROOM, "home", "")),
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
    site: Site,
    game: Result<Path<String>, PathRejection>,
) -> impl IntoResponse {
    match game {
        Ok(Path(game)) if GAMES.iter().any(|known| known.name == game) => {
            (StatusCode::OK, site.respond(&LEARN, "learn", &game))
        }
        _ => (StatusCode::NOT_FOUND, site.respond(&LEARN, "home", "")),
    }
}
