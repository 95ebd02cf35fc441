//! Tells a push service who the sender is, by RFC 8292.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Context;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use siembra_table::time::Timestamp;
use web_push_native::p256::ecdsa::signature::Signer as _;
use web_push_native::p256::ecdsa::{self, SigningKey};
use web_push_native::p256::pkcs8::{DecodePrivateKey, EncodePrivateKey};

use crate::system::{lock, random};

/// Services refuse a signature that lasts over a day.
const LIFE_SECONDS: i64 = 12 * 3600;

/// Apple asks for a new one at most once an hour.
const REUSE_SECONDS: i64 = 6 * 3600;

/// A site has one contact and a few services, but strangers can name others.
const MOST_KEPT: usize = 256;

pub(super) struct Signer {
    key: SigningKey,
    pub(super) public_key: String,
    /// By the service's origin and the contact.
    kept: Mutex<HashMap<(String, String), Signature>>,
}

struct Signature {
    token: String,
    /// In seconds, by the date, since that is what a service judges it by.
    made_at: i64,
    uses: u64,
}

impl Signer {
    pub(super) fn new_key() -> anyhow::Result<Vec<u8>> {
        Ok(random::signing_key().to_pkcs8_der()?.as_bytes().into())
    }

    pub(super) fn new(key: &[u8]) -> anyhow::Result<Self> {
        let key = SigningKey::from_pkcs8_der(key).ok();
        let key =
            key.context("the stored key for alerts is damaged; --no-push starts without it")?;
        Ok(Self {
            public_key: BASE64_URL_SAFE_NO_PAD.encode(key.verifying_key().to_encoded_point(false)),
            key,
            kept: Mutex::default(),
        })
    }

    /// The claims as a JSON Web Token.
    fn sign(&self, claims: &Value) -> String {
        let parts = [&json!({"typ": "JWT", "alg": "ES256"}), claims];
        let signed = (parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()))).join(".");
        let signature: ecdsa::Signature = self.key.sign(signed.as_bytes());
        signed + "." + &BASE64_URL_SAFE_NO_PAD.encode(signature.to_bytes())
    }

    /// The value of the `Authorization` header. The push library's own signing leaves the port out
    /// of the audience, and expires with the message.
    pub(super) fn authorization(&self, origin: String, contact: &str, now: Timestamp) -> String {
        let (mut kept, name, now) = (lock(&self.kept), (origin, contact.into()), now.0 / 1000);
        kept.retain(|_, it| (0..REUSE_SECONDS).contains(&(now - it.made_at)));
        let mut signature = if let Some(signature) = kept.remove(&name) {
            signature
        } else {
            let claims = json!({"aud": name.0, "exp": now + LIFE_SECONDS, "sub": contact});
            Signature {
                token: self.sign(&claims),
                made_at: now,
                uses: 0,
            }
        };
        if kept.len() >= MOST_KEPT {
            let fewest = kept.values().map(|it| it.uses).min();
            kept.retain(|_, it| Some(it.uses) != fewest);
        }
        let header = format!("vapid t={}, k={}", signature.token, self.public_key);
        signature.uses += 1;
        kept.insert(name, signature);
        header
    }
}

#[test]
fn a_signature_is_reused_for_hours_but_never_from_a_wrong_date() {
    let signer = Signer::new(&Signer::new_key().unwrap()).unwrap();
    let sign = |origin: &str, hour: i64| {
        let now = Timestamp(hour * 3_600_000);
        signer.authorization(origin.into(), "https://example.org", now)
    };
    let first = sign("https://a", 100);
    assert_eq!(sign("https://a", 101), first);
    for stranger in 0..2 * MOST_KEPT {
        assert_ne!(sign(&format!("https://{stranger}"), 101), first);
    }
    assert!(lock(&signer.kept).len() <= MOST_KEPT);
    assert_eq!(sign("https://a", 105), first);

    let second = sign("https://a", 106);
    assert_ne!(second, first);
    assert_ne!(sign("https://a", 50), second);
}
