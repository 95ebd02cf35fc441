//! The page's files, which are embedded in the binary.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::live::RoomHandle;

#[derive(Embed)]
#[folder = "static/"]
struct Files;

/// A digest of every file. It is part of each file's URL, so browsers may cache them for ever
/// and still never run a script from before an upgrade.
pub(super) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut digest = Sha256::new();
    for file in Files::iter().filter_map(|name| Files::get(&name)) {
        digest.update(file.metadata.sha256_hash());
    }
    hex::encode(&digest.finalize()[..5])
});

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) async fn home() -> Result<Response> {
    document("home.html", "./")
}

/// The page is sent even when the room is not there, so that it can say so in the reader's words.
pub(super) async fn room(room: Result<RoomHandle>) -> Result<impl IntoResponse> {
    let status = room.map_or_else(|error| error.status(), |_| StatusCode::OK);
    Ok((status, document("room.html", "../")?))
}

/// `root` leads from the document to the site's root. All URLs are relative, so the site works
/// under any sub-path.
fn document(name: &str, root: &str) -> Result<Response> {
    let file = Files::get(name).ok_or(Error::NotFound)?;
    let html = String::from_utf8_lossy(&file.data)
        .replace("{{assets}}", "{{root}}static/{{build}}/")
        .replace("{{root}}", root)
        .replace("{{build}}", &BUILD);
    let headers = [(header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)];
    Ok((headers, Html(html)).into_response())
}

pub(super) async fn asset(path: Result<Path<(String, String)>, PathRejection>) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    let file = Files::get(&name).ok_or(Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "public, max-age=31536000, immutable"
    } else {
        "no-store"
    };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
    ];
    Ok((headers, file.data).into_response())
}
