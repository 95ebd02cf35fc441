//! Holds the result that a record states against the one that its moves lead to.

use super::error::{Doubts, Fault, RecordError, Span};
use super::names::fold;
use super::replay::Replayed;
use super::tags::{Tag, Tags};
use super::word::Stated;
use crate::{Board, Outcome, Reason, Side};

/// A game that is played out has the result of its moves, unless an organiser gave another. Any
/// other game has the result that is stated.
pub(super) fn outcome(
    tags: &Tags,
    mark: Option<(Stated, Span)>,
    replayed: &Replayed,
    doubts: &mut Doubts,
) -> Result<Option<Outcome>, RecordError> {
    let (end, counted) = (
        *replayed.end.board(),
        *replayed.end.count().position.board(),
    );
    let tagged = tags.get("result").map(result).transpose()?;
    let results: Vec<_> = (tagged.into_iter().chain(mark))
        .filter(|(stated, _)| !matches!(stated, Stated::Unknown))
        .collect();
    let stated = results.first().map(|&(stated, _)| stated);
    let mut termination = tags
        .get("termination")
        .map(termination)
        .transpose()?
        .flatten();
    if let Some(span) = replayed.surplus {
        let why = "by our rules the game is over before this move";
        doubts.add(span.error(Fault::AfterTheEnd, why));
        // Whatever ended it there came later.
        termination =
            termination.filter(|(reason, _)| matches!(reason, Reason::Ruling | Reason::Forfeit));
    }

    let reason = match (termination, end.turn, stated) {
        (Some((Reason::Seeds, span)), Some(mover), _) => {
            let why =
                format!("the moves stop with {mover} to play; add the rest, or leave out this tag");
            return Err(span.error(Fault::WrongResult, why));
        }
        (
            Some((
                Reason::Resign | Reason::Time | Reason::Draw | Reason::Count | Reason::Unplayed,
                span,
            )),
            None,
            _,
        ) => {
            return Err(span.error(Fault::WrongResult, "the moves play the game to its end"));
        }
        (Some((reason, _)), ..) => reason,
        (None, None, _) => Reason::Seeds,
        (None, _, None) => return Ok(None),
        (None, _, Some(Stated::Nobody)) => Reason::Forfeit,
        (None, _, Some(Stated::Stores(stores))) if stores == counted.stores => Reason::Count,
        (None, ..) => Reason::Stated,
    };
    let board = if reason == Reason::Count {
        counted
    } else {
        end
    };
    let winner = match (reason, stated) {
        (Reason::Seeds | Reason::Count, _) => board.leader(),
        (Reason::Draw | Reason::Unplayed, _)
        | (Reason::Forfeit, Some(Stated::Nobody))
        | (Reason::Ruling | Reason::Stated, Some(Stated::Winner(None))) => None,
        (_, Some(Stated::Winner(Some(side)))) => Some(side),
        (Reason::Stated, Some(Stated::Stores(stores))) => Board { stores, ..board }.leader(),
        _ => {
            let why = "this needs a Result that says who won, such as 1-0";
            return termination.map_or(Ok(None), |(_, span)| {
                Err(span.error(Fault::WrongResult, why))
            });
        }
    };

    let outcome = Outcome { winner, reason };
    for (stated, span) in results {
        let agrees = match stated {
            Stated::Winner(stated) => stated == winner && !outcome.is_void(),
            Stated::Stores(stores) => {
                stores == board.stores || stores == replayed.ogn_stores && reason == Reason::Seeds
            }
            Stated::Nobody | Stated::Unknown => outcome.is_void(),
        };
        if agrees {
            continue;
        }
        let error = span.error(Fault::WrongResult, describe(outcome, &board));
        // Other rules share out the last seeds in other ways, or play on for longer.
        let is_other_score = matches!(
            (stated, reason),
            (Stated::Stores(_), Reason::Seeds | Reason::Stated)
        );
        if !is_other_score && replayed.surplus.is_none() {
            return Err(error);
        }
        doubts.add(error);
        break;
    }
    Ok(Some(outcome))
}

fn result(Tag { value, span }: Tag) -> Result<(Stated, Span), RecordError> {
    let form = "write 1-0, 0-1, 1/2-1/2, * or the two stores";
    let stated = Stated::read(value).ok_or_else(|| span.error(Fault::BadTag, form))?;
    Ok((stated, span))
}

/// PGN's words are read too. Its `normal` and `unterminated` do not say what ended a game.
fn termination(Tag { value, span }: Tag) -> Result<Option<(Reason, Span)>, RecordError> {
    let reason = match fold(value).as_str() {
        "normal" | "unterminated" | "abandoned" => return Ok(None),
        "seeds" => Reason::Seeds,
        "resign" | "resigned" | "resignation" => Reason::Resign,
        "time" | "timeforfeit" => Reason::Time,
        "draw" => Reason::Draw,
        "count" => Reason::Count,
        "ruling" | "adjudication" => Reason::Ruling,
        "forfeit" => Reason::Forfeit,
        "unplayed" => Reason::Unplayed,
        _ => {
            let form = "write seeds, resign, time, draw, count, ruling, forfeit or unplayed";
            return Err(span.error(Fault::BadTag, form));
        }
    };
    Ok(Some((reason, span)))
}

fn describe(outcome: Outcome, Board { stores, .. }: &Board) -> String {
    let result = match outcome.winner {
        Some(side) => format!("{side} wins"),
        None if outcome.is_void() => "nobody wins".into(),
        None => "it is a draw".into(),
    };
    format!(
        "by the rest of the record {result}, with stores of {}-{}",
        stores[Side::South],
        stores[Side::North]
    )
}
