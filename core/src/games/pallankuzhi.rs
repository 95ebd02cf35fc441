//! Pallankuzhi: sow in relays, bank fours, and play round after round until one side cannot
//! refill a pit.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::rounds;
use crate::rules::game::{Game, Notation};
use crate::rules::options::Fill;
use crate::rules::step::Witness;
use crate::{
    Action, Board, GameInfo, Note, OptionSpec, Pit, PositionError, RulesError, Side, Sides,
};

const PITS: u8 = 7;
const FOUR: u8 = 4;

// House rules. Without them a turn and a round can each go on for ever.
const MAX_LAPS: u8 = 100;
const MAX_QUIET_TURNS: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    seeds: Fill,
    fours: Fours,
    rounds: Option<u8>,
    #[serde(default)]
    claim: Claim,
    #[serde(default)]
    capture: Capture,
}

/// When a four goes to the owner of its row, or else who has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Fours {
    OpponentTurn,
    AnyTurn,
    Sower,
    None,
}

/// Whether a four is banked as it is made, or waits for its owner to claim it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Claim {
    #[default]
    Auto,
    Manual,
}

/// Whether a capture takes one pit, or the pit that faces it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Capture {
    #[default]
    Single,
    Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Pallankuzhi {
    options: Options,
    pub(crate) board: Board,
    /// Who opened this round.
    opener: Side,
    /// Turns in a row in which nobody banked a seed.
    quiet_turns: u8,
    /// A bit for each pit that holds a four that its owner may still claim.
    #[serde(default)]
    unclaimed: Sides<u8>,
    /// Whether the side to move has claimed a four in this turn.
    #[serde(default)]
    has_claimed: bool,
}

impl Pallankuzhi {
    fn new(options: Options, mut board: Board, opener: Side) -> Self {
        board.open.get_or_insert(Sides::from_fn(|_| PITS));
        board.round.get_or_insert(1);
        Self {
            options,
            board,
            opener,
            quiet_turns: 0,
            unclaimed: Sides::default(),
            has_claimed: false,
        }
    }

    /// The next open pit. Closed pits do not exist for any rule.
    fn next(&self, (side, Pit(pit)): (Side, Pit)) -> (Side, Pit) {
        if pit + 1 < self.board.open_pits(side, PITS) {
            (side, Pit(pit + 1))
        } else {
            (side.other(), Pit(0))
        }
    }

    fn seeds(&self, (side, pit): (Side, Pit)) -> u8 {
        self.board.pits[side][pit]
    }

    /// Ends any right to claim a pit, as every change to its seeds does.
    fn touch(&mut self, (side, Pit(pit)): (Side, Pit)) {
        self.unclaimed[side] &= !(1 << pit);
    }

    /// Lifts a pit and sows it, and returns the pit after the one where the last seed fell.
    fn lap(&mut self, mover: Side, from: (Side, Pit), witness: &mut impl Witness) -> (Side, Pit) {
        let mut at = from;
        self.touch(from);
        for _ in 0..self.board.lift(from.0, from.1, witness) {
            at = self.next(at);
            self.board.sow(at.0, at.1, witness);
            self.touch(at);
            if self.seeds(at) == FOUR {
                self.settle_four(mover, at, witness);
            }
        }
        self.next(at)
    }

    fn settle_four(&mut self, mover: Side, (side, pit): (Side, Pit), witness: &mut impl Witness) {
        match (self.options.fours, self.options.claim) {
            (Fours::None, _) => {}
            (Fours::OpponentTurn, _) if side == mover => {}
            (Fours::Sower, _) if side != mover => {
                witness.note(Note::SowersFour, mover);
                self.board.capture(side, pit, mover, witness);
            }
            (_, Claim::Auto) => self.board.bank_four(side, pit, witness),
            (_, Claim::Manual) => self.unclaimed[side] |= 1 << pit.0,
        }
    }

    fn capture(&mut self, mover: Side, from: (Side, Pit), witness: &mut impl Witness) {
        witness.reach_empty_pit();
        let facing = (from.0.other(), Pit(PITS - 1 - from.1.0));
        let takes_both = self.options.capture == Capture::Facing && self.seeds(facing) > 0;
        for (side, pit) in [from].into_iter().chain(takes_both.then_some(facing)) {
            self.board.capture(side, pit, mover, witness);
            self.touch((side, pit));
        }
    }

    /// Sows lap after lap until the next pit is empty, then captures from the one beyond it.
    fn relay(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        let mut next = (mover, pit);
        for _ in 0..MAX_LAPS {
            next = self.lap(mover, next, witness);
            if self.seeds(next) == 0 {
                let beyond = self.next(next);
                if self.seeds(beyond) == 0 {
                    witness.note(Note::NothingBeyond, mover);
                } else {
                    self.capture(mover, beyond, witness);
                }
                return;
            }
        }
        witness.note(Note::LapLimit, mover);
    }

