//! How far to trust one host, by `sslmode` and `sslrootcert`, and what to change when it falls short.

use std::error::Error;
use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::{CertificateError, ClientConfig};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::verifier::Verifier;
use crate::system::tls;

pub(super) struct Trust {
    pub(super) mode: SslMode,
    pub(super) tls: MakeRustlsConnect,
    has_root_file: bool,
}

impl Trust {
    pub(super) fn new(
        sslmode: Option<&str>,
        mut root_file: Option<&str>,
        is_local: bool,
    ) -> anyhow::Result<Self> {
        // Anyone can get a certificate that the system trusts, so there only the name proves anything.
        let asks_for_system = root_file.take_if(|file| *file == "system").is_some();
        let sslmode = sslmode.unwrap_or(if is_local && !asks_for_system {
            "prefer"
        } else {
            "verify-full"
        });
        ensure!(
            !asks_for_system || sslmode == "verify-full",
            "sslrootcert=system needs sslmode=verify-full"
        );
        let has_root_file = root_file.is_some();
        ensure!(
            sslmode != "verify-ca" || has_root_file,
            "sslmode=verify-ca needs an sslrootcert file"
        );
        let (mode, checks_chain) = match sslmode {
            "disable" => (SslMode::Disable, false),
            "allow" | "prefer" => (SslMode::Prefer, false),
            "require" => (SslMode::Require, has_root_file),
            "verify-ca" | "verify-full" => (SslMode::Require, true),
            _ => bail!("sslmode must be disable, prefer, require, verify-ca or verify-full"),
        };

        let roots = checks_chain.then(|| tls::roots(root_file.map(Path::new)));
        let roots = roots.transpose().context("cannot use sslrootcert")?;
        let verifier = Verifier::new(roots, sslmode == "verify-full")?;
        let tls = ClientConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        Ok(Self {
            mode,
            tls: MakeRustlsConnect::new(tls),
            has_root_file,
        })
    }

    /// A failure to connect, with its cure if that lies in the URL.
    pub(super) fn explain(&self, error: tokio_postgres::Error) -> String {
        let advice = error.source().and_then(|cause| self.advice(cause));
        let error = anyhow::Error::from(error);
        match advice {
            Some(advice) => format!("{error:#}. {advice}"),
            None => format!("{error:#}"),
        }
    }

    fn advice(&self, cause: &(dyn Error + 'static)) -> Option<&'static str> {
        use CertificateError::{
            Expired, ExpiredContext, NotValidForName, NotValidForNameContext, NotValidYet,
            NotValidYetContext,
        };
        // The driver has no type for this one.
        if cause.to_string() == "server does not support TLS" {
            return Some(
                "Turn on ssl in PostgreSQL or, if nobody else can listen on the network between, \
                 add sslmode=disable to the URL",
            );
        }
        let cause = cause.downcast_ref::<io::Error>()?.get_ref()?;
        let rustls::Error::InvalidCertificate(fault) = cause.downcast_ref()? else {
            return None;
        };
        Some(match fault {
            NotValidForName | NotValidForNameContext { .. } => {
                "Use a name that the certificate has as the URL's host, with hostaddr=ADDRESS if \
                 that name does not lead there. Or add sslmode=verify-ca and sslrootcert=FILE, \
                 which check no name"
            }
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
                "Renew the database's certificate, or check this machine's date"
            }
            _ if self.has_root_file => {
                "The URL's sslrootcert must hold the certificate of the authority that signed the \
                 database's, or the database's own if it is self-signed"
            }
            _ => {
                "Add sslrootcert=FILE to the URL, with the certificate of the database's authority \
                 in PEM, or the database's own if it is self-signed. Or add sslmode=require, which \
                 encrypts but does not check who answers"
            }
        })
    }
}
