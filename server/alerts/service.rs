//! Hands one message to a push service: encrypted by RFC 8291, and signed by RFC 8292.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::body::Body;
use axum::http::{Request, StatusCode, header};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::time::{sleep, timeout};
use web_push_native::WebPushBuilder;

use super::subscription::Address;
use crate::ids::WatchId;
use crate::metrics::METRICS;
use crate::time::Timestamp;
use crate::tls;

/// How long a service keeps a message for a phone that is off.
const TTL: Duration = Duration::from_hours(7 * 24);

/// Services refuse a signature that lasts over a day.
const SIGNATURE_SECONDS: i64 = 12 * 3600;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// The seconds before each further try, unless the service asks for more, up to `LONGEST_PAUSE`.
const PAUSES: [u64; 3] = [1, 5, 25];
const LONGEST_PAUSE: u64 = 60;

pub(super) enum Outcome {
    /// It was taken, or cannot be.
    Done,
    /// The subscription has ended.
    Gone,
}

pub(super) struct Sender {
    key: EncodingKey,
    public_key: String,
    /// Made at the first alert, since the roots take memory.
    client: OnceLock<tls::Client>,
}

impl Sender {
    pub(super) fn new_key() -> anyhow::Result<Vec<u8>> {
        let key =
            EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        Ok(key
            .ok()
            .context("cannot make a key for alerts")?
            .as_ref()
            .into())
    }

    pub(super) fn new(key: &[u8]) -> anyhow::Result<Self> {
        let pair =
            EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, key, &SystemRandom::new());
        let pair = pair
            .ok()
            .context("the stored key for alerts is damaged; --no-push starts without it")?;
        Ok(Self {
            key: EncodingKey::from_ec_der(key),
            public_key: BASE64_URL_SAFE_NO_PAD.encode(pair.public_key()),
            client: OnceLock::new(),
        })
    }

    pub(super) fn public_key(&self) -> &str {
        &self.public_key
    }

    pub(super) async fn deliver(&self, to: &Address<'_>, room: WatchId, message: &str) -> Outcome {
        let mut pauses = PAUSES.into_iter();
        let (cause, outcome) = loop {
            let (cause, asked_pause) = match self.post(to, room, message).await {
                Ok((status, _)) if status.is_success() => break (None, Outcome::Done),
                Ok((StatusCode::NOT_FOUND | StatusCode::GONE, _)) => break (None, Outcome::Gone),
                Ok((status, pause))
                    if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS =>
                {
                    (anyhow!(status), pause)
                }
                Ok((status, _)) => break (Some(anyhow!(status)), Outcome::Done),
                Err(error) => (error, 0),
            };
            match pauses.next() {
                Some(pause) => {
                    sleep(Duration::from_secs(asked_pause.clamp(pause, LONGEST_PAUSE))).await;
                }
                None => break (Some(cause), Outcome::Done),
            }
        };
        METRICS.count_alert(match (&cause, &outcome) {
            (Some(_), _) => "failed",
            (None, Outcome::Gone) => "gone",
            (None, Outcome::Done) => "sent",
        });
        if let Some(cause) = cause {
            // Only the host: whoever has the whole endpoint can tell whose it is.
            tracing::warn!(
                ?room,
                service = to.endpoint.host_str(),
                "an alert was not taken: {cause:#}"
            );
        }
        outcome
    }

    /// The answer's status, and the seconds of its `Retry-After`.
    async fn post(
        &self,
        to: &Address<'_>,
        room: WatchId,
        message: &str,
    ) -> anyhow::Result<(StatusCode, u64)> {
        let request = self.request(to, room, message)?;
        let client = || tls::client(tls::roots(None).unwrap_or_default());
        let answer = timeout(
            ANSWER_TIMEOUT,
            self.client.get_or_init(client).request(request),
        )
        .await??;
        let pause = answer.headers().get(header::RETRY_AFTER);
        let pause = pause.and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        Ok((answer.status(), pause.unwrap_or(0)))
    }

    fn request(&self, to: &Address, room: WatchId, message: &str) -> anyhow::Result<Request<Body>> {
        let builder = WebPushBuilder::new(to.endpoint.as_str().parse()?, to.key, to.auth.into());
        let mut request = builder.with_valid_duration(TTL).build(message)?;
        // The push library's own signing leaves the port out of the audience, and expires with the TTL.
        let claims = json!({
            "aud": to.endpoint.origin().ascii_serialization(),
            "exp": Timestamp::now().0 / 1000 + SIGNATURE_SECONDS,
            "sub": to.contact,
        });
        let token = jsonwebtoken::encode(&Header::new(Algorithm::ES256), &claims, &self.key)?;
        let headers = request.headers_mut();
        headers.insert(
            header::AUTHORIZATION,
            format!("vapid t={token}, k={}", self.public_key).parse()?,
        );
        // Anything lower waits while a phone saves power.
        headers.insert("urgency", "high".parse()?);
        // A room's newer alert replaces one that still waits. Apple is reported to refuse topics that others take.
        if !to
            .endpoint
            .domain()
            .is_some_and(|host| host.ends_with(".apple.com"))
        {
            let topic = Sha256::new()
                .chain_update(room.as_bytes())
                .chain_update(to.auth)
                .finalize();
            headers.insert(
                "topic",
                BASE64_URL_SAFE_NO_PAD.encode(&topic[..18]).parse()?,
            );
        }
        Ok(request.map(Body::from))
    }
}
