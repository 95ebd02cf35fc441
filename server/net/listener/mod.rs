//! Accepts connections and serves HTTP on each. `axum::serve` would let a client hold one for
//! ever by never finishing its request.

mod metered;
mod visit;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::visit::Visit;
use crate::limits::{Limits, Rate};
use crate::net::https::Https;

/// Connections that may wait to be accepted, as when everyone returns after a restart.
const BACKLOG: u32 = 4096;

/// The wait after a failed accept. With no file descriptor left, it would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// The bytes that the kernel keeps for a client that is not reading. Left alone it would keep
/// megabytes, which count against no share. What is on its way is not limited.
#[cfg(target_os = "linux")]
const UNSENT: u32 = 32 * 1024;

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
    // Connections inherit it. Some sandboxes lack the option.
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(&socket).set_tcp_notsent_lowat(UNSENT);
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// What one port serves.
#[derive(Clone)]
pub(crate) struct Routers {
    pub(crate) plain: Router,
    pub(crate) secure: Option<(Arc<Https>, Router)>,
}

/// Marks a request that came by TLS.
#[derive(Clone, Copy)]
pub(crate) struct Secure;

/// The connection that a request came by.
#[derive(Clone, Default)]
pub(crate) struct Connection(CancellationToken);

impl Connection {
    /// Drops it, with whatever is still to be sent on it.
    pub(crate) fn hang_up(&self) {
        self.0.cancel();
    }
}

/// The HTTP connections that are open.
#[derive(Default)]
pub(crate) struct Connections {
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Connections {
    /// Runs until it is dropped.
    pub(crate) async fn accept(
        &self,
        listener: TcpListener,
        routers: Routers,
        limits: &Arc<Limits>,
    ) {
        let mut is_failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    is_failing = false;
                    let address = limits.peer(peer.ip());
                    if limits.admit(Rate::Connection, address).is_ok() {
                        let visit = Visit {
                            peer,
                            address,
                            limits: limits.clone(),
                            closing: self.closing.clone(),
                        };
                        self.tasks.spawn(visit.run(stream, routers.clone()));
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
