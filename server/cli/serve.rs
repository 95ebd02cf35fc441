//! `siembra serve`: run until a signal says to stop.

use std::io::{self, Write};
use std::pin::pin;

use anyhow::Context;

use crate::config::Config;
use crate::net::lan;
use crate::server::Server;

pub(super) async fn run(config: Config) -> anyhow::Result<()> {
    let mut stop = pin!(stop_signal().context("cannot listen for signals")?);
    raise_the_file_limit();
    let server = tokio::select! {
        bound = Server::bind(config) => bound?,
        // A start can wait long, as for another node's migration.
        () = &mut stop => return Ok(()),
    };

    let (address, (scheme, public_url)) = (server.address(), server.scheme_and_url());
    let local = if address.ip().is_unspecified() {
        format!("{scheme}://localhost:{}", address.port())
    } else {
        format!("{scheme}://{address}")
    };
    // A closed standard output is no reason not to serve.
    let _ = writeln!(io::stdout(), "Siembra is ready at {local}");
    // A certificate is for a name, and would not do for these.
    for url in lan::urls(address).iter().filter(|_| scheme == "http") {
        let _ = writeln!(io::stdout(), "Other devices on this network can open {url}");
    }
    if let Some(url) = public_url {
        let _ = writeln!(io::stdout(), "Its public address is {url}");
        if scheme == "https" && url.starts_with("http:") {
            tracing::warn!("this server speaks HTTPS, but --public-url gives its links http://");
        }
    }

    if let Some(address) = server.metrics_address() {
        let _ = writeln!(io::stdout(), "Metrics are at http://{address}/metrics");
    }

    server.run(stop).await;
    Ok(())
}

/// Each socket is a file, and the usual soft limit of 1,024 is soon reached.
fn raise_the_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};

        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum.or(limit.current);
        if let Err(error) = setrlimit(Resource::Nofile, limit) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Once this is caught, a write past a limit on file size fails instead of ending the process.
    drop(signal(SignalKind::from_raw(
        rustix::process::Signal::XFSZ.as_raw(),
    ))?);
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
