//! What players write. It is kept as they wrote it, and is only ever shown as text.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use super::Refusal;

const MAX_NAME: usize = 30;
const MAX_CHAT: usize = 200;

/// The code points in one letter. The longest emoji has ten.
const MAX_LETTER: usize = 12;

/// A player's name: one short line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct Name(Box<str>);

impl Name {
    /// `None` if the text is blank.
    pub fn new(text: &str) -> Result<Option<Self>, Refusal> {
        let line = one_line(text, MAX_NAME).ok_or(Refusal::InvalidName(MAX_NAME))?;
        Ok((!line.is_empty()).then(|| Self(line.into())))
    }

    pub fn required(text: &str) -> Result<Self, Refusal> {
        Self::new(text)?.ok_or(Refusal::InvalidName(MAX_NAME))
    }

    /// Set apart from another that is like it. The number leads, since a long name's end is cut off.
    pub fn numbered(&self, number: u16) -> Self {
        Self(format!("({number}) {self}").into())
    }

    /// As much as a narrow column shows, without its case, its spaces and any number that could
    /// pass for one of ours.
    pub(crate) fn likeness(&self) -> String {
        let stem = (self.0).trim_start_matches(|c: char| c.is_numeric() || "()".contains(c));
        stem.chars()
            .filter(|&c| is_visible(c) || c.is_alphabetic())
            .flat_map(char::to_lowercase)
            .take(10)
            .collect()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub struct ChatText(Box<str>);

impl ChatText {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let line = one_line(text, MAX_CHAT).filter(|line| !line.is_empty());
        line.map(|line| Self(line.into()))
            .ok_or(Refusal::InvalidChat(MAX_CHAT))
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }
}

/// The trimmed text, unless it is too long, shows nothing, or could break or reverse the line that
/// it is put in. Its length is in letters as a reader counts them.
fn one_line(text: &str, max_letters: usize) -> Option<&str> {
    let disrupts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.trim();
    let mut letters = text.graphemes(true);
    let fits = letters
        .by_ref()
        .take(max_letters)
        .all(|letter| letter.chars().count() <= MAX_LETTER)
        && letters.next().is_none();
    (fits && !text.contains(disrupts) && (text.is_empty() || text.contains(is_visible)))
        .then_some(text)
}

fn is_visible(c: char) -> bool {
    use GeneralCategoryGroup::{Mark, Other, Separator};
    // These are drawn blank, though Unicode files them as letters and symbols.
    let is_filler = "\u{115f}\u{1160}\u{2800}\u{3164}\u{ffa0}\u{fffc}\u{1d159}".contains(c);
    // An emoji may be newer than the tables.
    let is_emoji = ('\u{1f000}'..='\u{1faff}').contains(&c);
    is_emoji || !is_filler && !matches!(c.general_category_group(), Mark | Other | Separator)
}
