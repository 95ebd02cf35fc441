//! A request for the tournament that follows a finished one.

use serde::Deserialize;
use serde_json::{Map, Value};
use siembra_core::Side;

use super::new_room::ClockSetting;
use super::new_tournament::refuse_head_start;
use crate::ids::{JoinCode, Token};
use crate::room::{Name, Refusal, RulesChange, Setting};
use crate::tournament::{Format, Founding, Plan, Tournament, check_break};
use crate::{Error, Result};

/// Its settings are as making a tournament takes them. Whatever is left out stays as it was, and
/// null gives the default.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NextTournament {
    /// The organiser's.
    pub token: String,
    game: Option<String>,
    /// With another game, those that are left out take their defaults.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::protocol::schema::Options>")
    )]
    options: Option<Map<String, Value>>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>"))]
    name: Setting<String>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<ClockSetting>"))]
    clock: Setting<ClockSetting>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<Format>"))]
    format: Setting<Format>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<u16>"))]
    rounds: Setting<u16>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<bool>"))]
    two_games: Setting<bool>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<u32>"))]
    break_seconds: Setting<u32>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<bool>"))]
    chat: Setting<bool>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    head_start: Option<Value>,
    pub language: Option<String>,
    /// The server's `--create-password`, if it has one.
    pub password: Option<String>,
}

impl NextTournament {
    /// It also gives the organiser's token, which is theirs there too.
    pub fn founding(self, finished: &Tournament, code: JoinCode) -> Result<(Founding, Token)> {
        let token = Token::try_from(self.token).map_err(|_| Refusal::BadToken)?;
        let same = finished.founding_of_next(token.hash(), code)?;
        refuse_head_start(self.head_start.as_ref())?;
        let (game, options) = (self.game, self.options.unwrap_or_default());
        let rules = RulesChange { game, options }.applied_to(same.position.rules())?;
        let name = self.name.try_map(|name| Name::new(&name))?;
        let plan = Plan {
            format: self.format.or(same.plan.format),
            rounds: self.rounds.or(same.plan.rounds),
            two_games: self.two_games.or(same.plan.two_games),
        };
        let break_seconds = self.break_seconds.or(same.break_seconds);
        let founding = Founding {
            name: name.or(Some(same.name)).flatten(),
            position: rules.start(Side::South),
            time_control: (self.clock.try_map(ClockSetting::control)?).or(same.time_control),
            plan: plan.check().map_err(Error::BadRequest)?,
            break_seconds: check_break(break_seconds).map_err(Error::BadRequest)?,
            has_chat: self.chat.or(Some(same.has_chat)) == Some(true),
            language: self.language.map(Into::into).or(same.language),
            ..same
        };
        Ok((founding, token))
    }
}
