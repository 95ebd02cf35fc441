//! Who has a socket in a room. It is not stored, but nodes exchange it through the store.

use serde::Serialize;
use siembra_core::Sides;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Presence {
    pub(crate) connected: Sides<bool>,
    pub(crate) watchers: usize,
    /// Whose socket was on a node that has lately fallen silent.
    #[serde(skip)]
    pub(crate) cut_off: Sides<bool>,
}

impl Presence {
    /// Everyone who is in either.
    pub(crate) fn with(self, more: Self) -> Self {
        Self {
            connected: Sides::from_fn(|side| self.connected[side] || more.connected[side]),
            cut_off: Sides::from_fn(|side| self.cut_off[side] || more.cut_off[side]),
            watchers: self.watchers.saturating_add(more.watchers),
        }
    }
}
