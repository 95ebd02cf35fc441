//! Keeps a browser's seats in cookies, which Safari spares when it erases what scripts have stored.
//!
//! The cookies are only a copy for the page to read back. The server keeps nothing of them, and no
//! other route is sent them, so they cannot act in a room.

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use serde::{Deserialize, Serialize};
use serde_json::json;
use siembra_core::{GAMES, Side};
use siembra_table::ids::{RoomId, Token, WatchId};
use siembra_table::room::Mode;

use crate::error::{Error, Result};
use crate::web::extract::Body;
use crate::web::origin::BaseUrl;

/// Another site's page cannot send a header of its own choosing.
const PROOF: &str = "x-siembra-page";

const PREFIX: &str = "seat.";

/// The longest that browsers allow.
const LIFE: Duration = Duration::days(400);

/// With nginx's default buffers, a request's cookies must fit 8 KiB and an answer's headers 4 KiB.
const MAX_COOKIE_BYTES: usize = 6000;
const MAX_CHANGES: usize = 12;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct KeptSeat {
    id: RoomId,
    token: Token,
    game: String,
    seats: Vec<Side>,
    #[serde(default)]
    mode: Mode,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Changes {
    /// The dearest first. One answer makes at most 12 changes, so send the rest again.
    #[serde(default)]
    keep: Vec<KeptSeat>,
    #[serde(default)]
    forget: Vec<RoomId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct KeptSeats {
    seats: Vec<ListedSeat>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedSeat {
    #[serde(flatten)]
    seat: KeptSeat,
    watch_id: WatchId,
}

impl KeptSeat {
    /// Its value is `token.game.mode.side`, with a second side on one device. This is a stored format.
    fn value(&self) -> String {
        let words = [json!(self.token), json!(self.game), json!(self.mode)];
        let words: Vec<_> = words
            .into_iter()
            .chain(self.seats.iter().map(|side| json!(side)))
            .collect();
        let words: Vec<_> = words.iter().filter_map(|word| word.as_str()).collect();
        words.join(".")
    }

    fn read(cookie: &Cookie) -> Option<Self> {
        let (id, words) = (
            cookie.name().strip_prefix(PREFIX)?,
            cookie.value().split('.').collect::<Vec<_>>(),
        );
        let ([token, game, mode], seats) = words.split_first_chunk()?;
        let seat = json!({"id": id, "token": token, "game": game, "mode": mode, "seats": seats});
        serde_json::from_value(seat).ok().filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        GAMES.iter().any(|game| game.name == self.game) && matches!(self.seats.len(), 1 | 2)
    }

    fn bytes(&self) -> usize {
        format!("{PREFIX}{}={}; ", self.id, self.value()).len()
    }
}

pub(super) async fn exchange(
    BaseUrl(site): BaseUrl,
    headers: HeaderMap,
    Body(changes): Body<Changes>,
) -> Result<impl IntoResponse> {
    if !headers.contains_key(PROOF) {
        return Err(Error::bad_request(format!(
            "this route is for the site's own page, which sends {PROOF}"
        )));
    }
    let lines = headers.get_all(header::COOKIE).into_iter();
    let cookies =
        lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
    let mut held: Vec<_> = cookies
        .filter_map(|cookie| KeptSeat::read(&cookie.ok()?))
        .collect();

    // Of two seats the one against a person is dearer, and then the one that the page names first.
    let mut wanted: Vec<KeptSeat> = Vec::new();
    for seat in changes.keep.iter().chain(held.iter().rev()) {
        if seat.is_sound()
            && !changes.forget.contains(&seat.id)
            && wanted.iter().all(|other| other.id != seat.id)
        {
            wanted.push(seat.clone());
        }
    }
    wanted.sort_by_key(|seat| seat.mode != Mode::Online);
    let mut bytes = 0;
    wanted.retain(|seat| {
        bytes += seat.bytes();
        bytes <= MAX_COOKIE_BYTES
    });

    // With no `Path`, a browser sends it to this route's folder alone, under any sub-path.
    let set = |id: RoomId, value: String, life| {
        let cookie = Cookie::build((format!("{PREFIX}{id}"), value))
            .http_only(true)
            .same_site(SameSite::Strict);
        (
            header::SET_COOKIE,
            cookie
                .secure(site.starts_with("https:"))
                .max_age(life)
                .to_string(),
        )
    };
    let is_unwanted = |seat: &mut KeptSeat| wanted.iter().all(|other| other.id != seat.id);
    let dropped = held.extract_if(.., is_unwanted).take(MAX_CHANGES);
    let mut lines: Vec<_> = dropped
        .map(|seat| set(seat.id, String::new(), Duration::ZERO))
        .collect();
    for seat in wanted {
        if lines.len() < MAX_CHANGES && !held.contains(&seat) {
            lines.push(set(seat.id, seat.value(), LIFE));
            held.retain(|other| other.id != seat.id);
            held.push(seat);
        }
    }
    let list = |seat: KeptSeat| ListedSeat {
        watch_id: seat.id.watch_id(),
        seat,
    };
    let seats = held.into_iter().rev().map(list).collect();
    Ok((AppendHeaders(lines), Json(KeptSeats { seats })))
}
