//! A whole server: its store, its rooms and its listening sockets.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::listener::{self, Connections};
use crate::store::Store;
use crate::web::{self, App};
use crate::{Config, store};

/// How long clients get to take their leave. Container runtimes kill a process soon after asking
/// it to stop.
const STOP_GRACE: Duration = Duration::from_millis(1500);

/// How long the store then gets to tidy up. Nothing is lost if it does not finish.
const STORE_GRACE: Duration = Duration::from_millis(500);

/// A server that has its database open and its ports bound.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    metrics: Option<TcpListener>,
    store: Arc<dyn Store>,
    app: Arc<App>,
}

impl Server {
    /// Binds the ports, and opens or creates the database.
    pub async fn bind(config: Config) -> anyhow::Result<Self> {
        let bind = |address| {
            listener::bind(address).with_context(|| format!("cannot listen on {address}"))
        };
        let listener = bind(config.listen)?;
        let metrics = config.metrics_listen.map(bind).transpose()?;
        let address = listener.local_addr()?;
        let store = store::open(&config.database).await?;
        let app = Arc::new(App::new(config, address, store.clone()).await?);
        Ok(Self {
            listener,
            address,
            metrics,
            store,
            app,
        })
    }

    /// The bound address, which has the real port if the settings asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where metrics are served, if they are.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref()?.local_addr().ok()
    }

    /// Serves until `stop` completes, then lets writes finish and closes the sockets.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let (app, connections) = (&self.app, Connections::default());
        let metrics = async {
            let Some(listener) = self.metrics else {
                return std::future::pending().await;
            };
            connections
                .accept(listener, web::metrics_router(app.clone()), &app.limits)
                .await;
        };
        tokio::select! {
            () = connections.accept(self.listener, web::router(app.clone()), &app.limits) => {}
            () = metrics => {}
            () = app.rooms.sweep() => {}
            _ = async { tokio::join!(app.rooms.resume_alerts(), app.alerts.run()) } => {}
            () = app.rooms.follow_peers() => {}
            () = stop => {}
        }

        tracing::info!("stopping");
        let farewell = async { tokio::join!(connections.close(), app.close()) };
        if timeout(STOP_GRACE, farewell).await.is_err() {
            tracing::warn!("some connections did not close in time");
        }
        let _ = timeout(STORE_GRACE, self.store.close()).await;
    }
}
