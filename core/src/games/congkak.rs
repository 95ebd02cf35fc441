//! Congkak: sow in relays through your store, and play round after round, burning the pits that
//! you cannot refill.

use serde::{Deserialize, Serialize};

use super::rounds;
use super::sowing::{Sowing, pass_turn};
use crate::engine::ladder::{self, Ladder};
use crate::rules::game::{Game, Notation};
use crate::rules::options::Fill;
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, Note, OptionSpec, Pit, PositionError, Side, Sides};

const PITS: u8 = 7;
const SOWING: Sowing = Sowing::through_store(PITS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    seeds: Fill,
    style: Style,
    rounds: Option<u8>,
}

/// The two differ in a capture that faces nothing, in when a round ends, and in who opens the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Style {
    Congkak,
    Sungka,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Congkak {
    options: Options,
    pub(crate) board: Board,
    /// Who opened this round.
    opener: Side,
}

impl Congkak {
    /// The side whose empty row ends the round, if it is over.
    fn round_ending(&self) -> Option<Side> {
        let may_end = self.options.style == Style::Congkak || self.stake() == 0;
        self.board.empty_row().filter(|_| may_end)
    }

    fn next_round(&mut self, last_mover: Side, witness: &mut impl Witness) {
        self.opener = match self.options.style {
            Style::Congkak => self.board.leader().unwrap_or(self.opener).other(),
            Style::Sungka => last_mover,
        };
        witness.note(Note::NewRound, self.opener);

        let fill = self.options.seeds.get();
        for side in Side::BOTH {
            let burnt = PITS.saturating_sub(self.board.stores[side] / fill);
            self.board.burn(side, burnt, witness);
            for pit in (burnt..PITS).rev().map(Pit) {
                self.board.refill(side, pit, fill, witness);
            }
        }
        self.board.turn = Some(self.opener);
    }
}

impl Game for Congkak {
    const INFO: GameInfo = GameInfo {
        name: "congkak",
        pits: PITS,
        options: &[
            OptionSpec::seeds(4, 7, 7),
            OptionSpec::choice("style", &["congkak", "sungka"]),
            rounds::option(Some(3)),
        ],
        opener_wins: true,
        aliases: &["Congklak", "Dakon", "Sungka", "சொங்காக்"],
        notation: Notation::Own,
    };

    type Options = Options;

    fn start(options: Options, opener: Side) -> Self {
        let board = Board {
            burnt: Some(Sides::default()),
            round: Some(1),
            ..Board::filled(PITS, options.seeds.get(), opener)
        };
        Self {
            options,
            board,
            opener,
        }
    }

    fn set_up(options: Options, board: Board, opener: Side) -> Result<Self, PositionError> {
        rounds::check(&board, options.rounds)?;
        let game = Self {
            options,
            board,
            opener,
        };
        let cannot_move = (board.pits[opener].total() == 0).then_some(opener);
        let empty = cannot_move.or(game.round_ending());
        empty.map_or(Ok(game), |side| Err(PositionError::EmptyRow(side)))
    }

    fn options(&self) -> Options {
        self.options
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn round_limit(&self) -> Option<u8> {
        self.options.rounds
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        let Action::Sow(pit) = action else { return };
        let Options {
            seeds,
            style,
            rounds,
        } = self.options;
        let last = SOWING.relay(&mut self.board, mover, pit, witness);
        SOWING.capture_facing(
            &mut self.board,
            mover,
            last,
            style == Style::Congkak,
            witness,
        );

        let due = last.pit.map_or(mover, |_| mover.other());
        if let Some(side) = self.round_ending() {
            witness.note(Note::RowEmpty, side);
            if rounds::finish(&mut self.board, side, seeds, rounds, witness) {
                self.next_round(mover, witness);
            }
        } else if self.board.pits[due].total() == 0 {
            witness.note(Note::PassedOver, due);
            self.board.turn = Some(due.other());
        } else {
            pass_turn(&mut self.board, mover, last, witness);
        }
    }

    fn ladder(&self) -> Ladder {
        ladder::WITHOUT_A_SEARCH
    }
}
