//! What handlers take from a request. Each fails with the API's own error.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use super::App;
use crate::error::{Error, Result};
use crate::limits::MAX_BODY;
use crate::live::RoomHandle;
use crate::protocol::from_json;

/// A JSON object, whatever the `Content-Type` says. An empty body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read_body(request, MAX_BODY).await?;
        let json: &[u8] = if bytes.is_empty() { b"{}" } else { &bytes };
        from_json(json).map(Self).map_err(Error::BadRequest)
    }
}

pub(super) async fn read_body(request: Request, limit: usize) -> Result<Vec<u8>> {
    let mut chunks = request.into_body().into_data_stream();
    let mut body = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Error::BadRequest("the body was cut short".into()))?;
        if body.len() + chunk.len() > limit {
            let what = "body";
            return Err(Error::TooLarge { what, limit });
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// The query string.
pub(super) struct Params<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        match Query::try_from_uri(&parts.uri) {
            Ok(Query(params)) => Ok(Self(params)),
            Err(rejection) => Err(Error::BadRequest(rejection.body_text())),
        }
    }
}

/// The address that limits are counted against.
pub(super) struct ClientIp(pub(super) IpAddr);

impl<S: Send + Sync> FromRequestParts<S> for ClientIp {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match ConnectInfo::<SocketAddr>::from_request_parts(parts, state).await {
            Ok(ConnectInfo(peer)) => Ok(Self(peer.ip().to_canonical())),
            Err(rejection) => Err(Error::BadRequest(rejection.body_text())),
        }
    }
}

/// The room that the path's `{id}` leads to.
impl FromRequestParts<Arc<App>> for RoomHandle {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let link = Path::from_request_parts(parts, app).await;
        let Path(link) = link.map_err(|_| Error::RoomNotFound)?;
        app.rooms.open(link).await
    }
}

/// The site's absolute address for this one request, with no slash at the end.
pub(super) struct BaseUrl(pub(super) String);

impl FromRequestParts<Arc<App>> for BaseUrl {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        if let Some(url) = &app.config.public_url {
            return Ok(Self(url.to_string()));
        }
        let host = parts.headers.get(header::HOST);
        match host.and_then(|host| host.to_str().ok()) {
            Some(host) if is_plain_host(host) => Ok(Self(format!("http://{host}"))),
            _ => Err(Error::BadRequest(
                "the Host header must be a name or an address, with an optional port".into(),
            )),
        }
    }
}

fn is_plain_host(host: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte);
    let well_formed = |authority: Authority| {
        !authority.host().is_empty() && (authority.host() == host || authority.port().is_some())
    };
    host.len() <= 255 && host.bytes().all(plain) && host.parse().is_ok_and(well_formed)
}
