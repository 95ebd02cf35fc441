//! The server's settings.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use clap::builder::BoolishValueParser;
use clap::{Parser, ValueEnum, value_parser};
use ipnet::IpNet;
use url::Url;

use crate::alerts::PushOrigin;
use crate::ids::TokenHash;

/// The server's settings. Each is a flag and an environment variable; make one with
/// [`Parser::parse_from`].
// No `Debug`: the database's URL may hold a password.
#[derive(Clone, Parser)]
#[command(about = None, long_about = None, next_help_heading = "Server settings")]
pub struct Config {
    /// The IP address and port to listen on
    #[arg(long, env = "SIEMBRA_LISTEN", global = true)]
    #[arg(value_name = "ADDR", default_value = "0.0.0.0:8080")]
    pub(crate) listen: SocketAddr,

    /// A SQLite file, which is created on first start, or a `postgres://` URL
    #[arg(long, env = "SIEMBRA_DATABASE", global = true, hide_env_values = true)]
    #[arg(value_name = "X", default_value = "siembra.db")]
    pub(crate) database: String,

    /// The address that people use, such as `https://example.org/mancala`. Without it, links are
    /// built from each request's Host
    #[arg(long, env = "SIEMBRA_PUBLIC_URL", global = true, value_name = "URL")]
    pub(crate) public_url: Option<PublicUrl>,

    /// The addresses or networks of your reverse proxies, such as `127.0.0.1,172.16.0.0/12`. Only
    /// from these are X-Forwarded-For and X-Forwarded-Proto believed
    #[arg(long, env = "SIEMBRA_TRUSTED_PROXY", global = true, value_name = "IP")]
    #[arg(value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// A password that making a room needs. Guests still join by the link alone
    #[arg(
        long,
        env = "SIEMBRA_CREATE_PASSWORD",
        global = true,
        hide_env_values = true
    )]
    #[arg(value_name = "TEXT", value_parser = password)]
    pub(crate) create_password: Option<TokenHash>,

    /// The days for which a room is kept after its last change. One that never started gets at
    /// most 7
    #[arg(long, env = "SIEMBRA_KEEP_DAYS", global = true)]
    #[arg(value_name = "DAYS", default_value_t = 90, value_parser = value_parser!(u32).range(1..))]
    pub(crate) keep_days: u32,

    /// The most rooms in the database. Beyond it no new one can be made
    #[arg(long, env = "SIEMBRA_MAX_ROOMS", global = true)]
    #[arg(value_name = "N", default_value_t = 1_000_000)]
    pub(crate) max_rooms: usize,

    /// The most open sockets
    #[arg(long, env = "SIEMBRA_MAX_SOCKETS", global = true)]
    #[arg(value_name = "N", default_value_t = 50_000)]
    pub(crate) max_sockets: usize,

    /// An address and port of its own on which to serve Prometheus metrics, at /metrics
    #[arg(
        long,
        env = "SIEMBRA_METRICS_LISTEN",
        global = true,
        value_name = "ADDR"
    )]
    pub(crate) metrics_listen: Option<SocketAddr>,

    /// The form of the log, which goes to standard error
    #[arg(long, env = "SIEMBRA_LOG_FORMAT", global = true)]
    #[arg(value_name = "FORMAT", default_value = "text")]
    pub(crate) log_format: LogFormat,

    /// The most memory for the computer's tables, in MiB. None is taken until it first thinks
    #[arg(long, env = "SIEMBRA_ENGINE_MEMORY", global = true)]
    #[arg(value_name = "MIB", default_value_t = 64, value_parser = value_parser!(u16).range(1..))]
    pub(crate) engine_memory: u16,

    /// The threads that the computer thinks on [default: half the cores, from 1 to 4]
    #[arg(long, env = "SIEMBRA_ENGINE_THREADS", global = true)]
    #[arg(value_name = "N", value_parser = value_parser!(u8).range(1..))]
    engine_threads: Option<u8>,

    /// Allow one more push service for turn alerts, such as `https://push.example.org`. It can be repeated
    #[arg(long, env = "SIEMBRA_PUSH_ORIGIN", global = true, value_name = "URL")]
    #[arg(value_delimiter = ',')]
    pub(crate) push_origin: Vec<PushOrigin>,

    /// Send no turn alerts, and so call no push service
    #[arg(long, env = "SIEMBRA_NO_PUSH", global = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub(crate) no_push: bool,

    /// Lift the limits on each address and each connection, for load tests
    #[arg(long, env = "SIEMBRA_NO_RATE_LIMIT", global = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub(crate) no_rate_limit: bool,
}

impl Config {
    pub(crate) fn engine_threads(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.engine_threads
            .map_or((cores / 2).clamp(1, 4), usize::from)
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = |_| text.parse::<IpAddr>().map(IpNet::from);
    text.parse()
        .or_else(single)
        .map_err(|_| "it must be an IP address, or a network such as 172.16.0.0/12")
}

/// Only the hash is kept, so comparing it takes no longer for a closer guess.
fn password(text: &str) -> Result<TokenHash, &'static str> {
    (!text.is_empty())
        .then(|| TokenHash::of(text))
        .ok_or("it is empty; leave the setting out for no password")
}

/// The site's absolute address, with no slash at the end.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text).ok();
        let Some(url) = url.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            return Err("it must be a whole address that begins with http:// or https://".into());
        };
        let has_user = !url.username().is_empty() || url.password().is_some();
        if has_user || url.query().is_some() || url.fragment().is_some() {
            return Err("it may have a path, but no user, query or fragment".into());
        }
        Ok(Self(url.as_str().trim_end_matches('/').to_owned()))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
