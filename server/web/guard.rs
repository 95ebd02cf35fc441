//! What every request must pass before its handler: the size of its headers, and its route's rate.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::App;
use super::origin::ClientIp;
use crate::error::{Error, Result};
use crate::limits::{MAX_HEADERS, Rate};

pub(super) async fn guard(
    State((app, rate)): State<(Arc<App>, Rate)>,
    request: Request,
    next: Next,
) -> Response {
    let has_body = request.method() == Method::POST;
    let mut response = admit(&app, rate, request, next).await.into_response();
    let (status, headers) = (response.status(), response.headers_mut());
    if status == StatusCode::TOO_MANY_REQUESTS {
        headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    // A body that was not read can end the connection, and a proxy must not send on it again.
    if has_body && !status.is_success() {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

async fn admit(app: &Arc<App>, rate: Rate, request: Request, next: Next) -> Result<Response> {
    // The HTTP library's own limit is only on what it has not yet parsed, so more can slip through.
    let headers = request
        .headers()
        .iter()
        .map(|(name, value)| name.as_str().len() + value.len());
    let target = request
        .uri()
        .path_and_query()
        .map_or(0, |target| target.as_str().len());
    if headers.sum::<usize>() + target > MAX_HEADERS {
        return Err(Error::HeadersTooLarge(MAX_HEADERS));
    }
    let (parts, body) = request.into_parts();
    app.limits.admit(rate, ClientIp::of(&parts, app)?.0)?;
    Ok(next.run(Request::from_parts(parts, body)).await)
}
