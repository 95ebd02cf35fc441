//! Cuts a record into a title, tags and words, and passes over comments. It knows no rules.

use super::error::{Doubts, Fault, RecordError, Span};
use super::fen;
use super::names::fold;
use super::quoting::split_value;
use super::tags::{self, Tag, Tags};
use super::word::{self, Word, is_blank, is_dash, is_dot, is_movetext};

const TAG_FORM: &str = "a tag is written [Name \"value\"], on one line";

/// What ends a run of words on a line.
const COMMENT_MARKS: [char; 6] = ['\n', '{', '(', ';', '#', '%'];

pub(super) type Words<'a> = Vec<(Word, Span<'a>)>;

pub(super) fn scan<'a>(
    text: &'a str,
    doubts: &mut Doubts,
) -> Result<(Tags<'a>, Words<'a>), RecordError> {
    if text.chars().all(is_blank) {
        return Err(RecordError::new(Fault::Empty, "the record is empty"));
    }
    let mut scanner = Scanner {
        rest: text,
        line: 1,
        number: None,
        goes_on_to: 0,
        tags: Tags::default(),
        words: Vec::new(),
        doubts,
    };
    scanner.title()?;
    while let Some(next) = scanner.skip_blanks() {
        if matches!(scanner.words.last(), Some((Word::Unreadable, _))) || scanner.signature(text) {
            break;
        }
        match next {
            '[' => scanner.tag()?,
            '{' => scanner.aside('{', '}')?,
            '(' => scanner.aside('(', ')')?,
            ';' | '#' | '%' => scanner.line_comment(),
            _ => scanner.word(),
        }
    }
    Ok((scanner.tags, scanner.words))
}

struct Scanner<'a, 'b> {
    rest: &'a str,
    line: usize,
    /// The last move number that was written.
    number: Option<usize>,
    /// A line that is known to hold moves, so that nothing above it is a signature.
    goes_on_to: usize,
    tags: Tags<'a>,
    words: Words<'a>,
    doubts: &'b mut Doubts,
}

impl<'a> Scanner<'a, '_> {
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

    /// Takes what stands above the first tag or, where there is none, before the first move.
    fn title(&mut self) -> Result<(), RecordError> {
        let mut brackets = self.rest.match_indices('[').map(|(at, _)| at);
        let first_tag = brackets.find(|&at| {
            let (name, rest) = split_name(&self.rest[at..]);
            tags::is_read(name) || (!name.is_empty() && rest.starts_with(['"', '“', '„']))
        });
        let title = self.take(
            first_tag
                .or_else(|| first_move(self.rest))
                .unwrap_or(self.rest.len()),
        );
        for (text, line) in title.text.lines().map(str::trim).zip(1..) {
            let span = Span {
                text,
                line,
                ..title
            };
            if text.ends_with("\"]") {
                return Err(span.error(Fault::BadTag, TAG_FORM));
            } else if fen::rows(text).is_some() {
                self.tags
                    .add("fen", Tag { value: text, span }, self.doubts)?;
            } else if is_movetext(text) {
                return Err(span.error(Fault::BadWord, "the moves go below the tags"));
            } else if speaks_of_seeds(text) {
                let why = "this was taken for a title; an option is a tag, such as [Seeds \"6\"]";
                self.doubts.add(span.error(Fault::PassedOver, why));
            } else if has_moves(text) || self.rest.is_empty() && line > 1 && !text.is_empty() {
                self.doubts
                    .add(span.error(Fault::PassedOver, "this was taken for a title"));
            }
        }
        self.tags.look_for_game(title.text);
        Ok(())
    }

    /// Passes over all that is left if it is prose below the moves, such as a mail's signature.
    fn signature(&mut self, whole: &str) -> bool {
        let Some(last) = self.words.last().filter(|(_, span)| span.line < self.line) else {
            return false;
        };
        let above = &whole[..whole.len() - self.rest.len()];
        let is_line_start = above.trim_end_matches(is_gap).ends_with('\n');
        if !is_line_start || self.rest.starts_with(COMMENT_MARKS) || self.rest.starts_with('[') {
            return false;
        }
        let line = self.rest.split(COMMENT_MARKS).next().unwrap_or_default();
        // A name such as Ed reads as moves, but numbered moves would not go on so after a gap.
        let is_apart = self.number.is_some() && last.1.line + 1 < self.line
            || matches!(last.0, Word::Result(_));
        let is_name = is_apart
            && line
                .chars()
                .all(|c| c.is_alphabetic() || is_blank(c) || is_dash(c))
            && !is_movetext(line);
        let is_prose = is_name || word::read_line(line).any(|words| words.is_none());
        let next_number = format!(
            "{}.",
            self.number.map_or(1, |number| number.saturating_add(1))
        );
        let goes_on = |line: &str| {
            line.split(is_blank)
                .any(|text| text.starts_with(&next_number))
                && has_moves(line)
        };
        let is_more = |&(at, line): &(usize, &str)| {
            goes_on(line) || at > 0 && has_moves(line) && is_movetext(line)
        };
        if !is_prose || self.goes_on_to >= self.line {
            return false;
        }
        // It looks no further than the next such line, so no line is searched twice.
        if let Some((more, _)) = self.rest.lines().enumerate().find(is_more) {
            self.goes_on_to = self.line + more;
            return false;
        }
        let span = self.take_line();
        self.doubts.add(span.error(
            Fault::PassedOver,
            "this and what follows it were not taken for moves",
        ));
        true
    }

    fn tag(&mut self) -> Result<(), RecordError> {
        let (name, rest) = split_name(self.rest);
        let Some((value, rest)) = split_value(rest).filter(|_| !name.is_empty()) else {
            return Err(self.take_line().error(Fault::BadTag, TAG_FORM));
        };
        let span = self.take(self.rest.len() - rest.len());
        if !self.words.is_empty() {
            let why = "tags go above the moves, and a record holds one game";
            return Err(span.error(Fault::AfterTheEnd, why));
        }
        self.tags.add(name, Tag { value, span }, self.doubts)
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

    /// People also use these marks between moves, and before move numbers.
    fn line_comment(&mut self) {
        let text = self.rest[1..]
            .split(COMMENT_MARKS)
            .next()
            .unwrap_or_default();
        let is_words = word::read_line(text).all(|words| words.is_some());
        let is_prose = text.chars().all(|c| c.is_lowercase() || is_blank(c)) && !is_movetext(text);
        let may_be_moves = !self.words.is_empty() || text.contains(char::is_alphabetic);
        if is_words && may_be_moves && !is_prose {
            let span = Span {
                text: text.trim(),
                ..self.take(1)
            };
            self.doubts.add(span.error(
                Fault::ReadAsMoves,
                "this was read as moves, not as a comment",
            ));
        } else {
            let span = self.take_line();
            if has_moves(&span.text[1..]) {
                self.doubts
                    .add(span.error(Fault::PassedOver, "this was taken for a comment"));
            }
        }
    }

    /// A word ends at its dots, since `1.C` is a number and a move.
    fn word(&mut self) {
        let ends_word = |c| is_blank(c) || is_dot(c) || "[{(;".contains(c);
        let rest = self
            .rest
            .trim_start_matches(|c| !ends_word(c))
            .trim_start_matches(is_dot);
        let span = self.take(self.rest.len() - rest.len());
        let words = word::read(span.text).unwrap_or_else(|| vec![(Word::Unreadable, span.text)]);
        for (word, text) in words {
            if let Word::Number { value, dots: 1.. } = word {
                self.number = Some(value);
            }
            self.words.push((word, Span { text, ..span }));
        }
    }
}

