//! Holds the result that a record states against the one that its moves lead to.

use super::error::{Doubts, Fault, RecordError, Span};
use super::replay::Replayed;
use super::tags::{Stated, Tag, Tags, fold};
use crate::game::Notation;
use crate::{Board, Outcome, Position, Reason, Side, Sides};

/// A result that the moves neither reach nor contradict is only doubted. The game is then as the
/// rules leave it.
pub(super) fn outcome(
    tags: &Tags,
    mark: Option<(Stated, Span)>,
    replayed: &Replayed,
    doubts: &mut Doubts,
) -> Result<Option<Outcome>, RecordError> {
    let board = replayed.end.board();
    let (winner, reason) = (board.leader(), Reason::Seeds);
    let played_out = board.turn.is_none().then_some(Outcome { winner, reason });
    if let Some(span) = replayed.surplus {
        doubts.add(span.error(
            Fault::AfterTheEnd,
            "by our rules the game is over before this move",
        ));
    }
    match stated_outcome(tags, mark, replayed) {
        Err(error) if error.fault == Fault::WrongResult => {
            let stated = mark
                .map(|(stated, _)| stated)
                .or_else(|| Stated::read(tags.get("result")?.value));
            let is_unexplained = played_out.is_none()
                && !matches!(tags.get("termination").map(termination), Some(Ok(Some(_))));
            // Other rules share out the last seeds in other ways.
            let is_other_score = played_out.is_some() && matches!(stated, Some(Stated::Stores(_)));
            if !(is_unexplained || is_other_score || replayed.surplus.is_some()) {
                return Err(error);
            }
            doubts.add(error);
            Ok(played_out)
        }
        agreed => agreed,
    }
}

fn stated_outcome(
    tags: &Tags,
    mark: Option<(Stated, Span)>,
    replayed: &Replayed,
) -> Result<Option<Outcome>, RecordError> {
    let end = &replayed.end;
    let tagged = tags.get("result").map(result).transpose()?;
    let results: Vec<_> = (tagged.into_iter().chain(mark))
        .filter(|(stated, _)| !matches!(stated, Stated::Unknown))
        .collect();
    let termination = tags.get("termination").map(termination).transpose()?;
    let (reason, span) = match (termination.flatten(), end.board().turn, results.first()) {
        (None, Some(_), Some(&(Stated::Stores(stores), _))) if is_a_count(stores, end) => {
            (Reason::Count, None)
        }
        (Some((Reason::Seeds, span)), Some(mover), _) | (None, Some(mover), Some(&(_, span))) => {
            return Err(unfinished(span, mover));
        }
        (None, Some(_), None) => return Ok(None),
        (None | Some((Reason::Seeds, _)), None, _) => (Reason::Seeds, None),
        (Some((_, span)), None, _) => {
            return Err(span.error(Fault::WrongResult, "the moves play the game to its end"));
        }
        (Some((reason, span)), Some(_), _) => (reason, Some(span)),
    };

    let board = match reason {
        Reason::Count => *end.count().position.board(),
        _ => *end.board(),
    };
    let winner = match (reason, span, results.first()) {
        (Reason::Resign | Reason::Time, _, Some((Stated::Winner(Some(side)), _))) => Some(*side),
        (Reason::Resign | Reason::Time, Some(span), _) => {
            return Err(span.error(Fault::WrongResult, "this needs a Result of 1-0 or 0-1"));
        }
        (Reason::Ruling, _, Some(&(Stated::Winner(winner), _))) => winner,
        (Reason::Ruling, Some(span), _) => {
            return Err(span.error(
                Fault::WrongResult,
                "this needs a Result of 1-0, 0-1 or 1/2-1/2",
            ));
        }
        (Reason::Draw, ..) => None,
        _ => board.leader(),
    };
    let outcome = Outcome { winner, reason };
    for (stated, span) in results {
        let agrees = match stated {
            Stated::Unknown => true,
            Stated::Winner(stated) => stated == winner,
            Stated::Stores(stores) => {
                stores == board.stores || (reason == Reason::Seeds && stores == replayed.ogn_stores)
            }
        };
        if !agrees {
            return Err(span.error(Fault::WrongResult, describe(outcome, &board)));
        }
    }
    Ok(Some(outcome))
}

/// OGN has no tag for how a game ended, so there the stores alone can say that it was counted.
fn is_a_count(stores: Sides<u8>, end: &Position) -> bool {
    matches!(end.rules().game().notation, Notation::Ogn { .. })
        && stores == end.count().position.board().stores
}

fn result(Tag { value, span }: Tag) -> Result<(Stated, Span), RecordError> {
    let form = "write 1-0, 0-1, 1/2-1/2, * or the two stores";
    let stated = Stated::read(value).ok_or_else(|| span.error(Fault::BadTag, form))?;
    Ok((stated, span))
}

/// PGN's words are read too. Its `normal` and `unterminated` do not say what ended a game.
fn termination(Tag { value, span }: Tag) -> Result<Option<(Reason, Span)>, RecordError> {
    let reason = match fold(value).as_str() {
        "normal" | "unterminated" => return Ok(None),
        "seeds" => Reason::Seeds,
        "resign" | "resigned" | "resignation" => Reason::Resign,
        "time" | "timeforfeit" => Reason::Time,
        "draw" => Reason::Draw,
        "count" => Reason::Count,
        "ruling" | "adjudication" => Reason::Ruling,
        _ => {
            return Err(span.error(
                Fault::BadTag,
                "write seeds, resign, time, draw, count or ruling",
            ));
        }
    };
    Ok(Some((reason, span)))
}

fn unfinished(span: Span, mover: Side) -> RecordError {
    let why = format!(
        "the moves stop with {mover} to play; add the rest, \
         or a Termination tag of resign, time, draw or count"
    );
    span.error(Fault::WrongResult, why)
}

fn describe(outcome: Outcome, board: &Board) -> String {
    let Sides { south, north } = board.stores;
    match outcome.winner {
        Some(side) => {
            format!("by the rest of the record {side} wins, with stores of {south}-{north}")
        }
        None => format!("by the rest of the record it is a draw, with stores of {south}-{north}"),
    }
}
