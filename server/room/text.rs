//! What players write. It is kept as they wrote it, and is only ever shown as text.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Refusal;

const MAX_NAME: usize = 30;
const MAX_CHAT: usize = 200;

/// A player's name: one short line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Name(Box<str>);

impl Name {
    /// `None` if the text is blank.
    pub(crate) fn new(text: &str) -> Result<Option<Self>, Refusal> {
        let line = one_line(text, MAX_NAME).ok_or(Refusal::InvalidName(MAX_NAME))?;
        Ok((!line.is_empty()).then(|| Self(line.into())))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct ChatText(Box<str>);

impl ChatText {
    pub(crate) fn new(text: &str) -> Result<Self, Refusal> {
        let line = one_line(text, MAX_CHAT).filter(|line| !line.is_empty());
        line.map(|line| Self(line.into()))
            .ok_or(Refusal::InvalidChat(MAX_CHAT))
    }
}

/// The trimmed text, unless it is too long, or could break or reverse the line that it is put in.
fn one_line(text: &str, max_characters: usize) -> Option<&str> {
    let disrupts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.trim();
    (text.chars().count() <= max_characters && !text.contains(disrupts)).then_some(text)
}
