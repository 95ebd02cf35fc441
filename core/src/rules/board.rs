//! The board that every game shares, and the ways in which seeds move on it.

use std::cmp::Ordering;
use std::mem::{swap, take};

use serde::{Deserialize, Serialize};

use crate::rules::step::Witness;
use crate::{Mark, Pit, Row, Side, Sides, Step};

/// The most seeds that a position may hold. It keeps every count within a `u8`.
pub const MAX_SEEDS: u16 = 200;

/// What the players can see. It is plain data: [`Rules::set_up`](crate::Rules::set_up) checks one
/// and makes a [`Position`](crate::Position) of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Board {
    /// Each side's row.
    pub pits: Sides<Row>,
    /// The seeds that each side has banked.
    pub stores: Sides<u8>,
    /// The side to move, or `None` once the game is over.
    pub turn: Option<Side>,
    /// How many pits from the left are open, in a game that closes pits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open: Option<Sides<u8>>,
    /// How many pits from the left are burnt, in a game that burns pits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub burnt: Option<Sides<u8>>,
    /// The pit that each side owns in the other's row, in a game that has tuzdyks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuzdyk: Option<Sides<Option<Pit>>>,
    /// The round from 1, in a game that has rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u16>,
}

impl Board {
    /// A board with these pits, empty stores and `turn` to move.
    pub fn new(pits: Sides<Row>, turn: Side) -> Self {
        Self {
            pits,
            stores: Sides::default(),
            turn: Some(turn),
            open: None,
            burnt: None,
            tuzdyk: None,
            round: None,
        }
    }

    pub(crate) fn filled(pits: u8, each: u8, turn: Side) -> Self {
        Self::new(Sides::from_fn(|_| Row::filled(pits, each)), turn)
    }

    /// Every seed, in the pits and in the stores.
    pub fn total(&self) -> u16 {
        let held = |side| self.pits[side].total() + u16::from(self.stores[side]);
        held(Side::South) + held(Side::North)
    }

    /// The side with the larger store, which is the winner once the game is over.
    pub fn leader(&self) -> Option<Side> {
        match self.stores.south.cmp(&self.stores.north) {
            Ordering::Greater => Some(Side::South),
            Ordering::Less => Some(Side::North),
            Ordering::Equal => None,
        }
    }

    /// What sets a pit of `side`'s row apart, if anything does.
    pub fn mark(&self, side: Side, pit: Pit) -> Option<Mark> {
        if self.open.is_some_and(|open| pit.0 >= open[side]) {
            Some(Mark::Closed)
        } else if pit.0 < self.burnt_pits(side) {
            Some(Mark::Burnt)
        } else {
            self.is_tuzdyk(side, pit).then_some(Mark::Tuzdyk)
        }
    }

    pub(crate) fn is_tuzdyk(&self, side: Side, pit: Pit) -> bool {
        (self.tuzdyk).is_some_and(|owned| owned[side.other()] == Some(pit))
    }

    pub(crate) fn burnt_pits(&self, side: Side) -> u8 {
        self.burnt.map_or(0, |burnt| burnt[side])
    }

    /// A side that has no seeds in their row.
    pub(crate) fn empty_row(&self) -> Option<Side> {
        let is_empty = |&side: &Side| self.pits[side].total() == 0;
        Side::BOTH.into_iter().find(is_empty)
    }

    /// By how much `side`'s store is the larger.
    pub(crate) fn lead(&self, side: Side) -> i16 {
        i16::from(self.stores[side]) - i16::from(self.stores[side.other()])
    }

    /// How many of `side`'s pits are in play.
    pub(crate) fn open_pits(&self, side: Side, all: u8) -> u8 {
        self.open.map_or(all, |open| open[side])
    }

    /// Checks what the rules rely on to stay within their arrays and integers.
    pub(crate) fn check_shape(&self, pits: u8) -> Result<(), PositionError> {
        for side in Side::BOTH {
            let row = self.pits[side];
            if row.len() != usize::from(pits) {
                let found = row.len();
                return Err(PositionError::RowLength { side, pits, found });
            }
            let open = self.open_pits(side, pits);
            if !(1..=pits).contains(&open) {
                return Err(PositionError::OpenPits { side, pits, open });
            }
            let burnt = self.burnt_pits(side);
            if burnt >= pits {
                return Err(PositionError::BurntPits { side, pits, burnt });
            }
            if let Some(pit) = self.tuzdyk.and_then(|owned| owned[side])
                && pit.0 >= pits - 1
            {
                return Err(PositionError::TuzdykInLastPit { side, pit });
            }
            for pit in row.occupied() {
                return Err(match self.mark(side, pit) {
                    None => continue,
                    Some(Mark::Closed) => PositionError::SeedsInClosedPit { side, pit },
                    Some(Mark::Burnt) => PositionError::SeedsInBurntPit { side, pit },
                    Some(Mark::Tuzdyk) => PositionError::SeedsInTuzdyk { side, pit },
                });
            }
        }
        match self.total() {
            total if total > MAX_SEEDS => Err(PositionError::TooManySeeds(total)),
            _ => Ok(()),
        }
    }
}

