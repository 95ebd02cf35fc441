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
