//! Who holds each seat. A seat belongs to tokens, not to a connection.

use serde::{Deserialize, Serialize, Serializer};
use siembra_core::{Side, Sides};

use super::key_uses::KeyUses;
use super::{Name, Refusal};
use crate::ids::TokenHash;

/// Tells one of a seat's tokens from another in public. Older tokens have smaller ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct KeyId(pub(super) u64);

impl KeyId {
    /// The token with which the seat was taken.
    pub(super) const FIRST: Self = Self(0);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Seat {
    keys: Vec<(KeyId, TokenHash)>,
    pub(super) name: Option<Name>,
    /// Whether its holder has ever moved in this room, even if that was taken back.
    pub(super) has_played: bool,
    pub(super) muted: bool,
    /// What was said up to this version was said to an earlier holder.
    pub(super) hears_chat_after: u64,
    pub(super) key_uses: KeyUses,
}

impl Seat {
    pub(super) fn taken(token: TokenHash, name: Option<Name>) -> Self {
        Self {
            keys: vec![(KeyId::FIRST, token)],
            name,
            ..Self::default()
        }
    }

    /// Makes `token` its only one.
    pub(super) fn hand_to(&mut self, token: Option<TokenHash>) {
        self.keys = Vec::from_iter(token.map(|token| (KeyId::FIRST, token)));
    }

    pub(super) fn add(&mut self, key: KeyId, token: TokenHash) {
        self.keys.push((key, token));
    }

    pub(super) fn revoke(&mut self, key: KeyId) {
        self.keys.retain(|&(held, _)| held != key);
    }

    pub(super) fn keep_only_the_first_key(&mut self) {
        self.keys.truncate(1);
    }

    pub(super) fn is_free(&self) -> bool {
        self.keys.is_empty()
    }

    pub(super) fn key_of(&self, token: TokenHash) -> Option<KeyId> {
        let held = self.keys.iter().find(|&&(_, held)| held == token);
        held.map(|&(key, _)| key)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.keys.iter().map(|&(_, token)| token)
    }

    pub(super) fn added_keys(&self) -> impl Iterator<Item = KeyId> {
        self.keys.iter().skip(1).map(|&(key, _)| key)
    }
}

/// The sides that someone plays: none, one or both. It is sent as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "Vec<Side>")
)]
pub struct Seats(Sides<bool>);

impl Seats {
    pub const NONE: Self = Self(Sides {
        south: false,
        north: false,
    });

    pub(super) fn only(side: Side) -> Self {
        Self::from_fn(|seat| seat == side)
    }

    pub(super) fn from_fn(holds: impl FnMut(Side) -> bool) -> Self {
        Self(Sides::from_fn(holds))
    }

    pub fn holds(self, side: Side) -> bool {
        self.0[side]
    }

    /// One of the sides, or else the refusal that a watcher gets.
    pub(super) fn any(self) -> Result<Side, Refusal> {
        self.sides().next().ok_or(Refusal::NotSeated)
    }

    /// The side, if there is exactly one.
    pub(super) fn single(self) -> Option<Side> {
        self.sides().next().filter(|side| !self.holds(side.other()))
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(move |&side| self.holds(side))
    }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.sides())
    }
}
