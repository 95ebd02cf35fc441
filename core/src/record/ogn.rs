//! Oware Game Notation, as the program Aualé writes it: where it differs from our own records.

use std::fmt::{self, Formatter};

use super::Record;
use super::quoting::{Escaped, UNKNOWN};
use super::spelling::{fen, head_start, letter, names, result, tag, wrap};
use crate::{Board, Note, Pit, Played, Position, Reason, Side, Sides, Step};

const LINE_WIDTH: usize = 79;

/// Aualé writes these in every file. We know only the date.
const OCCASION: [&str; 4] = ["Event", "Site", "Date", "Round"];

/// The stores after a move, as OGN counts them. When the stores alone end the game, what is left
/// in the rows stays there.
pub(super) fn stores(played: &Played) -> Sides<u8> {
    let mut stores = played.position.board().stores;
    let mut is_decided = false;
    for &step in &played.steps {
        match step {
            Step::Note { kind, .. } => {
                is_decided = matches!(kind, Note::EnoughSeeds | Note::HalfEach);
            }
            Step::Sweep { side, seeds, .. } if is_decided => stores[side] -= seeds,
            _ => {}
        }
    }
    stores
}

pub(super) fn write(f: &mut Formatter<'_>, record: &Record, variant: &str) -> fmt::Result {
    let (mut words, end) = movetext(record);
    let final_stores = end.and_then(|(end, stores)| match record.outcome?.reason {
        Reason::Seeds => end.board().turn.is_none().then_some(stores),
        Reason::Count => Some(end.count().position.board().stores),
        _ => None,
    });
    let result = match final_stores {
        Some(Sides { south, north }) => format!("{south}-{north}"),
        None => result(record.outcome).to_owned(),
    };

    tag(f, "Variant", variant)?;
    for name in OCCASION {
        match record.date.as_ref().filter(|_| name == "Date") {
            Some(date) => tag(f, name, Escaped(date))?,
            None => tag(f, name, UNKNOWN)?,
        }
    }
    names(f, &record.names)?;
    tag(f, "Result", &result)?;
    head_start(f, &record.start)?;
    // OGN has no other way to say that north opens.
    if record.start != record.start.rules().start(Side::South) {
        tag(f, "FEN", fen(record.start.board()))?;
    }
    if let Some(outcome) = record
        .outcome
        .filter(|end| !matches!(end.reason, Reason::Seeds | Reason::Stated))
    {
        tag(f, "Termination", outcome.reason)?;
    }
    if words.is_empty() {
        return Ok(());
    }
    words.extend(record.outcome.map(|_| result));
    writeln!(f)?;
    wrap(f, words.into_iter(), LINE_WIDTH)
}

/// The numbers and the moves, each with the seeds that it wins, then the last position and stores.
/// From any move that the rules refuse, there are only letters, and no last position.
fn movetext(record: &Record) -> (Vec<String>, Option<(Position, Sides<u8>)>) {
    let &Board { stores: first, .. } = record.start.board();
    let mut now = Some((record.start.clone(), first));
    let mut words = Vec::new();
    for (index, &(side, action)) in record.moves.iter().enumerate() {
        if index % 2 == 0 {
            words.push(format!("{}.", index / 2 + 1));
        }
        let before = now.take().map(|(position, _)| position);
        let played = before.as_ref().and_then(|before| before.play(action).ok());
        let won = (before.zip(played.as_ref())).map(|(before, played)| won(&before, side, played));
        words.extend(action.pit().map(|pit| word(side, pit, won.unwrap_or(0))));
        now = played.map(|played| {
            let after = stores(&played);
            (played.position, after)
        });
    }
    (words, now)
}

pub(super) fn won(before: &Position, side: Side, played: &Played) -> u8 {
    stores(played)[side].saturating_sub(before.board().stores[side])
}

pub(super) fn word(side: Side, pit: Pit, won: u8) -> String {
    match won {
        0 => letter(side, pit).to_string(),
        won => format!("{}+{won}", letter(side, pit)),
    }
}
