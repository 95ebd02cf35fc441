//! Reads a record's words as moves, which takes all of them: a digit is a pit only where no letter is.

use super::Record;
use super::error::{Doubts, Fault, RecordError, Span};
use super::scan::MOVE_FORM;
use super::tags::{Stated, Tags};
use super::word::{Word, pit_pair};
use crate::game::Notation;
use crate::{Action, Pit, Rules, Side};

#[derive(Default)]
pub(super) struct Movetext<'a> {
    pub(super) moves: Vec<WrittenMove<'a>>,
    /// The result after the last move.
    pub(super) mark: Option<(Stated, Span<'a>)>,
    /// Whether it begins as `1...` does, with the second side's move.
    pub(super) begins_with_reply: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WrittenMove<'a> {
    pub(super) action: Action,
    /// The side that the letter's case stands for. A swap and a digit have none.
    pub(super) case: Option<Side>,
    /// Where the last seed falls, in a notation that says.
    pub(super) last: Option<Pit>,
    pub(super) span: Span<'a>,
}

/// How a record writes its pits.
struct Spelling {
    has_letters: bool,
    /// Whether there are only numbers with dots, which must then be the moves.
    dotted_are_pits: bool,
    /// Whether each move has its last pit too, as in `76`.
    has_last_pits: bool,
}

impl Spelling {
    fn of(words: &[(Word, Span)], rules: Rules, doubts: &mut Doubts) -> Self {
        let has = |wanted: fn(&Word) -> bool| words.iter().any(|(word, _)| wanted(word));
        let has_letters = has(|word| matches!(word, Word::Letter(..)));
        let has_bare_digits =
            has(|word| matches!(word, Word::Number { dots: 0, .. }) || pit_pair(*word).is_some());
        let dotted_are_pits = !has_letters
            && !has_bare_digits
            && has(|word| matches!(word, Word::Number { value: 2.., .. }));

        if let Some(span) = undotted_numbers(words).filter(|_| !has_letters) {
            let why = "these numbers were read as pits; a move number needs a dot after it";
            doubts.add(span.error(Fault::ReadAsMoves, why));
        }
        let has_last_pits = rules.game().notation == Notation::Digits
            && has(|word| first_and_last(*word).is_some());
        Self {
            has_letters,
            dotted_are_pits,
            has_last_pits,
        }
    }
}

pub(super) fn read<'a>(
    words: &[(Word, Span<'a>)],
    rules: Rules,
    tags: &Tags,
    doubts: &mut Doubts,
) -> Result<Movetext<'a>, RecordError> {
    let Spelling {
        has_letters,
        dotted_are_pits,
        has_last_pits,
    } = Spelling::of(words, rules, doubts);
    let (mut text, mut number, mut claim) = (Movetext::default(), None, None);
    for (at, &(word, mut span)) in words.iter().enumerate() {
        span.move_number = number.or(Some(text.moves.len() + 1));
        if text.mark.is_some() {
            return Err(span.error(Fault::AfterTheEnd, "nothing may follow the result"));
        }
        if let Some([first, last]) = first_and_last(word).filter(|_| has_last_pits) {
            text.push(Action::Sow(first), None, Some(last), span)?;
            continue;
        } else if has_last_pits && matches!(word, Word::Number { dots: 0, .. } | Word::Letter(..)) {
            let why =
                "write each move as its first and last pit, as in 76, and a dot after its number";
            return Err(span.error(Fault::BadWord, why));
        }
        let digit = |value: usize| {
            let pit = i64::try_from(value)
                .ok()
                .and_then(|value| Pit::try_from(value - 1).ok());
            pit.map(|pit| (pit, None))
                .ok_or_else(|| span.error(Fault::BadWord, MOVE_FORM))
        };
        let pits = match (word, pit_pair(word).filter(|_| !has_letters)) {
            (_, Some([first, second])) => vec![digit(first)?, digit(second)?],
            (Word::Letter(side, pit), _) => vec![(pit, Some(side))],
            (Word::Number { value, dots }, _) if !has_letters && (dots == 0 || dotted_are_pits) => {
                if dotted_are_pits && text.moves.is_empty() {
                    doubts.add(span.error(
                        Fault::ReadAsMoves,
                        "these numbers were read as pits, from 1",
                    ));
                }
                vec![digit(value)?]
            }
            _ if claim.is_some() => break,
            (Word::Number { value, dots }, _) => {
                if dots == 0
                    && !matches!(
                        words.get(at + 1),
                        Some((Word::Letter(..) | Word::Swap | Word::Claim, _))
                    )
                {
                    return Err(span.error(
                        Fault::BadWord,
                        "write every pit as a letter, or every pit as a digit",
                    ));
                }
                let is_first = number.is_none() && text.moves.is_empty();
                text.begins_with_reply |= is_first && dots > 1;
                let is_sound = match number {
                    Some(last) => value == last || Some(value) == last.checked_add(1),
                    None => {
                        !is_first
                            || tags.get("fen").is_some()
                            || value == 1 && (dots < 2 || tags.get("first").is_some())
                    }
                };
                (number, span.move_number) = (Some(value), None);
                if !is_sound {
                    doubts.add(
                        span.error(Fault::Numbering, "moves may be missing before this number"),
                    );
                }
                continue;
            }
            (Word::Result(stated), _) => {
                span.move_number = None;
                text.mark = Some((stated, span));
                continue;
            }
            (Word::Claim, _) => {
                claim = Some(span);
                continue;
            }
            (Word::Swap, _) => {
                text.push(Action::Swap, None, None, span)?;
                continue;
            }
        };
        for (pit, case) in pits {
            text.push(
                claim
                    .take()
                    .map_or(Action::Sow(pit), |_| Action::Claim(pit)),
                case,
                None,
                span,
            )?;
        }
    }
    claim.map_or(Ok(text), |span| {
        Err(span.error(Fault::BadWord, "a pit's letter must follow"))
    })
}

impl<'a> Movetext<'a> {
    fn push(
        &mut self,
        action: Action,
        case: Option<Side>,
        last: Option<Pit>,
        span: Span<'a>,
    ) -> Result<(), RecordError> {
        if self.moves.len() == Record::MAX_MOVES {
            let why = format!("a record holds at most {} moves", Record::MAX_MOVES);
            return Err(span.error(Fault::TooLong, why));
        }
        self.moves.push(WrittenMove {
            action,
            case,
            last,
            span,
        });
        Ok(())
    }
}

/// The first of several lines that begin 1, 2 and so on, with no dots.
fn undotted_numbers<'a>(words: &[(Word, Span<'a>)]) -> Option<Span<'a>> {
    let lines: Vec<_> = words.chunk_by(|a, b| a.1.line == b.1.line).collect();
    let counts = |(line, number): (&&[(Word, Span)], usize)| match line[0].0 {
        Word::Number { value, dots } => (value, dots) == (number, 0),
        _ => false,
    };
    (lines.len() > 1 && lines.iter().zip(1..).all(counts)).then(|| lines[0][0].1)
}

/// The two pits of a move that is written `76` or `7-6`.
fn first_and_last(word: Word) -> Option<[Pit; 2]> {
    let digits = match word {
        Word::Number { value, dots: 0 } => [value / 10, value % 10],
        _ => pit_pair(word)?,
    };
    let pit = |digit: usize| Pit::try_from(i64::try_from(digit).ok()? - 1).ok();
    Some([pit(digits[0])?, pit(digits[1])?])
}
