//! A whole server: its store, its rooms and its listening sockets.

use std::future::pending;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::config::Config;
use crate::net::https::Https;
use crate::net::listener::{self, Connections, Routers};
use crate::store;
use crate::store::{DailyBackups, Store};
use crate::web::{self, App};

/// How long clients get to take their leave. Container runtimes kill a process soon after asking
/// it to stop.
const STOP_GRACE: Duration = Duration::from_millis(1500);

/// How long the store then gets to tidy up. Nothing is lost if it does not finish.
const STORE_GRACE: Duration = Duration::from_millis(500);

/// A server that has its database open and its ports bound.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    redirect: Option<TcpListener>,
    metrics: Option<TcpListener>,
    https: Option<Arc<Https>>,
    store: Arc<dyn Store>,
    backups: Option<DailyBackups>,
    app: Arc<App>,
}

impl Server {
    /// Binds the ports, and opens or creates the database.
    pub async fn bind(mut config: Config) -> anyhow::Result<Self> {
        let backups = (config.backup_dir.as_deref())
            .map(|folder| DailyBackups::new(&config.database, folder))
            .transpose()?;
        let (listen, setting) = config.listen()?;
        let listener = bind(listen, setting)?;
        let other = |address: Option<_>, setting| address.map(|it| bind(it, setting)).transpose();
        let redirect = other(config.redirect_listen(), "--redirect-listen")?;
        let metrics = other(config.metrics_listen, "--metrics-listen")?;
        let address = listener.local_addr()?;
        config.link_to_domain(address.port());
        let store = store::open(&config.database).await?;
        let https = Https::new(&config, store.clone()).await?;
        let app = Arc::new(App::new(config, address, store.clone()).await?);
        Ok(Self {
            listener,
            address,
            redirect,
            metrics,
            https,
            store,
            backups,
            app,
        })
    }

    /// The bound address, which has the real port if the settings asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The addresses to tell the operator of: its scheme, and the public one if there is one.
    pub(crate) fn scheme_and_url(&self) -> (&'static str, Option<String>) {
        let scheme = if self.https.is_some() {
            "https"
        } else {
            "http"
        };
        (scheme, self.app.public_url())
    }

    /// Where metrics are served, if they are.
    pub(crate) fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref()?.local_addr().ok()
    }

    /// Serves until `stop` completes, then lets writes finish and closes the sockets.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let (app, connections) = (&self.app, Connections::default());
        let plain = |plain| Routers {
            plain,
            secure: None,
        };
        let routers = match self.https.clone() {
            Some(https) => Routers {
                plain: web::redirecting_router(app.clone()),
                secure: Some((https, web::router(app))),
            },
            None => plain(web::router(app)),
        };
        let accept = async |listener: Option<_>, routers| match listener {
            Some(listener) => connections.accept(listener, routers, &app.limits).await,
            None => pending().await,
        };
        let certificate = async {
            match &self.https {
                Some(https) => https.keep_current().await,
                None => pending().await,
            }
        };
        let backups = async {
            match &self.backups {
                Some(backups) => backups.run().await,
                None => pending().await,
            }
        };
        tokio::select! {
            () = accept(self.redirect, plain(routers.plain.clone())) => {}
            () = accept(Some(self.listener), routers) => {}
            () = accept(self.metrics, plain(web::metrics_router(app.clone()))) => {}
            () = certificate => {}
            () = backups => {}
            () = app.live.sweep() => {}
            _ = async { tokio::join!(app.live.resume_alerts(), app.alerts.run()) } => {}
            () = app.live.keep_waking() => {}
            () = app.live.follow_stalls() => {}
            () = app.live.follow_peers() => {}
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

fn bind(address: SocketAddr, setting: &str) -> anyhow::Result<TcpListener> {
    listener::bind(address).map_err(|error| {
        let advice = match error.kind() {
            ErrorKind::PermissionDenied => {
                "A port below 1024 takes the right to bind it: use deploy/siembra.service, or run \
                 `sudo setcap cap_net_bind_service=+ep` on this program. Or choose another"
            }
            ErrorKind::AddrInUse => {
                "Another program, such as a web server, has that port. Stop it, or choose another"
            }
            _ => "Choose another address",
        };
        anyhow::anyhow!("cannot listen on {address}: {error}. {advice} with {setting}")
    })
}
