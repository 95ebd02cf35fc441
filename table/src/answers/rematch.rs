//! A request for a rematch on other terms.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use siembra_core::HeadStart;

use super::new_room::ClockSetting;
use crate::protocol::TimeSetting;
use crate::room::{Command, First, OfferKind, RulesChange, Setting, Terms, TermsChange};
use crate::{Error, Result};

/// The terms of a rematch, as making a room takes them. Whatever is left out stays as it is, and a
/// null `clock` or `head_start` takes that away.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct RematchSetup {
    game: Option<String>,
    /// With another game, those that are left out take their defaults.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::protocol::schema::Options>")
    )]
    options: Option<Map<String, Value>>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<ClockSetting>"))]
    clock: Setting<ClockSetting>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<HeadStart>"))]
    head_start: Setting<HeadStart>,
    /// Who opens this one game. By default it is whoever did not open the last.
    first: Option<First>,
}

impl RematchSetup {
    /// It is read here, because serde cannot name the field at fault inside a message.
    pub(crate) fn command(kind: OfferKind, setup: Option<Value>) -> Result<Command> {
        let Some(setup) = setup else {
            return Ok(Command::Offer(kind));
        };
        if kind != OfferKind::Rematch {
            return Err(Error::BadMessage("setup is only for a rematch".into()));
        }
        let setup: Self = serde_path_to_error::deserialize(&setup)
            .map_err(|cause| Error::BadMessage(format!("setup: {cause}")))?;
        Ok(Command::OfferRematch(Box::new(TermsChange {
            rules: RulesChange {
                game: setup.game,
                options: setup.options.unwrap_or_default(),
            },
            time_control: setup.clock.try_map(ClockSetting::control)?,
            head_start: setup.head_start,
            first: setup.first,
        })))
    }

    /// One that leads to these terms from any.
    pub(super) fn write(terms: &Terms) -> Value {
        let rules = terms.start.rules();
        json!({
            "game": rules.game().name,
            "options": rules.option_values(),
            "clock": terms.time_control.map(TimeSetting::from),
            "head_start": terms.head_start,
            "first": terms.first,
        })
    }
}
