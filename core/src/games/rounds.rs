//! What the games that are played in rounds share.

use crate::rules::options::Fill;
use crate::rules::step::Witness;
use crate::{Board, Note, OptionKind, OptionSpec, PositionError, Side};

/// A house rule. Without it a match can go on for ever.
const MAX_ROUNDS: u16 = 500;

/// The option that names the last round.
pub(super) const fn option(default: Option<u8>) -> OptionSpec {
    let (min, max) = (1, 99);
    OptionSpec::new("rounds", OptionKind::Limit { min, max, default })
}

fn last(limit: Option<u8>) -> u16 {
    limit.map_or(MAX_ROUNDS, u16::from)
}

pub(super) fn check(board: &Board, limit: Option<u8>) -> Result<(), PositionError> {
    match (board.round.unwrap_or(1), last(limit)) {
        (round, last) if (1..=last).contains(&round) => Ok(()),
        (round, last) => Err(PositionError::Round { round, last }),
    }
}

/// Sweeps the rows, and says whether another round follows. If so it is counted, and the game
/// must refill the rows and name the opener. `side` is the one that the round ended for.
pub(super) fn finish(
    board: &mut Board,
    side: Side,
    fill: Fill,
    limit: Option<u8>,
    witness: &mut impl Witness,
) -> bool {
    board.finish(witness);
    let round = board.round.unwrap_or(1);
    let cannot_fill = |&side: &Side| board.stores[side] < fill.get();
    if round >= last(limit) {
        witness.note(Note::LastRound, side);
    } else if let Some(side) = Side::BOTH.into_iter().find(cannot_fill) {
        witness.note(Note::CannotFill, side);
    } else {
        board.round = Some(round + 1);
        return true;
    }
    false
}
