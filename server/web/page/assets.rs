//! Scripts, styles and texts as they are sent: each is compressed once, when first asked for.

use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::files::{BUILD, Files};
use crate::error::{Error, Result};

/// At most one entry for each embedded file.
static GZIPPED: LazyLock<DashMap<String, Bytes>> = LazyLock::new(DashMap::new);

pub(in crate::web) async fn asset(
    path: Result<Path<(String, String)>, PathRejection>,
    request: HeaderMap,
) -> Result<Response> {
    let Path((build, name)) = path.map_err(|_| Error::NotFound)?;
    let file = Files::get(&name)
        .filter(|_| !name.contains('\\'))
        .ok_or(Error::NotFound)?;
    let kind = file.metadata.mimetype();
    // A page from before an upgrade still gets a file, but must not keep it under the old name.
    let caching = if build == *BUILD {
        "max-age=31536000, immutable"
    } else {
        "no-store"
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    if kind == "image/png" || !takes_gzip(&request) {
        return Ok((headers, file.data.clone()).into_response());
    }
    let gzipped = GZIPPED
        .entry(name)
        .or_insert_with(|| match str::from_utf8(&file.data) {
            Ok(script) if kind.ends_with("javascript") => gzip(without_jsdoc(script).as_bytes()),
            _ => gzip(&file.data),
        });
    Ok((
        headers,
        [(header::CONTENT_ENCODING, "gzip")],
        gzipped.clone(),
    )
        .into_response())
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let accepted = request
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok());
    accepted.is_some_and(|list| list.split(',').any(|coding| coding.trim() == "gzip"))
}

fn gzip(data: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let gzipped = encoder.write_all(data).and_then(|()| encoder.finish());
    gzipped.expect("writing to a vector cannot fail").into()
}

/// Blanks the comments that have whole lines to themselves, which are a quarter of the scripts'
/// weight. Line numbers stay as they are.
fn without_jsdoc(script: &str) -> String {
    let mut inside = false;
    let mut kept = String::new();
    for line in script.lines().map(str::trim_end) {
        let text = line.trim_start();
        let end = text.find("*/").map(|at| at + 2);
        let is_comment = inside || text.starts_with("/**");
        inside = is_comment && end.is_none();
        if is_comment {
            kept.push_str(end.map_or("", |end| &text[end..]));
        } else if !text.starts_with("// ") {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::without_jsdoc;

    #[test]
    fn only_comments_go_and_every_line_keeps_its_number() {
        let script = "// why\n/**\n * @param a\n */\nf(/** @type {A} */ a);\n  /** @type {B} */ (b).c();\ng(\"// d\");\n";
        assert_eq!(
            without_jsdoc(script),
            "\n\n\n\nf(/** @type {A} */ a);\n (b).c();\ng(\"// d\");\n"
        );
    }
}
