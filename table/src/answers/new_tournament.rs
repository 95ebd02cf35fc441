//! A request for a tournament, and the founding that it leads to.

use serde::Deserialize;
use serde_json::Value;
use siembra_core::Side;

use super::new_room::ClockSetting;
use super::setup::Setup;
use crate::ids::{JoinCode, RoomId, TokenHash};
use crate::room::Name;
use crate::tournament::{Format, Founding, Plan, check_break};
use crate::{Error, Result};

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NewTournament {
    /// A `position` is not used: every game begins at the start.
    #[serde(flatten)]
    setup: Setup,
    /// One line of up to 30 characters.
    name: Option<String>,
    clock: Option<ClockSetting>,
    /// By default up to six players all play all, unless `rounds` is given, and more play a Swiss.
    format: Option<Format>,
    /// By default a Swiss has enough to leave one player who has won them all.
    rounds: Option<u16>,
    /// Whether each pair plays twice, with the opener changing.
    two_games: Option<bool>,
    /// 0 to 86,400. Once round 1 has been started, each later round starts by itself this long after the last game ends.
    break_seconds: Option<u32>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    head_start: Option<Value>,
    /// Whether the players of a game may chat. By default they may not.
    chat: Option<bool>,
    /// The organiser's, such as `es`. The link's preview is in it.
    pub language: Option<String>,
    /// The server's `--create-password`, if it has one.
    pub password: Option<String>,
}

impl NewTournament {
    pub fn founding(
        self,
        tournament: RoomId,
        organiser: TokenHash,
        code: JoinCode,
    ) -> Result<Founding> {
        refuse_head_start(self.head_start.as_ref())?;
        let plan = Plan {
            format: self.format,
            rounds: self.rounds,
            two_games: self.two_games,
        };
        Ok(Founding {
            tournament,
            organiser,
            code,
            name: Name::new(&self.name.unwrap_or_default())?,
            position: self.setup.rules()?.start(Side::South),
            time_control: self.clock.map(ClockSetting::control).transpose()?,
            plan: plan.check().map_err(Error::BadRequest)?,
            break_seconds: check_break(self.break_seconds).map_err(Error::BadRequest)?,
            season: None,
            has_chat: self.chat == Some(true),
            language: self.language.map(Into::into),
        })
    }
}

/// To pass over it in silence would let the organiser think that it applied.
pub(super) fn refuse_head_start(head_start: Option<&Value>) -> Result<()> {
    let why = "head_start is only for a room: in a tournament all play on equal terms";
    head_start.map_or(Ok(()), |_| Err(Error::BadRequest(why.into())))
}
