//! What each player should be called back to the room for. Nobody is called for their own action.

use serde::Serialize;
use siembra_core::{Reason, Side, Sides};

use super::{Clock, Event, Mode, Offer, Room};
use crate::time::Timestamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CallKind {
    Turn,
    /// Their days are running out.
    Clock,
    Joined,
    Offer,
    SeatRequest,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub kind: CallKind,
    /// Whoever has seen this version needs no call.
    pub version: u64,
    pub at: Timestamp,
}

impl Call {
    /// A tournament's game has begun, and south opens it.
    pub(super) fn to_both_boards(at: Timestamp) -> Sides<Option<Self>> {
        let call = |kind| {
            Some(Self {
                kind,
                version: 1,
                at,
            })
        };
        Sides {
            south: call(CallKind::Turn),
            north: call(CallKind::Joined),
        }
    }
}

impl Room {
    /// The latest call for `side`, while its cause stands.
    pub fn call(&self, side: Side) -> Option<Call> {
        self.calls[side].filter(|call| match call.kind {
            CallKind::Turn | CallKind::Clock => self.to_move() == Some(side),
            CallKind::Offer => self.offers.pending.is_some(),
            CallKind::SeatRequest => self.seat_request.is_some(),
            CallKind::Joined | CallKind::Finished => true,
        })
    }

    /// Comes before the event is folded in, but after the version has risen.
    pub(super) fn follow_calls(&mut self, event: &Event, at: Timestamp) {
        if self.mode != Mode::Online {
            return;
        }
        let version = self.version;
        let call = |kind| Some(Call { kind, version, at });
        let is_for_an_offer = |call: Call| call.kind == CallKind::Offer;
        let answerer = self.offers.pending.map(|offer| offer.by.other());
        let asked = self.seat_request.map(|request| request.side.other());
        let (actor, kind) = match event {
            Event::Seated { side, .. } => (Some(*side), Some(CallKind::Joined)),
            Event::Moved { ply, .. } => match ply.position.board().turn {
                Some(next) => (Some(ply.side), (next != ply.side).then_some(CallKind::Turn)),
                None => (Some(ply.side), Some(CallKind::Finished)),
            },
            Event::Ended { ending, .. } => match ending.outcome.reason {
                Reason::Time | Reason::Ruling | Reason::Forfeit | Reason::Unplayed => {
                    return self.calls = Sides::from_fn(|_| call(CallKind::Finished));
                }
                Reason::Resign => (
                    ending.outcome.winner.map(Side::other),
                    Some(CallKind::Finished),
                ),
                _ => (answerer, Some(CallKind::Finished)),
            },
            Event::Warned {
                clock:
                    Clock {
                        running: Some(mover),
                        ..
                    },
            } => return self.calls[*mover] = call(CallKind::Clock),
            Event::Offered(Offer { by, .. }) | Event::OfferedTerms { by, .. } => {
                let earlier = self.calls[by.other()];
                if !earlier.is_some_and(is_for_an_offer) {
                    self.call_before_offer = earlier;
                }
                (Some(*by), Some(CallKind::Offer))
            }
            Event::Withdrew(offer) => {
                // It keeps its version, so nobody is alerted twice to one turn.
                let earlier = self.call_before_offer.take().map(|it| Call { at, ..it });
                if self.calls[offer.by.other()].is_some_and(is_for_an_offer) {
                    self.calls[offer.by.other()] = earlier;
                }
                (Some(offer.by), None)
            }
            Event::TookBack { .. } | Event::Rematched { .. } => (answerer, Some(CallKind::Turn)),
            Event::Declined(_) => (answerer, None),
            Event::SeatGranted(_) | Event::SeatRefused => (asked, None),
            Event::SeatAsked(request) => {
                return self.calls[request.side.other()] = call(CallKind::SeatRequest);
            }
            Event::Freed { .. } => return self.calls = Sides::default(),
            _ => return,
        };
        let Some(actor) = actor else { return };
        self.calls[actor] = None;
        if let Some(kind) = kind {
            self.calls[actor.other()] = call(kind);
        }
    }
}
