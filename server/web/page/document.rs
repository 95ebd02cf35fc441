//! The HTML files, with their placeholders filled in.

use std::fmt::Write;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use html_escape::encode_double_quoted_attribute as escape;

use super::files::{self, BUILD, english};
use crate::protocol::to_json;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) static HOME: LazyLock<Document> = LazyLock::new(|| Document::new("home.html", "./"));
pub(super) static ROOM: LazyLock<Document> = LazyLock::new(|| Document::new("room.html", "../"));
pub(super) static STUDY: LazyLock<Document> = LazyLock::new(|| Document::new("study.html", "./"));
pub(super) static LEARN: LazyLock<Document> = LazyLock::new(|| Document::new("learn.html", "../"));

/// A page with all but its link preview filled in.
pub(super) struct Document(String);

/// What a chat app shows for a link. It holds nothing that a player wrote.
pub(super) struct Preview<'a> {
    /// Picks the texts `preview.{kind}.title` and `preview.{kind}.line`.
    pub(super) kind: &'a str,
    pub(super) game: &'a str,
    /// The site's absolute address, without which there is no picture.
    pub(super) base: Option<&'a str>,
}

impl Document {
    /// `root` leads from the document to the site's root. All URLs are relative, so the site
    /// works under any sub-path.
    fn new(name: &str, root: &str) -> Self {
        let html = files::text(name);
        let html = html
            .replace("{{preload}}", &preloads(&html))
            .replace("{{languages}}", &escape(&to_json(&files::languages())))
            .replace("{{assets}}", "{{root}}static/{{build}}/")
            .replace("{{root}}", root)
            .replace("{{build}}", &BUILD);
        Self(html)
    }

    pub(super) fn respond(&self, preview: &Preview) -> Response {
        let html = self.0.replace("{{preview}}", &preview.tags());
        let headers = [
            (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
            // A room's address is its secret.
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        (headers, Html(html)).into_response()
    }
}

/// With no bundler, a browser would otherwise spend a round trip on each level of imports.
fn preloads(html: &str) -> String {
    let scripts = html
        .split(r#"<script type="module" src="{{assets}}"#)
        .skip(1);
    let entries = scripts.filter_map(|rest| rest.split('"').next());
    let link = |file| format!(r#"<link rel="modulepreload" href="{{{{assets}}}}{file}">"#);
    entries.flat_map(files::module_graph).map(link).collect()
}

impl Preview<'_> {
    fn tags(&self) -> String {
        let game = english(&format!("game.{}", self.game));
        let text = |part| english(&format!("preview.{}.{part}", self.kind)).replace("{game}", game);
        let mut tags = String::new();
        let mut tag = |attribute, name, content: &str| {
            let content = escape(content);
            let _ = write!(tags, r#"<meta {attribute}="{name}" content="{content}">"#);
        };
        tag("name", "description", &text("line"));
        tag("property", "og:type", "website");
        tag("property", "og:site_name", "Siembra");
        tag("property", "og:title", &text("title"));
        tag("property", "og:description", &text("line"));
        if let Some(base) = self.base {
            tag(
                "property",
                "og:image",
                &format!("{base}/static/{}/preview.png", *BUILD),
            );
            tag("property", "og:image:width", "1200");
            tag("property", "og:image:height", "630");
            tag("name", "twitter:card", "summary_large_image");
        }
        tags
    }
}
