//! A certificate with its chain and its key.

use std::sync::Arc;

use anyhow::Context;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use x509_cert::der::Decode;

use crate::time::{Timestamp, millis};
use crate::tls;

pub(super) struct Certificate {
    key: Arc<CertifiedKey>,
    begins: Timestamp,
    pub(super) expires: Timestamp,
}

impl Certificate {
    /// Both are PEM, and may be the same text.
    pub(super) fn parse(chain: &[u8], key: &[u8]) -> anyhow::Result<Self> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>()?;
        let own = chain.first().context("there is no certificate in PEM")?;
        let validity = x509_cert::Certificate::from_der(own)?
            .tbs_certificate
            .validity;
        let key = PrivateKeyDer::from_pem_slice(key).context("there is no private key in PEM")?;
        let key = tls::provider().key_provider.load_private_key(key)?;
        Ok(Self {
            key: Arc::new(CertifiedKey::new(chain, key)),
            begins: Timestamp(millis(validity.not_before.to_unix_duration())),
            expires: Timestamp(millis(validity.not_after.to_unix_duration())),
        })
    }

    pub(super) fn check_key(self) -> anyhow::Result<Self> {
        self.key
            .keys_match()
            .context("the key is not this certificate's")?;
        Ok(self)
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.key.cert == other.key.cert
    }

    /// Authorities advise renewing with a third of its life left.
    pub(super) fn renews(&self) -> Timestamp {
        Timestamp(self.expires.0 - (self.expires.0 - self.begins.0) / 3)
    }

    pub(super) fn server(&self, protocols: &[&[u8]]) -> Arc<ServerConfig> {
        let mut config = ServerConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(self.key.clone())));
        config.alpn_protocols = protocols.iter().map(|name| name.to_vec()).collect();
        Arc::new(config)
    }
}
