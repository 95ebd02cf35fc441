//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text, with `\n` at the end of each line. A byte order mark overrules the guess.
pub(super) fn text(bytes: &[u8]) -> String {
    let (text, ..) = encoding(bytes).decode(bytes);
    let other_breaks = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    text.replace("\r\n", "\n").replace(other_breaks, "\n")
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    // A record is mostly ASCII, of which every other byte is zero in UTF-16.
    let mostly_zero = |first: usize| {
        let zeros = bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0);
        zeros.count() > bytes.len() / 4
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
