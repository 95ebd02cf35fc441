//! Avalanche: Kalah's board, sown in relays, with no captures.

use serde::{Deserialize, Serialize};

use super::sowing::{Sowing, pass_turn_or_finish};
use crate::engine::ladder::{self, Ladder};
use crate::rules::game::{Game, Notation};
use crate::rules::options::{Fill, Start};
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, OptionSpec, PositionError, Side};

const PITS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    seeds: Fill,
    start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Avalanche {
    options: Options,
    pub(crate) board: Board,
}

impl Game for Avalanche {
    const INFO: GameInfo = GameInfo {
        name: "avalanche",
        pits: PITS,
        options: &[OptionSpec::seeds(3, 6, 4), Start::OPTION],
        opener_wins: true,
        aliases: &["Avalancha", "அவலாஞ்ச்"],
        notation: Notation::Own,
    };

    type Options = Options;

    fn start(options: Options, first: Side) -> Self {
        let board = Board::filled(PITS, options.seeds.get(), first);
        Self { options, board }
    }

    fn set_up(options: Options, board: Board, _: Side) -> Result<Self, PositionError> {
        let flaw = board.empty_row().map(PositionError::EmptyRow);
        flaw.map_or(Ok(Self { options, board }), Err)
    }

    fn options(&self) -> Options {
        self.options
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn is_dealt(&self) -> bool {
        self.options.start == Start::Random
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        let Action::Sow(pit) = action else { return };
        let last = Sowing::through_store(PITS).relay(&mut self.board, mover, pit, witness);
        pass_turn_or_finish(&mut self.board, mover, last, witness);
    }

    fn ladder(&self) -> Ladder {
        ladder::FOR_LONG_TURNS
    }
}
