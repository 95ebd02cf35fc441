//! An offer that waits for its answer, as the state shows it.

use serde::Serialize;
use serde_json::{Map, Value};
use siembra_core::{HeadStart, OptionKind, Sides};

use super::TimeSetting;
use crate::room::{self, First, Room, Setting, Terms};

/// An offer that waits for its answer.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(super) struct Offer {
    #[serde(flatten)]
    made: room::Offer,
    /// Only for a takeback: how many moves of each side accepting it would undo.
    #[serde(skip_serializing_if = "Option::is_none")]
    undoes: Option<Sides<u32>>,
    /// Only for a rematch on other terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<ChangedTerms>,
}

/// Just what a rematch would change. A null `clock` or `head_start` would be taken away.
#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ChangedTerms {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'static str>,
    /// With another game, they are its `rounds` and those that are not at their defaults.
    #[serde(skip_serializing_if = "Map::is_empty")]
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<super::schema::Options>")
    )]
    options: Map<String, Value>,
    #[serde(skip_serializing_if = "Setting::is_unchanged")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<TimeSetting>"))]
    clock: Setting<TimeSetting>,
    #[serde(skip_serializing_if = "Setting::is_unchanged")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<HeadStart>"))]
    head_start: Setting<HeadStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<First>,
}

impl Offer {
    pub(super) fn standing_in(room: &Room) -> Option<Self> {
        let changed = |offered| ChangedTerms::between(&room.terms(), offered);
        Some(Self {
            made: room.pending_offer()?,
            undoes: room.undone_by_offer(),
            setup: room.offered_terms().map(changed),
        })
    }
}

impl ChangedTerms {
    fn between(old: &Terms, new: &Terms) -> Self {
        let (before, rules) = (old.start.rules(), new.start.rules());
        let game = Some(rules.game().name).filter(|&name| name != before.game().name);
        let (kept, values) = (before.option_values(), rules.option_values());
        let mut options = Map::new();
        for spec in rules.game().options {
            let value = values.get(spec.name).cloned().unwrap_or_default();
            let is_news = match (game, spec.kind) {
                (None, _) => kept.get(spec.name) != Some(&value),
                // How long another game lasts is worth saying, whatever its default.
                (Some(_), OptionKind::Limit { .. }) => true,
                (Some(_), kind) => value != kind.default_value(),
            };
            if is_news {
                options.insert(spec.name.into(), value);
            }
        }
        let clock_of = |terms: &Terms| terms.time_control.map(TimeSetting::from);
        Self {
            game,
            options,
            clock: Setting::between(clock_of(old).as_ref(), clock_of(new)),
            head_start: Setting::between(old.head_start.as_ref(), new.head_start),
            first: new.first,
        }
    }
}
