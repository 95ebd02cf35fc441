//! Accepts connections and serves HTTP on each. `axum::serve` would let a client hold one for
//! ever by never finishing its request.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderValue, StatusCode, Version, header};
use futures_util::TryFutureExt;
use hyper::server::conn::{http1, http2};
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_service::Service;

use crate::https::{HTTP2, Https};
use crate::limits::{Limits, MAX_HEADERS};

/// Connections that may wait to be accepted, as when everyone returns after a restart.
const BACKLOG: u32 = 4096;

/// For the handshake and the first request's headers.
const FIRST_REQUEST: Duration = Duration::from_secs(15);

/// For each later request. A load balancer, which commonly waits 60 s, must be the first to close.
const IDLE: Duration = Duration::from_mins(2);

/// The requests that one HTTP/2 connection may have under way.
const STREAMS: u32 = 32;

/// The first byte of a TLS handshake, with which no HTTP request begins.
const HANDSHAKE: u8 = 22;

/// A connection that has not become a WebSocket is told to close with its next answer after this
/// long. It is closed in any case once it could have been idle too...
const LIFETIME: Duration = Duration::from_mins(5);

/// ...and is dropped if it has not taken its last answer by this much later.
const LAST_ANSWER: Duration = Duration::from_mins(1);

/// The wait after a failed accept. With no file descriptor left, it would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => match TcpSocket::new_v6() {
            // On a machine with no IPv6, every address means those of IPv4.
            Err(_) if address.ip().is_unspecified() => {
                return bind((Ipv4Addr::UNSPECIFIED, address.port()).into());
            }
            socket => socket.and_then(|it| SockRef::from(&it).set_only_v6(false).map(|()| it))?,
        },
    };
    // On Windows this would let a second server take the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// What one port serves.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) plain: Router,
    pub(crate) secure: Option<(Arc<Https>, Router)>,
}

/// Marks a request that came by TLS.
#[derive(Clone, Copy)]
pub(crate) struct Secure;

/// The HTTP connections that are open.
#[derive(Default)]
pub(crate) struct Connections {
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Connections {
    /// Runs until it is dropped.
    pub(crate) async fn accept(&self, listener: TcpListener, site: Site, limits: &Limits) {
        let mut is_failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    is_failing = false;
                    if let Some(permit) = limits.admit_connection(peer.ip()) {
                        let visit = Visit {
                            peer,
                            began: Instant::now(),
                            closing: self.closing.clone(),
                        };
                        let served = visit.serve(stream, site.clone());
                        self.tasks.spawn(async move {
                            served.await;
                            drop(permit);
                        });
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::error!(%error, "cannot accept connections for now");
                    }
                    sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    }

    /// Lets each connection finish the request that it is on.
    pub(crate) async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

/// One connection. Its errors are its client's doing, and would only fill the log.
struct Visit {
    peer: SocketAddr,
    began: Instant,
    closing: CancellationToken,
}

impl Visit {
    async fn serve(self, stream: TcpStream, site: Site) -> Option<()> {
        // Nagle's algorithm would hold a small update back until the last one is acknowledged.
        let _ = stream.set_nodelay(true);
        if let Some((https, router)) = site.secure {
            let (deadline, mut first) = (self.began + FIRST_REQUEST, [0]);
            let peek = self.closing.run_until_cancelled(stream.peek(&mut first));
            timeout_at(deadline, peek).await.ok()??.ok()?;
            if first == [HANDSHAKE] {
                // Boxed, so that a plain connection does not carry its size.
                let secure = async move {
                    let stream = timeout_at(deadline, https.accept(stream)).await.ok()??;
                    let is_http2 = stream.get_ref().1.alpn_protocol() == Some(HTTP2);
                    self.speak(stream, router, Some(Secure), is_http2).await
                };
                return Box::pin(secure).await;
            }
        }
        self.speak(stream, site.plain, None, false).await
    }

    async fn speak(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        router: Router,
        secure: Option<Secure>,
        is_http2: bool,
    ) -> Option<()> {
        let (
            Self {
                peer,
                began,
                closing,
            },
            has_asked,
        ) = (self, CancellationToken::new());
        let asked = has_asked.clone();
        let service = service_fn(move |mut request: Request<_>| {
            asked.cancel();
            request.extensions_mut().insert(ConnectInfo(peer));
            secure.map(|mark| request.extensions_mut().insert(mark));
            let is_last = began.elapsed() > LIFETIME && request.version() < Version::HTTP_2;
            router.clone().call(request).map_ok(move |mut response| {
                if is_last && response.status() != StatusCode::SWITCHING_PROTOCOLS {
                    let close = HeaderValue::from_static("close");
                    response.headers_mut().insert(header::CONNECTION, close);
                }
                response
            })
        });
        let ending = async {
            timeout_at(began + FIRST_REQUEST, has_asked.cancelled())
                .await
                .ok()?;
            sleep(LIFETIME + IDLE).await;
            Some(())
        };
        let ending = async {
            closing
                .run_until_cancelled(ending)
                .await
                .unwrap_or(Some(()))
        };

        // The two kinds of connection share their methods' names, but no trait.
        macro_rules! drive {
            ($connection:expr) => {{
                let mut connection = pin!($connection);
                tokio::select! {
                    _ = &mut connection => return None,
                    may_finish = ending => may_finish?,
                }
                connection.as_mut().graceful_shutdown();
                timeout(LAST_ANSWER, connection).await.ok()?.ok()
            }};
        }
        let io = TokioIo::new(stream);
        if is_http2 {
            // Browsers then open the WebSocket on a connection of its own, by HTTP/1.1.
            let mut builder = http2::Builder::new(TokioExecutor::new());
            builder
                .timer(TokioTimer::new())
                .max_concurrent_streams(STREAMS);
            builder.max_header_list_size(MAX_HEADERS.try_into().ok()?);
            builder
                .initial_connection_window_size(1 << 16)
                .max_send_buf_size(1 << 14);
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
}
