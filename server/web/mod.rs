//! HTTP: the routes, and what their handlers share.

mod alerts;
mod analysis;
mod api;
mod cookies;
mod extract;
mod guard;
mod heavy;
mod history;
#[cfg(test)]
pub(crate) mod openapi;
mod origin;
mod page;
mod play;
mod puzzles;
mod records;
mod redirect;
mod setup;
mod share;
mod socket;
mod spreadsheet;
mod tournament_records;
mod tournaments;
mod transfers;
mod unread;
mod venue;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any, get, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

use crate::Config;
use crate::alerts::Alerts;
use crate::assets::BUILD;
use crate::computer::Computer;
use crate::error::{Error, ErrorBody};
use crate::ids::TokenHash;
use crate::limits::{Limits, Rate};
use crate::live::{Policy, Retention, RoomHandle, Rooms, TournamentHandle, UptimeClock};
use crate::metrics::{Levels, METRICS};
use crate::store::Store;

pub(crate) struct App {
    config: Config,
    /// The address that is bound.
    address: SocketAddr,
    store: Arc<dyn Store>,
    pub(crate) alerts: Alerts,
    pub(crate) rooms: Arc<Rooms>,
    computer: Arc<Computer>,
    pub(crate) limits: Arc<Limits>,
    /// An upgraded connection outlives its request, so stopping must wait for these by itself.
    sockets: TaskTracker,
}

impl App {
    pub(crate) async fn new(
        config: Config,
        address: SocketAddr,
        store: Arc<dyn Store>,
    ) -> anyhow::Result<Self> {
        let uptime = UptimeClock::start(store.clone()).await?;
        let (alerts, queue) = Alerts::new(&config, store.clone()).await?;
        let memory = usize::from(config.engine_memory).saturating_mul(1 << 20);
        let computer = Arc::new(Computer::new(config.engine_threads(), memory));
        let limits = Arc::new(Limits::new(&config));
        Ok(Self {
            rooms: Rooms::new(
                store.clone(),
                computer.clone(),
                uptime,
                Policy {
                    retention: Retention::open(store.clone(), config.keep_days).await?,
                    max_rooms: config.max_rooms,
                    build: BUILD.clone(),
                    alerts: queue,
                    limits: limits.clone(),
                },
            ),
            computer,
            limits,
            sockets: TaskTracker::new(),
            config,
            address,
            store,
            alerts,
        })
    }

    pub(crate) fn public_url(&self) -> Option<String> {
        self.config.public_url.as_ref().map(ToString::to_string)
    }

    fn check_password(&self, given: Option<&str>) -> Result<(), Error> {
        match self.config.create_password {
            Some(needed) if Some(needed) != given.map(TokenHash::of) => Err(Error::BadPassword),
            _ => Ok(()),
        }
    }

    /// Finishes the writes that are under way, and says goodbye on every socket.
    pub(crate) async fn close(&self) {
        self.rooms.close().await;
        self.sockets.close();
        self.sockets.wait().await;
    }
}

