//! Cuts a record into tags, moves and a result, without knowing the rules.

use super::Record;
use super::error::{Fault, RecordError, Span};
use super::quoting::split_value;
use super::tags::{self, Stated, Tag, Tags};
use crate::{Action, Pit, Side};

pub(super) struct Scanned<'a> {
    pub(super) tags: Tags<'a>,
    pub(super) moves: Vec<ScannedMove<'a>>,
    /// The result after the last move.
    pub(super) mark: Option<(Stated, Span<'a>)>,
}

/// A move as it is written.
pub(super) struct ScannedMove<'a> {
    pub(super) action: Action,
    /// The side that the letter's case stands for. A swap has no letter.
    pub(super) case: Option<Side>,
    pub(super) span: Span<'a>,
}

pub(super) fn scan(text: &str) -> Result<Scanned<'_>, RecordError> {
    if text.chars().all(is_blank) {
        return Err(RecordError::new(Fault::Empty, "the record is empty"));
    }
    let mut scanner = Scanner {
        rest: text,
        line: 1,
        number: None,
        found: Scanned {
            tags: Tags::default(),
            moves: Vec::new(),
            mark: None,
        },
    };
    scanner.preamble()?;
    while let Some(next) = scanner.skip_blanks() {
        match next {
            '[' => scanner.tag()?,
            '{' => scanner.aside('{', '}')?,
            '(' => scanner.aside('(', ')')?,
            ';' | '#' | '%' => scanner.line_comment()?,
            _ => scanner.word()?,
        }
    }
    Ok(scanner.found)
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// The last move number that was written.
    number: Option<usize>,
    found: Scanned<'a>,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, length: usize) -> Span<'a> {
        let (text, rest) = self.rest.split_at(length);
        let line = self.line;
        self.rest = rest;
        self.line += text.matches('\n').count();
        Span {
            text,
            line,
            move_number: None,
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Span<'a> {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn take_line(&mut self) -> Span<'a> {
        self.take_while(|c| c != '\n')
    }

    fn skip_blanks(&mut self) -> Option<char> {
        self.take_while(is_blank);
        self.rest.chars().next()
    }

    /// Skips what stands above the first tag, unless that would lose a part of the game.
    fn preamble(&mut self) -> Result<(), RecordError> {
        let mut brackets = self.rest.match_indices('[').map(|(at, _)| at);
        let first_tag = brackets.find(|&at| {
            let (name, rest) = split_name(&self.rest[at..]);
            tags::is_read(name) || (!name.is_empty() && rest.starts_with(['"', '“', '„']))
        });
        let above = self.take(first_tag.ok_or_else(tags::no_game)?);
        for (text, line) in above.text.lines().map(str::trim).zip(1..) {
            let span = Span {
                text,
                line,
                ..above
            };
            if text.ends_with("\"]") {
                return Err(span.error(Fault::BadTag, TAG_FORM));
            } else if is_movetext(text) {
                return Err(span.error(Fault::BadWord, "the moves go below the tags"));
            }
        }
        Ok(())
    }

    fn tag(&mut self) -> Result<(), RecordError> {
        let (name, rest) = split_name(self.rest);
        let Some((value, rest)) = split_value(rest).filter(|_| !name.is_empty()) else {
            return Err(self.take_line().error(Fault::BadTag, TAG_FORM));
        };
        let span = self.take(self.rest.len() - rest.len());
        if self.found.mark.is_some() || !self.found.moves.is_empty() {
            let why = "tags go above the moves, and a record holds one game";
            return Err(span.error(Fault::AfterTheEnd, why));
        }
        self.found.tags.add(name, Tag { value, span })
    }

    /// Skips a comment, or a variation with any others inside it.
    fn aside(&mut self, open: char, close: char) -> Result<(), RecordError> {
        let (mut depth, mut in_comment) = (0_usize, false);
        for (at, c) in self.rest.char_indices() {
            match c {
                '{' => in_comment = true,
                '}' => in_comment = false,
                '(' if !in_comment => depth += 1,
                ')' if !in_comment => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 && !in_comment {
                self.take(at + c.len_utf8());
                return Ok(());
            }
        }
        let why = format!("this {open} is never closed by a {close}");
        Err(self.take_line().error(Fault::BadWord, why))
    }

    fn line_comment(&mut self) -> Result<(), RecordError> {
        let span = self.take_line();
        if span.text.strip_prefix(';').is_some_and(is_movetext) {
            let why =
                "a semicolon starts a comment; put spaces between moves, or braces round them";
            return Err(span.error(Fault::BadWord, why));
        }
        Ok(())
    }

    /// A word ends at its dots, since `1.C` is a number and a move.
    fn take_word(&mut self) -> Span<'a> {
        let ends_word = |c| is_blank(c) || is_dot(c) || "[{(;".contains(c);
        let mut span = if let Some(length) = joined_move(self.rest) {
            self.take(length)
        } else {
            let dots = self.rest.trim_start_matches(|c| !ends_word(c));
            let rest = dots.trim_start_matches(is_dot);
            self.take(self.rest.len() - rest.len())
        };
        span.move_number = self.number.or(Some(self.found.moves.len() + 1));
        span
    }

    fn word(&mut self) -> Result<(), RecordError> {
        let span = self.take_word();
        let (action, case, span) = match Word::read(span.text) {
            Some(Word::Filler) => return Ok(()),
            _ if self.found.mark.is_some() => {
                return Err(span.error(Fault::AfterTheEnd, "nothing may follow the result"));
            }
            Some(Word::Number(number)) => return self.move_number(number, span),
            Some(Word::Result(stated)) => {
                let move_number = None;
                self.found.mark = Some((
                    stated,
                    Span {
                        move_number,
                        ..span
                    },
                ));
                return Ok(());
            }
            Some(Word::Pit(side, pit)) => (Action::Sow(pit), Some(side), span),
            Some(Word::Swap) => (Action::Swap, None, span),
            Some(Word::Claim) => {
                self.skip_blanks();
                let letter = self.take_word();
                let Some(Word::Pit(side, pit)) = Word::read(letter.text) else {
                    return Err(span.error(Fault::BadWord, "a pit's letter must follow"));
                };
                (Action::Claim(pit), Some(side), letter)
            }
            None => return Err(span.error(Fault::BadWord, MOVE_FORM)),
        };
        if self.found.moves.len() == Record::MAX_MOVES {
            let why = format!("a record holds at most {} moves", Record::MAX_MOVES);
            return Err(span.error(Fault::TooLong, why));
        }
        self.found.moves.push(ScannedMove { action, case, span });
        Ok(())
    }

    /// Without a dot or a letter after it, a number is more likely meant as a pit.
    fn move_number(&mut self, number: usize, span: Span<'a>) -> Result<(), RecordError> {
        let before_move = self
            .skip_blanks()
            .is_some_and(|c| c.is_alphabetic() || is_dot(c));
        if !before_move && !span.text.ends_with(is_dot) {
            return Err(span.error(Fault::BadWord, MOVE_FORM));
        }
        self.number = Some(number);
        Ok(())
    }
}

const TAG_FORM: &str = "a tag is written [Name \"value\"], on one line";
const MOVE_FORM: &str = "this is not a move; write each pit as one letter, from A";

enum Word {
    Number(usize),
    Pit(Side, Pit),
    Swap,
    Claim,
    Result(Stated),
    /// Stray dots, and annotations that stand alone: `!?`, `$1`, `+3`.
    Filler,
}

impl Word {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(is_dot);
        if let Some(stated) = Stated::read(text) {
            return Some(Self::Result(stated));
        }
        let (word, notes) = text.split_at(text.find(is_note).unwrap_or(text.len()));
        if !notes.chars().all(|c| is_note(c) || c.is_ascii_digit()) {
            return None;
        }
        Some(match word.as_bytes() {
            [] => Self::Filler,
            [c @ b'A'..=b'Z'] => Self::Pit(Side::South, i64::from(c - b'A').try_into().ok()?),
            [c @ b'a'..=b'z'] => Self::Pit(Side::North, i64::from(c - b'a').try_into().ok()?),
            _ if word.eq_ignore_ascii_case("swap") => Self::Swap,
            _ if word.eq_ignore_ascii_case("claim") => Self::Claim,
            _ => Self::Number(word.parse().ok()?),
        })
    }
}

