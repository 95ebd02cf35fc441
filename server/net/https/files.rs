//! A certificate that the operator keeps in files, and renews by other means.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use tokio::time::sleep;

use super::certificate::Certificate;

/// The files are read again each time, since a renewal may only swap a link, or keep their times.
const INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Files {
    certificate: PathBuf,
    key: PathBuf,
}

impl Files {
    pub(super) fn new(certificate: &Path, key: &Path) -> Self {
        let (certificate, key) = (certificate.into(), key.into());
        Self { certificate, key }
    }

    pub(super) fn read(&self) -> anyhow::Result<Certificate> {
        let read = |flag, file: &Path| {
            fs::read(file).with_context(|| format!("cannot read {flag} {}", file.display()))
        };
        let chain = read("--tls-cert", &self.certificate)?;
        Certificate::parse(&chain, &read("--tls-key", &self.key)?)
            .and_then(Certificate::check_key)
            .context("cannot use --tls-cert and --tls-key")
    }

    pub(super) async fn follow(&self, serve: impl Fn(&Certificate)) {
        let (mut served, mut is_failing) = (None, false);
        loop {
            match self.read() {
                Ok(read) => {
                    if !served.as_ref().is_some_and(|old| read.is_same(old)) {
                        serve(&read);
                        tracing::info!(expires = %read.expires.date(), "serving the certificate");
                    }
                    (served, is_failing) = (Some(read), false);
                }
                // One file may have been renewed, and the other not yet.
                Err(error) if !std::mem::replace(&mut is_failing, true) => {
                    tracing::warn!("keeping the last certificate: {error:#}");
                }
                Err(_) => {}
            }
            sleep(INTERVAL).await;
        }
    }
}
