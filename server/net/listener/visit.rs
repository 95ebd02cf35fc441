//! One HTTP connection, from its wait for a place to its end.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderValue, StatusCode, header};
use futures_util::TryFutureExt;
use hyper::server::conn::{http1, http2};
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tower_service::Service;

use super::metered::Metered;
use super::{Connection, Routers, Secure};
use crate::limits::{Address, Limits, MAX_HEADERS, Permit};
use crate::net::https::HTTP2;

/// The bytes that a connection is counted as. Until its handshake is over, it may be of the largest kind.
const PLAIN_BYTES: usize = 12 * 1024;
const SECURE_BYTES: usize = 24 * 1024;
const HTTP2_BYTES: usize = 72 * 1024;

/// What each layer may hold for a client that is not reading.
const SEND_BUFFER: usize = 8 * 1024;

/// For the handshake and the first request's headers.
const FIRST_REQUEST: Duration = Duration::from_secs(15);

/// For each later request. A load balancer, which commonly waits 60 s, must be the first to close.
const IDLE: Duration = Duration::from_mins(2);

/// The requests that one HTTP/2 connection may have under way. A first visit makes fewer.
const STREAMS: u32 = 10;

/// The bytes of a body that may arrive unread. Bodies that wait their turn must not fill the
/// connection's window between them, even with what a client may send before it is told this.
const STREAM_WINDOW: u32 = 16 * 1024;
const CONNECTION_WINDOW: u32 = STREAMS * STREAM_WINDOW + (1 << 16);

/// The first byte of a TLS handshake, with which no HTTP request begins.
const HANDSHAKE: u8 = 22;

/// A connection that has not become a WebSocket is told to close with its next answer after this
/// long. It is closed in any case once it could have been idle too...
const LIFETIME: Duration = Duration::from_mins(5);

/// ...and is dropped if it has not taken its last answer by this much later.
const LAST_ANSWER: Duration = Duration::from_mins(1);

/// A connection that has had no request for this long gives its place to one that is waiting.
const QUIET: Duration = Duration::from_secs(1);

/// HTTP/1.1 cannot close without the risk of crossing a request, so it waits for the queue to last this long.
const LASTING_QUEUE: Duration = Duration::from_secs(2);

/// Its errors are its client's doing, and would only fill the log.
pub(super) struct Visit {
    pub(super) peer: SocketAddr,
    pub(super) address: Address,
    pub(super) limits: Arc<Limits>,
    pub(super) closing: CancellationToken,
}

/// What the requests on a connection tell the task that watches over it.
#[derive(Default)]
struct Activity {
    first_request: CancellationToken,
    /// Whether there has been one since the task last looked.
    is_busy: AtomicBool,
    /// Whether its buffers have grown. Only closing it gives that memory back.
    has_grown: Arc<AtomicBool>,
}

impl Visit {
    pub(super) async fn run(self, stream: TcpStream, routers: Routers) -> Option<()> {
        let bytes = routers.secure.as_ref().map_or(PLAIN_BYTES, |_| HTTP2_BYTES);
        let place = self.limits.connections.take(self.address, bytes);
        let mut place = self.closing.run_until_cancelled(place).await?.ok()?;
        // Boxed, so that a connection that waits does not carry its size.
        Box::pin(self.serve(stream, routers, &mut place)).await
    }

    async fn serve(&self, stream: TcpStream, routers: Routers, place: &mut Permit) -> Option<()> {
        // Nagle's algorithm would hold a small update back until the last one is acknowledged.
        let _ = stream.set_nodelay(true);
        let began = Instant::now();
        if let Some((https, router)) = routers.secure {
            let (deadline, mut first) = (began + FIRST_REQUEST, [0]);
            let peek = self.closing.run_until_cancelled(stream.peek(&mut first));
            timeout_at(deadline, peek).await.ok()??.ok()?;
            if first == [HANDSHAKE] {
                // Boxed, so that a plain connection does not carry its size.
                let secure = async move {
                    let mut stream = timeout_at(deadline, https.accept(stream)).await.ok()??;
                    let tls = stream.get_mut().1;
                    tls.set_buffer_limit(Some(SEND_BUFFER));
                    let is_http2 = tls.alpn_protocol() == Some(HTTP2);
                    if !is_http2 {
                        place.resize(SECURE_BYTES);
                    }
                    self.speak(stream, router, Some(Secure), is_http2, began)
                        .await
                };
                return Box::pin(secure).await;
            }
        }
        self.speak(stream, routers.plain, None, false, began).await
    }

