//! Pits that play is different for.

use serde::{Deserialize, Serialize};

/// What sets a pit apart. A marked pit holds no seeds between moves, and so cannot be sown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// It is out of the round, at the right of its row.
    Closed,
    /// It is out of the round, at the left of its row.
    Burnt,
    /// Every seed that falls in it goes to the other side's store.
    Tuzdyk,
}
