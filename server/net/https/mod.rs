//! HTTPS: the certificate that is served, where it comes from, and the handshake.

mod acme;
mod certificate;
mod files;

use std::sync::{Arc, Mutex};

use anyhow::{bail, ensure};
use rustls::ServerConfig;
use rustls::server::Acceptor;
use tokio::net::TcpStream;
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::server::TlsStream;

use self::acme::Renewal;
use self::files::Files;
use crate::config::Config;
use crate::store::Store;
use crate::system::lock;

pub(crate) const HTTP2: &[u8] = b"h2";
const PROTOCOLS: [&[u8]; 2] = [HTTP2, b"http/1.1"];

/// What an authority asks for when it checks that the domain is ours, by RFC 8737.
const CHALLENGE: &[u8] = b"acme-tls/1";

enum Source {
    Files(Files),
    Authority(Renewal),
}

pub(crate) struct Https {
    source: Source,
    /// `None` until there is a certificate.
    served: Mutex<Option<Arc<ServerConfig>>>,
}

impl Https {
    /// `None` if the settings ask for plain HTTP.
    pub(crate) async fn new(
        config: &Config,
        store: Arc<dyn Store>,
    ) -> anyhow::Result<Option<Arc<Self>>> {
        let (source, first) = match (&config.domain, &config.tls_cert, &config.tls_key) {
            (None, None, None) => {
                let is_plain = config.redirect_listen().is_none();
                ensure!(is_plain, "--redirect-listen needs --domain or --tls-cert");
                return Ok(None);
            }
            (Some(domain), None, None) => {
                let renewal = Renewal::new(domain, config, store)?;
                let stored = renewal.stored().await?;
                (Source::Authority(renewal), stored)
            }
            (_, Some(certificate), Some(key)) => {
                let files = Files::new(certificate, key);
                let read = files.read()?;
                (Source::Files(files), Some(read))
            }
            _ => bail!("--tls-cert and --tls-key go together"),
        };
        let served = Mutex::new(first.map(|it| it.server(&PROTOCOLS)));
        Ok(Some(Arc::new(Self { source, served })))
    }

    /// Keeps the certificate current, until it is dropped.
    pub(crate) async fn keep_current(&self) {
        let serve =
            |it: &certificate::Certificate| *lock(&self.served) = Some(it.server(&PROTOCOLS));
        match &self.source {
            Source::Files(files) => files.follow(serve).await,
            Source::Authority(renewal) => renewal.run(serve).await,
        }
    }

    /// `None` if there is no HTTP to serve: the handshake failed, or was an authority's check.
    pub(crate) async fn accept(&self, stream: TcpStream) -> Option<TlsStream<TcpStream>> {
        let start = LazyConfigAcceptor::new(Acceptor::default(), stream)
            .await
            .ok()?;
        let is_check = (start.client_hello().alpn()).is_some_and(|asked| asked.eq([CHALLENGE]));
        if is_check && let Source::Authority(renewal) = &self.source {
            let proof = renewal.proof().await?.server(&[CHALLENGE]);
            let _ = start.into_stream(proof).await;
            return None;
        }
        let served = lock(&self.served).clone()?;
        start.into_stream(served).await.ok()
    }
}