/// Every route of the public port. None can be listed without its rate.
#[rustfmt::skip]
fn routes() -> Vec<(&'static str, Rate, MethodRouter<Arc<App>>)> {
    use Rate::{Analysis, Code, History, Light, NewRoom, Write};

    let gzip = |route: MethodRouter<_>| route.layer(CompressionLayer::new());
    let heavy = |max_body, route| gzip(route).layer(from_fn_with_state(max_body, heavy::serve));
    vec![
        ("/", Light, gzip(get(page::home))),
        ("/r/{id}", Light, gzip(get(page::room))),
        ("/rules/{game}", Light, gzip(get(page::learn))),
        ("/strategy/{game}", Light, gzip(get(page::learn))),
        ("/study", Light, gzip(get(page::study))),
        ("/puzzles/{id}", Light, gzip(get(page::puzzle))),
        ("/t", Light, gzip(get(page::tournaments))),
        ("/t/{id}", Light, gzip(get(page::tournament))),
        ("/about", Light, gzip(get(page::about))),
        ("/static/{build}/{*path}", Light, get(page::asset)),
        ("/worker.js", Light, get(page::service_worker)),
        ("/api/games", Light, get(api::games)),
        ("/api/rooms", NewRoom, post(api::create_room)),
        ("/api/rooms/{id}", Light, get(api::state)),
        ("/api/rooms/{id}/seats", Write, post(api::take_seat)),
        ("/api/rooms/{id}/ws", Light, get(socket::upgrade::<RoomHandle>)),
        ("/api/rooms/{id}/seat-requests", Write, post(api::ask_for_seat).delete(api::withdraw_request)),
        ("/api/rooms/{id}/alerts", Write, post(alerts::subscribe).delete(alerts::unsubscribe)),
        ("/api/rooms/{id}/recent", Light, get(history::recent)),
        ("/api/rooms/{id}/expiry", History, get(api::expiry)),
        ("/api/rooms/{id}/moves", History, heavy(0, get(history::moves))),
        ("/api/rooms/{id}/history", History, heavy(0, get(history::page))),
        ("/api/rooms/{id}/record", Analysis, heavy(0, get(history::record))),
        ("/api/rooms/{id}/hint", Analysis, get(analysis::hint)),
        ("/api/rooms/{id}/review", Analysis, get(analysis::review)),
        ("/api/analysis", Analysis, post(analysis::position)),
        ("/api/review", Analysis, post(analysis::review_moves)),
        ("/api/play", Analysis, heavy(play::MAX_BODY, post(play::play))),
        ("/api/records", Analysis, heavy(records::MAX_BODY, post(records::read))),
        ("/api/puzzles", History, heavy(0, get(puzzles::list))),
        ("/api/puzzles/{id}", Light, get(puzzles::one)),
        ("/api/puzzles/{id}/moves", Analysis, post(puzzles::judge)),
        ("/api/tournaments", NewRoom, post(tournaments::create)),
        ("/api/tournament-codes/{code}", Code, get(tournaments::find)),
        ("/api/tournaments/{id}", History, heavy(0, get(tournaments::state))),
        ("/api/tournaments/{id}/ws", Light, get(socket::upgrade::<TournamentHandle>)),
        ("/api/tournaments/{id}/players", Write, post(tournaments::join)),
        ("/api/tournaments/{id}/rounds", Write, post(tournaments::start_round)),
        ("/api/tournaments/{id}/changes", Write, post(tournaments::change)),
        ("/api/tournaments/{id}/game", Light, post(tournaments::game)),
        ("/api/tournaments/{id}/alerts", Write, post(alerts::subscribe_player)),
        ("/api/tournaments/{id}/results.csv", Analysis, heavy(0, get(spreadsheet::download))),
        ("/api/tournaments/{id}/records", NewRoom, heavy(0, get(tournament_records::download))),
        ("/api/browser/kept", Light, post(cookies::exchange)),
        ("/api/transfers/{id}", NewRoom, get(transfers::fetch).put(transfers::keep)),
        ("/api/qr", History, heavy(0, get(share::qr))),
        ("/api/server", Light, get(share::addresses)),
        ("/api/openapi.json", History, heavy(0, get(api::openapi))),
        ("/healthz", Write, get(api::health)),
    ]
}

fn guarded(app: &Arc<App>, rate: Rate, route: MethodRouter<Arc<App>>) -> MethodRouter<Arc<App>> {
    route.layer(from_fn_with_state((app.clone(), rate), guard::guard))
}

pub(crate) fn router(app: Arc<App>) -> Router {
    let mut router = Router::new().fallback(guarded(&app, Rate::Light, any(page::missing)));
    for (path, rate, route) in routes() {
        let route = route.fallback(async || Error::MethodNotAllowed);
        router = router.route(path, guarded(&app, rate, route));
    }
    let prefix = app
        .config
        .public_url
        .as_ref()
        .map(|url| url.parts().1.to_owned());
    if app.config.domain.is_some() {
        router = router.layer(middleware::map_response(insist_on_https));
    }
    let site = router
        .layer(middleware::map_response(add_default_headers))
        .with_state(app);
    let Some(prefix) = prefix.filter(|prefix| !prefix.is_empty()) else {
        return site;
    };
    let again = site.clone();
    site.fallback(async move |request| redirect::without_prefix(&prefix, again, request).await)
}

/// What plain HTTP gets from a server that has HTTPS.
pub(crate) fn redirecting_router(app: Arc<App>) -> Router {
    Router::new()
        .route("/healthz", guarded(&app, Rate::Write, get(api::health)))
        .fallback(guarded(&app, Rate::Light, any(redirect::to_https)))
        .layer(middleware::map_response(add_default_headers))
        .with_state(app)
}

/// What `--metrics-listen` serves, apart from the public port.
pub(crate) fn metrics_router(app: Arc<App>) -> Router {
    Router::new()
        .route("/metrics", get(metrics))
        .with_state(app)
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let text = METRICS.render(&Levels {
        sockets: app.limits.open_sockets(),
        live_rooms: app.rooms.in_memory(),
        stored_rooms: app.rooms.stored(),
    });
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], text)
}

async fn add_default_headers(mut response: Response) -> Response {
    const DEFAULTS: [(HeaderName, &str); 2] = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in DEFAULTS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// Has browsers refuse plain HTTP for a year, so that nobody on the way can read a link. Names
/// under the domain are not Siembra's to speak for.
async fn insist_on_https(mut response: Response) -> Response {
    let year = HeaderValue::from_static("max-age=31536000");
    (response.headers_mut()).insert(header::STRICT_TRANSPORT_SECURITY, year);
    response
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        METRICS.count_error(self.code());
        let body = json!({ "error": ErrorBody::from(&self) });
        (self.status(), Json(body)).into_response()
    }
}
