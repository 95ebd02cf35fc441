//! Where the database is, and how far to trust it: a `postgres://` URL as libpq reads it.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

#[derive(Clone)]
pub(super) struct Target {
    pub(super) config: tokio_postgres::Config,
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
                _ => rest.push(setting),
            }
        }
        let config = format!("{address}?{}", rest.join("&")).parse().ok();
        let mut config: tokio_postgres::Config = config.context(
            "the --database URL is malformed or has an unknown setting; \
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

        let provider = crate::tls::provider();
        let verifier = Verifier {
            roots: checks_chain
                .then(|| roots(root_file.as_deref()))
                .transpose()?,
            checks_name: mode == "verify-full",
            algorithms: provider.signature_verification_algorithms,
        };
        let tls = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        let tls = MakeRustlsConnect::new(tls);
        Ok(Self { config, tls })
    }
}

fn roots(file: Option<&str>) -> anyhow::Result<RootCertStore> {
    let certificates = match file {
        None => rustls_native_certs::load_native_certs().certs,
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read sslrootcert {file}"))?,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    ensure!(
        !roots.is_empty(),
        "there is no root certificate to verify the database by; set sslrootcert"
    );
    Ok(roots)
}

/// Checks as much of a certificate as `sslmode` asks for, which below `verify-ca` is nothing.
#[derive(Debug)]
struct Verifier {
    roots: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if let Some(roots) = &self.roots {
            let parsed = ParsedCertificate::try_from(certificate)?;
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                roots,
                intermediates,
                now,
                self.algorithms.all,
            )?;
            if self.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
