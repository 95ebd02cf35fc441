//! What takes both players' consent: a takeback, a draw, a count and a rematch.

use serde::{Deserialize, Serialize};
use siembra_core::{Outcome, Reason, Side, Sides};

use super::clock::Now;
use super::command::{Decision, allow};
use super::game::Ending;
use super::{Event, Mode, Refusal, Room, Seats, Status};

/// After this many refusals or withdrawals of one kind in a game, asking again is nagging.
const MAX_DECLINED: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Takeback,
    Draw,
    Count,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct Offer {
    pub(super) kind: OfferKind,
    pub(super) by: Side,
}

/// An offer that waits for its answer.
#[derive(PartialEq, Serialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(rename = "Offer")
)]
pub(crate) struct StandingOffer {
    #[serde(flatten)]
    offer: Offer,
    /// Only for a takeback: how many moves of each side accepting it would undo.
    #[serde(skip_serializing_if = "Option::is_none")]
    undoes: Option<Sides<u32>>,
}

/// An offer that no longer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct EndedOffer {
    #[serde(flatten)]
    offer: Offer,
    ending: OfferEnding,
    /// The version in which it ended.
    version: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum OfferEnding {
    Accepted,
    Declined,
    /// Whoever made it took it back.
    Withdrawn,
    /// The game moved on, or ended.
    Lapsed,
    /// Another offer was made.
    Replaced,
}

/// The offers of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Offers {
    pub(super) pending: Option<Offer>,
    pub(super) last: Option<EndedOffer>,
    /// For each kind, whether it has been made since the board last changed.
    made: Sides<[bool; 4]>,
    declined: Sides<[u8; 4]>,
}

impl Offers {
    /// Folds in the event that makes `version`.
    pub(super) fn follow(&mut self, event: &Event, version: u64) {
        let granted = match event {
            Event::Offered(offer) => {
                if let Some(replaced) = self.pending {
                    self.made[replaced.by][replaced.kind as usize] = false;
                }
                self.end(OfferEnding::Replaced, version);
                self.pending = Some(*offer);
                self.made[offer.by][offer.kind as usize] = true;
                return;
            }
            Event::Declined(offer) | Event::Withdrew(offer) => {
                let declined = &mut self.declined[offer.by][offer.kind as usize];
                *declined = declined.saturating_add(1);
                // No move can follow a finished game, to let it be made again.
                self.made[offer.by][OfferKind::Rematch as usize] = false;
                let ending = match event {
                    Event::Withdrew(_) => OfferEnding::Withdrawn,
                    _ => OfferEnding::Declined,
                };
                return self.end(ending, version);
            }
            // Whoever still talks may have changed their mind.
            Event::Said { side, .. } => {
                return self.declined[side.other()][OfferKind::Rematch as usize] = 0;
            }
            Event::Freed { .. } => {
                self.declined = Sides::default();
                None
            }
            Event::Moved { .. } => None,
            Event::TookBack { .. } => Some(OfferKind::Takeback),
            Event::Rematched { .. } => {
                self.declined = Sides::default();
                Some(OfferKind::Rematch)
            }
            Event::Ended { ending, .. } => match ending.outcome.reason {
                Reason::Draw => Some(OfferKind::Draw),
                Reason::Count => Some(OfferKind::Count),
                _ => None,
            },
            _ => return,
        };
        self.made = Sides::default();
        match self.pending {
            Some(offer) if Some(offer.kind) == granted => self.end(OfferEnding::Accepted, version),
            _ => self.end(OfferEnding::Lapsed, version),
        }
    }

    fn end(&mut self, ending: OfferEnding, version: u64) {
        if let Some(offer) = self.pending.take() {
            self.last = Some(EndedOffer {
                offer,
                ending,
                version,
            });
        }
    }

    fn check_fresh(&self, Offer { kind, by }: Offer) -> Result<(), Refusal> {
        allow(
            !self.made[by][kind as usize],
            "you have made that offer already",
        )?;
        let declined = self.declined[by][kind as usize];
        allow(
            declined < MAX_DECLINED,
            "that offer has been declined or withdrawn too often",
        )
    }
}

impl Room {
    pub(crate) fn may_offer(&self, by: Side, kind: OfferKind) -> bool {
        !self.is_log_full() && self.check_offer(Offer { kind, by }).is_ok()
    }

    pub(crate) fn standing_offer(&self) -> Option<StandingOffer> {
        let offer = self.offers.pending?;
        let undoes = (offer.kind == OfferKind::Takeback).then(|| {
            let (mut undone, plies) = (Sides::default(), self.game.plies());
            let kept = self.turn_to_take_back(offer.by).unwrap_or(plies.len());
            for ply in plies.iter().skip(kept) {
                undone[ply.side] += 1;
            }
            undone
        });
        Some(StandingOffer { offer, undoes })
    }

