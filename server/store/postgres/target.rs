//! Where the database is, and how far to trust it: a `postgres://` URL as libpq reads it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use anyhow::{Context, bail, ensure};
use rustls::ClientConfig;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::verifier::Verifier;
use crate::tls;

#[derive(Clone)]
pub(super) struct Target {
    /// One for each host. The driver would try them in turn, but would wait for ever on a silent one.
    pub(super) hosts: Arc<[tokio_postgres::Config]>,
    /// The host that last worked, which is tried first.
    pub(super) favourite: Arc<AtomicUsize>,
    /// Rises when the database turns out to be read-only. Every connection from before is then given up.
    pub(super) failovers: Arc<AtomicUsize>,
    pub(super) tls: MakeRustlsConnect,
}

impl Target {
    /// No error quotes the URL, which may hold a password.
    pub(super) fn parse(url: &str) -> anyhow::Result<Self> {
        // The driver knows neither the `verify-*` modes nor `sslrootcert`, so both are read here.
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut root_file, mut rest) = (None, None, Vec::new());
        for setting in query.split('&').filter(|setting| !setting.is_empty()) {
            match url::form_urlencoded::parse(setting.as_bytes()).next() {
                Some((name, value)) if name == "sslmode" => mode = Some(value.into_owned()),
                Some((name, value)) if name == "sslrootcert" => {
                    root_file = Some(value.into_owned());
                }
                // With an @ further on, this may be part of a password.
                Some((name, _)) if !query.contains('@') && !is_taken(setting) => {
                    bail!("the --database URL has a wrong or unknown setting: {name}");
                }
                _ => rest.push(setting),
            }
        }
        let config = format!("{address}?{}", rest.join("&")).parse().ok();
        let mut config: tokio_postgres::Config = config.context(
            "the --database URL is malformed; \
             special characters in a password must be percent-encoded",
        )?;

        // Anyone can get a certificate that the system trusts, so there only the name proves anything.
        let asks_for_system = root_file.take_if(|file| file == "system").is_some();
        let mode = mode.as_deref().unwrap_or(if asks_for_system {
            "verify-full"
        } else {
            "prefer"
        });
        ensure!(
            !asks_for_system || mode == "verify-full",
            "sslrootcert=system needs sslmode=verify-full"
        );
        ensure!(
            mode != "verify-ca" || root_file.is_some(),
            "sslmode=verify-ca needs an sslrootcert file"
        );
        let (wanted, checks_chain) = match mode {
            "disable" => (SslMode::Disable, false),
            "allow" | "prefer" => (SslMode::Prefer, false),
            "require" => (SslMode::Require, root_file.is_some()),
            "verify-ca" | "verify-full" => (SslMode::Require, true),
            _ => bail!("sslmode must be disable, prefer, require, verify-ca or verify-full"),
        };
        config.ssl_mode(wanted);

        let roots = checks_chain.then(|| tls::roots(root_file.as_ref().map(AsRef::as_ref)));
        let roots = roots.transpose().context("cannot use sslrootcert")?;
        let verifier = Verifier::new(roots, mode == "verify-full")?;
        let tls = ClientConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        let tls = MakeRustlsConnect::new(tls);
        Ok(Self {
            hosts: by_host(&config).into(),
            favourite: Arc::default(),
            failovers: Arc::default(),
            tls,
        })
    }
}

fn is_taken(setting: &str) -> bool {
    format!("postgres://?{setting}")
        .parse::<tokio_postgres::Config>()
        .is_ok()
}

fn by_host(all: &tokio_postgres::Config) -> Vec<tokio_postgres::Config> {
    if all.get_hosts().len() < 2 {
        return vec![all.clone()];
    }
    let for_host = |(index, host): (usize, &Host)| {
        let mut one = tokio_postgres::Config::new();
        match host {
            Host::Tcp(name) => one.host(name),
            #[cfg(unix)]
            Host::Unix(path) => one.host_path(path),
        };
        let ports = all.get_ports();
        ports
            .get(index)
            .or(ports.first())
            .map(|&port| one.port(port));
        all.get_hostaddrs()
            .get(index)
            .map(|&address| one.hostaddr(address));
        all.get_user().map(|user| one.user(user));
        all.get_password().map(|password| one.password(password));
        all.get_dbname().map(|name| one.dbname(name));
        all.get_options().map(|options| one.options(options));
        all.get_connect_timeout()
            .map(|&time| one.connect_timeout(time));
        all.get_tcp_user_timeout()
            .map(|&time| one.tcp_user_timeout(time));
        one.ssl_mode(all.get_ssl_mode())
            .ssl_negotiation(all.get_ssl_negotiation())
            .channel_binding(all.get_channel_binding())
            .keepalives(all.get_keepalives())
            .keepalives_idle(all.get_keepalives_idle())
            .target_session_attrs(TargetSessionAttrs::ReadWrite);
        one
    };
    all.get_hosts().iter().enumerate().map(for_host).collect()
}
