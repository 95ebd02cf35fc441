//! Keeps a browser's seats and other items in cookies, which Safari spares when it erases what
//! scripts have stored.
//!
//! The cookies are only a copy for the page to read back. The server keeps nothing of them, and no
//! other route is sent them, so they cannot act in a room.

mod item;
mod jar;
mod seat;

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};
use cookie::Cookie;
use serde::{Deserialize, Serialize};
use siembra_table::ids::{RoomId, WatchId};
use siembra_table::room::Mode;

use self::item::KeptItem;
use self::jar::{Jar, Kept, bytes, distinct};
use self::seat::KeptSeat;
use crate::error::{Error, Result};
use crate::web::extract::Body;
use crate::web::origin::BaseUrl;

/// Another site's page cannot send a header of its own choosing.
const PROOF: &str = "x-siembra-page";

/// With nginx's default buffers, a request's cookies must fit 8 KiB.
const MAX_BYTES: usize = 7400;
const MAX_SEATS_BYTES: usize = 6000;
const MAX_ITEMS_BYTES: usize = 4000;
const MAX_ITEM_BYTES: usize = 1000;

/// Past about 150 cookies for a site, browsers evict some of their own choosing.
const MAX_COOKIES: usize = 140;
const MAX_ITEMS: usize = 100;

const MAX_SEAT_CHANGES: usize = 12;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Changes {
    /// The dearest first.
    #[serde(default)]
    keep: Vec<KeptSeat>,
    #[serde(default)]
    forget: Vec<RoomId>,
    /// The dearest first. Those that are not named stay, for as long as there is space.
    #[serde(default)]
    items: Vec<KeptItem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct KeptSeats {
    seats: Vec<ListedSeat>,
    items: Vec<KeptItem>,
    /// One answer could not make all the changes, so send the request again.
    more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ListedSeat {
    #[serde(flatten)]
    seat: KeptSeat,
    watch_id: WatchId,
}

impl Changes {
    fn wanted_items(&self, jar: &Jar) -> Vec<Cookie<'static>> {
        let items = self.items.iter().cloned().chain(jar.held());
        let cookies = items.map(|item| {
            if item.is_deleted() {
                Cookie::new(item.name(), "")
            } else {
                item.cookie()
            }
        });
        let mut wanted = distinct(cookies.filter(|it| bytes(it) <= MAX_ITEM_BYTES));
        wanted.retain(|cookie| !cookie.value().is_empty());
        // A large item that does not fit leaves the space to smaller ones after it.
        let mut space = MAX_ITEMS_BYTES;
        wanted.retain(|cookie| {
            let left = space.checked_sub(bytes(cookie));
            left.inspect(|left| space = *left).is_some()
        });
        wanted.truncate(MAX_ITEMS);
        wanted
    }

    /// Of two seats the one against a person is dearer, and then the one that the page names first.
    fn wanted_seats(&self, jar: &Jar, items: &[Cookie]) -> Vec<Cookie<'static>> {
        let seats = self.keep.iter().cloned().chain(jar.held());
        let seats = seats.filter(|seat| seat.is_sound() && !self.forget.contains(&seat.id));
        let mut wanted = distinct(seats.map(|seat| seat.cookie()));
        wanted.sort_by_cached_key(|it| KeptSeat::read(it).map(|seat| seat.mode != Mode::Online));
        let space = MAX_SEATS_BYTES.min(MAX_BYTES - items.iter().map(bytes).sum::<usize>());
        let mut taken = 0;
        wanted.retain(|cookie| {
            taken += bytes(cookie);
            taken <= space
        });
        wanted.truncate(MAX_COOKIES - items.len());
        wanted
    }
}

/// Repeating a request comes to an end, because what it names is wanted or not by the same rule each
/// time, and what it does not name can only be deleted.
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
    if let Some(at) = changes.items.iter().position(|it| !it.is_well_named()) {
        return Err(Error::bad_request(format!(
            "items[{at}].name must be 1 to 80 of a-z, 0-9, '.', '_' and '-'"
        )));
    }
    let ours = |it: &Cookie| KeptSeat::read(it).is_some() || KeptItem::read(it).is_some();
    let mut jar = Jar::new(&headers, site.starts_with("https:"), ours);
    let items = changes.wanted_items(&jar);
    let wanted = [changes.wanted_seats(&jar, &items), items].concat();

    let mut seat_changes = 0;
    let more = !jar.changes_to(&wanted).into_iter().all(|change| {
        seat_changes += usize::from(change.name().starts_with(seat::PREFIX));
        seat_changes <= MAX_SEAT_CHANGES && jar.change(change)
    });

    let list = |seat: KeptSeat| ListedSeat {
        watch_id: seat.id.watch_id(),
        seat,
    };
    let (seats, items) = (jar.held().map(list).collect(), jar.held().collect());
    let lines = jar.lines.into_iter().map(|line| (header::SET_COOKIE, line));
    Ok((AppendHeaders(lines), Json(KeptSeats { seats, items, more })))
}
