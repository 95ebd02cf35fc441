//! Writes a record.

use std::fmt::{self, Display, Formatter};

use serde_json::Value;

use super::quoting::{Escaped, UNKNOWN};
use super::{Notation, Record, ogn};
use crate::{Action, Board, Outcome, Pit, Position, Side};

/// Short enough that mail programs leave the lines alone.
const LINE_WIDTH: usize = 72;

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.start.rules().game();
        if let Notation::Ogn { variant } = game.notation {
            return ogn::write(f, self, variant);
        }
        tag(f, "Variant", title(game.name))?;
        names(f, self)?;
        tag(f, "Result", result(self.outcome))?;
        if let Some(outcome) = self.outcome {
            tag(f, "Termination", outcome.reason)?;
        }
        options(f, &self.start)?;
        start(f, &self.start)?;
        writeln!(f)?;
        let words = numbered(&self.moves).chain([result(self.outcome).into()]);
        wrap(f, words, LINE_WIDTH)
    }
}

pub(super) fn names(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    for side in Side::BOTH {
        match &record.names[side] {
            Some(name) => tag(f, &title(side), Escaped(name))?,
            None => tag(f, &title(side), UNKNOWN)?,
        }
    }
    Ok(())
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
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

/// Defaults are written too, so that the reader need not know them.
fn options(f: &mut Formatter<'_>, start: &Position) -> fmt::Result {
    let rules = start.rules();
    let values = serde_json::to_value(rules.options()).unwrap_or_default();
    for spec in rules.game().options {
        match &values[spec.name] {
            Value::Null => tag(f, &title(spec.name), "none")?,
            Value::String(word) => tag(f, &title(spec.name), word)?,
            value => tag(f, &title(spec.name), value)?,
        }
    }
    Ok(())
}

fn start(f: &mut Formatter<'_>, start: &Position) -> fmt::Result {
    let board = start.board();
    if let Some(first) = board.turn
        && *start == start.rules().start(first)
    {
        return tag(f, "First", title(first));
    }
    tag(f, "FEN", fen(board))?;
    if let Some(open) = board.open {
        tag(f, "OpenPits", format_args!("{}-{}", open.south, open.north))?;
    }
    if let Some(round) = board.round {
        tag(f, "StartRound", round)?;
    }
    Ok(())
}

pub(super) fn fen(board: &Board) -> String {
    let Board { pits, stores, .. } = board;
    let counts = [&pits.south, &pits.north, &[stores.south, stores.north][..]].concat();
    let mut fields: Vec<_> = counts.iter().map(u8::to_string).collect();
    fields.extend(board.turn.map(|side| title(side)[..1].to_owned()));
    fields.join("-")
}

/// A number covers a turn of each side, with any extra moves, and begins with the opener's.
fn numbered(moves: &[(Side, Action)]) -> impl Iterator<Item = String> {
    let opener = moves.first().map(|&(side, _)| side);
    let (mut number, mut last) = (0_usize, None);
    moves.iter().map(move |&(side, action)| {
        let word = match action {
            Action::Sow(pit) => letter(side, pit).to_string(),
            Action::Claim(pit) => format!("claim {}", letter(side, pit)),
            Action::Swap => "swap".to_owned(),
        };
        if last.replace(side) != opener && Some(side) == opener {
            number += 1;
            format!("{number}. {word}")
        } else {
            word
        }
    })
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
