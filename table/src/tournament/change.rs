//! The changes that an organiser can make, and what each leads to.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use siembra_core::Side;

use super::command::Decision;
use super::event::GivenResult;
use super::{Event, Format, GameOutcome, Plan, Player, PlayerId, Tournament};
use crate::ids::{Token, TokenHash};
use crate::room::{self, Name, Refusal, Ruling, Status, allow};

const MAX_SWISS_ROUNDS: u16 = 30;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    South,
    North,
    Draw,
    /// Neither player scores.
    Nobody,
}

impl From<GameOutcome> for Winner {
    fn from(outcome: GameOutcome) -> Self {
        match outcome.winner() {
            Some(Side::South) => Self::South,
            Some(Side::North) => Self::North,
            None if outcome.counts_as_played() => Self::Draw,
            None => Self::Nobody,
        }
    }
}

impl GivenResult {
    fn new(winner: Option<Winner>, is_forfeit: bool) -> Result<Self, Refusal> {
        let (winner, is_forfeit) = match winner {
            Some(Winner::South) => (Some(Side::South), is_forfeit),
            Some(Winner::North) => (Some(Side::North), is_forfeit),
            Some(Winner::Nobody) => (None, true),
            Some(Winner::Draw) | None => {
                allow(!is_forfeit, "a forfeit needs a winner, or nobody")?;
                (None, false)
            }
        };
        Ok(Self { winner, is_forfeit })
    }
}

/// What the organiser can do. A player can only `remove` themselves.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    Rename {
        player: PlayerId,
        name: String,
    },
    /// The new token takes the place of the player's, in all of their rooms too. It also undoes `remove`.
    Relink {
        player: PlayerId,
        token: Token,
    },
    /// They lose any game that they are playing, are not paired again, and lose their seats in all of their rooms.
    Remove {
        player: PlayerId,
        /// Whether they stay out of the season's later tournaments too. By default they do, unless they come from an earlier one and have not been paired in this.
        #[serde(default, deserialize_with = "from_season")]
        from_season: Option<bool>,
    },
    /// Undoes `remove`, or ends a player's rest. They keep their token.
    Return {
        player: PlayerId,
    },
    /// Sets `break_seconds`. With null, the organiser starts each round.
    Break {
        #[serde(deserialize_with = "break_seconds")]
        break_seconds: Option<u32>,
    },
    /// Ends a game that is being played, by a count of its seeds.
    Count {
        round: u16,
        number: u16,
    },
    /// Stops the clocks of a game that is being played, or lets them run again.
    Pause {
        round: u16,
        number: u16,
        paused: bool,
    },
    /// Ends a game, or corrects its result. With no `winner` it is a draw, and with `nobody` both forfeit.
    Result {
        round: u16,
        number: u16,
        winner: Option<Winner>,
        /// Whether the loser did not come, so that the game counts as not played.
        #[serde(default)]
        forfeit: bool,
        /// Whether to refuse it if the game has come to another result meanwhile.
        #[serde(default)]
        if_playing: bool,
    },
    Joining {
        open: bool,
    },
    /// Shows the code to everyone while joining is open, so that anyone with the wall's link can join.
    ShowCode {
        shown: bool,
    },
    /// Only before the first round.
    Plan {
        plan: Plan,
    },
    /// Counts the games in which someone has moved, and ends the tournament. A round with no such
    /// game is dropped.
    Finish,
}

// Serde cannot name the field at fault inside a tagged enum.
fn break_seconds<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u32>, D::Error> {
    Option::deserialize(json).map_err(|why| D::Error::custom(format!("break_seconds: {why}")))
}

fn from_season<'de, D: Deserializer<'de>>(json: D) -> Result<Option<bool>, D::Error> {
    Option::deserialize(json).map_err(|why| D::Error::custom(format!("from_season: {why}")))
}

impl Change {
    /// Refuses a value that no tournament would take.
    pub fn check(&self) -> Result<(), String> {
        match *self {
            Self::Plan { plan } => plan.check().map(drop),
            Self::Break { break_seconds } => super::check_break(break_seconds).map(drop),
            _ => Ok(()),
        }
    }

    /// What it asks of one game's room, with the game's round and number. The tournament stores
    /// nothing of that.
    pub fn for_a_room(&self) -> Option<(u16, u16, room::Command)> {
        match *self {
            Self::Count { round, number } => {
                Some((round, number, room::Command::Rule(Ruling::Count)))
            }
            Self::Pause {
                round,
                number,
                paused,
            } => Some((round, number, room::Command::Pause(paused))),
            _ => None,
        }
    }
}

