//! Decisions about seats: taking one, getting back into one, and the maker's powers.
//!
//! An opponent could approve their own request for a seat. So a request only ever adds a token,
//! an older token can revoke a newer one, and the maker's powers belong to the first token alone.

use serde::{Deserialize, Serialize};
use siembra_core::{Side, Sides};

use super::clock::Now;
use super::command::{Decision, allow};
use super::{Context, Event, KeyId, KeyUse, KeyUseCount, Mode, Name, Refusal, Room, Seats, Status};
use crate::ids::TokenHash;
use crate::time::Timestamp;

/// Tokens that may be added to one seat.
const MAX_ADDED_KEYS: usize = 8;

/// Requests may come this many at once, and then one for each pause. So a stranger with the link
/// cannot nag without end, and cannot use them up for good either.
const REQUEST_BURST: i64 = 20;
const REQUEST_PAUSE_MS: i64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRequest {
    pub side: Side,
    pub token: TokenHash,
    /// Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    code: Option<u16>,
}

impl SeatRequest {
    /// `chance` must be beyond the asker's choosing, or they could copy the code of another's request.
    pub fn new(side: Side, token: TokenHash, chance: u32) -> Self {
        let code = u16::try_from(chance % 10_000).ok();
        Self { side, token, code }
    }

    /// Four digits by which two people can check that they mean the same request.
    pub fn code(self) -> String {
        let [high, low, ..] = self.token.0;
        format!(
            "{:04}",
            self.code
                .unwrap_or(u16::from_be_bytes([high, low]) % 10_000)
        )
    }
}

impl Room {
    pub fn seats_of(&self, token: Option<TokenHash>) -> Seats {
        Seats::from_fn(|side| token.is_some_and(|token| self.seats[side].key_of(token).is_some()))
    }

    pub fn key_of(&self, token: Option<TokenHash>) -> Option<KeyId> {
        let key = |side| self.seats[side].key_of(token?);
        Side::BOTH.into_iter().find_map(key)
    }

    /// Every token that holds a seat.
    pub fn tokens(&self) -> Vec<TokenHash> {
        let seats = Side::BOTH.into_iter();
        seats.flat_map(|side| self.seats[side].tokens()).collect()
    }

    pub fn added_keys(&self) -> Sides<Vec<KeyId>> {
        Sides::from_fn(|side| self.seats[side].added_keys().collect())
    }

    pub fn names(&self) -> Sides<Option<&Name>> {
        Sides::from_fn(|side| self.seats[side].name.as_ref())
    }

    pub(super) fn free_seat(&self) -> Option<Side> {
        let free = Side::BOTH
            .into_iter()
            .find(|&side| self.seats[side].is_free());
        free.filter(|_| self.mode == Mode::Online && self.fixture.is_none())
    }

    pub(super) fn sit(&self, token: TokenHash, name: Option<Name>, now: Now) -> Decision {
        // A retry after a lost answer.
        if self.key_of(Some(token)).is_some() {
            return Ok(None);
        }
        let side = self.free_seat().ok_or(Refusal::RoomFull)?;
        let clock = (now.switch(self.game.board().turn)).filter(|_| self.has_days());
        Event::Seated {
            side,
            token,
            name,
            clock,
        }
        .into()
    }

    pub(super) fn rename(&self, seats: Seats, side: Option<Side>, name: Option<Name>) -> Decision {
        seats.any()?;
        let unclear = Refusal::NotAllowed("you hold both seats, so say which side has this name");
        let side = side.or(seats.single()).ok_or(unclear)?;
        allow(seats.holds(side), "you can name only a side that you hold")?;
        if self.seats[side].name == name {
            return Ok(None);
        }
        Event::Renamed { side, name }.into()
    }

