//! Reads a record's words as moves, which takes all of them: a digit is a pit only where no letter is.

use super::error::{Doubts, Fault, RecordError, Span};
use super::scan::Words;
use super::tags::Tags;
use super::word::{Stated, Word};
use super::{Record, digits};
use crate::rules::game::Notation;
use crate::{Action, Pit, Rules, Side, Sides};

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

/// The words, with each `3-6`, `7-6` or `76-98` that is no score made into the numbers of its moves.
fn without_dashes<'a>(words: &[(Word, Span<'a>)], has_last_pits: bool) -> Words<'a> {
    let is_numbered =
        |at: usize| at > 0 && matches!(words[at - 1].0, Word::Number { dots: 1.., .. });
    let is_dashed = |at: usize| matches!(words[at].0, Word::Result(Stated::Stores(_)));
    // A score comes last, and not where the moves so far would lead one to expect more of them.
    let is_score = |at: usize| {
        at + 1 == words.len()
            && at > 0
            && !is_numbered(at)
            && (!is_dashed(at - 1) || is_numbered(at - 1) || !words[at].0.has_last_pit())
    };
    let mut split = Vec::new();
    for (at, &(word, span)) in words.iter().enumerate() {
        let values = match word {
            Word::Result(Stated::Stores(Sides {
                south: south @ 1..10,
                north: north @ 1..10,
            })) => {
                if has_last_pits {
                    vec![10 * south + north]
                } else {
                    vec![south, north]
                }
            }
            Word::Result(Stated::Stores(pair)) if has_last_pits && !is_score(at) => {
                vec![pair.south, pair.north]
            }
            Word::TuzdykMark if has_last_pits => continue,
            _ => {
                split.push((word, span));
                continue;
            }
        };
        split.extend(values.into_iter().map(|value| {
            (
                Word::Number {
                    value: value.into(),
                    dots: 0,
                },
                span,
            )
        }));
    }
    split
}

/// How a record writes its pits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Letters,
    Digits,
    /// There are only numbers with dots, which must then be the moves.
    DottedDigits,
    /// As in `76`.
    FirstAndLast,
}

impl Spelling {
    fn of(words: &[(Word, Span)], has_last_pits: bool) -> Self {
        let has = |wanted: fn(&Word) -> bool| words.iter().any(|(word, _)| wanted(word));
        if has_last_pits
            && has(|word| {
                matches!(
                    word,
                    Word::Number {
                        value: 10..,
                        dots: 0
                    }
                )
            })
        {
            Self::FirstAndLast
        } else if has(|word| matches!(word, Word::Letter(..))) {
            Self::Letters
        } else if has(|word| matches!(word, Word::Number { dots: 0, .. }))
            || !has(|word| matches!(word, Word::Number { value: 2.., .. }))
        {
            Self::Digits
        } else {
            Self::DottedDigits
        }
    }
}

pub(super) fn read<'a>(
    words: &[(Word, Span<'a>)],
    rules: Rules,
    tags: &Tags,
    doubts: &mut Doubts,
) -> Result<Movetext<'a>, RecordError> {
    let has_last_pits = rules.game().notation == Notation::Digits;
    let has_letters = words
        .iter()
        .any(|(word, _)| matches!(word, Word::Letter(..)));
    let words = if has_letters && !has_last_pits {
        words
    } else {
        &without_dashes(words, has_last_pits)
    };
    let spelling = Spelling::of(words, has_last_pits);
    if let Some(span) = undotted_numbers(words).filter(|_| !has_letters) {
        let why = "these numbers were read as pits; a move number needs a dot after it";
        doubts.add(span.error(Fault::ReadAsMoves, why));
    }
    let advice = if has_last_pits {
        "this is not a move; write each as its first and last pit, as in 76, and a dot after its number"
    } else {
        "this is not a move; write every pit as one letter, from A, or every pit as a digit, from 1"
    };

    let (mut text, mut number, mut claim) = (Movetext::default(), None, None);
    for (at, &(word, mut span)) in words.iter().enumerate() {
        span.move_number = number.or(Some(text.moves.len() + 1));
        if text.mark.is_some() {
            return Err(span.error(Fault::AfterTheEnd, "nothing may follow the result"));
        }
        let no_move = || span.error(Fault::BadWord, advice);
        let pit = |digit: usize| digits::pit(digit).map(Some).ok_or_else(no_move);
        let leads_a_move = || {
            matches!(
                words.get(at + 1),
                Some((Word::Letter(..) | Word::Swap | Word::Claim, _))
            )
        };
        let (pit, case, last) = match (word, spelling) {
            (Word::Letter(side, pit), Spelling::Letters) => (Some(pit), Some(side), None),
            (Word::Number { value, dots: 0 }, Spelling::FirstAndLast) => {
                (pit(value / 10)?, None, pit(value % 10)?)
            }
            (Word::Number { value, dots: 0 }, Spelling::Digits) => (pit(value)?, None, None),
            (Word::Number { value, .. }, Spelling::DottedDigits) => {
                if text.moves.is_empty() {
                    doubts.add(span.error(
                        Fault::ReadAsMoves,
                        "these numbers were read as pits, from 1",
                    ));
                }
                (pit(value)?, None, None)
            }
            (Word::Letter(..) | Word::TuzdykMark | Word::Unreadable, _) => return Err(no_move()),
            _ if claim.is_some() => break,
            (Word::Number { dots: 0, .. }, _) if !leads_a_move() => return Err(no_move()),
            (Word::Number { value, dots }, _) => {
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
            (Word::Swap, _) => (None, None, None),
        };
        if text.moves.len() == Record::MAX_MOVES {
            let why = format!("a record holds at most {} moves", Record::MAX_MOVES);
            return Err(span.error(Fault::TooLong, why));
        }
        let action = match (pit, claim.take()) {
            (Some(pit), Some(_)) => Action::Claim(pit),
            (pit, _) => pit.map_or(Action::Swap, Action::Sow),
        };
        text.moves.push(WrittenMove {
            action,
            case,
            last,
            span,
        });
    }
    claim.map_or(Ok(text), |span| {
        Err(span.error(Fault::BadWord, "a pit's letter must follow"))
    })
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
