//! The options of a game, described as data so that one routine checks them and a page can offer them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One option of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct OptionSpec {
    /// Its key among the options.
    pub name: &'static str,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
}

/// The values that an option takes. `min` and `max` are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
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

    pub(crate) const fn seeds(min: u8, max: u8, default: u8) -> Self {
        Self::new("seeds", OptionKind::Number { min, max, default })
    }

    /// The first of `values` is the default.
    pub(crate) const fn choice(name: &'static str, values: &'static [&'static str]) -> Self {
        let default = values[0];
        Self::new(name, OptionKind::Choice { values, default })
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

    /// Every value that the option takes.
    pub fn values(self) -> Vec<Value> {
        let numbers = |min: u8, max: u8| (min..=max).map(Value::from);
        match self {
            Self::Flag { .. } => vec![false.into(), true.into()],
            Self::Number { min, max, .. } => numbers(min, max).collect(),
            Self::Limit { min, max, .. } => numbers(min, max).chain([Value::Null]).collect(),
            Self::Choice { values, .. } => values.iter().map(|&value| value.into()).collect(),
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

/// The options of a game that has none. The braces make it an empty object in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoOptions {}

/// How the seeds lie at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Start {
    #[default]
    Even,
    Random,
}

impl Start {
    pub(crate) const OPTION: OptionSpec = OptionSpec::choice("start", &["even", "random"]);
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
