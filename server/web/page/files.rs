//! The routes for the page's files.

use std::io::Read;
use std::sync::LazyLock;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;
use flate2::Compression;
use flate2::read::GzEncoder;

use crate::assets::{BUILD, Files};
use crate::error::{Error, Result};
use crate::web::middleware::unread::Counted;

/// Each file that has been asked for, compressed, by its digest. A further request for it then
/// costs no work and no memory.
static COMPRESSED: LazyLock<DashMap<[u8; 32], Bytes>> = LazyLock::new(DashMap::new);

pub(in crate::web) async fn asset(
    path: Result<Path<(String, String)>, PathRejection>,
    headers: HeaderMap,
) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "max-age=31536000, immutable"
    } else {
        "no-store"
    };
    respond(&name, caching, &headers)
}

/// It must lie at the site's root to serve every page, and keep its address to be upgraded.
pub(in crate::web) async fn service_worker(headers: HeaderMap) -> Result<Response> {
    respond("js/worker.js", "no-store", &headers)
}

fn respond(name: &str, caching: &str, request: &HeaderMap) -> Result<Response> {
    let file = Files::get(name).filter(|_| !name.contains('\\'));
    let file = file.ok_or(Error::NotFound)?;
    let kind = file.metadata.mimetype();
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    if kind == "image/png" || !takes_gzip(request) {
        return Ok((headers, Extension(Counted), file.data.clone()).into_response());
    }
    let entry = COMPRESSED.entry(file.metadata.sha256_hash());
    let bytes = entry.or_try_insert_with(|| gzip(&file.data))?.clone();
    let encoding = [(header::CONTENT_ENCODING, "gzip")];
    Ok((headers, encoding, Extension(Counted), bytes).into_response())
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let is_gzip = |item: &str| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let is_refused = weight
            .rsplit('=')
            .next()
            .is_some_and(|it| it.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !is_refused
    };
    let lines = request.get_all(header::ACCEPT_ENCODING).into_iter();
    (lines.flat_map(|line| line.to_str().unwrap_or_default().split(','))).any(is_gzip)
}

fn gzip(file: &[u8]) -> Result<Bytes> {
    let mut bytes = Vec::new();
    let read = GzEncoder::new(file, Compression::best()).read_to_end(&mut bytes);
    // Both ends are memory, so it cannot fail.
    read.map_err(|_| Error::Busy)?;
    Ok(bytes.into_boxed_slice().into())
}
