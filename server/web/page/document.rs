//! The page's HTML, with its placeholders filled in.

use std::fmt::Write;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escape;
use sha2::{Digest, Sha256};

use super::files::{self, BUILD, english};

/// The one script that stands in the document itself.
const BOOT: &str = "js/boot.js";

static CONTENT_SECURITY_POLICY: LazyLock<String> = LazyLock::new(|| {
    let boot = BASE64_STANDARD.encode(Sha256::digest(files::text(BOOT)));
    format!(
        "default-src 'self'; script-src 'self' 'sha256-{boot}'; img-src 'self' data:; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
});

pub(super) static HOME: LazyLock<Document> = LazyLock::new(|| Document::new("home", "./"));
pub(super) static ROOM: LazyLock<Document> = LazyLock::new(|| Document::new("room", "../"));
pub(super) static STUDY: LazyLock<Document> = LazyLock::new(|| Document::new("study", "./"));
pub(super) static LEARN: LazyLock<Document> = LazyLock::new(|| Document::new("learn", "../"));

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
    fn new(page: &str, root: &str) -> Self {
        let html = files::text("page.html")
            .replace("{{page}}", page)
            .replace("{{too_old}}", english("browser.too_old"))
            .replace("{{assets}}", "{{root}}static/{{build}}/")
            .replace("{{root}}", root)
            .replace("{{build}}", &BUILD)
            .replace("{{boot}}", &files::text(BOOT));
        Self(html)
    }

    /// `hosts` are those at which the reader may have opened it.
    pub(super) fn respond(&self, preview: &Preview, hosts: &[String]) -> Response {
        let html = self.0.replace("{{preview}}", &preview.tags());
        let policy = format!("{}; connect-src 'self'", *CONTENT_SECURITY_POLICY);
        // Before version 15.4, Safari does not count the site's own socket as 'self'.
        let policy = hosts.iter().fold(policy, |policy, host| {
            format!("{policy} ws://{host} wss://{host}")
        });
        let headers = [
            (header::CONTENT_SECURITY_POLICY, policy.as_str()),
            // A room's address is its secret.
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        (headers, Html(html)).into_response()
    }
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