/// The only ways in which a game moves seeds. Each reports its step, so none can go untold.
impl Board {
    pub(crate) fn lift(&mut self, side: Side, pit: Pit, witness: &mut impl Witness) -> u8 {
        let seeds = take(self.pits[side].seeds_mut(pit));
        witness.see(Step::Lift { side, pit, seeds });
        seeds
    }

    pub(crate) fn sow(&mut self, side: Side, pit: Pit, witness: &mut impl Witness) {
        *self.pits[side].seeds_mut(pit) += 1;
        let pit = Some(pit);
        witness.see(Step::Sow { side, pit });
    }

    pub(crate) fn sow_store(&mut self, side: Side, witness: &mut impl Witness) {
        self.stores[side] += 1;
        witness.see(Step::Sow { side, pit: None });
    }

    pub(crate) fn capture(&mut self, side: Side, pit: Pit, by: Side, witness: &mut impl Witness) {
        let seeds = self.bank(side, pit, by);
        witness.see(Step::Capture {
            side,
            pit,
            seeds,
            by,
        });
    }

    pub(crate) fn bank_four(&mut self, side: Side, pit: Pit, witness: &mut impl Witness) {
        let seeds = self.bank(side, pit, side);
        witness.see(Step::Four { side, pit, seeds });
    }

    /// Gives each side what is left in their row.
    pub(crate) fn sweep(&mut self, witness: &mut impl Witness) {
        for side in Side::BOTH {
            for pit in self.pits[side].occupied() {
                let seeds = self.bank(side, pit, side);
                witness.see(Step::Sweep { side, pit, seeds });
            }
        }
    }

    /// Sweeps the rows, and leaves nobody to move.
    pub(crate) fn finish(&mut self, witness: &mut impl Witness) {
        self.sweep(witness);
        self.turn = None;
    }

    /// Gives `by` a pit of the other row, and the seeds in it.
    pub(crate) fn take_tuzdyk(&mut self, pit: Pit, by: Side, witness: &mut impl Witness) {
        let (side, mark) = (by.other(), Some(Mark::Tuzdyk));
        self.capture(side, pit, by, witness);
        self.tuzdyk.get_or_insert_default()[by] = Some(pit);
        witness.see(Step::Mark { side, pit, mark });
    }

    /// Leaves the first `count` pits of an empty row burnt, and no others.
    pub(crate) fn burn(&mut self, side: Side, count: u8, witness: &mut impl Witness) {
        let burnt = &mut self.burnt.get_or_insert_default()[side];
        while *burnt != count {
            let grows = *burnt < count;
            let pit = Pit(if grows { *burnt } else { *burnt - 1 });
            *burnt = pit.0 + u8::from(grows);
            let mark = grows.then_some(Mark::Burnt);
            witness.see(Step::Mark { side, pit, mark });
        }
    }

    pub(crate) fn refill(&mut self, side: Side, pit: Pit, seeds: u8, witness: &mut impl Witness) {
        self.stores[side] -= seeds;
        *self.pits[side].seeds_mut(pit) += seeds;
        witness.see(Step::Refill { side, pit, seeds });
    }

    pub(crate) fn swap(&mut self, witness: &mut impl Witness) {
        swap(&mut self.pits.south, &mut self.pits.north);
        swap(&mut self.stores.south, &mut self.stores.north);
        witness.see(Step::Swap);
    }

    fn bank(&mut self, side: Side, pit: Pit, by: Side) -> u8 {
        let seeds = take(self.pits[side].seeds_mut(pit));
        self.stores[by] += seeds;
        seeds
    }
}

/// Why a board is not a position to play from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum PositionError {
    #[error("{side}'s row must have {pits} pits, not {found}")]
    RowLength { side: Side, pits: u8, found: usize },
    #[error("{side} must have 1 to {pits} open pits, not {open}")]
    OpenPits { side: Side, pits: u8, open: u8 },
    #[error("{side}'s pit {pit} is closed but holds seeds")]
    SeedsInClosedPit { side: Side, pit: Pit },
    #[error("a position holds at most {MAX_SEEDS} seeds, not {0}")]
    TooManySeeds(u16),
    #[error("round must be 1 to {last}, not {round}")]
    Round { round: u16, last: u16 },
    #[error("turn must be south or north; a position with nobody to move is over")]
    NobodyToMove,
    #[error("the position is already over: {0}'s row is empty")]
    EmptyRow(Side),
    #[error("the position is already over: {0} cannot put a seed in the empty row")]
    CannotFeed(Side),
    #[error("the position is already over: stores of {} and {} end the game", .0.south, .0.north)]
    Decided(Sides<u8>),
    #[error("{game} has no {field}, so leave it out")]
    NoSuchField {
        game: &'static str,
        field: &'static str,
    },
    #[error("{side} must have fewer than {pits} burnt pits, not {burnt}")]
    BurntPits { side: Side, pits: u8, burnt: u8 },
    #[error("{side}'s pit {pit} is burnt but holds seeds")]
    SeedsInBurntPit { side: Side, pit: Pit },
    #[error("{side}'s pit {pit} is a tuzdyk but holds seeds")]
    SeedsInTuzdyk { side: Side, pit: Pit },
    #[error("{side}'s tuzdyk cannot be pit {pit}, the last of its row")]
    TuzdykInLastPit { side: Side, pit: Pit },
    #[error("the two tuzdyks cannot both be pit {0}")]
    TuzdyksAlike(Pit),
}
