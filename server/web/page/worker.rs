//! The service worker's script, with all that it needs to open this build's pages without a network.
//!
//! A browser installs the worker afresh whenever its script changes, and so whenever any of this does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};
use siembra_core::GAMES;
use siembra_table::json::to_json;

use super::document::PageRequest;
use super::files::COPIES;
use crate::assets::{self, BUILD, Files};

/// No page asks for these.
const NOT_CACHED: [&str; 6] = [
    "icon-512.png",
    "js/boot.js",
    "js/worker.js",
    "lang/server/",
    "page.html",
    "preview.png",
];

/// The name under which [`FILE_LIST`] is served among the build's files.
pub(super) const FILE_LIST_NAME: &str = "files.json";

/// The files to cache, each with its digest. Whatever else answers in its place is then refused.
pub(super) static FILE_LIST: LazyLock<String> = LazyLock::new(|| {
    let is_cached = |name: &str| {
        !NOT_CACHED.iter().any(|start| name.starts_with(start))
            && !COPIES.iter().any(|(_, ending)| name.ends_with(ending))
    };
    let names = Files::iter().filter(|name| is_cached(name));
    let digest = |name: &str| Some(integrity(&Files::get(name)?.metadata.sha256_hash()));
    let files: BTreeMap<_, _> = names.map(|name| (name.clone(), digest(&name))).collect();
    to_json(&files)
});

fn integrity(digest: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(digest))
}

/// It must lie at the site's root to serve every page, and keep its address to be upgraded.
pub(crate) async fn service_worker(request: PageRequest) -> impl IntoResponse {
    let games: Vec<_> = GAMES.iter().map(|game| game.name).collect();
    let headers = request
        .headers()
        .map(|(name, value)| (name.to_string(), value));
    let site = json!({
        "build": *BUILD,
        "fileList": integrity(&Sha256::digest(&*FILE_LIST)),
        "games": games,
        "document": request.template().replace("{{preview}}", ""),
        "headers": headers,
    });
    let script = format!("const SITE = {site};\n{}", assets::text("js/worker.js"));
    ([(header::CONTENT_TYPE, "text/javascript")], script)
}
