//! The options of a game, described as data so that one routine checks them and a page can offer them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One option of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its key among the options.
    pub name: &'static str,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
}

/// The values that an option takes. `min` and `max` are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields mean the same in every variant")]
pub enum OptionKind {
    /// True or false.
    Flag { default: bool },
    /// A whole number.
    Number { min: u8, max: u8, default: u8 },
    /// A whole number, or null for no limit.
    Limit {
        min: u8,
        max: u8,
        default: Option<u8>,
    },
    /// One of a few words.
    Choice {
        values: &'static [&'static str],
        default: &'static str,
    },
}

impl OptionSpec {
    pub(crate) const fn new(name: &'static str, kind: OptionKind) -> Self {
        Self { name, kind }
    }
}

impl OptionKind {
    /// The value that the option has unless another is given.
    pub fn default_value(self) -> Value {
        match self {
            Self::Flag { default } => default.into(),
            Self::Number { default, .. } => default.into(),
            Self::Limit { default, .. } => default.into(),
            Self::Choice { default, .. } => default.into(),
        }
    }

    pub(crate) fn allows(self, value: &Value) -> bool {
        let within = |min: u8, max: u8| {
            value
                .as_u64()
                .is_some_and(|number| (min.into()..=max.into()).contains(&number))
        };
        match self {
            Self::Flag { .. } => value.is_boolean(),
            Self::Number { min, max, .. } => within(min, max),
            Self::Limit { min, max, .. } => value.is_null() || within(min, max),
            Self::Choice { values, .. } => value.as_str().is_some_and(|v| values.contains(&v)),
        }
    }
}

/// Completes the sentence "the option must be ...".
impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag { .. } => f.write_str("true or false"),
            Self::Number { min, max, .. } => write!(f, "{min} to {max}"),
            Self::Limit { min, max, .. } => write!(f, "null or {min} to {max}"),
            Self::Choice { values, .. } => f.write_str(&values.join(" or ")),
        }
    }
}

/// The seeds in each pit at the start.
///
/// Stored options are read back without the checks of [`OptionKind`], so this type keeps the
/// bounds that the arithmetic needs: never zero, and a full board within `MAX_SEEDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(crate) struct Fill(u8);

impl Fill {
    pub(crate) const fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Fill {
    type Error = String;

    fn try_from(seeds: u8) -> Result<Self, String> {
        match seeds {
            1..=14 => Ok(Self(seeds)),
            _ => Err(format!("no game starts with {seeds} seeds a pit")),
        }
    }
}
