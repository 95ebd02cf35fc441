//! A browser's push subscription. It comes from a stranger, so its endpoint must be a known service's.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};
use url::Url;
use web_push_native::p256::PublicKey;

use crate::assets;
use crate::config::PushOrigin;

/// The services of Chrome, Firefox, Safari and Edge. One that begins with a dot stands for the names under it.
const KNOWN_HOSTS: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
];

/// Several times any service's, and small enough for a database's index.
const MAX_ENDPOINT: usize = 2000;

/// As a browser writes it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Subscription {
    #[serde(default)]
    pub(super) endpoint: String,
    #[serde(default)]
    pub(super) keys: Keys,
}

/// In base64url.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Keys {
    p256dh: String,
    auth: String,
}

/// What is stored beside an endpoint. This is a stored format.
#[derive(Serialize, Deserialize)]
pub(super) struct Receiver {
    keys: Keys,
    pub(super) language: String,
    /// Who a push service is told the sender is.
    contact: String,
}

/// A subscription that has been checked.
pub(super) struct Destination<'a> {
    /// Its place among the known services, and after them those that the operator allows.
    pub(super) service: usize,
    pub(super) endpoint: Url,
    pub(super) key: PublicKey,
    pub(super) auth: [u8; 16],
    pub(super) contact: &'a str,
}

impl Destination<'_> {
    pub(super) fn services(allowed: &[PushOrigin]) -> usize {
        KNOWN_HOSTS.len() + allowed.len()
    }
}

impl Receiver {
    pub(super) fn new(keys: Keys, language: &str, site: &str) -> Self {
        // Apple refuses a contact that is not a public name, such as localhost.
        let site = Url::parse(site).ok();
        let is_public = |name: &&str| {
            name.rsplit_once('.')
                .is_some_and(|(_, top)| !["local", "localhost"].contains(&top))
        };
        let name = site.as_ref().and_then(Url::domain).filter(is_public);
        Self {
            keys,
            language: assets::language(language).into(),
            contact: format!("https://{}", name.unwrap_or("example.org")),
        }
    }

    pub(super) fn check(
        &self,
        endpoint: &str,
        allowed: &[PushOrigin],
    ) -> Result<Destination<'_>, &'static str> {
        let is_plain =
            endpoint.len() <= MAX_ENDPOINT && endpoint.bytes().all(|byte| byte.is_ascii_graphic());
        let url = Url::parse(endpoint)
            .ok()
            .filter(|url| is_plain && url.username().is_empty() && url.password().is_none());
        let endpoint =
            url.ok_or("the endpoint must be a URL of at most 2,000 characters, with no user")?;
        let allowed = allowed.iter().position(|it| it.0 == endpoint.origin());
        let service = known_service(&endpoint).or(allowed.map(|at| KNOWN_HOSTS.len() + at));
        let service = service.ok_or(
            "the endpoint is not at a push service that this server allows; see --push-origin",
        )?;
        let decode = |text: &str| {
            BASE64_URL_SAFE_NO_PAD
                .decode(text.trim_end_matches('='))
                .unwrap_or_default()
        };
        let key = PublicKey::from_sec1_bytes(&decode(&self.keys.p256dh));
        let auth = decode(&self.keys.auth).try_into();
        Ok(Destination {
            service,
            endpoint,
            key: key.map_err(|_| "keys.p256dh must be a P-256 public key, in base64url")?,
            auth: auth.map_err(|_| "keys.auth must be 16 bytes, in base64url")?,
            contact: &self.contact,
        })
    }
}

fn known_service(url: &Url) -> Option<usize> {
    let host = url.domain().unwrap_or_default();
    let matches = |known: &&str| host == *known || known.starts_with('.') && host.ends_with(known);
    let is_usual = url.scheme() == "https" && url.port().is_none();
    KNOWN_HOSTS.iter().position(matches).filter(|_| is_usual)
}

#[test]
fn only_the_services_own_origins_are_known() {
    let is = |url| known_service(&Url::parse(url).unwrap()).is_some();
    assert!(is("https://fcm.googleapis.com/fcm/send/a") && is("https://web.push.apple.com:443/a"));
    assert!(is("https://wns2-par02p.notify.windows.com/w/?token=a"));
    assert!(!is("http://fcm.googleapis.com/a") && !is("https://fcm.googleapis.com:8443/a"));
    assert!(!is("https://fcm.googleapis.com.example.org/a") && !is("https://notpush.apple.com/a"));
    assert!(!is("https://example.org/fcm.googleapis.com") && !is("https://127.0.0.1/a"));
}