    pub(super) fn ask_for_seat(&self, request: SeatRequest, context: Context) -> Decision {
        allow(
            self.mode == Mode::Online,
            "only a game between two people has seats to ask for",
        )?;
        allow(
            self.free_seat().is_none(),
            "there is no other player yet to approve that",
        )?;
        let asker = |request: SeatRequest| (request.side, request.token);
        if self.seat_request.map(asker) == Some(asker(request)) {
            return Ok(None);
        }
        allow(
            self.key_of(Some(request.token)).is_none(),
            "this token has a seat already",
        )?;
        if context.connected[request.side] {
            return Err(Refusal::SeatInUse);
        }
        let added = self.seats[request.side].added_keys().count();
        allow(added < MAX_ADDED_KEYS, "that seat has too many devices")?;
        if self.requests_owed(context.date) >= REQUEST_BURST * REQUEST_PAUSE_MS {
            return Err(Refusal::TooManyRequests);
        }
        Event::SeatAsked(request).into()
    }

    pub(super) fn count_request(&mut self, at: Timestamp) {
        self.requests_paid_at = Timestamp(at.0 + self.requests_owed(at) + REQUEST_PAUSE_MS);
    }

    /// In milliseconds. Far more than a burst can only come of a date that has since been put back.
    fn requests_owed(&self, now: Timestamp) -> i64 {
        let owed = self.requests_paid_at.0.saturating_sub(now.0);
        let is_possible = (0..2 * REQUEST_BURST * REQUEST_PAUSE_MS).contains(&owed);
        if is_possible { owed } else { 0 }
    }

    /// Ends the request that stands, if it is `meant`.
    pub(super) fn end_request(&self, meant: impl Fn(&SeatRequest) -> bool) -> Option<Event> {
        self.seat_request.filter(meant).map(|_| Event::SeatRefused)
    }

    /// Marks an event as the doing of an added token, if it is.
    pub(super) fn attribute(
        &self,
        event: Event,
        sender: Option<TokenHash>,
        key_use: Option<KeyUse>,
    ) -> Event {
        let key = self.key_of(sender).filter(|&key| key != KeyId::FIRST);
        match (self.seats_of(sender).single(), key, key_use) {
            (Some(side), Some(key), Some(key_use)) => Event::ByAddedKey {
                side,
                key,
                key_use,
                event: event.into(),
            },
            _ => event,
        }
    }

    pub(crate) fn key_uses(&self) -> Sides<&[KeyUseCount]> {
        Sides::from_fn(|side| &self.seats[side].key_uses.0[..])
    }

    /// The `code` makes sure that the answer is to the request that the player saw.
    pub(super) fn admit(
        &self,
        seats: Seats,
        code: &str,
        accept: bool,
        connected: Sides<bool>,
    ) -> Decision {
        let side = seats.any()?.other();
        let is_meant = |request: &SeatRequest| request.side == side && request.code() == code;
        let request = self.seat_request.filter(is_meant).ok_or(Refusal::NoOffer)?;
        if !accept {
            Event::SeatRefused.into()
        } else if connected[side] {
            Err(Refusal::SeatInUse)
        } else {
            Event::SeatGranted(request).into()
        }
    }

    pub(super) fn revoke(&self, sender: Option<TokenHash>, key: KeyId) -> Decision {
        let side = self.seats_of(sender).any()?;
        let is_added = self.seats[side].added_keys().any(|added| added == key);
        let is_newer = self.key_of(sender) < Some(key);
        allow(
            is_added && is_newer,
            "you can revoke only a key added to your seat after your own",
        )?;
        Event::Revoked { side, key }.into()
    }

    pub fn may_free_seat(&self) -> bool {
        let is_playing = self.mode == Mode::Online && self.status() == Status::Playing;
        is_playing && self.fixture.is_none() && !self.seats[self.maker.other()].has_played
    }

    pub(super) fn free(&self, sender: Option<TokenHash>) -> Decision {
        self.check_maker(sender)?;
        allow(
            self.may_free_seat(),
            "a seat can be freed only until its holder moves",
        )?;
        Event::Freed {
            side: self.maker.other(),
        }
        .into()
    }

    pub fn check_maker(&self, sender: Option<TokenHash>) -> Result<(), Refusal> {
        let side = self.seats_of(sender).any()?;
        allow(self.fixture.is_none(), "a tournament's room has no maker")?;
        let is_maker = side == self.maker && self.key_of(sender) == Some(KeyId::FIRST);
        allow(is_maker, "only the room's maker can do that")
    }
}
