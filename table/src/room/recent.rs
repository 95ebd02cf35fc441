//! The last few things that happened in a room, for someone who comes back to it.

use std::collections::VecDeque;

use serde::Serialize;
use siembra_core::{Side, Sides};

use super::{Event, OfferKind, Room};
use crate::time::Timestamp;

const KEPT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Happening {
    /// The version that it led to.
    version: u64,
    /// In milliseconds since 1970.
    time: Timestamp,
    /// How many moves the game had had after it.
    ply: usize,
    #[serde(flatten)]
    what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum What {
    Joined {
        side: Side,
    },
    /// One side's moves in a row.
    Moves {
        side: Side,
        count: usize,
    },
    /// A round ended with these seeds, and another began.
    Round {
        round: u16,
        seeds: Sides<u32>,
    },
    /// The offer of `side` was declined.
    Declined {
        side: Side,
        offer: OfferKind,
    },
    Takeback,
    /// The game ended, and not by a move.
    Ended,
    Rematch,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Recent(VecDeque<Happening>);

impl Room {
    pub fn recent(&self) -> Vec<Happening> {
        self.recent.0.iter().copied().collect()
    }

    /// Comes before the event is folded in, but after the version has risen.
    pub(super) fn follow_recent(&mut self, event: &Event, at: Timestamp) {
        let (version, plies, recent) = (self.version, self.game.plies().len(), &mut self.recent.0);
        let (ply, what) = match *event {
            Event::Seated { side, .. } => (plies, What::Joined { side }),
            Event::Moved { ref ply, .. } => {
                let (side, mut count) = (ply.side, 1);
                if let Some(What::Moves {
                    side: last,
                    count: before,
                }) = recent.back().map(|it| it.what)
                    && last == side
                {
                    count += before;
                    recent.pop_back();
                }
                (plies + 1, What::Moves { side, count })
            }
            Event::Declined(offer) => (
                plies,
                What::Declined {
                    side: offer.by,
                    offer: offer.kind,
                },
            ),
            Event::TookBack { plies, .. } => (plies, What::Takeback),
            Event::Ended { .. } => (plies, What::Ended),
            Event::Rematched { .. } => (0, What::Rematch),
            Event::Freed { .. } => return recent.clear(),
            _ => return,
        };
        if !matches!(what, What::Declined { .. }) {
            self.moved_at = at;
        }
        let mut push = |what| {
            if recent.len() == KEPT {
                recent.pop_front();
            }
            recent.push_back(Happening {
                version,
                time: at,
                ply,
                what,
            });
        };
        push(what);

        if let (Event::Moved { ply, .. }, Some(round)) = (event, self.game.position().board().round)
            && let board = ply.position.board()
            && board.round > Some(round)
        {
            // Each side has filled its row from what it won.
            let held = |side| board.pits[side].iter().chain([&board.stores[side]]);
            let seeds = Sides::from_fn(|side| held(side).copied().map(u32::from).sum());
            push(What::Round { round, seeds });
        }
    }
}
