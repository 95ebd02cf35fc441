//! How any text fits between a tag's quotes.

use std::fmt::{self, Write};

/// OGN's value for something that is not known.
pub(super) const UNKNOWN: &str = "?";

/// Word processors and phones turn a straight quote into any of these.
pub(super) fn is_quote(c: char) -> bool {
    "\"'“”„‟‘’‚«»″＂".contains(c)
}

/// Displays as a tag's value, without the quotes around it.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut after_quote = false;
        for (at, c) in self.0.char_indices() {
            let at_edge = at == 0 || at + c.len_utf8() == self.0.len();
            let breaks_line = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
            if breaks_line || (at_edge && c.is_whitespace()) {
                write!(f, "{}", c.escape_unicode())?;
            } else if matches!(c, '"' | '\\') || (c == ']' && after_quote) || self.0 == UNKNOWN {
                write!(f, "\\{c}")?;
            } else {
                f.write_char(c)?;
            }
            after_quote = is_quote(c) || (after_quote && c.is_whitespace());
        }
        Ok(())
    }
}

/// Splits what follows a tag's name into its value, still escaped, and what follows the tag.
pub(super) fn split_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(is_quote);
    let quoted = inside.is_some();
    let text = inside.unwrap_or(text);
    let mut chars = text.char_indices().take_while(|&(_, c)| c != '\n');
    let mut last_quote = None;
    while let Some((at, c)) = chars.next() {
        match (c, last_quote) {
            (']', Some(end)) if quoted => return Some((text[..end].trim(), &text[at + 1..])),
            (']', _) if !quoted => return Some((text[..at].trim(), &text[at + 1..])),
            ('\\', _) => last_quote = chars.next().and(None),
            _ if is_quote(c) => last_quote = Some(at),
            _ if c.is_whitespace() => {}
            _ => last_quote = None,
        }
    }
    None
}

/// Undoes [`Escaped`]. A backslash that escapes nothing was typed as itself, and stays.
pub(super) fn unescape(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((plain, after)) = rest.split_once('\\') {
        let mut chars = after.chars();
        let (c, after) = match chars.next() {
            Some(c @ ('\\' | ']' | '?' | '\'')) => (c, chars.as_str()),
            Some(c) if is_quote(c) => ('"', chars.as_str()),
            _ => code_point(after).unwrap_or(('\\', after)),
        };
        text.push_str(plain);
        text.push(c);
        rest = after;
    }
    text + rest
}

fn code_point(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix("u{")?;
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_hexdigit())?);
    let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    Some((c, rest.strip_prefix('}')?))
}
