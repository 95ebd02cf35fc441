//! HTTP: the routes, and what their handlers share.

mod analysis;
mod api;
mod extract;
mod history;
mod origin;
mod page;
mod play;
mod records;
mod setup;
mod share;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

use crate::Config;
use crate::computer::Computer;
use crate::error::{Error, ErrorBody};
use crate::limits::Limits;
use crate::live::{Policy, Retention, Rooms, Stopwatch};
use crate::metrics::{Levels, METRICS};
use crate::store::{Store, StoreError};

pub(crate) struct App {
    config: Config,
    /// The address that is bound.
    address: SocketAddr,
    stopwatch: Arc<Stopwatch>,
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
    ) -> Result<Self, StoreError> {
        let stopwatch = Stopwatch::start(store.clone()).await?;
        let memory = usize::from(config.engine_memory).saturating_mul(1 << 20);
        let computer = Arc::new(Computer::new(config.engine_threads(), memory));
        Ok(Self {
            rooms: Rooms::new(
                store,
                computer.clone(),
                stopwatch.clone(),
                Policy {
                    retention: Retention {
                        days: config.keep_days,
                    },
                    max_rooms: config.max_rooms,
                    build: page::BUILD.clone(),
                },
            ),
            computer,
            limits: Limits::new(&config),
            sockets: TaskTracker::new(),
            config,
            address,
            stopwatch,
        })
    }

    /// Finishes the writes that are under way, and says goodbye on every socket.
    pub(crate) async fn close(&self) {
        self.rooms.close().await;
        self.sockets.close();
        self.sockets.wait().await;
    }
}

pub(crate) fn router(app: Arc<App>) -> Router {
    let compressed = Router::new()
        .route("/", get(page::home))
        .route("/r/{id}", get(page::room))
        .route("/rules/{game}", get(page::learn))
        .route("/strategy/{game}", get(page::learn))
        .route("/static/{build}/{*path}", get(page::asset))
        .route("/study", get(page::study))
        .route("/api/rooms/{id}/moves", get(history::moves))
        .route("/api/rooms/{id}/history", get(history::scenes))
        .route("/api/qr", get(share::qr))
        .route("/api/play", post(play::play))
        .route("/api/records", post(records::read))
        .layer(CompressionLayer::new());
    Router::new()
        .route("/api/games", get(api::games))
        .route("/api/rooms", post(api::create_room))
        .route("/api/rooms/{id}", get(api::state))
        .route("/api/rooms/{id}/seats", post(api::take_seat))
        .route("/api/rooms/{id}/ws", get(socket::upgrade))
        .route("/api/rooms/{id}/seat-requests", post(api::ask_for_seat))
        .route("/api/rooms/{id}/record", get(history::record))
        .route("/api/rooms/{id}/hint", get(analysis::hint))
        .route("/api/rooms/{id}/review", get(analysis::review))
        .route("/api/analysis", post(analysis::position))
        .route("/api/server", get(share::addresses))
        .route("/healthz", get(api::health))
        .merge(compressed)
        .fallback(async || Error::NotFound)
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
