//! Writes a record.

use std::fmt::{self, Display, Formatter};

use serde_json::Value;

use super::quoting::Escaped;
use super::spelling::{fen, head_start, letter, names, result, tag, title, wrap};
use super::{Record, digits, ogn};
use crate::rules::game::Notation;
use crate::{Action, Pit, Played, Position, Reason, Side, Sides};

/// Short enough that mail programs leave the lines alone.
const LINE_WIDTH: usize = 72;

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.start.rules().game();
        if let Notation::Ogn { variant } = game.notation {
            return ogn::write(f, self, variant);
        }
        tag(f, "Variant", title(game.name))?;
        if let Some(date) = &self.date {
            tag(f, "Date", Escaped(date))?;
        }
        names(f, &self.names)?;
        tag(f, "Result", result(self.outcome))?;
        if let Some(outcome) = self.outcome.filter(|end| end.reason != Reason::Stated) {
            tag(f, "Termination", outcome.reason)?;
        }
        options(f, &self.start)?;
        start(f, &self.start)?;
        writeln!(f)?;
        let words = match game.notation {
            Notation::Digits => digits::words(&self.start, &self.moves),
            _ => self.moves.iter().copied().map(lettered).collect(),
        };
        let words = numbered(&self.moves, words).chain([result(self.outcome).into()]);
        wrap(f, words, LINE_WIDTH)
    }
}

impl Position {
    /// Whether this game's records write more of a move than its pit.
    pub fn has_written_moves(&self) -> bool {
        self.rules().game().notation != Notation::Own
    }

    /// How such a record writes `action`, which led from here to `played`: `61X`, for example.
    pub fn written(&self, action: Action, played: &Played) -> Option<String> {
        match self.rules().game().notation {
            Notation::Own => None,
            Notation::Digits => Some(digits::word(action, &played.steps)),
            Notation::Ogn { .. } => {
                let (side, pit) = (self.board().turn?, action.pit()?);
                Some(ogn::word(side, pit, ogn::won(self, side, played)))
            }
        }
    }
}

/// Defaults are written too, so that the reader need not know them.
fn options(f: &mut Formatter<'_>, start: &Position) -> fmt::Result {
    let rules = start.rules();
    let values = Value::Object(rules.option_values());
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
        && !start.rules().is_dealt()
    {
        return tag(f, "First", title(first));
    }
    head_start(f, start)?;
    tag(f, "FEN", fen(board))?;
    let number = |pit: Option<Pit>| pit.map_or(0, |pit| pit.0 + 1);
    let tuzdyks = (board.tuzdyk).map(|owned| Sides::from_fn(|side| number(owned[side])));
    for (name, pair) in [
        ("OpenPits", board.open),
        ("BurntPits", board.burnt),
        ("Tuzdyks", tuzdyks),
    ] {
        if let Some(Sides { south, north }) = pair {
            tag(f, name, format_args!("{south}-{north}"))?;
        }
    }
    if let Some(round) = board.round {
        tag(f, "StartRound", round)?;
    }
    Ok(())
}

fn lettered((side, action): (Side, Action)) -> String {
    match action {
        Action::Sow(pit) => letter(side, pit).to_string(),
        Action::Claim(pit) => format!("claim {}", letter(side, pit)),
        Action::Swap => "swap".to_owned(),
    }
}

/// A number covers a turn of each side, with any extra moves, and begins with the opener's.
fn numbered(moves: &[(Side, Action)], words: Vec<String>) -> impl Iterator<Item = String> {
    let opener = moves.first().map(|&(side, _)| side);
    let (mut number, mut last) = (0_usize, None);
    moves.iter().zip(words).map(move |(&(side, _), word)| {
        if last.replace(side) != opener && Some(side) == opener {
            number += 1;
            format!("{number}. {word}")
        } else {
            word
        }
    })
}
