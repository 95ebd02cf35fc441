//! `siembra health`: ask `/healthz`, so that a container needs no HTTP client of its own.
//! A port that serves HTTPS answers this one request in plain HTTP too.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use tokio::time::timeout;

use crate::system::tls;

const PATIENCE: Duration = Duration::from_secs(10);

pub(super) async fn run(mut address: SocketAddr) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let answer = tls::client(Vec::new()).get(format!("http://{address}/healthz").parse()?);
    let status = (timeout(PATIENCE, answer).await)
        .with_context(|| format!("the server at {address} does not answer"))?
        .map_err(|error| anyhow!("{}", anyhow!(error).root_cause()))
        .with_context(|| format!("cannot reach the server at {address}"))?
        .status();
    ensure!(
        status == 200,
        "the server at {address} is not healthy: it answers {status}"
    );
    Ok(())
}
