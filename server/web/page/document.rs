//! The page's HTML, with its placeholders filled in.

use std::fmt::Write;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_double_quoted_attribute as escape;
use sha2::{Digest, Sha256};

use crate::assets::{
    BUILD, ENGLISH, translate, {self},
};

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

pub(super) struct Document<'a> {
    /// Picks the script and the style sheet.
    pub(super) page: &'a str,
    /// The request's.
    pub(super) path: &'a str,
    /// The site's absolute address, without which the preview has no picture.
    pub(super) base: Option<&'a str>,
    pub(super) preview: Preview<'a>,
    /// Empty if alerts are off.
    pub(super) push_key: &'a str,
}

/// What a chat app shows for a link. It holds nothing that a player wrote.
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

impl Document<'_> {
    /// `hosts` are those at which the reader may have opened it.
    pub(super) fn respond(&self, hosts: &[String]) -> Response {
        let html = HTML
            .replace("{{page}}", self.page)
            .replace("{{game}}", self.game())
            .replace("{{push_key}}", self.push_key)
            .replace("{{root}}", &root_from(self.path))
            .replace("{{preview}}", &self.preview_tags());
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

    /// Whose looks and words the page loads.
    fn game(&self) -> &str {
        match self.preview.game {
            "" => "all",
            game => game,
        }
    }

    fn preview_tags(&self) -> String {
        let Preview {
            kind,
            game,
            language,
        } = self.preview;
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
        if let Some(base) = self.base {
            tag("property", "og:url", &format!("{base}{}", self.path));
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
