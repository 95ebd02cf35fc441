//! Where the database is: a `postgres://` URL as libpq reads it.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use anyhow::{Context, bail, ensure};
use tokio_postgres::Config;
use tokio_postgres::config::{self, TargetSessionAttrs};

use super::trust::Trust;

#[derive(Clone)]
pub(super) struct Target {
    /// The driver would try them in turn, but would wait for ever on a silent one, and trust all alike.
    pub(super) hosts: Arc<[Host]>,
    /// The host that last worked, which is tried first.
    pub(super) favourite: Arc<AtomicUsize>,
    /// Rises when the database turns out to be read-only. Every connection from before is then given up.
    pub(super) failovers: Arc<AtomicUsize>,
}

pub(super) struct Host {
    pub(super) config: Config,
    pub(super) trust: Trust,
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
        let mut config: Config = config.context(
            "the --database URL is malformed; \
             special characters in a password must be percent-encoded",
        )?;
        if config.get_user().is_none() {
            config.user(whoami::username().context(
                "the --database URL names no user, and this process's own has no name. \
                 Begin it with postgres://USER@",
            )?);
        }

        let hosts = by_host(config)?.into_iter().map(|mut config| {
            let trust = Trust::new(mode.as_deref(), root_file.as_deref(), is_local(&config))?;
            config.ssl_mode(trust.mode);
            Ok(Host { config, trust })
        });
        Ok(Self {
            hosts: hosts.collect::<anyhow::Result<_>>()?,
            favourite: Arc::default(),
            failovers: Arc::default(),
        })
    }
}

fn is_taken(setting: &str) -> bool {
    format!("postgres://?{setting}").parse::<Config>().is_ok()
}

/// Whether the connection stays on this machine. No name is looked up to tell, because whoever could
/// forge the answer could then turn the checks off.
fn is_local(one: &Config) -> bool {
    let is_loopback = |address: &IpAddr| address.to_canonical().is_loopback();
    match (one.get_hostaddrs(), one.get_hosts()) {
        // With a `hostaddr`, the host is only the name that the certificate must have.
        ([address], _) => is_loopback(address),
        ([], [config::Host::Tcp(name)]) => {
            name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|it| is_loopback(&it))
        }
        #[cfg(unix)]
        ([], [config::Host::Unix(_)]) => true,
        _ => false,
    }
}

fn by_host(mut all: Config) -> anyhow::Result<Vec<Config>> {
    // The driver speaks TLS only to a host with a name, which may be its address.
    if all.get_hosts().is_empty() {
        for address in all.get_hostaddrs().to_vec() {
            all.host(address.to_string());
        }
    }
    let (hosts, addresses) = (all.get_hosts().len(), all.get_hostaddrs().len());
    ensure!(hosts > 0, "the --database URL names no host");
    ensure!(
        addresses == 0 || addresses == hosts,
        "the --database URL must have one hostaddr for each host, or none"
    );
    if hosts == 1 {
        return Ok(vec![all]);
    }
    let for_host = |(index, host): (usize, &config::Host)| {
        let mut one = Config::new();
        match host {
            config::Host::Tcp(name) => one.host(name),
            #[cfg(unix)]
            config::Host::Unix(path) => one.host_path(path),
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
        one.ssl_negotiation(all.get_ssl_negotiation())
            .channel_binding(all.get_channel_binding())
            .keepalives(all.get_keepalives())
            .keepalives_idle(all.get_keepalives_idle())
            .target_session_attrs(TargetSessionAttrs::ReadWrite);
        one
    };
    Ok(all.get_hosts().iter().enumerate().map(for_host).collect())
}

#[test]
fn only_loopback_and_sockets_are_local() {
    for (rest, expected) in [
        ("localhost,LOCALHOST,127.0.0.1,127.9.9.9", &[true; 4][..]),
        ("[::1],[::ffff:127.0.0.1]", &[true; 2]),
        (
            "db,localhost.example.org,127.0.0.1.example.org",
            &[false; 3],
        ),
        ("192.0.2.1,10.0.0.1,[2001:db8::1]", &[false; 3]),
        ("localhost,db.example.org", &[true, false]),
        ("localhost/db?host=db.example.org", &[true, false]),
        ("db.example.org?hostaddr=127.0.0.1", &[true]),
        ("localhost?hostaddr=192.0.2.1", &[false]),
        ("?hostaddr=::1,192.0.2.1", &[true, false]),
        #[cfg(unix)]
        ("%2Frun%2Fpostgresql/db?host=/tmp", &[true; 2]),
        #[cfg(unix)]
        ("?host=/tmp&hostaddr=192.0.2.1", &[false]),
    ] {
        let hosts = by_host(format!("postgres://{rest}").parse().unwrap()).unwrap();
        let found: Vec<_> = hosts.iter().map(is_local).collect();
        assert_eq!(found, expected, "{rest}");
    }
}