    fn take_turn(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        let stores = self.board.stores;
        self.relay(mover, pit, witness);
        let has_banked = take(&mut self.has_claimed) || self.board.stores != stores;
        self.quiet_turns = if has_banked {
            0
        } else {
            self.quiet_turns.saturating_add(1)
        };
        self.pass_to(mover.other(), witness);
    }

    /// Banks a four. The mover still has their turn, if they have seeds left for it.
    fn claim(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        self.board.bank_four(mover, pit, witness);
        self.touch((mover, pit));
        self.has_claimed = true;
        self.quiet_turns = 0;
        self.pass_to(mover, witness);
    }

    /// Gives `side` the move, or ends the round if they cannot have it.
    fn pass_to(&mut self, side: Side, witness: &mut impl Witness) {
        let ending = if self.board.pits[side].total() == 0 {
            Note::RowEmpty
        } else if self.quiet_turns >= MAX_QUIET_TURNS {
            Note::Stalled
        } else {
            self.board.turn = Some(side);
            return;
        };
        witness.note(ending, side);
        self.quiet_turns = 0;
        self.unclaimed = Sides::default();
        self.has_claimed = false;
        let Options { seeds, rounds, .. } = self.options;
        if rounds::finish(&mut self.board, side, seeds, rounds, witness) {
            self.next_round(witness);
        }
    }

    fn next_round(&mut self, witness: &mut impl Witness) {
        self.opener = self.opener.other();
        witness.note(Note::NewRound, self.opener);

        let fill = self.options.seeds.get();
        let open = Sides::from_fn(|side| PITS.min(self.board.stores[side] / fill));
        for side in Side::BOTH {
            for pit in (0..open[side]).map(Pit) {
                self.board.refill(side, pit, fill, witness);
            }
        }
        self.board.open = Some(open);
        self.board.turn = Some(self.opener);
    }
}

impl Game for Pallankuzhi {
    const INFO: GameInfo = GameInfo {
        name: "pallankuzhi",
        pits: PITS,
        options: &[
            OptionSpec::seeds(4, 6, 4),
            OptionSpec::choice("fours", &["opponent_turn", "any_turn", "sower", "none"]),
            rounds::option(None),
            OptionSpec::choice("claim", &["auto", "manual"]),
            OptionSpec::choice("capture", &["single", "facing"]),
        ],
        opener_wins: false,
        aliases: &[
            "Pallanguzhi",
            "Pallaanguzhi",
            "Pallankuli",
            "Pallanguli",
            "Pallankuzi",
            "Pallanghuzi",
            "Pallamkuzhi",
            "பல்லாங்குழி",
            "Vaamana guntalu",
            "Vamana guntalu",
            "Parakkuzhi",
            "Hallugunimane",
            "Channamane",
            "Arasaafa",
        ],
        notation: Notation::Own,
    };

    type Options = Options;

    fn check(options: Options) -> Result<(), RulesError> {
        let (option, other) = ("claim", "fours");
        match (options.claim, options.fours) {
            (Claim::Manual, Fours::Sower | Fours::None) => {
                Err(RulesError::Conflict { option, other })
            }
            _ => Ok(()),
        }
    }

    fn start(options: Options, first: Side) -> Self {
        let board = Board::filled(PITS, options.seeds.get(), first);
        Self::new(options, board, first)
    }

    fn set_up(options: Options, board: Board, mover: Side) -> Result<Self, PositionError> {
        rounds::check(&board, options.rounds)?;
        match board.pits[mover].total() {
            0 => Err(PositionError::EmptyRow(mover)),
            _ => Ok(Self::new(options, board, mover)),
        }
    }

    fn options(&self) -> Options {
        self.options
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn actions(&self, mover: Side) -> impl Iterator<Item = Action> {
        let pits = || self.board.pits[mover].occupied();
        let fours = pits().filter(move |pit| self.unclaimed[mover] & (1 << pit.0) != 0);
        pits().map(Action::Sow).chain(fours.map(Action::Claim))
    }

    fn has_claims(&self) -> bool {
        self.options.claim == Claim::Manual
    }

    fn round_limit(&self) -> Option<u8> {
        self.options.rounds
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        match action {
            Action::Sow(pit) => self.take_turn(mover, pit, witness),
            Action::Claim(pit) => self.claim(mover, pit, witness),
            Action::Swap => {}
        }
    }
}
