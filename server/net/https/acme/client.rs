//! HTTP for the ACME library, which keeps to itself what an answer's status and headers said.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use axum::body::{Body, Bytes, to_bytes};
use axum::http::response::Parts;
use axum::http::{HeaderValue, Method, Request, StatusCode, header};
use futures_util::future::BoxFuture;
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};
use siembra_table::time::{Timestamp, millis};
use tokio::time::timeout;

use crate::system::{WallClock, lock, tls};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
const LARGEST_ANSWER: usize = 1 << 20;

/// Let's Encrypt's longest limits last a week.
const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(8 * 24);

/// How soon to ask for a renewal window again, unless the authority says.
pub(super) const USUAL_RETRY_AFTER: Duration = Duration::from_hours(6);

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) status: StatusCode,
    /// How many milliseconds the authority's clock is ahead of this machine's.
    pub(super) lead: i64,
    retry_after: Option<Duration>,
}

impl Answer {
    fn read(parts: &Parts) -> Self {
        let (date, retry_after) = (tls::date(&parts.headers), tls::retry_after(&parts.headers));
        Self {
            status: parts.status,
            lead: millis(date.duration_since(UNIX_EPOCH).unwrap_or_default()) - Timestamp::now().0,
            retry_after: retry_after.map(|it| it.min(LONGEST_RETRY_AFTER)),
        }
    }

    /// On a success, the header only says how often to poll.
    pub(super) fn asks_to_wait(self) -> Option<Duration> {
        self.retry_after.filter(|_| !self.status.is_success())
    }
}

#[derive(Clone)]
pub(super) struct Client {
    http: tls::Client,
    last_answer: Arc<Mutex<Option<Answer>>>,
}

impl Client {
    pub(super) fn new(root: Option<&Path>) -> anyhow::Result<Self> {
        Ok(Self {
            http: tls::client(tls::roots(root)?),
            last_answer: Arc::default(),
        })
    }

    /// `None` if the last request got none.
    pub(super) fn last_answer(&self) -> Option<Answer> {
        *lock(&self.last_answer)
    }

    async fn send(self, mut request: Request<Body>) -> anyhow::Result<BytesResponse> {
        *lock(&self.last_answer) = None;
        let name = HeaderValue::from_static(concat!("siembra/", env!("CARGO_PKG_VERSION")));
        request.headers_mut().insert(header::USER_AGENT, name);
        let usual = (request.method() == Method::GET).then_some(USUAL_RETRY_AFTER);
        let (mut parts, body) = self.http.request(request).await?.into_parts();
        let body = Box::new(to_bytes(Body::new(body), LARGEST_ANSWER).await?);
        let answer = Answer::read(&parts);
        *lock(&self.last_answer) = Some(answer);

        // The library would read a date here by this machine's clock, panic on a huge number, and
        // refuse a renewal window that comes without the header.
        parts.headers.remove(header::RETRY_AFTER);
        if let Some(pause) = answer.retry_after.or(usual) {
            let seconds = pause.as_secs().into();
            parts.headers.insert(header::RETRY_AFTER, seconds);
        }
        Ok(BytesResponse { parts, body })
    }
}

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> BoxFuture<'static, Result<BytesResponse, Error>> {
        let answer = timeout(ANSWER_TIMEOUT, self.clone().send(request.map(Body::new)));
        Box::pin(async {
            let answer = answer.await.map_err(anyhow::Error::from).flatten();
            // The library would show only the outermost cause.
            answer.map_err(|error| Error::Other(format!("{error:#}").into()))
        })
    }
}

#[test]
fn retry_after_is_bounded_and_read_by_the_authoritys_clock() {
    for (value, expected) in [
        ("90", Some(Duration::from_secs(90))),
        (
            "Sat, 01 Jan 2000 03:00:00 GMT",
            Some(Duration::from_hours(3)),
        ),
        ("18446744073709551615", Some(LONGEST_RETRY_AFTER)),
        ("Fri, 31 Dec 1999 00:00:00 GMT", None),
        ("soon", None),
    ] {
        let answer = axum::http::Response::builder()
            .status(StatusCode::TOO_MANY_REQUESTS)
            .header(header::DATE, "Sat, 01 Jan 2000 00:00:00 GMT")
            .header(header::RETRY_AFTER, value);
        let (parts, ()) = answer.body(()).unwrap().into_parts();
        assert_eq!(Answer::read(&parts).asks_to_wait(), expected, "{value}");
    }
}
