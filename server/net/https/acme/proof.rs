//! The certificate of RFC 8737, by which Siembra proves to an authority that the domain is its own.

use std::time::Duration;

use web_push_native::p256::ecdsa::DerSignature;
use web_push_native::p256::ecdsa::signature::Signer;
use web_push_native::p256::pkcs8::EncodePrivateKey;
use x509_cert::der::asn1::{BitString, Ia5String, OctetString};
use x509_cert::der::oid::{AssociatedOid, ObjectIdentifier};
use x509_cert::der::pem::LineEnding::LF;
use x509_cert::der::{Encode, EncodePem};
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::spki::{DynSignatureAlgorithmIdentifier, SubjectPublicKeyInfoOwned};
use x509_cert::time::Validity;
use x509_cert::{Certificate, TbsCertificate, Version};

use crate::system::random;

const ACME_IDENTIFIER: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.1.31");

/// A new key and its certificate, in PEM.
pub(super) fn proof(domain: &str, digest: &[u8]) -> anyhow::Result<String> {
    let name = SubjectAltName(vec![GeneralName::DnsName(Ia5String::new(domain)?)]);
    let extensions = vec![
        extension(SubjectAltName::OID, &name)?,
        extension(ACME_IDENTIFIER, &OctetString::new(digest)?)?,
    ];
    self_signed(1, Validity::from_now(Duration::from_hours(24))?, extensions)
}

pub(crate) fn extension(id: ObjectIdentifier, value: &impl Encode) -> anyhow::Result<Extension> {
    Ok(Extension {
        extn_id: id,
        critical: id == ACME_IDENTIFIER,
        extn_value: OctetString::new(value.to_der()?)?,
    })
}

pub(crate) fn self_signed(
    serial: u32,
    validity: Validity,
    extensions: Vec<Extension>,
) -> anyhow::Result<String> {
    let key = random::signing_key();
    let fields = TbsCertificate {
        version: Version::V3,
        serial_number: serial.into(),
        signature: key.signature_algorithm_identifier()?,
        issuer: "CN=Siembra".parse()?,
        validity,
        subject: "CN=Siembra".parse()?,
        subject_public_key_info: SubjectPublicKeyInfoOwned::from_key(*key.verifying_key())?,
        issuer_unique_id: None,
        subject_unique_id: None,
        extensions: Some(extensions),
    };
    let signature: DerSignature = key.try_sign(&fields.to_der()?)?;
    let certificate = Certificate {
        signature_algorithm: fields.signature.clone(),
        signature: BitString::from_bytes(signature.as_bytes())?,
        tbs_certificate: fields,
    };
    Ok(key.to_pkcs8_pem(LF)?.to_string() + &certificate.to_pem(LF)?)
}
