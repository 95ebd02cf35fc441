//! Checks as much of the database's certificate as `sslmode` asks for, and as libpq does it.

use anyhow::ensure;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, RootCertStore, SignatureScheme};
use x509_cert::der::Decode;
use x509_cert::der::oid::db::rfc4519::CN;
use x509_cert::der::oid::db::rfc5280::ID_CE_SUBJECT_ALT_NAME;
use x509_cert::{Certificate, TbsCertificate};

use crate::store::Result;

#[derive(Debug)]
pub(super) struct Verifier {
    /// With none, nothing is checked.
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub(super) fn new(
        trusted: Option<Vec<CertificateDer<'static>>>,
        checks_name: bool,
    ) -> anyhow::Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().flatten().cloned());
        ensure!(
            trusted.is_none() || !roots.is_empty(),
            "there is no root certificate to verify the database by. Add sslrootcert=FILE to the \
             --database URL, with its authority's certificate in PEM, or install the system's roots (ca-certificates)"
        );
        Ok(Self {
            trusted: trusted.unwrap_or_default(),
            roots,
            checks_name,
            algorithms: crate::system::tls::provider().signature_verification_algorithms,
        })
    }
}

/// A certificate with no alternative names is known by its common name.
fn has_common_name(fields: &TbsCertificate, name: &ServerName) -> bool {
    let mut extensions = fields.extensions.iter().flatten();
    let mut parts = fields.subject.0.iter().flat_map(|part| part.0.iter());
    !extensions.any(|it| it.extn_id == ID_CE_SUBJECT_ALT_NAME)
        && parts.any(|it| {
            it.oid == CN
                && it
                    .value
                    .value()
                    .eq_ignore_ascii_case(name.to_str().as_bytes())
        })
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
        if self.trusted.is_empty() {
            return Ok(ServerCertVerified::assertion());
        }
        let parsed = ParsedCertificate::try_from(certificate)?;
        let fields =
            Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)?;
        let fields = fields.tbs_certificate;
        // A self-signed one is its own root, which the rules of the web do not allow.
        if !self.trusted.contains(certificate) {
            let algorithms = self.algorithms.all;
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &self.roots,
                intermediates,
                now,
                algorithms,
            )?;
        } else if fields.validity.not_after.to_unix_duration().as_secs() < now.as_secs() {
            return Err(CertificateError::Expired.into());
        }
        if self.checks_name && !has_common_name(&fields, name) {
            verify_server_name(&parsed, name)?;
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
