//! Plays the written moves, to check them and to learn whose they are.

use super::digits::{digit, last_pit};
use super::error::{Fault, RecordError, Span};
use super::movetext::{Movetext, WrittenMove};
use super::ogn;
use super::spelling::letter;
use super::tags::Tags;
use crate::rules::game::Notation;
use crate::{Action, Mark, Pit, Position, Rules, Side, Sides};

pub(super) struct Replayed<'a> {
    pub(super) start: Position,
    pub(super) moves: Vec<(Side, Action)>,
    pub(super) end: Position,
    /// The stores at the end as OGN counts them, which may leave out the rows.
    pub(super) ogn_stores: Sides<u8>,
    /// The first move that is written after the game's end.
    pub(super) surplus: Option<Span<'a>>,
}

/// A letter's case names its side. Where that cannot be so and the letters are in one case, the
/// case was lost on the way or never typed, and each letter is a pit of the side to move.
pub(super) fn replay<'a>(
    rules: Rules,
    tags: &Tags,
    text: &Movetext<'a>,
) -> Result<Replayed<'a>, RecordError> {
    let cases: Vec<_> = text
        .moves
        .iter()
        .filter_map(|written| written.case)
        .collect();
    let is_one_case = |cases: &[Side]| cases.iter().all(|case| *case == cases[0]);
    // A phone makes a capital of the first letter.
    let is_typed = matches!(&cases[..], [Side::South, rest @ ..] if rest.len() > 1 && !rest.contains(&Side::South));
    let is_caseless = is_one_case(&cases) || is_typed;
    let usual = tags.start(
        rules,
        if text.begins_with_reply {
            Side::North
        } else {
            Side::South
        },
    )?;
    // OGN has no tag for the opener, who is the usual one unless the letters show otherwise.
    let start = match cases.first() {
        Some(&case) if !is_caseless || rules.game().notation == Notation::Own => {
            tags.start(rules, case)?
        }
        _ => usual.clone(),
    };
    match play(start, &text.moves, true) {
        Err(error) if is_caseless && error.fault == Fault::WrongSide => {
            play(usual, &text.moves, false)
        }
        replayed => replayed,
    }
}

fn play<'a>(
    start: Position,
    written: &[WrittenMove<'a>],
    heed_case: bool,
) -> Result<Replayed<'a>, RecordError> {
    let mut end = start.clone();
    let mut ogn_stores = start.board().stores;
    let mut made = Vec::with_capacity(written.len());
    for &WrittenMove {
        action,
        case,
        last,
        span,
    } in written
    {
        let Some(mover) = end.board().turn else {
            break;
        };
        if heed_case && case == Some(mover.other()) {
            let why = format!("it is {mover}'s turn, whose pits are {}", pits(&end, mover));
            return Err(span.error(Fault::WrongSide, why));
        }
        let illegal = |_| span.error(Fault::IllegalMove, why_not(&end, mover, action));
        let played = end.play(action).map_err(illegal)?;
        if let Some(written) = last
            && let Some(pit) = last_pit(&end, action).filter(|&pit| pit != written)
        {
            let why = format!(
                "the last seed of {mover}'s move falls in pit {}",
                digit(pit)
            );
            return Err(span.error(Fault::IllegalMove, why));
        }
        ogn_stores = ogn::stores(&played);
        end = played.position;
        made.push((mover, action));
    }
    Ok(Replayed {
        start,
        surplus: written.get(made.len()).map(|written| written.span),
        moves: made,
        end,
        ogn_stores,
    })
}

fn pits(position: &Position, side: Side) -> String {
    let game = position.rules().game();
    let name = |pit| match game.notation {
        Notation::Digits => digit(pit),
        _ => letter(side, pit),
    };
    format!("{} to {}", name(Pit(0)), name(Pit(game.pits - 1)))
}

fn why_not(position: &Position, mover: Side, action: Action) -> String {
    let (board, all) = (position.board(), position.rules().game().pits);
    match (action, action.pit()) {
        (_, Some(pit)) if pit.0 >= all => format!("{mover}'s pits are {}", pits(position, mover)),
        (_, Some(pit)) if board.pits[mover][pit] == 0 => match board.mark(mover, pit) {
            None => "that pit is empty".into(),
            Some(Mark::Closed) => "that pit is closed".into(),
            Some(Mark::Burnt) => "that pit is burnt".into(),
            Some(Mark::Tuzdyk) => "that pit is a tuzdyk".into(),
        },
        (Action::Sow(_), _) if board.pits[mover.other()].total() == 0 => {
            format!("{mover} must put a seed in the empty row")
        }
        (Action::Sow(_), _) => format!("{mover} may not sow that pit now"),
        (Action::Claim(_), _) => format!("{mover} has no four to claim there"),
        (Action::Swap, _) => format!("{mover} may not swap now"),
    }
}
