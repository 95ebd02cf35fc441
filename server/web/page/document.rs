//! The page's HTML, with its placeholders filled in.

use std::convert::Infallible;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escape;
use sha2::{Digest, Sha256};

use crate::assets::{self, BUILD, ENGLISH, translate};
use crate::web::App;
use crate::web::origin::{BaseUrl, host};

/// The one script that stands in the document itself.
const BOOT: &str = "js/boot.js";

static CONTENT_SECURITY_POLICY: LazyLock<String> = LazyLock::new(|| {
    let boot = BASE64_STANDARD.encode(Sha256::digest(assets::text(BOOT)));
    format!(
        "default-src 'self'; script-src 'self' 'sha256-{boot}'; img-src 'self' data:; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
});

/// The one document of every page, with all filled in that no request changes.
static HTML: LazyLock<String> = LazyLock::new(|| {
    assets::text("page.html")
        .replace("{{too_old}}", translate(ENGLISH, "browser.too_old"))
        .replace("{{assets}}", "{{root}}static/{{build}}/")
        .replace("{{build}}", &BUILD)
        .replace("{{boot}}", &assets::text(BOOT))
});

/// Where a page was asked for. A malformed `Host` costs a page only its preview's picture.
pub(crate) struct PageRequest {
    app: Arc<App>,
    pub(super) uri: Uri,
    /// The site's absolute address, without which the preview has no picture.
    base: Option<String>,
    /// The request's host and the public one, where a content security policy can spell them.
    hosts: Vec<String>,
}

impl FromRequestParts<Arc<App>> for PageRequest {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let base = BaseUrl::from_request_parts(parts, app).await.ok();
        let base = base.map(|BaseUrl(base)| base);
        let public = base.as_deref().and_then(|base| base.split('/').nth(2));
        let is_spelt = |c: char| c.is_ascii_alphanumeric() || ".-:".contains(c);
        let mut hosts: Vec<_> = (host(parts).into_iter().chain(public))
            .filter(|host| host.chars().all(is_spelt))
            .map(String::from)
            .collect();
        hosts.dedup();
        let (app, uri) = (app.clone(), parts.uri.clone());
        Ok(Self {
            app,
            uri,
            base,
            hosts,
        })
    }
}

/// What a chat app shows for a link. It holds nothing that a player wrote.
#[derive(Clone, Copy)]
pub(super) struct Preview<'a> {
    /// Picks the texts `preview.{kind}.title` and `preview.{kind}.line`.
    pub(super) kind: &'a str,
    pub(super) game: &'a str,
    pub(super) language: &'a str,
}

impl<'a> Preview<'a> {
    pub(super) const HOME: Self = Self::of("home", "");

    pub(super) const fn of(kind: &'a str, game: &'a str) -> Self {
        let language = ENGLISH;
        Self {
            kind,
            game,
            language,
        }
    }
}

/// What leads from a path to the site's root. All URLs are relative, so the site works under any sub-path.
pub(super) fn root_from(path: &str) -> String {
    match path.matches('/').count() {
        ..=1 => "./".into(),
        slashes => "../".repeat(slashes.min(64) - 1),
    }
}

impl PageRequest {
    /// `page` picks the script and the style sheet.
    pub(super) fn respond(&self, page: &str, preview: Preview) -> Response {
        // Whose looks and words the page loads.
        let game = Some(preview.game).filter(|game| !game.is_empty());
        let html = (self.template())
            .replace("{{page}}", page)
            .replace("{{game}}", game.unwrap_or("all"))
            .replace("{{root}}", &root_from(self.uri.path()))
            .replace("{{preview}}", &self.preview_tags(preview));
        (self.headers(), Html(html)).into_response()
    }

    /// The document, but for what differs from page to page.
    pub(super) fn template(&self) -> String {
        let push_key = self.app.alerts.public_key().unwrap_or_default();
        HTML.replace("{{push_key}}", push_key)
    }

    pub(super) fn headers(&self) -> [(HeaderName, String); 2] {
        let policy = format!("{}; connect-src 'self'", *CONTENT_SECURITY_POLICY);
        // Before version 15.4, Safari does not count the site's own socket as 'self'.
        let policy = self.hosts.iter().fold(policy, |policy, host| {
            format!("{policy} ws://{host} wss://{host}")
        });
        [
            (header::CONTENT_SECURITY_POLICY, policy),
            // A room's address is its secret.
            (header::REFERRER_POLICY, "no-referrer".into()),
        ]
    }

    fn preview_tags(&self, preview: Preview) -> String {
        let (kind, game, language) = (preview.kind, preview.game, preview.language);
        let game = translate(language, &format!("game.{game}"));
        let text =
            |part| translate(language, &format!("preview.{kind}.{part}")).replace("{game}", game);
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
        if let Some(base) = &self.base {
            tag("property", "og:url", &format!("{base}{}", self.uri.path()));
            let image = format!("{base}/static/{}/preview.png", *BUILD);
            tag("property", "og:image", &image);
            tag("property", "og:image:width", "1200");
            tag("property", "og:image:height", "630");
            tag("name", "twitter:card", "summary_large_image");
        }
        tags
    }
}
