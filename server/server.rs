//! A whole server: its store, its rooms and its listening socket.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::timeout;

use crate::web::{self, App};
use crate::{Config, store};

/// How long stopping may take. Container runtimes kill a process soon after asking it to stop.
const STOP_GRACE: Duration = Duration::from_secs(2);

/// Connections that may wait to be accepted, as when everyone returns after a restart.
const BACKLOG: u32 = 4096;

/// A server that has its database open and its port bound.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    /// Binds the port, and opens or creates the database.
    pub async fn bind(config: Config) -> anyhow::Result<Self> {
        let listener =
            listen(config.listen).with_context(|| format!("cannot listen on {}", config.listen))?;
        let store = store::open(&config.database).await?;
        let address = listener.local_addr()?;
        Ok(Self {
            listener,
            address,
            app: Arc::new(App::new(config, address, store).await?),
        })
    }

    /// The bound address, which has the real port if the settings asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` completes, then lets writes finish and closes the sockets.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let listener = self.listener.tap_io(|stream| {
            // Nagle's algorithm would hold a small update back until the last one is acknowledged.
            let _ = stream.set_nodelay(true);
        });
        let router = web::router(self.app.clone());
        let service = router.into_make_service_with_connect_info::<SocketAddr>();
        tokio::select! {
            ended = axum::serve(listener, service) => ended?,
            () = stop => {}
        }

        tracing::info!("stopping");
        if timeout(STOP_GRACE, self.app.close()).await.is_err() {
            tracing::warn!("some sockets did not close in time");
        }
        Ok(())
    }
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // On Windows this would let a second server take the same port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
