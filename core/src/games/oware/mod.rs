//! Oware, by the abapa rules: capture twos and threes in the other row, but never starve it.

mod history;
mod node;
mod ring;

use serde::{Deserialize, Serialize};

use self::history::History;
use self::node::WithHistory;
use self::ring::{Harvest, Ring};
use crate::engine::ladder::{Ladder, Method, count, search};
use crate::engine::node::Visitor;
use crate::rules::game::{Game, Notation};
use crate::rules::options::NoOptions;
use crate::rules::step::Witness;
use crate::{Action, Board, GameInfo, Note, Pit, PositionError, Side};

const PITS: u8 = 6;
const SEEDS: u8 = 4;
const HALF: u8 = PITS * SEEDS;

/// A house rule. Two players who wished to could otherwise avoid both a capture and a repetition
/// almost for ever, and the history would grow with them.
const MAX_QUIET_MOVES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Oware {
    pub(crate) board: Board,
    /// Boxed, since a position of any game is as large as the largest.
    history: Box<History>,
}

/// Why the game is over for the side that would move on `ring`, if it is.
fn ending(
    ring: Ring,
    stores: [u8; 2],
    quiet_moves: usize,
    is_repeated: impl FnOnce() -> bool,
) -> Option<Note> {
    if stores.iter().any(|&store| store > HALF) {
        Some(Note::EnoughSeeds)
    } else if stores == [HALF; 2] {
        Some(Note::HalfEach)
    } else if ring.moves().next().is_none() {
        Some(Note::CannotFeed)
    } else if is_repeated() {
        Some(Note::Repetition)
    } else {
        (quiet_moves >= MAX_QUIET_MOVES).then_some(Note::Stalled)
    }
}

impl Oware {
    fn new(board: Board, mover: Side) -> Self {
        let history = Box::new(History::new(Ring::new(&board.pits, mover)));
        Self { board, history }
    }

    fn ring(&self, mover: Side) -> Ring {
        Ring::new(&self.board.pits, mover)
    }

    fn ending(&self, mover: Side) -> Option<Note> {
        let (ring, stores) = (self.ring(mover), self.board.stores);
        let quiet_moves = self.history.quiet_moves();
        ending(ring, [stores.south, stores.north], quiet_moves, || {
            self.history.has_seen(ring)
        })
    }

    /// Sows a pit and makes any capture.
    fn sow(&mut self, mover: Side, pit: Pit, witness: &mut impl Witness) {
        let mut ring = self.ring(mover);
        self.board.lift(mover, pit, witness);
        let last = ring.sow(pit, |place| {
            let (side, pit) = Ring::locate(place, mover);
            self.board.sow(side, pit, witness);
        });
        match ring.harvest(last) {
            Harvest::Nothing => self.history.push(pit),
            Harvest::GrandSlam => {
                witness.note(Note::GrandSlam, mover);
                self.history.push(pit);
            }
            Harvest::Run(run) => {
                witness.note(Note::TwoOrThree, mover);
                for (side, pit) in run.rev().map(|place| Ring::locate(place, mover)) {
                    self.board.capture(side, pit, mover, witness);
                }
                *self.history = History::new(self.ring(mover.other()));
            }
        }
    }

    /// Gives `side` the move, or ends the game.
    fn pass_to(&mut self, side: Side, witness: &mut impl Witness) {
        if let Some(note) = self.ending(side) {
            // Only the side that has just moved can have reached enough.
            let has_won = note == Note::EnoughSeeds;
            witness.note(note, if has_won { side.other() } else { side });
            self.board.finish(witness);
        } else {
            if self.board.pits[side.other()].total() == 0 {
                witness.note(Note::MustFeed, side);
            }
            self.board.turn = Some(side);
        }
    }
}

impl Game for Oware {
    const INFO: GameInfo = GameInfo {
        name: "oware",
        pits: PITS,
        options: &[],
        opener_wins: false,
        aliases: &[
            "Oware Abapa",
            "Abapa",
            "Awale",
            "Awele",
            "Auale",
            "Awari",
            "Owari",
            "Ouri",
            "Ouril",
            "Wari",
            "Warri",
            "Ayoayo",
            "ஒவாரே",
        ],
        notation: Notation::Ogn {
            variant: "Oware Abapa",
        },
    };

    type Options = NoOptions;

    fn start(_: NoOptions, first: Side) -> Self {
        Self::new(Board::filled(PITS, SEEDS, first), first)
    }

    fn set_up(_: NoOptions, board: Board, mover: Side) -> Result<Self, PositionError> {
        let game = Self::new(board, mover);
        match game.ending(mover) {
            None => Ok(game),
            Some(Note::EnoughSeeds | Note::HalfEach) => Err(PositionError::Decided(board.stores)),
            Some(_) if board.pits[mover].total() == 0 => Err(PositionError::EmptyRow(mover)),
            Some(_) => Err(PositionError::CannotFeed(mover)),
        }
    }

    fn options(&self) -> NoOptions {
        NoOptions {}
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn actions(&self, mover: Side) -> impl Iterator<Item = Action> {
        self.ring(mover).moves().map(Action::Sow)
    }

    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness) {
        if let Action::Sow(pit) = action {
            self.sow(mover, pit, witness);
            self.pass_to(mover.other(), witness);
        }
    }

    fn ladder(&self) -> Ladder {
        [
            count(1, 0.2),
            count(1, 0.85),
            count(2, 0.83),
            count(3, 0.98),
            search(1, 4.9),
            search(2, 3.3),
            search(3, 2.0),
            Method::Best,
        ]
    }

    fn search<V: Visitor>(&self, mover: Side, visitor: V) -> V::Output {
        visitor.visit(&WithHistory::new(self, mover))
    }
}
