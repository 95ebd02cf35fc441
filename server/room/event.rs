//! A room's log: one [`Founding`], then an [`Event`] for each later version.
//!
//! These types are the stored format. Add variants, and fields that have defaults; never rename
//! or remove one.

use serde::{Deserialize, Serialize};
use siembra_core::{Level, Position, Side};

use super::{Mode, Name, Ply};
use crate::ids::TokenHash;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Founding {
    pub(crate) mode: Mode,
    /// Set in a `computer` room, and only there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Level>,
    pub(crate) maker: TokenHash,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<Name>,
    pub(crate) position: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Seated {
        side: Side,
        token: TokenHash,
        name: Option<Name>,
    },
    Renamed {
        side: Side,
        name: Option<Name>,
    },
    Moved(Ply),
}
