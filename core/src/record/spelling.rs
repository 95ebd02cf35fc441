//! How the parts of a record are spelt, in every notation.

use std::fmt::{self, Display, Formatter};

use super::quoting::{Escaped, UNKNOWN};
use crate::{Board, HeadStart, Outcome, Pit, Position, Side, Sides};

pub(super) fn names(f: &mut Formatter<'_>, names: &Sides<Option<String>>) -> fmt::Result {
    for side in Side::BOTH {
        match &names[side] {
            Some(name) => tag(f, &title(side), Escaped(name))?,
            None => tag(f, &title(side), UNKNOWN)?,
        }
    }
    Ok(())
}

/// It only names what the board that follows shows, so a program that does not know it loses nothing.
pub(super) fn head_start(f: &mut Formatter<'_>, start: &Position) -> fmt::Result {
    start
        .head_start()
        .map_or(Ok(()), |HeadStart { side, seeds }| {
            tag(f, "HeadStart", format!("{} {seeds}", title(side)))
        })
}

pub(super) fn tag(f: &mut Formatter<'_>, name: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "[{name} \"{value}\"]")
}

/// `empty_capture` becomes `EmptyCapture`.
pub(super) fn title(name: impl Display) -> String {
    let name = name.to_string();
    let letters = name.split('_').flat_map(|word| word.chars().enumerate());
    letters
        .map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
        .collect()
}

pub(super) fn result(outcome: Option<Outcome>) -> &'static str {
    match outcome.map(|outcome| outcome.winner) {
        Some(Some(Side::South)) => "1-0",
        Some(Some(Side::North)) => "0-1",
        Some(None) if outcome.is_some_and(Outcome::is_void) => "0-0",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

pub(super) fn fen(board: &Board) -> String {
    let Board { pits, stores, .. } = board;
    let counts = [&pits.south, &pits.north, &[stores.south, stores.north][..]].concat();
    let mut fields: Vec<_> = counts.iter().map(u8::to_string).collect();
    fields.extend(board.turn.map(|side| title(side)[..1].to_owned()));
    fields.join("-")
}

pub(super) fn letter(side: Side, pit: Pit) -> char {
    char::from(match side {
        Side::South => b'A' + pit.0,
        Side::North => b'a' + pit.0,
    })
}

pub(super) fn wrap(
    f: &mut Formatter<'_>,
    words: impl Iterator<Item = String>,
    line_width: usize,
) -> fmt::Result {
    let mut width = 0;
    for word in words {
        let gap = match width {
            0 => "",
            _ if width + word.len() < line_width => " ",
            _ => "\n",
        };
        width = word.len() + if gap == " " { width + 1 } else { 0 };
        write!(f, "{gap}{word}")?;
    }
    writeln!(f)
}