/// Where the moves begin in a text without tags: at a line of them, or at a number 1 that they follow.
fn first_move(text: &str) -> Option<usize> {
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let is_number =
            |&(at, _): &(usize, &str)| !line[..at].ends_with(|c: char| c.is_ascii_digit());
        let numbered = line.match_indices("1.").find(is_number).map(|(at, _)| at);
        let after_colon = line.find(':').map(|at| at + 1);
        let mut starts = [Some(0), numbered, after_colon].into_iter().flatten();
        let is_moves = |text: &str| {
            let is_numbered = Some(line.len() - text.len()) == numbered;
            is_movetext(text) || is_numbered && has_moves(text)
        };
        if let Some(start) = starts.find(|&start| is_moves(&line[start..])) {
            return Some(at + start);
        }
        at += line.len();
    }
    None
}

/// Whether a title seems to set the game's size, as "6 seeds" and "Kalah(6,6)" do.
fn speaks_of_seeds(text: &str) -> bool {
    let (folded, is_digit) = (fold(text), |c: char| c.is_ascii_digit());
    let names_them = ["seed", "stone", "semilla"]
        .iter()
        .any(|word| folded.contains(word));
    let is_size = |part: &str| matches!(part.as_bytes(), [b'1'..=b'9', b',', ..]);
    names_them && text.contains(is_digit) || text.split('(').skip(1).any(is_size)
}

/// Whether a move number in the text has a move after it, or two moves stand side by side.
fn has_moves(text: &str) -> bool {
    let words: Vec<_> = word::read_line(text).collect();
    words.array_windows().any(|pair| match pair {
        [Some(first), Some(second)] => match (&first[..], &second[..]) {
            ([(Word::Number { dots: 1.., .. }, _)], [(next, _), ..]) => {
                matches!(next, Word::Letter(..)) || next.has_last_pit()
            }
            words => matches!(words, ([(Word::Letter(..), _)], [(Word::Letter(..), _)])),
        },
        _ => false,
    })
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

fn is_gap(c: char) -> bool {
    c != '\n' && is_blank(c)
}
