//! The headers that every answer gets.

use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;

pub(crate) async fn add_default_headers(mut response: Response) -> Response {
    const DEFAULTS: [(HeaderName, &str); 2] = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in DEFAULTS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

/// Has browsers refuse plain HTTP for a year, so that nobody on the way can read a link. Names
/// under the domain are not Siembra's to speak for.
pub(crate) async fn insist_on_https(mut response: Response) -> Response {
    let year = HeaderValue::from_static("max-age=31536000");
    (response.headers_mut()).insert(header::STRICT_TRANSPORT_SECURITY, year);
    response
}
