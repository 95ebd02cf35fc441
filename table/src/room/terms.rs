//! What a room's games are played on, and how a rematch changes that.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use siembra_core::{HeadStart, Position, Rules, RulesError, Side};

use super::{Refusal, Room, TimeControl};

/// Who opens a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum First {
    South,
    North,
    Random,
}

impl First {
    pub(crate) fn side(self, rng: &mut fastrand::Rng) -> Side {
        match self {
            Self::South => Side::South,
            Self::North => Side::North,
            // A `usize` is drawn differently in a browser, and a handover must draw the same again.
            Self::Random => Side::BOTH[usize::from(rng.u64(..2) == 1)],
        }
    }
}

/// The terms of a rematch. It is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The even start, which carries the rules.
    pub(crate) start: Position,
    pub(crate) time_control: Option<TimeControl>,
    pub(crate) head_start: Option<HeadStart>,
    /// For this one game. `None` leaves the opener to change as usual.
    pub(crate) first: Option<First>,
}

/// Another game, or other options.
#[derive(Clone, Debug, Default)]
pub struct RulesChange {
    pub game: Option<String>,
    pub options: Map<String, Value>,
}

impl RulesChange {
    /// An option that is left out stays as it is, or in another game takes its default.
    pub(crate) fn applied_to(self, rules: Rules) -> Result<Rules, RulesError> {
        let game = self.game.as_deref().unwrap_or(rules.game().name);
        let mut options = Map::new();
        if game == rules.game().name {
            options = rules.option_values();
        }
        options.extend(self.options);
        Rules::new(game, &options)
    }
}

/// What a rematch is to change of something that a game may lack.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Setting<T> {
    #[default]
    Unchanged,
    ChangedTo(Option<T>),
}

impl<T: PartialEq> Setting<T> {
    pub(crate) fn between(old: Option<&T>, new: Option<T>) -> Self {
        if old == new.as_ref() {
            Self::Unchanged
        } else {
            Self::ChangedTo(new)
        }
    }
}

impl<T> Setting<T> {
    pub(crate) fn or(self, old: Option<T>) -> Option<T> {
        match self {
            Self::Unchanged => old,
            Self::ChangedTo(new) => new,
        }
    }

    pub(crate) fn try_map<U, E>(
        self,
        map: impl FnOnce(T) -> Result<U, E>,
    ) -> Result<Setting<U>, E> {
        Ok(match self {
            Self::Unchanged => Setting::Unchanged,
            Self::ChangedTo(new) => Setting::ChangedTo(new.map(map).transpose()?),
        })
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        matches!(self, Self::Unchanged)
    }
}

/// In JSON it is unchanged if its field is left out, and null takes it away.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Setting<T> {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Option::deserialize(json).map(Self::ChangedTo)
    }
}

impl<T: Serialize> Serialize for Setting<T> {
    fn serialize<S: serde::Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::ChangedTo(Some(new)) => new.serialize(json),
            _ => json.serialize_none(),
        }
    }
}

/// What a player asks of a rematch.
#[derive(Clone, Debug, Default)]
pub struct TermsChange {
    pub rules: RulesChange,
    pub time_control: Setting<TimeControl>,
    pub head_start: Setting<HeadStart>,
    pub first: Option<First>,
}

impl Room {
    /// Those of a rematch that changes nothing.
    pub(crate) fn terms(&self) -> Terms {
        Terms {
            start: self.game.position().rules().start(Side::South),
            time_control: self.time_control,
            head_start: self.head_start,
            first: None,
        }
    }

    /// `None` if they are the present ones.
    pub(super) fn changed_terms(&self, change: TermsChange) -> Result<Option<Box<Terms>>, Refusal> {
        let rules = change.rules.applied_to(self.game.position().rules())?;
        let terms = Terms {
            start: rules.start(Side::South),
            time_control: change.time_control.or(self.time_control),
            head_start: change.head_start.or(self.head_start),
            first: change.first,
        };
        if let Some(head_start) = terms.head_start {
            terms.start.with_head_start(head_start)?;
        }
        Ok((terms != self.terms()).then(|| terms.into()))
    }

    /// The start of the next game.
    pub(super) fn deal_again(&self, terms: &Terms) -> Result<Position, Refusal> {
        // A decision has no chance of its own, and the millisecond will do for one. The version
        // lies above it, so that the two cannot cancel out. A handover deals again, so another
        // formula would strand the games that are on devices.
        let seed = self.moved_at.0.cast_unsigned() ^ (self.version << 44);
        let (rules, last) = (terms.start.rules(), self.game.position_before(0));
        let opener = match (terms.first, self.computer()) {
            (Some(first), _) => first.side(&mut fastrand::Rng::with_seed(!seed)),
            (None, Some(computer)) if rules.game().opener_wins => computer.other(),
            (None, _) => last.board().turn.map_or(Side::South, Side::other),
        };
        let dealt = rules.deal(opener, seed);
        Ok(match terms.head_start {
            Some(head_start) => dealt.with_head_start(head_start)?,
            None => dealt,
        })
    }
}
