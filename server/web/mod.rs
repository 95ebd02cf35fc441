//! HTTP: the routes, and what their handlers share.

mod alerts;
mod analysis;
mod api;
mod cookies;
mod extract;
mod history;
#[cfg(test)]
pub(crate) mod openapi;
mod origin;
mod page;
mod play;
mod records;
mod setup;
mod share;
mod socket;
mod transfers;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

use crate::Config;
use crate::alerts::Alerts;
use crate::assets::BUILD;
use crate::computer::Computer;
use crate::error::{Error, ErrorBody};
use crate::limits::Limits;
use crate::live::{Policy, Retention, Rooms, UptimeClock};
use crate::metrics::{Levels, METRICS};
use crate::store::Store;

pub(crate) struct App {
    config: Config,
    /// The address that is bound.
    address: SocketAddr,
    store: Arc<dyn Store>,
    uptime: Arc<UptimeClock>,
    pub(crate) alerts: Alerts,
    pub(crate) rooms: Arc<Rooms>,
    computer: Arc<Computer>,
    pub(crate) limits: Limits,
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
        Ok(Self {
            rooms: Rooms::new(
                store.clone(),
                computer.clone(),
                uptime.clone(),
                Policy {
                    retention: Retention {
                        days: config.keep_days,
                    },
                    max_rooms: config.max_rooms,
                    build: BUILD.clone(),
                    alerts: queue,
                },
            ),
            computer,
            limits: Limits::new(&config),
            sockets: TaskTracker::new(),
            config,
            address,
            store,
            uptime,
            alerts,
        })
    }

    /// Finishes the writes that are under way, and says goodbye on every socket.
    pub(crate) async fn close(&self) {
        self.rooms.close().await;
        self.sockets.close();
        self.sockets.wait().await;
    }
}

/// Every route of the public port.
fn routes() -> Vec<(&'static str, MethodRouter<Arc<App>>)> {
    let gzip = |route: MethodRouter<_>| route.layer(CompressionLayer::new());
    vec![
        ("/", gzip(get(page::home))),
        ("/r/{id}", gzip(get(page::room))),
        ("/rules/{game}", gzip(get(page::learn))),
        ("/strategy/{game}", gzip(get(page::learn))),
        ("/study", gzip(get(page::study))),
        ("/static/{build}/{*path}", gzip(get(page::asset))),
        ("/worker.js", gzip(get(page::service_worker))),
        ("/api/games", get(api::games)),
        ("/api/rooms", post(api::create_room)),
        ("/api/rooms/{id}", get(api::state)),
        ("/api/rooms/{id}/seats", post(api::take_seat)),
        ("/api/rooms/{id}/ws", get(socket::upgrade)),
        ("/api/rooms/{id}/seat-requests", post(api::ask_for_seat)),
        (
            "/api/rooms/{id}/alerts",
            post(alerts::subscribe).delete(alerts::unsubscribe),
        ),
        ("/api/rooms/{id}/recent", get(history::recent)),
        ("/api/rooms/{id}/moves", gzip(get(history::moves))),
        ("/api/rooms/{id}/history", gzip(get(history::page))),
        ("/api/rooms/{id}/record", get(history::record)),
        ("/api/rooms/{id}/hint", get(analysis::hint)),
        ("/api/rooms/{id}/review", get(analysis::review)),
        ("/api/analysis", post(analysis::position)),
        ("/api/play", gzip(post(play::play))),
        ("/api/records", gzip(post(records::read))),
        ("/api/browser/seats", post(cookies::exchange)),
        (
            "/api/transfers/{id}",
            get(transfers::fetch).put(transfers::keep),
        ),
        ("/api/qr", gzip(get(share::qr))),
        ("/api/server", get(share::addresses)),
        ("/api/openapi.json", gzip(get(api::openapi))),
        ("/healthz", get(api::health)),
    ]
}

pub(crate) fn router(app: Arc<App>) -> Router {
    (routes().into_iter())
        .fold(Router::new(), |all, (path, route)| all.route(path, route))
        .fallback(page::missing)
        .method_not_allowed_fallback(async || Error::MethodNotAllowed)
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

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        METRICS.count_error(self.code());
        let body = json!({ "error": ErrorBody::from(&self) });
        (self.status(), Json(body)).into_response()
    }
}
