//! `siembra health`: ask `/healthz`, so that a container needs no HTTP client of its own.
//! A port that serves HTTPS answers this one request in plain HTTP too.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_STATUS_LINE: u64 = 256;

pub(super) async fn run(mut address: SocketAddr) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let line = timeout(PATIENCE, status_line(address))
        .await
        .with_context(|| format!("the server at {address} does not answer"))?
        .with_context(|| format!("cannot reach the server at {address}"))?;
    ensure!(
        line.split(' ').nth(1) == Some("200"),
        "the server at {address} is not healthy: it answers {:?}",
        line.trim()
    );
    Ok(())
}

async fn status_line(address: SocketAddr) -> std::io::Result<String> {
    let mut stream = TcpStream::connect(address).await?;
    let request = format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await?;
    let mut line = String::new();
    let mut answer = BufReader::new(stream.take(MAX_STATUS_LINE));
    answer.read_line(&mut line).await?;
    Ok(line)
}
