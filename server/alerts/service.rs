//! Hands one message to a push service, encrypted by RFC 8291, and reads its answer.

use std::sync::OnceLock;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode, header};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use siembra_table::ids::WatchId;
use siembra_table::time::Timestamp;
use tokio::time::{Instant, timeout_at};
use web_push_native::WebPushBuilder;

use super::signature::Signer;
use super::subscription::Destination;
use crate::system::{WallClock, tls};

/// How long a service keeps a message for a phone that is off.
const TTL: Duration = Duration::from_hours(7 * 24);

pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// The bytes of an answer that are read, and the characters of its reason that are logged.
const LARGEST_ANSWER: usize = 16 << 10;
const LONGEST_REASON: usize = 300;

/// Edge's service gives its reasons here, and the others in the body.
const REASON_HEADERS: [&str; 2] = ["x-wns-status", "x-wns-error-description"];

pub(super) enum Answer {
    Taken,
    /// The subscription has ended.
    Gone,
    /// With the reason, and the pause that the service asks for.
    NotNow(String, Duration),
    Refused(String),
}

pub(super) struct Services {
    pub(super) signer: Signer,
    /// Made at the first alert, since the roots take memory.
    client: OnceLock<tls::Client>,
}

impl Services {
    pub(super) fn new(signer: Signer) -> Self {
        let client = OnceLock::new();
        Self { signer, client }
    }

    pub(super) async fn send(&self, to: &Destination<'_>, room: WatchId, message: &str) -> Answer {
        let answer = self.post(to, room, message).await;
        answer.unwrap_or_else(|error| Answer::NotNow(format!("{error:#}"), Duration::ZERO))
    }

    async fn post(
        &self,
        to: &Destination<'_>,
        room: WatchId,
        message: &str,
    ) -> anyhow::Result<Answer> {
        let request = self.request(to, room, message)?;
        let client = || tls::client(tls::roots(None).unwrap_or_default());
        let (client, deadline) = (
            self.client.get_or_init(client),
            Instant::now() + ANSWER_TIMEOUT,
        );
        let (head, body) = (timeout_at(deadline, client.request(request)).await??).into_parts();
        let body = timeout_at(deadline, to_bytes(Body::new(body), LARGEST_ANSWER)).await;
        let body = body.ok().and_then(Result::ok).unwrap_or_default();

        let reason = || {
            let headers = REASON_HEADERS.iter().filter_map(|&it| head.headers.get(it));
            let said = headers.map(header::HeaderValue::as_bytes).chain([&*body]);
            let said: Vec<_> = said.map(String::from_utf8_lossy).collect();
            reason(head.status, &said.join(" "), to)
        };
        Ok(match head.status {
            status if status.is_success() => Answer::Taken,
            StatusCode::NOT_FOUND | StatusCode::GONE => Answer::Gone,
            status if is_passing(status) => {
                let pause = tls::retry_after(&head.headers).unwrap_or_default();
                Answer::NotNow(reason(), pause)
            }
            _ => Answer::Refused(reason()),
        })
    }

    fn request(
        &self,
        to: &Destination,
        room: WatchId,
        message: &str,
    ) -> anyhow::Result<Request<Body>> {
        let builder = WebPushBuilder::new(to.endpoint.as_str().parse()?, to.key, to.auth.into());
        let mut request = builder.with_valid_duration(TTL).build(message)?;
        let origin = to.endpoint.origin().ascii_serialization();
        let authorization = (self.signer).authorization(origin, to.contact, Timestamp::now());
        let headers = request.headers_mut();
        headers.insert(header::AUTHORIZATION, authorization.parse()?);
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

/// Edge's service says "slow down" with 406.
fn is_passing(status: StatusCode) -> bool {
    status.is_server_error()
        || matches!(
            status,
            StatusCode::NOT_ACCEPTABLE
                | StatusCode::REQUEST_TIMEOUT
                | StatusCode::TOO_MANY_REQUESTS
        )
}

/// A service may quote the part of the endpoint that names a browser, and the log must not.
fn reason(status: StatusCode, said: &str, to: &Destination) -> String {
    let endpoint = to.endpoint.as_str();
    let last_part = endpoint.rsplit(['/', '=']).find(|part| !part.is_empty());
    let said = said.replace(last_part.unwrap_or(endpoint), "…");
    let reason = format!("{status} {}", said.trim());
    reason.trim_end().chars().take(LONGEST_REASON).collect()
}
