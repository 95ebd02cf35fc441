//! The routes for the page's files.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::assets::{BUILD, Files};
use crate::error::{Error, Result};

pub(in crate::web) async fn asset(
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    respond(
        &name,
        if build == *BUILD {
            "max-age=31536000, immutable"
        } else {
            "no-store"
        },
    )
}

/// It must lie at the site's root to serve every page, and keep its address to be upgraded.
pub(in crate::web) async fn service_worker() -> Result<Response> {
    respond("js/worker.js", "no-store")
}

fn respond(name: &str, caching: &str) -> Result<Response> {
    let file = Files::get(name).filter(|_| !name.contains('\\'));
    let file = file.ok_or(Error::NotFound)?;
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
    ];
    Ok((headers, file.data.clone()).into_response())
}