    async fn speak(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        router: Router,
        secure: Option<Secure>,
        is_http2: bool,
        began: Instant,
    ) -> Option<()> {
        let (activity, connection) = (Arc::<Activity>::default(), Connection::default());
        let (peer, told, handle) = (self.peer, activity.clone(), connection.clone());
        let service = service_fn(move |mut request: Request<_>| {
            told.first_request.cancel();
            told.is_busy.store(true, Relaxed);
            request.extensions_mut().insert(ConnectInfo(peer));
            request.extensions_mut().insert(handle.clone());
            secure.map(|mark| request.extensions_mut().insert(mark));
            let has_grown = told.has_grown.clone();
            router.clone().call(request).map_ok(move |mut response| {
                let is_last = began.elapsed() > LIFETIME || has_grown.load(Relaxed);
                if !is_http2 && is_last && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                    let close = HeaderValue::from_static("close");
                    response.headers_mut().insert(header::CONNECTION, close);
                }
                response
            })
        });
        let ending = async {
            let ending = self
                .closing
                .run_until_cancelled(self.ending(&activity, began, is_http2));
            ending.await.unwrap_or(Some(()))
        };

        // The two kinds of connection share their methods' names, but no trait.
        macro_rules! drive {
            ($http:expr) => {{
                let mut http = pin!($http);
                tokio::select! {
                    _ = &mut http => return None,
                    () = connection.0.cancelled() => return None,
                    may_finish = ending => may_finish?,
                }
                http.as_mut().graceful_shutdown();
                let finished = connection.0.run_until_cancelled(http);
                timeout(LAST_ANSWER, finished).await.ok()??.ok()
            }};
        }
        let (pool, has_grown) = (self.limits.requests.clone(), activity.has_grown.clone());
        let stream = Metered::new(stream, pool, self.address, has_grown);
        let io = TokioIo::new(stream);
        if is_http2 {
            // Browsers then open the WebSocket on a connection of its own, by HTTP/1.1.
            let mut builder = http2::Builder::new(TokioExecutor::new());
            builder
                .timer(TokioTimer::new())
                .max_concurrent_streams(STREAMS)
                .max_header_list_size(MAX_HEADERS.try_into().ok()?)
                .initial_stream_window_size(STREAM_WINDOW)
                .initial_connection_window_size(CONNECTION_WINDOW)
                .max_send_buf_size(SEND_BUFFER);
            drive!(builder.serve_connection(io, service))
        } else {
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(IDLE)
                .max_buf_size(MAX_HEADERS);
            drive!(builder.serve_connection(io, service).with_upgrades())
        }
    }

    /// Returns when the connection should end: with `None` at once, or else after its last answer.
    async fn ending(&self, activity: &Activity, began: Instant, is_http2: bool) -> Option<()> {
        let first_request = activity.first_request.cancelled();
        timeout_at(began + FIRST_REQUEST, first_request)
            .await
            .ok()?;
        let connections = &self.limits.connections;
        let is_wanted = || {
            if is_http2 {
                activity.has_grown.load(Relaxed)
                    || connections.is_scarce(self.address, Duration::ZERO)
            } else {
                connections.is_scarce(self.address, LASTING_QUEUE)
            }
        };
        while began.elapsed() < LIFETIME + IDLE {
            if !activity.is_busy.swap(false, Relaxed) && is_wanted() {
                break;
            }
            sleep(QUIET).await;
        }
        Some(())
    }
}
