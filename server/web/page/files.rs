//! The contents of `dist/`, embedded in the binary.

use std::sync::LazyLock;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

#[derive(Embed)]
#[folder = "dist/"]
struct Files;

/// A digest of every file. It is part of each file's URL, so browsers may cache them for ever
/// and still never run a script from before an upgrade.
pub(crate) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut digest = Sha256::new();
    for file in Files::iter().filter_map(|name| Files::get(&name)) {
        digest.update(file.metadata.sha256_hash());
    }
    hex::encode(&digest.finalize()[..5])
});

pub(in crate::web) async fn asset(
    path: Result<Path<(String, String)>, PathRejection>,
) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    let file = Files::get(&name).filter(|_| !name.contains('\\'));
    let file = file.ok_or(Error::NotFound)?;
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "max-age=31536000, immutable"
    } else {
        "no-store"
    };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
    ];
    Ok((headers, file.data.clone()).into_response())
}

pub(super) fn text(name: &str) -> String {
    let file = Files::get(name);
    file.map_or_else(String::new, |file| {
        String::from_utf8_lossy(&file.data).into()
    })
}

/// One of the page's English texts.
pub(super) fn english(key: &str) -> &'static str {
    static ENGLISH: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str(&text("lang/en.json")).unwrap_or_default());
    ENGLISH[key].as_str().unwrap_or_default()
}