/// The length of the first move, if the other side's follows with no space, as in `EcA+2b`.
fn joined_move(text: &str) -> Option<usize> {
    let case = |c: char| matches!(c, 'A'..='F' | 'a'..='f').then(|| c.is_ascii_uppercase());
    let first = case(text.chars().next()?)?;
    let rest = match text[1..].strip_prefix('+') {
        Some(seeds) => seeds.trim_start_matches(|c: char| c.is_ascii_digit()),
        None => &text[1..],
    };
    let mut after = rest.chars();
    let second = case(after.next()?)?;
    // Or a word such as `Draw` or `Beat` could be taken for moves.
    let third = after.next().filter(|c| c.is_alphabetic());
    let alternates = second != first && third.is_none_or(|c| case(c) == Some(first));
    alternates.then_some(text.len() - rest.len())
}

/// Splits a text that starts with `[` into a tag's name and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    let text = text[1..].trim_start_matches(is_gap);
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let name = &text[..text.len() - rest.len()];
    (
        name,
        rest.trim_start_matches(|c| is_gap(c) || c == ':' || c == '='),
    )
}

/// Whether there is a move in the text, and nothing but moves and their numbers.
fn is_movetext(text: &str) -> bool {
    let words = text.split(|c| is_blank(c) || is_dot(c) || c == ';');
    let words: Option<Vec<_>> = words.map(Word::read).collect();
    words.is_some_and(|words| words.iter().any(|word| matches!(word, Word::Pit(..))))
}

/// Space, what editors leave unseen, commas, and the marks with which mail and chat quote a text.
fn is_blank(c: char) -> bool {
    let unseen = matches!(
        c,
        '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    );
    c.is_whitespace() || unseen || matches!(c, ',' | '>' | '`')
}

fn is_gap(c: char) -> bool {
    c != '\n' && is_blank(c)
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '…' | ')' | ':')
}

fn is_note(c: char) -> bool {
    matches!(c, '+' | '!' | '?' | '$')
}
