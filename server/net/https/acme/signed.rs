//! What Siembra signs for an authority: a request for a certificate, and the proof that the domain
//! is its own. Each has a new key.

use std::time::Duration;

use web_push_native::p256::ecdsa::DerSignature;
use web_push_native::p256::pkcs8::EncodePrivateKey;
use x509_cert::builder::{Builder, CertificateBuilder, Profile, RequestBuilder};
use x509_cert::der::asn1::{Ia5String, OctetString};
use x509_cert::der::oid::{AssociatedOid, ObjectIdentifier};
use x509_cert::der::pem::LineEnding;
use x509_cert::der::{
    Encode, EncodePem, {self},
};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::{AsExtension, Extension};
use x509_cert::name::Name;
use x509_cert::spki::SubjectPublicKeyInfoOwned;
use x509_cert::time::Validity;

use crate::system::random;

/// The extension of RFC 8737, which holds the digest that the authority expects.
struct AcmeIdentifier(OctetString);

impl Encode for AcmeIdentifier {
    fn encoded_len(&self) -> der::Result<der::Length> {
        self.0.encoded_len()
    }

    fn encode(&self, writer: &mut impl der::Writer) -> der::Result<()> {
        self.0.encode(writer)
    }
}

impl AssociatedOid for AcmeIdentifier {
    const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.1.31");
}

impl AsExtension for AcmeIdentifier {
    fn critical(&self, _: &Name, _: &[Extension]) -> bool {
        true
    }
}

fn alternative_name(domain: &str) -> anyhow::Result<SubjectAltName> {
    Ok(vec![GeneralName::DnsName(Ia5String::new(domain)?)].into())
}

/// The key in PEM, and the request in DER.
pub(super) fn request(domain: &str) -> anyhow::Result<(String, Vec<u8>)> {
    let key = random::signing_key();
    let mut request = RequestBuilder::new(Name::default(), &key)?;
    request.add_extension(&alternative_name(domain)?)?;
    let request = request.build::<DerSignature>()?.to_der()?;
    Ok((key.to_pkcs8_pem(LineEnding::LF)?.to_string(), request))
}

/// The key and the certificate, in PEM.
pub(super) fn proof(domain: &str, digest: &[u8]) -> anyhow::Result<String> {
    let validity = Validity::from_now(Duration::from_hours(24))?;
    self_signed(
        domain,
        1,
        validity,
        &AcmeIdentifier(OctetString::new(digest)?),
    )
}

pub(in crate::net::https) fn self_signed(
    domain: &str,
    serial: u32,
    validity: Validity,
    extension: &impl AsExtension,
) -> anyhow::Result<String> {
    let (key, profile) = (random::signing_key(), Profile::Manual { issuer: None });
    let (name, public) = (
        "CN=Siembra".parse()?,
        SubjectPublicKeyInfoOwned::from_key(*key.verifying_key())?,
    );
    let mut fields = CertificateBuilder::new(profile, serial.into(), validity, name, public, &key)?;
    fields.add_extension(&alternative_name(domain)?)?;
    fields.add_extension(extension)?;
    let certificate = fields.build::<DerSignature>()?.to_pem(LineEnding::LF)?;
    Ok(format!(
        "{}{certificate}",
        *key.to_pkcs8_pem(LineEnding::LF)?
    ))
}
