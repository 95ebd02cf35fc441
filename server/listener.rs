//! Accepts connections and serves HTTP on each. `axum::serve` would let a client hold one for
//! ever by never finishing its request.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_service::Service;

use crate::limits::{Limits, MAX_HEADERS};

/// Connections that may wait to be accepted, as when everyone returns after a restart.
const BACKLOG: u32 = 4096;

/// For a request's headers, and so also for an idle connection's next request.
const HEADER_TIMEOUT: Duration = Duration::from_secs(15);

/// A connection that has not become a WebSocket is asked to close after this long...
const LIFETIME: Duration = Duration::from_mins(5);

/// ...and is dropped if it has not taken its last answer by this much later.
const LAST_ANSWER: Duration = Duration::from_mins(1);

/// The wait after a failed accept. With no file descriptor left, it would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // On Windows this would let a second server take the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// The HTTP connections that are open.
#[derive(Default)]
pub(crate) struct Connections {
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Connections {
    /// Runs until it is dropped.
    pub(crate) async fn accept(&self, listener: TcpListener, router: Router, limits: &Limits) {
        let mut is_failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    is_failing = false;
                    if let Some(permit) = limits.admit_connection(peer.ip()) {
                        let served = serve(stream, peer, router.clone(), self.closing.clone());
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

async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, closing: CancellationToken) {
    // Nagle's algorithm would hold a small update back until the last one is acknowledged.
    let _ = stream.set_nodelay(true);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADERS)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);

    // A connection's errors are its client's doing, and would only fill the log.
    tokio::select! {
        _ = &mut connection => return,
        _ = timeout(LIFETIME, closing.cancelled()) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(LAST_ANSWER, connection).await;
}
