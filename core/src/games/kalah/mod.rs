//! Kalah: sow into your own store, move again from it, and capture across from an empty pit.

mod packed;
mod pie;

use serde::{Deserialize, Serialize};

use self::packed::Packed;
use self::pie::{Pie, WithPie};
use crate::game::{Game, Notation};
use crate::node::Visitor;
use crate::options::Fill;
use crate::step::Witness;
use crate::{
    Action, Actions, Board, CaptureReason, GameInfo, Note, OptionKind, OptionSpec, Pit,
    PositionError, Side,
};

const PITS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    seeds: Fill,
    /// Whether a last seed in an empty pit is banked even when the facing pit is empty.
    empty_capture: bool,
    /// Whether the second player may swap sides instead of making their first move.
    #[serde(default)]
    pie: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Kalah {
    options: Options,
    pub(crate) board: Board,
    #[serde(default)]
    pie: Pie,
}

/// A place on the mover's lap, which leaves out the other side's store.
#[derive(Clone, Copy)]
enum Place {
    Own(Pit),
    Store,
    Other(Pit),
}

impl Place {
    fn next(self) -> Self {
        match self {
            Self::Own(Pit(pit)) if pit + 1 < PITS => Self::Own(Pit(pit + 1)),
            Self::Own(_) => Self::Store,
            Self::Store => Self::Other(Pit(0)),
            Self::Other(Pit(pit)) if pit + 1 < PITS => Self::Other(Pit(pit + 1)),
            Self::Other(_) => Self::Own(Pit(0)),
        }
    }
}

impl Kalah {
    fn new(options: Options, board: Board) -> Self {
        let pie = if options.pie { Pie::Coming } else { Pie::Gone };
        Self {
            options,
            board,
            pie,
        }
    }

    /// Sows a pit, and returns where the last seed fell.
    fn sow(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) -> Place {
        let mut place = Place::Own(pit);
        for _ in 0..self.board.lift(mover, pit, witness) {
            place = place.next();
            match place {
                Place::Own(pit) => self.board.sow(mover, pit, witness),
                Place::Store => self.board.sow_store(mover, witness),
                Place::Other(pit) => self.board.sow(mover.other(), pit, witness),
            }
        }
        place
    }

    /// Settles a last seed that fell in the mover's empty `pit`.
    fn capture(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        let facing = Pit(PITS - 1 - pit.0);
        let faces_seeds = self.board.pits[mover.other()][facing] > 0;
        if !faces_seeds && !self.options.empty_capture {
            return witness.note(Note::FacingEmpty, mover);
        }
        witness.explain(CaptureReason::EmptyPit);
        self.board.capture(mover, pit, mover, witness);
        if faces_seeds {
            self.board.capture(mover.other(), facing, mover, witness);
        }
    }

    /// Sows a pit, makes any capture, and decides who moves next.
    fn sow_and_settle(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        let last = self.sow(mover, pit, witness);
        if let Place::Own(pit) = last
            && self.board.pits[mover][pit] == 1
        {
            self.capture(mover, pit, witness);
        }

        if let Some(side) = self.empty_row() {
            witness.note(Note::RowEmpty, side);
            self.board.sweep(witness);
            self.board.turn = None;
        } else if matches!(last, Place::Store) {
            witness.note(Note::ExtraTurn, mover);
        } else {
            self.board.turn = Some(mover.other());
        }
    }

    fn empty_row(&self) -> Option<Side> {
        let is_empty = |&side: &Side| self.board.pits[side].total() == 0;
        Side::BOTH.into_iter().find(is_empty)
    }
}

impl Game for Kalah {
    const INFO: GameInfo = GameInfo {
        name: "kalah",
        pits: PITS,
        options: &[
            OptionSpec::new(
                "seeds",
                OptionKind::Number {
                    min: 3,
                    max: 6,
                    default: 4,
                },
            ),
            OptionSpec::new("empty_capture", OptionKind::Flag { default: false }),
            OptionSpec::new("pie", OptionKind::Flag { default: false }),
        ],
        aliases: &["Kalaha", "Kallah", "கலா"],
        notation: Notation::Own,
    };

    type Options = Options;

    fn start(options: Options, first: Side) -> Self {
        let board = Board::filled(PITS, options.seeds.get(), first);
        Self::new(options, board)
    }

    fn set_up(options: Options, board: Board, _: Side) -> Result<Self, PositionError> {
        if board.open.is_some() || board.round.is_some() {
            return Err(PositionError::NoRounds(Self::INFO.name));
        }
        let game = Self::new(options, board);
        match game.empty_row() {
            Some(side) => Err(PositionError::EmptyRow(side)),
            None => Ok(game),
        }
    }

    fn options(&self) -> Options {
        self.options
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn actions(&self, mover: Side) -> Actions {
        let sowings = self.board.pits[mover].occupied().map(Action::Sow);
        let swap = (self.pie == Pie::Offered).then_some(Action::Swap);
        sowings.chain(swap).collect()
    }

    fn search<V: Visitor>(&self, mover: Side, visitor: V) -> V::Output {
        let (rows, lead) = (Packed::new(self, mover), self.board.lead(mover));
        match self.pie {
            Pie::Gone => visitor.visit(&rows),
            pie => visitor.visit(&WithPie { rows, pie, lead }),
        }
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        if let Action::Sow(pit) = action {
            self.sow_and_settle(mover, pit, witness);
        } else {
            self.board.swap(witness);
            self.board.turn = Some(mover.other());
        }
        self.pie = self.pie.after(self.board.turn != Some(mover));
    }
}
