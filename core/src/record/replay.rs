//! Plays the written moves, to check them and to learn whose they are.

use super::error::{Fault, RecordError};
use super::ogn;
use super::scan::ScannedMove;
use super::spelling::letter;
use super::tags::Tags;
use crate::game::Notation;
use crate::{Action, Pit, Position, Side, Sides};

pub(super) struct Replayed {
    pub(super) start: Position,
    pub(super) moves: Vec<(Side, Action)>,
    pub(super) end: Position,
    /// The stores at the end as OGN counts them, which may leave out the rows.
    pub(super) ogn_stores: Sides<u8>,
}

/// A letter's case names its side. Where that cannot be so and all letters are in one case, the
/// case was lost on the way or never typed, and each letter is a pit of the side to move.
pub(super) fn replay(tags: &Tags, written: &[ScannedMove]) -> Result<Replayed, RecordError> {
    let mut cases = written.iter().filter_map(|written| written.case);
    let first_case = cases.next().unwrap_or(Side::South);
    let one_case = cases.all(|case| case == first_case);
    let mut start = tags.start(first_case)?;
    // OGN has no tag for the opener, who is south unless something shows otherwise.
    if one_case && matches!(start.rules().game().notation, Notation::Ogn { .. }) {
        start = tags.start(Side::South)?;
    }
    match play(start, written, true) {
        Err(error) if one_case && error.fault == Fault::WrongSide => {
            play(tags.start(Side::South)?, written, false)
        }
        replayed => replayed,
    }
}

fn play(
    start: Position,
    written: &[ScannedMove],
    heed_case: bool,
) -> Result<Replayed, RecordError> {
    let mut end = start.clone();
    let mut ogn_stores = start.board().stores;
    let mut made = Vec::with_capacity(written.len());
    for &ScannedMove { action, case, span } in written {
        let Some(mover) = end.board().turn else {
            return Err(span.error(Fault::AfterTheEnd, "the game is already over"));
        };
        if heed_case && case == Some(mover.other()) {
            let why = format!("it is {mover}'s turn, whose pits are {}", pits(&end, mover));
            return Err(span.error(Fault::WrongSide, why));
        }
        let illegal = |_| span.error(Fault::IllegalMove, why_not(&end, mover, action));
        let played = end.play(action).map_err(illegal)?;
        ogn_stores = ogn::stores(&played);
        end = played.position;
        made.push((mover, action));
    }
    Ok(Replayed {
        start,
        moves: made,
        end,
        ogn_stores,
    })
}

fn pits(position: &Position, side: Side) -> String {
    let last = Pit(position.rules().game().pits - 1);
    format!("{} to {}", letter(side, Pit(0)), letter(side, last))
}

fn why_not(position: &Position, mover: Side, action: Action) -> String {
    let (board, all) = (position.board(), position.rules().game().pits);
    match (action, action.pit()) {
        (_, Some(pit)) if pit.0 >= all => format!("{mover}'s pits are {}", pits(position, mover)),
        (_, Some(pit)) if pit.0 >= board.open_pits(mover, all) => "that pit is closed".into(),
        (_, Some(pit)) if board.pits[mover][pit] == 0 => "that pit is empty".into(),
        (Action::Sow(_), _) if board.pits[mover.other()].total() == 0 => {
            format!("{mover} must put a seed in the empty row")
        }
        (Action::Sow(_), _) => format!("{mover} may not sow that pit now"),
        (Action::Claim(_), _) => format!("{mover} has no four to claim there"),
        (Action::Swap, _) => format!("{mover} may not swap now"),
    }
}
