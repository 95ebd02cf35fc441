//! Anything but a seat that the page keeps, as a cookie. The server does not know what it means.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cookie::Cookie;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::jar::Kept;

const PREFIX: &str = "kept.";

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct KeptItem {
    /// 1 to 80 of `a-z`, `0-9`, `.`, `_` and `-`.
    name: String,
    /// Any JSON, which comes back exactly as it was written. Null deletes the item.
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    value: Box<RawValue>,
}

impl KeptItem {
    pub(super) fn is_well_named(&self) -> bool {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-');
        matches!(self.name.len(), 1..=80) && self.name.bytes().all(is_allowed)
    }

    pub(super) fn is_deleted(&self) -> bool {
        self.value.get() == "null"
    }
}

impl Kept for KeptItem {
    fn name(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    /// Its JSON in base64url, with no padding. This is a stored format.
    fn value(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.value.get())
    }

    fn read(cookie: &Cookie) -> Option<Self> {
        let name = cookie.name().strip_prefix(PREFIX)?.to_owned();
        let json = BASE64_URL_SAFE_NO_PAD.decode(cookie.value()).ok()?;
        let value = serde_json::from_slice(&json).ok()?;
        Some(Self { name, value }).filter(|item| item.is_well_named() && !item.is_deleted())
    }
}