impl Plan {
    pub fn check(self) -> Result<Self, String> {
        let most = if self.format == Some(Format::RoundRobin) {
            255
        } else {
            MAX_SWISS_ROUNDS
        };
        match self.rounds {
            Some(rounds) if !(1..=most).contains(&rounds) => {
                Err(format!("rounds must be 1 to {most}, not {rounds}"))
            }
            _ => Ok(self),
        }
    }
}

impl Tournament {
    pub(super) fn make_change(&self, by: TokenHash, change: Change) -> Decision {
        let is_leaving = |player| self.holder_of(by).is_some_and(|own| own.id == player);
        if !matches!(change, Change::Remove { player, .. } if is_leaving(player)) {
            self.check_organiser(by)?;
        }
        let find = |player| {
            self.player(player)
                .ok_or(Refusal::NotAllowed("there is no such player"))
        };
        let played = |round, number| {
            let game = self
                .game(round, number)
                .filter(|game| self.is_due(round, game));
            game.ok_or(Refusal::NotAllowed("no such game has begun"))
        };
        Ok(match change {
            Change::Rename { player, name } => {
                let name = Name::required(&name)?;
                (find(player)?.name != name).then_some(Event::Renamed { player, name })
            }
            Change::Relink { player, token } => {
                let (token, it) = (token.hash(), find(player)?);
                let has_left = it.has_left;
                let holder = self.holder_of(token).map(|holder| holder.id);
                allow(
                    holder.is_none_or(|it| it == player),
                    "another player has this token",
                )?;
                if has_left {
                    self.check_space()?;
                }
                (holder.is_none() || has_left).then_some(Event::Relinked {
                    player,
                    token,
                    adds_a_round: (has_left || it.is_resting) && self.lacks_a_round_for(player),
                })
            }
            Change::Remove {
                player,
                from_season,
            } => removal(find(player)?, !is_leaving(player), from_season),
            Change::Return { player } => self.let_back_in(find(player)?)?,
            Change::Break {
                break_seconds: seconds,
            } => (seconds != self.break_seconds).then_some(Event::BreakSet { seconds }),
            // It is for the game's room to count, and to say what came of it.
            Change::Count { round, number } => played(round, number).map(|_| None)?,
            Change::Pause { round, number, .. } => {
                allow(!played(round, number)?.is_decided(), "this game is over").map(|()| None)?
            }
            Change::Result {
                round,
                number,
                winner,
                forfeit,
                if_playing,
            } => {
                let result = GivenResult::new(winner, forfeit)?;
                let game = played(round, number)?;
                let is_so_already = match game.outcome() {
                    Some(GameOutcome::Played(winner)) => {
                        GameOutcome::Ruled(winner) == result.into()
                    }
                    outcome => outcome == Some(result.into()),
                };
                let is_too_late = if_playing && game.is_decided() && !is_so_already;
                allow(!is_too_late, "this game is over")?;
                (!is_so_already).then_some(Event::Ruled {
                    round,
                    number,
                    result,
                })
            }
            Change::Joining { open: is_open } => {
                (is_open != self.is_joining_open).then_some(Event::Joining { is_open })
            }
            Change::ShowCode { shown: is_shown } => {
                (is_shown != self.is_code_shown).then_some(Event::CodeShown { is_shown })
            }
            Change::Plan { plan } => {
                allow(
                    self.rounds.is_empty(),
                    "the plan is fixed by the first round",
                )?;
                (plan != self.plan).then_some(Event::Planned(plan))
            }
            Change::Finish => (!self.was_finished_early && self.status() != Status::Finished)
                .then_some(Event::Finished),
        })
    }
}

/// Whoever has left already can still be put out of the season.
fn removal(player: &Player, was_removed: bool, from_season: Option<bool>) -> Option<Event> {
    let is_away_this_time = player.is_member && !player.was_paired();
    let is_left_out = match from_season.filter(|_| was_removed) {
        Some(from_season) => !from_season,
        None => is_away_this_time,
    };
    let goes_further = was_removed && from_season == Some(true) && !player.is_out_of_the_season();
    (!player.has_left || goes_further).then_some(Event::Left {
        player: player.id,
        was_removed,
        is_left_out,
    })
}
