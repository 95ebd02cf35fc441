//! Who holds each seat. A seat belongs to a token, not to a connection.

use serde::{Serialize, Serializer};
use siembra_core::{Side, Sides};

use super::Name;
use crate::ids::TokenHash;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Seat {
    holder: Option<TokenHash>,
    pub(super) name: Option<Name>,
}

impl Seat {
    pub(super) fn grant(&mut self, token: TokenHash) {
        self.holder = Some(token);
    }

    pub(super) fn is_free(&self) -> bool {
        self.holder.is_none()
    }

    pub(super) fn is_held_by(&self, token: TokenHash) -> bool {
        self.holder == Some(token)
    }
}

/// The sides that someone plays: none, one or both. It is sent as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seats(Sides<bool>);

impl Seats {
    pub(crate) const NONE: Self = Self(Sides {
        south: false,
        north: false,
    });

    pub(super) fn only(side: Side) -> Self {
        Self::from_fn(|seat| seat == side)
    }

    pub(super) fn from_fn(holds: impl FnMut(Side) -> bool) -> Self {
        Self(Sides::from_fn(holds))
    }

    pub(crate) fn holds(self, side: Side) -> bool {
        self.0[side]
    }

    /// The side, if there is exactly one.
    pub(super) fn single(self) -> Option<Side> {
        self.sides().next().filter(|side| !self.holds(side.other()))
    }

    pub(crate) fn sides(self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(move |&side| self.holds(side))
    }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.sides())
    }
}
