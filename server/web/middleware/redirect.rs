//! Requests that reach the right server at another address: by plain HTTP, or with a sub-path on.

use axum::Router;
use axum::extract::Request;
use axum::http::Uri;
use axum::http::request::Parts;
use axum::http::uri::{Authority, PathAndQuery};
use axum::response::{IntoResponse, Redirect, Response};
use tower_service::Service;

use crate::error::{Error, Result};
use crate::web::AppState;
use crate::web::origin::host;

fn target(uri: &Uri) -> &str {
    uri.path_and_query().map_or("/", PathAndQuery::as_str)
}

pub(crate) async fn to_https(app: AppState, parts: Parts) -> Result<Redirect> {
    let public = app.config.public_url.as_ref().map(|url| url.parts().0);
    let origin = if let Some(origin) = public.filter(|origin| origin.starts_with("https:")) {
        origin.to_owned()
    } else {
        let asked = host(&parts).and_then(|host| host.parse::<Authority>().ok());
        let asked = asked.ok_or_else(|| Error::bad_request("the Host header is malformed"))?;
        match app.address.port() {
            443 => format!("https://{}", asked.host()),
            port => format!("https://{}:{port}", asked.host()),
        }
    };
    Ok(Redirect::permanent(&format!(
        "{origin}{}",
        target(&parts.uri)
    )))
}

/// Serves what no route took, for a proxy that leaves `--public-url`'s path on. Routes come first,
/// so a proxy that takes it off works too, whatever the path is.
pub(crate) async fn without_prefix(
    prefix: &str,
    mut site: Router,
    mut request: Request,
) -> Response {
    match target(request.uri()).strip_prefix(prefix) {
        Some(rest) if rest.starts_with('/') => {
            *request.uri_mut() = rest.parse().unwrap_or_default();
        }
        Some(rest) if rest.is_empty() || rest.starts_with('?') => {
            return Redirect::permanent(&format!("{prefix}/{rest}")).into_response();
        }
        _ => {}
    }
    site.call(request).await.into_response()
}
