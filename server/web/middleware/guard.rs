//! What every request must pass before its handler: the size of its headers, its address's share of
//! memory, and its route's rate. It holds that memory until its answer has been taken.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, Version, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::unread::{self, Counted};
use crate::error::{Error, Result};
use crate::limits::{Address, MAX_BODY, MAX_HEADERS, Rate};
use crate::net::listener::Connection;
use crate::web::App;
use crate::web::extract::stated_size;
use crate::web::origin::{ClientIp, is_from_proxy};

/// What any request is counted as, besides its headers and its body. It covers a short answer.
const REQUEST_BYTES: usize = 4 * 1024;

pub(crate) async fn guard(
    State((app, rate)): State<(Arc<App>, Rate)>,
    request: Request,
    next: Next,
) -> Response {
    let has_body = matches!(*request.method(), Method::POST | Method::PUT);
    let mut response = serve(&app, rate, request, next).await.into_response();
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

async fn serve(app: &Arc<App>, rate: Rate, request: Request, next: Next) -> Result<Response> {
    let head = head_bytes(&request);
    let (mut parts, body) = request.into_parts();
    let ClientIp(ip) = ClientIp::of(&parts, app)?;
    let address = app.limits.client(ip);
    parts.extensions.insert::<Address>(address);
    let connection: Connection = parts.extensions.get().cloned().unwrap_or_default();

    let bytes = REQUEST_BYTES + head + stated_size(&body, MAX_BODY);
    let taken = app.limits.requests.try_take(address, bytes);
    // Over HTTP/2 refusals could be left unread too, and each would hold memory.
    if taken.is_err() && parts.version == Version::HTTP_2 && !is_from_proxy(&parts, app) {
        connection.hang_up();
    }
    let mut permit = taken?;

    // The HTTP library's own limit is only on what it has not yet parsed, so more can slip through.
    let response = if head > MAX_HEADERS {
        Error::HeadersTooLarge(MAX_HEADERS).into_response()
    } else if let Err(error) = app.limits.admit(rate, address) {
        error.into_response()
    } else {
        next.run(Request::from_parts(parts, body)).await
    };

    let (parts, answer) = unread::collect(response).await?;
    if parts.extensions.get::<Counted>().is_none() {
        let bytes = REQUEST_BYTES.max(answer.len()) + head;
        // No route that changes anything has so long an answer, so it can still be refused.
        if answer.len() > MAX_BODY {
            permit.grow_to(bytes)?;
        }
        permit.resize(bytes);
    }
    let answer = unread::hold(answer, permit, connection);
    Ok(Response::from_parts(parts, answer.into()))
}

fn head_bytes(request: &Request) -> usize {
    let headers = (request.headers().iter()).map(|(name, value)| name.as_str().len() + value.len());
    let target = request.uri().path_and_query();
    headers.sum::<usize>() + target.map_or(0, |target| target.as_str().len())
}
