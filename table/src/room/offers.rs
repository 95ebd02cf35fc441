//! What takes both players' consent: a takeback, a draw, a count and a rematch.

use serde::{Deserialize, Serialize};
use siembra_core::{Outcome, Reason, Side, Sides};

use super::clock::Now;
use super::command::{Decision, allow};
use super::game::Ending;
use super::{Event, Mode, Refusal, Room, Seats, Status, Terms};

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
    /// Those of the pending offer, if it is of a rematch on other terms.
    terms: Option<Box<Terms>>,
    /// The version in which the pending offer was made.
    made_in: u64,
    pub(super) last: Option<EndedOffer>,
    /// For each kind, whether it has been made since the board last changed.
    made: Sides<[bool; 4]>,
    declined: Sides<[u8; 4]>,
}

impl Offers {
    /// Folds in the event that makes `version`.
    pub(super) fn follow(&mut self, event: &Event, version: u64) {
        if let Some(offer) = event.offer() {
            if let Some(replaced) = self.pending {
                self.made[replaced.by][replaced.kind as usize] = false;
            }
            // To change one's own terms is to withdraw them.
            if self.pending == Some(offer) {
                self.count_decline(offer);
            }
            self.end(OfferEnding::Replaced, version);
            (self.pending, self.made_in) = (Some(offer), version);
            if let Event::OfferedTerms { terms, .. } = event {
                self.terms = Some(terms.clone());
            }
            self.made[offer.by][offer.kind as usize] = true;
            return;
        }
        let granted = match event {
            Event::Declined(offer) | Event::Withdrew(offer) => {
                self.count_decline(*offer);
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

    fn count_decline(&mut self, Offer { kind, by }: Offer) {
        let declined = &mut self.declined[by][kind as usize];
        *declined = declined.saturating_add(1);
    }

    fn end(&mut self, ending: OfferEnding, version: u64) {
        self.terms = None;
        if let Some(offer) = self.pending.take() {
            self.last = Some(EndedOffer {
                offer,
                ending,
                version,
            });
        }
    }

    /// Whether this very offer is the one that waits.
    fn is_pending(&self, offer: Offer, terms: Option<&Terms>) -> bool {
        self.pending == Some(offer) && self.terms.as_deref() == terms
    }

    fn check_fresh(&self, offer: Offer, terms: Option<&Terms>) -> Result<(), Refusal> {
        let Offer { kind, by } = offer;
        let changes_its_terms = self.pending == Some(offer) && !self.is_pending(offer, terms);
        allow(
            !self.made[by][kind as usize] || changes_its_terms,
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
        !self.is_log_full()
            && self
                .check_offer(Offer { kind, by }, self.offered_terms())
                .is_ok()
    }

    pub(crate) fn offered_terms(&self) -> Option<&Terms> {
        self.offers.terms.as_deref()
    }

    /// How many moves of each side the pending offer would undo, if it is of a takeback.
    pub(crate) fn undone_by_offer(&self) -> Option<Sides<u32>> {
        let offer = (self.offers.pending).filter(|offer| offer.kind == OfferKind::Takeback)?;
        let (mut undone, plies) = (Sides::default(), self.game.plies());
        let kept = self.turn_to_take_back(offer.by).unwrap_or(plies.len());
        for ply in plies.iter().skip(kept) {
            undone[ply.side] += 1;
        }
        Some(undone)
    }

    fn check_offer(&self, offer: Offer, terms: Option<&Terms>) -> Result<(), Refusal> {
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
        if self.meets_pending(offer, terms) {
            return Ok(());
        }
        self.offers.check_fresh(offer, terms)
    }

    /// Whether the other side already has the same on offer. Two takebacks are not the same.
    fn meets_pending(&self, Offer { kind, by }: Offer, terms: Option<&Terms>) -> bool {
        let by = by.other();
        kind != OfferKind::Takeback && self.offers.is_pending(Offer { kind, by }, terms)
    }

    /// On one device it is the last turn, whoever played it.
    fn turn_to_take_back(&self, by: Side) -> Option<usize> {
        let last = self.game.plies().last()?.side;
        self.game
            .last_turn_of(if self.mode == Mode::Local { last } else { by })
    }

    pub(super) fn offer(
        &self,
        by: Side,
        kind: OfferKind,
        terms: Option<Box<Terms>>,
        now: Now,
    ) -> Decision {
        let offer = Offer { kind, by };
        self.check_offer(offer, terms.as_deref())?;
        if self.mode != Mode::Online || self.meets_pending(offer, terms.as_deref()) {
            return self.carry_out(offer, terms, now);
        }
        let plain = Event::Offered(offer);
        (terms.map_or(plain, |terms| Event::OfferedTerms { by, terms })).into()
    }

    pub(super) fn answer(
        &self,
        seats: Seats,
        kind: OfferKind,
        accept: bool,
        as_of: Option<u64>,
        now: Now,
    ) -> Decision {
        let by = seats.any()?.other();
        let offer = Offer { kind, by };
        let is_unseen = as_of.is_some_and(|seen| seen < self.offers.made_in);
        if self.offers.pending != Some(offer) || is_unseen {
            Err(Refusal::NoOffer)
        } else if accept {
            self.carry_out(offer, self.offers.terms.clone(), now)
        } else {
            Event::Declined(offer).into()
        }
    }

    pub(super) fn withdraw_offer(&self, seats: Seats) -> Decision {
        seats.any()?;
        let own = self.offers.pending.filter(|offer| seats.holds(offer.by));
        Event::Withdrew(own.ok_or(Refusal::NoOffer)?).into()
    }

    fn carry_out(&self, offer: Offer, terms: Option<Box<Terms>>, now: Now) -> Decision {
        match offer.kind {
            OfferKind::Takeback => self.take_back(offer.by, now),
            OfferKind::Draw => super::play::end(None, Reason::Draw, now).into(),
            OfferKind::Count => self.count(now),
            OfferKind::Rematch => {
                let present = self.terms();
                let next = terms.as_deref().unwrap_or(&present);
                let position = self.deal_again(next)?;
                let days = (next.time_control)
                    .filter(|it| it.days().is_some() && self.mode == Mode::Online);
                let clock = days.map(|it| it.start().switch(now.uptime, position.board().turn));
                Event::Rematched {
                    position,
                    terms,
                    clock,
                }
                .into()
            }
        }
    }

    /// Minutes that were used stay used, and clocks that have started keep running.
    fn take_back(&self, by: Side, now: Now) -> Decision {
        let plies = self.turn_to_take_back(by).ok_or(Refusal::NoOffer)?;
        let next = self.timed(self.game.position_before(plies).board().turn);
        let clock = now.switch(next.filter(|_| self.is_timed || self.has_days()));
        let clock =
            (clock.zip(self.time_control)).map(|(clock, control)| control.for_a_new_turn(clock));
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
