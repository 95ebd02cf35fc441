//! The routes for the page's files.

use std::sync::LazyLock;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::assets::{BUILD, Files};
use crate::error::{Error, Result};
use crate::web::middleware::unread::{self, Counted};
use crate::web::routes::Route;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Digest([u8; 32]);

/// Each file that has been asked for, compressed, by its digest. A further request for it then
/// costs no work and no memory.
static COMPRESSED: LazyLock<DashMap<Digest, Bytes>> = LazyLock::new(DashMap::new);

pub(crate) async fn asset(path: Result<Path<(String, String)>, PathRejection>) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "max-age=31536000, immutable"
    } else {
        "no-store"
    };
    respond(&name, caching)
}

/// It must lie at the site's root to serve every page, and keep its address to be upgraded.
pub(crate) async fn service_worker() -> Result<Response> {
    respond("js/worker.js", "no-store")
}

fn respond(name: &str, caching: &str) -> Result<Response> {
    let file = Files::get(name).filter(|_| !name.contains('\\'));
    let file = file.ok_or(Error::NotFound)?;
    let kind = file.metadata.mimetype();
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, caching),
    ];
    let digest = Extension(Digest(file.metadata.sha256_hash()));
    Ok((headers, digest, Extension(Counted), file.data.clone()).into_response())
}

/// Compresses a route's files for whoever takes that, and each file only once.
pub(crate) fn gzip_once(route: Route) -> Route {
    let gzip = CompressionLayer::new().quality(CompressionLevel::Best);
    route.layer(gzip).layer(map_response(reuse_compressed))
}

/// The compressor does its work only as the answer is read, so an answer that is replaced costs none.
async fn reuse_compressed(response: Response) -> Result<Response> {
    let is_compressed = response.headers().contains_key(header::CONTENT_ENCODING);
    let Some(&digest) = response.extensions().get().filter(|_| is_compressed) else {
        return Ok(response);
    };
    if let Some(bytes) = COMPRESSED.get(&digest) {
        return Ok(response.map(|_| bytes.clone().into()));
    }
    let (parts, bytes) = unread::collect(response).await?;
    COMPRESSED.insert(digest, bytes.clone());
    Ok(Response::from_parts(parts, bytes.into()))
}
