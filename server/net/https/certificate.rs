//! A certificate with its chain and its key.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use instant_acme::CertificateIdentifier;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use sha2::{Digest, Sha256};
use siembra_table::time::{Timestamp, millis};
use x509_cert::TbsCertificate;
use x509_cert::der::Decode;
use x509_cert::ext::pkix::AuthorityKeyIdentifier;

use crate::system::tls;

pub(super) struct Certificate {
    key: Arc<CertifiedKey>,
    begins: Timestamp,
    pub(super) expires: Timestamp,
    /// What its authority knows it by, in RFC 9773.
    pub(super) id: Option<CertificateIdentifier<'static>>,
    /// Random, but the same on every node and after every restart.
    lot: u8,
}

impl Certificate {
    /// Both are PEM, and may be the same text.
    pub(super) fn parse(chain: &[u8], key: &[u8]) -> anyhow::Result<Self> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>()?;
        let own = chain.first().context("there is no certificate in PEM")?;
        let fields = x509_cert::Certificate::from_der(own)?.tbs_certificate;
        let (validity, lot) = (fields.validity, Sha256::digest(own)[0]);
        let key = PrivateKeyDer::from_pem_slice(key).context("there is no private key in PEM")?;
        let key = tls::provider().key_provider.load_private_key(key)?;
        Ok(Self {
            key: Arc::new(CertifiedKey::new(chain, key)),
            begins: Timestamp(millis(validity.not_before.to_unix_duration())),
            expires: Timestamp(millis(validity.not_after.to_unix_duration())),
            id: id_of(&fields),
            lot,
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

    pub(super) fn life(&self) -> Duration {
        Duration::from_millis((self.expires.0 - self.begins.0).try_into().unwrap_or(0))
    }

    /// A moment within the authority's window. Without one, authorities advise renewing with a third
    /// of its life left.
    pub(super) fn renews(&self, window: Option<&Range<Timestamp>>) -> Timestamp {
        match window.filter(|window| window.start < self.expires) {
            Some(window) => {
                let length = window.end.min(self.expires).0 - window.start.0;
                Timestamp(window.start.0 + length * i64::from(self.lot) / 256)
            }
            None => Timestamp(self.expires.0 - millis(self.life() / 3)),
        }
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

fn id_of(fields: &TbsCertificate) -> Option<CertificateIdentifier<'static>> {
    let (_, issuer) = fields.get::<AuthorityKeyIdentifier>().ok()??;
    Some(CertificateIdentifier::new(
        issuer.key_identifier?.as_bytes().into(),
        fields.serial_number.as_bytes().into(),
    ))
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use x509_cert::der::asn1::OctetString;
    use x509_cert::der::oid::AssociatedOid;
    use x509_cert::time::Validity;

    use super::*;
    use crate::net::https::acme::proof::{extension, self_signed};

    const DAY: i64 = 86_400_000;

    /// It lasts for the first 90 days of 1970, and has the key id and serial number of RFC 9773's example.
    fn sample() -> Certificate {
        let day = |days: u64| {
            (UNIX_EPOCH + Duration::from_hours(24 * days))
                .try_into()
                .unwrap()
        };
        let (not_before, not_after) = (day(0), day(90));
        let key_id = hex::decode("69885B6B87464041E1B37B847BA0AE2CDE01C8D4").unwrap();
        let issuer = AuthorityKeyIdentifier {
            key_identifier: OctetString::new(key_id).ok(),
            ..Default::default()
        };
        let validity = Validity {
            not_before,
            not_after,
        };
        let issuer = extension(AuthorityKeyIdentifier::OID, &issuer).unwrap();
        let pem = self_signed(0x8765_4321, validity, vec![issuer]).unwrap();
        Certificate::parse(pem.as_bytes(), pem.as_bytes()).unwrap()
    }

    #[test]
    fn its_id_keeps_the_zero_before_a_high_serial_number() {
        let id = sample().id.unwrap().to_string();
        assert_eq!(id, "aYhba4dGQEHhs3uEe6CuLN4ByNQ.AIdlQyE");
    }

    #[test]
    fn it_renews_within_the_window_and_always_before_it_expires() {
        let mut certificate = sample();
        assert_eq!(certificate.renews(None), Timestamp(60 * DAY));
        for (lot, start, end, day) in [
            (0, 10, 12, 10),
            (128, 10, 12, 11),
            (128, 70, 900, 80),
            (128, 90, 92, 60),
        ] {
            certificate.lot = lot;
            let window = Timestamp(start * DAY)..Timestamp(end * DAY);
            assert_eq!(certificate.renews(Some(&window)), Timestamp(day * DAY));
        }
    }
}
