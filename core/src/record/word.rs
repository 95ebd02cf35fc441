//! What one word among the moves can mean, taken alone.

use crate::{Pit, Side, Sides};

/// The letters A to G. More of them would make moves of more prose, such as "I" and "hi".
const LETTERS: u8 = 7;

/// What follows the move that wins a tuzdyk, in Latin or Cyrillic letters.
const TUZDYK_MARKS: [char; 5] = ['X', 'x', 'Х', 'х', '×'];

#[derive(Clone, Copy)]
pub(super) enum Word {
    /// A move number or a pit, which only the rest of the record can tell.
    Number {
        value: usize,
        dots: usize,
    },
    /// A pit's letter, and the side that its case stands for.
    Letter(Side, Pit),
    Swap,
    Claim,
    /// A result. Two numbers with a dash between may be moves instead.
    Result(Stated),
    /// An `X` that stands apart from its move.
    TuzdykMark,
    /// Anything else. Its error waits until the game, and so the advice, is known.
    Unreadable,
}

impl Word {
    /// Whether it can be one move or two as `76` is, with a first pit and a last.
    pub(super) fn has_last_pit(self) -> bool {
        let is_move = |value| (11..100).contains(&value) && value % 10 != 0;
        match self {
            Self::Number { value, dots: 0 } => is_move(value),
            Self::Result(Stated::Stores(Sides { south, north })) => {
                is_move(south.into()) && is_move(north.into())
            }
            _ => false,
        }
    }
}

/// A result as it is written.
#[derive(Clone, Copy)]
pub(super) enum Stated {
    Unknown,
    Winner(Option<Side>),
    /// `0-0`: neither player scores.
    Nobody,
    /// The two stores, as OGN gives a result.
    Stores(Sides<u8>),
}

impl Stated {
    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match fields(&text.replace(':', "-"))[..] {
            ["*"] => Self::Unknown,
            ["1", "0"] => Self::Winner(Some(Side::South)),
            ["0", "1"] => Self::Winner(Some(Side::North)),
            ["0", "0"] => Self::Nobody,
            ["1/2" | "½" | "0.5" | "0,5", "1/2" | "½" | "0.5" | "0,5"] => Self::Winner(None),
            _ => Self::Stores(pair(text)?),
        })
    }
}

/// The words in a text with no blank in it, each with its own part of the text. Moves may run
/// together, as in `CFb` and `F+2-f`. Notes such as `!?`, `$1`, `+3` and the `X` of `93X` give none.
pub(super) fn read(text: &str) -> Option<Vec<(Word, &str)>> {
    let mut rest = text.trim_end_matches(is_dot);
    let dots = text[rest.len()..].replace('…', "..").len();
    if let Some(stated) = Stated::read(rest) {
        return Some(vec![(Word::Result(stated), text)]);
    }
    let mut words = Vec::new();
    loop {
        let first = rest.chars().next();
        let run =
            |alike: fn(&char) -> bool| &rest[..rest.find(|c| !alike(&c)).unwrap_or(rest.len())];
        let (word, length) = match (first, run(char::is_ascii_alphabetic)) {
            (None, _) => return Some(words),
            (_, word) if word.eq_ignore_ascii_case("swap") => (Some(Word::Swap), word.len()),
            (_, word) if word.eq_ignore_ascii_case("claim") => (Some(Word::Claim), word.len()),
            _ if text.strip_prefix(TUZDYK_MARKS) == Some("") => {
                (Some(Word::TuzdykMark), text.len())
            }
            (_, "") if first.is_some_and(|c| c.is_ascii_digit()) => {
                let digits = run(char::is_ascii_digit);
                let value = digits.parse().ok()?;
                let after = &rest[digits.len()..];
                let unmarked = after
                    .strip_prefix(TUZDYK_MARKS)
                    .filter(|_| digits.len() == 2);
                let length = rest.len() - unmarked.unwrap_or(after).len();
                (Some(Word::Number { value, dots }), length)
            }
            (Some('+' | '!' | '?' | '$'), _) => {
                let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
                (None, rest.len() - after.len())
            }
            // Two dashes begin a mail's signature.
            (Some(dash), _) if is_dash(dash) && !rest[dash.len_utf8()..].starts_with(is_dash) => {
                (None, dash.len_utf8())
            }
            (_, "") => return None,
            (_, letters) => {
                for (at, byte) in letters.bytes().enumerate() {
                    let side = Side::BOTH[usize::from(byte.is_ascii_lowercase())];
                    let pit = Some(Pit(byte.to_ascii_lowercase() - b'a'));
                    let pit = pit.filter(|pit| pit.0 < LETTERS)?;
                    words.push((Word::Letter(side, pit), &letters[at..=at]));
                }
                (None, letters.len())
            }
        };
        words.extend(word.map(|word| (word, &rest[..length])));
        rest = &rest[length..];
    }
}

/// Each piece of a line as words, or as `None` if it is not made of them.
pub(super) fn read_line(line: &str) -> impl Iterator<Item = Option<Vec<(Word, &str)>>> {
    let texts = line.split(|c| is_blank(c) || c == ';' || c == '(');
    texts
        .flat_map(|text| text.split_inclusive(is_dot))
        .map(read)
}

/// Whether a line is plainly moves. Prose, such as "a bad face", can be made of pits' letters too.
pub(super) fn is_movetext(line: &str) -> bool {
    let (mut moves, mut has_number, mut has_run) = (0, false, false);
    // Two numbers with a dash, alone on a line, are a score.
    let is_one_word = !line.trim_matches(is_blank).contains(is_blank);
    for words in read_line(line) {
        let Some(words) = words else { return false };
        let is_numbered = matches!(words[..], [(Word::Number { dots: 1.., .. }, _)]);
        moves += words
            .iter()
            .filter(|(word, _)| match word {
                Word::Result(stated) => {
                    (has_number || !is_one_word) && matches!(stated, Stated::Stores(_))
                }
                Word::TuzdykMark => false,
                _ => !is_numbered,
            })
            .count();
        has_run |= words.len() > 1;
        has_number |= is_numbered;
    }
    moves > 0
        && (has_number || !has_run)
        && !line
            .trim_matches(is_blank)
            .bytes()
            .all(|byte| byte.is_ascii_digit())
}

/// Space, what editors leave unseen, a byte that was not UTF-8, commas, and the marks with which mail and chat quote a text.
pub(super) fn is_blank(c: char) -> bool {
    let unseen = matches!(
        c,
        '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | char::REPLACEMENT_CHARACTER
    );
    c.is_whitespace() || unseen || matches!(c, ',' | '>' | '`')
}

pub(super) fn is_dot(c: char) -> bool {
    matches!(c, '.' | '…' | ')' | ':')
}

/// Any kind that a word processor makes of a hyphen.
pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(super) fn fields(text: &str) -> Vec<&str> {
    text.split(is_dash).map(str::trim).collect()
}

pub(super) fn pair(text: &str) -> Option<Sides<u8>> {
    let [south, north] = fields(text).try_into().ok()?;
    let (south, north) = (south.parse().ok()?, north.parse().ok()?);
    Some(Sides { south, north })
}
