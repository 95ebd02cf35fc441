//! Kalah: sow into your own store, move again from it, and capture across from an empty pit.

mod packed;
mod pie;

use serde::{Deserialize, Serialize};

use self::packed::Packed;
use self::pie::{Pie, WithPie};
use super::sowing::{Sowing, pass_turn_or_finish};
use crate::engine::ladder::{Ladder, Method, count, search};
use crate::engine::node::Visitor;
use crate::rules::game::{Game, Notation};
use crate::rules::options::{Fill, Start};
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, OptionKind, OptionSpec, PositionError, Side};

const PITS: u8 = 6;
const SOWING: Sowing = Sowing::through_store(PITS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    seeds: Fill,
    /// Whether a last seed in an empty pit is banked even when the facing pit is empty.
    empty_capture: bool,
    /// Whether the second player may swap sides instead of making their first move.
    #[serde(default)]
    pie: bool,
    #[serde(default)]
    start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Kalah {
    options: Options,
    pub(crate) board: Board,
    #[serde(default)]
    pie: Pie,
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
}

impl Game for Kalah {
    const INFO: GameInfo = GameInfo {
        name: "kalah",
        pits: PITS,
        options: &[
            OptionSpec::seeds(3, 6, 4),
            OptionSpec::new("empty_capture", OptionKind::Flag { default: false }),
            OptionSpec::new("pie", OptionKind::Flag { default: false }),
            Start::OPTION,
        ],
        opener_wins: false,
        aliases: &["Kalaha", "Kallah", "கலா"],
        notation: Notation::Own,
    };

    type Options = Options;

    fn has_swap(options: Options) -> bool {
        options.pie
    }

    fn start(options: Options, first: Side) -> Self {
        let board = Board::filled(PITS, options.seeds.get(), first);
        Self::new(options, board)
    }

    fn set_up(options: Options, board: Board, _: Side) -> Result<Self, PositionError> {
        match board.empty_row() {
            Some(side) => Err(PositionError::EmptyRow(side)),
            None => Ok(Self::new(options, board)),
        }
    }

    fn options(&self) -> Options {
        self.options
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn actions(&self, mover: Side) -> impl Iterator<Item = Action> {
        let sowings = self.board.pits[mover].occupied().map(Action::Sow);
        let swap = (self.pie == Pie::Offered).then_some(Action::Swap);
        sowings.chain(swap)
    }

    fn is_dealt(&self) -> bool {
        self.options.start == Start::Random
    }

    fn ladder(&self) -> Ladder {
        [
            count(1, 0.08),
            count(1, 0.5),
            count(2, 0.8),
            count(3, 1.1),
            count(4, 1.3),
            search(2, 7.5),
            search(3, 5.0),
            Method::Best,
        ]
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
            let board = &mut self.board;
            let last = SOWING.lap(board, mover, (mover, pit), witness);
            SOWING.capture_facing(board, mover, last, self.options.empty_capture, witness);
            pass_turn_or_finish(board, mover, last, witness);
        } else {
            self.board.swap(witness);
            self.board.turn = Some(mover.other());
        }
        self.pie = self.pie.after(self.board.turn != Some(mover));
    }
}
