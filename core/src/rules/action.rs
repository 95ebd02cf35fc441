//! What a player can do to the board.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::Pit;
use crate::rules::row::MAX_PITS;

/// Something that the side to move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Lifts one of the mover's own pits and sows its seeds.
    Sow(Pit),
    /// Banks a four that waits in the mover's own row. It does not use up their turn.
    Claim(Pit),
    /// Takes the opener's row and store in exchange for the mover's, instead of a first reply.
    Swap,
}

/// An [`Action`] without its pit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is the action of that name")]
pub enum ActionKind {
    #[default]
    Sow,
    Claim,
    Swap,
}

impl Action {
    /// Puts together what [`Action::kind`] and [`Action::pit`] take apart. It is `None` if the
    /// kind needs a pit and has none, or the other way round.
    pub const fn new(kind: ActionKind, pit: Option<Pit>) -> Option<Self> {
        match (kind, pit) {
            (ActionKind::Sow, Some(pit)) => Some(Self::Sow(pit)),
            (ActionKind::Claim, Some(pit)) => Some(Self::Claim(pit)),
            (ActionKind::Swap, None) => Some(Self::Swap),
            _ => None,
        }
    }

    /// Which of the actions it is.
    pub const fn kind(self) -> ActionKind {
        match self {
            Self::Sow(_) => ActionKind::Sow,
            Self::Claim(_) => ActionKind::Claim,
            Self::Swap => ActionKind::Swap,
        }
    }

    pub(crate) const fn is_claim(self) -> bool {
        matches!(self, Self::Claim(_))
    }

    /// The mover's pit that the action names, if it names one.
    pub const fn pit(self) -> Option<Pit> {
        match self {
            Self::Sow(pit) | Self::Claim(pit) => Some(pit),
            Self::Swap => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sow(pit) => write!(f, "sow pit {pit}"),
            Self::Claim(pit) => write!(f, "claim pit {pit}"),
            Self::Swap => f.write_str("swap"),
        }
    }
}

/// The most actions that a position can offer: a sowing and a claim for each pit.
pub(crate) const MAX_ACTIONS: usize = 2 * MAX_PITS as usize;

/// The legal actions of one position, held without allocating.
pub type Actions = ArrayVec<Action, MAX_ACTIONS>;
