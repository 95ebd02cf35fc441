//! What added tokens have done in a seat's name. An opponent can add one, so its holder must be told.

use serde::{Deserialize, Serialize};

use super::KeyId;

/// Beyond this, a use is counted with the last of its kind, whichever token did that.
const KEPT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum KeyUse {
    Move,
    Resign,
    Offer,
    Accept,
    Decline,
    Rename,
    Chat,
    Mute,
    Revoke,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct KeyUseCount {
    key: KeyId,
    #[serde(rename = "deed")]
    key_use: KeyUse,
    count: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct KeyUses(pub(super) Vec<KeyUseCount>);

impl KeyUses {
    pub(super) fn add(&mut self, key: KeyId, key_use: KeyUse) {
        let is_full = self.0.len() >= KEPT;
        let alike =
            |done: &&mut KeyUseCount| done.key_use == key_use && (is_full || done.key == key);
        if let Some(done) = self.0.iter_mut().rfind(alike) {
            (done.key, done.count) = (done.key.max(key), done.count.saturating_add(1));
        } else {
            let count = 1;
            self.0.push(KeyUseCount {
                key,
                key_use,
                count,
            });
        }
    }
}
