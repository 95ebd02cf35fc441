//! Who has a socket in a room. It is not stored, but nodes exchange it through the store.

use serde::Serialize;
use siembra_core::Sides;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Presence {
    pub connected: Sides<bool>,
    pub watchers: usize,
    /// Whose socket was on a node that has lately fallen silent.
    #[serde(skip)]
    pub cut_off: Sides<bool>,
}

impl Presence {
    /// Everyone who is in either.
    pub fn with(self, more: Self) -> Self {
        Self {
            connected: Sides::from_fn(|side| self.connected[side] || more.connected[side]),
            cut_off: Sides::from_fn(|side| self.cut_off[side] || more.cut_off[side]),
            watchers: self.watchers.saturating_add(more.watchers),
        }
    }
}