    fn check_offer(&self, offer: Offer) -> Result<(), Refusal> {
        let is_alone = self.mode != Mode::Online;
        let played_out = self.game.position().board().turn.is_none();
        match (offer.kind, self.status()) {
            (OfferKind::Rematch, status) => {
                allow(self.fixture.is_none(), "a tournament's game has no rematch")?;
                allow(
                    status == Status::Finished,
                    "a rematch follows a finished game",
                )?;
            }
            (_, Status::Playing) => {}
            // With no opponent to rob of a win, even the last move can be taken back.
            (OfferKind::Takeback, Status::Finished) if is_alone && played_out => {}
            _ => return Err(Refusal::NotPlaying),
        }
        match offer.kind {
            OfferKind::Takeback => {
                let has_turn = self.turn_to_take_back(offer.by).is_some();
                allow(has_turn, "you have no move to take back")?;
            }
            OfferKind::Draw => allow(self.strength.is_none(), "the computer plays on")?,
            OfferKind::Count | OfferKind::Rematch => {}
        }
        if self.meets_pending(offer) {
            return Ok(());
        }
        self.offers.check_fresh(offer)
    }

    /// Whether the other side already has the same on offer. Two takebacks are not the same.
    fn meets_pending(&self, Offer { kind, by }: Offer) -> bool {
        let by = by.other();
        kind != OfferKind::Takeback && self.offers.pending == Some(Offer { kind, by })
    }

    /// On one device it is the last turn, whoever played it.
    fn turn_to_take_back(&self, by: Side) -> Option<usize> {
        let last = self.game.plies().last()?.side;
        self.game
            .last_turn_of(if self.mode == Mode::Local { last } else { by })
    }

    pub(super) fn offer(&self, seats: Seats, kind: OfferKind, now: Now) -> Decision {
        let by = seats.any()?;
        let offer = Offer { kind, by };
        self.check_offer(offer)?;
        if self.mode != Mode::Online || self.meets_pending(offer) {
            self.carry_out(offer, now)
        } else {
            Event::Offered(offer).into()
        }
    }

    pub(super) fn answer(&self, seats: Seats, kind: OfferKind, accept: bool, now: Now) -> Decision {
        let by = seats.any()?.other();
        let offer = Offer { kind, by };
        if self.offers.pending != Some(offer) {
            Err(Refusal::NoOffer)
        } else if accept {
            self.carry_out(offer, now)
        } else {
            Event::Declined(offer).into()
        }
    }

    pub(super) fn withdraw_offer(&self, seats: Seats) -> Decision {
        seats.any()?;
        let own = self.offers.pending.filter(|offer| seats.holds(offer.by));
        Event::Withdrew(own.ok_or(Refusal::NoOffer)?).into()
    }

    fn carry_out(&self, offer: Offer, now: Now) -> Decision {
        match offer.kind {
            OfferKind::Takeback => self.take_back(offer.by, now),
            OfferKind::Draw => super::play::end(None, Reason::Draw, now).into(),
            OfferKind::Count => self.count(now),
            OfferKind::Rematch => {
                let start = self.game.position_before(0);
                let (rules, last) = (start.rules(), start.board().turn);
                let opener = match self.computer() {
                    Some(computer) if rules.game().opener_wins => computer.other(),
                    _ => last.map_or(Side::South, Side::other),
                };
                // A decision has no chance of its own, and the millisecond will do for one. The
                // version lies above it, so that the two cannot cancel out. A handover deals again,
                // so another formula would strand the games that are on devices.
                let seed = self.moved_at.0.cast_unsigned() ^ (self.version << 44);
                let position = rules.deal(opener, seed);
                Event::Rematched { position }.into()
            }
        }
    }

    /// Time that was used stays used, and clocks that have started keep running.
    fn take_back(&self, by: Side, now: Now) -> Decision {
        let plies = self.turn_to_take_back(by).ok_or(Refusal::NoOffer)?;
        let next = self.timed(self.game.position_before(plies).board().turn);
        let clock = now.switch(next.filter(|_| self.is_timed));
        Event::TookBack { plies, clock }.into()
    }

    pub(super) fn count(&self, now: Now) -> Decision {
        let counted = self.game.position().count();
        let (winner, reason) = (counted.position.board().leader(), Reason::Count);
        let ending = Ending {
            counted: Some(counted.position),
            ..Outcome { winner, reason }.into()
        };
        now.end(ending).into()
    }
}
